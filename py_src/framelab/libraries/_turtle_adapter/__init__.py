"""Adapts the standard library's `turtle` module to the stage, once it has been imported.

turtle.py is shipped unchanged. Nothing here alters what a program draws, as the tests against
real Tk verify.
"""

import sys
from functools import wraps
from types import FunctionType
from typing import Any

from . import lines, moves, pens
from .compatibility import import_tkinter_module, install_override_detection

browser = import_tkinter_module("browser")
Canvas = import_tkinter_module("canvas").Canvas
loop = import_tkinter_module("event_loop").loop

# A step that is later than this starts a new schedule, rather than hurrying the next ones.
MAX_LAG_MS = 40
# Enough for `Screen`, `setup`, `bgcolor` and the like. A loop of updates must soon yield.
MAX_SETUP_UPDATES = 8


def adapt_turtle(turtle: Any) -> None:
    _name_generated_code(turtle)
    _watch_tracer(turtle.TurtleScreen)
    _defer_first_update(turtle._Screen)
    _batch_setup_updates(turtle._Screen)
    turtle.TurtleScreenBase._delay = _wait_for_next_step
    _expose_display_list(turtle.TurtleScreenBase)
    moves.install_fast_paths(turtle)
    lines.install_fast_paths(turtle)
    pens.install_fast_paths(turtle)
    install_override_detection(turtle)


def _expose_display_list(screen_class: Any) -> None:
    initialize = screen_class.__init__

    def initialize_with_display_list(self: Any, cv: Any) -> None:
        # A `ScrolledCanvas` is a frame that holds the canvas.
        canvas = getattr(cv, "_canvas", cv)
        self._display_list = canvas._tk_peer.display_list
        # A subclass may override the methods that the fast paths bypass.
        self._has_plain_canvas = type(canvas) is Canvas
        initialize(self, cv)

    screen_class.__init__ = initialize_with_display_list


def _wait_for_next_step(screen: Any, delay_ms: int) -> None:
    """Painting and late timers count towards the delay, so a slow machine keeps the same pace."""
    now_ms = browser.hooks.get_time_ms()
    start_ms = getattr(screen, "_step_end_ms", now_ms)
    screen._step_end_ms = (now_ms if now_ms - start_ms > MAX_LAG_MS else start_ms) + delay_ms
    if (remaining_ms := round(screen._step_end_ms - now_ms)) > 0:
        screen.cv.after(remaining_ms)


def _defer_first_update(screen_class: Any) -> None:
    """turtle.py updates a new window before it sets its size, which would show a tiny one."""
    initialize = screen_class.__init__

    def initialize_then_update(self: Any) -> None:
        self._update = lambda: None
        try:
            initialize(self)
        finally:
            del self._update
        self._update()

    screen_class.__init__ = initialize_then_update


def _batch_setup_updates(screen_class: Any) -> None:
    """Until it has a turtle, a new window is updated without a frame of the browser each time."""
    update = screen_class._update

    def update_or_batch(self: Any) -> None:
        if self._turtles or self._setup_update_count == MAX_SETUP_UPDATES:
            update(self)
        else:
            self._setup_update_count += 1
            loop.process_pending()

    screen_class._setup_update_count = 0
    screen_class._update = update_or_batch


def _name_generated_code(turtle: Any) -> None:
    """turtle.py makes functions with `exec`, whose frames the stage would take as the student's."""
    for function in [*vars(turtle).values(), *vars(turtle.ScrolledCanvas).values()]:
        if type(function) is FunctionType and function.__code__.co_filename == "<string>":
            function.__code__ = function.__code__.replace(co_filename="<turtle>")


def _watch_tracer(screen_class: Any) -> None:
    """The hint is shown only if the program never updates the screen."""
    set_tracer = screen_class.tracer

    @wraps(set_tracer)
    def tracer(self: Any, n: Any = None, delay: Any = None) -> Any:
        result = set_tracer(self, n, delay)
        # `circle` turns tracing off too, through `_tracer`.
        if n is not None and not self._tracing and sys._getframe(1).f_code.co_name != "_tracer":
            browser.hooks.report_warning("turtle-missing-update")
        return result

    screen_class.tracer = tracer
