"""The geometry manager of the widgets in a canvas's window items."""

from collections.abc import Callable

from ..errors import TclError
from ..peer import Peer
from .items import Item


class EmbeddedWindows:
    name = "canvas"

    def __init__(self, container: Peer, mark_changed: Callable[[Item], None]) -> None:
        self.container = container
        self._mark_changed = mark_changed
        self._items_by_child: dict[Peer, Item] = {}

    def get_requested_size(self, item: Item) -> tuple[int, int]:
        child = self.container.app.get_peer(item.values["window"])
        return child.requested_width, child.requested_height

    def attach_window(self, item: Item) -> None:
        """Manage the widget that the item's `window` option names, in place of its previous one."""
        path = item.values["window"]
        item.set_value("window", "")
        child = self.container.app.get_peer(path) if path else None
        if child is None or self._items_by_child.get(child) is not item:
            self.release_window(item)
            if child:
                self._validate_child(child)
                child.set_manager(None)
                self._items_by_child[child] = item
                child.set_manager(self)
        item.set_value("window", path)

    def _validate_child(self, child: Peer) -> None:
        container = self.container
        is_related = any(each is child.parent for each in container.walk_ancestors())
        if child is container or child.toplevel is not container.toplevel or not is_related:
            raise TclError(f"can't use {child.path} in a window item of this canvas")

    def release_window(self, item: Item) -> None:
        for child in [child for child, owner in self._items_by_child.items() if owner is item]:
            child.set_manager(None)

    def on_request(self, child: Peer) -> None:
        self._mark_changed(self._items_by_child[child])

    def remove(self, child: Peer) -> None:
        item = self._items_by_child.pop(child)
        item.set_value("window", "")
        self._mark_changed(item)

    def arrange_windows(self, origin_x: int, origin_y: int) -> None:
        """As in Tk, a widget that is wholly out of view is unmapped."""
        for child, item in list(self._items_by_child.items()):
            left, top, right, bottom = item.get_bounds()
            x, y, width, height = left - origin_x, top - origin_y, right - left, bottom - top
            is_in_view = -width < x < self.container.width and -height < y < self.container.height
            if item.state != "hidden":
                child.set_geometry(x, y, width, height)
            child.set_mapped(is_in_view and item.state != "hidden")
