"""`Menu` and its entries. `menu_view` shows them."""

import re
from typing import Any

from ..desktop import desktop
from ..dom import Node
from ..errors import TclError
from ..event_loop import loop
from ..options import Option, OptionTable, choice, merge_options, optional
from ..peer import Peer
from ..tcl_values import parse_boolean, parse_choice, parse_int, to_string
from ..unsupported import add_unsupported_methods
from ..variable_store import get_cell
from ..widget import Widget
from ..widget_options import (
    COLOR_OR_EMPTY,
    COMMAND,
    IMAGE,
    SHARED_OPTIONS,
    create_table,
    format_option,
    parse_length,
)
from .menu_view import MenuBar, popups

_COMMAND_OPTIONS = create_table(
    "command state underline",
    accelerator=Option(""),
    activebackground=COLOR_OR_EMPTY._replace(has_effect=False),
    activeforeground=COLOR_OR_EMPTY._replace(has_effect=False),
    background=COLOR_OR_EMPTY,
    bitmap=Option("", is_supported=False),
    columnbreak=Option(0, parse_boolean, has_effect=False),
    compound=SHARED_OPTIONS["compound"],
    font=Option("", optional(SHARED_OPTIONS["font"].parse)),
    foreground=COLOR_OR_EMPTY,
    hidemargin=Option(0, parse_boolean, has_effect=False),
    image=IMAGE,
    label=Option(""),
)
_TOGGLE_OPTIONS = create_table(
    "variable",
    _COMMAND_OPTIONS,
    indicatoron=Option(1, parse_boolean, has_effect=False),
    selectcolor=COLOR_OR_EMPTY._replace(has_effect=False),
    selectimage=IMAGE._replace(is_supported=False),
)
_ENTRY_TABLES: dict[str, OptionTable] = {
    "cascade": create_table("", _COMMAND_OPTIONS, menu=Option("")),
    "checkbutton": create_table("", _TOGGLE_OPTIONS, offvalue=Option("0"), onvalue=Option("1")),
    "command": _COMMAND_OPTIONS,
    "radiobutton": create_table("", _TOGGLE_OPTIONS, value=Option(""), variable="selectedButton"),
    "separator": create_table("", background=COLOR_OR_EMPTY),
    # It is not shown, but it takes index 0.
    "tearoff": create_table("state", background=COLOR_OR_EMPTY),
}


class MenuEntry:
    def __init__(self, kind: str, options: dict[str, Any]) -> None:
        self.kind, self.option_table = kind, _ENTRY_TABLES[kind]
        self.raw_values: dict[str, Any] = {}
        self.values: dict[str, Any] = {}
        defaults = {name: option.default for name, option in self.option_table.options.items()}
        label = options.get("label", "")
        label_defaults = {"radiobutton": {"value": label}, "checkbutton": {"variable": label}}
        self.configure(defaults | label_defaults.get(kind, {}) | options)
        if kind == "checkbutton" and get_cell(self.raw_values["variable"]).value is None:
            get_cell(self.raw_values["variable"]).write_value(self.raw_values["offvalue"])

    def configure(self, options: dict[str, Any]) -> None:
        for name, (raw_value, value) in self.option_table.parse_options(options).items():
            self.raw_values[name], self.values[name] = raw_value, value

    @property
    def is_selected(self) -> bool | None:
        """None for an entry that has no selected state."""
        if "variable" not in self.values:
            return None
        name = "onvalue" if self.kind == "checkbutton" else "value"
        return bool(get_cell(self.raw_values["variable"]).text == self.values[name])

    def invoke(self) -> Any:
        if self.values.get("state") == "disabled":
            return ""
        if self.is_selected is not None:
            toggled_name = "offvalue" if self.is_selected else "onvalue"
            value = self.raw_values.get("value", self.raw_values.get(toggled_name))
            get_cell(self.raw_values["variable"]).write_value(value)
        command = self.values.get("command")
        return loop.run_callback(command) if command else ""


class MenuPeer(Peer):
    class_name = "Menu"
    option_table = create_table(
        "activebackground activeforeground background disabledforeground foreground",
        activeborderwidth=Option(1, parse_length, has_effect=False),
        borderwidth=Option(1, parse_length, has_effect=False),
        cursor="arrow",
        font="TkMenuFont",
        postcommand=COMMAND,
        relief=SHARED_OPTIONS["relief"]._replace(default="raised", has_effect=False),
        selectcolor=SHARED_OPTIONS["foreground"]._replace(has_effect=False),
        takefocus="0",
        tearoff=Option(1, parse_boolean),
        tearoffcommand=COMMAND._replace(is_supported=False),
        title=Option(""),
        type=Option("normal", choice("type", "menubar", "normal", "tearoff")),
    )

    def initialize(self) -> None:
        self.entries: list[MenuEntry] = []

    def apply_options(self, changed: set[str]) -> None:
        self.entries = [entry for entry in self.entries if entry.kind != "tearoff"]
        if self.values["tearoff"]:
            self.entries.insert(0, MenuEntry("tearoff", {}))

    def schedule_render(self) -> None:
        """A menu has no element of its own. The widgets that show it render it."""
        for peer in desktop.peers_by_id.values():
            if peer.values.get("menu") == self.path:
                peer.schedule_render()

    def on_destroy(self) -> None:
        self.schedule_render()
        popups.close_menus()

    def create_menu_bar(self, node: Node, window: Peer) -> MenuBar:
        return MenuBar(node, window)

    def parse_index(self, index: object, *, is_insertion: bool = False) -> int | None:
        """`index` is a number, a keyword, or a glob pattern for a label."""
        text, last_index = to_string(index), len(self.entries) - (not is_insertion)
        if text in ("active", "none"):
            return None
        if text in ("end", "last") or text.isdecimal():
            number = min(int(text), last_index) if text.isdecimal() else last_index
            return None if number < 0 else number
        pattern = re.escape(text).replace(r"\*", ".*").replace(r"\?", ".")
        for number, entry in enumerate(self.entries):
            if "label" in entry.values and re.fullmatch(pattern, entry.values["label"]):
                return number
        raise TclError(f'bad menu entry index "{text}"')

    def find_entry(self, index: object) -> MenuEntry | None:
        number = self.parse_index(index)
        return None if number is None else self.entries[number]

    def insert_entry(self, index: object, kind: object, options: dict[str, Any]) -> None:
        number = max(self.parse_index(index, is_insertion=True) or 0, self.values["tearoff"])
        kind = parse_choice(kind, list(_ENTRY_TABLES)[:-1], "menu entry type")
        self.entries.insert(number, MenuEntry(kind, options))
        self.schedule_render()


class Menu(Widget):
    _peer_class = MenuPeer

    def add(self, itemType: object, cnf: Any = None, **kw: Any) -> None:
        self._require_peer().insert_entry("end", itemType, merge_options(cnf, kw))

    def insert(self, index: object, itemType: object, cnf: Any = None, **kw: Any) -> None:
        self._require_peer().insert_entry(index, itemType, merge_options(cnf, kw))

    def delete(self, index1: object, index2: object = None) -> None:
        peer = self._require_peer()
        first, last = (
            peer.parse_index(index1),
            peer.parse_index(index1 if index2 is None else index2),
        )
        is_past_end = to_string(index1).isdecimal() and parse_int(index1) >= len(peer.entries)
        if first is not None and last is not None and not is_past_end:
            del peer.entries[max(first, peer.values["tearoff"]) : last + 1]
            peer.schedule_render()

    def entrycget(self, index: object, option: str) -> Any:
        entry = self._require_peer().find_entry(index)
        return format_option(entry, entry.option_table.resolve_name(option)) if entry else ""

    def entryconfigure(self, index: object, cnf: Any = None, **kw: Any) -> None:
        peer = self._require_peer()
        if entry := peer.find_entry(index):
            entry.configure(merge_options(cnf, kw))
            peer.schedule_render()

    entryconfig = entryconfigure

    def index(self, index: object) -> Any:
        return self._require_peer().parse_index(index)

    def invoke(self, index: object) -> Any:
        entry = self._require_peer().find_entry(index)
        return entry.invoke() if entry else ""

    def type(self, index: object) -> str:
        entry = self._require_peer().find_entry(index)
        return str(entry.kind) if entry else ""

    def post(self, x: object, y: object) -> None:
        popups.open_at_screen_position(self._require_peer(), parse_int(x), parse_int(y))

    def tk_popup(self, x: object, y: object, entry: object = "") -> None:
        Menu.post(self, x, y)

    def unpost(self) -> None:
        popups.close_menus()


def _add_entry_methods(kind: str) -> None:
    def add_entry(self: Menu, cnf: Any = None, **kw: Any) -> None:
        Menu.add(self, kind, cnf, **kw)

    def insert_entry(self: Menu, index: object, cnf: Any = None, **kw: Any) -> None:
        Menu.insert(self, index, kind, cnf, **kw)

    for verb, method in {"add": add_entry, "insert": insert_entry}.items():
        method.__qualname__ = f"Menu.{verb}_{kind}"
        setattr(Menu, f"{verb}_{kind}", method)


for _kind in list(_ENTRY_TABLES)[:-1]:
    _add_entry_methods(_kind)
add_unsupported_methods(Menu, "activate xposition yposition")
