"""Finds the expressions that a program passes as callbacks to the browser, turtle or tkinter."""

import ast
from collections.abc import Iterator

from framelab.stage.diagnostics.program_context import ProgramContext, get_last_name
from framelab.stage.diagnostics.toolkits import (
    TURTLE_CLICK_FUNCTIONS,
    TURTLE_COMMANDS,
    TURTLE_KEY_FUNCTIONS,
    imports_toolkit,
)

CALLBACK_ARGUMENT_INDEXES = {
    "requestAnimationFrame": 0,
    "setTimeout": 0,
    "setInterval": 0,
    "addEventListener": 1,
    "create_proxy": 0,
    "create_once_callable": 0,
    "set_timeout": 0,
    "set_interval": 0,
    "add_event_listener": 2,
}
_TOOLKIT_ARGUMENT_INDEXES = {
    **dict.fromkeys((*TURTLE_KEY_FUNCTIONS, *TURTLE_CLICK_FUNCTIONS, "ontimer", "after_idle"), 0),
    **dict.fromkeys(("after", "bind", "bind_all", "protocol", "trace_add"), 1),
    "tag_bind": 2,
}
# Library functions that return no value, and that programs often pass as callbacks.
_PROCEDURES = {*TURTLE_COMMANDS, "print", "destroy", "quit", "bye", "clear", "reset", "config"}

EVENT_TYPES = frozenset(
    """blur change click contextmenu dblclick DOMContentLoaded focus input keydown keypress keyup
    load mousedown mouseenter mouseleave mousemove mouseout mouseover mouseup pointercancel
    pointerdown pointerleave pointermove pointerup resize submit touchend touchmove touchstart
    wheel""".split()  # noqa: SIM905
)


def find_callbacks(program: ProgramContext) -> Iterator[ast.expr]:
    for call in program.find_calls(*CALLBACK_ARGUMENT_INDEXES):
        index = CALLBACK_ARGUMENT_INDEXES[get_last_name(call.func)]
        yield from call.args[index : index + 1]
    for assignment in program.find_nodes(ast.Assign):
        match assignment.targets[0]:
            case ast.Attribute(attr=name) if name.startswith("on") and name[2:] in EVENT_TYPES:
                yield assignment.value


def find_toolkit_callbacks(program: ProgramContext) -> Iterator[tuple[ast.Call, ast.expr]]:
    """Each call that registers a callback with turtle or tkinter, and that callback."""
    if not imports_toolkit(program):
        return
    for call in program.find_nodes(ast.Call):
        name = get_last_name(call.func)
        if program.find_function(name):
            continue
        if (index := _TOOLKIT_ARGUMENT_INDEXES.get(name)) is not None:
            yield from ((call, argument) for argument in call.args[index : index + 1])
        for keyword in call.keywords:
            if keyword.arg == "command" or (index is not None and keyword.arg in ("fun", "func")):
                yield call, keyword.value


def find_invoked_callbacks(program: ProgramContext) -> Iterator[ast.Call]:
    """Callback arguments such as `frame()`, where the called function returns no value."""
    toolkit_callbacks = [callback for _, callback in find_toolkit_callbacks(program)]
    for callback in [*find_callbacks(program), *toolkit_callbacks]:
        if not isinstance(callback, ast.Call):
            continue
        name = get_last_name(callback.func)
        if function := program.find_function(name):
            if not function.decorator_list and not _returns_value(function):
                yield callback
        elif callback in toolkit_callbacks and name in _PROCEDURES:
            yield callback


def _returns_value(function: ast.AST) -> bool:
    return any(isinstance(node, ast.Return) and node.value for node in ast.walk(function))
