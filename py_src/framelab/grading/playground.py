"""Runs each student's playground projects for a picture, and adds them to the gradebook."""

import re
import sys

from framelab.core.project import MAIN_FILE
from framelab.grading.gradebook import PLAYGROUND_SLUG, Entry, Grade, ProjectResult, Status
from framelab.grading.grader import Exercise, Submission
from framelab.grading.snapshot import Snapshot
from framelab.grading.work import Work
from framelab.headless.pool import RunnerPool
from framelab.labs import Lab, Step

# Bounds the time that one work file can take.
MAX_RUN_PROJECTS = 20

_IMPORT_STATEMENT = re.compile(r"^[ \t]*(?:from|import) (\w[\w., ]*)", re.MULTILINE)
_BUILTIN_MODULES = {*sys.stdlib_module_names, "js", "pyodide"}


def collect_projects(work: Work) -> list[Submission]:
    """The projects to run: the most recently edited ones."""
    return [
        Submission(Exercise(PLAYGROUND_SLUG, item.id, Step(item.id, item.name, 1)), item.snapshot)
        for item in work.projects[:MAX_RUN_PROJECTS]
    ]


def add_playground(pool: RunnerPool, labs: list[Lab], submissions: list[Submission]) -> None:
    """Let `pool` run `submissions`. The packages of `labs` are resolved only if one needs them."""
    needs_packages = any(_imports_package(submission.snapshot) for submission in submissions)
    pool.add_playground(PLAYGROUND_SLUG, labs if needs_packages else [])


def record_projects(entry: Entry, work: Work, grades: list[Grade]) -> None:
    """`grades` are those of `collect_projects(work)`. Earlier versions of a project are kept."""
    results = {}
    for index, project in enumerate(work.projects):
        snapshot = project.snapshot
        if index < len(grades):
            grade = grades[index]
        else:
            reason = f"Not run, as only the {MAX_RUN_PROJECTS} most recently edited projects are."
            grade = Grade(Status.HANDED_IN, snapshot.code, reason, files=snapshot.files)
        previous = entry.projects[project.id].grades if project.id in entry.projects else []
        versions = {item.snapshot.key: item for item in previous}
        same_version = versions.pop(snapshot.key, grade)
        if grade.is_inconclusive:
            grade = same_version
        results[project.id] = ProjectResult(
            project.name, [grade, *versions.values()], project.thumbnail
        )
    entry.projects = results | {
        project_id: result
        for project_id, result in entry.projects.items()
        if project_id not in results
    }
    # Earlier releases kept the playground's code with the work that is not run.
    keys = {project.snapshot.key for project in work.projects}
    entry.ungraded = [
        item
        for item in entry.ungraded
        if item.slug != PLAYGROUND_SLUG or item.snapshot.key not in keys
    ]


def _imports_package(snapshot: Snapshot) -> bool:
    files = {MAIN_FILE: snapshot.code, **snapshot.files}
    local_names = {path.partition("/")[0].removesuffix(".py") for path in files}
    imported_names = {
        name
        for path, text in files.items()
        if path.endswith(".py") and isinstance(text, str)
        for name in _find_imports(text)
    }
    return bool(imported_names - local_names - _BUILTIN_MODULES)


def _find_imports(source: str) -> list[str]:
    """Top-level names. A pattern, as the code may not parse."""
    return [
        name.strip().partition(" ")[0].partition(".")[0]
        for names in _IMPORT_STATEMENT.findall(source)
        for name in names.partition(" import")[0].split(",")
    ]
