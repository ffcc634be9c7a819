"""Analyzes a program without running it: syntax errors, breakpoint lines and loops."""

import ast
import warnings
from collections.abc import Iterable, Iterator
from types import CodeType
from typing import Any

from framelab.stage.platform.student_code import MAIN_FILE, compile_source, parse_source

# Excessive nesting raises `RecursionError` or `MemoryError`.
COMPILE_ERRORS = (SyntaxError, ValueError, RecursionError, MemoryError)


def compile_without_warnings(source: str, path: str = MAIN_FILE) -> CodeType:
    with warnings.catch_warnings(action="ignore"):  # A run reports them.
        code: CodeType = compile_source(source, path)
    return code


def walk_code_objects(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from walk_code_objects(constant)


def resolve_breakpoints(source: str, breakpoints: Iterable[int]) -> set[int]:
    """Moves a breakpoint on a line without bytecode, such as `global x`, to the next with some."""
    try:
        codes = walk_code_objects(compile_without_warnings(source))
    except COMPILE_ERRORS:
        return set()
    lines = {line for code in codes for _, _, line in code.co_lines() if line}
    return {min((line for line in lines if line >= each), default=0) for each in breakpoints} - {0}


def find_one_line_loops(source: str) -> set[int]:
    """The lines that hold both the header and the body of a `for` or `while` statement."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = parse_source(source)
    except COMPILE_ERRORS:
        return set()
    loops = (node for node in ast.walk(tree) if isinstance(node, ast.For | ast.While))
    return {loop.lineno for loop in loops if loop.body[0].lineno == loop.lineno}


def find_syntax_error(source: str, path: str = MAIN_FILE) -> dict[str, Any] | None:
    try:
        compile_without_warnings(source, path)
    except COMPILE_ERRORS as error:
        syntax_error = error if isinstance(error, SyntaxError) else SyntaxError()
        line, column = syntax_error.lineno or 1, max(syntax_error.offset or 1, 1)
        end_column = (
            max(syntax_error.end_offset or 0, column) if syntax_error.end_lineno == line else column
        )
        return {
            "line": line,
            "from": column - 1,
            "to": end_column - 1,
            **format_error(error, source, {}, path),
        }
    return None


def format_error(
    error: BaseException, source: str, namespace: dict[str, Any], path: str = MAIN_FILE
) -> dict[str, str]:
    from framelab.stage.diagnostics import ProgramContext, explain_error

    problem = explain_error(error, ProgramContext(source, namespace, [], [], path))
    return {"message": problem.message, "advice": problem.advice}
