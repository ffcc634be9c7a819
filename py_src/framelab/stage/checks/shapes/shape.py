"""A shape, classified by its geometry and not by the calls that drew it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from framelab.core.i18n import gettext
from framelab.stage.checks.shapes import geometry
from framelab.stage.checks.shapes.color import Color
from framelab.stage.checks.shapes.geometry import Bounds, Point
from framelab.stage.checks.shapes.names import get_kind_names

KINDS = ("circle", "square", "rectangle", "triangle", "polygon", "line", "text", "image")
RIGHT_ANGLE = math.tau / 4

# The fraction of its circumcircle that a circle must fill. A regular 16-gon does; a 12-gon does
# not.
_MIN_CIRCLE_AREA_RATIO = 0.97
# The distance of a circle's edges from its center, as a fraction of its radius.
_MIN_EDGE_DISTANCE_RATIO = 0.85
# The relative tolerance within which two lengths are equal.
_LENGTH_TOLERANCE = 0.01


class _OrientedBox(NamedTuple):
    width: float
    height: float
    angle: float


@dataclass(eq=False)
class Shape:
    """Lengths are in canvas pixels, and angles in radians, clockwise."""

    points: list[Point]
    closed: bool
    fill: Color | None = None
    stroke: Color | None = None
    gradient: bool = False
    alpha: float = 1
    line_width: float = 0
    text: str | None = None
    is_image: bool = False
    time: float = 0
    parts: list[Shape] = field(default_factory=list)
    """The runs of one style in an outline that has several."""
    known_kind: str | None = None
    """Overrides the classification of `points`."""
    is_y_up: bool = False
    """`points` are in a turtle's coordinates."""

    @cached_property
    def kind(self) -> str:
        if self.known_kind:
            return self.known_kind
        if self.text is not None:
            return "text"
        if self.is_image:
            return "image"
        if not self.closed or len(self.corners) < 3:
            return "line"
        if len(self.corners) == 3:
            return "triangle"
        if self._oriented_box:
            is_square = math.isclose(self.width, self.height, rel_tol=_LENGTH_TOLERANCE)
            return "square" if is_square else "rectangle"
        return "circle" if self._is_circular() else "polygon"

    def is_a(self, kind: str) -> bool:
        return kind == self.kind or (kind, self.kind) == ("rectangle", "square")

    @property
    def color(self) -> Color | None:
        return self.fill or self.stroke

    @property
    def x(self) -> float:
        return self._area_and_centroid[1][0]

    @property
    def y(self) -> float:
        return self._area_and_centroid[1][1]

    @cached_property
    def bounds(self) -> Bounds:
        return Bounds.from_points(self.points)

    @property
    def left(self) -> float:
        return self.bounds.left

    @property
    def top(self) -> float:
        return self.bounds.bottom if self.is_y_up else self.bounds.top

    @property
    def right(self) -> float:
        return self.bounds.right

    @property
    def bottom(self) -> float:
        return self.bounds.top if self.is_y_up else self.bounds.bottom

    @property
    def width(self) -> float:
        """A rectangle's side length at any rotation. For other shapes, the width of `bounds`."""
        return self._oriented_box.width if self._oriented_box else self.right - self.left

    @property
    def height(self) -> float:
        return self._oriented_box.height if self._oriented_box else abs(self.bottom - self.top)

    @cached_property
    def radius(self) -> float:
        """The distance from the centroid to the farthest point."""
        return max(math.dist(self._area_and_centroid[1], point) for point in self.points)

    @property
    def angle(self) -> float:
        """A rectangle's rotation. For other shapes, the direction from centroid to first point."""
        angle = (
            self._oriented_box.angle
            if self._oriented_box
            else _compute_angle(self._area_and_centroid[1], self.points[0])
        )
        return -angle if self.is_y_up else angle

    @cached_property
    def corners(self) -> list[Point]:
        find_corners = geometry.find_corners if self.closed else geometry.find_open_corners
        return find_corners(self.points)

    @property
    def sides(self) -> list[float]:
        return [math.dist(*edge) for edge in self._get_edges(self.corners)]

    @property
    def length(self) -> float:
        return sum(math.dist(*edge) for edge in self._get_edges(self.points))

    def list_segments(self) -> list[Shape]:
        """Each straight run of the stroke, as a line."""
        return [
            replace(part, points=[*edge], closed=False, fill=None, known_kind=None, time=self.time)
            for part in self.parts or [self]
            if part.stroke and part.text is None
            for edge in part._get_edges(part.corners)
        ]

    def contains(self, x: float, y: float) -> bool:
        """Whether the shape's fill or stroke covers `(x, y)`."""
        if (self.fill or self.is_image) and geometry.contains_point((x, y), self.points):
            return True
        edges = self._get_edges(self.points)
        half_width = self.line_width / 2
        return any(geometry.compute_distance_to_edge((x, y), *edge) < half_width for edge in edges)

    def __str__(self) -> str:
        return self.describe(get_kind_names(self.kind).bare)

    def describe(self, kind_name: str) -> str:
        name = kind_name if self.text is None else f'{kind_name} "{self.text}"'
        return gettext("{shape} at ({x}, {y})", shape=name, x=f"{self.x:.0f}", y=f"{self.y:.0f}")

    def _get_edges(self, points: list[Point]) -> Iterable[tuple[Point, Point]]:
        return geometry.iter_edges(points) if self.closed and points else pairwise(points)

    def _is_circular(self) -> bool:
        area, center = self._area_and_centroid
        # A star's area counts its middle several times, but its edges cut across the circle.
        return area >= _MIN_CIRCLE_AREA_RATIO * math.pi * self.radius**2 and all(
            geometry.compute_distance_to_edge(center, *edge)
            >= _MIN_EDGE_DISTANCE_RATIO * self.radius
            for edge in geometry.iter_edges(self.corners)
        )

    @cached_property
    def _area_and_centroid(self) -> tuple[float, Point]:
        left, top, right, bottom = self.bounds
        if self.closed:
            return geometry.compute_area_and_centroid(self.points)
        return 0, ((left + right) / 2, (top + bottom) / 2)

    @cached_property
    def _oriented_box(self) -> _OrientedBox | None:
        """None for any shape but a rectangle, a text or an image."""
        if not self.closed or len(self.corners) != 4:
            return None
        a, b, c, d = self.corners
        diagonal = math.dist(a, c)
        midpoint_distance = math.hypot(a[0] + c[0] - b[0] - d[0], a[1] + c[1] - b[1] - d[1]) / 2
        if midpoint_distance + abs(diagonal - math.dist(b, d)) > _LENGTH_TOLERANCE * diagonal:
            return None
        width, height, angle = math.dist(a, b), math.dist(b, c), _compute_angle(a, b)
        if self.is_image or self.text is not None:
            return _OrientedBox(width, height, angle)
        # The drawing order of the sides is not visible, so the width is the more horizontal side.
        if round(angle / RIGHT_ANGLE) % 2:
            width, height = height, width
        return _OrientedBox(width, height, math.remainder(angle, RIGHT_ANGLE))


def _compute_angle(start: Point, end: Point) -> float:
    return math.atan2(end[1] - start[1], end[0] - start[0])
