"""The public methods of the geometry managers, for containers and for their children."""

from typing import Any

from ..options import merge_options, parse_anchor
from ..peer import Peer
from ..tcl_values import parse_boolean, parse_int, parse_pixels
from .grid import GridLayout
from .layout import Layout, describe_child
from .pack import PackLayout
from .place import PlaceLayout


def _require_peer(widget: Any, command: str) -> Peer:
    peer: Peer = widget._tk_peer
    peer.require_alive(command)
    return peer


def _get_layout[T: Layout](widget: Any, layout_class: type[T]) -> T:
    return layout_class.get_instance(_require_peer(widget, layout_class.name))


def _access_propagation(layout: Layout, flag: object) -> bool | None:
    if flag is None:
        return layout.is_propagating
    layout.is_propagating = parse_boolean(flag)
    layout.schedule_update()
    return None


def _access_tracks(layout: GridLayout, axis: str, index: object, cnf: Any, keywords: Any) -> Any:
    if isinstance(cnf, str):
        return layout.describe_track(axis, index)[cnf.removeprefix("-")]
    if options := merge_options(cnf, keywords):
        return layout.configure_tracks(axis, index, options)
    return layout.describe_track(axis, index)


class ContainerMethods:
    def pack_propagate(self, flag: object = None) -> bool | None:
        return _access_propagation(_get_layout(self, PackLayout), flag)

    def pack_slaves(self) -> list[Any]:
        return [child.widget for child in _get_layout(self, PackLayout).children]

    def place_slaves(self) -> list[Any]:
        return [child.widget for child in reversed(_get_layout(self, PlaceLayout).children)]

    def grid_propagate(self, flag: object = None) -> bool | None:
        return _access_propagation(_get_layout(self, GridLayout), flag)

    def grid_slaves(self, row: object = None, column: object = None) -> list[Any]:
        layout = _get_layout(self, GridLayout)
        return [
            child.widget
            for child in reversed(layout.children)
            if (row is None or parse_int(row) in layout.get_track_range(child, "y"))
            and (column is None or parse_int(column) in layout.get_track_range(child, "x"))
        ]

    def grid_anchor(self, anchor: object = None) -> None:
        if anchor is not None:
            layout = _get_layout(self, GridLayout)
            layout.anchor = parse_anchor(anchor)
            layout.schedule_update()

    def grid_bbox(
        self, column: Any = None, row: Any = None, col2: Any = None, row2: Any = None
    ) -> tuple[int, int, int, int]:
        layout = _get_layout(self, GridLayout)
        if column is None or row is None:
            column, row, col2, row2 = 0, 0, layout.count_tracks("x"), layout.count_tracks("y")
        elif col2 is None or row2 is None:
            col2, row2 = column, row
        x, width = layout.get_extent("x", parse_int(column), parse_int(col2))
        y, height = layout.get_extent("y", parse_int(row), parse_int(row2))
        return x, y, width, height

    def grid_columnconfigure(self, index: object, cnf: Any = None, **kw: Any) -> Any:
        return _access_tracks(_get_layout(self, GridLayout), "x", index, cnf, kw)

    def grid_rowconfigure(self, index: object, cnf: Any = None, **kw: Any) -> Any:
        return _access_tracks(_get_layout(self, GridLayout), "y", index, cnf, kw)

    def grid_location(self, x: object, y: object) -> tuple[int, int]:
        layout = _get_layout(self, GridLayout)
        return layout.find_track("x", parse_pixels(x)), layout.find_track("y", parse_pixels(y))

    def grid_size(self) -> tuple[int, int]:
        layout = _get_layout(self, GridLayout)
        return layout.count_tracks("x"), layout.count_tracks("y")

    propagate = pack_propagate
    slaves = content = pack_content = pack_slaves
    place_content, grid_content = place_slaves, grid_slaves
    anchor, size = grid_anchor, grid_size
    columnconfigure, rowconfigure = grid_columnconfigure, grid_rowconfigure
    # Subclasses replace it with a method that has other parameters.
    bbox: Any = grid_bbox


class Pack:
    def pack_configure(self, cnf: Any = None, **kw: Any) -> None:
        PackLayout.configure_child(_require_peer(self, "pack"), merge_options(cnf, kw))

    def pack_forget(self) -> None:
        PackLayout.forget_child(self._tk_peer)

    def pack_info(self) -> dict[str, Any]:
        peer = _require_peer(self, "pack")
        return describe_child(PackLayout.require_owner(peer), peer)

    _tk_peer: Any
    pack, forget, info = pack_configure, pack_forget, pack_info


class Place:
    def place_configure(self, cnf: Any = None, **kw: Any) -> None:
        peer = _require_peer(self, "place")
        if options := merge_options(cnf, kw):
            PlaceLayout.configure_child(peer, options)

    def place_forget(self) -> None:
        PlaceLayout.forget_child(_require_peer(self, "place"))

    def place_info(self) -> dict[str, Any]:
        peer = _require_peer(self, "place")
        layout = PlaceLayout.find_owner(peer)
        return layout.describe_child(peer) if layout else {}

    place = place_configure


class Grid:
    def grid_configure(self, cnf: Any = None, **kw: Any) -> None:
        GridLayout.configure_child(_require_peer(self, "grid"), merge_options(cnf, kw))

    def grid_forget(self) -> None:
        GridLayout.forget_child(_require_peer(self, "grid"))

    def grid_remove(self) -> None:
        GridLayout.hide_child(_require_peer(self, "grid"))

    def grid_info(self) -> dict[str, Any]:
        peer = _require_peer(self, "grid")
        layout = GridLayout.find_owner(peer)
        return describe_child(layout, peer) if layout else {}

    grid = grid_configure
    location = ContainerMethods.grid_location
