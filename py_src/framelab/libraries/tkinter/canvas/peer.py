"""The implementation behind `Canvas`: its options, its view, and when it is painted."""

from typing import Any

from .. import browser, graphics
from ..dom import Node
from ..errors import TclError
from ..event_loop import loop
from ..events import Event, EventType
from ..options import Option, choice
from ..peer import Peer
from ..tcl_values import parse_boolean, parse_float, parse_pixels, split_list, to_string
from ..widget_options import create_table, parse_length
from .display_list import DisplayList
from .embedded_windows import EmbeddedWindows
from .item_events import ItemEvents
from .items import Item, WindowItem
from .items.options import OFFSET
from .surface import Surface
from .viewport import ScrollAxis

# A little less than one frame of the display.
MIN_PAINT_INTERVAL_MS = 14
_ITEM_OPTIONS = {
    "insertbackground",
    "insertwidth",
    "selectbackground",
    "selectborderwidth",
    "selectforeground",
    "state",
}


def _parse_scroll_region(value: object) -> tuple[int, ...]:
    if not to_string(value):
        return ()
    try:
        left, top, right, bottom = map(parse_pixels, split_list(value))
    except ValueError:
        raise TclError(f'bad scrollRegion "{to_string(value)}"') from None
    return left, top, right, bottom


class CanvasPeer(Peer):
    class_name = "Canvas"
    is_fast_forwarding = False
    option_table = create_table(
        """background cursor highlightbackground highlightcolor highlightthickness insertbackground
        insertborderwidth insertofftime insertontime relief selectbackground selectforeground
        takefocus xscrollcommand yscrollcommand""",
        borderwidth=0,
        closeenough=Option(1, parse_float),
        confine=Option(1, parse_boolean),
        height=Option("7c", parse_pixels),
        insertwidth=Option(2, parse_pixels),
        offset=Option("0,0", OFFSET.parse, has_effect=False),
        scrollregion=Option("", _parse_scroll_region),
        selectborderwidth=Option(1, parse_pixels),
        state=Option("normal", choice("-state value", "normal", "hidden", "disabled")),
        width=Option("10c", parse_pixels),
        xscrollincrement=Option(0, parse_length),
        yscrollincrement=Option(0, parse_length),
    )

    def initialize(self) -> None:
        self.display_list = DisplayList(self._on_first_change)
        self.windows = self.display_list.windows = EmbeddedWindows(
            self, self.display_list.mark_changed
        )
        self.item_events = ItemEvents(self.display_list, self._pick_item)
        self.axes = {"x": ScrollAxis(), "y": ScrollAxis()}
        self._surface: Surface | None = None
        self._needs_paint = False
        # Whether Tk would have redrawn since the last paint, as it does whenever it is idle.
        self._has_been_idle = False
        self._last_paint_ms = -float(MIN_PAINT_INTERVAL_MS)

    def apply_options(self, changed: set[str]) -> None:
        values, display_list = self.values, self.display_list
        self.request_size(values["width"] + 2 * self.inset, values["height"] + 2 * self.inset)
        if changed & _ITEM_OPTIONS:
            editing, display_list.state = display_list.editing, values["state"]
            editing.cursor_color, editing.cursor_width = (
                values["insertbackground"],
                values["insertwidth"],
            )
            editing.selection_background = values["selectbackground"]
            editing.selection_foreground = values["selectforeground"]
            editing.selection_border = values["selectborderwidth"]
            display_list.mark_all_changed()
        self.on_resize()

    def get_option(self, name: str) -> Any:
        """Unlike most widgets, a canvas reports each option as the string of its parsed value."""
        value = self.values[name]
        return to_string(value if isinstance(value, int | float) else super().get_option(name))

    def on_destroy(self) -> None:
        self.delete_items(self.display_list.find("all"))
        self._surface = None

    def delete_items(self, items: list[Item]) -> None:
        for item in items:
            if type(item) is WindowItem:
                self.windows.release_window(item)
            self.item_events.bindings.remove_tag(item.id)
            self.display_list.remove(item)

    # The view.

    @property
    def origin(self) -> tuple[int, int]:
        return self.axes["x"].origin, self.axes["y"].origin

    def on_resize(self) -> None:
        region = self.values["scrollregion"]
        for index, (name, axis) in enumerate(self.axes.items()):
            axis.size, axis.inset = (self.width, self.height)[index], self.inset
            axis.region = region[index::2] or (0, 0)
            axis.is_confined = bool(region and self.values["confine"])
            axis.increment = self.values[f"{name}scrollincrement"]
        self.update_view()

    def update_view(self) -> None:
        for axis in self.axes.values():
            axis.set_origin(axis.origin)
        self.notify_scroll()
        self.display_list.notify_change()

    def get_view(self, axis: str) -> tuple[float, float]:
        return self.axes[axis].get_fractions()

    def move_view(self, axis: str, fraction: float) -> None:
        self.axes[axis].move_to(fraction)
        self.update_view()

    def scroll_view(self, axis: str, count: int, unit: str) -> None:
        self.axes[axis].scroll(count, unit)
        self.update_view()

    # Events.

    def handle_event(self, event: Event) -> None:
        if event.type in (EventType.FocusIn, EventType.FocusOut):
            editing = self.display_list.editing
            editing.set_focus(editing.focus_item, event.type is EventType.FocusIn)
        else:
            self.item_events.handle_event(event)

    def _pick_item(self, event: Event) -> Item | None:
        x, y = self.origin
        return self.display_list.pick_item(x + event.x, y + event.y, self.values["closeenough"])

    def get_selected_text(self) -> str:
        item = self.display_list.editing.get_selected_item()
        first, last = item.selection if item and item.selection else (0, 0)
        return item.values["text"][first : last + 1] if item else ""

    # Painting.

    def _on_first_change(self) -> None:
        self._needs_paint = True
        loop.call_when_idle(self._on_idle)
        browser.hooks.request_paint(self._on_stage_paint)

    def _on_idle(self) -> None:
        if self.is_destroyed:
            return
        self.display_list.is_changed, self._has_been_idle = False, True
        # Picking visits every item, which a long turtle drawing cannot afford in each frame.
        if self.item_events.has_bindings:
            self.item_events.update_current_item()
        self.windows.arrange_windows(*self.origin)
        is_due = browser.hooks.get_time_ms() - self._last_paint_ms >= MIN_PAINT_INTERVAL_MS
        # Until it has a node, the canvas is not on the page, and may still change its size.
        if is_due and self.node and not self.is_fast_forwarding:
            self.paint_changes()
        else:
            browser.hooks.request_paint(self._on_stage_paint)

    def _on_stage_paint(self) -> None:
        """A program that erases after `update` and then sleeps must not show the erased canvas."""
        if self._has_been_idle or browser.hooks.is_tracing() or not browser.hooks.is_blocked():
            self.paint_changes()

    def paint_changes(self) -> None:
        if self._needs_paint and self.is_mapped and not self.is_destroyed and graphics.is_available:
            self._needs_paint = self._has_been_idle = self.display_list.is_changed = False
            self._last_paint_ms = browser.hooks.get_time_ms()
            size = self.width, self.height
            self.get_surface().paint(size, self.origin, self.values["background"])

    def get_surface(self) -> Surface:
        if self._surface is None:
            self._surface = Surface(self.display_list)
            browser.hooks.add_tracing_listener(self._repaint_all)
        return self._surface

    def _repaint_all(self) -> None:
        """A restored checkpoint may have `is_changed` set, with no paint requested."""
        self.display_list.cache.clear()
        self._on_first_change()

    def create_content(self, node: Node) -> None:
        if graphics.is_available:
            node.element.append(self.get_surface().element)

    def render(self) -> None:
        super().render()
        self._on_stage_paint()
