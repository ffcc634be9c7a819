"""Lint rules for invalid `KeyboardEvent.key` and `KeyboardEvent.code` values."""

import ast
from collections.abc import Iterator

from framelab.core.i18n import gettext
from framelab.core.problem import Problem
from framelab.stage.diagnostics.formatting import normalize_name
from framelab.stage.diagnostics.program_context import ProgramContext, get_last_name
from framelab.stage.diagnostics.toolkits import imports_toolkit

_ARROW_KEYS = {
    spelling: f"Arrow{direction.title()}"
    for direction in ("left", "right", "up", "down")
    for spelling in (direction, f"arrow{direction}", f"{direction}arrow")
}
_NAMED_KEYS = {
    **_ARROW_KEYS,
    "enter": "Enter",
    "return": "Enter",
    "esc": "Escape",
    "escape": "Escape",
}
_KEY_ALIASES = {
    "key": {**_NAMED_KEYS, "space": " ", "spacebar": " "},
    "code": {
        **_NAMED_KEYS,
        **dict.fromkeys(("space", " "), "Space"),
        **{letter: f"Key{letter.upper()}" for letter in "abcdefghijklmnopqrstuvwxyz"},
    },
}
_KEY_STATE_NAMES = ("held", "keys", "pressed", "held_keys", "keys_down")


def find_unknown_keys(program: ProgramContext) -> Iterator[Problem]:
    constants = {node.value for node in program.find_nodes(ast.Constant)}
    for test in program.find_nodes(ast.Compare):
        match test.left, test.ops, test.comparators:
            case (
                ast.Attribute(value=ast.Name(id="event" | "evt" | "ev" | "e"), attr=attribute),
                [ast.Eq() | ast.In()],
                [comparator],
            ) if attribute in _KEY_ALIASES:
                for name in filter(
                    None, map(_get_string_value, getattr(comparator, "elts", [comparator]))
                ):
                    suggestion = _KEY_ALIASES[attribute].get(normalize_name(name))
                    # Tutorials test for a legacy name in addition to the standard one.
                    if suggestion and suggestion not in constants:
                        yield program.create_hint(
                            "unknown-key",
                            test.lineno,
                            gettext(
                                'An event\'s {attribute} is never "{name}".',
                                attribute=attribute,
                                name=name,
                            ),
                            gettext('For that key it is `"{suggestion}"`.', suggestion=suggestion),
                            attribute=attribute,
                            name=name,
                        )


def find_unknown_held_keys(program: ProgramContext) -> Iterator[Problem]:
    """A collection of pressed keys is queried for an arrow key's name that is never inserted."""
    lookups = list(_find_key_state_lookups(program))
    conversions = program.find_project_calls(
        "lower", "upper", "casefold", "replace", "removeprefix"
    )
    # In tkinter, an arrow key really is "Left".
    if not lookups or any(conversions) or imports_toolkit(program):
        return
    constants = {node.value for node in program.find_project_nodes(ast.Constant)}
    other_constants = {
        node.value for node in program.find_project_nodes(ast.Constant) if node not in lookups
    }
    for node in lookups:
        name = _get_string_value(node)
        suggestion = _ARROW_KEYS.get(normalize_name(name))
        if suggestion and suggestion not in constants and name not in other_constants:
            yield program.create_hint(
                "unknown-held-key",
                node.lineno,
                gettext('No key is called "{name}".', name=name),
                gettext('That arrow is `"{suggestion}"`.', suggestion=suggestion),
                name=name,
            )


def _find_key_state_lookups(program: ProgramContext) -> Iterator[ast.expr]:
    for node in program.find_nodes(ast.AST):
        match node:
            case (
                ast.Compare(left=key, ops=[ast.In() | ast.NotIn()], comparators=[container])
                | ast.Call(func=ast.Attribute(value=container, attr="get"), args=[key, *_])
            ) if get_last_name(container) in _KEY_STATE_NAMES:
                yield key


def _get_string_value(node: ast.expr) -> str:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""
