"""`Canvas`. The methods that animations call in each frame have a fast path for one item's id."""

from typing import Any

from .. import browser
from ..desktop import desktop
from ..errors import COMMAND_MESSAGE, TclError, create_unsupported_error
from ..tcl_values import flatten, parse_distance, parse_float, parse_int, parse_pixels, to_string
from ..unsupported import add_unsupported_methods
from ..widget import Widget, XView, YView
from .arguments import NUMBER_TYPES, create_usage_error, parse_coords, read_arguments, split_options
from .display_list import compute_total_bounds
from .editing_methods import EditingMethods
from .figures import Figure, create_figure
from .items import ITEM_CLASSES, Item
from .peer import CanvasPeer
from .tag_methods import TagMethods

_SAME_NAMED_SUBCOMMANDS = "addtag bbox coords delete dtag find gettags move moveto scale type"
_SUBCOMMAND_METHODS = {name: name for name in _SAME_NAMED_SUBCOMMANDS.split()} | {
    "lower": "tag_lower",
    "raise": "tag_raise",
}


def _create_item(peer: CanvasPeer, type_name: str, args: tuple[Any, ...], options: Any) -> int:
    peer.require_alive()
    if not (args and NUMBER_TYPES.issuperset(map(type, args))):
        args = flatten(args)
        if isinstance(args[-1], dict):
            args, options = args[:-1], args[-1] | options
        if not args and not options:
            raise create_usage_error(peer, f"create {type_name} coords ?arg ...?")
        args, positional_options = split_options(args)
        options = positional_options | options
    display_list = peer.display_list
    item = ITEM_CLASSES[type_name](display_list, display_list.allocate_id())
    if item.coordinate_count == 2 < len(args):
        raise TclError(f'unknown option "{to_string(args[2])}"')
    item.set_coords(parse_coords(item, args))
    item.location_id = browser.hooks.find_location_id()
    if options:
        display_list.configure(item, options)
    display_list.add(item)
    return item.id


def _move_items(peer: CanvasPeer, items: list[Item], dx: float, dy: float) -> None:
    for item in items:
        peer.display_list.move_item(item, dx, dy)


def _to_canvas_coordinate(peer: CanvasPeer, axis: str, *arguments: object) -> float:
    position, *spacing = read_arguments(peer, arguments, f"canvas{axis} screen{axis} ?gridspacing?")
    grid_spacing = parse_distance(spacing[0]) if spacing else 0
    return peer.axes[axis].to_canvas_coordinate(parse_pixels(position), grid_spacing)


class Canvas(TagMethods, EditingMethods, Widget, XView, YView):
    _peer_class = CanvasPeer

    def _create(self, itemType: str, args: tuple[Any, ...], kw: dict[str, Any]) -> int:
        """Private in tkinter, but widely used to add methods such as `create_circle`."""
        return _create_item(self._tk_peer, itemType, args, kw)

    def create_arc(self, *args: Any, **kw: Any) -> int:
        return _create_item(self._tk_peer, "arc", args, kw)

    def create_bitmap(self, *args: Any, **kw: Any) -> int:
        return _create_item(self._tk_peer, "bitmap", args, kw)

    def create_image(self, *args: Any, **kw: Any) -> int:
        return _create_item(self._tk_peer, "image", args, kw)

    def create_line(self, *args: Any, **kw: Any) -> int:
        return _create_item(self._tk_peer, "line", args, kw)

    def create_oval(self, *args: Any, **kw: Any) -> int:
        return _create_item(self._tk_peer, "oval", args, kw)

    def create_polygon(self, *args: Any, **kw: Any) -> int:
        return _create_item(self._tk_peer, "polygon", args, kw)

    def create_rectangle(self, *args: Any, **kw: Any) -> int:
        return _create_item(self._tk_peer, "rectangle", args, kw)

    def create_text(self, *args: Any, **kw: Any) -> int:
        return _create_item(self._tk_peer, "text", args, kw)

    def create_window(self, *args: Any, **kw: Any) -> int:
        return _create_item(self._tk_peer, "window", args, kw)

    def delete(self, *args: Any) -> None:
        peer = self._tk_peer
        for tag_or_id in read_arguments(peer, args, "delete ?tagOrId ...?"):
            peer.delete_items(peer.display_list.find(tag_or_id))

    def type(self, tagOrId: object) -> str | None:
        read_arguments(self._tk_peer, (tagOrId,), "type tag")
        items = self._tk_peer.display_list.find(tagOrId)
        return items[0].type_name if items else None

    def coords(self, *args: Any) -> list[float]:
        peer = self._tk_peer
        item = peer.display_list.items.get(args[0]) if args and type(args[0]) is int else None
        if item is None:
            args = read_arguments(peer, flatten(args), "coords tagOrId ?x y x y ...?")
            item = next(iter(peer.display_list.find(args[0])), None)
            if item is None:
                return []
        values = args[1:]
        if values and not NUMBER_TYPES.issuperset(map(type, values)):
            values = flatten(values)
        if not values:
            return item.coords.copy()  # type: ignore[no-any-return]
        peer.display_list.set_coords(item, parse_coords(item, values))
        return []

    def move(self, *args: Any) -> None:
        peer = self._tk_peer
        if len(args) == 3 and type(args[0]) is int:
            item, dx, dy = peer.display_list.items.get(args[0]), args[1], args[2]
            if item and type(dx) in NUMBER_TYPES and type(dy) in NUMBER_TYPES:
                peer.display_list.move_item(item, dx, dy)
                return
        tag_or_id, *distances = read_arguments(peer, args, "move tagOrId xAmount yAmount")
        dx, dy = map(parse_distance, distances)
        _move_items(peer, peer.display_list.find(tag_or_id), dx, dy)

    def moveto(self, tagOrId: object, x: object = "", y: object = "") -> None:
        """Positions the top left corner of the first item's `bbox`."""
        peer = self._tk_peer
        read_arguments(peer, (tagOrId, x, y), "moveto tagOrId x y")
        targets = [None if each == "" else parse_distance(each) for each in (x, y)]
        if items := peer.display_list.find(tagOrId):
            corner = items[0].get_bounds()
            dx, dy = (0 if each is None else each - corner[n] for n, each in enumerate(targets))
            _move_items(peer, items, dx, dy)

    def scale(self, *args: Any) -> None:
        peer = self._tk_peer
        args = read_arguments(peer, args, "scale tagOrId xOrigin yOrigin xScale yScale")
        numbers = [*map(parse_distance, args[1:3]), *map(parse_float, args[3:])]
        if 0 in numbers[2:]:
            raise TclError("scale factor cannot be zero")
        for item in peer.display_list.find(args[0]):
            item.scale(*numbers)
            peer.display_list.mark_moved(item)

    def bbox(self, *args: Any) -> tuple[int, int, int, int] | None:
        peer = self._tk_peer
        tags = read_arguments(peer, args, "bbox tagOrId ?tagOrId ...?")
        return compute_total_bounds([item for tag in tags for item in peer.display_list.find(tag)])

    def itemcget(self, tagOrId: object, option: str) -> str:
        read_arguments(self._tk_peer, (tagOrId, "" + option), "itemcget tagOrId option")
        for item in self._tk_peer.display_list.find(tagOrId):
            return str(item.format_option(item.resolve_option(option)))
        return ""

    def itemconfigure(self, tagOrId: Any, cnf: Any = None, **kw: Any) -> Any:
        display_list = self._tk_peer.display_list
        if kw and cnf is None and type(tagOrId) is int and tagOrId in display_list.items:
            return display_list.configure(display_list.items[tagOrId], kw)
        self._tk_peer.require_alive()
        tag_or_id, *extra = flatten([tagOrId]) or [""]
        items = display_list.find(tag_or_id)
        if items and extra:
            raise TclError(f'unknown option "{to_string(extra[0])}"')
        if isinstance(cnf, str):
            return items[0].describe_option(items[0].resolve_option(cnf)) if items else ()
        if cnf is None and not kw:
            return {name: item.describe_option(name) for item in items[:1] for name in item.options}
        options = dict(cnf or {}) | kw
        for item in items:
            display_list.configure(item, options)
        return None

    itemconfig = itemconfigure

    def canvasx(self, screenx: object, gridspacing: object = None) -> float:
        return _to_canvas_coordinate(self._tk_peer, "x", screenx, gridspacing)

    def canvasy(self, screeny: object, gridspacing: object = None) -> float:
        return _to_canvas_coordinate(self._tk_peer, "y", screeny, gridspacing)

    def scan_mark(self, x: object, y: object) -> None:
        self._tk_peer.require_alive()
        for axis, position in zip(
            self._tk_peer.axes.values(), [parse_int(x), parse_int(y)], strict=True
        ):
            axis.mark_scan(position)

    def scan_dragto(self, x: object, y: object, gain: object = 10) -> None:
        self._tk_peer.require_alive()
        for axis, position in zip(
            self._tk_peer.axes.values(), [parse_int(x), parse_int(y)], strict=True
        ):
            axis.drag_scan(position, parse_int(gain))
        self._tk_peer.update_view()

    def _call_subcommand(self, name: str, *args: str) -> Any:
        """Serves `canvas.tk.call(canvas._w, name, ...)`, by which old programs reach `moveto`."""
        if name not in _SUBCOMMAND_METHODS:
            raise create_unsupported_error(f"{self._w} {name}", COMMAND_MESSAGE)
        result = getattr(Canvas, _SUBCOMMAND_METHODS[name])(self, *args)
        return "" if result is None else result

    # For checks.

    def _export_figures(self) -> list[Figure]:
        """Return the items that paint something, from the bottom up."""
        peer = self._tk_peer
        figures = (create_figure(item, peer.origin) for item in peer.display_list.items.values())
        return [figure for figure in figures if figure]

    def _get_element(self) -> Any:
        """Return the `<canvas>`, with all changes painted."""
        self._tk_peer.paint_changes()
        return self._tk_peer.get_surface().element

    def _get_background(self) -> str:
        return str(self._tk_peer.values["background"])


add_unsupported_methods(Canvas, "postscript")


def set_fast_forward(is_enabled: bool) -> None:
    """While no one watches, paint only when the stage is idle, and not in each `update`."""
    CanvasPeer.is_fast_forwarding = is_enabled


def list_canvases() -> list[Canvas]:
    """Return the canvases that have not been destroyed, oldest first."""
    return [peer.widget for peer in desktop.peers_by_id.values() if isinstance(peer, CanvasPeer)]
