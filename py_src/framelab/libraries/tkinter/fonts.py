"""Parses font descriptions, holds the named fonts, and measures text."""

import re
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, Protocol
from weakref import WeakSet

from . import graphics
from .errors import TclError
from .tcl_values import (
    PIXELS_PER_UNIT,
    parse_boolean,
    parse_choice,
    parse_int,
    round_half_away,
    split_list,
    to_string,
)

DEFAULT_SIZE_PX = 12
MAX_CACHED_FONTS = 256
MAX_CACHED_WIDTHS = 4096
# The families of other desktop systems, by the generic family that replaces one that is missing.
_MONOSPACE_PATTERN = "courier|mono|consol|fixed|terminal|menlo|monaco|typewriter"
_SERIF_PATTERN = "times|georgia|garamond|cambria|palatino|antiqua|bookman|roman|(?<!sans.)serif"
_STYLE_ATTRIBUTES: dict[str, dict[str, Any]] = {
    "normal": {"weight": "normal"},
    "bold": {"weight": "bold"},
    "roman": {"slant": "roman"},
    "italic": {"slant": "italic"},
    "underline": {"underline": 1},
    "overstrike": {"overstrike": 1},
}
_ATTRIBUTE_CHOICES = {"weight": ("normal", "bold"), "slant": ("roman", "italic")}


class FontAttributes(NamedTuple):
    family: str = ""
    # In points if positive, and in pixels if negative. 0 selects the default size.
    size: int = 0
    weight: str = "normal"
    slant: str = "roman"
    underline: int = 0
    overstrike: int = 0


class FontListener(Protocol):
    def _on_font_changed(self) -> None: ...


named_fonts = {
    "TkDefaultFont": FontAttributes("Helvetica", -12),
    "TkTextFont": FontAttributes("Helvetica", -12),
    "TkFixedFont": FontAttributes("courier", -12),
    "TkMenuFont": FontAttributes("Helvetica", -12),
    "TkHeadingFont": FontAttributes("Helvetica", -12, "bold"),
    "TkCaptionFont": FontAttributes("Helvetica", -14, "bold"),
    "TkSmallCaptionFont": FontAttributes("Helvetica", -10),
    "TkIconFont": FontAttributes("Helvetica", -12),
    "TkTooltipFont": FontAttributes("Helvetica", -10),
}
_listeners_by_name: dict[str, WeakSet[FontListener]] = {}


class FontFace:
    """A font's CSS form and its metrics, in whole pixels."""

    def __init__(self, attributes: FontAttributes) -> None:
        self.attributes = attributes
        self.underline, self.overstrike = bool(attributes.underline), bool(attributes.overstrike)
        size = attributes.size or -DEFAULT_SIZE_PX
        self.size_px = -size if size < 0 else round_half_away(size * PIXELS_PER_UNIT["p"])
        style = "italic" if attributes.slant == "italic" else "normal"
        self.css = f"{style} {attributes.weight} {self.size_px}px {_format_family(attributes)}"

    @cached_property
    def ascent(self) -> int:
        return _measure_text(self.css, "0")[1]

    @cached_property
    def descent(self) -> int:
        return _measure_text(self.css, "0")[2]

    @property
    def linespace(self) -> int:
        return self.ascent + self.descent

    def measure(self, text: str) -> int:
        return _measure_text(self.css, text)[0]


def _format_family(attributes: FontAttributes) -> str:
    name = re.sub(r"[^\w .-]", "", attributes.family)
    if re.search(_MONOSPACE_PATTERN, name.lower()):
        return f'"{name}", "Courier New", monospace'
    if re.search(_SERIF_PATTERN, name.lower()):
        return f'"{name}", "Times New Roman", serif'
    return f'"{name or "Helvetica"}", Arial, sans-serif'


@lru_cache(MAX_CACHED_WIDTHS)
def _measure_text(css_font: str, text: str) -> tuple[int, int, int]:
    """Return the width, the ascent and the descent."""
    if graphics.is_available:
        return graphics.measure_text(css_font, text)
    # Without a browser, all fonts have the metrics of X11's `fixed`, which every X server has.
    return 6 * len(text), 11, 2


_get_face = lru_cache(MAX_CACHED_FONTS)(FontFace)


def resolve_font(description: object) -> FontFace:
    """`description` is a named font, a tuple such as `("Arial", 12, "bold")`, or its string."""
    text = to_string(description)
    return _get_face(named_fonts.get(text) or _parse_description(text))


@lru_cache(MAX_CACHED_FONTS)
def _parse_description(text: str) -> FontAttributes:
    if re.match(r"-?\*|-[^-\s]*-", text):
        return _parse_x11_description(text)
    try:
        words = split_list(text)
    except TclError:
        words = ()
    if not words:
        raise TclError(f'font "{text}" doesn\'t exist')
    if text.startswith("-"):
        if len(words) % 2:
            raise TclError(f'value for "-{parse_attribute_name(words[-1])}" option missing')
        return update_attributes(FontAttributes(), dict(zip(words[::2], words[1::2], strict=True)))
    attributes = FontAttributes(words[0], parse_int(words[1]) if words[1:] else 0)
    for style in split_list(words[2]) if len(words) == 3 else words[2:]:
        if style not in _STYLE_ATTRIBUTES:
            raise TclError(f'unknown font style "{style}"')
        attributes = attributes._replace(**_STYLE_ATTRIBUTES[style])
    return attributes


def _parse_x11_description(text: str) -> FontAttributes:
    fields = text.removeprefix("-").lower().split("-") + [""] * 8
    _, family, weight, slant, _, _, pixels, decipoints = fields[:8]
    size = int(decipoints) // 10 if decipoints.isdecimal() else 0
    return FontAttributes(
        family.strip("*"),
        -int(pixels) if pixels.isdecimal() else size,
        "bold" if "bold" in weight else "normal",
        "italic" if slant in ("i", "o") else "roman",
    )


def parse_attribute_name(option: str) -> str:
    """Return the field of `FontAttributes` for an `option` such as `-size`."""
    return parse_choice(option, [f"-{name}" for name in FontAttributes._fields], "option")[1:]


def update_attributes(attributes: FontAttributes, options: dict[str, Any]) -> FontAttributes:
    """Each key of `options` starts with a hyphen."""
    changes: dict[str, Any] = {}
    for option, value in options.items():
        name, text = parse_attribute_name(option), str(value)
        if (choices := _ATTRIBUTE_CHOICES.get(name)) and text not in choices:
            raise TclError(f'bad -{name} value "{text}": must be {", or ".join(choices)}')
        if name in ("underline", "overstrike"):
            changes[name] = int(parse_boolean(text))
        else:
            changes[name] = parse_int(text) if name == "size" else text
    return attributes._replace(**changes)


def set_named_font(name: str, attributes: FontAttributes) -> None:
    named_fonts[name] = attributes
    for listener in list(_listeners_by_name.get(name, ())):
        listener._on_font_changed()


def watch_font(description: object, listener: FontListener) -> None:
    """If `description` is a named font, notify `listener` of its changes. Holds it weakly."""
    if (name := to_string(description)) in named_fonts:
        _listeners_by_name.setdefault(name, WeakSet()).add(listener)


def delete_named_font(name: str) -> None:
    """A font that a widget has used stays defined, because the widget refers to it by name."""
    if not _listeners_by_name.get(name):
        named_fonts.pop(name, None)
        _listeners_by_name.pop(name, None)
