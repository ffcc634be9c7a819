"""Reads the value of a variable or attribute without running any of the program's code."""

import ast
from collections.abc import Mapping
from inspect import getattr_static
from types import MemberDescriptorType
from typing import Any

UNKNOWN: Any = object()


def read_value(node: ast.AST | None, variables: Mapping[str, Any]) -> Any:
    """Return `UNKNOWN` for a property, an unbound name, or any other kind of expression."""
    match node:
        case ast.Constant(value=value):
            return value
        case ast.Name(id=name):
            return variables.get(name, UNKNOWN)
        case ast.Attribute(attr=name):
            owner = read_value(node.value, variables)
            return UNKNOWN if owner is UNKNOWN else _read_attribute(owner, name)
    return UNKNOWN


def _read_attribute(owner: object, name: str) -> Any:
    try:
        member = getattr_static(owner, name)
        if type(member) is MemberDescriptorType:
            return member.__get__(owner)
    except AttributeError, TypeError:
        return UNKNOWN
    return UNKNOWN if hasattr(type(member), "__get__") else member
