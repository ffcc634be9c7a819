"""Parses Tk's color names and hexadecimal colors."""

import re
from functools import lru_cache

from .color_names import get_color_table
from .errors import TclError
from .tcl_values import to_string

MAX_CACHED_COLORS = 4096

type Rgb = tuple[int, int, int]


def parse_color(value: object) -> Rgb:
    """Return the channels in the range 0 to 65535, as `winfo_rgb` does."""
    red, green, blue = parse_color_bytes(value)
    return red * 257, green * 257, blue * 257


def parse_color_bytes(value: object) -> bytes:
    """Return the red, green and blue bytes."""
    return bytes.fromhex(to_css_color(value)[1:])


def to_css_color(value: object) -> str:
    """Return `value` as `#rrggbb`."""
    return _convert_color(value if type(value) is str else to_string(value))


@lru_cache(MAX_CACHED_COLORS)
def _convert_color(text: str) -> str:
    name = text.lower()
    if name.startswith("#"):
        if not re.fullmatch(r"#(?:[0-9a-f]{3}){1,4}", name):
            raise TclError(f'invalid color name "{text}"', code="tk-unknown-color", color=text)
        if len(name) == 7:
            return name
        length = len(name) // 3
        channels = [name[start : start + length] for start in range(1, len(name), length)]
    elif digits := get_color_table().get(name):
        return f"#{digits}"
    elif re.fullmatch(r"rgb:[0-9a-f]{1,4}(?:/[0-9a-f]{1,4}){2}", name):
        channels = name[4:].split("/")
    else:
        raise TclError(f'unknown color name "{text}"', code="tk-unknown-color", color=text)
    return "#" + "".join((channel * 2)[:2] for channel in channels)
