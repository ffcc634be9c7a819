"""Applies a tweak, which is a changed number or color literal, to a program while it runs.

That is correct only if every frame reads the value again. A value used in initialization
(`HALF = SIZE / 2`) requires a new run, so the analysis is conservative.
"""

import ast
import gc
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from types import CodeType, FunctionType
from typing import Any

from framelab.stage.canvas.inlining import compile_program
from framelab.stage.platform.student_code import MAIN_FILE, get_code_filename, parse_source
from framelab.stage.tools.read_monitor import ExpectedRead
from framelab.stage.tools.static_analysis import COMPILE_ERRORS, walk_code_objects

BLOCKING_FUNCTIONS = frozenset({"sleep", "input", "run_sync", "create_task", "ensure_future"})


@dataclass(frozen=True)
class Tweak:
    code: CodeType
    # By path and name.
    assigned_globals: dict[tuple[str, str], object]
    # The tweak takes full effect only if the program then evaluates all of these.
    reads: list[ExpectedRead]
    # Whether a frame may suspend its stack, or start a task.
    may_block: bool


def apply_tweak(
    sources: Mapping[str, str], namespaces: Mapping[str, dict[str, Any]], path: str, new_source: str
) -> Tweak | None:
    """Replaces the code of the functions of `path`. Returns None if nothing was applied.

    `namespaces` has the globals of each file that has been imported.
    """
    if path not in namespaces:
        return None
    old_source, namespace = sources[path], namespaces[path]
    try:
        with warnings.catch_warnings(action="ignore"):
            old_code, new_code = (
                compile_program(old_source, path),
                compile_program(new_source, path),
            )
            trees = {
                each: _SignFolder().visit(
                    parse_source(new_source if each == path else sources[each])
                )
                for each in namespaces
            }
            old_tree = _SignFolder().visit(parse_source(old_source))
            changes = _find_changed_constants(old_tree, trees[path])
    except COMPILE_ERRORS:
        return None
    if changes is None:
        return None
    call_graph = _CallGraph(trees, path)
    assigned_globals: dict[tuple[str, str], object] = {}
    expressions: list[ast.expr] = []
    for node in changes:
        if name := call_graph.get_tweakable_global(node):
            # `from settings import SPEED` gives another module its own reference to the value.
            assigned_globals |= {
                (each, name): node.value
                for each, names in namespaces.items()
                if each == path or (name in names and names[name] is namespace.get(name))
            }
            expressions += call_graph.find_uses(name)
        elif node in call_graph.per_frame_nodes:
            expressions.append(node)
        else:
            return None
    old_codes, new_codes = list(walk_code_objects(old_code)), list(walk_code_objects(new_code))
    # The compiler drops the code under `if 0:`, and changing that 0 brings it back.
    if len(old_codes) != len(new_codes):
        return None
    replacements = dict(zip(old_codes, new_codes, strict=True))
    for each in gc.get_referrers(namespace):
        if type(each) is FunctionType and each.__code__.co_filename == new_code.co_filename:
            each.__code__ = replacements.get(each.__code__, each.__code__)
    for (each, name), value in assigned_globals.items():
        namespaces[each][name] = value
    return Tweak(
        new_code, assigned_globals, call_graph.get_expected_reads(expressions), call_graph.may_block
    )


class _SignFolder(ast.NodeTransformer):
    """Makes `-3` one constant, so that a global can be tweaked to it, and it can change to `3`."""

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.AST:
        match node:
            case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as number)):
                return ast.copy_location(ast.Constant(-number), node)
        return self.generic_visit(node)


def _find_changed_constants(old_tree: ast.AST, new_tree: ast.AST) -> list[ast.Constant] | None:
    """Returns the changed constants of `new_tree`, or None if anything else has changed."""
    old_nodes, new_nodes = list(ast.walk(old_tree)), list(ast.walk(new_tree))
    if list(map(_get_structure, old_nodes)) != list(map(_get_structure, new_nodes)):
        return None
    return [
        new_node
        for old_node, new_node in zip(old_nodes, new_nodes, strict=True)
        if isinstance(old_node, ast.Constant) and isinstance(new_node, ast.Constant)
        if repr(old_node.value) != repr(new_node.value)
    ]


def _get_structure(node: ast.AST) -> object:
    def strip_children(value: object) -> object:
        if isinstance(value, list):
            return [strip_children(each) for each in value]
        return type(value) if isinstance(value, ast.AST) else value

    fields = [] if isinstance(node, ast.Constant) else ast.iter_fields(node)
    return type(node), getattr(node, "lineno", 0), [strip_children(value) for _, value in fields]


def _get_name(node: ast.AST) -> str:
    if type(node) is ast.alias:
        # Uses of the new name are not followed, so the import itself counts as one.
        return node.name if node.asname else ""
    return getattr(node, "id", None) or getattr(node, "attr", "")


def _is_read(node: ast.AST) -> bool:
    return type(getattr(node, "ctx", None)) is ast.Load


def _find_callback_names(function: str, nodes: list[ast.AST]) -> set[str]:
    calls = (
        node for node in nodes if isinstance(node, ast.Call) and _get_name(node.func) == function
    )
    return {_get_name(each) for call in calls if call.args for each in ast.walk(call.args[0])}


class _CallGraph:
    """Resolves calls by name alone, across all files, which overestimates what is reachable."""

    def __init__(self, trees: Mapping[str, ast.Module], tweaked_path: str) -> None:
        self._tree = trees[tweaked_path]
        self._is_importable = tweaked_path != MAIN_FILE
        self._paths = {node: path for path, tree in trees.items() for node in ast.walk(tree)}
        self._nodes = list(self._paths)
        self._bodies: dict[str, list[ast.AST]] = defaultdict(list)
        for node in self._nodes:
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
                self._bodies[node.name] += (
                    each for statement in node.body for each in ast.walk(statement)
                )
        # A frame request or timeout fires once, so only a callback that schedules itself repeats.
        callbacks = _find_callback_names("setInterval", self._nodes) | {
            name
            for name, body in self._bodies.items()
            if name
            in _find_callback_names("requestAnimationFrame", body)
            | _find_callback_names("setTimeout", body)
        }
        frame_functions = self._find_reachable(callbacks, set())
        # All other code, and every function that it calls, may have run only once.
        frame_nodes = {node for name in frame_functions for node in self._bodies[name]}
        setup_names = {_get_name(node) for node in self._nodes if node not in frame_nodes}
        setup_functions = self._find_reachable(setup_names, callbacks)
        self._callbacks = callbacks
        self._frame_nodes = frame_nodes
        self.may_block = any(_get_name(node) in BLOCKING_FUNCTIONS for node in frame_nodes) or any(
            isinstance(node, ast.AsyncFunctionDef) and node.name in frame_functions
            for node in self._nodes
        )
        self.per_frame_nodes = {
            node
            for name in frame_functions - setup_functions
            if not any(isinstance(each, ast.Await | ast.Yield) for each in self._bodies[name])
            for node in self._bodies[name]
        }

    def _find_reachable(self, names: Iterable[str], excluded: set[str]) -> set[str]:
        reachable: set[str] = set()
        frontier = set(names)
        while frontier := (frontier & self._bodies.keys()) - reachable - excluded:
            reachable |= frontier
            frontier = {_get_name(node) for name in frontier for node in self._bodies[name]}
        return reachable

    def get_tweakable_global(self, value: ast.Constant) -> str | None:
        """Returns `SPEED` for the 3 in `SPEED = 3`, if it is only read, and only in frames."""
        for statement in self._tree.body:
            match statement:
                case ast.Assign(targets=[ast.Name() as target]) if statement.value is value:
                    uses = [use for use in self.find_uses(target.id) if use is not target]
                    if all(use in self.per_frame_nodes and _is_read(use) for use in uses):
                        return target.id
        return None

    def find_uses(self, name: str) -> list[Any]:
        """Other files may use a module's global as `settings.SPEED`, or import it."""
        if self._is_importable:
            return [node for node in self._nodes if _get_name(node) == name]
        nodes = ast.walk(self._tree)
        return [node for node in nodes if isinstance(node, ast.Name) and node.id == name]

    def get_expected_reads(self, expressions: list[ast.expr]) -> list[ExpectedRead]:
        """A branch that a frame skips may have run once, at the start, and never run again."""
        required = self.per_frame_nodes.intersection(expressions).difference(
            self._find_recurring_nodes()
        )
        reachable = {
            callback: {
                node
                for name in self._find_reachable([callback], set())
                for node in self._bodies[name]
            }
            for callback in self._callbacks
        }
        return [
            ExpectedRead(
                node,
                get_code_filename(self._paths[node]),
                frozenset(name for name in reachable if node in reachable[name]),
            )
            for node in expressions
            if node in required
        ]

    def _find_recurring_nodes(self) -> Iterator[ast.AST]:
        """The nodes in branches that do no initialization, and that later frames can take again."""
        assigned_names = {
            _get_name(part)
            for node in self._frame_nodes
            if type(getattr(node, "ctx", None)) is ast.Store
            for part in ast.walk(node)
        }
        for branch in self._frame_nodes:
            if not isinstance(branch, ast.If):
                continue
            tested_names = set(map(_get_name, ast.walk(branch.test))) - {""}
            for statement in branch.body:
                # Only events change the condition: `if "ArrowLeft" in keys: x -= SPEED`.
                if isinstance(statement, ast.AugAssign) and not tested_names & assigned_names:
                    yield from ast.walk(statement)
                # The condition reads the same global: `if x < RADIUS: x = RADIUS`.
                yield from (node for node in ast.walk(statement) if _get_name(node) in tested_names)
