"""Rewrites `assert` statements to report the expected and actual values."""

import ast
import math
import operator
import reprlib
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real
from types import CodeType
from typing import Any

from framelab.core.i18n import gettext
from framelab.stage.checks.comparison_messages import MESSAGES_BY_RELATION
from framelab.stage.checks.provenance import Provenance
from framelab.stage.checks.shapes import Color, Shape
from framelab.stage.checks.shapes.names import get_kind_names

_COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "Eq": operator.eq,
    "NotEq": operator.ne,
    "Lt": operator.lt,
    "LtE": operator.le,
    "Gt": operator.gt,
    "GtE": operator.ge,
    "Is": operator.is_,
    "IsNot": operator.is_not,
    "In": lambda item, container: item in container,
    "NotIn": lambda item, container: item not in container,
}
# The relation of the right operand to the left one, for each asymmetric operator.
_MIRRORED_RELATIONS = {
    "Lt": "Gt",
    "LtE": "GtE",
    "Gt": "Lt",
    "GtE": "LtE",
    "In": "Contains",
    "NotIn": "NotContains",
}
_MAX_STRING_LENGTH = 200
_MAX_LIST_LENGTH = 6


@dataclass(frozen=True, eq=False)
class About:
    value: Any
    within: float | None

    def __eq__(self, other: object) -> bool:
        if isinstance(self.value, tuple | list):
            if not isinstance(other, tuple | list) or len(other) != len(self.value):
                return False
            pairs = zip(self.value, other, strict=True)
            return all(about(expected, self.within) == actual for expected, actual in pairs)
        within = max(0.05 * abs(self.value), 0.01) if self.within is None else self.within
        return isinstance(other, Real) and abs(float(other) - self.value) <= within


def about(value: float | tuple[float, ...], within: float | None = None) -> About:
    """Equal to any number within 5% of `value`, or within `within` of it."""
    return About(value, within)


def format_value(value: Any) -> str:
    """Format `value` for a beginner, with numbers rounded and long values truncated."""
    match value:
        case About():
            return gettext("about {value}", value=format_value(value.value))
        case bool() | None:
            return f"`{value}`"
        case Real() if math.isfinite(value):
            number = round(float(value), 4) + 0.0  # Removes float error and negative zero.
            return f"{number:.3g}" if abs(number) < 100 else f"{round(number, 1):.15g}"
        case Color():
            return f"`{value}`"
        case Shape():
            return value.describe(get_kind_names(value.kind).definite)
        case str():
            truncated = value[:_MAX_STRING_LENGTH] + "…" * (len(value) > _MAX_STRING_LENGTH)
            return f"`{truncated!r}`"
        case tuple() | list():
            items = [format_value(item) for item in value[:_MAX_LIST_LENGTH]]
            joined = ", ".join(items + ["…"] * (len(value) > _MAX_LIST_LENGTH))
            return f"({joined})" if isinstance(value, tuple) else f"[{joined}]"
    return f"`{reprlib.repr(value)}`"


def compile_check(source: str, filename: str) -> CodeType:
    """The returned code needs `ASSERTION_GLOBALS` in its globals."""
    tree = ast.parse(source, filename)
    tree = _AssertRewriter(Provenance(tree)).visit(tree)
    code: CodeType = compile(ast.fix_missing_locations(tree), filename, "exec")
    return code


class _AssertRewriter(ast.NodeTransformer):
    """Replaces each `assert` with calls. Its message becomes a lambda, called only on failure."""

    def __init__(self, provenance: Provenance) -> None:
        self._provenance = provenance

    def visit_Assert(self, node: ast.Assert) -> list[ast.stmt]:
        if isinstance(node.test, ast.Tuple):
            cause = "this assert is always true: remove the brackets round its test and message"
            raise SyntaxError(cause, (None, node.lineno, 1, None))
        message = f"lambda: ({ast.unparse(node.msg)})" if node.msg else "None"
        calls = [
            _generate_call(conjunct, message, self._provenance)
            for conjunct in _split_conjunction(node.test)
        ]
        statements = [ast.parse(call).body[0] for call in calls]
        for statement in statements:
            for child in ast.walk(statement):
                ast.copy_location(child, node)
        return statements


def _split_conjunction(test: ast.expr) -> list[ast.expr]:
    if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And):
        return [conjunct for value in test.values for conjunct in _split_conjunction(value)]
    return [test]


def _generate_call(test: ast.expr, message: str, provenance: Provenance) -> str:
    if not isinstance(test, ast.Compare):
        source_text = ast.unparse(test)
        return f"{_assert_true.__name__}(({source_text}), {source_text!r}, {message})"
    operands = [test.left, *test.comparators]
    names = [type(op).__name__ for op in test.ops]
    # The actual value is the middle of `a < b < c`, the container of `a in b`, or else the left
    # operand. A literal is chosen only if there is no alternative.
    is_membership_test = names[0] in ("In", "NotIn") and not _is_literal(operands[1])
    actual_index = int(len(names) > 1 or is_membership_test or _is_literal(operands[0]))
    # Otherwise `expected == program.output` would report the expected value as the actual one.
    from_program = [provenance.depends_on_program(operand) for operand in operands]
    if any(from_program) and not from_program[actual_index]:
        actual_index = from_program.index(True)
    is_answer = provenance.depends_on_answer(operands[actual_index])
    values = "".join(f"({ast.unparse(operand)}), " for operand in operands)
    source_text = ast.unparse(operands[actual_index])
    arguments = f"[{values}], {names}, {actual_index}, {source_text!r}, {message}, {is_answer}"
    return f"{_assert_comparison.__name__}({arguments})"


def _is_literal(node: ast.expr) -> bool:
    names = {child.id for child in ast.walk(node) if isinstance(child, ast.Name)}
    return names <= {"about", "math"}


def _assert_true(value: Any, source_text: str, message: Callable[[], Any] | None) -> None:
    if not value:
        raise AssertionError(
            message()
            if message
            else gettext("Expected `{source_text}`, but it was not so.", source_text=source_text)
        )


def _assert_comparison(
    values: list[Any],
    names: list[str],
    actual_index: int,
    source_text: str,
    message: Callable[[], Any] | None,
    is_answer: bool,
) -> None:
    """If `is_answer`, `message` is followed by the actual value alone, never the expected one."""
    for index, name in enumerate(names):
        compare = _COMPARISONS[name]
        left, right = values[index : index + 2]
        try:
            if compare(left, right):
                continue
        except TypeError:
            pass  # An incomparable value, such as None for a number, fails the assertion.
        actual, expected, relation = left, right, name
        if index < actual_index:
            actual, expected, relation = right, left, _MIRRORED_RELATIONS.get(name, name)
        standalone, detail = MESSAGES_BY_RELATION[relation]
        operands = {"actual": format_value(actual), "expected": format_value(expected)}
        if message is None:
            raise AssertionError(gettext(standalone, source=source_text, **operands))
        prefix = str(message()).rstrip()
        punctuation = "" if prefix.endswith((".", "?", "!", ":")) else "."
        if is_answer or isinstance(actual, str):
            suffix = gettext("The check got {actual}.", actual=format_value(values[actual_index]))
        else:
            suffix = gettext(detail, **operands)
        raise AssertionError(f"{prefix}{punctuation} {suffix}")


ASSERTION_GLOBALS = {each.__name__: each for each in (_assert_true, _assert_comparison)}
