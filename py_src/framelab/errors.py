"""Errors that the user can fix. Any other exception is a bug in Framelab."""

from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import PurePath


class FramelabError(Exception):
    """Shown as a message, without a traceback."""


class LabError(FramelabError):
    def __init__(self, path: PurePath, line: int, cause: str) -> None:
        super().__init__(f"{path}:{line}: {cause}")
        self.path = path
        self.line = line
        self.cause = cause


def format_suggestion(word: str, candidates: Iterable[str]) -> str:
    """A sentence to append to a message if `word` is a likely typo of one of `candidates`."""
    spellings = {name.casefold(): name for name in candidates}
    matches = get_close_matches(word.casefold(), spellings, n=1, cutoff=0.7)
    return f" Did you mean `{spellings[matches[0]]}`?" if matches else ""
