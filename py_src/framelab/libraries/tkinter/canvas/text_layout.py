"""Breaks a text item's string into positioned runs of characters."""

import re
from bisect import bisect_right
from typing import NamedTuple

from ..fonts import FontFace

TAB_WIDTH_IN_DIGITS = 8


class TextRun(NamedTuple):
    """Characters on one line with no tab between them, or one tab."""

    text: str
    # The index of its first character in the whole string.
    start: int
    x: int
    line_index: int
    width: int


class TextLayout:
    def __init__(self, text: str, face: FontFace, wrap_width: int, justify: str) -> None:
        self.face = face
        self._wrap_width = wrap_width
        self._text_length = len(text)
        # Each line has at least one run, which may be empty.
        self._lines: list[list[TextRun]] = []
        start = 0
        for paragraph in text.split("\n"):
            self._add_paragraph(paragraph, start)
            start += len(paragraph) + 1
        widths = [line[-1].x + line[-1].width for line in self._lines]
        self.width, self.height = max(widths), len(widths) * face.linespace
        share = {"left": 0, "center": 1, "right": 2}[justify]
        self.runs = [
            run._replace(x=run.x + (self.width - width) * share // 2) if share else run
            for line, width in zip(self._lines, widths, strict=True)
            for run in line
        ]

    def _add_paragraph(self, paragraph: str, start: int) -> None:
        self._lines.append([])
        x = 0
        for piece in re.split(r"(\t)", paragraph) if "\t" in paragraph else [paragraph]:
            if piece == "\t":
                tab_width = max(TAB_WIDTH_IN_DIGITS * self.face.measure("0"), 1)
                x = self._add_run(piece, start, x, tab_width - x % tab_width)
                start += 1
                continue
            while True:
                length = self._count_fitting_characters(piece, x)
                x = self._add_run(piece[:length], start, x, self.face.measure(piece[:length]))
                rest = piece[length:].lstrip(" ")
                start += len(piece) - len(rest)
                if not (piece := rest):
                    break
                self._lines.append([])
                x = 0

    def _add_run(self, text: str, start: int, x: int, width: int) -> int:
        self._lines[-1].append(TextRun(text, start, x, len(self._lines) - 1, width))
        return x + width

    def _count_fitting_characters(self, text: str, x: int) -> int:
        """Breaks before a space. A word that is longer than the line is broken anywhere."""
        available = self._wrap_width - x
        if self._wrap_width <= 0 or self.face.measure(text) <= available:
            return len(text)
        length = self._count_characters_within(text, available)
        word_end = len(text[: max(text.rfind(" ", 0, length + 1), 0)].rstrip(" "))
        return word_end or (0 if x else max(length, 1))

    def _count_characters_within(self, text: str, width: int) -> int:
        lengths = range(1, len(text) + 1)
        return bisect_right(lengths, width, key=lambda length: self.face.measure(text[:length]))

    def get_run_box(self, run: TextRun) -> tuple[int, int, int, int]:
        top = run.line_index * self.face.linespace
        return run.x, top, run.x + run.width, top + self.face.linespace

    def get_character_x(self, run: TextRun, index: int) -> int:
        """Return the left edge of the character at `index`, clamped to `run`."""
        if index >= run.start + len(run.text):
            return run.x + run.width
        return run.x + self.face.measure(run.text[: max(index - run.start, 0)])

    def get_range_box(
        self, run: TextRun, start: int, end: int, margin: int
    ) -> tuple[int, int, int, int]:
        """Return the box of the characters of `run` from index `start` to before `end`."""
        _, top, _, bottom = self.get_run_box(run)
        left, right = self.get_character_x(run, start), self.get_character_x(run, end)
        return left - margin, top, right + margin, bottom

    def find_index(self, x: int, y: int) -> int:
        """Return the index of the character at a point, or of the nearest end of its line."""
        line_index = y // self.face.linespace
        if not 0 <= line_index < len(self._lines):
            return 0 if y < 0 else self._text_length
        for run in self.runs:
            if run.line_index == line_index and x < run.x + run.width:
                length = self._count_characters_within(run.text.strip("\t"), x - run.x)
                return run.start + length
        is_last = line_index == len(self._lines) - 1
        return self._text_length if is_last else self._lines[line_index + 1][0].start - 1
