"""Fast paths for changes of the pen that are not animated.

turtle.py makes each through `TPen.pen`, which builds and compares the whole state of the pen.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from .compatibility import NUMBER_TYPES, has_expected_names, replace_method

EXPECTED_NAMES = {
    "TPen.pen": """_shown _drawing _pencolor _fillcolor _pensize _speed _resizemode
        _stretchfactor _shearfactor _outlinewidth _tilt isinstance dict
        update undobuffer push tuple _colorstr _newLine int float math sin
        cos _shapetrafo _update""",
    "TPen.penup": "_drawing pen",
    "TPen.pendown": "_drawing pen",
    "TPen.pensize": "_pensize pen",
    "TPen.pencolor": "_colorstr _pencolor pen _color",
    "TPen.color": "len _colorstr pen _color _pencolor _fillcolor",
    "TPen.speed": "_speed int round pen",
    "RawTurtle.dot": """isinstance str tuple _colorstr _pensize max _pencolor pen _undo_sequence
        resizemode ht pendown pensize pencolor forward""",
}

type Method = Callable[..., Any]


def install_fast_paths(turtle: Any) -> None:
    if not has_expected_names(turtle, EXPECTED_NAMES):
        return
    replace_method(turtle.RawTurtle, "dot", _wrap_dot(turtle.RawTurtle.dot))
    for name, wrap in _SETTER_WRAPPERS.items():
        replace_method(turtle.TPen, name, wrap(getattr(turtle.TPen, name)))


def _wrap_dot(draw_any_dot: Method) -> Method:
    def draw_dot(self: Any, size: Any = None, *color: Any) -> None:
        """A dot is a line of no length, drawn with a wide pen."""
        undo_buffer, screen = self.undobuffer, self.screen
        is_plain = type(size) in NUMBER_TYPES and 0 < size < 1e9 and self._resizemode != "auto"
        if (
            not (is_plain and self._is_plain and undo_buffer)
            or screen._tracing
            or undo_buffer.cumulate
        ):
            draw_any_dot(self, size, *color)
            return
        old_pen = self._drawing, self._pencolor, self._pensize
        dot_pen = True, screen._colorstr(color) if color else self._pencolor, size
        undo_buffer.push(["seq"])
        undo_buffer.cumulate = True
        try:
            _switch_pen(self, old_pen, dot_pen)
            self.forward(0)
            _switch_pen(self, dot_pen, old_pen)
        finally:
            undo_buffer.cumulate = False

    return draw_dot


def _switch_pen(self: Any, old_pen: tuple[Any, Any, Any], new_pen: tuple[Any, Any, Any]) -> None:
    is_down, color, width = old_pen
    self.undobuffer.push(("pen", {"pendown": is_down, "pencolor": color, "pensize": width}))
    if new_pen != old_pen:
        self._newLine()
    self._drawing, self._pencolor, self._pensize = new_pen


def _wrap_pen_lift(lift_any_pen: Method, is_down: bool) -> Method:
    def set_pen_down(self: Any) -> None:
        if not self._is_plain or self.screen._tracing:
            lift_any_pen(self)
        elif bool(was_down := self._drawing) is not is_down:
            if undo_buffer := self.undobuffer:
                undo_buffer.push(("pen", {"pendown": was_down}))
            self._newLine()
            self._drawing = is_down

    return set_pen_down


def _wrap_pensize(pensize: Method) -> Method:
    def set_pensize(self: Any, width: Any = None) -> Any:
        if not self._is_plain or type(width) not in NUMBER_TYPES or self.screen._tracing:
            return pensize(self, width)
        if undo_buffer := self.undobuffer:
            undo_buffer.push(("pen", {"pensize": self._pensize}))
        if width != self._pensize:
            self._newLine()
        self._pensize = width
        return None

    return set_pensize


def _wrap_pencolor(pencolor: Method) -> Method:
    def set_pencolor(self: Any, *args: Any) -> Any:
        if not (args and self._is_plain) or self.screen._tracing:
            return pencolor(self, *args)
        if (color := self.screen._colorstr(args)) != self._pencolor:
            if undo_buffer := self.undobuffer:
                undo_buffer.push(("pen", {"pencolor": self._pencolor}))
            self._newLine()
            self._pencolor = color
        return None

    return set_pencolor


def _wrap_color(set_any_colors: Method) -> Method:
    def set_colors(self: Any, *args: Any) -> Any:
        if not (0 < len(args) <= 3 and self._is_plain) or self.screen._tracing:
            return set_any_colors(self, *args)
        pen_color = self.screen._colorstr(args if len(args) == 3 else args[0])
        fill_color = self.screen._colorstr(args[1]) if len(args) == 2 else pen_color
        if undo_buffer := self.undobuffer:
            undo_buffer.push(("pen", {"pencolor": self._pencolor, "fillcolor": self._fillcolor}))
        if pen_color != self._pencolor:
            self._newLine()
        self._pencolor, self._fillcolor = pen_color, fill_color
        return None

    return set_colors


def _wrap_speed(set_any_speed: Method) -> Method:
    """At speed 0, `circle` turns tracing off, and then sets the speed twice for each segment."""

    def set_speed(self: Any, speed: Any = None) -> Any:
        if not (self._is_plain and type(speed) is int and 0 <= speed <= 10) or self.screen._tracing:
            return set_any_speed(self, speed)
        if undo_buffer := self.undobuffer:
            undo_buffer.push(("pen", {"speed": self._speed}))
        self._speed = speed
        return None

    return set_speed


_SETTER_WRAPPERS: dict[str, Callable[[Method], Method]] = {
    "penup": partial(_wrap_pen_lift, is_down=False),
    "pendown": partial(_wrap_pen_lift, is_down=True),
    "pensize": _wrap_pensize,
    "pencolor": _wrap_pencolor,
    "color": _wrap_color,
    "speed": _wrap_speed,
}
