"""Fast paths for the moves and turns that are not animated.

At each move turtle.py copies the list of all its items for `undo`, so a drawing takes quadratic
time and memory. Here an undo entry takes constant time, and is expanded only if it is used.
"""

from collections.abc import Callable
from math import cos, radians, sin
from sys import _getframe
from typing import Any

from framelab.stage.platform.student_code import find_location_id

from .compatibility import NUMBER_TYPES, has_expected_names, replace_method

# turtle.py starts a new line item once one has more points than this.
MAX_LINE_POINTS = 42
EXPECTED_NAMES = {
    "TNavigator._go": """_position _orient _goto""",
    "TNavigator.forward": "_go",
    "TNavigator.back": "_go",
    "TNavigator.left": "_rotate",
    "TNavigator.right": "_rotate",
    "TNavigator.circle": """speed _fullcircle int min abs math sin radians _degreesPerAU _tracer
        _delay _undo_sequence _rotate range _go""",
    "RawTurtle._goto": """_drawing _pencolor _pensize isinstance _fillpath list screen
        _position currentLineItem currentLine _pointlist items undobuffer
        push _speed _tracing xscale yscale int range _drawline
        drawingLineItem _update append _creatingPoly _poly len _newLine""",
    "RawTurtle._undogoto": """screen abs _position print currentLineItem currentLine _drawline
        items _type _delete remove _speed _tracing xscale yscale int range
        drawingLineItem _update _creatingPoly len _poly pop _fillpath""",
    "RawTurtle._rotate": """undobuffer push _degreesPerAU _orient rotate screen _tracing _speed
        int abs range _update""",
}


type Method = Callable[..., None]

_create_tuple = tuple.__new__


def install_fast_paths(turtle: Any) -> None:
    """Each public method is replaced too, because a method call costs as much as its arithmetic."""
    if not has_expected_names(turtle, EXPECTED_NAMES):
        return
    navigator, pen_class, vector_class = turtle.TNavigator, turtle.RawTurtle, turtle.Vec2D
    move, rotate = _wrap_move(pen_class._goto), pen_class._rotate
    replace_method(pen_class, "_goto", move)
    replace_method(pen_class, "_undogoto", _wrap_undo_move(pen_class._undogoto))
    replace_method(pen_class, "_rotate", _wrap_turn(rotate, vector_class, is_clockwise=False))
    for name, is_reversed in [("forward", False), ("back", True)]:
        advance = _wrap_advance(getattr(navigator, name), move, vector_class, is_reversed)
        replace_method(navigator, name, advance)
    for name, is_clockwise in [("left", False), ("right", True)]:
        turn = _wrap_turn(getattr(navigator, name), vector_class, is_clockwise)
        replace_method(navigator, name, turn)
    circle = _wrap_circle(navigator.circle, navigator.forward, navigator.left)
    replace_method(navigator, "circle", circle)


def _wrap_advance(advance: Method, move: Method, vector_class: Any, is_reversed: bool) -> Method:
    def advance_quickly(self: Any, distance: Any) -> None:
        if not self._is_plain or type(distance) not in NUMBER_TYPES:
            return advance(self, distance)
        if is_reversed:
            distance = -distance
        (x, y), (cosine, sine) = self._position, self._orient
        return move(self, _create_tuple(vector_class, (x + cosine * distance, y + sine * distance)))

    return advance_quickly


def _wrap_move(move: Method) -> Method:
    def move_quickly(self: Any, end: Any) -> None:
        screen = self.screen
        tracing = screen._tracing
        if tracing == 1 and self._speed:
            move(self, end)
            return
        line, fill_path, item_id = self.currentLine, self._fillpath, self.currentLineItem
        item, point_count, is_down = (
            screen._display_list.items.get(item_id),
            len(line),
            self._drawing,
        )
        if (undo_buffer := self.undobuffer) is not None:
            # `line` only grows, `coords` is never modified, and item ids only increase.
            undo_buffer.push((
                "go", self._position, end, is_down, self._pencolor, self._pensize,
                fill_path is not None, item_id, line, point_count, item.coords if item else (),
                self.items[-1],
            ))  # fmt: skip
        if is_down:
            if item:
                # The direct caller is turtle's own, and visiting a frame allocates an object.
                item.set_point_location(point_count, find_location_id(_getframe(2)))
            line.append(end)
            point_count += 1
        if fill_path is not None:
            fill_path.append(end)
        self._position = end
        if self._creatingPoly:
            self._poly.append(end)
        if point_count > MAX_LINE_POINTS:
            self._newLine()
        if tracing or not self._is_plain:
            self._update()

    return move_quickly


def _wrap_undo_move(undo_move: Method) -> Method:
    def undo_any_move(self: Any, entry: Any) -> None:
        match entry:
            case (start, end, *modes, item_id, line, point_count, coords, last_item_id):
                points = [(x, -y) for x, y in zip(coords[::2], coords[1::2], strict=True)]
                line_state = item_id, line[:point_count], points, range(last_item_id + 1)
                entry = start, end, modes, line_state
        undo_move(self, entry)

    return undo_any_move


def _wrap_turn(turn: Method, vector_class: Any, is_clockwise: bool) -> Method:
    def turn_quickly(self: Any, angle: Any) -> None:
        if not self._is_plain or self.screen._tracing or type(angle) not in NUMBER_TYPES:
            turn(self, angle)
            return
        if is_clockwise:
            angle = -angle
        degrees_per_unit = self._degreesPerAU
        if (undo_buffer := self.undobuffer) is not None:
            undo_buffer.push(("rot", angle, degrees_per_unit))
        angle = radians(angle * degrees_per_unit)
        (x, y), cosine, sine = self._orient, cos(angle), sin(angle)
        self._orient = _create_tuple(vector_class, (x * cosine - y * sine, y * cosine + x * sine))

    return turn_quickly


def _wrap_circle(draw_any_circle: Method, advance: Method, turn: Method) -> Method:
    def draw_circle(self: Any, radius: Any, extent: Any = None, steps: Any = None) -> None:
        """turtle.py sets the speed twice for each segment, which matters only to an animation."""
        if not self._is_plain or self.screen._tracing or not _are_plain(radius, extent, steps):
            draw_any_circle(self, radius, extent, steps)
            return
        if extent is None:
            extent = self._fullcircle
        if steps is None:
            steps = 1 + int(min(11 + abs(radius) / 6.0, 59.0) * (abs(extent) / self._fullcircle))
        angle = 1.0 * extent / steps
        length = 2.0 * radius * sin(radians(0.5 * angle) * self._degreesPerAU)
        if radius < 0:
            length, angle = -length, -angle
        with self._undo_sequence():
            # Undoing a circle restores the speed at which it was drawn.
            self.speed(self._speed)
            turn(self, 0.5 * angle)
            for _ in range(steps):
                advance(self, length)
                turn(self, angle)
            turn(self, -0.5 * angle)
            self.speed(self._speed)

    return draw_circle


def _are_plain(radius: Any, extent: Any, steps: Any) -> bool:
    """Whether `circle` cannot raise with these arguments."""
    numbers = radius, 0 if extent is None else extent
    return all(type(each) in NUMBER_TYPES and abs(each) < 1e9 for each in numbers) and (
        steps is None or (type(steps) is int and steps > 0)
    )
