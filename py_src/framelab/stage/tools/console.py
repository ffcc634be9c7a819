"""Evaluates the console's input in the program's namespace."""

import ast
import dis
from collections.abc import MutableMapping
from types import CodeType
from typing import Any

from framelab.stage.tools.static_analysis import walk_code_objects

CONSOLE_FILENAME = "<console>"
MAX_RESULT_LENGTH = 2000


class _FrameScope(dict[str, Any]):
    """Inside a function, an assignment goes to its local of that name, or else to a global."""

    def __init__(self, frame_locals: MutableMapping[str, Any], namespace: dict[str, Any]) -> None:
        self._frame_locals = frame_locals
        self._namespace = namespace

    def __getitem__(self, name: str) -> Any:
        return (self._frame_locals if name in self._frame_locals else self._namespace)[name]

    def __setitem__(self, name: str, value: Any) -> None:
        (self._frame_locals if name in self._frame_locals else self._namespace)[name] = value

    def __delitem__(self, name: str) -> None:
        del (self._frame_locals if name in self._frame_locals else self._namespace)[name]


class _NestedGlobals(dict[str, Any]):
    """The globals of generator expressions, lambdas and functions, which skip `exec`'s locals."""

    def __init__(self, names: _FrameScope) -> None:
        self._names = names

    def __missing__(self, name: str) -> Any:
        return self._names[name]

    def write_back(self) -> None:
        """`:=` and `global` store in this dictionary itself, and bypass `__setitem__`."""
        for name in self.keys() - {"__builtins__"}:
            self._names[name] = self.pop(name)


def evaluate_input(
    source: str, namespace: dict[str, Any], frame_locals: MutableMapping[str, Any] | None = None
) -> str:
    """Returns the `repr` of the last expression, or an empty string if its value is None."""
    tree = ast.parse(source.strip(), CONSOLE_FILENAME)
    last_statement = tree.body[-1] if tree.body else None
    expression: ast.expr = ast.Constant(None, lineno=1, col_offset=0)
    if isinstance(last_statement, ast.Expr):
        tree.body.pop()
        expression = last_statement.value
    codes = [
        compile(tree, CONSOLE_FILENAME, "exec", dont_inherit=True),
        compile(ast.Expression(expression), CONSOLE_FILENAME, "eval", dont_inherit=True),
    ]
    for code in codes:
        value = (
            eval(code, namespace)
            if frame_locals is None
            else _evaluate_in_frame(code, namespace, frame_locals)
        )
    text = "" if value is None else repr(value)
    return text[:MAX_RESULT_LENGTH] + "…" * (len(text) > MAX_RESULT_LENGTH)


def _evaluate_in_frame(
    code: CodeType, namespace: dict[str, Any], frame_locals: MutableMapping[str, Any]
) -> object:
    names = _FrameScope(frame_locals, namespace)
    instructions = (
        each for nested in walk_code_objects(code) for each in dis.get_instructions(nested)
    )
    if not any(
        each.opname.endswith("_GLOBAL") and each.argval in frame_locals for each in instructions
    ):
        # A function that is defined here keeps the program's real globals.
        return eval(code, namespace, names)
    nested_globals = _NestedGlobals(names)
    try:
        return eval(code, nested_globals, names)
    finally:
        nested_globals.write_back()
