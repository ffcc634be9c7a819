"""The items of one canvas: their ids, tags, options and stacking order."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any

from .. import browser
from ..tcl_values import to_string
from .geometry import INSIDE, OVERLAPPING, UNREACHABLE, Bounds, Box, expand_box
from .items import Item, LineItem, TextItem
from .items.item import WindowHost
from .layer_cache import LayerCache
from .tag_expressions import compile_expression
from .text_editing import TextEditing

CURRENT_TAG = "current"

_get_z_index = attrgetter("z_index")


class DisplayList:
    # Assigned by the widget.
    windows: WindowHost

    def __init__(self, on_first_change: Callable[[], None]) -> None:
        # By id, from the bottom up.
        self.items: dict[int, Item] = {}
        self.cache = LayerCache()
        self.state = "normal"
        self.editing: TextEditing[TextItem] = TextEditing(self.mark_changed)
        # The item under the pointer.
        self.current_item: Item | None = None
        # `on_first_change` is called when this becomes True. The owner resets it.
        self.is_changed = False
        self._on_first_change = on_first_change
        self._items_by_tag: dict[str, set[Item]] = {}
        self._last_id = 0
        self._top_z_index = 0

    def allocate_id(self) -> int:
        self._last_id += 1
        return self._last_id

    def add(self, item: Item) -> None:
        item.on_configure()
        self.put_on_top(item)
        for tag in item.values["tags"]:
            self._items_by_tag.setdefault(tag, set()).add(item)

    def remove(self, item: Item) -> None:
        if item.values["tags"]:
            self.set_tags(item, ())
        del self.items[item.id]
        self.cache.remove(item)
        self.editing.forget_item(item)
        self.notify_change()
        if self.current_item is item:
            self.current_item = None

    def set_coords(self, item: Item, coords: list[float]) -> None:
        """Takes ownership of `coords`."""
        if coords != item.coords:
            if type(item) is LineItem:
                item.locate_new_points(len(coords) // 2, browser.hooks.find_location_id)
            item.set_coords(coords)
            self.mark_moved(item)

    def move_item(self, item: Item, dx: float, dy: float) -> None:
        if dx or dy:
            item.move(dx, dy)
            self.mark_moved(item)

    def mark_moved(self, item: Item) -> None:
        """Call after a change to the coordinates alone."""
        item.bounds = None
        if item.changed_frame != self.cache.frame:
            self.cache.mark_changed(item)
        if not self.is_changed:
            self.notify_change()

    def mark_changed(self, item: Item) -> None:
        # An image or a font can outlive an item that it notifies.
        if item.id in self.items:
            item.style = None
            self.mark_moved(item)

    def mark_all_changed(self) -> None:
        for item in self.items.values():
            item.style = item.bounds = None
        self.invalidate_layers()

    def invalidate_layers(self) -> None:
        self.cache.clear()
        self.notify_change()

    def notify_change(self) -> None:
        if not self.is_changed:
            self.is_changed = True
            self._on_first_change()

    def configure(self, item: Item, options: dict[str, Any]) -> None:
        """As in Tk, the options before an invalid one take effect. None is no value."""
        is_changed = False
        try:
            for name, value in options.items():
                if value is None:
                    continue
                if name not in item.values:
                    name = item.resolve_option(name.removesuffix("_"))
                parsed = item.options[name].parse(value)
                if parsed == item.values[name]:
                    continue
                if name == "tags" and item.id in self.items:
                    self.set_tags(item, parsed)
                else:
                    item.set_value(name, parsed)
                    is_changed = True
        finally:
            if is_changed and item.id in self.items:
                self.mark_changed(item)
                item.on_configure()

    def set_tags(self, item: Item, tags: tuple[str, ...]) -> None:
        for tag in set(item.values["tags"]):
            self._items_by_tag[tag].remove(item)
            if not self._items_by_tag[tag]:
                del self._items_by_tag[tag]
        item.set_value("tags", tags)
        for tag in tags:
            self._items_by_tag.setdefault(tag, set()).add(item)

    def add_tag(self, item: Item, tag: str) -> None:
        if tag not in item.values["tags"]:
            self.set_tags(item, (*item.values["tags"], tag))

    def remove_tag(self, item: Item, tag: str) -> None:
        if tag in item.values["tags"]:
            self.set_tags(item, tuple(each for each in item.values["tags"] if each != tag))

    def find(self, tag_or_id: object) -> list[Item]:
        """Return the matching items, from the bottom up."""
        if type(tag_or_id) is not int:
            text = tag_or_id if type(tag_or_id) is str else to_string(tag_or_id)
            if not (text.isascii() and text.isdecimal()):
                return self._find_by_tag(text)
            tag_or_id = int(text)
        item = self.items.get(tag_or_id)
        return [item] if item else []

    def _find_by_tag(self, text: str) -> list[Item]:
        if text == "all":
            return list(self.items.values())
        if predicate := compile_expression(text):
            return [item for item in self.items.values() if predicate(item.values["tags"])]
        return sorted(self._items_by_tag.get(text, ()), key=_get_z_index) if text else []

    def put_on_top(self, item: Item) -> None:
        """`item` must not be in `items`."""
        self.items[item.id] = item
        item.z_index = self._top_z_index = self._top_z_index + 1
        self.mark_moved(item)

    def raise_to_top(self, items: Iterable[Item]) -> None:
        for item in items:
            if item.z_index != self._top_z_index:
                del self.items[item.id]
                self.put_on_top(item)

    def restack(self, items: list[Item], z_index: float) -> None:
        """Move `items` to where `z_index` lies among the other items."""
        moved = set(items)
        order = sorted(
            self.items.values(), key=lambda item: z_index if item in moved else item.z_index
        )
        if order != list(self.items.values()):
            self.items.clear()
            for self._top_z_index, item in enumerate(order, 1):
                item.z_index = self._top_z_index
                self.items[item.id] = item
            self.invalidate_layers()

    def find_neighbor(self, item: Item, step: int) -> list[Item]:
        """Return the next item above (`step` is 1) or below (-1), if there is one."""
        order = list(self.items.values())
        index = order.index(item) + step
        return order[index : index + 1] if index >= 0 else []

    def list_near(self, area: Box) -> list[Item]:
        """Return the items that are not hidden, and whose bounds are within a pixel of `area`."""
        left, top, right, bottom = _round_search_area(area)
        return [
            item
            for item in self.items.values()
            if (bounds := item.bounds or item.get_bounds())[0] < right
            and bounds[2] > left
            and bounds[1] < bottom
            and bounds[3] > top
            and item.state != "hidden"
        ]

    def find_in_area(self, area: Box, *, is_enclosed: bool) -> list[Item]:
        minimum = INSIDE if is_enclosed else OVERLAPPING
        return [item for item in self.list_near(area) if item.classify(area) >= minimum]

    def find_closest(self, x: float, y: float, halo: float, start: Item | None) -> list[Item]:
        """Of equally close items, return the topmost below `start`, or else the topmost."""
        order = list(self.items.values())
        start_index = order.index(start) if start else 0
        closest, closest_distance = [], UNREACHABLE
        left, top, right, bottom = _round_search_area(expand_box((x, y, x, y), UNREACHABLE))
        for item in order[start_index:] + order[:start_index]:
            bounds = item.bounds or item.get_bounds()
            is_near = (
                bounds[0] < right and bounds[2] > left and bounds[1] < bottom and bounds[3] > top
            )
            if is_near and item.state != "hidden":
                distance = max(item.compute_distance(x, y) - halo, 0)
                if distance <= closest_distance:
                    closest, closest_distance = [item], distance
                    left, top, right, bottom = _round_search_area(
                        expand_box((x, y, x, y), distance + halo)
                    )
        return closest

    def pick_item(self, x: float, y: float, halo: float) -> Item | None:
        """Return the topmost item that responds to the pointer at a point."""
        for item in reversed(self.list_near((x - halo, y - halo, x + halo, y + halo))):
            if item.state != "disabled" and item.compute_distance(x, y) <= halo:
                return item
        return None


def _round_search_area(area: Box) -> Bounds:
    left, top, right, bottom = (
        int(max(-UNREACHABLE, min(each, UNREACHABLE))) for each in expand_box(area, 1)
    )
    return left, top, right, bottom


def compute_total_bounds(items: Iterable[Item]) -> Bounds | None:
    boxes = [box for item in items if (box := item.get_bounds())[0] < box[2] and box[1] < box[3]]
    if len(boxes) < 2:
        return boxes[0] if boxes else None
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)
