"""Determines the role of a fenced block from its info string."""

import re
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from pathlib import PurePath

from markdown_it.token import Token
from pygments.lexers import get_all_lexers

from framelab.core.project import MAIN_FILE
from framelab.core.project_rules import ProjectError, normalize_path
from framelab.errors import LabError, format_suggestion
from framelab.labs.markdown import get_line_number
from framelab.labs.typography import normalize_spaces

PYTHON_ALIASES = ("python", "py", "python3")
ROLES = {
    "python starter": "starter",
    "python starter broken": "starter",
    "python solution": "solution",
    "python check": "check",
    "python mistake": "mistake",
    "diff starter": "starter",
    "diff starter broken": "starter",
    "diff solution": "solution",
    "diff mistake": "mistake",
    "python cell": "cell",
    "python cell broken": "cell",
    "html stage": "stage",
    "question": "question",
    "hint": "hint",
}
ROLE_WORDS = {*ROLES.values(), "broken"}
# A file name needs an extension, so that a misspelt word is not taken for one.
FILE_INFO = re.compile(
    r"\S+\s+(?P<kind>starter|solution|mistake)(?P<before>\s+broken)?"
    r'\s+"?(?P<file>.*?\.\w+)"?(?P<after>\s+broken)?',
    re.IGNORECASE,
)
QUESTION_INFO = re.compile(r"question\s*\{#([\w-]+)\}", re.IGNORECASE)
# Common in Markdown, and unknown to Pygments.
PLAIN_LANGUAGES = {
    *("plain", "plaintext", "txt", "none", "nohighlight", "log", "terminal", "cmd", "csv", "tsv"),
    *("pseudo", "pseudocode", "math", "mermaid", "svg", "yml", "jsonc", "regex"),
}
FENCE_LINE = re.compile(r"^[^\w\n`~]*(?:```|~~~).*", re.MULTILINE)


@dataclass(frozen=True)
class Role:
    kind: str
    file: str = MAIN_FILE
    is_diff: bool = False
    is_broken: bool = False
    id: str = ""


def normalize_fence_lines(text: str) -> str:
    """Markdown does not recognise a fence that has a no-break space beside it."""
    return FENCE_LINE.sub(lambda line: normalize_spaces(line[0]), text)


def split_info(info: str) -> list[str]:
    words = info.lower().split()
    return ["python", *words[1:]] if words and words[0] in PYTHON_ALIASES else words


def get_fence_role(fence: Token, path: PurePath) -> Role | None:
    """Return None for a block that is only displayed."""
    words, line = split_info(fence.info), get_line_number(fence)
    label = " ".join(words)
    role = _parse_role(fence.info.strip(), path, line)
    # Displaying such a block would silently publish a solution, or drop a check.
    if not role and (resembles_role(words) or is_unknown_language(words)):
        choices = ", ".join(f"`{role}`" for role in ROLES)
        suggestion = format_suggestion(f"python {label}" if label in ROLE_WORDS else label, ROLES)
        suggestion = suggestion or format_suggestion(f"python {label}", ROLES)
        suggestion = suggestion if resembles_role(words) else ""
        advice = (
            suggestion or f" The kinds are {choices}. Use `text` for a block that is only shown."
        )
        if len(words) > 2 and " ".join(words[:2]) in ROLES and "." not in label:
            advice += " A file name needs its extension, as in `ship.py`."
        raise LabError(path, line, f"`{fence.info.strip()}` is not a kind of block.{advice}")
    first_line = " ".join(split_info(fence.content.partition("\n")[0]))
    if not words and first_line in ROLES:
        raise LabError(path, line, f"Put `{first_line}` on the same line as {fence.markup}.")
    if not _is_closed(fence):
        raise LabError(path, line, f"This block is never closed. End it with {fence.markup}.")
    return role


def _parse_role(info: str, path: PurePath, line: int) -> Role | None:
    words = split_info(info)
    if kind := ROLES.get(" ".join(words)):
        return Role(kind, is_diff=words[0] == "diff", is_broken=words[-1] == "broken")
    if question := QUESTION_INFO.fullmatch(info):
        return Role("question", id=question[1])
    match = FILE_INFO.fullmatch(" ".join(info.split()))
    if not match or is_unknown_language(words):
        return None
    kind, is_broken = match["kind"].lower(), bool(match["before"] or match["after"])
    if is_broken and kind != "starter":
        return None
    try:
        return Role(kind, normalize_path(match["file"]), words[0] == "diff", is_broken)
    except ProjectError as error:
        raise LabError(path, line, str(error)) from None


def resembles_role(words: list[str]) -> bool:
    if len(words) > 1 and words[0] in ("python", "html"):
        return True
    parts = " ".join(words).translate(str.maketrans("-_:,{}.", "       ")).split()
    return any(part in ROLE_WORDS or _is_role_typo(part) for part in parts)


def is_unknown_language(words: list[str]) -> bool:
    """An unknown word may be `hint` or `solution` in the author's own language."""
    return bool(words) and words[0].strip("{.}") not in _list_languages()


@cache
def _list_languages() -> set[str]:
    return PLAIN_LANGUAGES | {*aliases for _, aliases, _, _ in get_all_lexers(plugins=False)}


def _is_role_typo(word: str) -> bool:
    return bool(get_close_matches(word, ROLE_WORDS, cutoff=0.8))


def _is_closed(fence: Token) -> bool:
    start, end = fence.map or (0, 0)
    lines = fence.content.removesuffix("\n").split("\n") if fence.content else []
    # An unclosed block contains the next opening fence, and ends at that block's closing fence.
    opens_another = any(
        line.startswith(fence.markup) and line.lstrip(fence.markup[0]).strip() for line in lines
    )
    return end - start == len(lines) + 2 and not opens_another
