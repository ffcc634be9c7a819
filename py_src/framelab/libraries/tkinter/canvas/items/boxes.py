"""Rectangles and ovals."""

from dataclasses import replace

from ...tcl_values import round_half_away
from .. import geometry
from ..geometry import OUTSIDE, OVERLAPPING, Bounds, Box, Point
from .item import HIDDEN_BOUNDS, Item, Style
from .options import RECTANGLE_OPTIONS


class BoxItem(Item):
    """An item whose coordinates are two opposite corners."""

    coordinate_count = 4

    def set_coords(self, coords: list[float]) -> None:
        x1, y1, x2, y2 = coords
        if x1 > x2 or y1 > y2:
            coords = [min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)]
        self.coords = coords

    def get_outline_width(self) -> float:
        style = self.get_style()
        return style.width if style.outline else 0


class RectangleItem(BoxItem):
    type_name = "rectangle"
    options = RECTANGLE_OPTIONS

    def compute_style(self) -> Style:
        style = super().compute_style()
        return style if style.width else replace(style, outline="")

    def compute_bounds(self) -> Bounds:
        if self.state == "hidden":
            return HIDDEN_BOUNDS
        margin = int(self.get_outline_width() + 1) // 2
        left, top, right, bottom = self.coords
        return (
            round_half_away(left) - margin,
            round_half_away(top) - margin,
            round_half_away(max(right, left + 1)) + margin,
            round_half_away(max(bottom, top + 1)) + margin,
        )

    def is_hollow(self) -> bool:
        style = self.get_style()
        return bool(style.outline and not style.fill)

    def compute_distance(self, x: float, y: float) -> float:
        width = self.get_outline_width()
        left, top, right, bottom = box = geometry.expand_box(self.coords, width / 2)
        if self.is_hollow() and left <= x < right and top <= y < bottom:
            return max(min(x - left, right - x, y - top, bottom - y) - width, 0)
        return geometry.compute_box_distance(box, x, y)

    def classify(self, area: Box) -> int:
        margin = self.get_outline_width() / 2
        if self.is_hollow() and geometry.box_encloses(
            geometry.expand_box(self.coords, -margin), area
        ):
            return OUTSIDE
        return geometry.classify_box(geometry.expand_box(self.coords, margin), area)

    def get_points(self) -> list[Point]:
        return geometry.get_corners(self.coords)


class OvalItem(RectangleItem):
    type_name = "oval"

    def compute_distance(self, x: float, y: float) -> float:
        width = self.get_outline_width()
        return geometry.compute_oval_distance(self.coords, width, not self.is_hollow(), x, y)

    def classify(self, area: Box) -> int:
        margin = self.get_outline_width() / 2
        overlap = geometry.classify_oval(geometry.expand_box(self.coords, margin), area)
        if overlap == OVERLAPPING and self.is_hollow():
            hole = geometry.expand_box(self.coords, -margin)
            corners = geometry.get_corners(area)
            if all(geometry.compute_relative_radius(hole, *corner) < 1 for corner in corners):
                return OUTSIDE
        return overlap

    def get_points(self) -> list[Point]:
        return geometry.sample_oval(self.coords, 0, -360)[:-1]
