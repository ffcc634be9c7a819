"""Compares a project with a one-file program: python tests/bench/projects.py

It times Run, from the click to the first frame, and a scene drawn from a module. It prints a
Markdown table, and fails if a ratio exceeds its target.
"""

import argparse
import random
import statistics
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from programs import PROGRAM_TEMPLATE, SOURCES
from selenium.webdriver.support.wait import WebDriverWait
from server import BenchmarkServer
from sites import build_framelab_files
from tabs import Tab, start_browser

MODULE_COUNT = 19
CLASSES_PER_MODULE = 5
ASSET_COUNT = 5
ASSET_BYTES = 2**20
SCENES = ("squares", "circles", "tree")
MAX_RUN_RATIO = 1.5
MAX_FRAME_RATIO = 1.05
WARM_UP_FRAMES = 8

CLASS_TEMPLATE = """\
class Sprite{index}:
    def __init__(self, x, y):
        self.x, self.y = x, y

    def draw(self, ctx):
        ctx.fillStyle = "red"
        ctx.fillRect(self.x, self.y, 10, 10)

"""
APPEND_COMMENT = """
const { view } = document.querySelector(".code .cm-content").cmTile.root;
view.dispatch({ changes: { from: view.state.doc.length, insert: "# edited\\n" } });
"""
COUNT_ASSET_TABS = """
const tabs = [...document.querySelectorAll("[role=tab]")];
return tabs.filter((tab) => tab.textContent.endsWith(".bin")).length;
"""


@dataclass(frozen=True)
class ProjectStep:
    step: str
    files: dict[str, str]

    @property
    def code(self):
        """The text of the step's first block, followed by a block for each other file."""
        blocks = (f"```\n```python starter {path}\n{text}" for path, text in self.files.items())
        return self.files["main.py"] + "".join(list(blocks)[1:])


def create_step(step, source, seconds, modules=None):
    warm_up = WARM_UP_FRAMES if seconds else 0
    script = PROGRAM_TEMPLATE.format(source=source, warm_up=warm_up, seconds=seconds)
    return ProjectStep(step, {"main.py": script, **(modules or {})})


def create_run_steps():
    text = "".join(CLASS_TEMPLATE.format(index=index) for index in range(CLASSES_PER_MODULE))
    names = [f"module_{index}" for index in range(MODULE_COUNT)]
    imports = "".join(f"import {name}\n" for name in names)
    return (
        create_step("one-file", SOURCES["balls"], 0),
        create_step(
            "project", imports + SOURCES["balls"], 0, {f"{each}.py": text for each in names}
        ),
    )


def create_scene_steps(scene, seconds):
    return (
        create_step(f"{scene}-script", SOURCES[scene], seconds),
        create_step(
            f"{scene}-module", "from scene import draw", seconds, {"scene.py": SOURCES[scene]}
        ),
    )


def upload_assets(driver, directory):
    paths = [directory / f"asset-{index}.bin" for index in range(ASSET_COUNT)]
    for index, path in enumerate(paths):
        path.write_bytes(random.Random(index).randbytes(ASSET_BYTES))
    upload = driver.find_element("css selector", "input[aria-label=Upload]")
    upload.send_keys("\n".join(map(str, paths)))
    WebDriverWait(driver, 30).until(
        lambda _: driver.execute_script(COUNT_ASSET_TABS) == ASSET_COUNT
    )


def measure_runs(tab, step):
    """Returns the milliseconds of several runs of `step`, each after an edit."""
    # Opening the step runs it, and the first Run after that may still have files to send.
    tab.run_program(step)
    tab.run_program(step)
    durations = []
    for _ in range(5):
        tab.driver.execute_script(APPEND_COMMENT)
        time.sleep(0.3)
        result = tab.run_program(step)
        durations.append(result["firstFrame"] - result["requestTime"])
    return durations


def measure_frames(tab, step):
    return [frame["script"] for frame in tab.run_program(step)["frames"]]


def compare_steps(tab, measure, steps, round_count):
    """Returns the median of each of `steps`. They alternate, so noise affects both equally."""
    samples = {step.step: [] for step in steps}
    for _ in range(round_count):
        for step in steps:
            samples[step.step] += measure(tab, step)
    return [statistics.median(values) for values in samples.values()]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-r", "--rounds", type=int, default=7)
    parser.add_argument("--seconds", type=float, default=0.5, help="timed, of a scene in a round")
    options = parser.parse_args()
    run_steps = create_run_steps()
    comparisons = {"Run: 20 files and 5 MB of assets": (measure_runs, run_steps, MAX_RUN_RATIO)}
    for scene in SCENES:
        steps = create_scene_steps(scene, options.seconds)
        comparisons[f"Frame: `{scene}` in a module"] = (measure_frames, steps, MAX_FRAME_RATIO)
    all_steps = [step for _, steps, _ in comparisons.values() for step in steps]
    missed_titles = []
    with (
        TemporaryDirectory() as directory,
        BenchmarkServer(build_framelab_files(all_steps, Path(directory))).serve() as server,
        start_browser() as driver,
    ):
        tab = Tab(driver, "framelab")
        tab.open_page(server.url)
        tab.run_program(run_steps[1])
        upload_assets(driver, Path(directory))
        print("| Measure | One file, ms | Project, ms | Ratio | Target |\n|---|--:|--:|--:|--:|")
        for title, (measure, steps, target) in comparisons.items():
            baseline, actual = compare_steps(tab, measure, steps, options.rounds)
            ratio = actual / baseline
            print(
                f"| {title} | {baseline:.2f} | {actual:.2f} | {ratio:.2f} | {target} |", flush=True
            )
            missed_titles += [title] if ratio > target else []
    if missed_titles:
        sys.exit(f"Over the target: {'; '.join(missed_titles)}")


if __name__ == "__main__":
    main()
