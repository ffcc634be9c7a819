"""Gives access to Framelab's tkinter, and recognizes the turtle.py that fast paths can replace."""

import importlib
from collections.abc import Callable
from functools import wraps
from typing import Any

NUMBER_TYPES = frozenset({int, float})
# The methods that turtle.py calls and a fast path does not, so an override of one disables them.
BYPASSED_TURTLE_METHODS = """
_colorstr _delay _go _goto _rotate _tracer _undo_sequence _update forward pen pencolor pendown
pensize resizemode speed
"""
BYPASSED_SCREEN_METHODS = "_createline _drawline delay tracer"


def import_tkinter_module(name: str) -> Any:
    """An import statement would not type-check, as the checker's `tkinter` is the standard one."""
    return importlib.import_module(f"tkinter.{name}")


def has_expected_names(turtle: Any, expected_names: dict[str, str]) -> bool:
    """Whether each `Class.method` still refers to exactly the given globals and attributes.

    turtle.py comes from whichever Python builds the site, and its private methods can change.
    """
    for path, names in expected_names.items():
        class_name, method_name = path.split(".")
        method = getattr(getattr(turtle, class_name, None), method_name, None)
        if method is None or set(method.__code__.co_names) != set(names.split()):
            return False
    return True


def replace_method(cls: type, name: str, replacement: Callable[..., Any]) -> None:
    """Also replaces the method's aliases, such as `fd`."""
    method = vars(cls)[name]
    wraps(method)(replacement)
    for alias in [alias for alias, value in vars(cls).items() if value is method]:
        setattr(cls, alias, replacement)


def install_override_detection(turtle: Any) -> None:
    """Sets `_is_plain` on each new turtle whose classes override no bypassed method.

    Call it last, as it records the present methods.
    """
    is_plain_turtle = _create_override_test(turtle.RawTurtle, BYPASSED_TURTLE_METHODS)
    is_plain_screen = _create_override_test(turtle.TurtleScreen, BYPASSED_SCREEN_METHODS)
    initialize = turtle.RawTurtle.__init__

    def initialize_then_detect(self: Any, *args: Any, **kwargs: Any) -> None:
        initialize(self, *args, **kwargs)
        screen = self.screen
        self._is_plain = (
            is_plain_turtle(self) and is_plain_screen(screen) and screen._has_plain_canvas
        )

    turtle.TNavigator._is_plain = turtle.TPen._is_plain = False
    replace_method(turtle.RawTurtle, "__init__", initialize_then_detect)


def _create_override_test(base: type, names: str) -> Callable[[object], bool]:
    methods = {name: getattr(base, name, None) for name in names.split()}
    return lambda instance: all(
        getattr(type(instance), name, None) is method for name, method in methods.items()
    )
