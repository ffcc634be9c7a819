"""The file that a student exports. site/src/storage/work-file.ts has the same shape.

Both readers are tested on tests/fixtures/work-files. They ignore unknown fields, and treat an
invalid value of a field that has `is_valid` metadata as absent, so that it costs no code.
"""
# ruff: noqa: RUF009

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal

from framelab.core.project import MAIN_FILE
from framelab.core.project_rules import ProjectError, validate_sizes

VERSION = 2
MAX_WORK_BYTES = 500_000_000
EPOCH = "1970-01-01T00:00:00.000Z"
QUESTION_KINDS = ("choice", "choices", "number", "text", "written")


@dataclass(frozen=True)
class AssetRef:
    """A binary file. Its content is in `WorkFile.assets`, unless the browser had lost it."""

    hash: str
    """The SHA-256 of the content, in hexadecimal."""
    size: int

    def __post_init__(self) -> None:
        # It becomes a file's name.
        if not _is_hash(self.hash):
            raise ValueError("hash is not 64 hexadecimal digits")


type ProjectFiles = dict[str, str | AssetRef]
"""The files of a project other than `MAIN_FILE`, by path."""


def find_files_error(files: object, code: object = "") -> str | None:
    """Return why the JSON value `files` cannot form a project with `code`, or None if it can."""
    if not isinstance(files, dict):
        return "It is not a table of files."
    sizes = {}
    for path, content in (files | {MAIN_FILE: code if isinstance(code, str) else ""}).items():
        if isinstance(content, str):
            sizes[path] = len(content.encode(errors="surrogatepass"))
        elif _is_asset_ref(content):
            sizes[path] = content["size"]
        else:
            return f"`{path[:200]}` is neither text nor an asset."
    try:
        validate_sizes(sizes)
    except ProjectError as error:
        return str(error)
    return None


def _declare_optional(is_valid: Callable[[object], bool], default: str | None = None) -> Any:
    return field(default=default, metadata={"is_valid": is_valid})


def _is_string(value: object) -> bool:
    return isinstance(value, str)


def _is_table(value: object) -> bool:
    return isinstance(value, dict)


def _is_count(value: object) -> bool:
    if isinstance(value, bool) or not isinstance(value, int | float):
        return False
    return 0 <= value < 2**53 and value.is_integer()


def _is_timestamp(value: object) -> bool:
    try:
        return isinstance(value, str) and bool(datetime.fromisoformat(value))
    except ValueError:
        return False


def _is_hash(value: object) -> bool:
    return isinstance(value, str) and bool(re.fullmatch("[0-9a-f]{64}", value))


def _is_asset_ref(value: object) -> bool:
    return isinstance(value, dict) and _is_hash(value.get("hash")) and _is_count(value.get("size"))


def _is_files(value: object) -> bool:
    return find_files_error(value) is None


def _has_code(value: object) -> bool:
    return isinstance(value, dict) and _is_string(value.get("code"))


@dataclass(frozen=True, kw_only=True)
class SharedEdit:
    """Code from a link, as the student has edited it."""

    code: str
    files: ProjectFiles | None = _declare_optional(_is_files)
    edited: str = _declare_optional(_is_timestamp, EPOCH)


@dataclass(frozen=True, kw_only=True)
class Attempt:
    response: list[str]
    time: str


@dataclass(frozen=True, kw_only=True)
class SavedAnswer:
    question: str
    """The prompt at the time, as are `kind`, `options`, and the ids of the other questions."""
    kind: str
    options: list[str]
    siblingIds: list[str]
    response: list[str]
    """The text of each selected option, or else the typed text."""
    isSubmitted: bool
    isDone: bool
    """The page's own verdict, which grading ignores."""
    first: Attempt | None = None
    attemptCount: int
    edited: str

    @property
    def text(self) -> str:
        return "\n".join(self.response)


@dataclass(frozen=True, kw_only=True)
class CellEdit:
    original: str
    """The teacher's code at the time, as `index` is the cell's index."""
    index: int
    code: str
    edited: str


def is_archived_id(entry_id: str) -> bool:
    """Whether the answer or cell edit was superseded by a newer one."""
    return "~" in entry_id


def _is_strings(value: object) -> bool:
    return isinstance(value, list) and all(map(_is_string, value))


def _is_attempt(value: object) -> bool:
    return (
        isinstance(value, dict)
        and _is_strings(value.get("response"))
        and _is_timestamp(value.get("time"))
    )


def is_saved_answer(value: dict[str, Any]) -> bool:
    return (
        _is_string(value.get("question"))
        and value.get("kind") in QUESTION_KINDS
        and all(_is_strings(value.get(name)) for name in ("options", "siblingIds", "response"))
        and all(isinstance(value.get(name), bool) for name in ("isSubmitted", "isDone"))
        and ("first" not in value or _is_attempt(value["first"]))
        and _is_count(value.get("attemptCount"))
        and _is_timestamp(value.get("edited"))
    )


def is_cell_edit(value: dict[str, Any]) -> bool:
    return (
        all(_is_string(value.get(name)) for name in ("original", "code"))
        and _is_count(value.get("index"))
        and _is_timestamp(value.get("edited"))
    )


@dataclass(frozen=True, kw_only=True)
class StepProgress:
    code: str | None = _declare_optional(_is_string)
    files: ProjectFiles | None = _declare_optional(_is_files)
    starter: str | None = _declare_optional(_is_string)
    """The starter that `code` was edited from."""
    starterFiles: ProjectFiles | None = _declare_optional(_is_files)
    passed: str | None = _declare_optional(_is_string)
    """The last code that passed the check."""
    passedFiles: ProjectFiles | None = _declare_optional(_is_files)
    read: bool | None = _declare_optional(lambda value: isinstance(value, bool))
    hints: int | None = _declare_optional(_is_count)
    """The number of hints shown."""
    edited: str | None = _declare_optional(_is_timestamp)
    """The ISO 8601 time of the last edit of `code`."""
    shared: SharedEdit | None = _declare_optional(_has_code)
    answers: dict[str, SavedAnswer] | None = _declare_optional(_is_table)
    """By question id. An invalid entry is dropped alone, as one of `cells` is."""
    cells: dict[str, CellEdit] | None = _declare_optional(_is_table)
    dueQuestions: list[str] | None = _declare_optional(_is_strings)
    name: str | None = _declare_optional(_is_string)
    """Of a playground project, as are `created` and `thumbnail`."""
    created: str | None = _declare_optional(_is_timestamp)
    thumbnail: AssetRef | None = _declare_optional(_is_asset_ref)


@dataclass(frozen=True, kw_only=True)
class StepWork(StepProgress):
    code: str = field()  # Without `field()`, it would inherit the default.
    files: ProjectFiles | None = None
    """An invalid value is an error, as dropping it would lose the student's work."""


@dataclass(frozen=True, kw_only=True)
class LabWork:
    steps: dict[str, StepWork]
    """By step id."""
    untouched: dict[str, StepProgress] = field(default_factory=dict)
    """The steps that have no draft, by id."""


@dataclass(frozen=True, kw_only=True)
class WorkFile:
    format: Literal["framelab-work"]
    version: float
    """Readers reject a value above VERSION."""
    student: str = ""
    exported: str = ""
    """An ISO 8601 time, which is only displayed and so is not validated."""
    labs: dict[str, LabWork]
    """By slug. The steps of the lab `playground` are its projects."""
    assets: dict[str, bytes] = field(default_factory=dict)
    """By hash. The file has them in base64."""
