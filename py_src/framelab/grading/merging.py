"""Adds work files to a gradebook, discarding no earlier code or result."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import replace
from itertools import count

from framelab.grading.gradebook import (
    Entry,
    Grade,
    Gradebook,
    LabOutline,
    Origin,
    StepResult,
    UngradedCode,
    format_export_time,
)
from framelab.grading.grader import Exercise, Submission, list_exercises
from framelab.grading.snapshot import Snapshot
from framelab.grading.work import Work
from framelab.labs import Lab


def select_labs(labs: list[Lab], works: list[Work], gradebook: Gradebook) -> list[Lab]:
    """The labs that any student has started, in this run or an earlier one."""
    return [
        lab
        for lab in labs
        if lab.slug in gradebook.labs
        or any(collect_submissions(work, list_exercises([lab])) for work in works)
        or any(name.startswith(f"{lab.slug}/") for work in works for name in work.step_entries)
    ]


def assign_entries(works: list[Work], gradebook: Gradebook, first_number: int) -> list[Entry]:
    """Return a distinct entry for each work. New entries are numbered from `first_number`.

    A name alone never identifies a student: two may share it, and a second row loses nothing.
    """
    unclaimed = defaultdict(list)
    for entry in gradebook.entries:
        unclaimed[None if entry.read_error else entry.student.casefold()].append(entry)
    assigned: dict[int, Entry] = {}
    for is_match in (_has_same_location, _is_same_file):
        for index, work in enumerate(works):
            groups = (unclaimed[work.student.casefold()], unclaimed[None])
            candidates = (
                (group, item) for group in groups for item in group if is_match(work, item)
            )
            if index not in assigned and (match := next(candidates, None)):
                group, assigned[index] = match
                group.remove(assigned[index])
    numbers = count(first_number)
    for index, work in sorted(enumerate(works), key=lambda pair: _get_sort_key(pair[1])):
        if index not in assigned:
            assigned[index] = Entry(next(numbers), work.student, work.file_name)
            gradebook.entries.append(assigned[index])
    return [assigned[index] for index in range(len(works))]


def _get_sort_key(work: Work) -> tuple[str, str]:
    return work.student.casefold(), work.exported


def _has_same_location(work: Work, entry: Entry) -> bool:
    if work.read_error and not entry.read_error:
        return False
    return (work.directory, work.file_name) == (entry.directory, entry.file_name)


def _is_same_file(work: Work, entry: Entry) -> bool:
    """Whether `work` was graded before, under another path or by a legacy report."""
    if not entry.digests:
        return _is_legacy_source(work, entry)
    # A copy in another student's directory needs a row of its own.
    has_same_owner = set(work.directory.split("/")) & set(entry.directory.split("/"))
    is_copy = (work.is_in_subdirectory or entry.is_in_subdirectory) and not has_same_owner
    return not work.read_error and not is_copy and work.digest in entry.digests


def _is_legacy_source(work: Work, entry: Entry) -> bool:
    """A legacy entry has no directory or digest, so its other fields must all agree."""
    if (work.student, work.file_name) != (entry.student, entry.file_name):
        return False
    if entry.read_error or work.read_error:
        return bool(entry.read_error)
    drafts = {snapshot.key for snapshot in work.drafts.values()}
    grades = [*result.grades for result in entry.steps.values()]
    is_same_time = entry.exported in (work.exported, format_export_time(work.exported))
    return is_same_time and all(grade.snapshot.key in drafts for grade in grades)


def collect_submissions(
    work: Work, exercises: list[Exercise], entry: Entry | None = None
) -> list[Submission]:
    """Each distinct version of each step's code, without empty code and the starter.

    The earlier code in `entry` runs again, as the check may have changed since.
    """
    submissions: dict[Hashable, Submission] = {}
    for exercise in exercises:
        assert exercise.step.starter
        starter = Snapshot.from_project(exercise.step.starter.project)
        for origin, snapshot in _iterate_versions(work, exercise, entry):
            if not snapshot.is_empty and snapshot.key != starter.key:
                submission = Submission(exercise, snapshot, origin)
                submissions.setdefault((exercise.name, snapshot.key), submission)
    return list(submissions.values())


def _iterate_versions(
    work: Work, exercise: Exercise, entry: Entry | None
) -> Iterator[tuple[Origin, Snapshot]]:
    key = (exercise.slug, exercise.id)
    yield Origin.DRAFT, work.drafts.get(key, Snapshot())
    if exercise.step.check:
        yield Origin.PASSED_IN_PAGE, work.passed_versions.get(key, Snapshot())
    if entry:
        previous = [grade.snapshot for grade in _get_grades(entry, exercise.name)]
        previous += [item.snapshot for item in entry.ungraded if item.step_name == exercise.name]
        yield from ((Origin.EARLIER_FILE, snapshot) for snapshot in previous)


def _get_grades(entry: Entry, step_name: str) -> list[Grade]:
    return entry.steps[step_name].grades if step_name in entry.steps else []


def record_labs(gradebook: Gradebook, labs: list[Lab]) -> None:
    """A step that a lab no longer has keeps its column, after the current steps."""
    for lab in labs:
        titles = {exercise.name: exercise.step.title for exercise in list_exercises([lab])}
        if previous := gradebook.labs.get(lab.slug):
            titles |= {
                name: title for name, title in previous.step_titles.items() if name not in titles
            }
        all_titles = {f"{lab.slug}/{step.id}": step.title for step in lab.steps}
        gradebook.labs[lab.slug] = LabOutline(lab.title, titles, all_titles)


def record_work(entry: Entry, work: Work, course_exercises: list[Exercise]) -> None:
    """Update the identity of `entry`, and keep the code that no exercise of the course runs."""
    if entry.read_error:
        entry.steps, entry.answer_results, entry.digests = {}, {}, []
    entry.student, entry.exported, entry.read_error = work.student, work.exported, work.read_error
    entry.directory, entry.file_name = work.directory, work.file_name
    entry.is_in_subdirectory |= work.is_in_subdirectory
    if work.digest not in entry.digests:
        entry.digests.append(work.digest)
    known_names = {exercise.name for exercise in course_exercises}
    ungraded = {(item.step_name, item.snapshot.key): item for item in entry.ungraded}
    for (slug, step_id), snapshot in (*work.drafts.items(), *work.passed_versions.items()):
        item = UngradedCode(slug, step_id, snapshot.code, snapshot.files)
        graded_keys = [grade.snapshot.key for grade in _get_grades(entry, item.step_name)]
        if item.step_name not in known_names and snapshot.key not in graded_keys:
            ungraded.setdefault((item.step_name, snapshot.key), item)
    entry.ungraded = list(ungraded.values())


def record_grades(
    entry: Entry, exercises: list[Exercise], submissions: list[Submission], grades: list[Grade]
) -> None:
    """Replace the results of `entry` for `exercises`, and leave those of other labs as they are."""
    results = {exercise.name: StepResult(bool(exercise.step.check)) for exercise in exercises}
    for submission, grade in zip(submissions, grades, strict=True):
        name = submission.exercise.name
        previous = {item.snapshot.key: item for item in _get_grades(entry, name)}
        if grade.is_inconclusive:
            grade = replace(previous.get(grade.snapshot.key, grade), origin=grade.origin)
        results[name].grades.append(grade)
    slugs = {exercise.slug for exercise in exercises}
    for name, result in entry.steps.items():
        if name.partition("/")[0] in slugs and name not in results:
            result.is_counted = False
    entry.steps |= results
    entry.ungraded = [item for item in entry.ungraded if item.step_name not in results]
