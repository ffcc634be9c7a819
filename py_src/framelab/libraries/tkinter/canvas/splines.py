"""Flattens the curves of the `smooth` option into line segments."""

from collections.abc import Sequence

from .geometry import Point


def flatten_curve(points: list[Point], method: str, step_count: int) -> list[Point]:
    """`method` is "true" for a quadratic spline, "raw" for cubic Béziers, or "0" for no curve."""
    if method == "0" or len(points) < 3:
        return points
    return (_flatten_raw_curve if method == "raw" else _flatten_spline)(points, step_count)


def _flatten_spline(points: list[Point], step_count: int) -> list[Point]:
    """The curve touches the middle of each segment. An open one also touches its two ends."""
    is_closed = points[0] == points[-1]
    if is_closed:
        points = [points[-2], *points]
    result = [_interpolate(points[0], points[1], 0.5) if is_closed else points[0]]
    for index in range(len(points) - 2):
        before, corner, after = points[index : index + 3]
        is_first, is_last = (not is_closed and index == n for n in (0, len(points) - 3))
        # Tk uses thirds and sixths with three digits.
        controls = (
            before if is_first else _interpolate(before, corner, 0.5),
            _interpolate(before, corner, 0.667 if is_first else 0.833),
            _interpolate(after, corner, 0.667 if is_last else 0.833),
            after if is_last else _interpolate(after, corner, 0.5),
        )
        is_straight = corner in (before, after) and not (is_closed and index == 0)
        result += controls[3:] if is_straight else _sample_bezier(controls, step_count)
    return result


def _flatten_raw_curve(points: list[Point], step_count: int) -> list[Point]:
    """Every third point is on the curve. An incomplete last segment continues from the start."""
    points = points + points[: -(len(points) - 1) % 3]
    result = points[:1]
    for index in range(0, len(points) - 1, 3):
        controls = points[index : index + 4]
        is_straight = controls[0] == controls[1] and controls[2] == controls[3]
        result += controls[3:] if is_straight else _sample_bezier(controls, step_count)
    return result


def _interpolate(start: Point, end: Point, fraction: float) -> Point:
    rest = 1 - fraction
    return start[0] * rest + end[0] * fraction, start[1] * rest + end[1] * fraction


def _sample_bezier(controls: Sequence[Point], step_count: int) -> list[Point]:
    """Omits the first point."""
    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = controls
    result = []
    for step in range(1, step_count + 1):
        t = step / step_count
        u = 1 - t
        a, b, c, d = u * u * u, 3 * t * u * u, 3 * t * t * u, t * t * t
        result.append((a * x0 + b * x1 + c * x2 + d * x3, a * y0 + b * y1 + c * y2 + d * y3))
    return result
