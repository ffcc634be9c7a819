"""Converts Python values as Tcl and Tk do, and raises their error messages."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from .errors import TclError

PIXELS_PER_INCH = 96
PIXELS_PER_UNIT = {
    "": 1.0,
    "c": PIXELS_PER_INCH / 2.54,
    "i": float(PIXELS_PER_INCH),
    "m": PIXELS_PER_INCH / 25.4,
    "p": PIXELS_PER_INCH / 72,
}
_BOOLEAN_WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "f": "\f", "v": "\v"}
_WHITESPACE = " \t\n\r\f\v"
_LIST_SYNTAX = frozenset(_WHITESPACE + '{}[]$;"\\')


def flatten(values: Iterable[Any]) -> tuple[Any, ...]:
    """Expand nested tuples and lists, and omit `None`."""
    result: list[Any] = []
    for value in values:
        if isinstance(value, tuple | list):
            result += flatten(value)
        elif value is not None:
            result.append(value)
    return tuple(result)


def to_string(value: object) -> str:
    if type(value) is str:
        return value
    if isinstance(value, bool):
        return str(int(value))
    if isinstance(value, tuple | list):
        return join_list(value)
    if isinstance(value, bytes | bytearray):
        return value.decode("latin-1")
    # tkinter passes the characters of a `str` subclass, whatever its `__str__` returns.
    return str.__str__(value) if isinstance(value, str) else str(value)


def join_list(values: Iterable[object]) -> str:
    return " ".join([_quote_element(to_string(value)) for value in values])


def _quote_element(text: str) -> str:
    if text and _LIST_SYNTAX.isdisjoint(text):
        return text
    if _find_closing_brace(f"{{{text}}}", 0) == len(text) + 1:
        return f"{{{text}}}"
    letters = {character: letter for letter, character in _ESCAPES.items()}
    return "".join(f"\\{letters.get(c, c)}" if c in _LIST_SYNTAX else c for c in text)


def _find_closing_brace(text: str, start: int) -> int | None:
    depth = 0
    for match in re.compile(r"\\.|[{}]", re.DOTALL).finditer(text, start):
        depth += (match[0] == "{") - (match[0] == "}")
        if not depth:
            return match.start()
    return None


def split_list(value: object) -> tuple[Any, ...]:
    """Return the elements of a tuple, a list, or a string in Tcl's list syntax."""
    if isinstance(value, tuple | list):
        return tuple(value)
    text = to_string(value)
    if text.isascii() and not any(character in text for character in '{"\\'):
        return tuple(text.split())
    elements = []
    while text := text.lstrip(_WHITESPACE):
        element, text = _split_first_element(text)
        elements.append(element)
    return tuple(elements)


def _split_first_element(text: str) -> tuple[str, str]:
    if text[0] == "{":
        end = _find_closing_brace(text, 0)
        if end is None:
            raise TclError("unmatched open brace in list")
        element, rest, delimiter = text[1:end], text[end + 1 :], "braces"
    else:
        is_quoted = text[0] == '"'
        pattern = r'"((?:\\.|[^"\\])*)"' if is_quoted else rf"((?:\\.|[^{_WHITESPACE}])+)"
        match = re.match(pattern, text, re.DOTALL)
        if not match:
            raise TclError("unmatched open quote in list")
        element = re.sub(r"(?s)\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), match[1])
        rest, delimiter = text[match.end() :], "quotes"
    if rest and rest[0] not in _WHITESPACE:
        word = rest.split()[0]
        raise TclError(f'list element in {delimiter} followed by "{word}" instead of space')
    return element, rest


def parse_int(value: object) -> int:
    if isinstance(value, int):
        return int(value)
    text = to_string(value)
    if re.fullmatch(r"\s*[-+]?[0-9]+\s*", text):
        return int(text)
    if re.fullmatch(r"\s*[-+]?0[xX][0-9a-fA-F]+\s*", text):
        return int(text, 16)
    raise TclError(f'expected integer but got "{text}"')


def _split_number(text: str) -> tuple[float, str] | None:
    """Return the number that `text` starts with, and the rest without surrounding whitespace."""
    number = r"[-+]?(?:(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?|inf(?:inity)?)"
    match = re.match(rf"(?i)\s*{number}", text)
    return match and (float(match[0]), text[match.end() :].strip())


def parse_float(value: object) -> float:
    if isinstance(value, int | float):
        if value != value:
            raise TclError("floating point value is Not a Number")
        return float(value)
    text = to_string(value)
    parts = _split_number(text)
    if not parts or parts[1]:
        raise TclError(f'expected floating-point number but got "{text}"')
    return parts[0]


def parse_boolean(value: object) -> bool:
    if isinstance(value, int | float):
        return bool(value)
    text = to_string(value)
    matches = [result for word, result in _BOOLEAN_WORDS.items() if word.startswith(text.lower())]
    if len(matches) == 1:
        return matches[0]
    parts = _split_number(text)
    if not parts or parts[1]:
        raise TclError(f'expected boolean value but got "{text}"')
    return bool(parts[0])


def parse_distance(value: object) -> float:
    """Return a screen distance, such as `12` or `"2c"`, in pixels."""
    if isinstance(value, int | float):
        return float(value)
    text = to_string(value)
    parts = _split_number(text)
    if not parts or parts[1] not in PIXELS_PER_UNIT:
        raise TclError(f'bad screen distance "{text}"')
    return parts[0] * PIXELS_PER_UNIT[parts[1]]


def round_half_away(value: float) -> int:
    """Round halves away from zero, as Tk does. Python's `round` rounds them to even."""
    return int(value + 0.5 if value >= 0 else value - 0.5)


def parse_pixels(value: object) -> int:
    return round_half_away(parse_distance(value))


def format_choices(choices: Sequence[str]) -> str:
    if len(choices) < 3:
        return " or ".join(choices)
    return f"{', '.join(choices[:-1])}, or {choices[-1]}"


def parse_choice(value: object, choices: Sequence[str], kind: str) -> str:
    """Return the member of `choices` that `value` equals, or is a unique prefix of."""
    text = to_string(value)
    if text in choices:
        return text
    matches = [choice for choice in choices if choice.startswith(text)]
    if len(matches) == 1 and text:
        return matches[0]
    reason = "ambiguous" if len(matches) > 1 else "bad"
    raise TclError(f'{reason} {kind} "{text}": must be {format_choices(choices)}')
