"""Text items, with their insertion cursor and selection."""

import math

from ...errors import TclError
from ...fonts import resolve_font, watch_font
from ...tcl_values import round_half_away, to_string
from .. import geometry
from ..geometry import INSIDE, OUTSIDE, OVERLAPPING, UNREACHABLE, Bounds, Box, Point, Polygon
from ..text_layout import TextLayout
from .editable import EditableItem
from .item import Style
from .options import TEXT_OPTIONS


class TextItem(EditableItem):
    type_name = "text"
    options = TEXT_OPTIONS
    coordinate_count = 2

    cursor_index = 0
    # The first and last selected indices. At most one item of a canvas has them.
    selection: tuple[int, int] | None = None
    selection_anchor = 0
    _layout: TextLayout | None = None

    def on_configure(self) -> None:
        self._layout = None
        watch_font(self.values["font"], self)
        last_index = self.get_length() - 1
        self.cursor_index = min(self.cursor_index, last_index + 1)
        if self.selection:
            self._select(self.selection[0], min(self.selection[1], last_index))
        if self.selection:
            self.selection_anchor = min(self.selection_anchor, last_index)

    def _on_font_changed(self) -> None:
        self._layout = None
        self.owner.mark_changed(self)

    def _select(self, first: int, last: int) -> None:
        self.selection = (first, last) if first <= last else None

    def get_layout(self) -> TextLayout:
        if self._layout is None:
            values = self.values
            face = resolve_font(values["font"])
            self._layout = TextLayout(values["text"], face, values["width"], values["justify"])
        return self._layout

    def compute_style(self) -> Style:
        fill = self.get_color("fill") if self.values["fill"] else ""
        return Style(fill, fill_stipple=self.get_variant("stipple"))

    def _get_size(self) -> tuple[int, int]:
        layout = self.get_layout()
        return (layout.width, layout.height) if self.get_style().fill else (0, 0)

    def get_rotation(self) -> tuple[float, float]:
        """Return the cosine and the sine of the angle, which is counterclockwise."""
        angle = self.values["angle"] * math.pi / 180
        return math.cos(angle), math.sin(angle)

    def to_canvas_point(self, x: float, y: float) -> Point:
        """Convert from the layout's coordinates."""
        cos, sin = self.get_rotation()
        anchor_x, anchor_y = geometry.compute_anchor_offset(
            self.values["anchor"], *self._get_size()
        )
        dx, dy = x - anchor_x, y - anchor_y
        return self.coords[0] + dx * cos + dy * sin, self.coords[1] + dy * cos - dx * sin

    def _to_layout_point(self, x: float, y: float) -> tuple[int, int]:
        cos, sin = self.get_rotation()
        origin_x, origin_y = self.to_canvas_point(0, 0)
        dx, dy = x - origin_x, y - origin_y
        return int(dx * cos - dy * sin), int(dy * cos + dx * sin)

    def get_points(self, margin: int = 0) -> list[Point]:
        width, height = self._get_size()
        corners = geometry.get_corners((-margin, 0, width + margin, height))
        return [self.to_canvas_point(*corner) for corner in corners]

    def compute_bounds(self) -> Bounds:
        xs, ys = zip(*self.get_points(self.owner.editing.text_margin), strict=True)
        left, top, right, bottom = (
            math.floor(n + 0.5) for n in (min(xs), min(ys), max(xs), max(ys))
        )
        return left, top, right, bottom

    def _list_run_boxes(self) -> list[Bounds]:
        layout = self.get_layout()
        return [layout.get_run_box(run) for run in layout.runs if run.text or len(layout.runs) == 1]

    def list_highlights(self) -> list[tuple[str, list[Bounds]]]:
        """Return the color and the boxes of the selection and of the cursor, if they are shown."""
        editing, layout, highlights = self.owner.editing, self.get_layout(), []
        if self.selection:
            first, last = self.selection
            runs = [run for run in layout.runs if first - len(run.text) < run.start <= last]
            boxes = [
                layout.get_range_box(run, first, last + 1, editing.selection_border) for run in runs
            ]
            highlights.append((editing.selection_background, boxes))
        if editing.focus_item is self and editing.has_focus:
            index = self.cursor_index
            run = [run for run in layout.runs if run.start <= index][-1]
            box = layout.get_range_box(run, index, index, (editing.cursor_width + 1) // 2)
            highlights.append((editing.cursor_color, [box]))
        return highlights

    def compute_distance(self, x: float, y: float) -> float:
        if not (self.get_style().fill and self.values["text"]):
            return UNREACHABLE
        point, boxes = self._to_layout_point(x, y), self._list_run_boxes()
        if self.values["text"].endswith("\n"):
            # Tk measures to the empty line after a trailing newline, though no area overlaps it.
            layout = self.get_layout()
            boxes.append(layout.get_run_box(layout.runs[-1]))
        distances = [
            int(geometry.compute_box_distance((left, top, right - 1, bottom - 1), *point))
            for left, top, right, bottom in boxes
        ]
        return min(distances, default=UNREACHABLE)

    def classify(self, area: Box) -> int:
        if not (self.values["text"] or self.values["angle"]):
            # Tk finds it wherever its bounds are near enough.
            return OVERLAPPING
        origin_x, origin_y = self.to_canvas_point(0, 0)
        left, top = int(area[0] + 0.5 - origin_x), int(area[1] + 0.5 - origin_y)
        right, bottom = left + int(area[2] - area[0] + 0.5), top + int(area[3] - area[1] + 0.5)
        overlaps = [
            self._classify_run(box, (left, top, right, bottom)) for box in self._list_run_boxes()
        ]
        return geometry.combine_overlaps(overlaps)

    def _classify_run(self, box: Bounds, area: Bounds) -> int:
        """`area` is relative to the layout's origin, and is not rotated."""
        if self.values["angle"]:
            cos, sin = self.get_rotation()
            corners = geometry.get_corners(box)
            return Polygon([(x * cos + y * sin, y * cos - x * sin) for x, y in corners]).classify(
                area
            )
        if area[2] < box[0] or area[0] >= box[2] or area[3] < box[1] or area[1] >= box[3]:
            return OUTSIDE
        is_inside = geometry.box_encloses((area[0], area[1], area[2] - 1, area[3] - 1), box)
        return INSIDE if is_inside else OVERLAPPING

    def get_length(self) -> int:
        return len(self.values["text"])

    def parse_index(self, value: object) -> int:
        text = to_string(value)
        if text and "insert".startswith(text):
            return self.cursor_index
        for position, name in enumerate(("sel.first", "sel.last")):
            if len(text) > len("sel.") and name.startswith(text):
                if not self.selection:
                    raise TclError("selection isn't in item")
                return self.selection[position]
        return super().parse_index(text)

    def find_index_at(self, x: float, y: float) -> int:
        point = self._to_layout_point(round_half_away(x), round_half_away(y))
        return self.get_layout().find_index(*point)

    def insert(self, index: int, value: object) -> None:
        text, inserted = self.values["text"], to_string(value)

        def shift(position: int) -> int:
            return position + len(inserted) * (position >= index)

        self.set_value("text", text[:index] + inserted + text[index:])
        self._layout = None
        self.cursor_index = shift(self.cursor_index)
        if self.selection:
            self.selection = shift(self.selection[0]), shift(self.selection[1])
            self.selection_anchor = shift(self.selection_anchor)

    def delete_range(self, first: int, last: int) -> None:
        text = self.values["text"]
        count = len(text[first : last + 1])
        if not count:
            return

        def shift(position: int) -> int:
            return max(position - count, first) if position > first else position

        self.set_value("text", text[:first] + text[first + count :])
        self._layout = None
        self.cursor_index = shift(self.cursor_index)
        if self.selection:
            self._select(shift(self.selection[0]), shift(self.selection[1] + 1) - 1)
            self.selection_anchor = shift(self.selection_anchor)
