"""Reads the files that students export. Nothing in them is trusted."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from framelab.core.project import MAIN_FILE
from framelab.core.project_rules import normalize_path
from framelab.core.work_file import EPOCH, AssetRef, ProjectFiles, StepWork, WorkFile
from framelab.grading.answer_results import StepEntries
from framelab.grading.gradebook import PLAYGROUND_SLUG
from framelab.grading.snapshot import MAX_CODE_LENGTH, Snapshot
from framelab.grading.sources import Source, read_sources
from framelab.grading.work_parser import WorkFileError, parse_work_file
from framelab.labs.model import compute_digest

MAX_NAME_LENGTH = 200
DEFAULT_PROJECT_NAME = "My first project"
# Control characters and lone surrogates, which neither HTML nor a spreadsheet can hold.
UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff]")

_STEP_ENTRIES_ADAPTER = TypeAdapter(dict[str, StepEntries])

type AssetHandler = Callable[[AssetRef, bytes], None]


@dataclass(frozen=True)
class PlaygroundProject:
    id: str
    name: str
    snapshot: Snapshot
    thumbnail: AssetRef | None = None


@dataclass(frozen=True)
class Work:
    path: Path
    student: str
    exported: str = ""
    drafts: dict[tuple[str, str], Snapshot] = field(default_factory=dict)
    """By lab and step."""
    passed_versions: dict[tuple[str, str], Snapshot] = field(default_factory=dict)
    """The last version that passed in the page, by lab and step."""
    step_entries: dict[str, StepEntries] = field(default_factory=dict)
    """By `<lab>/<step>`."""
    projects: list[PlaygroundProject] = field(default_factory=list)
    """The most recently edited first."""
    read_error: str = ""
    """Why the file could not be read."""
    directory: str = ""
    """The path from the command-line argument to the file's parent, or else the parent's name."""
    is_in_subdirectory: bool = False
    """`directory` is below the argument, so it probably identifies the student."""
    digest: str = ""

    @property
    def file_name(self) -> str:
        return normalize_name(self.path.name)


def read_works(
    arguments: list[Path], on_skip: Callable[[Path], None], on_asset: AssetHandler = lambda *_: None
) -> list[Work]:
    """`on_asset` receives the content of each asset, which the result does not keep in memory."""
    works = [parse_work(source, on_asset) for source in read_sources(arguments, on_skip)]
    parents = defaultdict(set)
    for work in works:
        parents[work.directory].add(work.path.parent)
    # Two arguments may each have a subdirectory of one name.
    return [
        replace(work, directory=normalize_name(work.path.parent.as_posix()))
        if len(parents[work.directory]) > 1
        else work
        for work in works
    ]


def parse_work(source: Source, on_asset: AssetHandler) -> Work:
    subdirectory = "/".join(source.parts[:-1])
    work = Work(
        source.path,
        student=normalize_name(source.path.name.partition(".")[0]),
        directory=normalize_name(subdirectory or Path(os.path.abspath(source.path)).parent.name),
        is_in_subdirectory=bool(subdirectory),
        digest=compute_digest(source.content),
    )
    if source.error:
        return replace(work, read_error=source.error)
    try:
        file = parse_work_file(source.content)
    except WorkFileError as error:
        return replace(work, read_error=str(error))
    for digest, content in file.assets.items():
        on_asset(AssetRef(digest, len(content)), content)
    steps = {
        (slug, step_id): step
        for slug, lab in file.labs.items()
        if slug != PLAYGROUND_SLUG
        for step_id, step in lab.steps.items()
    }
    playground = file.labs.get(PLAYGROUND_SLUG)
    return replace(
        work,
        student=_normalize_label(file.student) or work.student,
        exported=normalize_name(file.exported[:MAX_NAME_LENGTH]),
        drafts={key: _create_snapshot(step.code, step.files) for key, step in steps.items()},
        passed_versions={
            key: _create_snapshot(step.passed, step.passedFiles)
            for key, step in steps.items()
            if step.passed is not None
        },
        step_entries=_collect_entries(file),
        projects=_list_projects(playground.steps) if playground else [],
    )


def _collect_entries(file: WorkFile) -> dict[str, StepEntries]:
    entries = {
        f"{slug}/{step_id}": asdict(StepEntries(step.answers or {}, step.cells or {}))
        for slug, lab in file.labs.items()
        for step_id, step in (lab.untouched | lab.steps).items()
        if step.answers or step.cells
    }
    return _STEP_ENTRIES_ADAPTER.validate_python(_sanitize_strings(entries))


def _sanitize_strings(value: Any) -> Any:
    match value:
        case str():
            return UNPRINTABLE.sub("\ufffd", value[:MAX_CODE_LENGTH].replace("\r\n", "\n"))
        case list():
            return list(map(_sanitize_strings, value))
        case dict():
            return {_sanitize_strings(key): _sanitize_strings(item) for key, item in value.items()}
    return value


def _list_projects(steps: dict[str, StepWork]) -> list[PlaygroundProject]:
    newest_first = sorted(steps.items(), key=lambda item: item[1].edited or EPOCH, reverse=True)
    return [
        PlaygroundProject(
            project_id,
            _normalize_label(step.name or "") or DEFAULT_PROJECT_NAME,
            snapshot,
            step.thumbnail,
        )
        for project_id, step in newest_first
        if not (snapshot := _create_snapshot(step.code, step.files)).is_empty
    ]


def _create_snapshot(code: str, files: ProjectFiles | None) -> Snapshot:
    other_files = {
        normalize_path(path): content
        for path, content in (files or {}).items()
        if path != MAIN_FILE
    }
    return Snapshot(code.replace("\r\n", "\n"), other_files)


def _normalize_label(text: str) -> str:
    return normalize_name(" ".join(text.split())[:MAX_NAME_LENGTH])


def normalize_name(name: str) -> str:
    """Return `name` in NFC, which macOS file names are not, and without lone surrogates."""
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())
