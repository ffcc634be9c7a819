"""The options of canvas items: their defaults, their parsers and their text for `itemcget`."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from ...colors import to_css_color
from ...errors import TclError
from ...fonts import resolve_font
from ...images import get_image
from ...images.bitmaps import get_bitmap
from ...tcl_values import (
    format_choices,
    parse_boolean,
    parse_distance,
    parse_float,
    parse_int,
    parse_pixels,
    split_list,
    to_string,
)

ANCHORS = ("n", "ne", "e", "se", "s", "sw", "w", "nw", "center")
MAX_SPLINE_STEPS = 100


class ItemOption(NamedTuple):
    # As `itemconfigure` lists it.
    default: str
    # Validates a value, and returns what is stored. `itemcget` returns that as a string.
    parse: Callable[[Any], Any]


def _create_name_parser(validate: Callable[[str], object]) -> Callable[[Any], str]:
    def parse_name(value: Any) -> str:
        text = value if type(value) is str else to_string(value)
        if text:
            validate(text)
        return text

    return parse_name


def _create_choice(
    noun: str, choices: tuple[str, ...], default: str, empty_value: str | None = None
) -> ItemOption:
    """As in Tk, an ambiguous prefix is reported as a bad value. "" selects `empty_value`."""

    def parse_keyword(value: Any) -> str:
        text = to_string(value)
        if text in choices:
            return text
        if not text and empty_value is not None:
            return empty_value
        matches = [choice for choice in choices if choice.startswith(text)]
        if len(matches) != 1:
            raise TclError(f'bad {noun} "{text}": must be {format_choices(choices)}')
        return matches[0]

    return ItemOption(default, parse_keyword)


def _parse_required_color(value: Any) -> str:
    to_css_color(value)
    return to_string(value)


def _parse_width(value: Any) -> float:
    width = parse_distance(value)
    if not 0 <= width < 1e30:
        raise TclError(f'bad screen distance "{to_string(value)}"')
    return width


def _parse_dash(value: Any) -> str | tuple[int, ...]:
    """Return a pattern such as "-.", or the lengths of the dashes and gaps."""
    text = to_string(value)
    if re.fullmatch(r"|[-.,_][-.,_ ]*", text):
        return text
    if text[0] in "-.,_":
        raise TclError(f'bad dash list "{text}": must be a list of integers or a format like "-.."')
    for word in (words := split_list(text)):
        if not (word.isdecimal() and 1 <= int(word) <= 255):
            raise TclError(f'expected integer in the range 1..255 but got "{word}"')
    return tuple(map(int, words))


def _parse_offset(value: Any, *, accepts_index: bool = False) -> str:
    text = to_string(value) or "center"
    if text in ANCHORS or (accepts_index and (text == "end" or text.isdecimal())):
        return text
    if "," not in text:
        choices = format_choices(['"x,y"', '"#x,y"', *["<index>"] * accepts_index, *ANCHORS])
        raise TclError(f'bad offset "{text}": expected {choices}')
    x, y = map(parse_pixels, text.removeprefix("#").split(",", 1))
    return f"{'#' * text.startswith('#')}{x},{y}"


def _parse_arrow_shape(value: Any) -> tuple[float, ...]:
    try:
        neck_length, barb_length, barb_width = map(parse_distance, split_list(value))
    except ValueError, TclError:
        text = to_string(value)
        raise TclError(f'bad arrow shape "{text}": must be list with three numbers') from None
    return tuple(_normalize_number(each) for each in (neck_length, barb_length, barb_width))


def _normalize_number(number: float) -> float:
    """Tk reports a whole number with no decimal point."""
    return int(number) if number.is_integer() else number


def _parse_smooth(value: Any) -> str:
    text = to_string(value)
    if text and "raw".startswith(text):
        return "raw"
    return "true" if text and ("bezier".startswith(text) or parse_boolean(text)) else "0"


def _parse_font(value: Any) -> str:
    resolve_font(value)
    return to_string(value)


def _parse_tags(value: Any) -> tuple[str, ...]:
    return tuple([to_string(tag) for tag in split_list(value)])


def _parse_image(value: Any) -> object:
    return get_image(value) if to_string(value) else ""


def _parse_angle(value: Any) -> float:
    return parse_float(value) % 360


def _parse_extent(value: Any) -> float:
    extent = parse_float(value)
    return extent - int(extent / 360) * 360


def add_state_variants(**options: ItemOption) -> dict[str, ItemOption]:
    """Add the `active` and `disabled` forms, whose default leaves the plain option in effect."""
    variants = {
        prefix + name: ItemOption("0.0" if option is WIDTH else "", option.parse)
        for name, option in options.items()
        for prefix in ("active", "disabled")
    }
    return options | variants


COLOR = ItemOption("", _create_name_parser(to_css_color))
BLACK = COLOR._replace(default="#000000")
BITMAP = ItemOption("", _create_name_parser(get_bitmap))
IMAGE = ItemOption("", _parse_image)
WIDTH = ItemOption("1.0", _parse_width)
PIXELS = ItemOption("0", parse_pixels)
OFFSET = ItemOption("0,0", _parse_offset)
PATH_OFFSET = ItemOption("0,0", partial(_parse_offset, accepts_index=True))
ANCHOR = _create_choice("anchor position", ANCHORS, "center")
JOIN_STYLE = _create_choice("join style", ("bevel", "miter", "round"), "round")

COMMON_OPTIONS = {
    "state": _create_choice("state value", ("normal", "hidden", "disabled"), "", ""),
    "tags": ItemOption("", _parse_tags),
}
STROKE_OPTIONS = {
    **add_state_variants(dash=ItemOption("", _parse_dash), stipple=BITMAP, width=WIDTH),
    "dashoffset": PIXELS,
    "offset": OFFSET,
}
SHAPE_OPTIONS = {
    **STROKE_OPTIONS,
    **add_state_variants(fill=COLOR, outline=BLACK, outlinestipple=BITMAP),
    "outlineoffset": OFFSET,
}
RECTANGLE_OPTIONS = {**SHAPE_OPTIONS, "disabledwidth": PIXELS._replace(default="0.0")}
CURVE_OPTIONS = {
    "offset": PATH_OFFSET,
    "joinstyle": JOIN_STYLE,
    "smooth": ItemOption("0", _parse_smooth),
    "splinesteps": ItemOption("12", lambda value: min(max(parse_int(value), 1), MAX_SPLINE_STEPS)),
}
ARC_OPTIONS = {
    **SHAPE_OPTIONS,
    "extent": ItemOption("90", _parse_extent),
    "start": ItemOption("0", _parse_angle),
    "style": _create_choice("-style option", ("arc", "chord", "pieslice"), "", "pieslice"),
}
LINE_OPTIONS = {
    **STROKE_OPTIONS,
    **CURVE_OPTIONS,
    **add_state_variants(fill=BLACK),
    "arrow": _create_choice("arrow spec", ("none", "first", "last", "both"), "none", "none"),
    "arrowshape": ItemOption("8 10 3", _parse_arrow_shape),
    "capstyle": _create_choice("cap style", ("butt", "projecting", "round"), "butt"),
}
POLYGON_OPTIONS = {
    **SHAPE_OPTIONS,
    **CURVE_OPTIONS,
    "fill": BLACK,
    "outline": COLOR,
    "outlineoffset": PATH_OFFSET,
}
TEXT_OPTIONS = {
    **add_state_variants(fill=BLACK, stipple=BITMAP),
    "anchor": ANCHOR,
    "angle": ItemOption("0.0", _parse_angle),
    "font": ItemOption("TkDefaultFont", _parse_font),
    "justify": _create_choice("justification", ("left", "right", "center"), "left"),
    "offset": OFFSET,
    "text": ItemOption("", to_string),
    "underline": ItemOption("-1", parse_int),
    "width": PIXELS,
}
IMAGE_OPTIONS = {**add_state_variants(image=IMAGE), "anchor": ANCHOR}
BITMAP_OPTIONS = {
    **add_state_variants(background=COLOR, bitmap=BITMAP, foreground=BLACK),
    "foreground": BLACK._replace(parse=_parse_required_color),
    "anchor": ANCHOR,
}
WINDOW_OPTIONS = {
    "anchor": ANCHOR,
    "height": PIXELS,
    "width": PIXELS,
    "window": ItemOption("", to_string),
}
