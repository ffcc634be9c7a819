from contextlib import closing

import pytest

from framelab.builder.course import load_course
from framelab.headless.pool import RunnerPool

PRELUDE = """\
import asyncio, math, random, time, js
canvas = js.document.getElementById("canvas"); ctx = canvas.getContext("2d")
"""


@pytest.fixture(scope="package")
def run_check(write_labs):
    """run_check(code, check) returns the outcome for `code`, with `canvas` and `ctx` defined.

    `files` are the project's other files.
    """
    course = load_course(write_labs({"lab.md": "# Lab\n\n```python starter\npass\n```\n"}))
    with closing(
        RunnerPool(course).map(lambda runner, _: runner, [None], browser_count=1)
    ) as runners:
        runner = next(runners)

        def run(code, check, stage=None, *, files=None, prelude=PRELUDE):
            return runner.run_check(
                "lab", {"main.py": prelude + code, **(files or {})}, stage, check
            )

        yield run


@pytest.fixture
def assert_check_passes(run_check):
    def assert_passes(code, check, stage=None, **options):
        outcome = run_check(code, check, stage, **options)
        assert outcome.passed, outcome.reason

    return assert_passes
