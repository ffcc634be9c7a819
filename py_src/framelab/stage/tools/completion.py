"""Lists the members of objects and modules for completion, without running the program's code."""

import importlib
import inspect
import re
import sys
import textwrap
from collections.abc import Iterable, Mapping
from contextlib import suppress
from types import BuiltinFunctionType, FunctionType, MethodDescriptorType, MethodType
from typing import Any

from framelab.stage.platform.proxies import is_js_object
from framelab.stage.tools.value_summary import get_own_attributes

MAX_COMPLETIONS = 3000
MAX_HELP_LENGTH = 300
FUNCTION_TYPES = (FunctionType, BuiltinFunctionType, MethodType, MethodDescriptorType)
# Importing these prints, or opens a window.
SIDE_EFFECT_MODULES = frozenset({"antigravity", "idlelib", "this", "turtledemo"})
# The docstring of a built-in may begin with its signatures: `range(stop) -> range object`.
DOCSTRING_SIGNATURE = re.compile(r"\w+(\(.*\))(?: -> .*)?")


def list_module_names(project_paths: Iterable[str] = ()) -> list[str]:
    """The standard library and the imported top-level modules, less the project's own.

    The editor reads those from their latest text.
    """
    names = (sys.stdlib_module_names - SIDE_EFFECT_MODULES) | sys.modules.keys() - {"framelab"}
    names -= {path.removesuffix(".py").partition("/")[0] for path in project_paths}
    return sorted(name for name in names if name.isidentifier() and not name.startswith("_"))


def list_module_members(path: str, project_paths: Iterable[str] = ()) -> list[dict[str, str]]:
    """`path` is a dotted name that begins with a module, such as `math` or `datetime.date`.

    Only the standard library is imported for this, as any other module may run a student's code.
    """
    module_name = path.partition(".")[0]
    if module_name not in list_module_names(project_paths):
        return []
    try:
        module = importlib.import_module(module_name)
    except ImportError:
        return []
    return list_completions(path, {module_name: module})


def list_completions(owner: str, variables: Mapping[str, Any]) -> list[dict[str, str]]:
    """`owner` is a dotted name such as `ship.position`, or empty for the variables themselves."""
    members = variables
    for name in owner.split(".") if owner else []:
        if name not in members or type(members[name]) is property:
            return []
        members = _get_members(members[name])
    public_names = sorted(
        name for name in members if type(name) is str and not name.startswith("_")
    )
    return [_describe_member(name, members[name]) for name in public_names[:MAX_COMPLETIONS]]


def _get_members(value: Any) -> dict[str, Any]:
    if is_js_object(value):
        return dict.fromkeys(dir(value))
    is_class = issubclass(type(value), type)
    members: dict[str, Any] = {}
    for base in reversed((value if is_class else type(value)).__mro__):
        members |= vars(base)
    return members if is_class else members | get_own_attributes(value)


def _describe_member(name: str, value: Any) -> dict[str, str]:
    if type(value) not in FUNCTION_TYPES and type(value) is not type:
        return {"name": name, "signature": "", "help": ""}
    lines = str(value.__doc__ or "").strip().splitlines()
    signatures = []
    while lines and (match := DOCSTRING_SIGNATURE.fullmatch(lines[0])):
        signatures.append(match[1])
        del lines[0]
    parameters = [" or ".join(signatures)[1:-1][:MAX_HELP_LENGTH] or "…"]
    with suppress(ValueError, TypeError):
        # Showing a default would call its `repr`.
        declared = inspect.signature(value).parameters.values()
        bare_names = [
            str(each.replace(default=each.empty, annotation=each.empty)) for each in declared
        ]
        parameters = [
            text if each.default is each.empty else f"{text}?"
            for each, text in zip(declared, bare_names, strict=True)
            if each.name != "self"
        ]
    paragraph = "\n".join(lines).strip().partition("\n\n")[0]
    summary = textwrap.shorten(paragraph, MAX_HELP_LENGTH, placeholder="…")
    return {"name": name, "signature": f"({', '.join(parameters)})", "help": summary}
