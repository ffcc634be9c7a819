"""Selects one shape by size or by speed, and matches shapes from one frame to the next."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from itertools import pairwise

from framelab.stage.checks.shapes import Shape

SIZE_SELECTORS = ("largest", "smallest")
SPEED_SELECTORS = ("fastest", "slowest")

# Nearest-neighbor matching is quadratic, so a larger group is matched in drawing order.
_MAX_NEAREST_GROUP_SIZE = 100
_SPEED_TOLERANCE = 0.05

Track = list[Shape]


def select_by_size(shapes: Iterable[Shape], selector: str) -> Shape | None:
    """`shapes` is topmost first. "top", and a tie in size, give the topmost."""
    if selector == "top":
        return next(iter(shapes), None)
    choose = max if selector == "largest" else min
    return choose(shapes, key=_get_size, default=None)


def select_by_speed(tracks: list[Track], selector: str) -> Track:
    """Of tracks whose speeds are within `_SPEED_TOLERANCE`, gives that of the largest shape."""
    speeds = [_compute_median_speed(track) for track in tracks]
    best = max(speeds) if selector == "fastest" else min(speeds)
    tied = [
        track
        for track, speed in zip(tracks, speeds, strict=True)
        if math.isclose(speed, best, rel_tol=_SPEED_TOLERANCE, abs_tol=1e-6)
    ]
    return max(reversed(tied), key=lambda track: _get_size(track[0]))


def extend_tracks(tracks: list[Track], shapes: list[Shape]) -> None:
    """Appends each of one frame's `shapes` to the track that it continues, if there is one."""
    keys: list[Callable[[Shape], Hashable]] = [
        lambda shape: (_get_appearance(shape), round(shape.x, 2), round(shape.y, 2)),
        _get_appearance,
        lambda shape: shape.kind,
    ]
    for get_key in keys:
        groups: dict[Hashable, tuple[list[Track], list[Shape]]] = defaultdict(lambda: ([], []))
        for track in tracks:
            groups[get_key(track[-1])][0].append(track)
        for shape in shapes:
            groups[get_key(shape)][1].append(shape)
        matched: set[Shape] = set()
        for group_tracks, group_shapes in groups.values():
            matched |= _extend_group(group_tracks, group_shapes)
        tracks = [track for track in tracks if track[-1] not in matched]
        shapes = [shape for shape in shapes if shape not in matched]


def _extend_group(tracks: list[Track], shapes: list[Shape]) -> set[Shape]:
    """Matches the nearest pairs first, and returns the shapes that were appended."""
    if max(len(tracks), len(shapes)) > _MAX_NEAREST_GROUP_SIZE:
        pairs = list(zip(tracks, shapes, strict=False))
    else:
        pairs = [(track, shape) for track in tracks for shape in shapes]
        pairs.sort(key=lambda pair: _compute_distance(pair[0][-1], pair[1]))
    matched: set[Shape] = set()
    for track, shape in pairs:
        if shape not in matched and track[-1] not in matched:
            track.append(shape)
            matched.add(shape)
    return matched


def _get_size(shape: Shape) -> float:
    return round(shape.radius, 2)


def _get_appearance(shape: Shape) -> Hashable:
    return shape.kind, _get_size(shape), str(shape.color), shape.alpha


def _compute_distance(old: Shape, new: Shape) -> float:
    return math.hypot(new.x - old.x, new.y - old.y)


def _compute_median_speed(track: Track) -> float:
    """The median ignores the single jump of a trail's oldest dot to the trail's head."""
    speeds = sorted(_compute_distance(a, b) / (b.time - a.time) for a, b in pairwise(track))
    return speeds[len(speeds) // 2] if speeds else 0
