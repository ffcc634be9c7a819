"""Compares cells with an ordinary step: python tests/bench/cells.py

It times opening a step of 50 cells, and running a cell again. It prints a Markdown table, and
fails if a ratio exceeds its target.
"""

import argparse
import statistics
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from programs import PROGRAM_TEMPLATE, SOURCES
from server import BenchmarkServer
from sites import build_framelab_files, get_page_path
from tabs import Tab, start_browser

CELL_COUNT = 50
MAX_OPEN_RATIO = 1.5
MAX_RUN_RATIO = 1
# The stage's delayed work, such as hints, ends within this time.
SETTLE_SECONDS = 0.4

PRELUDE = """
const waitUntil = (condition) => new Promise((resolve) => {
  const observer = new MutationObserver(() => condition() && resolve(observer.disconnect()));
  observer.observe(document, { subtree: true, childList: true, attributes: true });
  if (condition()) resolve(observer.disconnect());
});
const waitForPaint = () =>
  new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
const getStatus = () => document.querySelector(".status")?.dataset.status;
const isOpen = (step) =>
  document.querySelector(".lesson h2")?.textContent === step &&
  (step === "cells"
    ? document.querySelector(".cell .cm-content") && getStatus() === "ready"
    : document.querySelector(".code .cm-content") && getStatus() === "finished");
"""
WAIT_FOR_LOAD = f"""{PRELUDE}
return waitUntil(() => isOpen(arguments[0])).then(waitForPaint).then(() => performance.now());
"""
OPEN_STEP = f"""{PRELUDE}
const start = performance.now();
location.hash = arguments[0];
return waitUntil(() => isOpen(arguments[0]))
  .then(waitForPaint)
  .then(() => performance.now() - start);
"""
WAIT_FOR_ALL_CELLS = f"""{PRELUDE}
return waitUntil(() => document.querySelectorAll(".cell").length === {CELL_COUNT});
"""
RUN_CELL = f"""{PRELUDE}
const cell = document.querySelectorAll(".cell")[arguments[0]];
cell.scrollIntoView();
const start = performance.now();
cell.querySelector(".run-cell").click();
return waitUntil(() => cell.dataset.status === "queued")
  .then(() => waitUntil(() => cell.dataset.status === "idle"))
  .then(() => performance.now() - start);
"""


@dataclass(frozen=True)
class Step:
    step: str
    code: str
    """The text of the step's starter."""


def format_cell_step():
    cell = "Some prose.\n\n```python cell\nx{0} = {0}\nprint('x is', x{0})\nx{0} * 2\n```\n"
    return "## cells\n\n" + "\n".join(cell.format(index) for index in range(CELL_COUNT))


def measure_load(driver, url, step):
    driver.get("about:blank")
    driver.get(f"{url}#{step}")
    return driver.execute_script(WAIT_FOR_LOAD, step)


def measure_switch(driver, step):
    driver.execute_script(OPEN_STEP, "other")
    time.sleep(SETTLE_SECONDS)
    return driver.execute_script(OPEN_STEP, step)


def measure_run(tab, step):
    tab.run_program(step)
    time.sleep(SETTLE_SECONDS)
    result = tab.run_program(step)
    return result["firstFrame"] - result["requestTime"]


def measure_cell_run(driver, index):
    driver.execute_script(OPEN_STEP, "cells")
    driver.execute_script(WAIT_FOR_ALL_CELLS)
    driver.execute_script(RUN_CELL, index)
    time.sleep(SETTLE_SECONDS)
    return driver.execute_script(RUN_CELL, index)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-r", "--rounds", type=int, default=9)
    round_count = parser.parse_args().rounds
    animation = Step("run", PROGRAM_TEMPLATE.format(source=SOURCES["balls"], warm_up=0, seconds=0))
    steps = [animation, Step("other", "print(1)\n"), Step("none", "print(2)\n")]
    missed_titles = []
    with (
        TemporaryDirectory() as directory,
        BenchmarkServer(
            build_framelab_files(steps, Path(directory), format_cell_step())
        ).serve() as server,
        start_browser() as driver,
    ):
        tab = Tab(driver, "framelab")
        tab.open_page(server.url)
        url = server.url + get_page_path("framelab")
        comparisons = {
            f"Load a step of {CELL_COUNT} cells": (
                lambda: measure_load(driver, url, "none"),
                lambda: measure_load(driver, url, "cells"),
                MAX_OPEN_RATIO,
            ),
            f"Go to a step of {CELL_COUNT} cells": (
                lambda: measure_switch(driver, "none"),
                lambda: measure_switch(driver, "cells"),
                MAX_OPEN_RATIO,
            ),
            **{
                f"Run cell {index + 1} again, against Run": (
                    lambda: measure_run(tab, animation),
                    lambda index=index: measure_cell_run(driver, index),
                    MAX_RUN_RATIO,
                )
                for index in (0, 4, CELL_COUNT - 1)
            },
        }
        print("| Measure | No cells, ms | Cells, ms | Ratio | Target |\n|---|--:|--:|--:|--:|")
        for title, (measure_baseline, measure_cells, target) in comparisons.items():
            # They alternate, so noise affects both equally.
            samples = [(measure_baseline(), measure_cells()) for _ in range(round_count)]
            baseline, actual = map(statistics.median, zip(*samples, strict=True))
            ratio = actual / baseline
            print(
                f"| {title} | {baseline:.1f} | {actual:.1f} | {ratio:.2f} | {target} |", flush=True
            )
            missed_titles += [title] if ratio > target else []
    if missed_titles:
        sys.exit(f"Over the target: {'; '.join(missed_titles)}")


if __name__ == "__main__":
    main()
