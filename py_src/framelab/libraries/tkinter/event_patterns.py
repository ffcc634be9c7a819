"""Parses and formats event sequences such as `<Control-Key-s>`."""

import enum
import re
from typing import NamedTuple

from .errors import TclError
from .keysyms import get_character, get_character_keysym, normalize_keysym


class EventType(enum.StrEnum):
    KeyPress = "2"
    Key = KeyPress
    KeyRelease = "3"
    ButtonPress = "4"
    Button = ButtonPress
    ButtonRelease = "5"
    Motion = "6"
    Enter = "7"
    Leave = "8"
    FocusIn = "9"
    FocusOut = "10"
    Expose = "12"
    Visibility = "15"
    Destroy = "17"
    Unmap = "18"
    Map = "19"
    Reparent = "21"
    Configure = "22"
    Gravity = "24"
    Circulate = "26"
    Property = "28"
    Colormap = "32"
    VirtualEvent = "35"
    Activate = "36"
    Deactivate = "37"
    MouseWheel = "38"


KEY_TYPES = (EventType.KeyPress, EventType.KeyRelease)
BUTTON_TYPES = (EventType.ButtonPress, EventType.ButtonRelease)
SHIFT_MASK, LOCK_MASK, CONTROL_MASK, ALT_MASK, META_MASK, BUTTON_1_MASK = 1, 2, 4, 8, 64, 256
_MODIFIER_MASKS = {
    "Control": CONTROL_MASK,
    "Shift": SHIFT_MASK,
    "Lock": LOCK_MASK,
    "Meta": META_MASK,
    "Alt": ALT_MASK,
    **{f"B{index + 1}": BUTTON_1_MASK << index for index in range(5)},
    **{f"Button{index + 1}": BUTTON_1_MASK << index for index in range(5)},
    **{f"{prefix}{index + 1}": 8 << index for prefix in ("Mod", "M") for index in range(5)},
    "M": META_MASK,
    "Command": META_MASK,
    "Option": ALT_MASK,
    "Any": 0,
}
_REPEAT_COUNTS = {"Double": 2, "Triple": 3, "Quadruple": 4}


class Pattern(NamedTuple):
    type: EventType
    # A keysym, a button's number or a virtual event's name. The empty string matches any.
    detail: str = ""
    modifiers: int = 0
    repeat_count: int = 1


type Sequence = tuple[Pattern, ...]


def parse_sequence(sequence: str) -> Sequence:
    def create_error(message: str) -> TclError:
        return TclError(message, code="tk-bad-event", sequence=sequence)

    patterns = []
    for token in re.findall(r"<<[^>]*>?>?|<[^>]*>?|\S", str(sequence)):
        if token.startswith("<<"):
            if token == "<<>>":
                raise create_error('virtual event "<<>>" is badly formed')
            if not token.endswith(">>"):
                raise create_error('missing ">" in virtual binding')
            patterns.append(Pattern(EventType.VirtualEvent, token[2:-2]))
        elif token.startswith("<"):
            try:
                patterns.append(_parse_pattern(token))
            except ValueError as error:
                raise create_error(str(error)) from None
        else:
            patterns.append(Pattern(EventType.KeyPress, get_character_keysym(token)))
    if not patterns:
        raise create_error("no events specified in binding")
    if patterns[1:] and any(pattern.type is EventType.VirtualEvent for pattern in patterns):
        raise create_error("virtual events may not be composed")
    return tuple(patterns)


def _parse_pattern(token: str) -> Pattern:
    fields = re.findall(r"[^-\s<>]+", token)
    modifiers, repeat_count = 0, 1
    # The last field is never a modifier: `<Control-M>` ends with a keysym.
    while fields[1:] and (fields[0] in _MODIFIER_MASKS or fields[0] in _REPEAT_COUNTS):
        name = fields.pop(0)
        modifiers |= _MODIFIER_MASKS.get(name, 0)
        repeat_count = _REPEAT_COUNTS.get(name, repeat_count)
    if not fields:
        raise ValueError("no event type or button # or keysym")
    event_type = EventType[fields.pop(0)] if fields[0] in EventType.__members__ else None
    detail = ""
    if fields:
        event_type, detail = _parse_detail(event_type, fields.pop(0))
    if fields:
        raise ValueError("extra characters after detail in binding")
    if not token.endswith(">"):
        raise ValueError('missing ">" in binding')
    assert event_type
    return Pattern(event_type, detail, modifiers, repeat_count)


def _parse_detail(event_type: EventType | None, detail: str) -> tuple[EventType, str]:
    if detail in ("1", "2", "3", "4", "5") and event_type not in KEY_TYPES:
        if event_type and event_type not in BUTTON_TYPES:
            raise ValueError(f'specified button "{detail}" for non-button event')
        return event_type or EventType.ButtonPress, detail
    if event_type in BUTTON_TYPES:
        raise ValueError(f'bad button number "{detail}"')
    keysym = normalize_keysym(detail)
    if keysym is None:
        raise TclError(f'bad event type or keysym "{detail}"', code="tk-bad-keysym", keysym=detail)
    if event_type and event_type not in KEY_TYPES:
        raise ValueError(f'specified keysym "{detail}" for non-key event')
    return event_type or EventType.KeyPress, keysym


def format_sequence(sequence: Sequence) -> str:
    return "".join(map(_format_pattern, sequence))


def _format_pattern(pattern: Pattern) -> str:
    if pattern.type is EventType.VirtualEvent:
        return f"<<{pattern.detail}>>"
    character = get_character(pattern.detail)
    is_plain_key = pattern == Pattern(EventType.KeyPress, pattern.detail)
    if is_plain_key and "!" <= character <= "~" and character != "<":
        return character
    fields = [name for name, count in _REPEAT_COUNTS.items() if count == pattern.repeat_count]
    modifiers = pattern.modifiers
    for name, mask in _MODIFIER_MASKS.items():
        if modifiers & mask:
            fields.append(name)
            modifiers &= ~mask
    fields += [pattern.type.name.removesuffix("Press"), pattern.detail]
    return f"<{'-'.join(filter(None, fields))}>"
