"""Times the teacher's commands, as subprocesses: python tests/bench/commands.py [PART...]

Run it with the Python in .venv, on a quiet machine. It prints a Markdown table.
"""

import argparse
import json
import os
import platform
import random
import re
import shutil
import statistics
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import urlopen

from framelab.builder.course import load_course

ROOT = Path(__file__).resolve().parents[2]
COURSE = ROOT / "examples"
GRADED_LAB = "spinning-square"


def run_framelab(*arguments):
    command = [sys.executable, "-m", "framelab", *map(str, arguments)]
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode:
        sys.exit(result.stdout + result.stderr)


def time_and_print(title, action, repeat_count):
    durations = []
    for _ in range(repeat_count):
        start = time.perf_counter()
        action()
        durations.append(time.perf_counter() - start)
    spread = f"{min(durations):.2f}–{max(durations):.2f}" if repeat_count > 1 else ""
    print(
        f"| {title} | {statistics.median(durations):.2f} | {spread} | {repeat_count} |", flush=True
    )


def time_serve(temp_directory):
    def start_server():
        command = [sys.executable, ROOT / "serve.py", COURSE, "--port=0", "--no-browser"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                url = next(
                    filter(None, (re.search(r"http://\S+", line) for line in server.stdout))
                )[0]
                urlopen(url).read()
            finally:
                server.kill()

    start_server()
    time_and_print("`python serve.py` to the list of labs, after its first start", start_server, 7)


def time_build(temp_directory):
    def build_to_new_directory(labs):
        run_framelab("build", labs, "-o", temp_directory / f"site-{time.monotonic_ns()}")

    time_and_print(
        "`build`: the course, to a new folder", lambda: build_to_new_directory(COURSE), 5
    )
    run_framelab("build", COURSE, "-o", temp_directory / "site")
    time_and_print(
        "`build`: the course, again",
        lambda: run_framelab("build", COURSE, "-o", temp_directory / "site"),
        5,
    )
    originals = [lab.path for lab in load_course(COURSE).labs]
    for count in (20, 200):
        labs = shutil.copytree(COURSE, temp_directory / f"labs-{count}")
        for number in range(count - len(originals)):
            shutil.copy(originals[number % len(originals)], labs / f"copy-{number}.md")
        time_and_print(f"`build`: {count} labs", lambda labs=labs: build_to_new_directory(labs), 3)


def time_check(temp_directory):
    time_and_print(
        f"`check`: `{GRADED_LAB}`", lambda: run_framelab("check", COURSE / f"{GRADED_LAB}.md"), 3
    )
    time_and_print("`check`: the course", lambda: run_framelab("check", COURSE), 1)


def time_grade(count, temp_directory):
    [lab] = [lab for lab in load_course(COURSE).labs if lab.slug == GRADED_LAB]
    steps = [step for step in lab.steps if step.solution]
    directory, output_directory = (
        temp_directory / f"class-{count}",
        temp_directory / f"grades-{count}",
    )
    directory.mkdir()
    rng = random.Random(0)
    for number in range(count):
        (directory / f"{number}.framelab.json").write_text(create_work_file(number, steps, rng))
    title = f"`grade`: {count} students, {len(steps)} different answers each"
    time_and_print(
        title, lambda: run_framelab("grade", COURSE, directory, "-o", output_directory), 1
    )


def create_work_file(number, steps, rng):
    """One answer in five is a mistake. No two are the same text, so each has to be run."""
    answers = {}
    for step in steps:
        is_wrong = step.mistakes and rng.random() < 0.2
        block = rng.choice(step.mistakes) if is_wrong else step.solution
        answers[step.id] = {"code": f"{block.text}# Student {number}\n"}
    labs = {GRADED_LAB: {"steps": answers}}
    student = f"Student {number}"
    return json.dumps({"format": "framelab-work", "version": 1, "student": student, "labs": labs})


def main():
    parts = {"serve": time_serve, "build": time_build, "check": time_check}
    parts |= {f"grade-{count}": partial(time_grade, count) for count in (30, 300)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"Of {', '.join(parts)}.")
    selected_parts = parser.parse_args().parts or parts
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    print("| Command | Median seconds | Range | Runs |\n|---|---|---|---|")
    with TemporaryDirectory() as temp_directory:
        run_framelab("build", COURSE, "-o", Path(temp_directory, "warm-up"))
        for name in selected_parts:
            parts[name](Path(temp_directory))


if __name__ == "__main__":
    main()
