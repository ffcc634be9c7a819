"""Finds a program's global variables, in whichever of its modules they are."""

import ast
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from framelab.stage.checks.driver import Driver
from framelab.stage.platform.student_code import MAIN_FILE, get_module_name, parse_source

type Namespace = dict[str, Any]


def find_bindings(driver: Driver, qualified_name: str) -> tuple[str, list[Namespace]]:
    """Return the variable's name, and the namespaces that hold it, its own module's first.

    The others have a copy from `from module import name`, which goes stale as the module changes
    it. With no module in `qualified_name`, the first file that assigns the name owns it.
    """
    module_name, _, name = qualified_name.rpartition(".")
    holders = {path: namespace for path, namespace in _iter_namespaces(driver) if name in namespace}
    if len(holders) > 1:
        copies = [
            path for path in holders if name not in _find_assigned_names(driver.sources[path])
        ]
    else:
        copies = []
    if module_name:
        module_name = "__main__" if module_name == "main" else module_name
        owners = [path for path in holders if get_module_name(path) == module_name]
    else:
        owners = [path for path in holders if path not in copies] or list(holders)
    if not owners:
        return name, []
    is_only_definition = len(holders.keys() - {*copies, owners[0]}) == 0
    value = holders[owners[0]][name]
    related = [path for path in copies if is_only_definition or holders[path][name] is value]
    return name, [holders[path] for path in (owners[0], *related)]


def is_student_class(driver: Driver, value: type) -> bool:
    return any(namespace.get(value.__name__) is value for _, namespace in _iter_namespaces(driver))


def _iter_namespaces(driver: Driver) -> Iterator[tuple[str, Namespace]]:
    for path in sorted(driver.sources, key=lambda path: (path != MAIN_FILE, path)):
        if (namespace := driver.get_namespace(path)) is not None:
            yield path, namespace


@lru_cache(maxsize=64)
def _find_assigned_names(source: str) -> frozenset[str]:
    """The global names that `source` binds other than by importing them."""
    try:
        tree = parse_source(source)
    except RecursionError:
        return frozenset()
    names = {name for node in ast.walk(tree) if isinstance(node, ast.Global) for name in node.names}
    pending: list[ast.AST] = [tree]
    while pending:
        match node := pending.pop():
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                names.add(node.name)
            case ast.Name(ctx=ast.Store()):
                names.add(node.id)
            case ast.comprehension():
                pass
            case _:
                pending += ast.iter_child_nodes(node)
    return frozenset(names)
