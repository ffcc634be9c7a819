"""`Style`. All themes look the same: styles set only colours, fonts, padding and the like."""

from collections.abc import Iterator
from typing import Any

from ..application import Application, get_default_root
from ..errors import TclError
from ..options import merge_options
from ..tcl_values import split_list, to_string
from ..unsupported import add_unsupported_methods, report_no_effect
from ..widget_options import DEFAULT_BACKGROUND

STATE_NAMES = """active disabled focus pressed selected background alternate invalid readonly
    hover"""
THEME_NAMES = ("clam", "alt", "default", "classic")
# Worksheets that were written on Windows or macOS name these.
_NATIVE_THEME_NAMES = ("aqua", "vista", "winnative", "xpnative")
STYLED_OPTION_NAMES = frozenset(
    """anchor background borderwidth fieldbackground font foreground justify padding relief
    selectbackground selectforeground thickness troughcolor width wraplength""".split()  # noqa: SIM905
)


def parse_state_spec(spec: object) -> dict[str, bool]:
    """Return whether each state that `spec` names, such as `!disabled`, must be set."""
    states = {}
    for word in map(to_string, split_list(spec)):
        if word.removeprefix("!") not in STATE_NAMES.split():
            raise TclError(f"Invalid state name {word.removeprefix('!')}")
        states[word.removeprefix("!")] = not word.startswith("!")
    return states


def matches_states(spec: dict[str, bool], states: set[str]) -> bool:
    return all((name in states) == is_set for name, is_set in spec.items())


def _walk_style_names(style: str) -> Iterator[str]:
    """`Red.TButton` inherits from `TButton`, and every style from `.`."""
    while style:
        yield style
        style = style.partition(".")[2]
    yield "."


class StyleTable:
    def __init__(self) -> None:
        self.theme = "default"
        root_style = {
            "background": DEFAULT_BACKGROUND,
            "foreground": "black",
            "font": "TkDefaultFont",
        }
        self.options: dict[str, dict[str, Any]] = {".": root_style}
        # Each entry is some state names, and then the value.
        self.maps: dict[str, dict[str, list[tuple[Any, ...]]]] = {}

    def find_value(self, style: str, name: str, states: set[str]) -> Any:
        """Return the empty string if no style sets the option `name`."""
        style_names = list(_walk_style_names(style))
        for style_name in style_names:
            for *spec, value in self.maps.get(style_name, {}).get(name, ()):
                if matches_states(parse_state_spec(" ".join(spec)), states):
                    return value
        values = (self.options.get(style_name, {}).get(name) for style_name in style_names)
        return next((value for value in values if value is not None), "")


def get_style_table(app: Application) -> StyleTable:
    app.styles = app.styles or StyleTable()
    table: StyleTable = app.styles
    return table


class Style:
    def __init__(self, master: Any = None) -> None:
        self.master = get_default_root() if master is None else master
        self.tk = self.master.tk
        self._tk_table = get_style_table(self.tk)

    def _access_options(self, options: dict[str, Any], query: str | None, changes: Any) -> Any:
        if query:
            return options.get(query, "")
        if not changes:
            return dict(options)
        for name in changes.keys() - STYLED_OPTION_NAMES:
            report_no_effect(name)
        options.update(changes)
        for peer in list(self.tk.peers.values()):
            peer.refresh()
        return None

    def configure(self, style: str, query_opt: str | None = None, **kw: Any) -> Any:
        options = self._tk_table.options.setdefault(style, {})
        return self._access_options(options, query_opt, merge_options(None, kw))

    def map(self, style: str, query_opt: str | None = None, **kw: Any) -> Any:
        for entries in kw.values():
            for *spec, _ in entries:
                parse_state_spec(" ".join(spec))
        return self._access_options(self._tk_table.maps.setdefault(style, {}), query_opt, kw)

    def lookup(self, style: str, option: str, state: Any = None, default: Any = None) -> Any:
        states = {name for name, is_set in parse_state_spec(state or ()).items() if is_set}
        value = self._tk_table.find_value(style, option, states)
        return default if value == "" and default is not None else value

    def theme_names(self) -> tuple[str, ...]:
        return THEME_NAMES

    def theme_use(self, themename: str | None = None) -> str | None:
        if themename is None:
            return self._tk_table.theme
        if themename not in THEME_NAMES + _NATIVE_THEME_NAMES:
            raise TclError(f"can't find package ttk::theme::{themename}")
        if themename != self._tk_table.theme:
            report_no_effect("theme_use()")
        self._tk_table.theme = themename
        return None


add_unsupported_methods(
    Style, "element_create element_names element_options layout theme_create theme_settings"
)
