"""The base class of canvas items."""

from dataclasses import dataclass, field
from itertools import cycle
from operator import add
from typing import Any, ClassVar, Protocol

from ...colors import to_css_color
from ...errors import TclError
from ...tcl_values import to_string
from ..geometry import Bounds, Box, Point, compute_anchor_offset, to_points
from ..text_editing import TextEditing
from .options import COMMON_OPTIONS, ItemOption

HIDDEN_BOUNDS = (-1, -1, -1, -1)
# The length of each symbol's dash, in line widths. A gap of `_GAP_LENGTH` follows each.
_DASH_LENGTHS = {"_": 8, "-": 6, ",": 4, ".": 2}
_GAP_LENGTH = 4


class WindowHost(Protocol):
    def get_requested_size(self, item: Item) -> tuple[int, int]: ...
    def attach_window(self, item: Item) -> None: ...


class ItemOwner(Protocol):
    """The members of the display list that items need."""

    state: str
    current_item: Item | None
    editing: TextEditing[Any]
    windows: WindowHost

    def mark_changed(self, item: Item) -> None: ...


@dataclass(slots=True)
class Style:
    """How an item is painted in its present state. Items may share one, so it is never modified.

    A color is `#rrggbb`, or "" for none.
    """

    fill: str = ""
    outline: str = ""
    width: float = 0
    dashes: tuple[int, ...] = ()
    fill_stipple: str = ""
    outline_stipple: str = ""
    pixel_width: int = field(init=False)
    # X11 centers an outline of odd width on a pixel, and the browser between two pixels.
    shift: float = field(init=False)

    def __post_init__(self) -> None:
        self.pixel_width = int(self.width + 0.5) or 1
        self.shift = self.pixel_width % 2 / 2 if self.outline else 0.0


class Item:
    type_name: ClassVar[str]
    options: ClassVar[dict[str, ItemOption]]
    default_values: ClassVar[dict[str, Any]]
    # 0 if the number can vary.
    coordinate_count: ClassVar[int] = 0

    # Caches. A change of `coords` resets `bounds`, and any other change resets both.
    bounds: Bounds | None = None
    style: Style | None = None
    # Increases towards the top of the stacking order.
    z_index = 0
    # The student's line that created the item.
    location_id = 0
    # State of `LayerCache`.
    layer: Any = None
    changed_frame = -1
    min_idle_frames = 1

    def __init_subclass__(cls) -> None:
        if "options" in vars(cls):
            cls.options = dict(sorted((cls.options | COMMON_OPTIONS).items()))
            cls.default_values = {
                name: each.parse(each.default) for name, each in cls.options.items()
            }

    def __init__(self, owner: ItemOwner, item_id: int) -> None:
        self.owner = owner
        self.id = item_id
        # Items share these two, so each is replaced on a change, and never modified in place.
        self.values = self.default_values
        self.coords: list[float] = []

    def set_value(self, name: str, value: object) -> None:
        self.values = self.values | {name: value}

    def resolve_option(self, name: str) -> str:
        if name in self.options:
            return name
        matches = [option for option in self.options if option.startswith(name)]
        if len(matches) == 1:
            return matches[0]
        raise TclError(
            f'{"ambiguous" if matches else "unknown"} option "-{name}"',
            code="tk-unknown-option",
            option=name,
            options=" ".join(self.options),
        )

    def describe_option(self, name: str) -> tuple[str, ...]:
        return name, "", "", self.options[name].default, self.format_option(name)

    def format_option(self, name: str) -> str:
        value = self.values[name]
        return to_string(value[0] if name == "tags" and len(value) == 1 else value)

    def on_configure(self) -> None:
        """Called when the item is added, and after its options have changed."""

    @property
    def state(self) -> str:
        state: str = self.values["state"] or self.owner.state
        return state

    def get_variant(self, name: str) -> Any:
        """Return the option `name`, or its active or disabled form if that applies."""
        values = self.values
        if self.owner.current_item is self:
            active = values[f"active{name}"]
            return max(active, values[name]) if name == "width" else active or values[name]
        if (values["state"] or self.owner.state) == "disabled":
            return values[f"disabled{name}"] or values[name]
        return values[name]

    def has_active_options(self) -> bool:
        return any(value for name, value in self.values.items() if name.startswith("active"))

    def get_stipple_origin(self, offset: str, size: tuple[int, int], view_origin: Point) -> Point:
        """`offset` is an anchor, a point's index, or "x,y", which after a "#" is in the widget."""
        if offset == "end" or offset.isdecimal():
            points = to_points(self.coords)
            return points[-1 if offset == "end" else min(int(offset) // 2, len(points) - 1)]
        if "," in offset:
            x, y = map(int, offset.removeprefix("#").split(","))
            return (x + view_origin[0], y + view_origin[1]) if offset[0] == "#" else (x, y)
        left, top, right, bottom = self.get_bounds()
        x, y = compute_anchor_offset(offset, right - left, bottom - top)
        anchor_x, anchor_y = compute_anchor_offset(offset, *size)
        return left + x - anchor_x, top + y - anchor_y

    def get_color(self, name: str) -> str:
        color = self.get_variant(name)
        return to_css_color(color) if color else ""

    def get_dashes(self, width: float) -> tuple[int, ...]:
        dash: str | tuple[int, ...] = self.get_variant("dash")
        if not isinstance(dash, str):
            return dash
        unit = max(int(width + 0.5), 1)
        lengths: list[int] = []
        for symbol in dash:
            if symbol == " ":
                lengths[-1] += unit + 1
            else:
                lengths += _DASH_LENGTHS[symbol] * unit, _GAP_LENGTH * unit
        return tuple(lengths)

    def get_style(self) -> Style:
        if self.style is None:
            self.style = Style() if self.state == "hidden" else self.compute_style()
        return self.style

    def compute_style(self) -> Style:
        """For the types that have `SHAPE_OPTIONS`."""
        width = self.get_variant("width")
        return Style(
            self.get_color("fill"),
            self.get_color("outline") if self.values["outline"] else "",
            width,
            self.get_dashes(width),
            self.get_variant("stipple"),
            self.get_variant("outlinestipple"),
        )

    def set_coords(self, coords: list[float]) -> None:
        """Takes ownership of `coords`."""
        self.coords = coords

    def validate_coordinate_count(self, count: int) -> None:
        if count != (expected := self.coordinate_count):
            raise TclError(f"wrong # coordinates: expected 0 or {expected}, got {count}")

    def move(self, dx: float, dy: float) -> None:
        coords = self.coords
        if len(coords) == 4:
            self.coords = [coords[0] + dx, coords[1] + dy, coords[2] + dx, coords[3] + dy]
        else:
            self.coords = list(map(add, coords, cycle((dx, dy)), strict=False))

    def scale(self, origin_x: float, origin_y: float, factor_x: float, factor_y: float) -> None:
        coords = self.coords.copy()
        coords[::2] = [origin_x + factor_x * (x - origin_x) for x in coords[::2]]
        coords[1::2] = [origin_y + factor_y * (y - origin_y) for y in coords[1::2]]
        self.set_coords(coords)

    def get_bounds(self) -> Bounds:
        """Return the box of `bbox`, which can exceed the painted pixels by a few."""
        if self.bounds is None:
            try:
                self.bounds = self.compute_bounds()
            except OverflowError, ValueError:
                # A coordinate is infinite or NaN.
                self.bounds = HIDDEN_BOUNDS
        return self.bounds

    def compute_bounds(self) -> Bounds:
        raise NotImplementedError

    def compute_distance(self, x: float, y: float) -> float:
        raise NotImplementedError

    def classify(self, area: Box) -> int:
        """Return `INSIDE`, `OVERLAPPING` or `OUTSIDE`."""
        raise NotImplementedError

    def get_points(self) -> list[Point]:
        """Return the item's path, with curves flattened."""
        raise NotImplementedError
