"""Separates a cell's statements from its last expression, whose value is displayed."""

import ast
import io
import warnings
from types import CodeType

from framelab.stage.platform.student_code import get_code_filename, parse_source

# Each returns a handle, which differs from run to run and would look like the cell's result.
SCHEDULING_FUNCTIONS = {"requestAnimationFrame", "setInterval", "setTimeout"}


def split_last_expression(source: str, path: str) -> tuple[str, ast.expr | None]:
    """Return the source before the expression to display, and that expression if there is one.

    As in Jupyter, a semicolon after the expression prevents its display.
    """
    try:
        with warnings.catch_warnings(action="ignore"):  # Compilation emits them.
            statements = parse_source(source, path).body
    except RecursionError:
        return source, None
    last = statements[-1] if statements else None
    if not isinstance(last, ast.Expr) or _is_scheduling_call(last.value):
        return source, None
    # Column offsets count bytes of UTF-8.
    lines = [line.encode() for line in io.StringIO(source, newline=None)]
    if lines[(last.end_lineno or 0) - 1][last.end_col_offset :].lstrip().startswith(b";"):
        return source, None
    prefix = b"".join([*lines[: last.lineno - 1], lines[last.lineno - 1][: last.col_offset]])
    return prefix.decode(), last.value


def compile_expression(expression: ast.expr, path: str) -> CodeType:
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    tree = ast.Expression(expression)
    code: CodeType = compile(tree, get_code_filename(path), "eval", flags, dont_inherit=True)
    return code


def _is_scheduling_call(expression: ast.expr) -> bool:
    match expression:
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
            return name in SCHEDULING_FUNCTIONS
    return False
