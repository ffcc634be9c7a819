"""The `<canvas>` element that shows a display list, and the bitmaps of its layers."""

from collections.abc import Iterable
from typing import Any

from .. import browser, graphics
from .display_list import DisplayList
from .layer_cache import Entry, Layer
from .painter import Painter

# A larger widget is not painted at double resolution, which would take too much memory.
MAX_HIGH_RESOLUTION_AREA = 1_500_000
MIN_HIGH_RESOLUTION_RATIO = 1.5


class Surface:
    def __init__(self, display_list: DisplayList) -> None:
        self._display_list = display_list
        self.element = graphics.create_canvas(1, 1)
        self.element.className = "tk-canvas"
        self._context = self.element.getContext("2d")
        self._size, self._origin, self._scale = (0, 0), (0, 0), 1
        self._bitmap_canvases: dict[tuple[str, str, str], Any] = {}

    def paint(self, size: tuple[int, int], origin: tuple[int, int], background: str) -> None:
        """`origin` is the canvas coordinate of the top left pixel."""
        cache = self._display_list.cache
        is_resized = size != self._size
        is_scrolled = origin != self._origin and not is_resized
        if is_scrolled or is_resized:
            cache.clear()
        if is_resized:
            self._resize(*size)
        self._origin = origin
        entries: Iterable[Entry] = cache.plan_frame()
        if is_scrolled:
            # A scrolling world is mostly out of view, and its items' bounds are mostly cached.
            entries = self._display_list.list_near(
                (*origin, origin[0] + size[0], origin[1] + size[1])
            )
        try:
            painter = self._create_painter(self._context)
            painter.fill_background(background, *size)
            painter.paint_entries(entries, self._update_layer)
        finally:
            browser.hooks.attribute_drawing(None)

    def _resize(self, width: int, height: int) -> None:
        is_dense = browser.window.devicePixelRatio >= MIN_HIGH_RESOLUTION_RATIO
        self._scale = 2 if is_dense and width * height <= MAX_HIGH_RESOLUTION_AREA else 1
        self._size = width, height
        # The tools divide a position in the bitmap by this, to get the program's coordinates.
        self.element.setAttribute("data-pixel-ratio", str(self._scale))
        self.element.width, self.element.height = width * self._scale, height * self._scale
        self.element.style.cssText = (
            f"position: absolute; left: 0; top: 0; width: {width}px; height: {height}px; "
            # A finger then drags on the canvas, and does not scroll the page.
            "touch-action: pinch-zoom"
        )

    def _create_painter(self, context: Any) -> Painter:
        return Painter(context, self._scale, self._origin, self._bitmap_canvases)

    def _update_layer(self, layer: Layer) -> Any:
        if layer.surface is None:
            layer.surface = graphics.create_canvas(*(n * self._scale for n in self._size))
        if entries := layer.unpainted:
            layer.unpainted = []
            painter = self._create_painter(layer.surface.getContext("2d"))
            painter.paint_entries(entries, self._update_layer)
        return layer.surface
