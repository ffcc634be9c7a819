"""Plane geometry on lists of points."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

Point = tuple[float, float]

# Points closer than this, in pixels, are treated as equal.
POINT_TOLERANCE = 0.01


class Bounds(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def from_points(cls, points: Sequence[Point]) -> Bounds:
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def corners(self) -> list[Point]:
        return [(x, y) for x in (self.left, self.right) for y in (self.top, self.bottom)]

    def intersect(self, other: Bounds) -> Bounds | None:
        """Return the intersection with `other`, or None if they are disjoint."""
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Bounds(left, top, right, bottom) if left <= right and top <= bottom else None


def iter_edges(points: Sequence[Point]) -> Iterable[tuple[Point, Point]]:
    """Return each edge of the polygon, including the closing edge."""
    return zip(points, [*points[1:], points[0]], strict=True)


def find_corners(points: Sequence[Point]) -> list[Point]:
    """Return `points` without duplicates and points that are collinear with their neighbors."""
    distinct = [
        point
        for point, following in iter_edges(points)
        if math.dist(point, following) > POINT_TOLERANCE
    ]
    if len(distinct) < 3:
        return distinct
    neighbors = zip(
        [distinct[-1], *distinct[:-1]], distinct, [*distinct[1:], distinct[0]], strict=True
    )
    return [
        point
        for previous, point, following in neighbors
        if not _is_collinear(previous, point, following)
    ]


def find_open_corners(points: Sequence[Point]) -> list[Point]:
    """Return the ends of an open path, and each point at which it turns or reverses."""
    corners = [points[0]]
    for point in points[1:]:
        if math.dist(point, corners[-1]) <= POINT_TOLERANCE:
            continue
        if len(corners) > 1 and _is_straight_on(corners[-2], corners[-1], point):
            corners.pop()
        corners.append(point)
    return corners


def _is_straight_on(a: Point, b: Point, c: Point) -> bool:
    dot_product = (b[0] - a[0]) * (c[0] - b[0]) + (b[1] - a[1]) * (c[1] - b[1])
    return dot_product > 0 and _is_collinear(a, b, c)


def _is_collinear(a: Point, b: Point, c: Point) -> bool:
    cross = (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0])
    return abs(cross) <= 1e-4 * math.dist(a, b) * math.dist(b, c)


def compute_area_and_centroid(points: Sequence[Point]) -> tuple[float, Point]:
    """Uses the shoelace formula. With zero area, the centroid is the center of the bounds."""
    double_area = x = y = 0.0
    for (x1, y1), (x2, y2) in iter_edges(points):
        cross = x1 * y2 - x2 * y1
        double_area += cross
        x += (x1 + x2) * cross
        y += (y1 + y2) * cross
    if abs(double_area) < POINT_TOLERANCE:
        left, top, right, bottom = Bounds.from_points(points)
        return 0, ((left + right) / 2, (top + bottom) / 2)
    return abs(double_area) / 2, (x / (3 * double_area), y / (3 * double_area))


def contains_point(point: Point, polygon: Sequence[Point]) -> bool:
    """Test `point` with the nonzero winding rule, the canvas's default fill rule."""
    x, y = point
    winding = 0
    for (x1, y1), (x2, y2) in iter_edges(polygon):
        if (y1 <= y) != (y2 <= y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1):
            winding += 1 if y2 > y1 else -1
    return winding != 0


def compute_distance_to_edge(point: Point, start: Point, end: Point) -> float:
    dx, dy = end[0] - start[0], end[1] - start[1]
    fraction = ((point[0] - start[0]) * dx + (point[1] - start[1]) * dy) / (dx * dx + dy * dy or 1)
    fraction = min(max(fraction, 0), 1)
    return math.dist(point, (start[0] + fraction * dx, start[1] + fraction * dy))
