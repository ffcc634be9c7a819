"""Lint rules for `turtle` programs."""

import ast
import sys
from collections.abc import Iterator
from itertools import dropwhile

from framelab.core.i18n import gettext
from framelab.core.problem import Problem
from framelab.stage.diagnostics.formatting import format_node
from framelab.stage.diagnostics.lookup import read_value
from framelab.stage.diagnostics.program_context import ProgramContext, get_last_name
from framelab.stage.diagnostics.toolkits import (
    TURTLE_CLICK_FUNCTIONS,
    TURTLE_COMMANDS,
    TURTLE_KEY_FUNCTIONS,
    is_module,
    is_screen,
    is_turtle,
    may_use,
)

_SETTERS = frozenset(
    """color pencolor fillcolor pensize width speed shape shapesize bgcolor bgpic title tracer
    delay colormode""".split()  # noqa: SIM905
)
_CALLS_NEEDING_WINDOW = {
    *TURTLE_COMMANDS,
    *TURTLE_KEY_FUNCTIONS,
    *TURTLE_CLICK_FUNCTIONS,
    "listen",
    "ontimer",
}


def find_missing_listen(program: ProgramContext) -> Iterator[Problem]:
    call = next(program.find_calls(*TURTLE_KEY_FUNCTIONS), None)
    if call and not may_use(program, "listen", "focus", "focus_set", "focus_force"):
        yield program.create_hint(
            "turtle-missing-listen",
            call.lineno,
            gettext("The keys do nothing, because the program never listens for them."),
            gettext("Add `{prefix}listen()` next to this line.", prefix=_get_prefix(call)),
        )


def find_missing_end_fill(program: ProgramContext) -> Iterator[Problem]:
    call = next(program.find_calls("begin_fill"), None)
    if call and not may_use(program, "end_fill"):
        yield program.create_hint(
            "turtle-missing-end-fill",
            call.lineno,
            gettext("This shape is never filled."),
            gettext(
                "Add `{prefix}end_fill()` after the shape's last side.", prefix=_get_prefix(call)
            ),
        )


def find_calls_after_done(program: ProgramContext) -> Iterator[Problem]:
    calls = (
        statement.value
        for statement in program.tree.body
        if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call)
    )
    remaining = dropwhile(lambda call: get_last_name(call.func) not in ("done", "mainloop"), calls)
    done = next(remaining, None)
    call = next(
        (each for each in remaining if get_last_name(each.func) in _CALLS_NEEDING_WINDOW), None
    )
    if not (done and call):
        return
    if (
        get_last_name(done.func) in program.functions
        or get_last_name(call.func) in program.functions
    ):
        return
    if _is_turtle_call(call, program) and not may_use(program, "bye", "quit", "destroy"):
        yield program.create_hint(
            "turtle-call-after-done",
            call.lineno,
            gettext(
                "This line does not run, because `{call}` above it keeps waiting.",
                call=format_node(done),
            ),
            gettext(
                "Move `{call}` from line {line} to the end of the program.",
                call=format_node(done),
                line=done.lineno,
            ),
            call=format_node(done),
        )


def find_overwritten_methods(program: ProgramContext) -> Iterator[Problem]:
    """A game may keep its own `speed` or `color` on a turtle, but then it also reads it."""
    for assignment in program.find_nodes(ast.Assign):
        target = assignment.targets[0]
        if not isinstance(target, ast.Attribute) or target.attr not in _SETTERS | TURTLE_COMMANDS:
            continue
        if not isinstance(assignment.value, ast.Constant) or not _is_turtle_object(
            target.value, program
        ):
            continue
        uses = (
            node for node in program.find_project_nodes(ast.Attribute) if node.attr == target.attr
        )
        if not any(isinstance(node.ctx, ast.Load) for node in uses):
            yield program.create_hint(
                "turtle-method-overwritten",
                assignment.lineno,
                gettext("`{name}` is a function, so `=` does not call it.", name=target.attr),
                gettext(
                    "Write `{target}({value})`.",
                    target=format_node(target),
                    value=format_node(assignment.value),
                ),
                name=target.attr,
            )


def describe_missing_update(program: ProgramContext) -> tuple[str, str, list[ast.Call]] | None:
    """For the warning that `tracer(0)` was called. Drawing that is complete needs no `update`."""
    calls = list(program.find_project_calls("tracer"))
    turns_tracing_on = any(
        not isinstance(argument, ast.Constant) or argument.value
        for call in calls
        for argument in call.args[:1] or [each.value for each in call.keywords if each.arg == "n"]
    )
    if not calls or turns_tracing_on or may_use(program, "update", "no_animation"):
        return None
    is_interactive = any(
        program.find_project_calls(*TURTLE_KEY_FUNCTIONS, *TURTLE_CLICK_FUNCTIONS, "ontimer")
    )
    # These are private members of turtle.py. Another version of it only loses the hint.
    screen = getattr(getattr(sys.modules.get("turtle"), "Turtle", None), "_screen", None)
    if not any(
        len(getattr(turtle, "currentLine", ())) > 1
        or (turtle.isvisible() and (is_interactive or turtle.shape() != "classic"))
        for turtle in (screen.turtles() if screen else ())
    ):
        return None
    return (
        gettext(
            "After `tracer(0)`, turtles and their newest lines show only when the screen updates."
        ),
        gettext(
            "Call `{prefix}update()` when the drawing is finished. In an animation, call it after "
            "each step.",
            prefix=_get_prefix(calls[0]),
        ),
        calls,
    )


def _is_turtle_object(node: ast.expr, program: ProgramContext) -> bool:
    value = read_value(node, program.namespace)
    return is_turtle(value) or is_screen(value) or is_module(value, "turtle")


def _is_turtle_call(call: ast.Call, program: ProgramContext) -> bool:
    """Excludes a method of the same name on another object, such as a file's `write`."""
    if not isinstance(call.func, ast.Attribute):
        return True
    return call.func.attr != "write" or _is_turtle_object(call.func.value, program)


def _get_prefix(call: ast.Call) -> str:
    """Returns `screen.` for `screen.onkey(...)`, and nothing for `onkey(...)`."""
    return f"{format_node(call.func.value)}." if isinstance(call.func, ast.Attribute) else ""
