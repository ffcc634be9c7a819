"""Computes a shape's velocity, acceleration and rotation from its successive positions."""

import math
from itertools import pairwise

from framelab.stage.checks.shapes import RIGHT_ANGLE, Shape

# A displacement below this, in pixels, has no direction.
_MIN_DISPLACEMENT = 1e-6
# A jump of this fraction of the canvas goes from one edge to the other.
_EDGE_TO_EDGE_FRACTION = 0.75


class Motion:
    """Speeds are in pixels per second. Wraps are excluded from speeds and accelerations."""

    def __init__(self, shapes: list[Shape], width: float, height: float) -> None:
        self.shapes = shapes
        self.xs = [shape.x for shape in shapes]
        self.ys = [shape.y for shape in shapes]
        wrap_indexes = _find_wraps(self.xs, width) | _find_wraps(self.ys, height)
        steps = enumerate(pairwise(shapes))
        self._steps = [step for index, step in steps if index not in wrap_indexes]
        self.wraps = len(wrap_indexes)

    @property
    def vx(self) -> float:
        return self._compute_rate([new.x - old.x for old, new in self._steps])

    @property
    def vy(self) -> float:
        return self._compute_rate([new.y - old.y for old, new in self._steps])

    @property
    def speed(self) -> float:
        """Path length per second, so a bounce does not reduce it."""
        return self._compute_rate(
            [math.hypot(new.x - old.x, new.y - old.y) for old, new in self._steps]
        )

    @property
    def ax(self) -> float:
        return self._fit_acceleration([new.x - old.x for old, new in self._steps])

    @property
    def ay(self) -> float:
        return self._fit_acceleration([new.y - old.y for old, new in self._steps])

    @property
    def acceleration(self) -> float:
        """The magnitude of `(ax, ay)`, in pixels per second squared."""
        return math.hypot(self.ax, self.ay)

    @property
    def spin(self) -> float:
        """Revolutions per second, clockwise."""
        return self._compute_rate(
            [_compute_rotation(old, new) / math.tau for old, new in self._steps]
        )

    def _compute_rate(self, changes: list[float]) -> float:
        seconds = sum(new.time - old.time for old, new in self._steps)
        # Rounded, so that a stationary shape gives exactly 0.
        return round(sum(changes) / seconds, 6) + 0.0 if seconds else 0.0

    def _fit_acceleration(self, displacements: list[float]) -> float:
        """The least-squares slope of velocity against time, or 0 with under two velocities."""
        if len(displacements) < 2:
            return 0.0
        times = [(old.time + new.time) / 2 for old, new in self._steps]
        mean_time = sum(times) / len(times)
        covariance = sum(
            (time - mean_time) * displacement / (new.time - old.time)
            for time, displacement, (old, new) in zip(
                times, displacements, self._steps, strict=True
            )
        )
        return round(covariance / sum((time - mean_time) ** 2 for time in times), 3) + 0.0


def _find_wraps(positions: list[float], canvas_size: float) -> set[int]:
    """The indexes of the steps along one axis that are wraps.

    A wrap is a jump of half of `canvas_size` or more that opposes the direction of travel, or goes
    from edge to edge. Consecutive jumps in one direction are fast movement.
    """
    steps = [new - old for old, new in pairwise(positions)]
    min_jump = canvas_size / 2 - 0.5
    direction = next((step for step in steps if _MIN_DISPLACEMENT < abs(step) < min_jump), 0)
    indexes = set()
    for index, step in enumerate(steps):
        if abs(step) >= min_jump:
            neighbors = steps[max(index - 1, 0) : index] + steps[index + 1 : index + 2]
            is_sustained = any(neighbor * step >= step**2 / 2 for neighbor in neighbors)
            is_edge_to_edge = abs(step) >= _EDGE_TO_EDGE_FRACTION * canvas_size
            if not is_sustained and (step * direction < 0 or is_edge_to_edge):
                indexes.add(index)
                continue
        if abs(step) > _MIN_DISPLACEMENT:
            direction = step
    return indexes


def _compute_rotation(old: Shape, new: Shape) -> float:
    """Return the smallest rotation from `old` to `new`, modulo the shape's symmetry."""
    symmetry = RIGHT_ANGLE if new.is_a("rectangle") else math.tau
    return math.remainder(new.angle - old.angle, symmetry)
