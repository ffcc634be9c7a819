"""Replaces the implementation fields of turtle and tkinter objects with the state that they hold.

The libraries are loaded on demand, so an object is recognized by one of its fields.
"""

import sys
from collections.abc import Callable
from contextlib import suppress
from types import SimpleNamespace
from typing import Any

type Attributes = dict[str, Any]

TURTLE_FIELDS = frozenset(
    {
        "currentLine",
        "currentLineItem",
        "drawingLineItem",
        "items",
        "screen",
        "stampItems",
        "turtle",
        "undobuffer",
    }
)
SCREEN_FIELDS = frozenset({"cv", "xscale", "yscale"})
WIDGET_FIELDS = frozenset({"children", "master", "tk", "widgetName"})


def _get_turtle_state(attributes: Attributes) -> Attributes:
    x, y = attributes["_position"]
    # A copy stands in for `self`, so that no method of the program's subclass runs.
    heading = sys.modules["turtle"].TNavigator.heading(SimpleNamespace(**attributes))
    return {
        # Rounding removes errors such as 6e-15, and adding 0 turns -0.0 into 0.0.
        "x": round(x, 10) + 0,
        "y": round(y, 10) + 0,
        "heading": heading,
        "isdown": attributes["_drawing"],
        "pencolor": attributes["_pencolor"],
        "fillcolor": attributes["_fillcolor"],
        "pensize": attributes["_pensize"],
    }


def _get_widget_state(attributes: Attributes) -> Attributes:
    peer = attributes["_tk_peer"]
    state = {name: vars(peer)[name] for name in ("text", "value") if name in vars(peer)}
    if "text" in peer.values and "text" not in state:
        cell = peer.values.get("textvariable")
        state["text"] = cell.text if cell else peer.values["text"]
    return state or {"width": peer.width, "height": peer.height}


# By identifying field: the function that reads the state, and the public fields to omit.
LIBRARY_TYPES: dict[str, tuple[Callable[[Attributes], Attributes], frozenset[str]]] = {
    "_undobuffersize": (_get_turtle_state, TURTLE_FIELDS),
    "_bgpicname": (lambda _: {}, SCREEN_FIELDS),
    "_tk_peer": (_get_widget_state, WIDGET_FIELDS),
    "_tk_cell": (lambda attributes: {"value": attributes["_tk_cell"].value}, frozenset()),
}


def replace_library_fields(attributes: Attributes) -> Attributes:
    """Keeps the public attributes that the program added. Other objects are left as they are."""
    for field, (get_state, omitted_names) in LIBRARY_TYPES.items():
        if field in attributes:
            # The object may be half initialized, or be the program's own with such a field.
            with suppress(AttributeError, KeyError, TypeError, ValueError):
                return get_state(attributes) | {
                    name: value
                    for name, value in attributes.items()
                    if type(name) is str and name[:1] != "_" and name not in omitted_names
                }
    return attributes
