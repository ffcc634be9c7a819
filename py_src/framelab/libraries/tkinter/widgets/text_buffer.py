"""The content of a `Text`: characters, marks, tags and undo history, addressed by offset."""

import re
from bisect import bisect_right
from itertools import accumulate
from typing import Any, NamedTuple

from ..errors import TclError

_INDEX_BASE = re.compile(r"(?P<line>-?\d+)\.(?P<column>-?\d+|end)|(?P<name>@-?\d+,-?\d+|[^\s+-]+)")
_INDEX_MODIFIER = re.compile(
    r"\s*(?:(?P<sign>[-+])\s*(?P<count>-?\d+)\s*)?(?:(?:any|display)\s+)?(?P<word>[a-z]+)\s*"
)


class Tag:
    def __init__(self) -> None:
        # Sorted, disjoint and not adjacent.
        self.ranges: list[tuple[int, int]] = []
        # The raw and the parsed value of each option that is set.
        self.options: dict[str, tuple[Any, Any]] = {}

    def contains(self, offset: int) -> bool:
        index = bisect_right(self.ranges, offset, key=lambda bounds: bounds[0])
        return index > 0 and offset < self.ranges[index - 1][1]

    def set_ranges(self, ranges: list[tuple[int, int]]) -> None:
        self.ranges = []
        for start, end in sorted(bounds for bounds in ranges if bounds[0] < bounds[1]):
            if self.ranges and start <= self.ranges[-1][1]:
                previous_start, previous_end = self.ranges.pop()
                start, end = previous_start, max(end, previous_end)
            self.ranges.append((start, end))

    def add_range(self, start: int, end: int) -> None:
        if start < end and not (self.ranges and start <= self.ranges[-1][1]):
            self.ranges.append((start, end))
        else:
            self.set_ranges([*self.ranges, (start, end)])

    def remove_range(self, start: int, end: int) -> None:
        if start < end:
            heads = [(low, min(high, start)) for low, high in self.ranges]
            self.set_ranges(heads + [(max(low, end), high) for low, high in self.ranges])


class Edit(NamedTuple):
    offset: int
    deleted: str
    inserted: str


class TextBuffer:
    """As in Tk, a newline that cannot be deleted follows `text`, and `end` is after it."""

    def __init__(self) -> None:
        self.text = ""
        self.marks = {"insert": 0, "current": 0}
        self.left_gravity_marks: set[str] = set()
        # In order of priority, lowest first.
        self.tags = {"sel": Tag()}
        self._line_starts: list[int] | None = None
        # Each group is undone as a whole. New edits join the last one.
        self.undo_groups: list[list[Edit]] = [[]]
        self.redo_groups: list[list[Edit]] = []

    @property
    def end(self) -> int:
        return len(self.text) + 1

    @property
    def line_starts(self) -> list[int]:
        """The offset of each line, and then `end`."""
        if self._line_starts is None:
            lengths = (len(line) + 1 for line in self.text.split("\n"))
            self._line_starts = list(accumulate(lengths, initial=0))
        return self._line_starts

    def get_position(self, offset: int) -> tuple[int, int]:
        """Return the line, from 1, and the column, from 0."""
        line = bisect_right(self.line_starts, offset)
        return line, offset - self.line_starts[line - 1]

    def format_index(self, offset: int) -> str:
        return "{}.{}".format(*self.get_position(offset))

    def get_offset(self, line: int, column: int) -> int:
        starts = self.line_starts
        if not 1 <= line < len(starts):
            return 0 if line < 1 else self.end
        return min(starts[line - 1] + max(column, 0), starts[line] - 1)

    def get_tag(self, name: str) -> Tag:
        return self.tags.setdefault(name, Tag())

    def parse_index(self, index: str, find_offset_at: Any) -> int:
        """`find_offset_at(x, y)` resolves an index such as `@10,20`."""
        if index in self.marks:
            return self.marks[index]
        base = _INDEX_BASE.match(index)
        offset = base and self._parse_base(base, find_offset_at)
        position = base.end() if base else 0
        while offset is not None and position < len(index):
            modifier = _INDEX_MODIFIER.match(index, position)
            offset = modifier and self._apply_modifier(offset, modifier)
            position = modifier.end() if modifier else 0
        if offset is None:
            raise TclError(f'bad text index "{index}"', code="tk-bad-text-index", index=index)
        return offset

    def _parse_base(self, match: re.Match[str], find_offset_at: Any) -> int | None:
        name = match["name"]
        if name is None:
            column = self.end if match["column"] == "end" else int(match["column"])
            return self.get_offset(int(match["line"]), column)
        if name.startswith("@") and "," in name:
            return int(find_offset_at(*map(int, name[1:].split(","))))
        tag_name, _, boundary = name.rpartition(".")
        if boundary in ("first", "last") and tag_name in self.tags:
            if ranges := self.tags[tag_name].ranges:
                return ranges[0][0] if boundary == "first" else ranges[-1][1]
            raise TclError(f'text doesn\'t contain any characters tagged with "{tag_name}"')
        return self.end if "end".startswith(name) else self.marks.get(name)

    def _apply_modifier(self, offset: int, match: re.Match[str]) -> int | None:
        word = match["word"]
        if match["sign"]:
            count = int(match["count"]) * (-1 if match["sign"] == "-" else 1)
            if "chars".startswith(word) or "indices".startswith(word):
                return min(max(offset + count, 0), self.end)
            line, column = self.get_position(offset)
            return (
                self.get_offset(max(line + count, 1), column) if "lines".startswith(word) else None
            )
        if len(word) < len("lines"):
            return None
        if "linestart".startswith(word) or "lineend".startswith(word):
            return self.get_offset(self.get_position(offset)[0], self.end * (word[4] == "e"))
        word_tail = re.compile(r"\w*").match(self.text, offset)
        assert word_tail
        if "wordend".startswith(word):
            return min(offset + max(len(word_tail[0]), 1), self.end)
        if "wordstart".startswith(word):
            word_head = re.search(r"\w*\Z", self.text[:offset])
            return word_head.start() if word_head and word_tail[0] else offset
        return None

    def insert(self, offset: int, text: str, tag_names: list[str] | None = None) -> None:
        """With no `tag_names`, `text` gets the tags that the characters on both sides have."""
        length = len(text)
        self.text, self._line_starts = self.text[:offset] + text + self.text[offset:], None
        for name, position in self.marks.items():
            if position > offset or (position == offset and name not in self.left_gravity_marks):
                self.marks[name] += length
        for tag in self.tags.values():
            if tag.ranges and tag.ranges[-1][1] > offset:
                tag.ranges = [
                    (start + length * (start >= offset), end + length * (end > offset))
                    for start, end in tag.ranges
                ]
                if tag_names is not None:
                    tag.remove_range(offset, offset + length)
        for name in tag_names or ():
            self.get_tag(name).add_range(offset, offset + length)

    def delete(self, start: int, end: int) -> None:
        def shift_offset(offset: int) -> int:
            return min(offset, start) + max(offset - end, 0)

        self.text, self._line_starts = self.text[:start] + self.text[end:], None
        self.marks = {name: shift_offset(offset) for name, offset in self.marks.items()}
        for tag in self.tags.values():
            tag.set_ranges([(shift_offset(low), shift_offset(high)) for low, high in tag.ranges])

    def record_edit(self, edit: Edit, is_separating: bool) -> None:
        """If `is_separating`, a change between inserting and deleting starts a new group."""
        group = self.undo_groups[-1]
        if is_separating and group and bool(group[-1].inserted) != bool(edit.inserted):
            self.add_separator()
        self.undo_groups[-1].append(edit)
        self.redo_groups.clear()

    def add_separator(self) -> None:
        if self.undo_groups[-1]:
            self.undo_groups.append([])

    def revert_group(self, is_redo: bool) -> bool:
        """Undo or redo one group, and return whether there was one."""
        self.undo_groups = [group for group in self.undo_groups if group]
        source, target = (self.undo_groups, self.redo_groups)[:: -1 if is_redo else 1]
        edits = source.pop() if source else []
        for offset, deleted, inserted in reversed(edits):
            self.delete(offset, offset + len(inserted))
            self.insert(offset, deleted)
            self.marks["insert"] = offset + len(deleted)
        if edits:
            target.append([Edit(e.offset, e.inserted, e.deleted) for e in reversed(edits)])
        self.undo_groups.append([])
        return bool(edits)
