"""The searches of `Canvas.find` and `Canvas.addtag`."""

from typing import Any

from ..errors import TclError
from ..tcl_values import parse_choice, parse_distance
from .arguments import create_usage_error, parse_area, read_arguments
from .items import Item
from .peer import CanvasPeer

_SEARCH_PARAMETERS = {
    "above": "tagOrId",
    "all": "",
    "below": "tagOrId",
    "closest": "x y ?halo? ?start?",
    "enclosed": "x1 y1 x2 y2",
    "overlapping": "x1 y1 x2 y2",
    "withtag": "tagOrId",
}


def search_items(peer: CanvasPeer, command: str, arguments: tuple[Any, ...]) -> list[Item]:
    """`arguments` start with the name of the search. `command` precedes it in an error message."""
    name = parse_choice(arguments[0], list(_SEARCH_PARAMETERS), "search command")
    usage = f"{name} {_SEARCH_PARAMETERS[name]}".strip()
    try:
        values = read_arguments(peer, arguments[1:], usage)
    except TclError:
        raise create_usage_error(peer, f"{command} {usage}") from None
    display_list = peer.display_list
    if name in ("enclosed", "overlapping"):
        return display_list.find_in_area(parse_area(values), is_enclosed=name == "enclosed")
    if name == "closest":
        x, y, halo = map(parse_distance, (*values, 0)[:3])
        if halo < 0:
            raise TclError(f'can\'t have negative halo value "{halo:f}"')
        starts = display_list.find(values[3]) if values[3:] else []
        return display_list.find_closest(x, y, halo, starts[0] if starts else None)
    items = display_list.find(values[0] if values else "all")
    if items and name == "above":
        return display_list.find_neighbor(items[-1], 1)
    return display_list.find_neighbor(items[0], -1) if items and name == "below" else items
