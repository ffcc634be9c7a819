"""Recognizes numbers that are written with a decimal comma or with thousands separators."""

import ast
import re
from collections.abc import Iterator

from framelab.core.i18n import gettext
from framelab.stage.diagnostics.program_context import ProgramContext, get_last_name

# `9,81` or `1,000,000`, with no space and not as part of a longer list.
COMMA_NUMBER = re.compile(r"(?<![\w.,])(?:[1-9]\d{0,2}(?:,\d{3}){2,}|\d+,\d+)(?![\w.]|,\S)")


def has_thousands_separators(text: str) -> bool:
    """`3,142` is ambiguous, and is taken as a decimal."""
    return bool(re.fullmatch(r"[1-9]\d{0,2}(?:,000|(?:,\d{3}){2,})", text))


def describe_comma_number(text: str) -> str:
    """Advice for `text`, a match of `COMMA_NUMBER`."""
    if has_thousands_separators(text):
        return gettext(
            "A number has no commas in Python: write `{number}`.", number=text.replace(",", "")
        )
    return gettext(
        "Python writes decimals with a point, not a comma: write `{number}`.",
        number=text.replace(",", "."),
    )


def find_comma_number(node: ast.AST, program: ProgramContext) -> str | None:
    """The text of a number that Python has parsed as the unparenthesized tuple `node`."""
    if not isinstance(node, ast.Tuple) or len(node.elts) < 2:
        return None
    first = node.elts[0]
    if node.col_offset != first.col_offset or node.lineno != node.end_lineno:
        return None
    # Column offsets count UTF-8 bytes.
    line = program.lines[node.lineno - 1].encode()
    comma_offset = len(line[: first.end_col_offset].decode())
    for match in COMMA_NUMBER.finditer(line.decode()):
        if match.start() < comma_offset < match.end():
            return match[0] if match[0].count(",") == len(node.elts) - 1 else None
    return None


def find_comma_assignments(program: ProgramContext) -> Iterator[tuple[ast.expr, str]]:
    """Each single target that is assigned a number with a comma, and that number's text."""
    for node in program.find_nodes(ast.stmt):
        match node:
            case (
                ast.Assign(targets=[target], value=value)
                | ast.AugAssign(target=target, value=value)
                | ast.AnnAssign(target=target, value=ast.Tuple() as value)
            ) if not isinstance(target, ast.Tuple | ast.List):
                if text := find_comma_number(value, program):
                    yield target, text


def is_used_as_sequence(name: str, program: ProgramContext) -> bool:
    """Whether the variable `name` is indexed, unpacked or iterated anywhere."""
    for node in program.find_nodes(ast.AST):
        match node:
            case (
                ast.Subscript(value=value)
                | ast.Starred(value=value)
                | ast.Assign(targets=[ast.Tuple()], value=value)
                | ast.For(iter=value)
                | ast.comprehension(iter=value)
            ) if get_last_name(value) == name:
                return True
    return False
