"""The methods of `Canvas` that edit a text's characters, or a line's or polygon's points."""

from typing import Any

from ..errors import TclError
from ..tcl_values import to_string
from .arguments import read_arguments
from .items import TextItem
from .items.editable import EditableItem
from .peer import CanvasPeer


def _find_editable_items(peer: CanvasPeer, tag_or_id: object) -> list[EditableItem]:
    return [item for item in peer.display_list.find(tag_or_id) if isinstance(item, EditableItem)]


def _find_text_items(peer: CanvasPeer, tag_or_id: object) -> list[TextItem]:
    return [item for item in peer.display_list.find(tag_or_id) if isinstance(item, TextItem)]


def _find_selection_index(
    peer: CanvasPeer, tag_or_id: object, index: object
) -> tuple[TextItem, int]:
    peer.require_alive()
    for item in _find_text_items(peer, tag_or_id):
        return item, item.parse_index(index)
    raise TclError(f'can\'t find an indexable and selectable item "{to_string(tag_or_id)}"')


class EditingMethods:
    _tk_peer: Any

    def index(self, *args: Any) -> int:
        tag_or_id, index = read_arguments(self._tk_peer, args, "index tagOrId string")
        for item in _find_editable_items(self._tk_peer, tag_or_id):
            return item.parse_index(index)
        raise TclError(f'can\'t find an indexable item "{to_string(tag_or_id)}"')

    def insert(self, *args: Any) -> None:
        peer = self._tk_peer
        tag_or_id, index, value = read_arguments(peer, args, "insert tagOrId beforeThis string")
        for item in _find_editable_items(peer, tag_or_id):
            item.insert(item.parse_index(index), value)
            peer.display_list.mark_moved(item)

    def dchars(self, *args: Any) -> None:
        peer = self._tk_peer
        args = read_arguments(peer, args, "dchars tagOrId first ?last?")
        for item in _find_editable_items(peer, args[0]):
            item.delete_range(item.parse_index(args[1]), item.parse_index(args[-1]))
            peer.display_list.mark_moved(item)

    def icursor(self, *args: Any) -> None:
        tag_or_id, index = read_arguments(self._tk_peer, args, "icursor tagOrId index")
        for item in _find_text_items(self._tk_peer, tag_or_id):
            item.cursor_index = item.parse_index(index)
            self._tk_peer.display_list.mark_changed(item)

    def focus(self, *args: Any) -> Any:
        """Get or set the item that receives keys. `focus_set` gives the widget the focus."""
        args = read_arguments(self._tk_peer, args, "focus ?tagOrId?")
        editing = self._tk_peer.display_list.editing
        if not args:
            return editing.focus_item.id if editing.focus_item else ""
        items = _find_text_items(self._tk_peer, args[0])
        if items or not to_string(args[0]):
            editing.set_focus(items[0] if items else None, editing.has_focus)
        return ""

    def select_adjust(self, tagOrId: object, index: object) -> None:
        position = _find_selection_index(self._tk_peer, tagOrId, index)
        self._tk_peer.display_list.editing.adjust_selection(*position)

    def select_clear(self) -> None:
        self._tk_peer.require_alive()
        self._tk_peer.display_list.editing.clear_selection()

    def select_from(self, tagOrId: object, index: object) -> None:
        position = _find_selection_index(self._tk_peer, tagOrId, index)
        self._tk_peer.display_list.editing.set_anchor(*position)

    def select_item(self) -> int | None:
        self._tk_peer.require_alive()
        item = self._tk_peer.display_list.editing.get_selected_item()
        return item.id if item else None

    def select_to(self, tagOrId: object, index: object) -> None:
        position = _find_selection_index(self._tk_peer, tagOrId, index)
        self._tk_peer.display_list.editing.select_to(*position)
