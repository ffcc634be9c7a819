"""Rejects blocks and settings that Markdown reads as lesson text, which would be published."""

import re
from collections.abc import Iterator
from pathlib import PurePath
from typing import Literal

from markdown_it.token import Token

from framelab.errors import LabError
from framelab.labs.fences import ROLES, is_unknown_language, resembles_role, split_info
from framelab.labs.front_matter import DELIMITER, KEYS
from framelab.labs.markdown import get_line_number
from framelab.labs.typography import normalize_spaces

Context = Literal["prose", "indented-code", "fenced-code"]

QUOTES = "'\"´‘’“”′ˋ｀"
# Markdown exporters escape each backtick with a backslash.
MARKER = rf"(?:\\?[`~{QUOTES}]){{2,12}}"
FENCE_OPENING = re.compile(rf"[\s>*+-]*(?:\d+[.)] +)?({MARKER}) *([^`~{QUOTES}]{{1,80}})")
ROLE_AT_LINE_END = re.compile(
    rf"({MARKER}) ?((?:py\w*|diff) +\w+|hint|question)(?: +\S+\.\w+)?$", re.IGNORECASE
)
SETTING = re.compile(rf"\s*({'|'.join(KEYS)}) *:", re.IGNORECASE)
HIDDEN_SOLUTIONS = re.compile(r"(?:^|[-–—]|  )[\s*_\"“]*solutions?\W{1,9}hid(den|e)\W*$", re.I)
FRONT_MATTER_ADVICE = "Settings go at the very top, above the title, between two lines of `---`."


def reject_misplaced_syntax(
    path: PurePath, body: str, tokens: list[Token], is_hidden: bool
) -> None:
    """`tokens` are those of `body`. `is_hidden` says that the front matter hides solutions."""
    step_lines = (get_line_number(token) for token in tokens if token.markup == "##")
    first_step_line = next(step_lines, len(body))
    previous = ""
    for number, line, context in _classify_lines(path, body, tokens):
        if marker := _find_block_opening(line, context):
            raise LabError(path, number, _explain_block(marker, context))
        is_header = number < first_step_line
        follows_delimiter = context == "prose" and DELIMITER.fullmatch(previous)
        is_front_matter = is_header and follows_delimiter and SETTING.match(line)
        is_ignored = not is_hidden and (is_header or context != "fenced-code")
        if is_front_matter or (is_ignored and HIDDEN_SOLUTIONS.search(line[-100:])):
            cause = f"`{line.strip()[:80]}` is not in the front matter, so it would be lesson text."
            raise LabError(path, number, f"{cause} {FRONT_MATTER_ADVICE}")
        previous = line


def _classify_lines(
    path: PurePath, body: str, tokens: list[Token]
) -> Iterator[tuple[int, str, Context]]:
    """Omits comments, the opening lines of real fences, and Markdown that is shown as code."""
    contexts: dict[int, Context | None] = {}
    for token in tokens:
        indexes = range(*token.map or [0])
        if token.type == "fence":
            is_example = split_info(token.info)[:1] in (["markdown"], ["md"])
            contexts |= dict.fromkeys(indexes, None if is_example else "fenced-code")
            contexts[indexes[0]] = None
        elif token.type == "code_block":
            contexts |= dict.fromkeys(indexes, "indented-code")
        elif token.type == "html_block" and token.content.lstrip().startswith("<!--"):
            if "-->" not in token.content:
                cause = "This comment is never closed. End it with `-->`."
                raise LabError(path, get_line_number(token), cause)
            contexts |= dict.fromkeys(indexes, None)
    for index, line in enumerate(body.split("\n")):
        if line and (context := contexts.get(index, "prose")):
            yield index + 1, normalize_spaces(line).rstrip(), context


def _find_block_opening(line: str, context: Context) -> str | None:
    """Return the fence marker, if `line` was meant to open a block that has a role."""
    if opening := FENCE_OPENING.fullmatch(line):
        marker, words = opening[1], split_info(opening[2])
        is_fence = marker.startswith(("```", "~~~"))
        if is_fence and context != "fenced-code":
            is_intended = resembles_role(words) or is_unknown_language(words)
        elif context == "prose" and len(marker) >= 3 and len(words) == 1:
            is_intended = is_unknown_language(words)
        else:
            # In code, three quotes start a docstring.
            is_intended = (words[:1] in (["python"], ["diff"])) and resembles_role(words[1:])
        if is_intended:
            return marker
    ending = ROLE_AT_LINE_END.search(line[-100:])
    return ending[1] if ending and " ".join(split_info(ending[2])) in ROLES else None


def _explain_block(marker: str, context: Context) -> str:
    if not marker.startswith(("```", "~~~")):
        return f"A block starts and ends with three backticks (```), not with {marker}."
    if context == "fenced-code":
        return "This block starts inside another one. Close that one first, at the margin."
    return "Start this block at the margin, after a blank line."
