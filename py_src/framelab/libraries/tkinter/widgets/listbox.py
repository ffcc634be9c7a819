"""`Listbox`. Only the rows in view are rendered."""

import re
from collections.abc import Iterable
from typing import Any

from ..desktop import desktop
from ..dom import Node, escape_html, format_element, format_style, get_font_style
from ..errors import TclError
from ..event_patterns import BUTTON_1_MASK, CONTROL_MASK, META_MASK, SHIFT_MASK
from ..events import Event, EventType
from ..options import Option, OptionTable, choice, merge_options
from ..peer import Peer
from ..tcl_values import parse_int, split_list, to_string
from ..unsupported import add_unsupported_methods
from ..user_input import user_input
from ..widget import Widget, XView, YView
from ..widget_options import ALIASES, COLOR_OR_EMPTY, VARIABLE, create_table

WHEEL_ROW_COUNT = 3
_ITEM_OPTIONS = OptionTable(
    dict.fromkeys(
        ("background", "foreground", "selectbackground", "selectforeground"), COLOR_OR_EMPTY
    ),
    ALIASES,
)


class Item:
    def __init__(self, value: object) -> None:
        is_number = type(value) in (int, float)
        self.value = value if is_number or type(value) is tuple else to_string(value)
        self.is_selected = False
        # The raw and the parsed value of each option that is set.
        self.options: dict[str, tuple[Any, Any]] = {}


class ListboxPeer(Peer):
    class_name = "Listbox"
    is_interactive = is_focused_by_click = True
    option_table = create_table(
        """borderwidth cursor disabledforeground exportselection font foreground highlightbackground
        highlightcolor highlightthickness selectbackground selectborderwidth selectforeground
        setgrid takefocus xscrollcommand yscrollcommand""",
        activestyle=Option("dotbox", choice("activestyle", "dotbox", "none", "underline")),
        background="#ffffff",
        height=10,
        justify="left",
        listvariable=VARIABLE,
        relief="sunken",
        selectmode=Option("browse"),
        state=Option("normal", choice("state", "disabled", "normal")),
        width=20,
    )

    def initialize(self) -> None:
        self.items: list[Item] = []
        self.active_index = self.anchor_index = self.top_index = self._scroll_x = 0
        self._is_writing_variable = False

    @property
    def row_height(self) -> int:
        return self.font.linespace + 1

    @property
    def visible_row_count(self) -> int:
        height = self.height if self.is_mapped else self.requested_height
        return max((height - 2 * self.inset) // self.row_height, 1)

    def _measure_items(self) -> int:
        return max((self.font.measure(to_string(item.value)) for item in self.items), default=0)

    def apply_options(self, changed: set[str]) -> None:
        if "listvariable" in changed:
            self.watch_variable("listvariable", self._read_variable)
            if (cell := self.values["listvariable"]) and cell.value is not None:
                self._read_variable()
        digit_width = self.font.measure("0")
        columns = max(self.values["width"], 0) or -(-self._measure_items() // digit_width) or 1
        rows = max(self.values["height"], 0) or len(self.items) or 1
        margin = 2 * self.inset
        self.request_size(columns * digit_width + margin, rows * self.row_height + margin)
        self.on_resize()

    def on_resize(self) -> None:
        self.scroll_to_row(self.top_index)

    def _read_variable(self) -> None:
        if self._is_writing_variable:
            return
        old_items = self.items
        self.items = [Item(value) for value in split_list(self.values["listvariable"].value)]
        for item, old_item in zip(self.items, old_items, strict=False):
            item.is_selected, item.options = old_item.is_selected, old_item.options
        self.refresh()

    def replace_items(self, start: int, end: int, values: Iterable[object]) -> None:
        if self.is_disabled:
            return
        old_count = len(self.items)
        self.items[start:end] = map(Item, values)

        def shift_index(index: int) -> int:
            shifted = index + len(self.items) - old_count if index >= end else min(index, start)
            return max(min(shifted, len(self.items) - 1), 0)

        self.active_index = shift_index(self.active_index) if old_count else 0
        self.anchor_index = shift_index(self.anchor_index) if old_count else 0
        if start < self.top_index:
            self.top_index = shift_index(self.top_index)
        if cell := self.values["listvariable"]:
            self._is_writing_variable = True
            cell.write_value([item.value for item in self.items])
            self._is_writing_variable = False
        self.refresh()

    def parse_index(self, index: object, *, is_insertion: bool = False) -> int:
        text = to_string(index)
        end_index = len(self.items) - (not is_insertion)
        names = {"active": self.active_index, "anchor": self.anchor_index, "end": end_index}
        if text in names:
            return names[text]
        if match := re.fullmatch(r"@-?\d+,(-?\d+)", text):
            return self.find_row(int(match[1]))
        try:
            return parse_int(text)
        except TclError:
            message = f'bad listbox index "{text}": must be active, anchor, end, @x,y, or a number'
            raise TclError(message) from None

    def parse_range(self, first: object, last: object) -> tuple[int, int]:
        """Return the slice bounds for the inclusive indices `first` and `last`."""
        start, end = self.parse_index(first), self.parse_index(first if last is None else last)
        return max(start, 0), max(end + 1, start, 0)

    def clamp_index(self, index: int) -> int:
        return max(min(index, len(self.items) - 1), 0)

    def find_row(self, y: int) -> int:
        row = min(max((y - self.inset) // self.row_height, 0), self.visible_row_count)
        return min(self.top_index + row, len(self.items) - 1)

    def select_rows(self, first: int, last: int, is_selected: bool) -> None:
        if not self.is_disabled:
            for item in self.items[max(min(first, last), 0) : max(first, last, -1) + 1]:
                item.is_selected = is_selected
            self.schedule_render()

    def get_selected_text(self) -> str:
        return "\n".join(to_string(item.value) for item in self.items if item.is_selected)

    def scroll_to_row(self, index: int) -> None:
        self.top_index = max(min(index, len(self.items) - self.visible_row_count), 0)
        self.notify_scroll()
        self.schedule_render()

    def reveal_row(self, index: int) -> None:
        """Scroll a near row to the edge of the view, and a far one to its middle."""
        index, count = self.clamp_index(index), self.visible_row_count
        distance = index - min(max(index, self.top_index), self.top_index + count - 1)
        is_near = abs(distance) <= count // 3
        self.scroll_to_row(self.top_index + distance if is_near else index - (count - 1) // 2)

    def _get_extent(self, axis: str) -> tuple[int, int, int]:
        """Return the view's start and length, and the content's length, in rows or in pixels."""
        if axis == "y":
            return self.top_index, self.visible_row_count, len(self.items)
        return self._scroll_x, self.width - 2 * self.inset, self._measure_items()

    def _scroll_to(self, axis: str, start: int) -> None:
        if axis == "x":
            _, length, total = self._get_extent(axis)
            self._scroll_x = max(min(start, total - length), 0)
        self.scroll_to_row(start if axis == "y" else self.top_index)

    def get_view(self, axis: str) -> tuple[float, float]:
        start, length, total = self._get_extent(axis)
        return (start / total, min((start + length) / total, 1.0)) if total else (0.0, 1.0)

    def move_view(self, axis: str, fraction: float) -> None:
        self._scroll_to(axis, int(fraction * self._get_extent(axis)[2] + 0.5))

    def scroll_view(self, axis: str, count: int, unit: str) -> None:
        start, length, _ = self._get_extent(axis)
        step = 1 if axis == "y" else self.font.measure("0")
        self._scroll_to(
            axis, start + count * (max(length - 2 * step, step) if unit == "pages" else step)
        )

    def scroll_to_index(self, axis: str, index: object) -> None:
        is_row = axis == "y"
        self._scroll_to(
            axis, self.parse_index(index) if is_row else parse_int(index) * self.font.measure("0")
        )

    def run_default_action(self, event: Event) -> None:
        mode = self.values["selectmode"]
        if event.type is EventType.MouseWheel:
            self.scroll_view("y", WHEEL_ROW_COUNT * (-1 if event.delta > 0 else 1), "units")
        elif event.type is EventType.FocusIn:
            user_input.listen_for_keys()
        elif self.is_disabled or not self.items:
            return
        elif event.type is EventType.ButtonPress and event.num == 1:
            desktop.set_focus(self)
            self._choose_row(self.find_row(event.y), event.state)
        elif event.type is EventType.Motion and event.state & BUTTON_1_MASK:
            index = self.find_row(event.y)
            if mode in ("browse", "extended") and index != self.active_index:
                self._choose_row(index, SHIFT_MASK)
        elif event.type is EventType.KeyPress:
            steps = {"Up": -1, "Down": 1, "Home": -len(self.items), "End": len(self.items)}
            if event.keysym == "space":
                self._choose_row(self.active_index, event.state)
            elif event.keysym in steps:
                self.active_index = self.clamp_index(self.active_index + steps[event.keysym])
                self.reveal_row(self.active_index)
                if mode in ("browse", "extended"):
                    self._choose_row(self.active_index, event.state & SHIFT_MASK)

    def _choose_row(self, index: int, modifiers: int) -> None:
        mode = self.values["selectmode"]
        is_extended = mode == "extended"
        if not (is_extended and modifiers & SHIFT_MASK):
            self.anchor_index = index
        self.active_index = index
        if mode == "multiple" or (is_extended and modifiers & (CONTROL_MASK | META_MASK)):
            self.select_rows(index, index, not self.items[index].is_selected)
        else:
            self.select_rows(0, len(self.items), False)
            self.select_rows(self.anchor_index, index, True)
        self.send_virtual_event("ListboxSelect")

    def create_content(self, node: Node) -> None:
        self.control = Node("div", node, {"class": "tk-list", "role": "listbox"})

    def render(self) -> None:
        super().render()
        assert self.control
        values = self.values
        color = values["disabledforeground" if self.is_disabled else "foreground"]
        style = {"line-height": self.row_height, "color": color, "text-align": values["justify"]}
        self.control.set_style(get_font_style(self.font) | style | {"text-indent": -self._scroll_x})
        indices = range(len(self.items))[self.top_index :][: self.visible_row_count + 1]
        active_id = f"tk-{self.id}-{self.active_index}" if self.active_index in indices else None
        is_multiple = values["selectmode"] in ("multiple", "extended")
        self.control.set_attributes(
            {
                "aria-label": self.find_label_text(),
                "aria-activedescendant": active_id,
                "aria-multiselectable": str(is_multiple).lower(),
            }
        )
        self.control.set_html("".join(map(self._format_row, indices)))

    def _format_row(self, index: int) -> str:
        item = self.items[index]
        colors = self.values | {name: css for name, (_, css) in item.options.items() if css}
        prefix = "select" * item.is_selected
        style = {"height": self.row_height, "background": colors[f"{prefix}background"]}
        style["color"] = None if self.is_disabled else colors[f"{prefix}foreground"]
        is_marked = index == self.active_index and self.values["activestyle"] != "none"
        attributes = {
            "id": f"tk-{self.id}-{index}",
            "role": "option",
            "aria-selected": str(item.is_selected).lower(),
            "aria-posinset": index + 1,
            "aria-setsize": len(self.items),
            "data-active": "" if is_marked else None,
            "style": format_style(style),
        }
        return format_element("div", attributes, escape_html(to_string(item.value)))


def _require_item(peer: ListboxPeer, index: object) -> Item:
    if not 0 <= (number := peer.parse_index(index)) < len(peer.items):
        raise TclError(f'item number "{to_string(index)}" out of range')
    return peer.items[number]


class Listbox(Widget, XView, YView):
    _peer_class = ListboxPeer

    def insert(self, index: object, *elements: object) -> None:
        peer = self._require_peer()
        start = min(max(peer.parse_index(index, is_insertion=True), 0), len(peer.items))
        peer.replace_items(start, start, [value for value in elements if value is not None])

    def delete(self, first: object, last: object = None) -> None:
        peer = self._require_peer()
        peer.replace_items(*peer.parse_range(first, last), ())

    def get(self, first: object, last: object = None) -> Any:
        peer = self._require_peer()
        values = tuple(item.value for item in peer.items[slice(*peer.parse_range(first, last))])
        return values if last is not None else next(iter(values), "")

    def size(self) -> int:  # type: ignore[override]
        return len(self._require_peer().items)

    def index(self, index: object) -> int:
        return int(self._require_peer().parse_index(index, is_insertion=True))

    def nearest(self, y: object) -> int:
        return int(self._require_peer().find_row(parse_int(y)))

    def see(self, index: object) -> None:
        peer = self._require_peer()
        peer.reveal_row(peer.parse_index(index))

    def activate(self, index: object) -> None:
        peer = self._require_peer()
        peer.active_index = peer.clamp_index(peer.parse_index(index))
        peer.schedule_render()

    def curselection(self) -> tuple[int, ...]:
        return tuple(i for i, item in enumerate(self._require_peer().items) if item.is_selected)

    def selection_anchor(self, index: object) -> None:
        peer = self._require_peer()
        peer.anchor_index = peer.clamp_index(peer.parse_index(index))

    def selection_clear(self, first: object, last: object = None) -> None:
        peer = self._require_peer()
        end = peer.parse_index(first if last is None else last)
        peer.select_rows(peer.parse_index(first), end, False)

    def selection_set(self, first: object, last: object = None) -> None:
        peer = self._require_peer()
        end = peer.parse_index(first if last is None else last)
        peer.select_rows(peer.parse_index(first), end, True)

    def selection_includes(self, index: object) -> bool:
        return self._require_peer().parse_index(index) in Listbox.curselection(self)

    def itemcget(self, index: object, option: str) -> Any:
        item = _require_item(self._require_peer(), index)
        return item.options.get(_ITEM_OPTIONS.resolve_name(option), ("",))[0]

    def itemconfigure(self, index: object, cnf: Any = None, **kw: Any) -> None:
        peer = self._require_peer()
        _require_item(peer, index).options |= _ITEM_OPTIONS.parse_options(merge_options(cnf, kw))
        peer.schedule_render()

    itemconfig = itemconfigure
    select_anchor, select_clear = selection_anchor, selection_clear
    select_includes, select_set = selection_includes, selection_set


add_unsupported_methods(Listbox, "bbox scan_dragto scan_mark")
