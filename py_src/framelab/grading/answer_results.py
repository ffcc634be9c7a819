"""The parts of a gradebook that hold questions, answers and cell edits."""

from dataclasses import dataclass, field
from enum import StrEnum

from framelab.core.work_file import CellEdit, SavedAnswer


class AnswerStatus(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    UNCLEAR = "unclear"
    """A number was expected, and the text is not one, has another unit, or is ambiguous."""
    WRITTEN = "written"
    NOT_ANSWERED = "not answered"


@dataclass(frozen=True)
class MarkedResponse:
    status: AnswerStatus = AnswerStatus.NOT_ANSWERED
    text: str = ""
    """The typed text, or each selected option on a line of its own."""


@dataclass(frozen=True)
class AnswerResult:
    last: MarkedResponse = MarkedResponse()
    first: MarkedResponse = MarkedResponse()
    attempt_count: int = 0
    answer_id: str = ""
    """The key in `StepEntries.answers`."""
    earlier_prompt: str = ""
    """The prompt that the student saw, if it has changed since."""


@dataclass
class StepEntries:
    """What a student's files held for one step, by entry id."""

    answers: dict[str, SavedAnswer] = field(default_factory=dict)
    cells: dict[str, CellEdit] = field(default_factory=dict)


@dataclass(frozen=True)
class QuestionOutline:
    step_title: str
    kind: str
    html: str
    column: str
    """The name of the spreadsheet column that holds its status."""
    right_answers: list[str]
    has_options: bool

    @property
    def is_marked(self) -> bool:
        return self.kind != "written"
