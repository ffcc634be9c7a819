"""Times turtle against Skulpt's, and tkinter's Canvas, and prints Markdown tables.

python tests/bench/turtles.py [-r ROUNDS] [skulpt] [scaling] [items]
"""

import argparse
import ast
import re
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean, median
from tempfile import TemporaryDirectory

from server import BenchmarkServer
from sites import BENCH_DIRECTORY, build_framelab_files, collect_skulpt_files
from tabs import Tab, start_browser

PARTS = ("skulpt", "scaling", "items")
SOURCES = {path.stem: path.read_text() for path in sorted(BENCH_DIRECTORY.glob("drawings/*.py"))}
SCALED_DRAWINGS = ("spiral", "rainbow")
SEGMENT_COUNTS = (12_500, 25_000, 50_000, 100_000)
# The two differ in anti-aliasing and in their margins, so their pixels cannot be compared.
MAX_COVERAGE_RATIO = 1.15

DRAWING_TEMPLATE = """\
import turtle
screen = turtle.Screen()
screen.setup(600, 600)
screen.tracer(0)
{source}
screen.update()
"""
# Skulpt's page makes the same call when its program ends.
FRAMELAB_EPILOGUE = """\
from js import probe, requestAnimationFrame
requestAnimationFrame(lambda _: probe.finishPicture())
"""
MOVING_ITEMS_SOURCE = """\
import random
import tkinter
from js import probe

root = tkinter.Tk()
canvas = tkinter.Canvas(root, width=600, height=600)
canvas.pack()
balls = []
for index in range(500):
    x, y = random.uniform(20, 560), random.uniform(20, 560)
    create = canvas.create_oval if index % 2 else canvas.create_rectangle
    item = create(x, y, x + 20, y + 20, fill=random.choice(["red", "gold", "blue"]))
    balls.append([item, random.uniform(-3, 3), random.uniform(-3, 3)])


def move_balls():
    if probe.countUpdate(3):
        root.after(16, move_balls)
    for ball in balls:
        left, top, right, bottom = canvas.coords(ball[0])
        if left < 0 or right > 600:
            ball[1] = -ball[1]
        if top < 0 or bottom > 600:
            ball[2] = -ball[2]
        canvas.move(*ball)


move_balls()
root.mainloop()
"""


@dataclass(frozen=True)
class Program:
    step: str
    source: str
    epilogue: str = FRAMELAB_EPILOGUE

    @property
    def code(self):
        return self.source + self.epilogue

    def to_dict(self):
        return {"source": self.source}


BLANK_DRAWING = Program("blank", DRAWING_TEMPLATE.format(source=""))


def create_drawing(name, segment_count=None):
    source = SOURCES[name]
    if segment_count:
        source = re.sub(r"(?m)^COUNT = .*", f"COUNT = {segment_count}", source)
    return Program(f"{name}{segment_count or ''}", DRAWING_TEMPLATE.format(source=source))


def time_run(tab, program):
    """Returns the milliseconds from Run to the rasterized picture, and the picture's coverage."""
    result = tab.run_program(program)
    return result["endTime"] - result["requestTime"], result["coverage"]


def time_drawing(tabs, program, round_count):
    """Returns each tab's median milliseconds, which include discarding the previous picture.

    The first run is not timed: in Framelab it also opens the program's step of the lab.
    """
    areas = [time_run(tab, program)[1] for tab in tabs]
    is_expected_blank = program is BLANK_DRAWING
    if max(areas) > MAX_COVERAGE_RATIO * min(areas) or any(areas) == is_expected_blank:
        raise SystemExit(f"The pictures of {program.step} are wrong: they cover {areas} cells.")
    rounds = [[time_run(tab, program)[0] for tab in tabs] for _ in range(round_count)]
    return [median(durations) for durations in zip(*rounds, strict=True)]


def print_comparison(tabs, round_count):
    """No program may have imported turtle in `tabs` yet."""

    def print_row(title, framelab_ms, skulpt_ms):
        cells = f"{framelab_ms:.0f} | {skulpt_ms:.0f} | {skulpt_ms / framelab_ms:.2f}×"
        print(f"| {title} | {cells} |", flush=True)

    print("| Run to the finished picture, ms | Framelab | Skulpt | Ratio |\n|---|--:|--:|--:|")
    first_durations = [time_run(tab, BLANK_DRAWING)[0] for tab in tabs]
    print_row("an empty window, with the first import of turtle", *first_durations)
    print_row("an empty window", *time_drawing(tabs, BLANK_DRAWING, round_count))
    ratios = []
    for name, source in SOURCES.items():
        framelab_ms, skulpt_ms = time_drawing(tabs, create_drawing(name), round_count)
        print_row(f"{name}: {ast.get_docstring(ast.parse(source))}", framelab_ms, skulpt_ms)
        ratios.append(skulpt_ms / framelab_ms)
    print(f"| Geometric mean of the drawings | | | {geometric_mean(ratios):.2f}× |\n", flush=True)


def print_scaling(tab, round_count):
    print(f"| µs a segment | {' | '.join(f'{count:,}' for count in SEGMENT_COUNTS)} |")
    print(f"|---|{'--:|' * len(SEGMENT_COUNTS)}")
    for name in SCALED_DRAWINGS:
        costs = [
            1000 * time_drawing([tab], create_drawing(name, count), round_count)[0] / count
            for count in SEGMENT_COUNTS
        ]
        print(f"| {name} | {' | '.join(f'{cost:.1f}' for cost in costs)} |", flush=True)
    print()


def print_frame_rate(tab, program, round_count):
    results = [tab.run_program(program) for _ in range(round_count)]
    print("| 500 moving Canvas items | A second |\n|---|--:|")
    for title, key in [("Updates", "updateRate"), ("Frames with a new update", "frameRate")]:
        print(f"| {title} | {median(result[key] for result in results):.1f} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"Of {', '.join(PARTS)}.")
    parser.add_argument("-r", "--rounds", type=int, default=3)
    options = parser.parse_args()
    parts = options.parts or PARTS
    moving_items = Program("items", MOVING_ITEMS_SOURCE, "")
    programs = [
        *map(create_drawing, SOURCES),
        *(create_drawing(name, count) for name in SCALED_DRAWINGS for count in SEGMENT_COUNTS),
        moving_items,
        BLANK_DRAWING,
    ]
    with TemporaryDirectory() as directory:
        files = collect_skulpt_files() | build_framelab_files(programs, Path(directory))
        with BenchmarkServer(files).serve() as server, start_browser() as driver:
            driver.set_script_timeout(120)
            tabs = []
            for peer in ("framelab", "skulpt"):
                tabs.append(Tab(driver, peer))
                tabs[-1].open_page(server.url)
            if "skulpt" in parts:
                print_comparison(tabs, options.rounds)
            if "scaling" in parts:
                print_scaling(tabs[0], options.rounds)
            if "items" in parts:
                print_frame_rate(tabs[0], moving_items, options.rounds)


if __name__ == "__main__":
    main()
