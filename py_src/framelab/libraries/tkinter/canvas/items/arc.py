"""Arcs, chords and pie slices."""

import math
from collections.abc import Iterator
from dataclasses import replace

from .. import geometry
from ..geometry import INSIDE, OUTSIDE, OVERLAPPING, Bounds, Box, Point, Polygon
from ..strokes import compute_end_corners
from .boxes import BoxItem
from .item import HIDDEN_BOUNDS, Style
from .options import ARC_OPTIONS


class ArcItem(BoxItem):
    type_name = "arc"
    options = ARC_OPTIONS

    def compute_style(self) -> Style:
        style = super().compute_style()
        return replace(style, fill="") if self.values["style"] == "arc" else style

    def get_points(self) -> list[Point]:
        points = geometry.sample_oval(self.coords, self.values["start"], self.values["extent"])
        is_pie_slice = self.values["style"] == "pieslice"
        return [geometry.get_center(self.coords), *points] if is_pie_slice else points

    def _get_end_angles(self) -> tuple[float, float]:
        return self.values["start"], self.values["start"] + self.values["extent"]

    def _get_ends(self) -> list[Point]:
        return [geometry.get_oval_point(self.coords, angle) for angle in self._get_end_angles()]

    def _get_extreme_points(self, box: Box | list[float]) -> list[Point]:
        """Return those of the 3, 12, 9 and 6 o'clock points that the arc passes through."""
        x, y = geometry.get_center(box)
        points = {0: (box[2], y), 90: (x, box[1]), 180: (box[0], y), 270: (x, box[3])}
        start, extent = self.values["start"], self.values["extent"]
        return [
            point
            for angle, point in points.items()
            if (turn := (angle - start) % 360) < extent or turn - 360 > extent
        ]

    def _covers_direction(self, dx: float, dy: float) -> bool:
        """`dx` and `dy` are relative to the radii."""
        turn: float = (-math.degrees(math.atan2(dy, dx)) - self.values["start"]) % 360
        extent: float = self.values["extent"]
        return turn <= extent or (extent < 0 and turn - 360 >= extent)

    def _is_filled(self) -> bool:
        style = self.get_style()
        return bool(style.fill or not style.outline)

    def compute_bounds(self) -> Bounds:
        if self.state == "hidden":
            return HIDDEN_BOUNDS
        first, last = self._get_ends()
        points = [last, *self._get_extreme_points(self.coords)]
        if self.values["style"] == "pieslice":
            points.append(geometry.get_center(self.coords))
        style = self.get_style()
        margin = int((max(style.width, 1) + 1) / 2 + 1) if style.outline else 1
        return geometry.compute_bounds(first, points, margin)

    def _list_straight_edges(self, is_thick: bool) -> list[Polygon]:
        ends, center = self._get_ends(), geometry.get_center(self.coords)
        style = self.values["style"]
        if style == "arc":
            return []
        if not is_thick:
            return [Polygon(ends)] if style == "chord" else [Polygon([center, end]) for end in ends]
        width = self.values["width"]
        first_tip, last_tip = (self._get_outer_point(angle) for angle in self._get_end_angles())
        if style == "chord":
            first_corners = compute_end_corners(ends[1], ends[0], width)
            last_corners = compute_end_corners(ends[0], ends[1], width)
            return [
                Polygon(
                    [
                        first_tip,
                        first_corners[1],
                        last_corners[0],
                        last_tip,
                        last_corners[1],
                        first_corners[0],
                    ]
                )
            ]
        arms = []
        for end, tip in zip(ends, (first_tip, last_tip), strict=True):
            left, right = compute_end_corners(center, end, width)
            arms.append([*compute_end_corners(end, center, width), left, tip, right])
        # The second arm also fills the wedge that the two leave open at the center.
        extent = self.values["extent"]
        arms[1].insert(1, arms[0][0 if extent > 180 or -180 < extent < 0 else 1])
        return [Polygon(arm) for arm in arms]

    def _get_outer_point(self, degrees: float) -> Point:
        """Return the point on the outer edge of the outline."""
        left, top, right, bottom = self.coords
        angle = -math.radians(degrees)
        normal = math.atan2((right - left) * math.sin(angle), (bottom - top) * math.cos(angle))
        x, y = geometry.get_oval_point(self.coords, degrees)
        margin = self.values["width"] / 2
        return x + math.cos(normal) * margin, y + math.sin(normal) * margin

    def compute_distance(self, x: float, y: float) -> float:
        left, top, right, bottom = box = self.coords
        center = geometry.get_center(box)
        is_in_sector = self._covers_direction(
            (x - center[0]) / (right - left) if right > left else 0,
            (y - center[1]) / (bottom - top) if bottom > top else 0,
        )
        if self.values["style"] == "arc":
            if is_in_sector:
                return geometry.compute_oval_distance(box, self.get_style().width, False, x, y)
            return min(math.dist(end, (x, y)) for end in self._get_ends())
        width, is_filled = self.get_outline_width(), self._is_filled()
        distances = [edge.compute_distance(x, y) for edge in self._list_straight_edges(width > 1)]
        if self.values["style"] == "chord":
            # The triangle between the center and the chord is part of a major segment only.
            triangle_distance = Polygon([center, *self._get_ends()]).compute_distance(x, y)
            is_major = abs(self.values["extent"]) > 180
            if is_major and is_filled and not is_in_sector:
                distances.append(triangle_distance)
            is_in_sector = is_in_sector and (is_major or triangle_distance > 0)
        if is_in_sector:
            distances.append(geometry.compute_oval_distance(box, width, is_filled, x, y))
        return min(distances)

    def classify(self, area: Box) -> int:
        width = self.get_outline_width()
        outer = geometry.expand_box(self.coords, width / 2)
        points = [geometry.get_oval_point(outer, angle) for angle in self._get_end_angles()]
        points += self._get_extreme_points(outer)
        if self.values["style"] == "pieslice" and self.values["extent"] < 180:
            points.append(geometry.get_center(outer))
        inside_count = sum(area[0] < x < area[2] and area[1] < y < area[3] for x, y in points)
        if inside_count:
            return INSIDE if inside_count == len(points) else OVERLAPPING
        curves = [outer]
        if width > 1 and not self._is_filled():
            curves.append(geometry.expand_box(self.coords, -width / 2))
        is_touching = (
            any(edge.classify(area) != OUTSIDE for edge in self._list_straight_edges(width >= 1))
            or any(
                self._covers_direction(*crossing)
                for box in curves
                for crossing in _iter_crossings(box, area)
            )
            or not self.compute_distance(area[0], area[1])
        )
        return OVERLAPPING if is_touching else OUTSIDE


def _iter_crossings(box: Box, area: Box) -> Iterator[Point]:
    """Yield where the sides of `area` cross the oval in `box`, scaled to the unit circle."""
    center = geometry.get_center(box)
    radii = (box[2] - box[0]) / 2, (box[3] - box[1]) / 2
    scaled = [geometry.divide(area[n] - center[n % 2], radii[n % 2]) for n in range(4)]
    for side_index, position in enumerate(scaled):
        if abs(position) <= 1:
            other_axis = 1 - side_index % 2
            root = math.sqrt(1 - position * position)
            for other in (root, -root):
                if scaled[other_axis] <= other <= scaled[other_axis + 2]:
                    yield (position, other) if other_axis else (other, position)
