"""Lines and polygons."""

import math
from collections.abc import Callable, Iterator
from itertools import chain

from ...errors import TclError
from ...tcl_values import parse_distance, split_list
from .. import geometry
from ..geometry import OUTSIDE, UNREACHABLE, Bounds, Box, Circle, Point, Polygon
from ..splines import flatten_curve
from ..strokes import compute_arrowhead, iter_stroke_parts, list_miter_corners
from .editable import EditableItem
from .item import HIDDEN_BOUNDS, Style
from .options import LINE_OPTIONS, POLYGON_OPTIONS

_PLACEHOLDER_COORDS = [0.0] * 4


class PathItem(EditableItem):
    """An item with any number of points. Its indices are those of its coordinates."""

    def validate_coordinate_count(self, count: int) -> None:
        if count % 2:
            raise TclError(f"wrong # coordinates: expected an even number, got {count}")

    def get_control_points(self) -> list[Point]:
        raise NotImplementedError

    def get_points(self) -> list[Point]:
        values = self.values
        return flatten_curve(self.get_control_points(), values["smooth"], values["splinesteps"])

    def iter_parts(self) -> Iterator[Polygon | Circle]:
        raise NotImplementedError

    def compute_distance(self, x: float, y: float) -> float:
        return min((part.compute_distance(x, y) for part in self.iter_parts()), default=UNREACHABLE)

    def classify(self, area: Box) -> int:
        return geometry.combine_overlaps(part.classify(area) for part in self.iter_parts())

    def get_length(self) -> int:
        return len(self.coords)

    def clamp_index(self, index: int) -> int:
        return super().clamp_index(index & ~1)

    def find_index_at(self, x: float, y: float) -> int:
        distances = [math.dist(point, (x, y)) for point in self.get_control_points()]
        return 2 * distances.index(min(distances)) if distances else 0

    def insert(self, index: int, value: object) -> None:
        inserted = [parse_distance(each) for each in split_list(value)]
        PathItem.validate_coordinate_count(self, len(inserted))
        self.set_coords(self.coords[:index] + inserted + self.coords[index:])

    def delete_range(self, first: int, last: int) -> None:
        if first <= last:
            self.set_coords(self.coords[:first] + self.coords[last + 2 :])


class LineItem(PathItem):
    type_name = "line"
    options = LINE_OPTIONS
    # Maps a point's index to the student's line that drew the segment to it, and those after it.
    point_locations: dict[int, int] | None = None

    def validate_coordinate_count(self, count: int) -> None:
        super().validate_coordinate_count(count)
        if count < 4:
            raise TclError(f"wrong # coordinates: expected at least 4, got {count}")

    def set_point_location(self, point_index: int, location_id: int) -> None:
        if self.point_locations is None:
            self.point_locations = {}
        self.point_locations[point_index] = location_id

    def locate_new_points(self, point_count: int, find_location_id: Callable[[], int]) -> None:
        """Call before the coordinates are replaced. `turtle` starts a line as two zero points."""
        old_count = 1 if self.coords == _PLACEHOLDER_COORDS else len(self.coords) // 2
        locations = self.point_locations or {}
        if point_count > old_count and old_count not in locations:
            self.set_point_location(old_count, find_location_id())
        elif point_count <= old_count and locations:
            self.point_locations = {
                n: locations[n] for n in locations if n < point_count and old_count > 2
            }

    def list_pieces(self) -> list[tuple[int, int]]:
        """Return the first point and the location of each run of segments with one location."""
        pieces = {0: self.location_id}
        for index, location_id in sorted((self.point_locations or {}).items()):
            if 0 < index < len(self.coords) // 2 and location_id != pieces[next(reversed(pieces))]:
                pieces[index - 1] = location_id
        return list(pieces.items())

    def is_dot(self) -> bool:
        """Whether the line has no length and round caps, which is how `turtle` draws a dot."""
        coords = self.coords
        return (
            coords[0] == coords[-2]
            and coords[:-2] == coords[2:]
            and self.values["capstyle"] == "round"
        )

    def compute_style(self) -> Style:
        if not self.values["fill"]:
            return Style()
        width = self.get_variant("width")
        stipple = self.get_variant("stipple")
        return Style("", self.get_color("fill"), width, self.get_dashes(width), "", stipple)

    def _split_arrowheads(self) -> tuple[list[Point], list[list[Point]]]:
        """Return the points, shortened to end inside the arrowheads, and the arrowheads."""
        points, arrowheads = geometry.to_points(self.coords), []
        for name, tail_index, tip_index in (("first", 1, 0), ("last", -2, -1)):
            if self.values["arrow"] in (name, "both") and len(points) > 1:
                shape, width = self.values["arrowshape"], self.get_variant("width")
                corners, end = compute_arrowhead(
                    points[tail_index], points[tip_index], shape, width
                )
                points[tip_index] = end
                arrowheads.append(corners)
        return points, arrowheads

    def get_control_points(self) -> list[Point]:
        return self._split_arrowheads()[0]

    def get_arrowheads(self) -> list[list[Point]]:
        return self._split_arrowheads()[1]

    def compute_bounds(self) -> Bounds:
        if not self.coords or self.state == "hidden":
            return HIDDEN_BOUNDS
        points, arrowheads = self._split_arrowheads()
        width = max(
            self.values["width"] if self.state == "disabled" else self.get_variant("width"), 1
        )
        tips = [corners[0] for corners in arrowheads]
        left, top, right, bottom = geometry.compute_bounds(
            points[0], points[1:] + tips, int(width + 0.5)
        )
        corners = list(chain(*arrowheads))
        if self.values["joinstyle"] == "miter":
            corners += list_miter_corners(points, width)
        return _include_corners((left, top, right, bottom), corners)

    def iter_parts(self) -> Iterator[Polygon | Circle]:
        points, width = self.get_points(), max(self.get_variant("width"), 1)
        if len(points) == 1:
            yield Circle(points[0], width / 2)
        elif points:
            yield from iter_stroke_parts(
                points, width, self.values["capstyle"], self.values["joinstyle"]
            )
            yield from map(Polygon, self.get_arrowheads())


class PolygonItem(PathItem):
    """Its interior can be hit even if it is not filled."""

    type_name = "polygon"
    options = POLYGON_OPTIONS

    def get_control_points(self) -> list[Point]:
        points = geometry.to_points(self.coords)
        return points if points[:1] == points[-1:] else [*points, points[0]]

    def compute_bounds(self) -> Bounds:
        if not self.coords or self.state == "hidden":
            return HIDDEN_BOUNDS
        points, style = self.get_control_points(), self.get_style()
        margin = int((style.width + 1.5) / 2) if style.outline else 0
        corners = []
        if style.outline and self.values["joinstyle"] == "miter" and len(points) > 3:
            corners = list_miter_corners([points[-2], *points], style.width)
        return _include_corners(geometry.compute_bounds(points[0], points[1:-1], margin), corners)

    def iter_parts(self) -> Iterator[Polygon | Circle]:
        if points := self.get_points():
            yield Polygon(points)
            if (style := self.get_style()).outline:
                yield from iter_stroke_parts(points, style.width, "butt", self.values["joinstyle"])

    def compute_distance(self, x: float, y: float) -> float:
        if not self.coords:
            return UNREACHABLE
        distance, style = Polygon(self.get_points()).compute_distance(x, y), self.get_style()
        if distance and style.outline and self.values["joinstyle"] == "round":
            return max(distance - style.width / 2, 0)
        return super().compute_distance(x, y) if distance and style.width > 1 else distance

    def classify(self, area: Box) -> int:
        if len(self.coords) == 2:
            return Circle((self.coords[0], self.coords[1]), self.get_style().width / 2).classify(
                area
            )
        return super().classify(area) if self.coords else OUTSIDE

    def clamp_index(self, index: int) -> int:
        """Indices wrap around."""
        index, length = index & ~1, len(self.coords)
        if not length:
            return 0
        return (index - 2) % length + 2 if index > 0 else -(-index % length)

    def delete_range(self, first: int, last: int) -> None:
        if length := len(self.coords):
            first, last = first % length, last % length
            kept = self.coords[last + 2 : first]
            self.set_coords(kept if last < first else self.coords[:first] + self.coords[last + 2 :])


def _include_corners(bounds: Bounds, corners: list[Point]) -> Bounds:
    """Also adds the pixel by which Tk allows for rounding."""
    left, top, _, _ = geometry.compute_bounds(bounds[:2], corners)
    _, _, right, bottom = geometry.compute_bounds(bounds[2:], corners)
    return left - 1, top - 1, right + 1, bottom + 1
