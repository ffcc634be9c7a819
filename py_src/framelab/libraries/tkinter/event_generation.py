"""Implements `event_generate`."""

from functools import partial
from typing import Any

from .desktop import desktop
from .errors import TclError
from .event_loop import loop
from .event_patterns import BUTTON_TYPES, KEY_TYPES, SHIFT_MASK, Pattern
from .events import EventType, create_event, parse_sequence
from .keysyms import get_character, get_keysym_number, normalize_keysym
from .peer import Peer
from .tcl_values import parse_boolean, parse_choice, parse_int, parse_pixels, to_string
from .unsupported import report_no_effect
from .user_input import user_input

_OPTION_NAMES = """when above borderwidth button count data delta detail focus height keycode keysym
    mode override place root rootx rooty sendevent serial state subwindow time warp width window x
    y"""


def _parse_keysym(value: object) -> str:
    if keysym := normalize_keysym(to_string(value)):
        return keysym
    raise TclError(f'unknown keysym "{value}"', code="tk-bad-keysym", keysym=to_string(value))


# By option: the field of `Event`, its parser, and the event types that accept it, or None for all.
_FIELDS: dict[str, tuple[str, Any, tuple[EventType, ...] | None]] = {
    "button": ("num", parse_int, BUTTON_TYPES),
    "data": ("user_data", to_string, (EventType.VirtualEvent,)),
    "delta": ("delta", parse_int, (EventType.MouseWheel,)),
    "height": ("height", parse_pixels, (EventType.Configure, EventType.Expose)),
    "keycode": ("keycode", parse_int, KEY_TYPES),
    "keysym": ("keysym", _parse_keysym, KEY_TYPES),
    "rootx": ("x_root", parse_pixels, None),
    "rooty": ("y_root", parse_pixels, None),
    "sendevent": ("send_event", parse_boolean, None),
    "serial": ("serial", parse_int, None),
    "state": ("state", parse_int, None),
    "time": ("time", parse_int, None),
    "width": ("width", parse_pixels, (EventType.Configure, EventType.Expose)),
    "x": ("x", parse_pixels, None),
    "y": ("y", parse_pixels, None),
}


def generate_event(peer: Peer, sequence: str, options: dict[str, Any]) -> None:
    pattern, *other_patterns = parse_sequence(sequence)
    if other_patterns:
        raise TclError("only one event specification allowed")
    if pattern.repeat_count > 1:
        raise TclError("Double, Triple, or Quadruple modifier not allowed")
    when = parse_choice(options.pop("when", "now"), ("now", "head", "mark", "tail"), "-when value")
    fields = _parse_fields(pattern, sequence, options)
    left, top = peer.get_screen_position()
    fields = {"x_root": left + fields["x"], "y_root": top + fields["y"], **fields}
    if pattern.type in KEY_TYPES:
        keysym = fields.get("keysym", "??")
        fields |= {"char": get_character(keysym), "keysym_num": get_keysym_number(keysym)}
        fields["state"] |= SHIFT_MASK if fields["char"].isupper() else 0
        peer = desktop.get_key_target() or peer
    dispatch = partial(user_input.dispatch_input, peer, create_event(pattern.type, **fields))
    if when == "now":
        dispatch()
    else:
        loop.post_event(dispatch)


def _parse_fields(pattern: Pattern, sequence: str, options: dict[str, Any]) -> dict[str, Any]:
    fields: dict[str, Any] = {"x": 0, "y": 0, "state": pattern.modifiers}
    if pattern.type in KEY_TYPES:
        fields |= {"keysym": pattern.detail or "??", "keycode": 0}
    elif pattern.type in BUTTON_TYPES:
        fields["num"] = int(pattern.detail or 0)
    else:
        fields["_virtual_name"] = pattern.detail
    for key, value in options.items():
        name = parse_choice(f"-{key}", [f"-{name}" for name in _OPTION_NAMES.split()], "option")[1:]
        if name not in _FIELDS:
            report_no_effect(name)
            continue
        field, parse, event_types = _FIELDS[name]
        if event_types and pattern.type not in event_types:
            raise TclError(f'{sequence} event doesn\'t accept "-{name}" option')
        fields[field] = parse(value)
    return fields
