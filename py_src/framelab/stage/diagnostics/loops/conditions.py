"""Proves that a condition keeps its current truth value in every later iteration of a loop."""

import ast
import operator
from collections.abc import Mapping
from typing import Any

from framelab.stage.diagnostics.lookup import UNKNOWN, read_value
from framelab.stage.diagnostics.loops.effects import LoopEffects
from framelab.stage.diagnostics.program_context import get_last_name

SCALAR_TYPES = (int, float, bool, str, type(None))
CONTAINER_TYPES = (list, tuple, dict, set)

# The comparison, and the sign of a change in `left - right` that keeps it true.
_ORDERINGS = {
    ast.Lt: (operator.lt, -1),
    ast.LtE: (operator.le, -1),
    ast.Gt: (operator.gt, 1),
    ast.GtE: (operator.ge, 1),
}
_OPERATIONS = ast.BinOp | ast.UnaryOp | ast.BoolOp | ast.Compare | ast.Subscript | ast.Tuple


class Conditions:
    def __init__(self, effects: LoopEffects, variables: Mapping[str, Any]) -> None:
        self._effects = effects
        self._variables = variables

    def get_fixed_truth(self, test: ast.expr) -> bool | None:
        """None if the truth value of `test` may change."""
        match test:
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                truth = self.get_fixed_truth(operand)
                return None if truth is None else not truth
            case ast.BoolOp(op=conjunction, values=operands):
                truths = set(map(self.get_fixed_truth, operands))
                deciding_truth = isinstance(conjunction, ast.Or)
                if deciding_truth in truths:
                    return deciding_truth
                return None if None in truths else not deciding_truth
        if (value := self.evaluate_invariant(test)) is not UNKNOWN:
            return bool(value)
        if isinstance(test, ast.Compare) and len(test.ops) == 1:
            return self._compare_trends(test.left, test.ops[0], test.comparators[0])
        return None

    def evaluate_invariant(self, node: ast.expr) -> Any:
        """The value of `node`, or `UNKNOWN` if the loop may change it."""
        if not self._is_invariant(node):
            return UNKNOWN
        try:
            return eval(compile(ast.Expression(node), "<condition>", "eval"), {**self._variables})
        except ArithmeticError, LookupError, TypeError:
            return UNKNOWN

    def _is_invariant(self, node: ast.expr) -> bool:
        if isinstance(node, ast.Constant | ast.Name | ast.Attribute):
            value_type = type(read_value(node, self._variables))
            is_immutable = value_type in SCALAR_TYPES or (
                value_type in CONTAINER_TYPES and self._effects.is_pure()
            )
            return is_immutable and not self._is_rebound(node)
        if isinstance(node, ast.Call):
            is_builtin = get_last_name(node.func) not in self._variables
            is_safe = isinstance(node.func, ast.Name) and node.func.id in ("len", "abs")
            return is_builtin and is_safe and all(map(self._is_invariant, node.args))
        operands = (child for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr))
        return isinstance(node, _OPERATIONS) and all(map(self._is_invariant, operands))

    def _is_rebound(self, node: ast.expr) -> bool:
        parts = (part for part in ast.walk(node) if isinstance(part, ast.Name | ast.Attribute))
        return any(map(self._effects.find_assignments, parts))

    def _compare_trends(
        self, left: ast.expr, comparison: ast.cmpop, right: ast.expr
    ) -> bool | None:
        left_trend, right_trend = self._get_trend(left), self._get_trend(right)
        if not (left_trend and right_trend):
            return None
        (left_value, left_sign), (right_value, right_sign) = left_trend, right_trend
        if left_sign and left_sign == right_sign:
            return None
        sign = left_sign - right_sign
        if type(comparison) in _ORDERINGS:
            compare, preserving_sign = _ORDERINGS[type(comparison)]
            is_true = bool(compare(left_value, right_value))
            return is_true if sign * preserving_sign * (1 if is_true else -1) >= 0 else None
        is_diverging = left_value != right_value and (left_value - right_value) * sign >= 0
        if isinstance(comparison, ast.Eq | ast.NotEq) and is_diverging:
            return isinstance(comparison, ast.NotEq)
        return None

    def _get_trend(self, node: ast.expr) -> tuple[float, int] | None:
        """The current value of a monotonic number, and the sign of its changes."""
        if type(value := self.evaluate_invariant(node)) in (int, float):
            return value, 0
        value = read_value(node, self._variables)
        if type(value) not in (int, float) or not isinstance(node, ast.Name | ast.Attribute):
            return None
        if isinstance(node, ast.Attribute) and self._is_rebound(node.value):
            return None
        steps = list(map(self._get_step, self._effects.find_assignments(node)))
        if any(type(step) not in (int, float) for step in steps):
            return None
        signs = {1 if step > 0 else -1 for step in steps if step}
        return (value, sum(signs)) if len(signs) < 2 else None

    def _get_step(self, target: ast.AST) -> Any:
        """What the statement that assigns to `target` adds to it, or `UNKNOWN`."""
        for statement in self._effects.nodes:
            match statement:
                case ast.AugAssign(op=operation, value=step) if statement.target is target:
                    break
                case ast.Assign(
                    targets=[assigned], value=ast.BinOp(left=left, op=operation, right=step)
                ) if assigned is target and ast.unparse(left) == ast.unparse(assigned):
                    break
        else:
            return UNKNOWN
        # The names in a called function belong to a frame that is not available.
        if statement not in self._effects.own_nodes and not isinstance(step, ast.Constant):
            return UNKNOWN
        value = self.evaluate_invariant(step)
        if type(value) not in (int, float) or not isinstance(operation, ast.Add | ast.Sub):
            return UNKNOWN
        return value if isinstance(operation, ast.Add) else -value
