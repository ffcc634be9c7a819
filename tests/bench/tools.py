"""Times frames with the tools never opened, closed again, and open, and prints a Markdown table.

python tests/bench/tools.py [SCENE...]
"""

import sys
from collections import defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from programs import TITLES, create_timed_program
from server import BenchmarkServer
from sites import build_framelab_files
from tabs import Tab, start_browser

DEFAULT_SCENES = ("balls", "bubbles", "squares", "grid")
ROUND_COUNT = 5
SECONDS = 0.5
CLICK_COUNTS = {"Never opened": 0, "Closed again": 2, "Open": 1}

CLICK_TOOLS_BUTTON = """
const button = document.getElementById("fl-tools-button");
button.click();
// Long enough for the tools to load, and to have run in the stage.
return new Promise((resolve) => setTimeout(resolve, 2000));
"""


def measure_script_times(programs, directory):
    times = defaultdict(list)
    with (
        BenchmarkServer(build_framelab_files(programs, directory)).serve() as server,
        start_browser() as driver,
    ):
        tabs = {}
        for state, click_count in CLICK_COUNTS.items():
            tabs[state] = Tab(driver, "framelab")
            tabs[state].open_page(server.url)
            for _ in range(click_count):
                driver.execute_script(CLICK_TOOLS_BUTTON)
        for _ in range(ROUND_COUNT):
            for program in programs:
                for state, tab in tabs.items():
                    frames = tab.run_program(program)["frames"]
                    times[program.scene, state] += [frame["script"] for frame in frames]
    return times


def main():
    scenes = sys.argv[1:] or DEFAULT_SCENES
    with TemporaryDirectory() as directory:
        times = measure_script_times(
            [create_timed_program(scene, SECONDS) for scene in scenes], Path(directory)
        )
    print(f"| Script time a frame, ms | {' | '.join(CLICK_COUNTS)} |")
    print(f"|---|{'--:|' * len(CLICK_COUNTS)}")
    for scene in scenes:
        cells = (f"{median(times[scene, state]):.2f}" for state in CLICK_COUNTS)
        print(f"| {TITLES[scene]} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
