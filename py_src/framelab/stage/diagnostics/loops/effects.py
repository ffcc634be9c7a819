"""What one iteration of a `while` loop may do, including the functions that it calls."""

import ast
import builtins
import sys
from collections.abc import Mapping
from typing import Any

from framelab.stage.diagnostics.lookup import read_value
from framelab.stage.diagnostics.program_context import (
    Function,
    ProgramContext,
    get_last_name,
    is_canvas_context,
)

# These suspend the program, end it, or can assign to any variable.
_UNANALYZABLE_CALLS = frozenset(
    """sleep input prompt confirm run run_sync run_until_complete wait read readline exit quit _exit
    next exec eval setattr delattr globals vars click dispatchEvent""".split()  # noqa: SIM905
)
_PURE_BUILTINS = frozenset(
    "abs bool chr divmod float int len max min ord pow print range round str sum".split()  # noqa: SIM905
)
# Almost any call of turtle or tkinter can wait, and run the program's callbacks.
_KNOWN_PACKAGES = {*sys.stdlib_module_names, "js", "pyodide", "numpy"} - {"tkinter", "turtle"}
_SUSPENSIONS = ast.Await | ast.Yield | ast.YieldFrom | ast.AsyncFor | ast.AsyncWith


class LoopEffects:
    def __init__(
        self, loop: ast.While, program: ProgramContext, variables: Mapping[str, Any]
    ) -> None:
        self._program = program
        self._variables = variables
        self._defined_names = {
            node.name
            for node in program.find_project_nodes(ast.stmt)
            if isinstance(node, Function | ast.ClassDef)
        }
        self.own_nodes = list(ast.walk(loop))
        self.called_nodes = self._find_called_nodes()
        self.nodes = self.own_nodes + self.called_nodes
        self._calls_other_files = not set(program.find_nodes(ast.stmt)).issuperset(
            node for node in self.called_nodes if isinstance(node, ast.stmt)
        )
        self._calls = [node for node in self.nodes if isinstance(node, ast.Call)]

    def _find_called_nodes(self) -> list[ast.AST]:
        """Any function that is mentioned counts as called, and so does any operator method."""
        names = set(map(get_last_name, self.own_nodes))
        class_names = {node.name for node in self._program.find_project_nodes(ast.ClassDef)}
        remaining = [
            node
            for node in self._program.find_project_nodes(ast.stmt)
            if isinstance(node, Function)
        ]

        aliases = list(self._program.find_project_nodes(ast.alias))

        def is_called(function: Function) -> bool:
            names.update([alias.name for alias in aliases if alias.asname in names])
            if function.name in ("__init__", "__post_init__"):
                return bool(names & class_names)
            return function.name in names or function.name.startswith("__")

        nodes: list[ast.AST] = []
        while called := list(filter(is_called, remaining)):
            remaining = [function for function in remaining if function not in called]
            nodes += [node for function in called for node in ast.walk(function)]
            names.update(map(get_last_name, nodes))
        return nodes

    def is_analyzable(self) -> bool:
        """False if the loop may wait, or may run code that is not in `nodes`."""
        if any(isinstance(node, _SUSPENSIONS) for node in self.nodes):
            return False
        imported_names, has_unknown_imports = self._read_imports()
        callables = self._defined_names | imported_names.keys() | vars(builtins).keys()
        assigned_attributes = {
            node.attr
            for node in self._program.find_project_nodes(ast.Attribute)
            if _is_assigned(node)
        }
        for call in self._calls:
            name = get_last_name(call.func)
            if imported_names.get(name, name) in _UNANALYZABLE_CALLS:
                return False
            if has_unknown_imports and not self._is_pure_call(call):
                return False
            is_method = isinstance(call.func, ast.Attribute) and name not in assigned_attributes
            if not is_method and name not in callables and "*" not in imported_names:
                return False
        return True

    def _read_imports(self) -> tuple[dict[str, str], bool]:
        """Each imported name's original name, and whether any comes from an unknown package."""
        names, modules = {}, []
        for node in self._program.find_project_nodes(ast.stmt):
            if isinstance(node, ast.ImportFrom):
                modules += [] if node.level else [node.module or ""]
                names.update({alias.asname or alias.name: alias.name for alias in node.names})
            elif isinstance(node, ast.Import):
                modules += [alias.name for alias in node.names]
        own_packages = {path.removesuffix(".py").partition("/")[0] for path in self._program.files}
        packages = {module.partition(".")[0] for module in modules}
        return names, not packages <= _KNOWN_PACKAGES | own_packages

    def is_pure(self) -> bool:
        """Whether it is deterministic and mutates no container. It may print and draw."""
        # The variables of another file are not among those of the loop's frame.
        if self._calls_other_files:
            return False
        subscripts = (node for node in self.nodes if isinstance(node, ast.Subscript))
        has_mutation = any(map(_is_assigned, subscripts)) or any(
            isinstance(node, ast.AugAssign) and not self._is_scalar_update(node)
            for node in self.nodes
        )
        return not has_mutation and all(map(self._is_pure_call, self._calls))

    def _is_scalar_update(self, update: ast.AugAssign) -> bool:
        """`alias += [item]` would mutate a list that has other names."""
        return type(read_value(update.target, self._variables)) in (int, float, str, bool)

    def _is_pure_call(self, call: ast.Call) -> bool:
        if isinstance(call.func, ast.Attribute):
            owner = call.func.value
            return get_last_name(owner) == "math" or is_canvas_context(
                read_value(owner, self._variables)
            )
        return get_last_name(call.func) in _PURE_BUILTINS | self._defined_names

    def find_assignments(self, variable: ast.Name | ast.Attribute) -> list[ast.AST]:
        """Every node that may bind `variable`. Attributes are matched by name, on any object."""
        name = get_last_name(variable)
        # `game.running` in one file is `running` in another.
        is_project = len(self._program.files) > 1
        node_type = ast.Name | ast.Attribute if is_project else type(variable)
        is_shared = (
            is_project
            or isinstance(variable, ast.Attribute)
            or any(
                isinstance(node, ast.Global | ast.Nonlocal) and name in node.names
                for node in self.called_nodes
            )
        )
        return [
            node
            for node in (self.nodes if is_shared else self.own_nodes)
            if (isinstance(node, node_type) and get_last_name(node) == name and _is_assigned(node))
            # `import`, `def`, `except ... as` and `case` bind names too.
            or name in (getattr(node, "name", None), getattr(node, "asname", None))
        ]


def _is_assigned(node: ast.AST) -> bool:
    return isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
