"""The base of themed widgets. Each reuses a classic peer, and gets its appearance from a style."""

from typing import Any, ClassVar

from .. import widget
from ..commands import Callback
from ..desktop import desktop
from ..errors import TclError
from ..events import Event, EventType
from ..options import Option, OptionTable, optional
from ..peer import Peer
from ..tcl_values import parse_pixels, split_list, to_string
from ..unsupported import add_unsupported_methods
from ..widget_options import create_table
from .style import STYLED_OPTION_NAMES, get_style_table, matches_states, parse_state_spec

_STATE_CHANGES = {
    EventType.Enter: {"active": True, "hover": True},
    EventType.Leave: {"active": False, "hover": False, "pressed": False},
    EventType.ButtonPress: {"pressed": True},
    EventType.ButtonRelease: {"pressed": False},
    EventType.FocusIn: {},
    EventType.FocusOut: {},
}


def _parse_padding(value: object) -> tuple[int, int, int, int]:
    """Return left, top, right and bottom. One that is omitted equals its opposite."""
    lengths = [parse_pixels(word) for word in split_list(value)] or [0]
    if len(lengths) > 4:
        raise TclError("Wrong #elements in padding spec")
    _, top, right, bottom = (*lengths, None, None, None)[:4]
    top = lengths[0] if top is None else top
    return (
        lengths[0],
        top,
        lengths[0] if right is None else right,
        top if bottom is None else bottom,
    )


def create_appearance(base: OptionTable | None, **defaults: Any) -> OptionTable:
    """Return the classic options that a themed peer computes, with its default for each."""
    padding = Option(defaults.pop("padding", 0), _parse_padding)
    return create_table("", base, highlightthickness=0, padding=padding, **defaults)


def create_themed_table(appearance: OptionTable, names: str, **overrides: Any) -> OptionTable:
    """Return the public options: `names` from `appearance`, and those of every themed widget."""
    options = {name: appearance.options[name] for name in names.split()}
    for name in options.keys() & STYLED_OPTION_NAMES:
        options[name] = Option("", optional(options[name].parse))
    shared = {"class_": Option(""), "style": Option("")}
    table = create_table("cursor takefocus", OptionTable(options), **shared, **overrides)
    return OptionTable(table.options)


class ThemedPeer(Peer):
    appearance_table: ClassVar[OptionTable]
    # The style option behind `background`: a field has `fieldbackground`.
    background_name = "background"

    def initialize(self) -> None:
        self.states: set[str] = set()
        super().initialize()

    def get_states(self) -> set[str]:
        flags = {"focus": desktop.focus is self, "selected": getattr(self, "is_selected", False)}
        return self.states | {name for name, is_set in flags.items() if is_set}

    def change_states(self, changes: dict[str, bool]) -> None:
        self.states = {name for name in {*self.states, *changes} if changes.get(name, True)}
        self.refresh()

    def get_style_name(self) -> str:
        style: str = self.values["style"] or self.class_name
        if (orient := self.values.get("orient")) and not self.values["style"]:
            return f"{orient.capitalize()}.{style}"
        return style

    def configure(self, options: dict[str, Any]) -> None:
        if "class" in options:
            raise TclError("attempt to change read-only option")
        super().configure(options)

    def apply_options(self, changed: set[str]) -> None:
        style = self.values["style"]
        if style and not style.rpartition(".")[2].startswith("T"):
            raise TclError(f"Layout {style} not found")
        if "state" in changed and "state" in self.option_table.options:
            self.states -= {"disabled", "readonly"}
            self.states |= {self.values["state"]} & {"disabled", "readonly"}
        self._resolve_appearance()
        super().apply_options(changed)

    def _resolve_appearance(self) -> None:
        """A widget's own option wins over its style, and the style over the default."""
        styles, states = get_style_table(self.app), self.get_states()
        for name, option in self.appearance_table.options.items():
            if name in STYLED_OPTION_NAMES:
                key = self.background_name if name == "background" else name
                value = self.raw_values.get(key, "")
                if not to_string(value):
                    value = styles.find_value(self.get_style_name(), key, states)
                self.values[name] = option.parse(value if to_string(value) else option.default)
            elif name not in self.values:
                self.values[name] = option.parse(option.default)
        self.values["state"] = next((s for s in ("disabled", "readonly") if s in states), "normal")

    def handle_event(self, event: Event) -> None:
        if event.type in _STATE_CHANGES and self.is_interactive and not self.is_disabled:
            self.change_states(_STATE_CHANGES[event.type])
        super().handle_event(event)


class Widget(widget.Widget):
    def __init__(self, master: Any = None, **kw: Any) -> None:
        widget.Widget.__init__(self, master, kw)

    def instate(
        self, statespec: object, callback: Callback | None = None, *args: Any, **kw: Any
    ) -> Any:
        is_match = matches_states(parse_state_spec(statespec), self._require_peer().get_states())
        return callback(*args, **kw) if is_match and callback else is_match

    def state(self, statespec: object = None) -> tuple[str, ...]:
        """With `statespec`, return the spec that reverses the changes."""
        peer = self._require_peer()
        old_states = peer.get_states()
        if statespec is None:
            return tuple(sorted(old_states))
        changes = parse_state_spec(statespec)
        peer.change_states(changes)
        return tuple(
            "!" * is_set + name
            for name, is_set in changes.items()
            if is_set != (name in old_states)
        )


add_unsupported_methods(Widget, "identify")
