"""Parses the content of a `question` block."""

import math
import re
import textwrap
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import PurePath

from framelab.errors import LabError
from framelab.labs.markdown import tokenize_markdown
from framelab.labs.model import Answer, Block, Option, Question, compute_digest
from framelab.labs.typography import TYPOGRAPHIC_DASHES, normalize_spaces

MAX_OPTION_COUNT = 50
OPTION = re.compile(
    rf" {{0,3}}(?:[-*+•{TYPOGRAPHIC_DASHES}] *)?\[( *|\s*[xX]\s*)\](?![(\[:]) *(.*)"
)
MALFORMED_OPTION = re.compile(r" {0,3}[-*+] *(\[\S\]|\([ xX]?\))(?![(\[:])")
ANSWER = re.compile(r" {0,3}=(?!=) *(.*)")
FEEDBACK = re.compile(r"\s*> ?(.*)")
NUMBER = r"[-+−]?(?:\d+(?:[.,]\d+)?|\.\d+)(?:[eE][-+]?\d+)?"
TOLERANCE_SIGN = r"±|\+/?-"
NUMERIC_ANSWER = re.compile(
    rf"(?P<value>{NUMBER})(?: *(?:{TOLERANCE_SIGN}) *(?P<tolerance>{NUMBER}) *(?P<unit>\D.*)?"
    # Without a tolerance, only one word is a unit, so that `2 or 3` and `3rd` stay text.
    r"| +(?P<word>[^\W\d_]\S*)| *(?P<symbol>%|°[CF]?))?"
)
# Such as `3 apples`, in which the word is a part of the answer and not a unit.
COUNTED_NOUN = re.compile(r"\d+ +[^\W\d_]{4,}")
# One thousand in English, and one in German.
AMBIGUOUS_NUMBER = re.compile(r"[-+−]?[1-9]\d{0,2},\d{3}")

type Renderer = Callable[[Block], str]


@dataclass
class _Entry:
    """An option or an answer, with the lines that follow it."""

    line: int
    is_option: bool
    is_correct: bool
    lines: list[str]
    feedback_lines: list[str] = field(default_factory=list)


def compute_question_id(text: str) -> str:
    return compute_digest(text.encode())[:8]


def parse_question(path: PurePath, block: Block, explicit_id: str, render: Renderer) -> Question:
    """`render` converts Markdown that starts on the line after its block's `line` to HTML."""
    prompt, entries = _split_entries(path, block)
    if not prompt.strip():
        raise LabError(path, block.line, "This question has no text. Write it above the answers.")
    key = " ".join(unicodedata.normalize("NFC", normalize_spaces(prompt)).split())
    question = Question(
        explicit_id or compute_question_id(key),
        block.line,
        "written",
        key,
        render(Block(prompt, block.line)),
    )
    if not entries:
        return question
    if other := next((e for e in entries if e.is_option != entries[0].is_option), None):
        raise LabError(path, other.line, "A question has `- [ ]` options or `=` answers, not both.")
    if len(entries) > MAX_OPTION_COUNT:
        cause = f"A question can have up to {MAX_OPTION_COUNT} options or answers."
        raise LabError(path, entries[MAX_OPTION_COUNT].line, cause)
    for entry in entries:
        text = "\n".join([entry.lines[0], textwrap.dedent("\n".join(entry.lines[1:]))]).strip()
        if not text:
            raise LabError(path, entry.line, "This answer is empty.")
        feedback_line = entry.line + len(entry.lines) - 1
        feedback = render(Block("\n".join(entry.feedback_lines), feedback_line))
        if not entry.is_option:
            question.answers.append(_parse_answer(path, entry.line, text, feedback))
        elif any(option.text == text for option in question.options):
            raise LabError(path, entry.line, f"The option `{text}` is given twice.")
        else:
            html = render(Block(text, entry.line - 1))
            question.options.append(Option(text, html, entry.is_correct, feedback))
    correct_count = sum(option.is_correct for option in question.options)
    if question.answers:
        is_numeric = all(answer.value is not None for answer in question.answers)
        question.kind = "number" if is_numeric else "text"
    elif correct_count:
        question.kind = "choice" if correct_count == 1 else "choices"
    else:
        raise LabError(path, entries[0].line, "No option is right. Mark one with `- [x]`.")
    return question


def _split_entries(path: PurePath, block: Block) -> tuple[str, list[_Entry]]:
    literal_indexes = {
        index
        for token in tokenize_markdown(block.text, {})
        if token.type in ("fence", "math_block")
        for index in range(*token.map or [0])
    }
    prompt_lines: list[str] = []
    entries: list[_Entry] = []
    for index, text in enumerate(block.text.split("\n")):
        line = block.line + 1 + index
        syntax = "" if index in literal_indexes else normalize_spaces(text)
        entry = entries[-1] if entries else None
        if option := OPTION.fullmatch(syntax):
            entries.append(_Entry(line, True, bool(option[1].strip()), [option[2]]))
        elif answer := ANSWER.fullmatch(syntax):
            entries.append(_Entry(line, False, True, [answer[1]]))
        elif MALFORMED_OPTION.match(syntax):
            cause = "Write an option as `- [ ]`, or as `- [x]` if it is right."
            raise LabError(path, line, cause)
        elif not entry:
            prompt_lines.append(text)
        elif feedback := FEEDBACK.fullmatch(normalize_spaces(text)):
            entry.feedback_lines.append(feedback[1])
        elif not text.strip() or (text[0].isspace() and (entry.feedback_lines or entry.is_option)):
            (entry.feedback_lines or entry.lines).append(text)
        else:
            cause = "This line follows the answers. Move it above them, or start feedback with `>`."
            raise LabError(path, line, cause)
    return "\n".join(prompt_lines), entries


def _parse_answer(path: PurePath, line: int, text: str, feedback: str) -> Answer:
    if exact := re.fullmatch(r"`(.+)`", text):
        return Answer(exact[1], feedback, is_case_sensitive=True)
    numeric = NUMERIC_ANSWER.fullmatch(text)
    if not numeric or COUNTED_NOUN.fullmatch(text):
        if re.match(rf"{NUMBER}.*(?:{TOLERANCE_SIGN})", text):
            cause = "Write a number with a tolerance as `= 9.81 ± 0.05`. A unit may follow."
            raise LabError(path, line, cause)
        return Answer(text, feedback)
    value = _parse_number(path, line, numeric["value"])
    tolerance = abs(_parse_number(path, line, numeric["tolerance"] or "0"))
    unit = numeric["unit"] or numeric["word"] or numeric["symbol"] or ""
    if numeric["tolerance"] and unit.startswith("%"):
        tolerance, unit = abs(value) * tolerance / 100, unit[1:].strip()
    return Answer(text, feedback, value=value, tolerance=tolerance, unit=unit)


def _parse_number(path: PurePath, line: int, text: str) -> float:
    if AMBIGUOUS_NUMBER.fullmatch(text):
        spellings = f"`{text.replace(',', '')}` or `{text.replace(',', '.')}`"
        raise LabError(path, line, f"`{text}` could be either of two numbers. Write {spellings}.")
    number = float(text.replace(",", ".").replace("−", "-"))
    if not math.isfinite(number):
        raise LabError(path, line, f"`{text}` is too large a number.")
    return number
