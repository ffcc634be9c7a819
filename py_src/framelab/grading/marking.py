"""Marks a response as site/src/features/questions/marking.ts does. One fixture tests both."""

import re
import sys
import unicodedata
from typing import Literal

from framelab.grading.number_input import normalize_typography, normalize_unit, parse_typed_number
from framelab.labs.model import Answer, Question

OPTION_KINDS = ("choice", "choices")

type Outcome = Literal[
    "correct",
    "incorrect",
    "incomplete",
    "written",
    "blank",
    "not-a-number",
    "ambiguous-number",
    "unknown-unit",
]


def mark_response(question: Question, response: list[str]) -> Outcome:
    """`response` has the text of each selected option, or else the typed text."""
    text = "\n".join(response)
    if not normalize_typography(text):
        return "blank"
    if question.kind in OPTION_KINDS:
        correct_texts = {option.text for option in question.options if option.is_correct}
        if not correct_texts.issuperset(response):
            return "incorrect"
        return "correct" if correct_texts.issubset(response) else "incomplete"
    if question.kind == "written":
        return "written"
    number_outcome = _mark_number(question, text)
    if question.kind == "number" or number_outcome == "correct":
        return number_outcome
    is_correct = any(_is_same_text(text, answer) for answer in question.answers)
    return "correct" if is_correct else "incorrect"


def _mark_number(question: Question, text: str) -> Outcome:
    if not (typed := parse_typed_number(text)):
        return "not-a-number"
    units = {normalize_unit(answer.unit) for answer in question.answers if answer.unit}
    if typed.unit and typed.unit not in units:
        return "unknown-unit" if units else "not-a-number"
    answers = [
        answer
        for answer in question.answers
        if not typed.unit or normalize_unit(answer.unit) in ("", typed.unit)
    ]
    if any(_is_within_tolerance(typed.value, answer) for answer in answers):
        return "correct"
    is_ambiguous = any(_is_within_tolerance(typed.grouped_value, answer) for answer in answers)
    return "ambiguous-number" if is_ambiguous else "incorrect"


def _is_within_tolerance(typed: float | None, answer: Answer) -> bool:
    value, tolerance = answer.value, answer.tolerance
    if typed is None or value is None:
        return False
    # In binary floating point, 9.86 - 9.81 is not exactly 0.05.
    rounding_error = tolerance and 4 * sys.float_info.epsilon * max(abs(value), tolerance)
    return abs(typed - value) <= tolerance + rounding_error


def _is_same_text(text: str, answer: Answer) -> bool:
    normalize_text = _trim_text if answer.is_case_sensitive else _fold_text
    return normalize_text(text) == normalize_text(answer.text)


def _trim_text(text: str) -> str:
    return unicodedata.normalize("NFC", text.strip())


def _fold_text(text: str) -> str:
    """A space between two digits is kept, as `1 2` is not `12`. JavaScript has no `casefold`."""
    return re.sub(r"(?<![0-9]) | (?![0-9])", "", normalize_typography(text).lower().upper())
