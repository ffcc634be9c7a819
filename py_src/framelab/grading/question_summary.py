"""How a class answered one question."""

from collections import Counter
from dataclasses import dataclass, field

from framelab.grading.answer_results import (
    AnswerResult,
    AnswerStatus,
    MarkedResponse,
    QuestionOutline,
)
from framelab.grading.gradebook import Entry


@dataclass
class ResponseGroup:
    response: MarkedResponse
    first_count: int = 0
    entries: list[Entry] = field(default_factory=list)
    """The students whose last answer it is."""


@dataclass(frozen=True)
class QuestionSummary:
    name: str
    question: QuestionOutline
    results: list[tuple[Entry, AnswerResult]]

    def count_statuses(self, *, is_first: bool) -> Counter[AnswerStatus]:
        return Counter(
            (result.first if is_first else result.last).status for _, result in self.results
        )

    def group_responses(self) -> list[ResponseGroup]:
        """The most common first answer leads, and the students without an answer come last."""
        groups: dict[MarkedResponse, ResponseGroup] = {}
        for entry, result in self.results:
            groups.setdefault(result.first, ResponseGroup(result.first)).first_count += 1
            groups.setdefault(result.last, ResponseGroup(result.last)).entries.append(entry)
        return sorted(
            groups.values(),
            key=lambda group: (not group.response.text, -group.first_count, -len(group.entries)),
        )


def summarize_questions(
    slug: str, questions: dict[str, QuestionOutline], entries: list[Entry]
) -> list[QuestionSummary]:
    graded = [entry for entry in entries if slug in entry.answer_results and not entry.read_error]
    return [
        QuestionSummary(
            name, question, [(entry, entry.answer_results[slug][name]) for entry in graded]
        )
        for name, question in questions.items()
    ]
