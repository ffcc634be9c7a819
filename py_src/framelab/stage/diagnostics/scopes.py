"""Finds the names that a function or a module binds."""

import ast
from collections.abc import Iterator

from framelab.stage.diagnostics.program_context import Function

_NESTED_SCOPES = ast.Lambda | ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


def find_bindings(scope: ast.AST) -> Iterator[tuple[str, ast.stmt | ast.expr | ast.alias]]:
    stack = list(ast.iter_child_nodes(scope))[::-1]
    while stack:
        node = stack.pop()
        if isinstance(node, Function | ast.ClassDef):
            yield node.name, node
        elif isinstance(node, ast.alias):
            yield node.asname or node.name, node
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id, node
        elif not isinstance(node, _NESTED_SCOPES):
            stack += list(ast.iter_child_nodes(node))[::-1]
