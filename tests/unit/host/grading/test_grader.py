from pathlib import Path

from framelab.grading.asset_store import AssetStore
from framelab.grading.grader import MIN_DEDUPLICATED_COPIES, grade_submissions, list_exercises
from framelab.grading.merging import collect_submissions
from framelab.grading.snapshot import Snapshot
from framelab.grading.work import Work
from framelab.headless.outcome import Outcome
from framelab.labs import Lab, ProjectBlock, Step

LAB = Lab(
    Path("lab.md"),
    "Lab",
    [Step(name, name, 1, starter=ProjectBlock({"main.py": ""}, 1)) for name in "ab"],
)


class FakePool:
    """Replaces the pool and its runner, and records the programs that each stage ran."""

    def __init__(self):
        self.programs = []

    def map(self, work, jobs, browser_count):
        return (work(self, job) for job in jobs)

    def invalidate_stage(self):
        self.programs.append([])

    def run_frames(self, slug, project, stage, frame_count, **options):
        code = project["main.py"]
        self.programs[-1].append(code)
        return Outcome(output=code)


def list_programs_by_stage(*students):
    works = [
        Work(Path(), "", drafts={("lab", "a"): Snapshot(a), ("lab", "b"): Snapshot(b)})
        for a, b in students
    ]
    pool = FakePool()
    submissions = [collect_submissions(work, list_exercises([LAB])) for work in works]
    grades = grade_submissions(
        submissions, pool, AssetStore(Path(), Path()), browser_count=1, progress=max
    )
    assert [tuple(grade.output for grade in group) for group in grades] == list(students)
    return pool.programs


def test_two_students_with_identical_code_each_run_it_on_their_own_stage():
    assert list_programs_by_stage(("one", "same"), ("two", "same")) == [
        ["one", "same"],
        ["two", "same"],
    ]


def test_a_deduplicated_submission_runs_once_and_alone():
    students = [(str(index), "same") for index in range(MIN_DEDUPLICATED_COPIES)]
    assert list_programs_by_stage(*students) == [*([group] for group, _ in students), ["same"]]
