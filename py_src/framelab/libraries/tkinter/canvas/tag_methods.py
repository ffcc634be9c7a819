"""The methods of `Canvas` that search for items, and change their tags, order and bindings."""

from typing import Any

from ..errors import TclError
from ..tcl_values import to_string
from .arguments import read_arguments
from .items import Item
from .peer import CanvasPeer
from .searches import search_items


def _find(peer: CanvasPeer, *arguments: Any) -> tuple[int, ...]:
    arguments = read_arguments(peer, arguments, "find searchCommand ?arg ...?")
    return tuple([item.id for item in search_items(peer, "find", arguments)])


def _add_tag(peer: CanvasPeer, *arguments: Any) -> None:
    tag, *search = read_arguments(peer, arguments, "addtag tag searchCommand ?arg ...?")
    for item in search_items(peer, f"addtag {to_string(tag)}", tuple(search)):
        peer.display_list.add_tag(item, to_string(tag))


def _find_reference(peer: CanvasPeer, tag_or_id: object, noun: str) -> list[Item]:
    if items := peer.display_list.find(tag_or_id):
        return items
    raise TclError(f'{noun} "{to_string(tag_or_id)}" doesn\'t match any items')


class TagMethods:
    _tk_peer: Any

    def find(self, *args: Any) -> tuple[int, ...]:
        return _find(self._tk_peer, *args)

    def find_above(self, tagOrId: object) -> tuple[int, ...]:
        return _find(self._tk_peer, "above", tagOrId)

    def find_all(self) -> tuple[int, ...]:
        return _find(self._tk_peer, "all")

    def find_below(self, tagOrId: object) -> tuple[int, ...]:
        return _find(self._tk_peer, "below", tagOrId)

    def find_closest(
        self, x: object, y: object, halo: object = None, start: object = None
    ) -> tuple[int, ...]:
        return _find(self._tk_peer, "closest", x, y, halo, start)

    def find_enclosed(self, x1: object, y1: object, x2: object, y2: object) -> tuple[int, ...]:
        return _find(self._tk_peer, "enclosed", x1, y1, x2, y2)

    def find_overlapping(self, x1: object, y1: object, x2: object, y2: object) -> tuple[int, ...]:
        return _find(self._tk_peer, "overlapping", x1, y1, x2, y2)

    def find_withtag(self, tagOrId: object) -> tuple[int, ...]:
        return _find(self._tk_peer, "withtag", tagOrId)

    def addtag(self, *args: Any) -> None:
        _add_tag(self._tk_peer, *args)

    def addtag_above(self, newtag: object, tagOrId: object) -> None:
        _add_tag(self._tk_peer, newtag, "above", tagOrId)

    def addtag_all(self, newtag: object) -> None:
        _add_tag(self._tk_peer, newtag, "all")

    def addtag_below(self, newtag: object, tagOrId: object) -> None:
        _add_tag(self._tk_peer, newtag, "below", tagOrId)

    def addtag_closest(
        self, newtag: object, x: object, y: object, halo: object = None, start: object = None
    ) -> None:
        _add_tag(self._tk_peer, newtag, "closest", x, y, halo, start)

    def addtag_enclosed(
        self, newtag: object, x1: object, y1: object, x2: object, y2: object
    ) -> None:
        _add_tag(self._tk_peer, newtag, "enclosed", x1, y1, x2, y2)

    def addtag_overlapping(
        self, newtag: object, x1: object, y1: object, x2: object, y2: object
    ) -> None:
        _add_tag(self._tk_peer, newtag, "overlapping", x1, y1, x2, y2)

    def addtag_withtag(self, newtag: object, tagOrId: object) -> None:
        _add_tag(self._tk_peer, newtag, "withtag", tagOrId)

    def dtag(self, *args: Any) -> None:
        args = read_arguments(self._tk_peer, args, "dtag tagOrId ?tagToDelete?")
        display_list = self._tk_peer.display_list
        for item in display_list.find(args[0]):
            display_list.remove_tag(item, to_string(args[-1]))

    def gettags(self, *args: Any) -> tuple[str, ...]:
        (tag_or_id,) = read_arguments(self._tk_peer, args, "gettags tagOrId")
        items = self._tk_peer.display_list.find(tag_or_id)
        return items[0].values["tags"] if items else ()

    def tag_raise(self, *args: Any) -> None:
        peer = self._tk_peer
        display_list = peer.display_list
        if len(args) != 1 or type(args[0]) is not int or peer.is_destroyed:
            args = read_arguments(peer, args, "raise tagOrId ?aboveThis?")
        if len(args) == 1:
            display_list.raise_to_top(display_list.find(args[0]))
        else:
            z_index = _find_reference(peer, args[1], "tagOrId")[-1].z_index
            display_list.restack(display_list.find(args[0]), z_index + 0.5)

    def tag_lower(self, *args: Any) -> None:
        peer = self._tk_peer
        args = read_arguments(peer, args, "lower tagOrId ?belowThis?")
        z_index = _find_reference(peer, args[1], "tagOrId")[0].z_index if args[1:] else 0
        peer.display_list.restack(peer.display_list.find(args[0]), z_index - 0.5)

    lift = tkraise = tag_raise
    lower = tag_lower

    def tag_bind(
        self, tagOrId: object, sequence: str | None = None, func: Any = None, add: Any = None
    ) -> Any:
        read_arguments(self._tk_peer, (tagOrId,), "bind tagOrId ?sequence? ?command?")
        return self._tk_peer.item_events.bind(tagOrId, sequence, func, add)

    def tag_unbind(self, tagOrId: object, sequence: str, funcid: str | None = None) -> None:
        read_arguments(self._tk_peer, (tagOrId,), "bind tagOrId ?sequence? ?command?")
        events = self._tk_peer.item_events
        events.bindings.unbind(events.resolve_key(tagOrId), sequence, funcid)
