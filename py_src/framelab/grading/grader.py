"""Runs the teacher's checks on each student's code."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from framelab.core.project_rules import ProjectError, validate_project
from framelab.grading.asset_store import AssetStore
from framelab.grading.gradebook import Grade, Origin, Status
from framelab.grading.snapshot import MAX_CODE_LENGTH, Snapshot
from framelab.headless.pool import RunnerPool
from framelab.headless.runner import Runner
from framelab.labs import Lab, Step

MAX_OUTPUT_LENGTH = 2000
SCREENSHOT_FRAME_COUNT = 60
# Starting a separate stage costs about as much as running a submission this many times.
MIN_DEDUPLICATED_COPIES = 7


@dataclass(frozen=True)
class Exercise:
    slug: str
    id: str
    step: Step = field(compare=False)
    uses_network: bool = field(default=False, compare=False)

    @property
    def name(self) -> str:
        return f"{self.slug}/{self.id}"


@dataclass(frozen=True)
class Submission:
    exercise: Exercise
    snapshot: Snapshot
    origin: Origin = field(default=Origin.DRAFT, compare=False)
    owner: int | None = None
    """The index of the student who submitted it, or None if it is deduplicated."""


def list_exercises(labs: list[Lab]) -> list[Exercise]:
    return [
        Exercise(lab.slug, step.id, step, bool(lab.settings.network))
        for lab in labs
        for step in lab.steps
        if step.starter
    ]


def grade_submissions(
    submissions: list[list[Submission]],
    pool: RunnerPool,
    assets: AssetStore,
    *,
    browser_count: int | None,
    progress: Callable[[int, int], None],
) -> list[list[Grade]]:
    """Return a grade for each student's submissions. `progress` receives (completed, total)."""
    *submissions, controls = _assign_owners([*submissions, _create_network_controls(submissions)])
    batches = _create_batches([*submissions, controls])
    total = sum(map(len, batches))
    grades: dict[Submission, Grade] = {}
    progress(0, total)
    for batch_grades in pool.map(partial(_grade_batch, assets), batches, browser_count):
        grades |= batch_grades
        progress(len(grades), total)
    offline_exercises = {
        item.exercise for item in controls if grades[item].status is not Status.PASSED
    }
    for submission, grade in grades.items():
        if submission.exercise in offline_exercises and grade.status is Status.FAILED:
            reason = "Your solution did not pass either, so a `network` host may be unreachable."
            grades[submission] = _make_inconclusive(grade, f"{reason} {grade.reason}")
    return [[replace(grades[item], origin=item.origin) for item in group] for group in submissions]


def _create_network_controls(submissions: list[list[Submission]]) -> list[Submission]:
    """The solutions of steps that may use the network. One that fails reveals an outage."""
    exercises = dict.fromkeys(submission.exercise for group in submissions for submission in group)
    return [
        Submission(exercise, Snapshot.from_project(exercise.step.solution.project))
        for exercise in exercises
        if exercise.uses_network and exercise.step.check and exercise.step.solution
    ]


def _make_inconclusive(grade: Grade, reason: str) -> Grade:
    return replace(grade, status=Status.UNDECIDED, reason=reason, is_inconclusive=True)


def _assign_owners(submissions: list[list[Submission]]) -> list[list[Submission]]:
    copy_counts = Counter(*group for group in submissions)
    return [
        [
            item if copy_counts[item] >= MIN_DEDUPLICATED_COPIES else replace(item, owner=owner)
            for item in group
        ]
        for owner, group in enumerate(submissions)
    ]


def _create_batches(submissions: list[list[Submission]]) -> list[list[Submission]]:
    """Batches that may share a stage: code that tampers with it affects only its owner's grades.

    A deduplicated submission runs once for all of its students, and so in a batch of its own.
    """
    owned_batches = [[item for item in group if item.owner is not None] for group in submissions]
    deduplicated = dict.fromkeys(
        item for group in submissions for item in group if item.owner is None
    )
    return [batch for batch in owned_batches if batch] + [[item] for item in deduplicated]


def _grade_batch(
    assets: AssetStore, runner: Runner, batch: list[Submission]
) -> dict[Submission, Grade]:
    runner.invalidate_stage()
    return {submission: _grade_submission(assets, runner, submission) for submission in batch}


def _grade_submission(assets: AssetStore, runner: Runner, submission: Submission) -> Grade:
    slug, step, snapshot = submission.exercise.slug, submission.exercise.step, submission.snapshot
    status = Status.FAILED if step.check else Status.HANDED_IN
    if len(snapshot.code) > MAX_CODE_LENGTH:
        reason = f"The code is over the limit of {MAX_CODE_LENGTH:,} characters."
        return Grade(status, snapshot.code[:MAX_CODE_LENGTH], reason, files=snapshot.files)
    project = assets.load_project(snapshot)
    try:
        # The work file only declares the size of each asset.
        validate_project(project)
    except ProjectError as error:
        return Grade(status, snapshot.code, str(error), files=snapshot.files)
    if step.check:
        outcome = runner.run_check(slug, project, step.stage, step.check.text, screenshot=True)
    else:
        outcome = runner.run_frames(
            slug,
            project,
            step.stage,
            SCREENSHOT_FRAME_COUNT,
            screenshot=True,
            waits_for_drawing=True,
        )
    screenshot = assets.add_screenshot(png) if (png := outcome.png) else ""
    reason, output = outcome.reason, outcome.output
    if outcome.check_error:
        status, reason = Status.UNDECIDED, f"The check crashed. {outcome.check_error}"
    elif step.check and outcome.passed:
        status = Status.PASSED
    if missing_paths := [path for path in snapshot.files if path not in project]:
        status = Status.UNDECIDED if status is Status.FAILED else status
        names = ", ".join(f"`{path}`" for path in missing_paths)
        reason = f"This ran without {names}, which the work file lacks. {reason}".rstrip()
    truncated_output = output[:MAX_OUTPUT_LENGTH] + "…" * (len(output) > MAX_OUTPUT_LENGTH)
    grade = Grade(status, snapshot.code, reason, screenshot, truncated_output, files=snapshot.files)
    if step.check and outcome.is_inconclusive:
        return _make_inconclusive(grade, f"Framelab could not check this in two tries. {reason}")
    return replace(grade, is_inconclusive=outcome.is_inconclusive)
