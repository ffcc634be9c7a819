"""Distances from points, and overlap with rectangles, by the rules of Tk's `find` commands."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

type Point = tuple[float, float]
# Left, top, right and bottom.
type Box = tuple[float, float, float, float]
type Bounds = tuple[int, int, int, int]

# The position of a shape relative to a rectangle.
OUTSIDE, OVERLAPPING, INSIDE = -1, 0, 1
# The distance of an item that cannot be hit.
UNREACHABLE = 1e36
# The anchor's position in each direction, in halves of the size.
_ANCHOR_HALVES = {
    "nw": (0, 0),
    "n": (1, 0),
    "ne": (2, 0),
    "w": (0, 1),
    "center": (1, 1),
    "e": (2, 1),
    "sw": (0, 2),
    "s": (1, 2),
    "se": (2, 2),
}


def to_points(coords: Sequence[float]) -> list[Point]:
    return list(zip(coords[::2], coords[1::2], strict=True))


def combine_overlaps(overlaps: Iterable[int]) -> int:
    """Return the overlap of a shape, given that of each of its parts."""
    distinct = set(overlaps) or {OUTSIDE}
    return distinct.pop() if len(distinct) == 1 else OVERLAPPING


def expand_box(box: Sequence[float], margin: float) -> Box:
    return box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin


def compute_anchor_offset(anchor: str, width: int, height: int) -> tuple[int, int]:
    """Return the position of `anchor` relative to the top left corner."""
    halves_x, halves_y = _ANCHOR_HALVES[anchor]
    return width * halves_x // 2, height * halves_y // 2


def get_corners(box: Sequence[float]) -> list[Point]:
    left, top, right, bottom = box
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def compute_bounds(origin: Point, points: Sequence[Point], margin: int = 0) -> Bounds:
    """Tk truncates `origin`, and adds a half to the other points before it truncates them."""
    x, y = int(origin[0]), int(origin[1])
    if not points:
        return x - margin, y - margin, x + margin, y + margin
    xs, ys = zip(*points, strict=True)
    return (
        min(x, int(min(xs) + 0.5)) - margin,
        min(y, int(min(ys) + 0.5)) - margin,
        max(x, int(max(xs) + 0.5)) + margin,
        max(y, int(max(ys) + 0.5)) + margin,
    )


def box_contains(box: Box, point: Point) -> bool:
    return box[0] <= point[0] <= box[2] and box[1] <= point[1] <= box[3]


def box_encloses(outer: Sequence[float], inner: Sequence[float]) -> bool:
    return (
        outer[0] <= inner[0]
        and outer[1] <= inner[1]
        and outer[2] >= inner[2]
        and outer[3] >= inner[3]
    )


def compute_box_distance(box: Sequence[float], x: float, y: float) -> float:
    return math.hypot(max(box[0] - x, 0, x - box[2]), max(box[1] - y, 0, y - box[3]))


def classify_box(box: Sequence[float], area: Box) -> int:
    if area[2] <= box[0] or area[0] >= box[2] or area[3] <= box[1] or area[1] >= box[3]:
        return OUTSIDE
    return INSIDE if box_encloses(area, box) else OVERLAPPING


def divide(dividend: float, divisor: float) -> float:
    """Divide as floating-point hardware does, with no exception for an oval of zero size."""
    return dividend / divisor if divisor else dividend * math.inf


def compute_segment_distance(start: Point, end: Point, x: float, y: float) -> float:
    dx, dy = end[0] - start[0], end[1] - start[1]
    squared_length = dx * dx + dy * dy
    fraction = ((x - start[0]) * dx + (y - start[1]) * dy) / squared_length if squared_length else 0
    if not 0 < fraction < 1:
        return math.dist((x, y), end if fraction > 0 else start)
    return abs((x - start[0]) * dy - (y - start[1]) * dx) / math.sqrt(squared_length)


def classify_segment(start: Point, end: Point, area: Box) -> int:
    inside_count = box_contains(area, start) + box_contains(area, end)
    if inside_count:
        return INSIDE if inside_count == 2 else OVERLAPPING
    (x1, y1), (x2, y2) = start, end
    if max(x1, x2) < area[0] or min(x1, x2) > area[2]:
        return OUTSIDE
    if max(y1, y2) < area[1] or min(y1, y2) > area[3]:
        return OUTSIDE
    sides = [(x - x1) * (y2 - y1) - (y - y1) * (x2 - x1) for x, y in get_corners(area)]
    return OVERLAPPING if min(sides) <= 0 <= max(sides) else OUTSIDE


class Polygon(NamedTuple):
    """Filled by the even-odd rule. The last point is joined to the first."""

    points: Sequence[Point]

    def compute_distance(self, x: float, y: float) -> float:
        edges = list(pairwise([*self.points, self.points[0]]))
        is_inside = False
        for (x1, y1), (x2, y2) in edges:
            if (x1 <= x) != (x2 <= x) and y < y1 + (x - x1) * (y2 - y1) / (x2 - x1):
                is_inside = not is_inside
        return 0 if is_inside else min(compute_segment_distance(*edge, x, y) for edge in edges)

    def classify(self, area: Box) -> int:
        edges = pairwise([*self.points, self.points[0]])
        overlap = combine_overlaps(classify_segment(*edge, area) for edge in edges)
        if overlap == OUTSIDE and not self.compute_distance(area[0], area[1]):
            return OVERLAPPING
        return overlap


class Circle(NamedTuple):
    center: Point
    radius: float

    def compute_distance(self, x: float, y: float) -> float:
        return max(math.dist(self.center, (x, y)) - self.radius, 0)

    def classify(self, area: Box) -> int:
        return classify_oval(expand_box(self.center * 2, self.radius), area)


def get_center(box: Sequence[float]) -> Point:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def compute_relative_radius(box: Sequence[float], x: float, y: float) -> float:
    """Return the distance from the center of the oval in `box`, which is 1 on its edge."""
    center_x, center_y = get_center(box)
    return math.hypot(
        divide(x - center_x, (box[2] - box[0]) / 2), divide(y - center_y, (box[3] - box[1]) / 2)
    )


def compute_oval_distance(
    box: Sequence[float], width: float, is_filled: bool, x: float, y: float
) -> float:
    """Measures along the ray from the center. `width` is that of the outline."""
    center_distance = math.dist(get_center(box), (x, y))
    radius = compute_relative_radius(expand_box(box, width / 2), x, y)
    if radius > 1:
        return center_distance / radius * (radius - 1) if radius < math.inf else UNREACHABLE
    if is_filled:
        return 0
    if radius > 1e-10:
        return max(center_distance / radius * (1 - radius) - width, 0)
    return max((min(box[2] - box[0], box[3] - box[1]) - width) / 2, 0)


def classify_oval(box: Box, area: Box) -> int:
    if box_encloses(area, box):
        return INSIDE
    center_x, center_y = get_center(box)
    nearest = min(max(center_x, area[0]), area[2]), min(max(center_y, area[1]), area[3])
    return OVERLAPPING if compute_relative_radius(box, *nearest) <= 1 else OUTSIDE


def get_oval_point(box: Sequence[float], degrees: float) -> Point:
    """Angles run counterclockwise from 3 o'clock, and are stretched with the oval."""
    angle = -degrees * math.pi / 180
    center_x, center_y = get_center(box)
    return (
        center_x + math.cos(angle) * (box[2] - box[0]) / 2,
        center_y + math.sin(angle) * (box[3] - box[1]) / 2,
    )


def sample_oval(box: Sequence[float], start: float, extent: float) -> list[Point]:
    """Return points at most 5 degrees apart, including both ends."""
    step_count = max(math.ceil(abs(extent) / 5), 1)
    return [get_oval_point(box, start + extent * n / step_count) for n in range(step_count + 1)]
