"""`pack`: each child takes a strip from one side of the space that is left."""

from typing import Any

from ..errors import TclError
from ..options import choice, parse_anchor
from ..peer import Peer
from ..tcl_values import parse_boolean, to_string
from .layout import (
    DEFAULT_PADDING,
    PADDING_PARSERS,
    Layout,
    get_anchor_fractions,
    measure_child,
    resolve_option_names,
    show_child,
)

_OPTION_NAMES = "after anchor before expand fill in ipadx ipady padx pady side"
_DEFAULTS = {"anchor": "center", "expand": 0, "fill": "none", **DEFAULT_PADDING, "side": "top"}


def _parse_fill(value: object) -> str:
    if (fill := to_string(value)) not in ("none", "x", "y", "both"):
        raise TclError(f'bad fill style "{fill}": must be none, x, y, or both')
    return fill


_PARSERS: dict[str, Any] = {
    "anchor": parse_anchor,
    "expand": lambda value: int(parse_boolean(value)),
    "fill": _parse_fill,
    "side": choice("side", "top", "bottom", "left", "right"),
    **PADDING_PARSERS,
}


def _get_axis(options: dict[str, Any]) -> str:
    """Return the axis along which a child uses up space."""
    return "x" if options["side"] in ("left", "right") else "y"


class PackLayout(Layout):
    name = "pack"

    @classmethod
    def require_owner(cls, child: Peer) -> PackLayout:
        if layout := cls.find_owner(child):
            return layout
        raise TclError(f'window "{child.path}" isn\'t packed')

    @classmethod
    def configure_child(cls, child: Peer, arguments: dict[str, Any]) -> None:
        arguments = resolve_option_names(arguments, _OPTION_NAMES.split())
        owner = cls.find_owner(child)
        options = (owner.children[child] if owner else _DEFAULTS) | {
            name: _PARSERS[name](value) for name, value in arguments.items() if name in _PARSERS
        }
        sibling_path = arguments.get("after", arguments.get("before"))
        sibling = None if sibling_path is None else child.app.get_peer(sibling_path)
        if sibling:
            layout = cls.require_owner(sibling)
        else:
            layout = cls.resolve_layout(child, arguments.get("in"))
        layout.add_child(child, options)
        if (sibling or "in" in arguments) and sibling is not child:
            order = [other for other in layout.children if other is not child]
            index = order.index(sibling) + ("after" in arguments) if sibling else len(order)
            layout.move_child(child, index)

    def measure_content(self) -> tuple[int, int]:
        used, needed = {"x": 0, "y": 0}, {"x": 0, "y": 0}
        for child, options in self.children.items():
            for axis in "xy":
                needed[axis] = max(needed[axis], used[axis] + measure_child(child, options, axis))
            used[_get_axis(options)] += measure_child(child, options, _get_axis(options))
        return needed["x"], needed["y"]

    def arrange_children(self, left: int, top: int, width: int, height: int) -> None:
        free_start, free_length = {"x": left, "y": top}, {"x": width, "y": height}
        entries = list(self.children.items())
        for index, (child, options) in enumerate(entries):
            axis = _get_axis(options)
            length = measure_child(child, options, axis)
            if options["expand"]:
                length += _compute_expansion(entries[index:], axis, free_length[axis])
            length = min(length, free_length[axis])
            start, lengths = dict(free_start), free_length | {axis: length}
            free_length[axis] -= length
            if options["side"] in ("left", "top"):
                free_start[axis] += length
            else:
                start[axis] += free_length[axis]
            (x, child_width), (y, child_height) = (
                _fit_child(child, options, axis, start[axis], lengths[axis]) for axis in "xy"
            )
            show_child(child, x, y, child_width, child_height)


def _compute_expansion(entries: list[tuple[Peer, dict[str, Any]]], axis: str, length: int) -> int:
    """Return the first entry's share of the spare `length`, which leaves room for the others."""
    share, expanding_count = length, 0
    for child, options in entries:
        child_length = measure_child(child, options, axis)
        if _get_axis(options) == axis:
            length -= child_length
            expanding_count += options["expand"]
        else:
            share = min(share, (length - child_length) // expanding_count)
    return max(min(share, length // expanding_count), 0)


def _fit_child(
    child: Peer, options: dict[str, Any], axis: str, start: int, length: int
) -> tuple[int, int]:
    """Return the child's start and length along `axis`, inside its strip."""
    before, after = options[f"pad{axis}"]
    available = length - before - after
    child_length = measure_child(child, options, axis) - before - after
    if options["fill"] in (axis, "both") or child_length > available:
        child_length = available
    fraction = get_anchor_fractions(options["anchor"])[axis == "y"]
    return start + before + int((available - child_length) * fraction), child_length
