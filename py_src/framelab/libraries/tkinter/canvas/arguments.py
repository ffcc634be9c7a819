"""Converts the arguments of `Canvas` methods, as tkinter and Tk do between them."""

from collections.abc import Sequence
from typing import Any

from ..errors import TclError
from ..peer import Peer
from ..tcl_values import parse_distance, split_list, to_string
from .geometry import Box
from .items import Item, RectangleItem

NUMBER_TYPES = frozenset({int, float})


def read_arguments(peer: Peer, arguments: tuple[Any, ...], usage: str) -> tuple[Any, ...]:
    """Return `arguments` up to the first None, once their number matches `usage`.

    In `usage`, a command is followed by its parameters. Optional ones are between question marks.
    """
    peer.require_alive()
    count = next((index for index, each in enumerate(arguments) if each is None), len(arguments))
    required, _, optional = usage.partition("?")
    min_count = len(required.split()) - 1
    if count < min_count or (count > min_count + len(optional.split()) and "..." not in optional):
        raise create_usage_error(peer, usage)
    return arguments[:count]


def create_usage_error(peer: Peer, usage: str) -> TclError:
    return TclError(f'wrong # args: should be "{peer.path} {usage}"')


def parse_coords(item: Item, values: Sequence[Any]) -> list[float]:
    """`values` are the coordinates, or one string that lists them."""
    if len(values) == 1:
        values = split_list(values[0])
        if item.coordinate_count not in (0, len(values)) and not isinstance(item, RectangleItem):
            raise TclError(
                f"wrong # coordinates: expected {item.coordinate_count}, got {len(values)}"
            )
    item.validate_coordinate_count(len(values))
    return list(
        map(float if NUMBER_TYPES.issuperset(map(type, values)) else parse_distance, values)
    )


def split_options(values: tuple[Any, ...]) -> tuple[tuple[Any, ...], dict[str, Any]]:
    """Separate coordinates from options that follow them in Tcl's form: `"-fill", "red"`."""
    for index, value in enumerate(values[1:], 1):
        if type(value) is str and value[:1] == "-" and value[1:2].islower():
            words = values[index:]
            if len(words) % 2:
                raise TclError(f'value for "{to_string(words[-1])}" missing')
            names = [to_string(word).removeprefix("-") for word in words[::2]]
            return values[:index], dict(zip(names, words[1::2], strict=True))
    return values, {}


def parse_area(values: Sequence[Any]) -> Box:
    x1, y1, x2, y2 = map(parse_distance, values)
    return min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)
