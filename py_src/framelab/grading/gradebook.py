"""Every result so far. It is stored in the output directory, so that a later run adds to it."""

import json
from collections import Counter
from dataclasses import asdict, dataclass, field
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from framelab.core.work_file import AssetRef, ProjectFiles, SavedAnswer, is_archived_id
from framelab.errors import FramelabError
from framelab.grading.answer_results import AnswerResult, AnswerStatus, QuestionOutline, StepEntries
from framelab.grading.snapshot import Snapshot

PLAYGROUND_SLUG = "playground"
GRADEBOOK_FILE = ".framelab-results.json"
# The keys in GRADEBOOK_FILE that differ from the names of their fields.
STORED_NAMES = {
    "grades": "marks",
    "output": "printed",
    "read_error": "damage",
    "screenshot": "picture",
}


class Status(StrEnum):
    """From best to worst."""

    PASSED = "passed"
    HANDED_IN = "handed in"
    """The step has no check."""
    UNDECIDED = "undecided"
    """The check itself crashed, or the infrastructure failed."""
    FAILED = "failed"
    NOT_STARTED = "not started"


class Origin(StrEnum):
    """Which version of a step's code was run."""

    DRAFT = "draft"
    PASSED_IN_PAGE = "passed in page"
    EARLIER_FILE = "earlier file"


@dataclass(frozen=True)
class Grade:
    status: Status
    code: str = ""
    reason: str = ""
    screenshot: Annotated[
        str, Field(pattern=r"^(\w+\.png)?$", validation_alias=STORED_NAMES["screenshot"])
    ] = ""
    """The file's name in the assets directory."""
    output: Annotated[str, Field(validation_alias=STORED_NAMES["output"])] = ""
    origin: Origin = Origin.DRAFT
    is_inconclusive: bool = False
    """The infrastructure failed, so this says nothing about `code`."""
    files: ProjectFiles = field(default_factory=dict)

    @property
    def snapshot(self) -> Snapshot:
        return Snapshot(self.code, self.files)


@dataclass
class StepResult:
    is_counted: bool
    """The step has a check, and so counts in the totals."""
    grades: Annotated[list[Grade], Field(validation_alias=STORED_NAMES["grades"])] = field(
        default_factory=list
    )
    """One for each distinct version of the code, newest first."""

    @property
    def ranked_grades(self) -> list[Grade]:
        return sorted(self.grades, key=lambda grade: list(Status).index(grade.status))

    @property
    def best_grade(self) -> Grade:
        return self.ranked_grades[0] if self.grades else Grade(Status.NOT_STARTED)


@dataclass(frozen=True)
class UngradedCode:
    slug: str
    step_id: str
    code: str
    files: ProjectFiles = field(default_factory=dict)

    @property
    def snapshot(self) -> Snapshot:
        return Snapshot(self.code, self.files)

    @property
    def step_name(self) -> str:
        return f"{self.slug}/{self.step_id}"


@dataclass
class ProjectResult:
    """A playground project."""

    name: str
    grades: Annotated[list[Grade], Field(validation_alias=STORED_NAMES["grades"], min_length=1)]
    """One for each distinct version, newest first."""
    thumbnail: AssetRef | None = None
    """The picture that the student's browser took."""


@dataclass
class Entry:
    """One student's results: a row of the spreadsheet, and a page of the report."""

    number: int
    student: str
    file_name: str
    directory: str = ""
    is_in_subdirectory: bool = False
    """See `Work.is_in_subdirectory`."""
    exported: str = ""
    read_error: Annotated[str, Field(validation_alias=STORED_NAMES["read_error"])] = ""
    digests: list[str] = field(default_factory=list)
    """Of each file that was graded into this entry. Empty if imported from a legacy report."""
    steps: dict[str, StepResult] = field(default_factory=dict)
    """By `<lab>/<step>`, for the labs that this entry was graded on."""
    ungraded: list[UngradedCode] = field(default_factory=list)
    projects: dict[str, ProjectResult] = field(default_factory=dict)
    """By project id."""
    step_entries: dict[str, StepEntries] = field(default_factory=dict)
    """By `<lab>/<step>`."""
    answer_results: dict[str, dict[str, AnswerResult]] = field(default_factory=dict)
    """By slug, for the labs that this entry was graded on, and then by `<lab>/<step>/<id>`."""
    cells: dict[str, str] = field(default_factory=dict)
    """The last generated spreadsheet row, by column. A cell that differs was edited by hand."""

    @property
    def page(self) -> str:
        return f"students/{self.number}.html"

    @property
    def location(self) -> str:
        return f"{self.directory}/{self.file_name}".removeprefix("/")

    def has_lab(self, slug: str) -> bool:
        has_steps = any(name.startswith(f"{slug}/") for name in self.steps)
        return not self.read_error and (has_steps or slug in self.answer_results)

    def count_right(self, slug: str | None = None, *, is_first: bool = False) -> int:
        return sum(
            (result.first if is_first else result.last).status is AnswerStatus.RIGHT
            for result_slug, results in self.answer_results.items()
            if slug in (None, result_slug)
            for result in results.values()
        )

    def list_unmarked_answers(self) -> list[tuple[str, str, SavedAnswer]]:
        """The step's name, the id and the answer, less those that repeat a marked answer."""
        marked_ids = {
            (name.rpartition("/")[0], result.answer_id)
            for results in self.answer_results.values()
            for name, result in results.items()
        }
        answers = [
            (step_name, answer_id, saved)
            for step_name, entries in self.step_entries.items()
            for answer_id, saved in entries.answers.items()
        ]
        marked_texts = {
            (step_name, saved.question, saved.text)
            for step_name, answer_id, saved in answers
            if (step_name, answer_id) in marked_ids
        }
        return [
            (step_name, answer_id, saved)
            for step_name, answer_id, saved in answers
            if saved.text.strip() and (step_name, saved.question, saved.text) not in marked_texts
        ]

    def count_checks(self, slug: str | None = None) -> int:
        return len(self._get_counted_results(slug))

    def count_passed(self, slug: str | None = None) -> int:
        results = self._get_counted_results(slug)
        return sum(result.best_grade.status is Status.PASSED for result in results)

    def _get_counted_results(self, slug: str | None) -> list[StepResult]:
        return [
            result
            for name, result in self.steps.items()
            if result.is_counted and (slug is None or name.startswith(f"{slug}/"))
        ]


@dataclass
class LabOutline:
    title: str
    step_titles: dict[str, str] = field(default_factory=dict)
    """By `<lab>/<step>`, for the steps that have code."""
    all_step_titles: dict[str, str] = field(default_factory=dict)
    questions: dict[str, QuestionOutline] = field(default_factory=dict)
    """By `<lab>/<step>/<id>`."""

    def count_marked_questions(self) -> int:
        return sum(question.is_marked for question in self.questions.values())


@dataclass
class Gradebook:
    version: Literal[1, 2] = 2
    """Version 2 adds files, projects, answers and cells, which a reader of version 1 would drop."""
    labs: dict[str, LabOutline] = field(default_factory=dict)
    """By slug."""
    entries: list[Entry] = field(default_factory=list)

    def get_sorted_entries(self) -> list[Entry]:
        return sorted(self.entries, key=lambda entry: (entry.student.casefold(), entry.exported))

    def count_marked_questions(self, entry: Entry) -> int:
        return sum(self.labs[slug].count_marked_questions() for slug in entry.answer_results)

    def count_names(self) -> Counter[str]:
        return Counter(entry.student.casefold() for entry in self.entries)

    def format_notes(self) -> dict[int, str]:
        """What needs the teacher's attention, by entry number."""
        name_counts = self.count_names()
        return {
            entry.number: _format_note(entry, name_counts[entry.student.casefold()])
            for entry in self.entries
        }

    def serialize(self) -> bytes:
        return json.dumps(asdict(self, dict_factory=_apply_stored_names) | {"version": 2}).encode()


def _apply_stored_names(pairs: list[tuple[str, object]]) -> dict[str, object]:
    return {STORED_NAMES.get(name, name): value for name, value in pairs}


def load_gradebook(path: Path) -> Gradebook:
    try:
        return TypeAdapter(Gradebook).validate_python(json.loads(path.read_bytes()))
    except ValueError:
        raise FramelabError(
            f"{path} holds the earlier results, and is damaged or from a newer Framelab. "
            "Nothing was changed. Restore it, update Framelab, or give -o a new folder."
        ) from None


def format_export_time(exported: str) -> str:
    """In the local time zone. A value that is not an ISO 8601 time is returned unchanged."""
    try:
        return f"{datetime.fromisoformat(exported).astimezone():%d %B %Y at %H:%M}"
    except ValueError, OverflowError, OSError:
        return exported


def _format_note(entry: Entry, name_count: int) -> str:
    notes = [entry.read_error]
    if name_count > 1:
        notes.append(f"{name_count} files give this name.")
    if len(entry.digests) > 1:
        notes.append(f"Handed in {len(entry.digests)} times.")
    if any(
        code.slug != PLAYGROUND_SLUG and code.step_name not in entry.steps
        for code in entry.ungraded
    ):
        notes.append("Some work is for steps that these labs do not have.")
    if any(
        step_name.partition("/")[0] in entry.answer_results and not is_archived_id(answer_id)
        for step_name, answer_id, _ in entry.list_unmarked_answers()
    ):
        notes.append("Some answers are to questions that have changed.")
    return " ".join(filter(None, notes))
