"""Paints items on a 2D context, so that they cover the pixels that they cover in Tk."""

import math
from collections.abc import Callable, Iterable
from itertools import chain, pairwise
from typing import Any

from framelab.stage.canvas.polylines import add_polyline

from .. import browser, graphics
from ..images.bitmaps import get_bitmap
from ..images.raster import Raster
from .geometry import Point
from .items import (
    ArcItem,
    BitmapItem,
    ImageItem,
    Item,
    LineItem,
    OvalItem,
    PolygonItem,
    RectangleItem,
    TextItem,
)
from .items.item import Style
from .layer_cache import Layer
from .strokes import MITER_LIMIT

MAX_CACHED_BITMAPS = 256
_CSS_CAP_STYLES = {"butt": "butt", "projecting": "square", "round": "round"}


class Painter:
    """Paints one batch of items. It assigns a property of the context only if that changes it."""

    def __init__(
        self,
        context: Any,
        scale: int,
        origin: tuple[int, int],
        bitmap_canvases: dict[tuple[str, str, str], Any],
    ) -> None:
        self._context = context
        self._scale, self._origin = scale, origin
        self._bitmap_canvases = bitmap_canvases
        self._is_tracing = browser.hooks.is_tracing()
        self._shift: Point | None = None
        self._fill_style: object = None
        self._stroke_style: object = None
        self._line_width = 0
        self._cap_style = self._join_style = ""
        self._may_be_dashed = True
        self._font = ""
        context.miterLimit = MITER_LIMIT
        context.imageSmoothingEnabled = False

    def fill_background(self, color: str, width: int, height: int) -> None:
        self._reset_transform()
        self._set_fill(color)
        self._context.fillRect(0, 0, width * self._scale, height * self._scale)

    def paint_entries(self, entries: Iterable[Any], update_layer: Callable[[Layer], Any]) -> None:
        """Each entry is an item or a layer. `update_layer` returns a layer's painted bitmap."""
        for entry in entries:
            if paint := _PAINT_METHODS.get(type(entry)):
                if self._is_tracing:
                    browser.hooks.attribute_drawing(entry.location_id)
                paint(self, entry, entry.style or entry.get_style())
            elif type(entry) is Layer:
                bitmap = update_layer(entry)
                self._reset_transform()
                self._context.drawImage(bitmap, 0, 0)

    def _reset_transform(self) -> None:
        browser.hooks.attribute_drawing(0)
        self._shift = None
        self._context.resetTransform()

    def _set_shift(self, x: float, y: float) -> None:
        """Use canvas coordinates, moved by a fraction of a pixel."""
        if self._shift != (x, y):
            self._shift, scale = (x, y), self._scale
            left, top = x - self._origin[0], y - self._origin[1]
            self._context.setTransform(scale, 0, 0, scale, left * scale, top * scale)

    def _set_fill(self, color: str) -> None:
        self._context.fillStyle = self._fill_style = color

    def _set_stroke(self, item: Item, style: Style, cap: str, join: str) -> None:
        paint: object = style.outline
        context, width, dashes = self._context, style.pixel_width, style.dashes
        if stipple := style.outline_stipple:
            offset = item.values.get("outlineoffset") or item.values["offset"]
            paint = self._create_pattern(item, stipple, style.outline, offset)
        if paint is not self._stroke_style:
            context.strokeStyle = self._stroke_style = paint
        if width != self._line_width:
            context.lineWidth = self._line_width = width
        if cap != self._cap_style:
            context.lineCap, self._cap_style = _CSS_CAP_STYLES[cap], cap
        if join != self._join_style:
            context.lineJoin = self._join_style = join
        if dashes or self._may_be_dashed:
            context.setLineDash(list(dashes))
            context.lineDashOffset, self._may_be_dashed = item.values["dashoffset"], bool(dashes)

    def _select_fill(self, item: Item, color: str, stipple: str) -> None:
        style = (
            self._create_pattern(item, stipple, color, item.values["offset"]) if stipple else color
        )
        if style is not self._fill_style:
            self._context.fillStyle = self._fill_style = style

    def _create_pattern(self, item: Item, stipple: str, color: str, offset: str) -> Any:
        pattern = self._context.createPattern(self._get_bitmap_canvas(stipple, color), "repeat")
        if offset != "0,0":
            x, y = item.get_stipple_origin(offset, get_bitmap(stipple)[:2], self._origin)
            pattern.setTransform({"e": x, "f": y})
        return pattern

    def _get_bitmap_canvas(self, name: str, foreground: str, background: str = "") -> Any:
        key, canvases = (name, foreground, background), self._bitmap_canvases
        if key not in canvases:
            if len(canvases) >= MAX_CACHED_BITMAPS:
                canvases.clear()
            canvases[key] = _upload_raster(get_bitmap(name).create_raster(foreground, background))
        return canvases[key]

    def _begin_shape(self, style: Style) -> None:
        if self._shift != (shift := style.shift, shift):
            self._set_shift(shift, shift)
        self._context.beginPath()

    def _finish_shape(self, item: Item, style: Style, cap: str, join: str) -> None:
        if style.fill:
            self._select_fill(item, style.fill, style.fill_stipple)
            self._context.fill("evenodd")
        if style.outline:
            self._set_stroke(item, style, cap, join)
            self._context.stroke()

    # Games move hundreds of rectangles and ovals, so these two methods make few calls.

    def _paint_rectangle(self, item: RectangleItem, style: Style) -> None:
        x, y, width, height = _snap_box(item.coords)
        if self._shift != (0, 0):
            self._set_shift(0, 0)
        if style.fill:
            self._select_fill(item, style.fill, style.fill_stipple)
            self._context.fillRect(x, y, width, height)
        if style.outline:
            shift = style.shift
            self._set_stroke(item, style, "projecting", "miter")
            self._context.strokeRect(x + shift, y + shift, width, height)

    def _paint_oval(self, item: OvalItem, style: Style) -> None:
        x, y, width, height = _snap_box(item.coords)
        context, radius_x, radius_y, shift = self._context, width * 0.5, height * 0.5, style.shift
        if self._shift != (0, 0):
            self._set_shift(0, 0)
        context.beginPath()
        if width == height:
            context.arc(x + radius_x + shift, y + radius_y + shift, radius_x, 0.0, math.tau)
        else:
            context.ellipse(
                x + radius_x + shift, y + radius_y + shift, radius_x, radius_y, 0, 0, math.tau
            )
        if style.fill:
            self._select_fill(item, style.fill, style.fill_stipple)
            context.fill()
        if style.outline:
            # An oval has no corners. A rectangle's styles avoid assignments in a mixed scene.
            self._set_stroke(item, style, "projecting", "miter")
            context.stroke()

    def _paint_arc(self, item: ArcItem, style: Style) -> None:
        left, top, width, height = _snap_box(item.coords)
        x, y, values = left + width / 2, top + height / 2, item.values
        start, end = (
            -math.radians(values["start"]),
            -math.radians(values["start"] + values["extent"]),
        )
        self._begin_shape(style)
        self._context.ellipse(x, y, width / 2, height / 2, 0, start, end, end < start)
        if values["style"] == "pieslice":
            self._context.lineTo(x, y)
        if values["style"] != "arc":
            self._context.closePath()
        self._finish_shape(item, style, "butt", "bevel")

    def _paint_polygon(self, item: PolygonItem, style: Style) -> None:
        if item.coords and (style.fill or style.outline):
            self._begin_shape(style)
            is_straight = item.values["smooth"] == "0"
            add_polyline(self._context, item.coords if is_straight else _flatten(item.get_points()))
            self._context.closePath()
            self._finish_shape(item, style, "round", item.values["joinstyle"])

    def _paint_line(self, item: LineItem, style: Style) -> None:
        values, coords = item.values, item.coords
        if not (style.outline and coords):
            return
        is_plain = values["smooth"] == "0" and values["arrow"] == "none"
        # A turtle drawing has one such item for each dot, and each change of colour or width.
        if is_plain and not self._is_tracing and len(coords) == 4:
            start_x, start_y, end_x, end_y = coords
            if start_x != end_x and start_y != end_y:
                shift = style.shift
                if self._shift != (shift, shift):
                    self._set_shift(shift, shift)
                self._set_stroke(item, style, values["capstyle"], values["joinstyle"])
                context = self._context
                context.beginPath()
                context.moveTo(start_x, start_y)
                context.lineTo(end_x, end_y)
                context.stroke()
                return
        if item.is_dot():
            self._paint_dot(item, style)
        else:
            self._paint_any_line(item, style, is_plain)

    def _paint_dot(self, item: LineItem, style: Style) -> None:
        if self._is_tracing:
            browser.hooks.attribute_drawing(item.list_pieces()[0][1])
        self._begin_shape(style)
        self._context.arc(item.coords[0], item.coords[1], style.pixel_width / 2, 0.0, math.tau)
        self._select_fill(item, style.outline, style.outline_stipple)
        self._context.fill()

    def _paint_any_line(self, item: LineItem, style: Style, is_plain: bool) -> None:
        values, context = item.values, self._context
        coords = item.coords if is_plain else _flatten(item.get_points())
        shift_x = shift_y = style.shift
        if len(coords) == 4 and (coords[0] == coords[2] or coords[1] == coords[3]):
            coords = [(value + 0.5) // 1 for value in coords]
            if values["capstyle"] == "butt":
                shift_x, shift_y = (shift_x, 0) if coords[0] == coords[2] else (0, shift_y)
        self._set_shift(shift_x, shift_y)
        self._set_stroke(item, style, values["capstyle"], values["joinstyle"])
        # Only round ends make a line that is painted in pieces look the same.
        is_divisible = self._is_tracing and is_plain and values["capstyle"] == "round"
        pieces = item.list_pieces() if is_divisible and not style.dashes else [(0, 0)]
        for (start, location_id), (end, _) in pairwise([*pieces, (len(coords) // 2 - 1, 0)]):
            if location_id:
                browser.hooks.attribute_drawing(location_id)
            context.beginPath()
            add_polyline(context, coords[2 * start : 2 * end + 2])
            context.stroke()
        for corners in [] if is_plain else item.get_arrowheads():
            self._select_fill(item, style.outline, style.outline_stipple)
            context.beginPath()
            add_polyline(context, _flatten(corners))
            context.fill()

    def _enter_text_space(self, item: TextItem) -> None:
        """Use the coordinates of the item's layout."""
        x, y = item.to_canvas_point(0, 0)
        self._set_shift((x + 0.5) // 1, (y + 0.5) // 1)
        if item.values["angle"]:
            self._shift = None
            self._context.rotate(-math.radians(item.values["angle"]))

    def _paint_text(self, item: TextItem, style: Style) -> None:
        if not style.fill:
            return
        layout, context = item.get_layout(), self._context
        face = layout.face
        self._enter_text_space(item)
        if face.css != self._font:
            context.font = self._font = face.css
        self._select_fill(item, style.fill, style.fill_stipple)
        self._paint_runs(item, 0, item.get_length())
        for color, boxes in item.list_highlights():
            self._set_fill(color)
            for left, top, right, bottom in boxes:
                context.fillRect(left, top, right - left, bottom - top)
        if item.selection:
            self._set_fill(item.owner.editing.selection_foreground or style.fill)
            self._paint_runs(item, item.selection[0], item.selection[1] + 1)

    def _paint_runs(self, item: TextItem, start: int, end: int) -> None:
        """Paint the characters from index `start` to before `end`."""
        layout, context = item.get_layout(), self._context
        face, underline_index = layout.face, item.values["underline"]
        thickness = max(round(face.size_px / 14), 1)
        for run in layout.runs:
            text = run.text[max(start - run.start, 0) : max(end - run.start, 0)]
            if not text:
                continue
            left, right = layout.get_character_x(run, start), layout.get_character_x(run, end)
            baseline = run.line_index * face.linespace + face.ascent
            context.fillText(text, left, baseline)
            if face.overstrike:
                context.fillRect(left, baseline - face.ascent * 3 // 10, right - left, thickness)
            if not face.underline:
                left, right = (layout.get_character_x(run, underline_index + n) for n in (0, 1))
            if right > left:
                context.fillRect(left, baseline + face.descent // 2, right - left, thickness)

    def _paint_image(self, item: ImageItem, style: Style) -> None:
        image = item.get_image()
        if image and image._raster.data and item.state != "hidden":
            if "canvas" not in image._derived:
                image._derived["canvas"] = _upload_raster(image._raster)
            self._draw_at_bounds(item, image._derived["canvas"])

    def _paint_bitmap(self, item: BitmapItem, style: Style) -> None:
        if (name := item.get_variant("bitmap")) and item.state != "hidden":
            colors = item.get_color("foreground"), item.get_color("background")
            self._draw_at_bounds(item, self._get_bitmap_canvas(name, *colors))

    def _draw_at_bounds(self, item: Item, canvas: Any) -> None:
        left, top, _, _ = item.get_bounds()
        self._set_shift(0, 0)
        self._context.drawImage(canvas, left, top)


_PAINT_METHODS: dict[type, Callable[[Painter, Any, Style], None]] = {
    ArcItem: Painter._paint_arc,
    BitmapItem: Painter._paint_bitmap,
    ImageItem: Painter._paint_image,
    LineItem: Painter._paint_line,
    OvalItem: Painter._paint_oval,
    PolygonItem: Painter._paint_polygon,
    RectangleItem: Painter._paint_rectangle,
    TextItem: Painter._paint_text,
}


def _upload_raster(raster: Raster) -> Any:
    return graphics.create_image_canvas(raster.width, raster.height, raster.data)


def _snap_box(coords: list[float]) -> tuple[float, float, float, float]:
    """Return x, y, width and height in whole pixels. Tk paints at least one pixel."""
    left, top, right, bottom = coords
    x, y = (left + 0.5) // 1.0, (top + 0.5) // 1.0
    return x, y, (right + 0.5) // 1.0 - x or 1.0, (bottom + 0.5) // 1.0 - y or 1.0


def _flatten(points: Iterable[Point]) -> list[float]:
    return list(chain.from_iterable(points))
