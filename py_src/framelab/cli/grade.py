from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from framelab.cli.common import BrowserCount, format_count, print_error, require_course_or_lab
from framelab.cli.options import Verbose
from framelab.errors import FramelabError
from framelab.labs import Course
lazy from framelab.cli.progress import show_progress
lazy from framelab.grading import answers, merging, playground
lazy from framelab.grading.gradebook import Entry, Status
lazy from framelab.grading.grader import grade_submissions, list_exercises
lazy from framelab.grading.report import OVERVIEW_FILE
lazy from framelab.grading.spreadsheet import SPREADSHEET_FILE
lazy from framelab.grading.store import GradeStore
lazy from framelab.grading.work import Work, read_works
lazy from framelab.headless.pool import RunnerPool


def grade_work(
    labs: Annotated[Path, typer.Argument(help="The folder of labs, or one lab's file.")],
    work: Annotated[list[Path], typer.Argument(help="Exported files, folders or zip files.")],
    output_directory: Annotated[
        Path, typer.Option("--output", "-o", help="A new folder, or earlier grades to add to.")
    ] = Path("grades"),
    browser_count: BrowserCount = None,
    _verbose: Verbose = False,
) -> None:
    """Run the checks on students' exported work, and write a spreadsheet and an overview."""
    course = require_course_or_lab(labs)
    course.raise_errors()
    with TemporaryDirectory() as staging_directory:
        store = GradeStore(output_directory, Path(staging_directory))
        works = _require_works(work, output_directory, store)
        started_course = Course(merging.select_labs(course.labs, works, store.gradebook))
        pool = RunnerPool(started_course)
        started_course.raise_errors()
        if not started_course.labs:
            print_error(f"No file holds work for {labs}. Is that what the class used?")
        elif omitted_count := len(course.labs) - len(started_course.labs):
            print(f"Leaving out {format_count(omitted_count, 'lab')} that nobody has started.")
        entries = _grade_works(works, store, pool, started_course, course, browser_count)
        for conflict in store.save_results(entries, pool.bundle):
            print_error(conflict)
    results = [*entry.steps.values() for entry in entries]
    if undecided_count := sum(result.best_grade.status is Status.UNDECIDED for result in results):
        print_error(
            f"{format_count(undecided_count, 'answer')} could not be checked: see `undecided`."
        )
    if retained_count := len(store.gradebook.entries) - len(entries):
        print(f"Kept the earlier results of {format_count(retained_count, 'file')}.")
    paths = (str(output_directory / name) for name in (OVERVIEW_FILE, SPREADSHEET_FILE))
    print(f"Graded {format_count(len(works), 'file')}: {', '.join(paths)}")


def _grade_works(
    works: list[Work],
    store: GradeStore,
    pool: RunnerPool,
    started_course: Course,
    course: Course,
    browser_count: int | None,
) -> list[Entry]:
    """Run each work's steps and playground projects, and return its updated entry."""
    exercises, course_exercises = list_exercises(started_course.labs), list_exercises(course.labs)
    entries = merging.assign_entries(works, store.gradebook, store.next_entry_number)
    merging.record_labs(store.gradebook, started_course.labs)
    steps = []
    for work, entry in zip(works, entries, strict=True):
        merging.record_work(entry, work, course_exercises)
        answers.record_entries(entry, work)
        steps.append(merging.collect_submissions(work, exercises, entry))
    answers.mark_answers(store.gradebook, started_course.labs, entries)
    projects = list(map(playground.collect_projects, works))
    playground.add_playground(pool, course.list_package_owners(), [*group for group in projects])
    with show_progress("Running programs") as progress:
        grades = grade_submissions(
            [[*first, *second] for first, second in zip(steps, projects, strict=True)],
            pool,
            store.assets,
            browser_count=browser_count,
            progress=progress,
        )
    for work, entry, submissions, work_grades in zip(works, entries, steps, grades, strict=True):
        merging.record_grades(entry, exercises, submissions, work_grades[: len(submissions)])
        playground.record_projects(entry, work, work_grades[len(submissions) :])
    return entries


def _require_works(arguments: list[Path], output_directory: Path, store: GradeStore) -> list[Work]:
    def report_skipped(path: Path) -> None:
        if not path.absolute().is_relative_to(output_directory.absolute()):
            print_error(f"{path}: passed over, as it is not a .framelab.json file.")

    works = read_works(arguments, report_skipped, store.assets.add_asset)
    if not works:
        path_list = ", ".join(map(str, arguments))
        raise FramelabError(f"There are no .framelab.json files in {path_list}.")
    for work in works:
        if work.read_error:
            print_error(f"{work.path}: {work.read_error}")
    return works
