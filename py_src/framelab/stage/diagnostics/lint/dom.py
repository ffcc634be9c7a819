"""Lint rules for DOM and canvas usage that the browser accepts without an error."""

import ast
from collections.abc import Iterator

from framelab.core.i18n import gettext
from framelab.core.problem import Problem
from framelab.stage.diagnostics.callbacks import EVENT_TYPES
from framelab.stage.diagnostics.formatting import format_node, normalize_name
from framelab.stage.diagnostics.program_context import (
    ProgramContext,
    get_last_name,
    is_canvas_context,
)

# The angle arguments of each method, and values that are implausible as radians. 360 is omitted,
# as an arc that ends there draws the intended full circle.
_ANGLE_ARGUMENTS = {"rotate": slice(0, 1), "arc": slice(3, 5), "ellipse": slice(4, 7)}
_COMMON_DEGREES = (30, 45, 60, 90, 120, 135, 180, 270)


def find_misspelled_handlers(program: ProgramContext) -> Iterator[Problem]:
    """The bridge warns of unknown properties on other objects, but allows any on the window."""
    for node in program.find_nodes(ast.Attribute):
        is_window_assignment = isinstance(node.ctx, ast.Store) and get_last_name(node.value) in (
            "window",
            "js",
        )
        suggestion = normalize_name(node.attr)
        if (
            is_window_assignment
            and suggestion != node.attr
            and suggestion.startswith("on")
            and suggestion[2:] in EVENT_TYPES
        ):
            yield program.create_hint(
                "misspelled-handler",
                node.lineno,
                gettext(
                    "Setting `{name}` does nothing: the window has no such property.",
                    name=node.attr,
                ),
                gettext("Write `{suggestion}`, all in small letters.", suggestion=suggestion),
                name=node.attr,
            )


def find_unknown_events(program: ProgramContext) -> Iterator[Problem]:
    if any(program.find_project_calls("dispatchEvent")):  # The name may be a custom event type.
        return
    spellings = {normalize_name(event): event for event in EVENT_TYPES} | {
        "doubleclick": "dblclick"
    }
    for call in program.find_calls("addEventListener"):
        match call.args:
            case [ast.Constant(value=str(name)), *_] if name not in EVENT_TYPES:
                letters = "".join(filter(str.isalpha, name.lower()))
                if suggestion := spellings.get(letters.removeprefix("on")):
                    yield program.create_hint(
                        "unknown-event",
                        call.lineno,
                        gettext(
                            'No event is called "{name}", so this listener never runs.', name=name
                        ),
                        gettext('Write `"{suggestion}"`.', suggestion=suggestion),
                        name=name,
                    )


def find_degree_angles(program: ProgramContext) -> Iterator[Problem]:
    for call in program.find_calls(*_ANGLE_ARGUMENTS):
        if not _get_context_name(call, program):
            continue
        method = get_last_name(call.func)
        for angle in map(format_node, call.args[_ANGLE_ARGUMENTS[method]]):
            if angle.removeprefix("-") in map(str, _COMMON_DEGREES):
                yield program.create_hint(
                    "degree-angle",
                    call.lineno,
                    gettext(
                        "`{method}` takes its angles in radians, and a whole turn is only 6.28.",
                        method=method,
                    ),
                    gettext("For {angle} degrees, write `math.radians({angle})`.", angle=angle),
                    method=method,
                )


def _get_context_name(call: ast.Call, program: ProgramContext) -> str | None:
    """Returns `ctx` for `ctx.arc(...)`, if that variable holds a canvas context."""
    name = get_last_name(getattr(call.func, "value", None))
    return name if is_canvas_context(program.namespace.get(name)) else None


def find_unpainted_paths(program: ProgramContext) -> Iterator[Problem]:
    painting_methods = {"fill", "stroke", "clip", "isPointInPath", "isPointInStroke"}
    attribute_names = {node.attr for node in program.find_nodes(ast.Attribute)}
    # Without a style or a `beginPath`, the program may only be testing a call.
    if attribute_names & painting_methods or not attribute_names & {
        "beginPath",
        "fillStyle",
        "strokeStyle",
    }:
        return
    if program.is_mentioned_elsewhere(*painting_methods):
        return
    for call in program.find_calls("arc", "rect", "roundRect", "ellipse", "lineTo"):
        if name := _get_context_name(call, program):
            yield program.create_hint(
                "unpainted-path",
                call.lineno,
                gettext("This shape is planned, but never painted."),
                gettext(
                    "`{method}` only adds to the path. Call `{name}.fill()` or `{name}.stroke()` "
                    "after it.",
                    method=get_last_name(call.func),
                    name=name,
                ),
            )


def find_unloaded_images(program: ProgramContext) -> Iterator[Problem]:
    """The top level sets an image's `src` and draws it, without yielding to let it load."""
    loading_images: set[str] = set()
    for statement in program.tree.body:
        match statement:
            case ast.Assign(targets=[ast.Attribute(value=ast.Name(id=name), attr="src")]):
                loading_images.add(name)
            case ast.Expr(
                value=ast.Call(func=ast.Attribute(attr="drawImage"), args=[ast.Name(id=name), *_])
            ) if name in loading_images:
                yield program.create_hint(
                    "unloaded-image",
                    statement.lineno,
                    gettext("`{name}` has not loaded yet, so nothing is drawn.", name=name),
                    gettext(
                        "Wait for it first: put `await {name}.decode()` above this line.", name=name
                    ),
                    name=name,
                )
            case _ if any(map(_may_wait, ast.walk(statement))):
                loading_images.clear()


def _may_wait(node: ast.AST) -> bool:
    blocking_functions = ("sleep", "input", "run", "run_sync", "run_until_complete")
    return isinstance(node, ast.Await | ast.While) or get_last_name(node) in blocking_functions
