"""Finds a running `while` loop that can neither end nor wait.

Elapsed time proves nothing, as a correct computation can take any time. So a loop is reported only
if its exits are unreachable, or if it is deterministic and has returned to an earlier state.
"""

import ast
from collections.abc import Mapping
from types import FrameType, FunctionType, ModuleType
from typing import Any

from framelab.core.i18n import gettext, gettext_noop
from framelab.core.problem import Problem
from framelab.stage.diagnostics.formatting import (
    format_code_list,
    format_node,
    join_sentences,
    truncate,
)
from framelab.stage.diagnostics.lookup import UNKNOWN, read_value
from framelab.stage.diagnostics.loops.conditions import CONTAINER_TYPES, SCALAR_TYPES, Conditions
from framelab.stage.diagnostics.loops.effects import LoopEffects
from framelab.stage.diagnostics.program_context import (
    ProgramContext,
    get_last_name,
    is_canvas_context,
)
from framelab.stage.platform.student_code import walk_stack

MAX_STATE_COUNT = 100

_SLEEP_ADVICE = gettext_noop(
    "While it runs, keys, clicks and timers have to wait. To animate or to wait for them, put "
    "`time.sleep(0.02)` inside the loop, or use `requestAnimationFrame` in its place."
)
_LOOPS = ast.While | ast.For | ast.AsyncFor


class EndlessLoopDetector:
    def __init__(self, program: ProgramContext) -> None:
        self._program = program
        self._states: list[tuple[FrameType, int, dict[str, Any]]] = []

    def inspect_stack(self, innermost_frame: FrameType | None) -> Problem | None:
        """Call this repeatedly while the program runs without waiting."""
        frames = list(filter(self._find_file, walk_stack(innermost_frame)))
        if any(map(self._may_catch_exception, frames)):
            return None
        for frame in frames:
            file = self._find_file(frame) or self._program
            loops = self._find_enclosing(frame, _LOOPS)
            for loop in reversed(loops):
                if not isinstance(loop, ast.While):
                    continue
                # An enclosing loop, an inner `for` or a callee would hold state of its own.
                is_state_visible = frame is innermost_frame and len(loops) == 1
                if advice := self._inspect_loop(loop, file, frame, is_state_visible):
                    message = gettext("The loop on line {line} never ends.", line=loop.lineno)
                    return file.create_hint(
                        "endless-loop", loop.lineno, message, advice, line=loop.lineno
                    )
        return None

    def _find_file(self, frame: FrameType) -> ProgramContext | None:
        return self._program.find_file(frame.f_code.co_filename)

    def _find_enclosing(self, frame: FrameType, statement_type: Any) -> list[Any]:
        """The statements of this frame's function whose `body` is running, outermost first."""
        first_line, line = frame.f_code.co_firstlineno, frame.f_lineno or 0
        file = self._find_file(frame) or self._program
        nodes: list[Any] = list(file.find_nodes(statement_type))
        return [
            node for node in nodes if first_line <= node.lineno <= line <= node.body[-1].end_lineno
        ]

    def _may_catch_exception(self, frame: FrameType) -> bool:
        """An exception may be the intended exit, as with `pop()` from an empty list."""
        for node in self._find_enclosing(frame, ast.Try | ast.TryStar | ast.With):
            if isinstance(node, ast.With):
                if any("suppress" in format_node(item) for item in node.items):
                    return True
            elif any(
                get_last_name(handler.type) != "KeyboardInterrupt" for handler in node.handlers
            ):
                return True
        return False

    def _inspect_loop(
        self, loop: ast.While, file: ProgramContext, frame: FrameType, is_state_visible: bool
    ) -> str | None:
        variables = {**frame.f_globals, **frame.f_locals}
        effects = LoopEffects(loop, file, variables)
        if not effects.is_analyzable():
            return None
        conditions = Conditions(effects, variables)
        may_raise = any(isinstance(node, ast.Raise | ast.Assert) for node in effects.called_nodes)
        may_exit = may_raise or any(_may_exit(node, conditions) for node in loop.body)
        if not may_exit and conditions.get_fixed_truth(loop.test):
            return _describe_unreachable_exit(loop, effects, variables)
        if is_state_visible and (state := self._find_repeated_state(frame, effects, variables)):
            values = format_code_list(f"{name} = {value!r}" for name, value in state.items())
            return gettext(
                "It keeps coming back to {values}. Check that every way through the loop, also "
                "one that takes an `if` or a `continue`, brings it closer to its end.",
                values=values,
            )
        return None

    def _find_repeated_state(
        self, frame: FrameType, effects: LoopEffects, variables: Mapping[str, Any]
    ) -> dict[str, Any] | None:
        state = _capture_state(effects, variables)
        if not state:
            return None
        sample = (frame, frame.f_lasti, state)
        if sample in self._states:
            return state
        self._states = [*self._states[-MAX_STATE_COUNT:], sample]
        return None


def _capture_state(effects: LoopEffects, variables: Mapping[str, Any]) -> dict[str, Any] | None:
    """The variables that the loop assigns, or None if they do not determine its future."""
    if not effects.is_pure():
        return None
    state = {}
    for node in effects.nodes:
        if isinstance(node, ast.comprehension):
            return None
        if isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load):
            if not is_canvas_context(read_value(node.value, variables)):
                return None
        elif isinstance(node, ast.Name) and node.id in variables:
            value = variables[node.id]
            if effects.find_assignments(node):
                if type(value) not in SCALAR_TYPES:
                    return None
                state[node.id] = value
            elif not is_canvas_context(value) and type(value) not in (
                *(*SCALAR_TYPES, *CONTAINER_TYPES),
                *(FunctionType, ModuleType),
            ):
                return None
    return state


def _may_exit(node: ast.AST, conditions: Conditions, *, is_in_inner_loop: bool = False) -> bool:
    if isinstance(node, ast.Return | ast.Raise | ast.Assert):
        return True
    if isinstance(node, ast.Break):
        return not is_in_inner_loop
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.If) and (truth := conditions.get_fixed_truth(node.test)) is not None:
        children = [*(node.body if truth else node.orelse)]
    # A `break` in an inner loop's `else` belongs to the outer loop.
    inner_body = node.body if isinstance(node, _LOOPS) else []
    return any(
        _may_exit(child, conditions, is_in_inner_loop=is_in_inner_loop or child in inner_body)
        for child in children
        if not isinstance(child, ast.expr)
    )


def _describe_unreachable_exit(
    loop: ast.While, effects: LoopEffects, variables: Mapping[str, Any]
) -> str:
    if isinstance(loop.test, ast.Constant):
        has_exit = any(isinstance(node, ast.Break | ast.Return) for node in effects.own_nodes)
        reason = (
            gettext("It never reaches a `break` that leaves it.")
            if has_exit
            else gettext("It has no pause.")
        )
        return join_sentences(reason, gettext(_SLEEP_ADVICE))
    tested = [node for node in ast.walk(loop.test) if isinstance(node, ast.Name | ast.Attribute)]
    for node in tested:
        value = read_value(node, variables)
        if value is not UNKNOWN and effects.find_assignments(node):
            return gettext(
                "`{condition}` stays true: `{name}` is now {value}, and gets no closer to ending "
                "it. Check the size and the sign of what you add to it.",
                condition=format_node(loop.test),
                name=format_node(node),
                value=truncate(repr(value)),
            )
    reason = gettext(
        "`{condition}` stays true, because nothing inside the loop changes it.",
        condition=format_node(loop.test),
    )
    return join_sentences(reason, gettext(_SLEEP_ADVICE))
