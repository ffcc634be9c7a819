"""Mathematical notation that is valid Python with another meaning."""

import ast
import re
from collections.abc import Iterator

from framelab.core.i18n import gettext
from framelab.core.problem import Problem
from framelab.stage.diagnostics.formatting import format_node
from framelab.stage.diagnostics.notation import (
    describe_comma_number,
    find_comma_assignments,
    is_used_as_sequence,
)
from framelab.stage.diagnostics.program_context import ProgramContext, get_last_name

_BITWISE_OPERATORS = ast.BitAnd | ast.LShift | ast.RShift | ast.Invert


def find_decimal_commas(program: ProgramContext) -> Iterator[Problem]:
    """`size = 600,400` is correct, so the variable must also be an operand and never a sequence."""
    operand_names = {
        get_last_name(operand)
        for node in program.find_nodes(ast.AST)
        for operand in _get_operands(node)
    }
    for target, text in find_comma_assignments(program):
        name = get_last_name(target)
        if name and name in operand_names and not is_used_as_sequence(name, program):
            message = gettext(
                "`{text}` makes a tuple of separate values, not one number.", text=text
            )
            yield program.create_hint(
                "decimal-comma", target.lineno, message, describe_comma_number(text), text=text
            )


def _get_operands(node: ast.AST) -> list[ast.expr]:
    match node:
        # `+` also joins tuples, and `%` formats them.
        case ast.BinOp(op=ast.Add() | ast.Mod()) | ast.AugAssign(op=ast.Add() | ast.Mod()):
            return []
        case ast.BinOp(left=left, right=right) | ast.AugAssign(target=left, value=right):
            return [left, right]
    return []


def find_caret_powers(program: ProgramContext) -> Iterator[Problem]:
    """`t^2` raises nothing for integers. A program that works with bits may mean exclusive or."""
    uses_bits = any(isinstance(node, _BITWISE_OPERATORS) for node in program.find_nodes(ast.AST))
    if uses_bits or re.search(r"\b0[xb][\da-f]|\bbin\(|\bxor\b", program.source, re.IGNORECASE):
        return
    for node in program.find_nodes(ast.BinOp):
        if not isinstance(node.op, ast.BitXor):
            continue
        # `^` binds loosely, so `a*t^2 + b` parses as `(a*t) ^ (2 + b)`.
        base, exponent = _get_adjacent(node, "left", "right"), _get_adjacent(node, "right", "left")
        if _looks_like_power(base, exponent):
            yield program.create_hint(
                "caret-power",
                node.lineno,
                gettext("`^` is not a power in Python, so this gives a different number."),
                gettext("Write `{code}`.", code=format_node(ast.BinOp(base, ast.Pow(), exponent))),
            )


def _get_adjacent(operation: ast.BinOp, side: str, inner_side: str) -> ast.expr:
    """The operand next to the operator on its `side`. A parenthesized expression is one operand."""
    child: ast.expr = getattr(operation, side)
    edge = "end_col_offset" if side == "right" else "col_offset"
    is_parenthesized = getattr(child, edge) != getattr(operation, edge)
    if is_parenthesized or not isinstance(child, ast.BinOp):
        return child
    return _get_adjacent(child, inner_side, inner_side)


def _looks_like_power(base: ast.expr, exponent: ast.expr) -> bool:
    match base, exponent:
        case (ast.Constant(value=2 | 10), _) | (_, ast.Constant(value=2 | 0.5)):
            return True
        case ast.Constant(), _:
            return False
    return isinstance(exponent, ast.Constant) and exponent.value in (3, 4)
