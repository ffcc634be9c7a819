"""What checks read from the program's `tkinter` and `turtle`, neither of which is imported here."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


def list_canvases() -> list[Any]:
    """The live `Canvas` widgets, oldest first."""
    module = sys.modules.get("tkinter.canvas")
    return list(module.list_canvases()) if module else []


@contextmanager
def defer_painting() -> Iterator[None]:
    """Paint each canvas only when the program next becomes idle."""
    module = sys.modules.get("tkinter.canvas")
    if module:
        module.set_fast_forward(True)
    try:
        yield
    finally:
        if module:
            module.set_fast_forward(False)


def export_figures(canvas: Any) -> Any:
    return canvas._export_figures()


def get_background(canvas: Any) -> str:
    return str(canvas._get_background())


def list_roots() -> list[Any]:
    """The live `Tk` widgets, oldest first."""
    module = sys.modules.get("tkinter.application")
    return [app.peers["."].widget for app in module.live_applications] if module else []


def list_children(widget: Any) -> list[Any]:
    """In order of creation. A program may have replaced the public `children`."""
    return list(widget._tk_peer.child_widgets.values())


def is_alive(widget: Any) -> bool:
    return not widget._tk_peer.is_destroyed


def get_element(widget: Any) -> Any:
    """The element that a user acts on. For a canvas, it has been painted."""
    return widget._get_element()


def find_select_element(widget: Any) -> Any:
    """The `<select>` of an `OptionMenu` or a `Combobox`, or None."""
    element = widget._tk_peer.element
    return (element and element.querySelector(":scope > select")) or None


def is_editable(widget: Any) -> bool:
    return bool(getattr(widget._tk_peer, "is_editable", False))


def clear_text(widget: Any) -> None:
    peer = widget._tk_peer
    peer.set_selection(0, len(peer.text))
    peer.type_text("")


def type_character(widget: Any, character: str) -> None:
    peer = widget._tk_peer
    peer.type_text(peer.key_texts.get("Return", "") if character == "\n" else character)


def find_turtle_screen(canvas: Any) -> Any:
    screens = list_turtle_screens()
    return next((screen for screen in screens if _get_screen_canvas(screen) is canvas), None)


def list_turtle_screens() -> list[Any]:
    """The screens whose canvas is live, oldest first."""
    module = sys.modules.get("turtle")
    if not hasattr(module, "RawTurtle"):  # A project may have a `turtle.py` of its own.
        return []
    assert module
    canvases = list_canvases()
    screens = dict.fromkeys(filter(None, [module.Turtle._screen, *module.RawTurtle.screens]))
    return [screen for screen in screens if _get_screen_canvas(screen) in canvases]


def _get_screen_canvas(screen: Any) -> Any:
    canvas = screen.getcanvas()
    return getattr(canvas, "_canvas", canvas)


def is_turtle_animated() -> bool:
    return any(screen.tracer() and screen.turtles() for screen in list_turtle_screens())


def list_decoration_items(screen: Any) -> set[int]:
    """The ids of the items that are no part of the drawing: cursors and the background picture."""
    item_ids = {screen._bgpic}
    for turtle in screen.turtles():
        cursor = turtle.turtle._item
        item_ids.update(cursor if isinstance(cursor, list) else [cursor])
    return item_ids
