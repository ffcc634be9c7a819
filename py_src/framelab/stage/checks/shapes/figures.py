"""Converts the items of a tkinter canvas to shapes."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from framelab.stage.checks.shapes import strokes
from framelab.stage.checks.shapes.color import Color
from framelab.stage.checks.shapes.geometry import Point
from framelab.stage.checks.shapes.shape import Shape
from framelab.stage.checks.shapes.strokes import Path

# turtle draws a circle whose radius is under 24 as a regular polygon of 12 to 15 sides.
_SMALL_CIRCLE_SIDE_COUNTS = range(12, 16)
_MAX_SMALL_CIRCLE_RADIUS = 24.5
# `forward(0)` leaves a dot as wide as the pen.
_MIN_DOT_RADIUS = 0.75


class Figure(NamedTuple):
    """A visible item. `points` are in pixels, with curves flattened."""

    item_type: str
    points: Sequence[Point]
    is_closed: bool
    fill: Color | None
    outline: Color | None
    line_width: float
    text: str | None


class _StackedShape(NamedTuple):
    item_index: int
    shape: Shape


def convert_figures(figures: Sequence[Figure]) -> list[Shape]:
    """Return the shapes of `figures`. Both are bottom first."""
    edges: Path = []
    stacked: list[_StackedShape] = []
    for index, figure in enumerate(figures):
        if figure.item_type == "line" and not figure.is_closed:
            edges += strokes.create_edges(figure.points, index)
        else:
            stacked += (_StackedShape(index, shape) for shape in _convert_figure(figure))
    loops, open_paths = strokes.group_edges(edges)
    outlines = [_convert_loop(loop, figures) for loop in loops]
    stacked += _merge_outlines([shape for _, shape in stacked], outlines)
    for path in open_paths:
        stacked += _split_by_style(path, figures)
    shapes = [shape for _, shape in sorted(stacked, key=lambda item: item.item_index)]
    return [
        replace(shape, known_kind="circle") if _is_small_circle(shape) else shape
        for shape in shapes
    ]


def _convert_figure(figure: Figure) -> Iterator[Shape]:
    shape = Shape(
        list(figure.points),
        closed=figure.is_closed,
        fill=figure.fill,
        stroke=figure.outline,
        line_width=figure.line_width if figure.outline else 0,
        text=figure.text if figure.item_type == "text" else None,
        is_image=figure.item_type in ("image", "bitmap"),
    )
    if figure.item_type == "polygon" and not figure.outline:
        # One `begin_fill` may enclose several figures.
        loops, _ = strokes.group_edges(strokes.create_edges([*shape.points, shape.points[0]], 0))
        parts = (replace(shape, points=strokes.get_points(loop)) for loop in loops)
        yield from (part for part in parts if part.kind != "line")
    elif figure.item_type != "line" or shape.radius >= _MIN_DOT_RADIUS:
        yield shape


def _convert_loop(loop: Path, figures: Sequence[Figure]) -> _StackedShape:
    parts = [shape for _, shape in _split_by_style(loop, figures)]
    points = strokes.get_points(loop)
    # Without the last point, which may miss the first by a fraction of a pixel.
    shape = replace(parts[0], points=points[:-1], closed=True, parts=parts if parts[1:] else [])
    if shape.kind == "line":  # The pen went out and back.
        end = max(points, key=lambda point: math.dist(point, points[0]))
        start = max(points, key=lambda point: math.dist(point, end))
        shape = replace(parts[0], points=[start, end])
    return _StackedShape(max(edge.item_index for edge in loop), shape)


def _split_by_style(path: Path, figures: Sequence[Figure]) -> Iterator[_StackedShape]:
    def get_style(edge: strokes.Edge) -> tuple[Color | None, float]:
        return figures[edge.item_index].outline, figures[edge.item_index].line_width

    for (color, width), group in groupby(path, get_style):
        edges = list(group)
        shape = Shape(strokes.get_points(edges), closed=False, stroke=color, line_width=width)
        yield _StackedShape(max(edge.item_index for edge in edges), shape)


def _merge_outlines(shapes: list[Shape], outlines: list[_StackedShape]) -> Iterator[_StackedShape]:
    """Give each of `outlines` to the fill in `shapes` that it surrounds, and yield the others."""
    fills = defaultdict(list)
    for shape in reversed(shapes if outlines else []):
        if shape.fill and not shape.stroke and shape.text is None:
            fills[_get_outline_key(shape)].append(shape)
    for item in outlines:
        if fills and (matches := fills.get(_get_outline_key(item.shape))):
            fill, outline = matches.pop(), item.shape
            fill.stroke, fill.line_width, fill.parts = (
                outline.stroke,
                outline.line_width,
                outline.parts,
            )
        else:
            yield item


def _get_outline_key(shape: Shape) -> frozenset[tuple[float, float]]:
    return frozenset(map(strokes.get_point_key, shape.corners))


def _is_small_circle(shape: Shape) -> bool:
    if not shape.closed or len(shape.corners) not in _SMALL_CIRCLE_SIDE_COUNTS:
        return False
    regular_side = 2 * shape.radius * math.sin(math.pi / len(shape.corners))
    return shape.radius < _MAX_SMALL_CIRCLE_RADIUS and all(
        math.isclose(side, regular_side, rel_tol=0.02) for side in shape.sides
    )
