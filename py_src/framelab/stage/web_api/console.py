"""The methods of the browser's `console`, after the Console Standard, as text in the output."""

import re
import sys
import traceback
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from framelab.core.i18n import ngettext
from framelab.core.phrases import format_integer
from framelab.stage.platform.host import StreamName
from framelab.stage.platform.student_code import is_student_frame, walk_stack

DEFAULT_LABEL = "default"
GROUP_INDENT = "  "
MAX_TABLE_ROWS = 1000


class Console:
    def __init__(
        self,
        write: Callable[[StreamName, str], None],
        now: Callable[[], float],
        to_python: Callable[[object], object],
    ) -> None:
        """`write` takes "out" or "err", and the text. `to_python` converts a JavaScript value."""
        self._write = write
        self._now = now
        self._to_python = to_python
        self.reset_state()

    def reset_state(self) -> None:
        self._group_depth = 0
        self._counts: Counter[str] = Counter()
        self._start_times: dict[str, float] = {}

    def get_methods(self) -> dict[str, Callable[..., object]]:
        """Return the methods by their JavaScript names."""
        return {
            **dict.fromkeys(("log", "info", "debug", "dirxml"), partial(self._log_values, "out")),
            **dict.fromkeys(("warn", "error"), partial(self._log_values, "err")),
            **dict.fromkeys(("group", "groupCollapsed"), self._start_group),
            "groupEnd": self._end_group,
            "clear": self._end_all_groups,
            "dir": lambda value=None, *_, **__: self._log_values("out", value),
            "assert": self._assert_condition,
            "count": self._increment_count,
            "countReset": self._reset_count,
            "time": self._start_timer,
            "timeLog": self._log_timer,
            "timeEnd": self._end_timer,
            "table": self._log_table,
            "trace": self._log_stack,
        }

    def _write_lines(self, stream: StreamName, text: str) -> None:
        indent = GROUP_INDENT * self._group_depth
        self._write(stream, indent + text.replace("\n", f"\n{indent}") + "\n")

    def _format_values(self, values: Iterable[object]) -> str:
        return format_message([self._to_python(value) for value in values])

    def _log_values(self, stream: StreamName, *values: object) -> None:
        self._write_lines(stream, self._format_values(values))

    def _start_group(self, *values: object) -> None:
        if values:
            self._log_values("out", *values)
        self._group_depth += 1

    def _end_group(self, *_: object) -> None:
        self._group_depth = max(self._group_depth - 1, 0)

    def _end_all_groups(self) -> None:
        self._group_depth = 0

    def _assert_condition(self, condition: object = False, *values: object) -> None:
        if not condition:
            detail = f": {self._format_values(values)}" if values else ""
            self._write_lines("err", f"Assertion failed{detail}")

    def _increment_count(self, label: object = DEFAULT_LABEL) -> None:
        self._counts[str(label)] += 1
        self._write_lines("out", f"{label}: {self._counts[str(label)]}")

    def _reset_count(self, label: object = DEFAULT_LABEL) -> None:
        if str(label) in self._counts:
            self._counts[str(label)] = 0
        else:
            self._write_lines("err", f"Count for '{label}' does not exist")

    def _start_timer(self, label: object = DEFAULT_LABEL) -> None:
        if str(label) in self._start_times:
            self._write_lines("err", f"Timer '{label}' already exists")
        else:
            self._start_times[str(label)] = self._now()

    def _log_timer(self, label: object = DEFAULT_LABEL, *values: object) -> None:
        if str(label) in self._start_times:
            elapsed_ms = round(self._now() - self._start_times[str(label)], 3)
            self._log_values("out", "%s: %s ms", label, elapsed_ms, *values)
        else:
            self._write_lines("err", f"Timer '{label}' does not exist")

    def _end_timer(self, label: object = DEFAULT_LABEL) -> None:
        self._log_timer(label)
        self._start_times.pop(str(label), None)

    def _log_table(self, data: object = None, columns: Iterable[object] | None = None) -> None:
        rows = _get_entries(self._to_python(data))
        if rows:
            converted = {index: self._to_python(row) for index, row in rows.items()}
            self._write_lines("out", format_table(converted, columns))
        else:
            self._log_values("out", data)

    def _log_stack(self, *values: object) -> None:
        frames = [
            (frame, frame.f_lineno)
            for frame in walk_stack(sys._getframe())
            if is_student_frame(frame)
        ]
        calls = "".join(traceback.StackSummary.extract(reversed(frames)).format())
        self._write_lines("out", f"{self._format_values(values) or 'Trace'}\n{calls}".rstrip())


def format_message(values: list[Any]) -> str:
    """Joins the values, after filling specifiers such as `%s` in the first from the others."""
    if len(values) < 2 or not isinstance(values[0], str):
        return " ".join(map(str, values))
    template, *remaining = values

    def fill_specifier(match: re.Match[str]) -> str:
        if match[1] == "%":
            return "%"
        return _convert_value(match[1], remaining.pop(0)) if remaining else match[0]

    message = re.sub(r"%([sdifoOc%])", fill_specifier, template)
    return " ".join([message, *map(str, remaining)])


def _convert_value(specifier: str, value: Any) -> str:
    if specifier in "dif":
        try:
            return str(float(value) if specifier == "f" else int(float(value)))
        except TypeError, ValueError, OverflowError:
            return "NaN"
    # `%c` takes CSS, which plain text cannot show.
    return "" if specifier == "c" else str(value)


def format_table(rows: dict[str, object], columns: Iterable[object] | None) -> str:
    """`rows` is by index. A row that has no fields goes in the column `Value`."""
    records = {
        index: _get_entries(row) or {"Value": row}
        for index, row in list(rows.items())[:MAX_TABLE_ROWS]
    }
    if columns is None:
        columns = dict.fromkeys(name for record in records.values() for name in record)
    names = [str(name) for name in columns]
    table = [["(index)", *names]]
    table += [
        [index, *(str(record.get(name, "")) for name in names)] for index, record in records.items()
    ]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    lines = ["  ".join(map(str.ljust, cells, widths, strict=True)).rstrip() for cells in table]
    if len(rows) > MAX_TABLE_ROWS:
        omitted_count = len(rows) - MAX_TABLE_ROWS
        lines.append(
            ngettext(
                "... {count} more row",
                "... {count} more rows",
                omitted_count,
                count=format_integer(omitted_count),
            )
        )
    return "\n".join(lines)


def _get_entries(value: object) -> dict[str, object]:
    """Return an empty dict for a value that has no items or attributes, such as a number."""
    if isinstance(value, Mapping):
        return {str(key): item for key, item in value.items()}
    if isinstance(value, list | tuple | set):
        return {str(index): item for index, item in enumerate(value)}
    attributes = getattr(value, "__dict__", {})
    return {name: item for name, item in attributes.items() if not name.startswith("_")}
