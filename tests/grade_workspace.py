"""Runs `grade` in this process, with a fake in place of the browsers."""

import base64
import csv
import json
from pathlib import Path
from types import SimpleNamespace

import pytest

from framelab.cli import grade as grade_command
from framelab.errors import FramelabError
from framelab.headless.outcome import Failure, Outcome, Verdict

RELEASED = Path(__file__).parent / "fixtures/released/grading"
LAB = (RELEASED / "lab.md").read_text()
PASSING_CODE, FAILING_CODE = "x = 2", "x = 5"


class FakePool:
    """Passes the code in `passing`, and crashes on the code in `crashing`."""

    bundle = SimpleNamespace(
        manifest={"entries": {"lab.css": "lab.css"}},
        get_entry_path=lambda name: f"assets/{name}",
        read_entry=lambda _: b"",
    )

    def __init__(self):
        self.passing, self.crashing = {PASSING_CODE, "x = 4 // 2"}, set()
        self.on_run = lambda: None
        self.runs, self.environments = [], {}

    def map(self, work, jobs, browser_count):
        self.on_run()
        return (work(self, job) for job in jobs)

    def invalidate_stage(self):
        pass

    def add_playground(self, slug, labs):
        self.environments[slug] = [lab.slug for lab in labs]

    def run_check(self, slug, project, *_, **options):
        self.runs.append((slug, project))
        # A module `answer.py` stands in for the code.
        code = project.get("answer.py", project["main.py"])
        if code in self.crashing:
            return Outcome.from_failure(Failure.BROWSER_CRASHED, "The browser crashed.")
        verdict = Verdict("passed" if code.strip() in self.passing else "failed")
        return Outcome(
            verdict=verdict, screenshot_url=f",{base64.b64encode(code.encode()).decode()}"
        )

    run_frames = run_check


class Workspace:
    def __init__(self):
        self.pool, self.csv_path = FakePool(), Path("grades/grades.csv")
        Path("labs").mkdir()
        for slug in ("lab", "other"):
            Path(f"labs/{slug}.md").write_text(LAB)

    def write_work(
        self, path, student, code=PASSING_CODE, *, slug="lab", second=0, steps=None, **fields
    ):
        steps = {"two": {"code": code, **fields}, **(steps or {})}
        work = {"format": "framelab-work", "version": 1, "student": student}
        work |= {"exported": f"2027-01-04T10:15:{second:02}.000Z", "labs": {slug: {"steps": steps}}}
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_text(json.dumps(work))

    def run_grade(self, *paths, labs="labs"):
        grade_command.grade_work(Path(labs), list(map(Path, paths)), Path("grades"))

    def read_table(self, delimiter=","):
        with self.csv_path.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.reader(file, delimiter=delimiter))

    def write_table(self, table, encoding="utf-8", **dialect):
        with self.csv_path.open("w", encoding=encoding, newline="") as file:
            csv.writer(file, **dialect).writerows(table)

    def read_columns(self, *names):
        header, *rows = self.read_table()
        return [tuple(row[header.index(name)] for name in names) for row in rows]

    def add_grade_column(self):
        """Append a column `mark` that numbers the rows from 1, and return the table."""
        table = [[*row, str(index or "mark")] for index, row in enumerate(self.read_table())]
        self.write_table(table)
        return table

    def read_page(self, number):
        return Path(f"grades/students/{number}.html").read_text(encoding="utf-8")

    def read_output(self):
        return {path: path.read_bytes() for path in Path("grades").rglob("*") if path.is_file()}

    def assert_rejected(self, message):
        before = self.read_output()
        with pytest.raises(FramelabError, match=message):
            self.run_grade("late")
        assert self.read_output() == before
