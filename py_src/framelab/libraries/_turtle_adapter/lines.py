"""Fast paths for the screen's line and polygon items.

They edit the canvas's display list directly. turtle.py would parse and validate every value again.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from .compatibility import NUMBER_TYPES, has_expected_names, import_tkinter_module, replace_method

MAX_CACHED_LINE_STYLES = 1024
EXPECTED_NAMES = {
    "RawTurtle._newLine": """len currentLine screen _drawline currentLineItem _pencolor _pensize
        _createline items append _position""",
    "TurtleScreenBase._drawline": "append xscale yscale cv coords itemconfigure tag_raise",
    "TurtleScreenBase._drawpoly": "append xscale yscale cv coords itemconfigure tag_raise",
    "TurtleScreenBase._createline": "cv create_line TK ROUND",
    "TurtleScreenBase._createpoly": "cv create_polygon",
}

browser = import_tkinter_module("browser")
_to_css_color = import_tkinter_module("colors").to_css_color
_TclError = import_tkinter_module("errors").TclError
_LineItem = import_tkinter_module("canvas.items").LineItem
_PolygonItem = import_tkinter_module("canvas.items").PolygonItem
_Style = import_tkinter_module("canvas.items.item").Style
# The options and points with which turtle.py creates each line and polygon.
_EMPTY_LINE_VALUES = _LineItem.default_values | {"fill": "", "width": 2.0, "capstyle": "round"}
_EMPTY_LINE_COORDS = [0.0] * 4
_EMPTY_POLYGON_VALUES = _PolygonItem.default_values | {"fill": "", "outline": ""}
_EMPTY_POLYGON_COORDS = [0.0] * 6


def install_fast_paths(turtle: Any) -> None:
    if not has_expected_names(turtle, EXPECTED_NAMES):
        return
    pen_class, screen_class = turtle.RawTurtle, turtle.TurtleScreenBase
    replace_method(pen_class, "_newLine", _wrap_new_line(pen_class._newLine))
    replace_method(screen_class, "_createpoly", _wrap_create_polygon(screen_class._createpoly))
    replace_method(screen_class, "_drawpoly", _wrap_draw_polygon(screen_class._drawpoly))
    screen_class._iscolorstring = lambda _screen, color: _is_color(color)


@lru_cache(MAX_CACHED_LINE_STYLES)
def _is_color(color: str) -> bool:
    try:
        _to_css_color(color)
    except _TclError:
        return False
    return True


@lru_cache(MAX_CACHED_LINE_STYLES)
def _get_line_options(color: str, width: float) -> tuple[dict[str, Any], Any] | None:
    """Return the `values` and `style` that such lines share, or None if Tk might reject them."""
    if not (_is_color(color) and 0 <= width < 1e9):
        return None
    values = _EMPTY_LINE_VALUES | {"fill": color, "width": float(width)}
    return values, _Style("", _to_css_color(color), float(width))


def _to_canvas_coords(screen: Any, points: Any) -> list[float] | None:
    """Return None if a point is not a pair of real numbers. turtle.py then reports that."""
    x_scale, y_scale = screen.xscale, screen.yscale
    coords: list[float] = []
    try:
        for x, y in points:
            coords += float(x * x_scale), float(-y * y_scale)
    except TypeError, ValueError:
        return None
    return coords


def _wrap_new_line(start_line: Callable[..., None]) -> Callable[..., None]:
    def start_line_quickly(self: Any, usePos: bool = True) -> None:
        screen, points = self.screen, self.currentLine
        display_list = screen._display_list
        item = display_list.items.get(self.currentLineItem)
        if item is None or not self._is_plain:
            return start_line(self, usePos)
        if len(points) > 1:
            # A dot at the origin has the points of an empty line, so the canvas sees no new one.
            if screen._tracing and not item.point_locations:
                item.locate_new_points(len(points), browser.hooks.find_location_id)
            color, width = self._pencolor, self._pensize
            options = (
                # A program can reach the canvas, and give the item a dash or a state.
                item.values is _EMPTY_LINE_VALUES
                and display_list.state == "normal"
                and type(color) is str
                and type(width) in NUMBER_TYPES
                and _get_line_options(color, width)
            )
            if not options or screen._tracing or not (coords := _to_canvas_coords(screen, points)):
                screen._drawline(item.id, points, color, width)
            else:
                item.coords, (item.values, item.style) = coords, options
                display_list.mark_moved(item)
            item = _LineItem(display_list, display_list.allocate_id())
            item.values, item.coords = _EMPTY_LINE_VALUES, _EMPTY_LINE_COORDS
            # A segment that is drawn without animation records a location of its own.
            if screen._tracing:
                item.location_id = browser.hooks.find_location_id()
            display_list.put_on_top(item)
            self.currentLineItem = item.id
            self.items.append(item.id)
        elif item.z_index != display_list._top_z_index:
            display_list.raise_to_top((item,))
        self.currentLine = [self._position] if usePos else []
        return None

    return start_line_quickly


def _wrap_create_polygon(create_any_polygon: Callable[[Any], int]) -> Callable[[Any], int]:
    def create_polygon(self: Any) -> int:
        display_list = self._display_list
        # A destroyed canvas has no items, and must raise.
        if not (self._has_plain_canvas and display_list.items):
            return create_any_polygon(self)
        item_id: int = display_list.allocate_id()
        item = _PolygonItem(display_list, item_id)
        item.values, item.coords = _EMPTY_POLYGON_VALUES, _EMPTY_POLYGON_COORDS
        item.location_id = browser.hooks.find_location_id()
        display_list.put_on_top(item)
        return item_id

    return create_polygon


def _wrap_draw_polygon(draw_any_polygon: Callable[..., None]) -> Callable[..., None]:
    def draw_polygon(
        self: Any,
        polyitem: Any,
        coordlist: Any,
        fill: Any = None,
        outline: Any = None,
        width: Any = None,
        top: bool = False,
    ) -> None:
        """Each `update` calls this for every visible turtle."""
        display_list = self._display_list
        item = display_list.items.get(polyitem)
        is_plain = item and self._has_plain_canvas and item.type_name == "polygon"
        if not (is_plain and (coords := _to_canvas_coords(self, coordlist))):
            draw_any_polygon(self, polyitem, coordlist, fill, outline, width, top)
            return
        display_list.set_coords(item, coords)
        values = item.values
        if values["fill"] != fill or values["outline"] != outline or values["width"] != width:
            display_list.configure(item, {"fill": fill, "outline": outline, "width": width})
        if top:
            display_list.raise_to_top((item,))

    return draw_polygon
