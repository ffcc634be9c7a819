"""Regroups straight strokes into closed loops and open paths, whichever items drew them.

turtle starts a new line item every 42 points, and draws many figures without lifting its pen.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from framelab.stage.checks.shapes.geometry import POINT_TOLERANCE, Point

# A path whose ends are this close, in pixels, is a loop: `left(51.4)` draws a heptagon.
_MAX_CLOSING_GAP = 1
# Keeps round coordinates away from the boundaries between keys, where float error would matter.
_KEY_OFFSET = 0.003183


class Edge(NamedTuple):
    start: Point
    end: Point
    item_index: int
    """The position in the stacking order of the item that drew it."""


type Path = list[Edge]


def get_point_key(point: Point) -> tuple[float, float]:
    """Equal for points that differ only by float error."""
    x, y = point
    return (x + _KEY_OFFSET) // POINT_TOLERANCE, (y + _KEY_OFFSET) // POINT_TOLERANCE


def create_edges(points: Iterable[Point], item_index: int) -> Path:
    return [Edge(start, end, item_index) for start, end in pairwise(points) if start != end]


def get_points(path: Path) -> list[Point]:
    return [path[0].start, *(edge.end for edge in path)]


def group_edges(edges: Iterable[Edge]) -> tuple[list[Path], list[Path]]:
    """Return the loops and the open paths that `edges`, in drawing order, form."""
    loops, unjoined_paths = _cut_loops(edges)
    open_paths: list[Path] = []
    for joined_path in _join_paths(unjoined_paths):
        more_loops, remainders = _cut_loops(joined_path)
        loops += more_loops
        for path in remainders:
            (loops if _is_nearly_closed(path) else open_paths).append(path)
    return loops, open_paths


def _cut_loops(edges: Iterable[Edge]) -> tuple[list[Path], list[Path]]:
    """Follow `edges`, and cut a loop off whenever they return to a vertex of the current path."""
    loops: list[Path] = []
    paths: list[Path] = []
    # For each vertex of the current path, the number of edges before it.
    edge_counts: dict[tuple[float, float], int] = {}
    current_key = None
    for edge in edges:
        start_key, end_key = get_point_key(edge.start), get_point_key(edge.end)
        if start_key == end_key:
            continue
        if start_key != current_key:
            paths.append([])
            edge_counts = {start_key: 0}
        path, current_key = paths[-1], end_key
        path.append(edge)
        loop_start = edge_counts.setdefault(end_key, len(path))
        if loop_start < len(path):
            loops.append(path[loop_start:])
            del path[loop_start:]
            while len(edge_counts) > loop_start + 1:
                edge_counts.popitem()
    return loops, [path for path in paths if path]


def _join_paths(paths: list[Path]) -> Iterator[Path]:
    """Join paths, in any order and direction, at each point where exactly two of them end."""
    indexes_by_end = defaultdict(list)
    for index, path in enumerate(paths):
        for point in (path[0].start, path[-1].end):
            indexes_by_end[get_point_key(point)].append(index)
    unused = set(range(len(paths)))

    def find_continuation(point: Point) -> Path:
        continuation: Path = []
        while len(indexes := indexes_by_end[key := get_point_key(point)]) == 2:
            if (index := next((each for each in indexes if each in unused), None)) is None:
                break
            unused.remove(index)
            path = paths[index]
            continuation += path if get_point_key(path[0].start) == key else _reverse_path(path)
            point = continuation[-1].end
        return continuation

    for index, path in enumerate(paths):
        if index in unused:
            unused.remove(index)
            following = find_continuation(path[-1].end)
            yield _reverse_path(find_continuation(path[0].start)) + path + following


def _reverse_path(path: Path) -> Path:
    return [Edge(end, start, item_index) for start, end, item_index in reversed(path)]


def _is_nearly_closed(path: Path) -> bool:
    start = path[0].start
    return math.dist(start, path[-1].end) <= _MAX_CLOSING_GAP and any(
        math.dist(start, edge.end) > 5 * _MAX_CLOSING_GAP for edge in path
    )
