"""`place`: children at absolute or relative positions."""

from typing import Any

from ..options import Option, OptionTable, choice, optional, parse_anchor
from ..peer import Peer
from ..tcl_values import parse_float, parse_pixels, round_half_away
from .layout import Layout, get_anchor_fractions, show_child

_OPTIONS = OptionTable(
    {
        "in": Option("", lambda value: value),
        "x": Option(0, parse_pixels),
        "relx": Option(0, parse_float),
        "y": Option(0, parse_pixels),
        "rely": Option(0, parse_float),
        "width": Option("", optional(parse_pixels)),
        "relwidth": Option("", optional(parse_float)),
        "height": Option("", optional(parse_pixels)),
        "relheight": Option("", optional(parse_float)),
        "anchor": Option("nw", parse_anchor),
        "bordermode": Option("inside", choice("bordermode", "inside", "outside", "ignore")),
    }
)
_DEFAULTS = {name: option.parse(option.default) for name, option in _OPTIONS.options.items()}


class PlaceLayout(Layout):
    name = "place"

    @classmethod
    def configure_child(cls, child: Peer, arguments: dict[str, Any]) -> None:
        changes = {name: value for name, (_, value) in _OPTIONS.parse_options(arguments).items()}
        owner = cls.find_owner(child)
        options = (owner.children[child] if owner else _DEFAULTS) | changes
        cls.resolve_layout(child, changes.get("in")).add_child(child, options)

    def describe_child(self, child: Peer) -> dict[str, Any]:
        info = {
            name: f"{value:.4g}"
            if isinstance(value, float)
            else ""
            if value is None
            else str(value)
            for name, value in self.children[child].items()
        }
        return {**info, "in": self.container.widget}

    def arrange_children(self, left: int, top: int, width: int, height: int) -> None:
        outer_area = (0, 0, self.container.width, self.container.height)
        for child, options in list(self.children.items()):
            area = (left, top, width, height) if options["bordermode"] == "inside" else outer_area
            x, child_width = _fit_child(options, "x", "width", area[::2], child.requested_width)
            y, child_height = _fit_child(options, "y", "height", area[1::2], child.requested_height)
            show_child(child, x, y, max(child_width, 1), max(child_height, 1))


def _fit_child(
    options: dict[str, Any], axis: str, dimension: str, area: tuple[int, ...], length: int
) -> tuple[int, int]:
    """Return the child's start and length along `axis`. `length` is the one that it requests."""
    area_start, area_length = area
    exact_start = area_start + options[axis] + options[f"rel{axis}"] * area_length
    start = round_half_away(exact_start)
    absolute, relative = options[dimension], options[f"rel{dimension}"]
    if absolute is not None or relative is not None:
        # Rounding the end, and not the length, leaves no gap between adjacent children.
        end = round_half_away(exact_start + (relative or 0) * area_length)
        length = (absolute or 0) + end - start
    return start - int(length * get_anchor_fractions(options["anchor"])[axis == "y"]), length
