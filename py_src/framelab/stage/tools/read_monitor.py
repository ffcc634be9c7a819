"""Detects whether a running program evaluates given expressions, such as a tweaked number."""

import ast
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from sys import monitoring
from types import CodeType

from framelab.stage.tools.static_analysis import walk_code_objects

TOOL_ID = monitoring.COVERAGE_ID

# The (line, column) of an expression's start, and of its end.
Span = tuple[tuple[int, int], tuple[int, int]]


@dataclass(frozen=True)
class ExpectedRead:
    node: ast.expr
    filename: str
    # The names of the frame and timer callbacks that can lead to `node`.
    callback_names: frozenset[str]


class ReadMonitor:
    """Each instruction is reported once, and then runs at full speed."""

    def __init__(self, module_codes: Iterable[CodeType], reads: Iterable[ExpectedRead]) -> None:
        self._codes = [code for module in module_codes for code in walk_code_objects(module)]
        self._spans = {id(code): _get_instruction_spans(code) for code in self._codes}
        file_spans: dict[str, set[Span]] = defaultdict(set)
        for code in self._codes:
            file_spans[code.co_filename].update(filter(None, self._spans[id(code)]))
        self._reads = [
            (read, _find_innermost_span(read.node, file_spans[read.filename])) for read in reads
        ]
        self._executed_spans: set[tuple[str, Span | None]] = set()
        self._executed_names: set[str] = set()
        if monitoring.get_tool(TOOL_ID) is None:
            monitoring.use_tool_id(TOOL_ID, "reads")
        monitoring.register_callback(TOOL_ID, monitoring.events.INSTRUCTION, self._on_instruction)
        for code in self._codes:
            monitoring.set_local_events(TOOL_ID, code, monitoring.events.INSTRUCTION)

    def close(self) -> None:
        for code in self._codes:
            monitoring.set_local_events(TOOL_ID, code, 0)

    def has_read_all(self) -> bool:
        return not self._get_missing_reads()

    def has_skipped_read(self) -> bool:
        """Whether an expression is still unread, though all the callbacks that lead to it ran."""
        names = self._executed_names
        return any(read.callback_names <= names for read in self._get_missing_reads())

    def _get_missing_reads(self) -> list[ExpectedRead]:
        return [
            read
            for read, span in self._reads
            if not span or (read.filename, span) not in self._executed_spans
        ]

    def _on_instruction(self, code: CodeType, offset: int) -> object:
        if spans := self._spans.get(id(code)):
            self._executed_spans.add((code.co_filename, spans[offset // 2]))
            self._executed_names.add(code.co_name)
        return monitoring.DISABLE


def _get_instruction_spans(code: CodeType) -> list[Span | None]:
    return [
        ((line, column or 0), (end_line, end_column)) if line and end_line and end_column else None
        for line, end_line, column, end_column in code.co_positions()
    ]


def _find_innermost_span(node: ast.expr, spans: set[Span]) -> Span | None:
    """A folded constant, such as the 3 of `2 * 3`, has no instruction of its own."""
    start, end = (node.lineno, node.col_offset), (node.end_lineno, node.end_col_offset)
    enclosing = (span for span in spans if span[0] <= start and end <= span[1])
    return max(enclosing, key=lambda span: (span[0], -span[1][0], -span[1][1]), default=None)
