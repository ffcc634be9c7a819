"""Adds DOM listeners, and releases them all. The stage counts a program with one as running."""

from collections.abc import Callable
from typing import Any

from . import browser

type Listener = Callable[[Any], object]

_listeners: set[Listener] = set()
_document_listeners: set[tuple[str, Listener]] = set()


def add_listener(element: Any, event_type: str, listener: Listener) -> None:
    _listeners.add(listener)
    element.addEventListener(event_type, listener)


def add_document_listener(event_type: str, listener: Listener, *, capture: bool = False) -> None:
    """Adding the same listener again has no effect."""
    if (event_type, listener) not in _document_listeners:
        _document_listeners.add((event_type, listener))
        _listeners.add(listener)
        browser.window.document.addEventListener(event_type, listener, capture)


def release_listeners() -> None:
    _document_listeners.clear()
    while _listeners:
        browser.release_callback(_listeners.pop())
