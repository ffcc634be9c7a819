"""Finds the project's files that have the name of a library module which the program needs."""

import ast
import re
import sys
from collections.abc import Iterator
from importlib.machinery import FrozenImporter
from typing import Any

from framelab.core.i18n import gettext
from framelab.core.problem import Problem
from framelab.stage.diagnostics.exception_context import ExceptionContext
from framelab.stage.diagnostics.formatting import filter_public_names
from framelab.stage.diagnostics.program_context import ProgramContext
from framelab.stage.diagnostics.scopes import find_bindings

# Importing these prints a text or opens a browser.
_SIDE_EFFECT_MODULES = ("antigravity", "this")


def explain_shadowed_module(context: ExceptionContext) -> str | None:
    error = context.error
    for name, file in _find_conflicting_files(context.program):
        match error:
            case AttributeError(name=str(member)) if _get_module_name(error.obj) == name:
                pass
            case ImportError(name_from=str(member)) if error.name == name:
                pass
            case ModuleNotFoundError(name=str(path)) if path.startswith(f"{name}."):
                member = ""
            case NameError(name=str(member)) if "*" in _find_used_members(name, context.file):
                pass
            case _:
                continue
        if not _is_built_in(name):
            if not member or member in _list_library_members(name):
                return " ".join(_describe_shadowing(name, file.path))
        elif member in _list_own_members(file):
            return " ".join(_describe_ignored_file(name, file.path))
    return None


def find_shadowing_files(program: ProgramContext) -> Iterator[Problem]:
    """A file of such a name is correct if the program uses only what the file itself defines."""
    for name, file in _find_conflicting_files(program):
        own_members = _list_own_members(file)
        for importer in program.files.values():
            used_members = _find_used_members(name, importer)
            if not used_members:
                continue
            if _is_built_in(name):
                if not used_members.keys() & own_members:
                    continue
                code, texts = "ignored-module", _describe_ignored_file(name, file.path)
            elif importer is file or (used_members.keys() - own_members) & _list_library_members(
                name
            ):
                code, texts = "shadowed-module", _describe_shadowing(name, file.path)
            else:
                continue
            line = min(used_members.values())
            yield importer.create_hint(code, line, *texts, module=name, file=file.path)
            break


def _describe_shadowing(name: str, path: str) -> tuple[str, str]:
    return (
        gettext(
            "Your file `{path}` has the same name as Python's own `{name}` module, and hides it.",
            path=path,
            name=name,
        ),
        gettext(
            "`import {name}` finds your file first. Rename it, for example to `my_{name}.py`.",
            name=name,
        ),
    )


def _describe_ignored_file(name: str, path: str) -> tuple[str, str]:
    return (
        gettext(
            "Your file `{path}` has the same name as Python's own `{name}` module, so it is not "
            "used.",
            path=path,
            name=name,
        ),
        gettext("Rename it, for example to `my_{name}.py`, and import it by that name.", name=name),
    )


def _find_conflicting_files(program: ProgramContext) -> Iterator[tuple[str, ProgramContext]]:
    for path, file in program.files.items():
        name = re.sub(r"(/__init__)?\.py$", "", path)
        if name in sys.stdlib_module_names:
            yield name, file


def _is_built_in(name: str) -> bool:
    """Python finds such a module, like `time` or `os`, before it looks at any file."""
    return name in sys.builtin_module_names or FrozenImporter.find_spec(name) is not None


def _get_module_name(value: Any) -> object:
    return vars(value).get("__name__") if type(value) is type(ast) else None


def _list_own_members(file: ProgramContext) -> set[str]:
    return {name for name, _ in find_bindings(file.tree)} | file.namespace.keys()


def _list_library_members(name: str) -> set[str]:
    if name in _SIDE_EFFECT_MODULES:
        return set()
    try:
        # Unlike `import_module`, this passes through interpreter/shadowing.py.
        return set(filter_public_names(dir(__import__(name))))
    except ImportError:
        return set()


def _find_used_members(module: str, file: ProgramContext) -> dict[str, int]:
    """Each name that `file` takes from `module`, with the line of the import. "" is the module."""
    members: dict[str, int] = {}
    if module not in file.source:
        return members
    for node in file.find_nodes(ast.ImportFrom):
        if node.module == module and not node.level:
            members |= {alias.name: node.lineno for alias in node.names}
    for alias in (alias for node in file.find_nodes(ast.Import) for alias in node.names):
        if alias.name == module:
            members[""] = alias.lineno
            for attribute in file.find_nodes(ast.Attribute):
                if getattr(attribute.value, "id", None) == (alias.asname or module):
                    members[attribute.attr] = alias.lineno
    return members
