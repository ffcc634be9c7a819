"""Flattens recorded path calls into subpaths: lists of points in canvas coordinates."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from framelab.stage.checks.shapes.geometry import POINT_TOLERANCE, Point

# A path method's name, its arguments, and the transform's components a to f.
Segment = tuple[str, Sequence[float], Sequence[float]]

_POINTS_PER_CIRCLE = 48
_POINTS_PER_CURVE = 16


@dataclass
class Subpath:
    points: list[Point]
    closed: bool = False


def build_subpaths(path: Sequence[Segment]) -> list[Subpath]:
    """Return one subpath for each connected run of segments in `path`."""
    subpaths = [Subpath([])]
    for name, numbers, transform in path:
        current = subpaths[-1]
        points = list(_sample_transformed_segment(name, tuple(numbers), tuple(transform)))
        match name:
            case "beginPath":
                subpaths.append(Subpath([]))
            case "moveTo":
                # A `moveTo` to the current point continues the subpath.
                if not current.points or math.dist(current.points[-1], points[0]) > POINT_TOLERANCE:
                    subpaths.append(Subpath(points))
            case "rect" | "roundRect":
                subpaths += [Subpath(points, closed=True), Subpath(points[:1])]
            case "closePath":
                current.closed = True
                subpaths.append(Subpath(current.points[:1]))
            case "quadraticCurveTo" | "bezierCurveTo":
                current.points = current.points or points[:1]
                current.points += _sample_bezier([current.points[-1], *points])
            case "arc" | "ellipse" if math.dist(points[0], points[-1]) < POINT_TOLERANCE:
                # A full circle is a separate subpath, even if a line connects it to the path.
                if current.points:
                    current.points.append(points[0])
                subpaths += [Subpath(points, closed=True), Subpath(points[:1])]
            case _:
                current.points += points
    for subpath in subpaths:
        if (
            len(subpath.points) > 3
            and math.dist(subpath.points[0], subpath.points[-1]) < POINT_TOLERANCE
        ):
            subpath.closed = True
    return [subpath for subpath in subpaths if _has_length(subpath.points)]


def _has_length(points: list[Point]) -> bool:
    return any(math.dist(points[0], point) > POINT_TOLERANCE for point in points)


# A program that omits `beginPath` repaints all of its earlier segments on every frame.
@lru_cache(maxsize=1024)
def _sample_transformed_segment(
    name: str, numbers: tuple[float, ...], transform: tuple[float, ...]
) -> Sequence[Point]:
    return _transform_points(_sample_segment(name, numbers), transform)


def _transform_points(points: list[Point], transform: Sequence[float]) -> list[Point]:
    a, b, c, d, e, f = transform
    return [(a * x + c * y + e, b * x + d * y + f) for x, y in points]


def _sample_segment(name: str, numbers: Sequence[float]) -> list[Point]:
    match name, numbers:
        case "rect" | "roundRect", [x, y, width, height]:
            return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]
        case "arc", [x, y, radius, *angles]:
            return _sample_segment("ellipse", [x, y, radius, radius, 0, *angles])
        case "ellipse", [x, y, radius_x, radius_y, rotation, start, end, *counterclockwise]:
            sweep = _compute_sweep(start, end, any(counterclockwise))
            step_count = max(2, math.ceil(abs(sweep) / math.tau * _POINTS_PER_CIRCLE))
            angles = [start + sweep * step / step_count for step in range(step_count + 1)]
            unrotated = [
                (radius_x * math.cos(angle), radius_y * math.sin(angle)) for angle in angles
            ]
            cos, sin = math.cos(rotation), math.sin(rotation)
            return _transform_points(unrotated, (cos, sin, -sin, cos, x, y))
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def _compute_sweep(start: float, end: float, counterclockwise: bool) -> float:
    direction = -1 if counterclockwise else 1
    delta = (end - start) * direction
    if delta >= math.tau:
        return math.tau * direction
    # Browsers draw `arc(x, y, r, 0, tau, True)` as a full circle too.
    return (delta % math.tau or (math.tau if delta else 0)) * direction


def _sample_bezier(control_points: list[Point]) -> list[Point]:
    """Return points along a Bézier curve, excluding its start point."""
    degree = len(control_points) - 1
    points = []
    for step in range(1, _POINTS_PER_CURVE + 1):
        t = step / _POINTS_PER_CURVE
        weights = [math.comb(degree, n) * t**n * (1 - t) ** (degree - n) for n in range(degree + 1)]
        x, y = (
            sum(weight * value for weight, value in zip(weights, axis, strict=True))
            for axis in zip(*control_points, strict=True)
        )
        points.append((x, y))
    return points
