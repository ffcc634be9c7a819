"""Images, bitmaps and windows: rectangles of a given size, anchored at one point."""

from ...images import Image
from ...images.bitmaps import Bitmap, get_bitmap
from ...tcl_values import round_half_away
from .. import geometry
from ..geometry import Bounds, Box, Point, compute_anchor_offset
from .item import Item, Style
from .options import BITMAP_OPTIONS, IMAGE_OPTIONS, WINDOW_OPTIONS


class AnchoredItem(Item):
    coordinate_count = 2

    def get_size(self) -> tuple[int, int]:
        raise NotImplementedError

    def compute_style(self) -> Style:
        return Style()

    def compute_bounds(self) -> Bounds:
        width, height = (0, 0) if self.state == "hidden" else self.get_size()
        offset_x, offset_y = compute_anchor_offset(self.values["anchor"], width, height)
        left = round_half_away(self.coords[0]) - offset_x
        top = round_half_away(self.coords[1]) - offset_y
        return left, top, left + width, top + height

    def compute_distance(self, x: float, y: float) -> float:
        return geometry.compute_box_distance(self.get_bounds(), x, y)

    def classify(self, area: Box) -> int:
        return geometry.classify_box(self.get_bounds(), area)

    def get_points(self) -> list[Point]:
        return geometry.get_corners(self.get_bounds())


class ImageItem(AnchoredItem):
    type_name = "image"
    options = IMAGE_OPTIONS

    def get_image(self) -> Image | None:
        return self.get_variant("image") or None

    def get_size(self) -> tuple[int, int]:
        image = self.get_image()
        return (image._raster.width, image._raster.height) if image else (0, 0)

    def on_configure(self) -> None:
        for name in ("image", "activeimage", "disabledimage"):
            if image := self.values[name]:
                image._watch(self)

    def _on_image_changed(self) -> None:
        self.owner.mark_changed(self)


class BitmapItem(AnchoredItem):
    type_name = "bitmap"
    options = BITMAP_OPTIONS

    def get_bitmap(self) -> Bitmap | None:
        name = self.get_variant("bitmap")
        return get_bitmap(name) if name else None

    def get_size(self) -> tuple[int, int]:
        bitmap = self.get_bitmap()
        return (bitmap.width, bitmap.height) if bitmap else (0, 0)


class WindowItem(AnchoredItem):
    type_name = "window"
    options = WINDOW_OPTIONS

    def on_configure(self) -> None:
        self.owner.windows.attach_window(self)

    def get_size(self) -> tuple[int, int]:
        requested = self.owner.windows.get_requested_size(self)
        width, height = self.values["width"], self.values["height"]
        return (
            width if width > 0 else max(requested[0], 1),
            height if height > 0 else max(requested[1], 1),
        )

    def compute_bounds(self) -> Bounds:
        if self.values["window"] and self.state != "hidden":
            return super().compute_bounds()
        x, y = map(round_half_away, self.coords)
        return x, y, x + 1, y + 1

    def compute_distance(self, x: float, y: float) -> float:
        left, top, right, bottom = self.get_bounds()
        box = left, top, right - (x >= right), bottom - (y >= bottom)
        return geometry.compute_box_distance(box, x, y)

    def scale(self, origin_x: float, origin_y: float, factor_x: float, factor_y: float) -> None:
        super().scale(origin_x, origin_y, factor_x, factor_y)
        for name, factor in (("width", factor_x), ("height", factor_y)):
            if self.values[name] > 0:
                self.set_value(name, int(factor * self.values[name]))
