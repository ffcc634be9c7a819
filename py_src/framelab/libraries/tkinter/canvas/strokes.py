"""The area that a thick line covers: its segments, caps, joins and arrowheads."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from .geometry import Circle, Point, Polygon

# X11 bevels a sharper corner than this.
MIN_MITER_ANGLE = math.radians(11)
MITER_LIMIT = 1 / math.sin(MIN_MITER_ANGLE / 2)


def compute_end_corners(
    start: Point, end: Point, width: float, *, is_projecting: bool = False
) -> tuple[Point, Point]:
    """Return the two corners of a segment at `end`."""
    length = math.dist(start, end)
    if not length:
        return end, end
    dx, dy = (width / 2 * (end[axis] - start[axis]) / length for axis in (0, 1))
    x, y = (end[0] + dx, end[1] + dy) if is_projecting else end
    return (x - dy, y + dx), (x + dy, y - dx)


def compute_miter_corners(
    before: Point, corner: Point, after: Point, width: float
) -> tuple[Point, Point] | None:
    """Return the corners in the order of `compute_end_corners`, or None for a beveled join."""
    (x1, y1), (x2, y2), (x3, y3) = (
        (math.floor(x + 0.5), math.floor(y + 0.5)) for x, y in (before, corner, after)
    )
    first, second = (
        math.atan2(dy, dx) if dx or dy else math.pi
        for dx, dy in ((x1 - x2, y1 - y2), (x3 - x2, y3 - y2))
    )
    angle = math.remainder(first - second, math.tau)
    if abs(angle) < MIN_MITER_ANGLE:
        return None
    length = abs(width / 2 / math.sin(angle / 2))
    bisector = (first + second) / 2
    if math.sin(bisector - (first + math.pi)) < 0:
        bisector += math.pi
    dx, dy = length * math.cos(bisector), length * math.sin(bisector)
    return (x2 + dx, y2 + dy), (x2 - dx, y2 - dy)


def list_miter_corners(points: Sequence[Point], width: float) -> list[Point]:
    triples = zip(points, points[1:], points[2:], strict=False)
    return [each for triple in triples for each in compute_miter_corners(*triple, width) or ()]


def iter_stroke_parts(
    points: Sequence[Point], width: float, cap_style: str, join_style: str
) -> Iterator[Polygon | Circle]:
    """Yield shapes whose union is the stroke along `points`."""
    last_index = len(points) - 2
    is_projecting = cap_style == "projecting"
    if cap_style == "round":
        yield Circle(points[0], width / 2)
        yield Circle(points[-1], width / 2)
    miter = None
    end_corners = points[0], points[0]
    for index, (start, end) in enumerate(pairwise(points)):
        start_corners = (miter and miter[::-1]) or compute_end_corners(
            end, start, width, is_projecting=is_projecting and not index
        )
        if index and join_style == "round":
            yield Circle(start, width / 2)
        elif index and not miter:
            yield Polygon([*start_corners, *end_corners])
        has_miter = join_style == "miter" and index < last_index
        miter = compute_miter_corners(start, end, points[index + 2], width) if has_miter else None
        end_corners = miter or compute_end_corners(
            start, end, width, is_projecting=is_projecting and index == last_index
        )
        yield Polygon([*start_corners, *end_corners])


def compute_arrowhead(
    tail: Point, tip: Point, shape: Sequence[float], width: float
) -> tuple[list[Point], Point]:
    """Return the arrowhead's corners, and the point inside it at which the line must end."""
    # The small addition keeps the divisor below from being zero.
    neck_length, barb_length, barb_width = (each + 0.001 for each in shape)
    barb_width += width / 2
    length = math.dist(tail, tip)
    cos, sin = ((tip[axis] - tail[axis]) / length if length else 0 for axis in (0, 1))

    def get_point(back: float, across: float) -> Point:
        return tip[0] - back * cos + across * sin, tip[1] - back * sin - across * cos

    fraction = width / 2 / barb_width if barb_width else 0
    shoulder_length = barb_length * fraction + neck_length * (1 - fraction)
    corners = [
        tip,
        get_point(barb_length, barb_width),
        get_point(shoulder_length, width / 2),
        get_point(shoulder_length, -width / 2),
        get_point(barb_length, -barb_width),
    ]
    return corners, get_point(fraction * barb_length + neck_length * (1 - fraction) / 2, 0)
