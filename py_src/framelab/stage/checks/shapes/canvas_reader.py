"""Reads one canvas's shapes and pixels from the trace in site/src/stage/canvas/trace.ts."""

import json
import math
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from itertools import count
from typing import Any

from framelab.stage.checks.shapes import geometry
from framelab.stage.checks.shapes.color import Color
from framelab.stage.checks.shapes.geometry import Bounds
from framelab.stage.checks.shapes.shape import Shape
from framelab.stage.checks.shapes.subpaths import build_subpaths
from framelab.stage.platform.host import Trace

# A shape covers an area if it falls short by less than this many pixels.
_COVERAGE_TOLERANCE = 1


class _DrawRecord:
    def __init__(self, record: dict[str, Any], parse: Callable[[str], Color]) -> None:
        self.action: str = record["action"]
        self._record, self._parse = record, parse

    @cached_property
    def shapes(self) -> list[Shape]:
        """Computed lazily, because a record may be read only for its `action`."""
        record = self._record
        is_stroke, is_image = self.action == "stroke", self.action == "image"
        color = None if is_image else Color.from_mean(record["colors"], self._parse)
        return [
            Shape(
                subpath.points,
                closed=subpath.closed or not is_stroke,
                fill=None if is_stroke else color,
                stroke=color if is_stroke else None,
                gradient=record["gradient"] and not is_image,
                alpha=record["alpha"] * (color.alpha if color else 1),
                line_width=record["lineWidth"] if is_stroke else 0,
                text=record["text"] if self.action == "text" else None,
                is_image=is_image,
                time=record["time"],
            )
            for subpath in build_subpaths(record["path"])
            if is_stroke or len(subpath.points) > 2
        ]


class CanvasReader:
    def __init__(self, trace: Trace, selector: str, width: float, height: float) -> None:
        self._trace = trace
        self._selector = selector
        self._bounds = Bounds(0, 0, width, height)

    def iter_shapes(self) -> Iterator[Shape]:
        """Yield the shapes that have not been cleared, topmost first. Reads records lazily.

        A filled rectangle that covers the canvas is the background, and is not yielded.
        """
        cleared_areas: list[Shape] = []
        for record in self._iter_merged_records():
            for shape in reversed(record.shapes):
                covers_canvas = _covers_bounds(shape, self._bounds)
                if record.action == "clear":
                    cleared_areas.append(shape)
                    is_opaque = True
                elif covers_canvas and shape.fill and shape.is_a("rectangle"):
                    is_opaque = shape.alpha == 1
                else:
                    is_opaque = shape.is_image and shape.alpha == 1
                    visible_bounds = shape.bounds.intersect(self._bounds)
                    if not any(
                        visible_bounds is None or _covers_bounds(area, visible_bounds)
                        for area in cleared_areas
                    ):
                        yield shape
                if covers_canvas and is_opaque:
                    return

    def read_pixel(self, x: float, y: float) -> Color:
        channels = self._trace.readPixel(self._selector, math.floor(x), math.floor(y))
        return Color.from_mean([json.loads(channels)], self.parse_color)

    def parse_color(self, css: str) -> Color:
        return parse_color(self._trace, css)

    def _iter_merged_records(self) -> Iterator[_DrawRecord]:
        """Yield records newest first, merging a consecutive fill and stroke of the same path."""
        newer = None
        for older in self._iter_records():
            if newer and _is_fill_stroke_pair(newer, older):
                filled, stroked = (newer, older) if newer.action == "fill" else (older, newer)
                for shape, stroked_shape in zip(filled.shapes, stroked.shapes, strict=True):
                    shape.stroke, shape.line_width = stroked_shape.stroke, stroked_shape.line_width
                yield filled
                newer = None
                continue
            if newer:
                yield newer
            newer = older
        if newer:
            yield newer

    def _iter_records(self) -> Iterator[_DrawRecord]:
        for age in count():
            record = json.loads(self._trace.getRecord(self._selector, age))
            if record is None:
                return
            yield _DrawRecord(record, self.parse_color)


def parse_color(trace: Trace, css: str) -> Color:
    channels = json.loads(trace.parseColor(css))
    if channels is None:
        raise ValueError(f"{css!r} is not a CSS colour")
    return Color.from_mean([channels], partial(parse_color, trace))


def _is_fill_stroke_pair(newer: _DrawRecord, older: _DrawRecord) -> bool:
    if {newer.action, older.action} != {"fill", "stroke"}:
        return False
    return [shape.points for shape in newer.shapes] == [shape.points for shape in older.shapes]


def _covers_bounds(shape: Shape, area: Bounds) -> bool:
    """Exact for a convex `shape`, which contains `area` if it contains its corners."""
    inner = Bounds(
        area.left + _COVERAGE_TOLERANCE,
        area.top + _COVERAGE_TOLERANCE,
        area.right - _COVERAGE_TOLERANCE,
        area.bottom - _COVERAGE_TOLERANCE,
    )
    if shape.left > inner.left or shape.top > inner.top:  # Fast rejection of most shapes.
        return False
    return all(geometry.contains_point(corner, shape.points) for corner in inner.corners)
