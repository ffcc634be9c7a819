"""Generates mutants as text edits, which preserve the comments and layout that a check may read."""

import ast
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import accumulate, pairwise

# Scaling leaves 0 unchanged, so it is replaced with this value.
ZERO_REPLACEMENT = 10
MAX_LOOP_ITERATIONS = 50_000

_FLIPPED_OPERATORS: dict[type[ast.AST], str] = {
    ast.Add: "-",
    ast.Sub: "+",
    ast.Lt: ">",
    ast.LtE: ">=",
    ast.Gt: "<",
    ast.GtE: "<=",
    ast.Eq: "!=",
    ast.NotEq: "==",
    ast.Is: "is not",
    ast.IsNot: "is",
    ast.In: "not in",
    ast.NotIn: "in",
}
# The text between two operands holds only the operator, parentheses, whitespace and comments.
_OPERATOR_PATTERN = re.compile(rb"#.*|(?P<operator>[-+]|[<>=!]=?|is\s+not|not\s+in|is|in)")
_UNARY_PATTERN = re.compile(rb"-|not\s*")


@dataclass(frozen=True)
class Mutant:
    source: str
    line: int
    """The 1-based line of the edit in the solution."""
    description: str


@dataclass(frozen=True)
class _Edit:
    """Offsets count UTF-8 bytes, as the columns of `ast` do."""

    start: int
    end: int
    replacement: str
    is_deletion: bool = False


class _SourceText:
    def __init__(self, source: str) -> None:
        self.content = source.encode()
        self._line_offsets = [0, *accumulate(map(len, self.content.splitlines(keepends=True)))]

    def get_span(self, node: ast.expr | ast.stmt) -> tuple[int, int]:
        assert node.end_lineno is not None and node.end_col_offset is not None
        decorators = getattr(node, "decorator_list", None)
        start = self._line_offsets[node.lineno - 1] + node.col_offset
        if decorators:
            start = self.content.rindex(b"@", 0, self.get_span(decorators[0])[0])
        return start, self._line_offsets[node.end_lineno - 1] + node.end_col_offset

    def get_line_number(self, offset: int) -> int:
        return self.content.count(b"\n", 0, offset) + 1

    def apply_edits(self, *edits: _Edit) -> str:
        content = self.content
        for edit in sorted(edits, key=lambda edit: edit.start, reverse=True):
            content = content[: edit.start] + edit.replacement.encode() + content[edit.end :]
        return content.decode()


def generate_mutants(solution: str, starter: str, *, is_inherited: bool) -> list[Mutant]:
    """Returns the distinct mutants that compile, in source order.

    They edit the lines that `solution` shares with `starter` if `is_inherited`, or else the others.
    """
    seen_trees = {_dump_tree(solution)}
    if None in seen_trees:
        return []
    seen_trees.add(None)
    text = _SourceText(solution)
    changed_lines = find_changed_lines(solution, starter)
    edits = [*_generate_edits(node, text) for node in ast.walk(_parse_source(solution))]
    mutants = []
    for edit in sorted(edits, key=lambda edit: edit.start):
        line = text.get_line_number(edit.start)
        if (line in changed_lines) == is_inherited:
            continue
        source = text.apply_edits(edit)
        if (tree := _dump_tree(source)) not in seen_trees:
            seen_trees.add(tree)
            old, new = (code.split("\n")[line - 1].strip() for code in (solution, source))
            description = f"deleted `{old}`" if edit.is_deletion else f"`{old}` -> `{new}`"
            mutants.append(Mutant(source, line, description))
    return mutants


def find_changed_lines(solution: str, starter: str) -> set[int]:
    """Returns the 1-based lines of `solution` that were added to `starter`, edited or moved."""
    matcher = SequenceMatcher(None, starter.split("\n"), solution.split("\n"), autojunk=False)
    return {
        *range(start + 1, end + 1)
        for tag, _, _, start, end in matcher.get_opcodes()
        if tag != "equal"
    }


def add_loop_guards(source: str) -> str:
    """Makes each `while` loop raise after MAX_LOOP_ITERATIONS, long before the stage's timeout."""
    if not is_valid_source(source):
        return source
    text = _SourceText(source)
    edits = []
    for node in ast.walk(_parse_source(source)):
        if isinstance(node, ast.While):
            counter = f"_loop_counter_{node.lineno}"
            loop_start, (test_start, test_end) = text.get_span(node)[0], text.get_span(node.test)
            indent = text.content[loop_start - node.col_offset : loop_start].decode()
            declaration = f"{counter} = iter(range(1, {MAX_LOOP_ITERATIONS}))\n{indent}"
            edits += [
                _Edit(loop_start, loop_start, declaration),
                _Edit(test_start, test_start, f" {counter}.__next__() and ("),
                _Edit(test_end, test_end, ")"),
            ]
    return text.apply_edits(*edits)


def is_valid_source(source: str) -> bool:
    """A solution may hold a file that does not compile, if it never imports that file."""
    return _dump_tree(source) is not None


def _generate_edits(node: ast.AST, text: _SourceText) -> Iterator[_Edit]:
    match node:
        case ast.Expr(value=ast.Constant()):
            pass  # A docstring.
        case ast.stmt():
            start, end = text.get_span(node)
            replacement = "else: pass" if text.content.startswith(b"elif ", start) else "pass"
            yield _Edit(start, end, replacement, is_deletion=True)
            if isinstance(node, ast.AugAssign):
                yield from _flip_operator(node.op, node.target, node.value, text)
        case ast.BinOp():
            yield from _flip_operator(node.op, node.left, node.right, text)
        case ast.Compare():
            operand_pairs = pairwise([node.left, *node.comparators])
            for operator, (left, right) in zip(node.ops, operand_pairs, strict=True):
                yield from _flip_operator(operator, left, right, text)
        case ast.UnaryOp():
            if match := _UNARY_PATTERN.match(text.content, text.get_span(node)[0]):
                yield _Edit(*match.span(), "")
        case ast.Constant(value=bool(value)):
            yield _Edit(*text.get_span(node), repr(not value))
        case ast.Constant(value=int(value) | float(value)):
            # An integer stays an integer, as it may be an index or a count.
            half = value // 2 if isinstance(value, int) else value / 2
            for scaled in (value * 2, half) if value else (ZERO_REPLACEMENT,):
                yield _Edit(*text.get_span(node), repr(scaled))


def _flip_operator(
    operator: ast.AST, left: ast.expr, right: ast.expr, text: _SourceText
) -> Iterator[_Edit]:
    if replacement := _FLIPPED_OPERATORS.get(type(operator)):
        start, end = text.get_span(left)[1], text.get_span(right)[0]
        for match in _OPERATOR_PATTERN.finditer(text.content, start, end):
            if match["operator"]:
                yield _Edit(*match.span(), replacement)
                return


def _parse_source(source: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(source)


def _dump_tree(source: str) -> str | None:
    """Returns a key that is equal for equal syntax trees, or None if `source` does not compile."""
    try:
        tree = _parse_source(source)
        with warnings.catch_warnings(action="ignore"):
            compile(tree, "main.py", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    except SyntaxError:
        return None
    return ast.dump(tree)
