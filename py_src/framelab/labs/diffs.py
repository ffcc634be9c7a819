"""Applies a `diff` block: unified-diff hunks that are located by their text, not by numbers."""

import re
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import dropwhile, pairwise, takewhile
from pathlib import PurePath

from framelab.errors import LabError
from framelab.labs.model import Block
from framelab.labs.typography import TYPOGRAPHIC_DASHES, normalize_spaces

# What `git diff` and `diff -u` print before the first hunk.
FILE_HEADER = re.compile(r"(?:(?:diff|index|new file) .*\n)*--- .*\n\+\+\+ .*\n")
MAX_LISTED_MATCHES = 5


@dataclass(frozen=True)
class _DiffLine:
    marker: str
    text: str
    line: int


@dataclass(frozen=True)
class _Edit:
    """Replaces the lines from index `start` up to `end`."""

    start: int
    end: int
    new_lines: list[str]
    line: int


type _Hunk = list[_DiffLine]


def apply_diff(path: PurePath, diff: Block, source: str, source_name: str) -> str:
    """Every hunk is matched against `source` as given. `source_name` describes it in errors."""
    matcher = _HunkMatcher(path, source, source_name)
    edits = sorted(
        (matcher.create_edit(hunk) for hunk in _parse_hunks(path, diff)),
        key=lambda edit: (edit.start, edit.end),
    )
    for previous, edit in pairwise(edits):
        if edit.start < previous.end or edit.end == previous.start:
            cause = f"This hunk changes the same lines as the one on line {previous.line}."
            raise LabError(path, edit.line, cause)
    lines: list[str] = []
    position = 0
    for edit in edits:
        lines += matcher.lines[position : edit.start] + edit.new_lines
        position = edit.end
    return "".join(f"{line}\n" for line in lines + matcher.lines[position:])


def _split_lines(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []


def _parse_hunks(path: PurePath, diff: Block) -> list[_Hunk]:
    header = FILE_HEADER.match(diff.text)
    header_length = header.end() if header else 0
    first_line = diff.line + 1 + diff.text.count("\n", 0, header_length)
    hunks: list[_Hunk] = [[]]
    for line, text in enumerate(_split_lines(diff.text[header_length:]), first_line):
        # Editors strip the space that marks a blank line.
        marker = re.sub(f"[{TYPOGRAPHIC_DASHES}]", "-", normalize_spaces(text[:1])) or " "
        if text.startswith("@@"):
            hunks.append([])
        elif marker in " +-":
            hunks[-1].append(_DiffLine(marker, text[1:], line))
        elif not text.startswith("\\ "):
            cause = (
                f"`{text.strip()}` has no marker. Start each line of a `diff` with `+` to add it,"
                " `-` to remove it, or a space to keep it."
            )
            raise LabError(path, line, cause)
    for hunk in hunks:
        if _trim_blank_lines(hunk) and all(map(_is_context, hunk)):
            cause = "This hunk changes nothing. Put `+` or `-` in the first column of a line."
            raise LabError(path, hunk[0].line, cause)
    return [hunk for hunk in hunks if _trim_blank_lines(hunk)]


def _is_context(entry: _DiffLine) -> bool:
    return entry.marker == " "


def _trim_blank_lines(hunk: _Hunk) -> _Hunk:
    for _ in range(2):
        hunk = [*dropwhile(lambda entry: _is_context(entry) and not entry.text.strip(), hunk)][::-1]
    return hunk


class _HunkMatcher:
    def __init__(self, path: PurePath, source: str, source_name: str) -> None:
        self.lines = _split_lines(source)
        self._path, self._source_name = path, source_name
        # Trailing spaces are invisible, so they do not count in a match.
        self._indexes_by_text: dict[str, set[int]] = {}
        for index, line in enumerate(self.lines):
            self._indexes_by_text.setdefault(line.rstrip(), set()).add(index)

    def create_edit(self, hunk: _Hunk) -> _Edit:
        starts, unmatched = self._find_starts(hunk)
        if unmatched:
            # A blank line beside a fence or `@@` may be only layout.
            hunk = _trim_blank_lines(hunk)
            starts, unmatched = self._find_starts(hunk)
        if unmatched:
            raise self._create_mismatch_error(unmatched, starts, hunk)
        if len(starts) > 1:
            raise self._create_ambiguity_error(hunk, starts)
        leading_count = len([*takewhile(_is_context, hunk)])
        trailing_count = len([*takewhile(_is_context, reversed(hunk))])
        start = end = starts[0] + leading_count
        new_lines = []
        for entry in hunk[leading_count : len(hunk) - trailing_count]:
            if entry.marker != "-":
                new_lines.append(self.lines[end] if _is_context(entry) else entry.text)
            end += entry.marker != "+"
        return _Edit(start, end, new_lines, hunk[0].line)

    def _find_starts(self, hunk: _Hunk) -> tuple[list[int], _DiffLine | None]:
        """Return the indexes at which the longest prefix of `hunk` matches, and its next line."""
        starts: range | set[int] = range(len(self.lines) + 1)
        for offset, entry in enumerate(entry for entry in hunk if entry.marker != "+"):
            indexes = self._indexes_by_text.get(entry.text.rstrip(), set())
            remaining = {index - offset for index in indexes if index - offset in starts}
            if not remaining:
                return sorted(starts), entry
            starts = remaining
        return sorted(starts), None

    def _create_mismatch_error(self, entry: _DiffLine, starts: list[int], hunk: _Hunk) -> LabError:
        offset = sum(other.marker != "+" for other in hunk[: hunk.index(entry)])
        cause = f"This line does not match {self._source_name}:\n    {entry.marker}{entry.text}"
        if offset:
            index = starts[0] + offset
            if index == len(self.lines):
                return LabError(self._path, entry.line, f"{cause}\nThe file ends before it.")
            cause += f"\nThe lines above it match. Next comes line {index + 1}:"
        elif self.lines:
            [nearest] = get_close_matches(entry.text, self._indexes_by_text, n=1, cutoff=0)
            index = min(self._indexes_by_text[nearest])
            cause += f"\nThe nearest is line {index + 1}:"
        else:
            return LabError(self._path, entry.line, f"{cause}\nThe file is empty.")
        return LabError(self._path, entry.line, f"{cause}\n    {entry.marker}{self.lines[index]}")

    def _create_ambiguity_error(self, hunk: _Hunk, starts: list[int]) -> LabError:
        if all(entry.marker == "+" for entry in hunk):
            cause = f"This hunk does not say where it goes in {self._source_name}."
        else:
            numbers = ", ".join(str(start + 1) for start in starts[:MAX_LISTED_MATCHES])
            cause = (
                f"This hunk matches {self._source_name} {len(starts)} times, at lines {numbers}."
            )
        advice = "Add an unchanged line from above or below it, with a space in front."
        return LabError(self._path, hunk[0].line, f"{cause} {advice}")
