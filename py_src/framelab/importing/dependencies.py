"""Selects the earlier statements that a step needs.

A notebook has one namespace, and a lab has one for each step. So a step begins by repeating the
statements that bind or mutate the names that it reads: a backward slice of the notebook.
"""

import ast
import symtable
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field

from framelab.importing.code import CodeCell

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
DEFINITIONS = (*FUNCTIONS, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
SCOPES = (*DEFINITIONS, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
CONDITIONALS = (ast.If, ast.Match, ast.Try, ast.While)
STAR_IMPORT = "*"
# A call whose result is unused is assumed to mutate its receiver, unless it is one of these.
QUERY_METHODS = {
    *("head", "tail", "info", "describe", "plot", "hist", "show", "mean", "sum", "min", "max"),
    *("count", "index", "get", "keys", "values", "items", "upper", "lower", "split", "replace"),
}
MUTATING_METHODS = {"pop", "popleft", "popitem", "setdefault", "fit", "fit_transform", "readline"}
MUTATING_FUNCTIONS = {"shuffle", "heappush", "heappop", "heapify", "insort", "next", "setattr"}


@dataclass
class _Statement:
    source: str
    reads: set[str] = field(default_factory=set)
    """The names that it loads before it stores them."""
    deferred_reads: set[str] = field(default_factory=set)
    """The globals of its functions, which may be bound after it."""
    writes: set[str] = field(default_factory=set)
    overwrites: set[str] = field(default_factory=set)
    """The subset of `writes` whose earlier values no longer matter."""


class DependencyTracker:
    """Takes a notebook's steps in order."""

    def __init__(self) -> None:
        self._statements: list[_Statement] = []
        self._imported_names: set[str] = set()
        self._function_effects: dict[str, set[str]] = {}
        """For each of the notebook's functions and classes, the globals that it changes."""

    def add_step(self, cells: list[CodeCell]) -> str:
        """Return the earlier code that must run before `cells`."""
        earlier_statements = list(self._statements)
        required_names, bound_names = set[str](), set[str]()
        for cell in cells:
            for node in cell.tree.body if cell.tree else ():
                statement = self._analyze_statement(node, cell.code)
                required_names |= statement.reads - bound_names
                # Which statement of a broken cell raises is unknown.
                if not cell.is_broken or isinstance(node, DEFINITIONS):
                    bound_names |= statement.overwrites
                    self._statements.append(statement)
        if required_names:
            required_names.add(STAR_IMPORT)
        return "\n".join(_slice_statements(earlier_statements, required_names)).strip()

    def _analyze_statement(self, node: ast.stmt, code: str) -> _Statement:
        statement = _Statement(_get_source(node, code))
        for name, is_store in _list_names(node):
            if is_store:
                statement.writes.add(name)
            elif name not in statement.writes:
                statement.reads.add(name)
        if isinstance(node, ast.For):
            statement.overwrites = {name for name, is_store in _list_names(node.target) if is_store}
        elif not isinstance(node, CONDITIONALS):
            statement.overwrites = statement.writes - {STAR_IMPORT}
        self._imported_names -= statement.writes
        if any(isinstance(child, IMPORTS) for child in ast.walk(node)):
            self._imported_names |= statement.writes
        if any(isinstance(child, (*FUNCTIONS, ast.Lambda)) for child in ast.walk(node)):
            statement.deferred_reads = statement.reads - statement.writes
        mutated_names = set(self._list_mutated_names(node))
        if isinstance(node, DEFINITIONS):
            self._function_effects[node.name] = mutated_names & statement.reads
        else:
            statement.writes |= mutated_names
        return statement

    def _list_mutated_names(self, statement: ast.stmt) -> Iterator[str]:
        for node in ast.walk(statement):
            match node:
                case ast.Global(names):
                    yield from names
                case (
                    ast.Attribute(ctx=ast.Store() | ast.Del())
                    | ast.Subscript(ctx=ast.Store() | ast.Del())
                ):
                    yield _get_root_name(node)
                case ast.Expr(ast.Call(ast.Attribute(receiver, method))):
                    name = _get_root_name(receiver)
                    # `random.seed(1)` affects later steps, and `plt.plot(x)` does not.
                    is_module = name in self._imported_names
                    if method == "seed" if is_module else method not in QUERY_METHODS:
                        yield name
                case ast.Expr(ast.Call(ast.Name(name), arguments)) if (
                    name in self._function_effects
                ):
                    yield from map(_get_root_name, arguments)
                case ast.Call(ast.Name(name) | ast.Attribute(attr=name), arguments):
                    yield from self._function_effects.get(name, ())
                    if name in MUTATING_METHODS:
                        yield _get_root_name(node.func)
                    elif name in MUTATING_FUNCTIONS:
                        yield from map(_get_root_name, arguments[:1])


def _slice_statements(statements: list[_Statement], names: set[str]) -> list[str]:
    while True:
        selected, required_names = [], set(names)
        for statement in reversed(statements):
            if statement.writes & required_names:
                selected.append(statement)
                required_names = (required_names - statement.overwrites) | statement.reads
        deferred_names = {*statement.deferred_reads for statement in selected}
        if deferred_names <= names:
            return [statement.source for statement in reversed(selected)]
        names = names | deferred_names


def _get_source(node: ast.stmt, code: str) -> str:
    if isinstance(node, DEFINITIONS):
        first_line = min(child.lineno for child in (node, *node.decorator_list))
        return "\n".join([*code.split("\n")[first_line - 1 : node.end_lineno], ""])
    return ast.get_source_segment(code, node) or ast.unparse(node)


def _get_root_name(node: ast.expr) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _list_names(node: ast.AST) -> Iterator[tuple[str, bool]]:
    """Yield each global name in evaluation order, and whether it is stored."""
    if isinstance(node, SCOPES):
        yield from ((name, False) for name in _list_globals(node))
        if isinstance(node, DEFINITIONS):
            yield node.name, True
    elif isinstance(node, ast.Name):
        if not isinstance(node.ctx, ast.Store):
            yield node.id, False
        if not isinstance(node.ctx, ast.Load):
            yield node.id, True
    elif isinstance(node, ast.alias):
        name = node.asname or node.name.partition(".")[0]
        if "." in node.name and not node.asname:  # It adds to the package's earlier imports.
            yield name, False
        yield name, True
    else:
        if isinstance(node, ast.AugAssign):
            yield _get_root_name(node.target), False
        if isinstance(node, ast.ExceptHandler) and node.name:
            yield node.name, True
        # An assignment's value and a loop's iterable are evaluated before the target.
        first = getattr(node, "iter", None) or getattr(node, "value", None)
        for child in sorted(ast.iter_child_nodes(node), key=lambda child: child is not first):
            yield from _list_names(child)


def _list_globals(scope: ast.AST) -> set[str]:
    source = f"async def wrapper():\n{textwrap.indent(ast.unparse(scope), ' ')}"
    try:
        tables = symtable.symtable(source, "<cell>", "exec").get_children()
    except SyntaxError:
        return set()
    for table in tables:
        tables += table.get_children()
    return {
        symbol.get_name()
        for table in tables
        for symbol in table.get_symbols()
        if symbol.is_global()
    }
