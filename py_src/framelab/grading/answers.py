"""Adds answers and cell edits to a gradebook, and marks the answers against the labs."""

from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime
from textwrap import shorten

from framelab.core.work_file import CellEdit, SavedAnswer
from framelab.grading.answer_results import (
    AnswerResult,
    AnswerStatus,
    MarkedResponse,
    QuestionOutline,
    StepEntries,
)
from framelab.grading.gradebook import Entry, Gradebook
from framelab.grading.marking import OPTION_KINDS, Outcome, mark_response
from framelab.grading.matching import match_answers, resolve_response
from framelab.grading.work import Work
from framelab.labs import Lab, Step
from framelab.labs.model import Question, compute_digest
from framelab.labs.questions import compute_question_id

MAX_COLUMN_PROMPT_LENGTH = 60
STATUSES: dict[Outcome, AnswerStatus] = {
    "correct": AnswerStatus.RIGHT,
    "incorrect": AnswerStatus.WRONG,
    "incomplete": AnswerStatus.WRONG,
    "written": AnswerStatus.WRITTEN,
    "blank": AnswerStatus.NOT_ANSWERED,
    "not-a-number": AnswerStatus.UNCLEAR,
    "ambiguous-number": AnswerStatus.UNCLEAR,
    "unknown-unit": AnswerStatus.UNCLEAR,
}


def record_entries(entry: Entry, work: Work) -> None:
    """Of two hand-ins, the later edit and the earlier first attempt count. No text is dropped."""
    for name, incoming in work.step_entries.items():
        stored = entry.step_entries.setdefault(name, StepEntries())
        for answer_id, answer in incoming.answers.items():
            previous = stored.answers.get(answer_id, answer)
            attempts = filter(None, (previous.first, answer.first))
            first = min(attempts, key=lambda attempt: _parse_time(attempt.time), default=None)
            _merge_entry(stored.answers, answer_id, answer, lambda saved: saved.text)
            stored.answers[answer_id] = replace(stored.answers[answer_id], first=first)
        for cell_id, edit in incoming.cells.items():
            _merge_entry(stored.cells, cell_id, edit, lambda saved: saved.code)


def _merge_entry[T: (SavedAnswer, CellEdit)](
    stored: dict[str, T], entry_id: str, incoming: T, get_text: Callable[[T], str]
) -> None:
    versions = (stored.get(entry_id, incoming), incoming)
    older, stored[entry_id] = sorted(versions, key=lambda saved: _parse_time(saved.edited))
    if get_text(older) != get_text(stored[entry_id]):
        stored[f"{entry_id}~{compute_digest(get_text(older).encode())}"] = older


def _parse_time(timestamp: str) -> datetime:
    time = datetime.fromisoformat(timestamp)
    return time.replace(tzinfo=time.tzinfo or UTC)


def mark_answers(gradebook: Gradebook, labs: list[Lab], graded: list[Entry]) -> None:
    """Earlier entries are marked again too, so that one class is judged by one version of a lab."""
    graded_numbers = {entry.number for entry in graded}
    for lab in labs:
        gradebook.labs[lab.slug].questions = {
            (name := f"{lab.slug}/{step.id}/{question.id}"): _create_outline(name, step, question)
            for step in lab.steps
            for question in step.questions
        }
        for entry in gradebook.entries:
            if entry.number in graded_numbers or _was_graded(entry, lab):
                entry.answer_results[lab.slug] = _mark_lab(lab, entry)


def _was_graded(entry: Entry, lab: Lab) -> bool:
    return lab.slug in entry.answer_results or entry.has_lab(lab.slug)


def _create_outline(name: str, step: Step, question: Question) -> QuestionOutline:
    # A generated id tells the teacher nothing, and changes whenever the prompt does.
    prompt = shorten(question.text, MAX_COLUMN_PROMPT_LENGTH, placeholder="…")
    has_generated_id = question.id == compute_question_id(question.text)
    return QuestionOutline(
        step.title,
        question.kind,
        question.html,
        column=f"{name} ({prompt})" if has_generated_id else name,
        right_answers=[answer.text for answer in question.answers]
        + [option.text for option in question.options if option.is_correct],
        has_options=bool(question.options),
    )


def _mark_lab(lab: Lab, entry: Entry) -> dict[str, AnswerResult]:
    results = {}
    for step in lab.steps:
        step_name = f"{lab.slug}/{step.id}"
        answers = entry.step_entries.get(step_name, StepEntries()).answers
        matches = match_answers(step.questions, answers)
        for question in step.questions:
            answer_id = matches.get(question.id)
            results[f"{step_name}/{question.id}"] = (
                _mark_answer(question, answer_id, answers[answer_id])
                if answer_id
                else AnswerResult()
            )
    return results


def _mark_answer(question: Question, answer_id: str, saved: SavedAnswer) -> AnswerResult:
    def create_marked_response(response: list[str]) -> MarkedResponse:
        resolved = resolve_response(question, saved, response)
        if resolved is None:
            return MarkedResponse(AnswerStatus.WRONG, "\n".join(response))
        if question.kind in OPTION_KINDS:
            resolved = [option.text for option in question.options if option.text in resolved]
        return MarkedResponse(STATUSES[mark_response(question, resolved)], "\n".join(resolved))

    return AnswerResult(
        last=create_marked_response(saved.response),
        first=create_marked_response((saved.first or saved).response),
        attempt_count=saved.attemptCount,
        answer_id=answer_id,
        earlier_prompt="" if saved.question == question.text else saved.question,
    )
