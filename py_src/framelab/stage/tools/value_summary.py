"""Summarizes a value one level deep, without running the program's `__repr__` or properties."""

from collections import deque
from dataclasses import dataclass, field
from enum import Enum
from functools import partial
from itertools import islice
from types import BuiltinFunctionType, FunctionType, MemberDescriptorType, MethodType, ModuleType
from typing import Any

from framelab.core.i18n import gettext
from framelab.stage.platform.proxies import is_js_object
from framelab.stage.tools.library_state import replace_library_fields

MAX_MEMBERS = 100
MAX_TEXT_LENGTH = 120
MAX_INT_BITS = 256

# Immutable and small, so a history entry stores them as they are.
SCALAR_TYPES = frozenset({float, bool, type(None)})
COLLECTION_TYPES = (list, tuple, deque, set, frozenset)
DEFINITION_TYPES = (FunctionType, BuiltinFunctionType, MethodType, partial, type, ModuleType)


@dataclass(slots=True)
class ValueSummary:
    """A value with no members has a `text`. Members are named as in code: `x`, `[0]`, `['a']`."""

    text: str = ""
    number: float | None = None
    type_name: str = ""
    members: dict[str, Any] = field(default_factory=dict)
    size: int = 0


def is_scalar(value: Any) -> bool:
    return type(value) in SCALAR_TYPES or (type(value) is int and value.bit_length() < MAX_INT_BITS)


def summarize_value(value: Any) -> ValueSummary:
    # `isinstance` would read `value.__class__`, which may run the program's code.
    value_type = type(value)
    if value_type is ValueSummary:
        return value  # type: ignore[no-any-return]
    if is_scalar(value):
        if value_type is float:
            rounded = round(value, 4) if abs(value) >= 0.01 else float(f"{value:.3g}")
            return ValueSummary(repr(rounded), value)
        return ValueSummary(repr(value), value if value_type is int else None)
    if value_type is int:
        return ValueSummary(gettext("a very large int"))
    if value_type is str or value_type is bytes:
        return ValueSummary(repr(value[:MAX_TEXT_LENGTH]) + "…" * (len(value) > MAX_TEXT_LENGTH))
    if issubclass(value_type, dict):
        items = islice(dict.items(value), MAX_MEMBERS)
        members = {f"[{_format_key(key, index)}]": each for index, (key, each) in enumerate(items)}
        return ValueSummary(
            type_name=value_type.__name__, members=members, size=dict.__len__(value)
        )
    if issubclass(value_type, COLLECTION_TYPES):
        return _summarize_collection(value)
    return _summarize_instance(value)


def get_own_attributes(value: object) -> dict[str, Any]:
    """Returns the attributes in the instance dictionary and the slots of `value`."""
    value_type = type(value)
    attributes = (
        dict(object.__getattribute__(value, "__dict__")) if value_type.__dictoffset__ else {}
    )
    for base in value_type.__mro__:
        if "__slots__" in vars(base):
            for name, slot in vars(base).items():
                if type(slot) is MemberDescriptorType:
                    try:
                        attributes[name] = slot.__get__(value)
                    except AttributeError:
                        continue
    return attributes


def _format_key(key: object, index: int) -> str:
    if type(key) is tuple and all(map(is_scalar, key)):
        return repr(key)
    if is_scalar(key) or (type(key) is str and len(key) <= MAX_TEXT_LENGTH):
        return repr(key)
    return f"<{type(key).__name__} {index}>"


def _summarize_collection(value: Any) -> ValueSummary:
    value_type = type(value)
    base: Any = next(each for each in COLLECTION_TYPES if issubclass(value_type, each))
    names = getattr(value_type, "_fields", None) or map("[{}]".format, range(MAX_MEMBERS))
    members = dict(zip(names, base.__iter__(value), strict=False))
    return ValueSummary(type_name=value_type.__name__, members=members, size=base.__len__(value))


def _summarize_instance(value: Any) -> ValueSummary:
    value_type = type(value)
    if value_type.__module__ == "numpy" and hasattr(value_type, "dtype"):
        if value.shape:
            shape = " × ".join(map(str, value.shape))
            return ValueSummary(gettext("array of {shape} {type}", shape=shape, type=value.dtype))
        is_numeric = value.dtype.kind in "biuf"
        return summarize_value(value.item()) if is_numeric else ValueSummary(value_type.__name__)
    if value_type is range or value_type is complex:
        return ValueSummary(repr(value)[:MAX_TEXT_LENGTH])
    if issubclass(value_type, Enum):
        return ValueSummary(f"{value_type.__name__}.{value._name_}")
    if issubclass(value_type, DEFINITION_TYPES) or is_js_object(value):
        return ValueSummary(f"<{value_type.__name__}>")
    attributes = replace_library_fields(get_own_attributes(value))
    if not attributes:
        return ValueSummary(f"<{value_type.__name__}>")
    members = {str(name): each for name, each in islice(attributes.items(), MAX_MEMBERS)}
    return ValueSummary(type_name=value_type.__name__, members=members, size=len(attributes))
