"""Themed entries: `Entry`, `Combobox` and `Spinbox`."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ..dom import Node
from ..dom_listeners import add_listener
from ..errors import TclError
from ..options import Option, OptionTable
from ..tcl_values import parse_int, split_list, to_string
from ..unsupported import add_unsupported_methods
from ..widget_options import COLOR_OR_EMPTY, COMMAND
from ..widgets import entry, spinbox
from ..widgets.menubutton import render_choices
from .themed import ThemedPeer, Widget, create_appearance, create_themed_table


def _create_field_table(appearance: OptionTable, names: str = "", **overrides: Any) -> OptionTable:
    return create_themed_table(
        appearance,
        f"""{names} exportselection font foreground invalidcommand textvariable validate
        validatecommand xscrollcommand""",
        background=COLOR_OR_EMPTY,
        cursor="xterm",
        justify="left",
        show=Option(""),
        state=Option("normal"),
        width=20,
        **overrides,
    )


class EntryPeer(ThemedPeer, entry.EntryPeer):
    class_name = "TEntry"
    background_name = "fieldbackground"
    appearance_table = create_appearance(entry.EntryPeer.option_table)
    option_table = _create_field_table(appearance_table)
    text_padding = 3

    def get_relief(self) -> str:
        return "themed"

    def get_option(self, name: str) -> Any:
        """A list is returned as a tuple."""
        if name == "values" and self.values["values"]:
            return tuple(map(to_string, split_list(self.raw_values[name])))
        return super().get_option(name)


class Entry(Widget, entry.Entry):
    _peer_class = EntryPeer

    def validate(self) -> bool:
        peer = self._require_peer()
        return bool(peer.validate("forced", peer.text))


add_unsupported_methods(Entry, "bbox")


class ComboboxPeer(EntryPeer):
    """A transparent `<select>` covers the arrow, or the whole widget if it is read-only."""

    class_name = "TCombobox"
    button_width = spinbox.ARROW_WIDTH_PX
    option_table = _create_field_table(
        EntryPeer.appearance_table,
        height=Option(10, parse_int, has_effect=False),
        postcommand=COMMAND,
        values=Option("", spinbox.parse_values),
    )

    def create_content(self, node: Node) -> None:
        super().create_content(node)
        self._input = self.control
        Node("span", node, {"class": "tk-arrow"})
        self._select = Node("select", node, {"class": "tk-overlay"})
        for event_type in ("pointerenter", "focus"):
            add_listener(self._select.element, event_type, self._on_approach)

    def _on_approach(self, _dom_event: Any) -> None:
        """A `<select>` has no event before it opens, so `postcommand` runs when it may."""
        self.app.loop.post_event(lambda: self.is_destroyed or self.invoke_command("postcommand"))

    def read_dom_event(self, dom_event: Any) -> Callable[[], object] | None:
        if getattr(dom_event.target, "tagName", "") not in ("SELECT", "OPTION"):
            return super().read_dom_event(dom_event)
        if dom_event.type != "change":
            return None
        return partial(self._choose_value, self.values["values"][int(dom_event.target.value)])

    def _choose_value(self, value: str) -> None:
        self.set_text(value)
        self.send_virtual_event("ComboboxSelected")

    def get_focus_node(self) -> Node | None:
        return self.control if self.is_editable or not self.control else self._select

    def render(self) -> None:
        super().render()
        assert self.control
        style = {"left": "auto", "width": self.button_width + self.inset}
        self._select.set_style((style if self.is_editable else {}) | {"cursor": "default"})
        self._select.set_flag("disabled", self.is_disabled)
        self._select.set_attributes({"aria-label": self.find_label_text()})
        if not self.is_editable:
            self.control.set_attributes({"tabindex": -1})
        render_choices(self._select, dict(enumerate(self.values["values"])), self.text)


class _SettableEntry(Entry):
    def set(self, value: object) -> None:
        self._require_peer().set_text(to_string(value))


class Combobox(_SettableEntry):
    _peer_class = ComboboxPeer

    def current(self, newindex: object = None) -> Any:
        peer = self._require_peer()
        values = peer.values["values"]
        if newindex is None:
            return values.index(peer.text) if peer.text in values else -1
        index = len(values) - 1 if newindex == "end" else parse_int(newindex)
        if not 0 <= index < len(values):
            raise TclError(f"Index {newindex} out of range")
        peer.set_text(values[index])
        return ""


class SpinboxPeer(EntryPeer, spinbox.SpinboxPeer):
    class_name = "TSpinbox"
    appearance_table = create_appearance(spinbox.SpinboxPeer.option_table)
    option_table = _create_field_table(
        appearance_table, "command format from increment to values wrap"
    )

    def apply_range(self, changed: set[str]) -> None:
        """A themed spinbox starts empty, and keeps its text when the range changes."""


class Spinbox(_SettableEntry):
    _peer_class = SpinboxPeer
