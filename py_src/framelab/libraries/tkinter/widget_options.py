"""The options that several widgets share. A colour is parsed to CSS."""

from typing import Any

from .colors import to_css_color
from .commands import register_command
from .cursors import parse_cursor
from .fonts import resolve_font
from .options import (
    Option,
    OptionTable,
    choice,
    optional,
    parse_anchor,
    parse_command,
    parse_justify,
    parse_relief,
)
from .tcl_values import parse_boolean, parse_float, parse_int, parse_pixels, to_string
from .variable_store import get_cell

DEFAULT_BACKGROUND = "#d9d9d9"
ALIASES = {
    "bd": "borderwidth",
    "bg": "background",
    "fg": "foreground",
    "invcmd": "invalidcommand",
    "vcmd": "validatecommand",
}


def parse_length(value: object) -> int:
    """Parse a screen distance for which Tk treats a negative value as 0."""
    return max(parse_pixels(value), 0)


def _parse_font(value: object) -> str:
    """Keeps the description, because a named font can change."""
    resolve_font(value)
    return to_string(value)


def _parse_image(value: object) -> Any:
    from .images import get_image

    return get_image(value)


def _parse_bitmap(value: object) -> Any:
    from .images.bitmaps import get_bitmap

    return get_bitmap(to_string(value))


COLOR_OR_EMPTY = Option("", optional(to_css_color))
COMMAND = Option("", parse_command)
IMAGE = Option("", optional(_parse_image))
VARIABLE = Option("", optional(get_cell))

SHARED_OPTIONS = {
    "activebackground": Option("#ececec", to_css_color),
    "activeforeground": Option("#000000", to_css_color),
    "anchor": Option("center", parse_anchor),
    "background": Option(DEFAULT_BACKGROUND, to_css_color),
    "bitmap": Option("", optional(_parse_bitmap)),
    "borderwidth": Option(1, parse_length),
    "command": COMMAND,
    "compound": Option(
        "none", choice("compound", "bottom", "center", "left", "none", "right", "top")
    ),
    "cursor": Option("", parse_cursor),
    "disabledforeground": Option("#a3a3a3", optional(to_css_color)),
    # Each widget keeps its own selection, which is what programs turn this option off for.
    "exportselection": Option(1, parse_boolean),
    "font": Option("TkDefaultFont", _parse_font),
    "foreground": Option("#000000", to_css_color),
    "height": Option(0, parse_int),
    "highlightbackground": Option(DEFAULT_BACKGROUND, to_css_color),
    "highlightcolor": Option("#000000", to_css_color),
    "highlightthickness": Option(1, parse_length),
    "image": IMAGE,
    "insertbackground": Option("#000000", to_css_color),
    "insertborderwidth": Option(0, parse_length, has_effect=False),
    "insertofftime": Option(300, parse_int, has_effect=False),
    "insertontime": Option(600, parse_int, has_effect=False),
    "insertwidth": Option(2, parse_length, has_effect=False),
    "justify": Option("center", parse_justify),
    "orient": Option("vertical", choice("orient", "horizontal", "vertical")),
    "padx": Option(1, parse_length),
    "pady": Option(1, parse_length),
    "relief": Option("flat", parse_relief),
    "repeatdelay": Option(300, parse_int, has_effect=False),
    "repeatinterval": Option(100, parse_int, has_effect=False),
    "selectbackground": Option("#c3c3c3", to_css_color),
    "selectborderwidth": Option(0, parse_length, has_effect=False),
    "selectforeground": Option("#000000", optional(to_css_color)),
    "setgrid": Option(0, parse_boolean, has_effect=False),
    "state": Option("normal", choice("state", "active", "disabled", "normal")),
    "takefocus": Option(""),
    "text": Option(""),
    "textvariable": VARIABLE,
    "troughcolor": Option("#b3b3b3", to_css_color),
    "underline": Option(-1, parse_int),
    "variable": VARIABLE,
    "width": Option(0, parse_int),
    "wraplength": Option(0, parse_length),
    "xscrollcommand": COMMAND,
    "yscrollcommand": COMMAND,
}


def create_table(names: str, base: OptionTable | None = None, /, **overrides: Any) -> OptionTable:
    """Extend `base` with the shared options in `names`. An override is an `Option` or a default."""
    options = dict(base.options) if base else {}
    options |= {name: SHARED_OPTIONS[name] for name in names.split()}
    for key, override in overrides.items():
        name = key.removesuffix("_")
        if isinstance(override, Option):
            options[name] = override
        else:
            options[name] = (options.get(name) or SHARED_OPTIONS[name])._replace(default=override)
    return OptionTable(options, ALIASES)


def format_option(owner: Any, name: str) -> Any:
    """Return what `cget` does. `owner` has an `option_table`, `raw_values` and `values`."""
    raw_value, parse = owner.raw_values[name], owner.option_table.options[name].parse
    # Adding 0 converts a `bool` to an `int`.
    if parse in (parse_int, parse_float, parse_boolean):
        return owner.values[name] + 0
    if isinstance(raw_value, int | float):
        return raw_value + 0
    if parse in (parse_pixels, parse_length) and to_string(raw_value).isdecimal():
        return int(raw_value)
    return register_command(raw_value) if callable(raw_value) else to_string(raw_value)
