"""What a check reads shapes from and clicks on: an HTML canvas, or a tkinter canvas."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any, Protocol

from framelab.stage.checks.driver import Driver
from framelab.stage.checks.input_devices import Mouse
from framelab.stage.checks.shapes import CanvasReader, Color, Shape, parse_color
from framelab.stage.checks.shapes.figures import Figure, convert_figures
from framelab.stage.checks.shapes.geometry import Point
from framelab.stage.platform import tk_internals


class Surface(Protocol):
    @property
    def width(self) -> int: ...

    @property
    def height(self) -> int: ...

    @property
    def background(self) -> Color: ...

    def iter_shapes(self) -> Iterator[Shape]:
        """Yield the current shapes, topmost first."""

    def read_pixel(self, x: float, y: float) -> Color: ...

    def create_mouse(self) -> Mouse: ...


class HtmlSurface:
    def __init__(self, driver: Driver, selector: str, element: Any) -> None:
        self._driver, self._element = driver, element
        self.width, self.height = int(element.width), int(element.height)
        self._reader = CanvasReader(driver.trace, selector, self.width, self.height)

    @property
    def background(self) -> Color:
        style = self._driver.window.getComputedStyle(self._element)
        return parse_color(self._driver.trace, style.backgroundColor)

    def iter_shapes(self) -> Iterator[Shape]:
        return self._reader.iter_shapes()

    def read_pixel(self, x: float, y: float) -> Color:
        return self._reader.read_pixel(x, y)

    def create_mouse(self) -> Mouse:
        return Mouse(self._driver, self._element, self._get_client_point)

    def _get_client_point(self, x: float, y: float) -> Point:
        canvas = self._element
        rect = canvas.getBoundingClientRect()
        return (
            rect.left + canvas.clientLeft + x * canvas.clientWidth / canvas.width,
            rect.top + canvas.clientTop + y * canvas.clientHeight / canvas.height,
        )


class TkSurface:
    """Reads the canvas's items, so neither caching nor repainting affects its shapes.

    Coordinates are the canvas's own, whatever its scroll position, or those of its turtles.
    """

    def __init__(self, driver: Driver, canvas: Any) -> None:
        self._driver, self.canvas = driver, canvas
        self._parse_color = cache(lambda css: parse_color(driver.trace, css))
        self._state: object = None
        self._shapes: list[Shape] = []

    @property
    def width(self) -> int:
        return int(self.canvas.winfo_width())

    @property
    def height(self) -> int:
        return int(self.canvas.winfo_height())

    @property
    def background(self) -> Color:
        return self._parse_color(tk_internals.get_background(self.canvas))

    def iter_shapes(self) -> Iterator[Shape]:
        """The `time` of every shape is when the picture was first seen as it is now."""
        screen = tk_internals.find_turtle_screen(self.canvas)
        figures = self._read_figures(screen)
        scale = (screen.xscale, -screen.yscale) if screen else None
        if (figures, scale) != self._state:
            self._state = figures, scale
            time = self._driver.now / 1000
            self._shapes = [_place_shape(shape, scale, time) for shape in convert_figures(figures)]
        return reversed(self._shapes)

    def read_pixel(self, x: float, y: float) -> Color:
        element = tk_internals.get_element(self.canvas)
        x_fraction, y_fraction = self._get_fractions(x, y)
        column, row = (
            math.floor(x_fraction * element.width),
            math.floor(y_fraction * element.height),
        )
        *channels, alpha = element.getContext("2d").getImageData(column, row, 1, 1).data
        background = self.background
        red, green, blue = (
            round((channel * alpha + behind * (255 - alpha)) / 255)
            for channel, behind in zip(
                channels, (background.red, background.green, background.blue), strict=True
            )
        )
        return replace(background, red=red, green=green, blue=blue)

    def create_mouse(self) -> Mouse:
        element = tk_internals.get_element(self.canvas)

        def get_client_point(x: float, y: float) -> Point:
            rect = element.getBoundingClientRect()
            x_fraction, y_fraction = self._get_fractions(x, y)
            return rect.left + x_fraction * rect.width, rect.top + y_fraction * rect.height

        return Mouse(self._driver, element, get_client_point)

    def _get_fractions(self, x: float, y: float) -> Point:
        """The center of the pixel at `(x, y)`, as fractions of the widget's size."""
        if screen := tk_internals.find_turtle_screen(self.canvas):
            x, y = x * screen.xscale, -y * screen.yscale
        column, row = round(x - self.canvas.canvasx(0)), round(y - self.canvas.canvasy(0))
        return (column + 0.5) / self.width, (row + 0.5) / self.height

    def _read_figures(self, screen: Any) -> list[Figure]:
        if not tk_internals.is_alive(self.canvas):
            return []
        left, top = self.canvas.canvasx(0), self.canvas.canvasy(0)
        excluded_ids = tk_internals.list_decoration_items(screen) if screen else set()
        return [
            Figure(
                item.item_type,
                [(x + left, y + top) for x, y in item.points],
                item.is_closed,
                item.fill and self._parse_color(item.fill),
                item.outline and self._parse_color(item.outline),
                item.line_width,
                item.text,
            )
            for item in tk_internals.export_figures(self.canvas)
            if item.item_id not in excluded_ids
        ]


def find_main_tk_canvas() -> Any:
    """Return the canvas that turtles draw on, or else the largest one, or None."""
    return max(
        tk_internals.list_canvases(),
        key=lambda canvas: (
            tk_internals.find_turtle_screen(canvas) is not None,
            canvas.winfo_ismapped(),
            canvas.winfo_width() * canvas.winfo_height(),
        ),
        default=None,
    )


def _place_shape(shape: Shape, scale: Point | None, time: float) -> Shape:
    """`scale` is the pixels in a turtle's unit. The kind remains the one on the screen."""
    if scale is None:
        return replace(shape, time=time)
    return replace(
        shape,
        points=[(x / scale[0] + 0.0, y / scale[1] + 0.0) for x, y in shape.points],
        parts=[_place_shape(part, scale, time) for part in shape.parts],
        known_kind=shape.kind,
        is_y_up=scale[1] < 0,
        time=time,
    )
