"""Groups unchanged items into layers, each painted once onto a bitmap and then copied.

A layer is a run of items that are adjacent in the stacking order. Items that change stay live, and
are painted in each frame, below, between or above the layers. A new layer is merged into the one
below it unless that is much larger, so `n` items need about `log(n)` layers.
"""

from itertools import groupby
from operator import attrgetter
from typing import Any

from .items import Item

# A cost is roughly a number of drawing calls. Copying a layer takes about as long as this many.
MIN_LAYER_COST = 200
BASE_ITEM_COST = 4
MERGE_RATIO = 8
MAX_LAYER_COUNT = 6
# An item that invalidates a layer must then stay unchanged this many times as long to join one.
IDLE_BACKOFF_FACTOR = 4

_get_z_index = attrgetter("z_index")


class Layer:
    def __init__(self, z_index: int) -> None:
        self.z_index = z_index
        self.items: list[Item] = []
        self.cost = 0
        self.is_stale = False
        # The painter's bitmap, and the entries that it must add to it, from the bottom up.
        self.surface: Any = None
        self.unpainted: list[Entry] = []

    def append(self, entry: Entry) -> None:
        items = entry.items if isinstance(entry, Layer) else [entry]
        for item in items:
            item.layer = self
        self.items += items
        self.cost += get_cost(entry)
        self.unpainted.append(entry)


type Entry = Item | Layer


def get_cost(entry: Entry) -> int:
    return entry.cost if isinstance(entry, Layer) else BASE_ITEM_COST + len(entry.coords) // 2


class LayerCache:
    def __init__(self) -> None:
        self.layers: list[Layer] = []
        # An ordered set. Its order is usually the stacking order, which makes sorting cheap.
        self.live_items: dict[Item, None] = {}
        self.frame = 0
        self._cleared_frame = 0

    def mark_changed(self, item: Item) -> None:
        """`item` is new, has changed, or has moved to the top."""
        item.changed_frame = self.frame
        self.live_items[item] = None
        if item.layer:
            item.layer.is_stale = True
            item.layer = None
            item.min_idle_frames *= IDLE_BACKOFF_FACTOR

    def remove(self, item: Item) -> None:
        self.mark_changed(item)
        del self.live_items[item]

    def clear(self) -> None:
        """Discard all layers. None is built in the next frame, as scrolling would waste them."""
        self._cleared_frame = self.frame
        for layer in self.layers:
            layer.is_stale = True

    def plan_frame(self) -> list[Entry]:
        """Return what to paint, from the bottom up."""
        for layer in [layer for layer in self.layers if layer.is_stale]:
            self._dissolve(layer)
        entries: list[Entry] = sorted([*self.layers, *self.live_items], key=_get_z_index)
        if self._cleared_frame != self.frame:
            runs = groupby(entries, self._is_stable)
            entries = [
                entry
                for is_stable, run in runs
                for entry in (self._merge_run(list(run)) if is_stable else run)
            ]
        self.frame += 1
        return entries

    def _is_stable(self, entry: Entry) -> bool:
        return isinstance(entry, Layer) or self.frame - entry.changed_frame >= entry.min_idle_frames

    def _dissolve(self, layer: Layer) -> None:
        self.layers.remove(layer)
        for item in layer.items:
            if item.layer is layer:
                item.layer = None
                self.live_items[item] = None

    def _merge_run(self, run: list[Entry]) -> list[Entry]:
        """Merge the top of `run`, down to the first layer that is much larger than that part."""
        start, cost = len(run), 0
        while start:
            entry = run[start - 1]
            if isinstance(entry, Layer) and entry.cost > MERGE_RATIO * cost:
                break
            start, cost = start - 1, cost + get_cost(entry)
        below = [*self._merge_run(run[: start - 1]), run[start - 1]] if start else []
        merged = run[start:]
        if not merged or not (isinstance(merged[0], Layer) or self._reserve_layer(cost)):
            return below + merged
        layer = merged.pop(0) if isinstance(merged[0], Layer) else Layer(merged[0].z_index)
        assert isinstance(layer, Layer)
        if layer not in self.layers:
            self.layers.append(layer)
        for entry in merged:
            layer.append(entry)
            if isinstance(entry, Layer):
                self.layers.remove(entry)
                layer.is_stale |= entry.is_stale
            else:
                del self.live_items[entry]
        return [*below, layer]

    def _reserve_layer(self, cost: int) -> bool:
        """Return whether a layer of `cost` is worth its memory. It may displace the smallest."""
        if cost < MIN_LAYER_COST or len(self.layers) < MAX_LAYER_COUNT:
            return cost >= MIN_LAYER_COST
        smallest = min(self.layers, key=get_cost)
        if smallest.is_stale or cost <= 2 * smallest.cost:
            return False
        smallest.is_stale = True
        return True
