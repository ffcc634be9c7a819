"""Lint rules for `tkinter` programs."""

import ast
import re
from collections.abc import Iterator

from framelab.core.i18n import gettext
from framelab.core.problem import Problem
from framelab.stage.diagnostics.program_context import ProgramContext, get_last_name
from framelab.stage.diagnostics.toolkits import (
    GEOMETRY_METHODS,
    WIDGET_CLASSES,
    imports_unknown_code,
    is_named_key,
    may_use,
)

_BRACKETLESS_EVENT = re.compile(r"(Button|ButtonRelease|Key|KeyPress|KeyRelease)(-\w+)?|Motion")
_KEY_EVENT = re.compile(r"<(Key\w*(-\w+)?|Up|Down|Left|Right|space|Return|Escape)>")


def find_unmanaged_widgets(program: ProgramContext) -> Iterator[Problem]:
    """The widget's variable is used only to call its methods, and none of them shows it."""
    for name, call in _find_widget_variables(program):
        uses = [node for node in program.find_nodes(ast.Name) if node.id == name]
        methods = [node.attr for node in program.find_nodes(ast.Attribute) if node.value in uses]
        is_passed_on = len(uses) > len(methods) + 1
        if is_passed_on or any(method.startswith(GEOMETRY_METHODS) for method in methods):
            continue
        # Such code can reach a widget without its variable.
        if program.is_mentioned_elsewhere(name) or may_use(program, "winfo_children", "children"):
            continue
        yield program.create_hint(
            "tk-unmanaged-widget",
            call.lineno,
            gettext("`{name}` is made, but never put in the window.", name=name),
            gettext(
                "Add `{name}.pack()` after this line, or `{name}.grid(...)` if you use `grid`.",
                name=name,
            ),
            name=name,
        )


def find_bracketless_events(program: ProgramContext) -> Iterator[Problem]:
    """Tk takes `"Up"` as the key U and then the key p."""
    for call in program.find_calls("bind", "bind_all"):
        sequence = _get_sequence(call)
        if is_named_key(sequence) or _BRACKETLESS_EVENT.fullmatch(sequence):
            yield program.create_hint(
                "tk-bracketless-event",
                call.lineno,
                gettext(
                    'Without `<` and `>`, "{sequence}" means typing those letters one by one.',
                    sequence=sequence,
                ),
                gettext('Write `"<{sequence}>"`.', sequence=sequence),
                sequence=sequence,
            )


def find_unfocused_key_bindings(program: ProgramContext) -> Iterator[Problem]:
    calls = [
        call for call in program.find_calls("bind") if _KEY_EVENT.fullmatch(_get_sequence(call))
    ]
    if not calls:
        return
    unfocusable_names = {
        name
        for name, call in _find_widget_variables(program)
        if get_last_name(call.func) in ("Canvas", "Frame", "Label")
    }
    for call in calls:
        name = getattr(getattr(call.func, "value", None), "id", None)
        if name in unfocusable_names and not may_use(
            program, "focus", "focus_set", "focus_force", "listen"
        ):
            yield program.create_hint(
                "tk-unfocused-binding",
                call.lineno,
                gettext(
                    "Keys never reach `{name}`, because it does not have the focus.", name=name
                ),
                gettext(
                    "Add `{name}.focus_set()`, or write `bind_all` in place of `bind`.", name=name
                ),
                name=name,
            )


def _find_widget_variables(program: ProgramContext) -> Iterator[tuple[str, ast.Call]]:
    for assignment in program.find_nodes(ast.Assign):
        match assignment:
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Call() as call):
                class_name = get_last_name(call.func)
                if class_name not in WIDGET_CLASSES:
                    continue
                own_classes = {node.name for node in program.find_project_nodes(ast.ClassDef)}
                if class_name not in own_classes and not imports_unknown_code(program):
                    yield name, call


def _get_sequence(call: ast.Call) -> str:
    match call.args:
        case [ast.Constant(value=str(sequence)), *_]:
            return sequence
    return ""
