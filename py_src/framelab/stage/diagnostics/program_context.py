"""One file of a program: its source, syntax tree and namespace, and the names of its page."""

import ast
import re
import warnings
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from framelab.core.problem import Problem, StackFrame
from framelab.stage.platform.student_code import (
    MAIN_FILE,
    get_code_filename,
    get_module_name,
    parse_source,
)

Function = ast.FunctionDef | ast.AsyncFunctionDef


def try_parse(source: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):  # Compilation has already emitted them.
            return parse_source(source)
    except SyntaxError, ValueError, RecursionError, MemoryError:
        return None


def get_last_name(node: ast.AST | None) -> str:
    """Returns `fill` for both `fill` and `ctx.fill`."""
    match node:
        case ast.Name(id=name) | ast.Attribute(attr=name):
            return name
    return ""


def is_canvas_context(value: object) -> bool:
    return type(value).__name__ == "CanvasRenderingContext2D"


@dataclass(eq=False)
class ProgramContext:
    source: str
    namespace: dict[str, Any]
    element_ids: list[str]
    browser_names: list[str]
    """The names that `from js import` accepts."""
    path: str = MAIN_FILE
    files: dict[str, ProgramContext] = field(default_factory=dict, repr=False)
    """Each Python file of the project by path, this one included. All of them share the dict."""

    def __post_init__(self) -> None:
        self.files.setdefault(self.path, self)

    @cached_property
    def lines(self) -> list[str]:
        return re.split(r"\r\n?|\n", self.source)

    @cached_property
    def tree(self) -> ast.Module:
        """Empty if the source does not parse."""
        return try_parse(self.source) or ast.Module([], [])

    @cached_property
    def functions(self) -> dict[str, Function]:
        """The program's functions and methods, excluding those that share a name."""
        by_name: dict[str, list[Function]] = {}
        for node in self._nodes:
            if isinstance(node, Function):
                by_name.setdefault(node.name, []).append(node)
        return {
            name: definitions[0] for name, definitions in by_name.items() if len(definitions) == 1
        }

    @cached_property
    def _nodes(self) -> list[ast.AST]:
        return sorted(ast.walk(self.tree), key=lambda node: getattr(node, "lineno", 0))

    def find_nodes[Node: ast.AST](self, node_type: type[Node]) -> Iterator[Node]:
        """In line order."""
        return (node for node in self._nodes if isinstance(node, node_type))

    def find_calls(self, *names: str) -> Iterator[ast.Call]:
        return (call for call in self.find_nodes(ast.Call) if get_last_name(call.func) in names)

    def find_project_nodes[Node: ast.AST](self, node_type: type[Node]) -> Iterator[Node]:
        return (node for file in self.files.values() for node in file.find_nodes(node_type))

    def find_project_calls(self, *names: str) -> Iterator[ast.Call]:
        return (call for file in self.find_mentions(*names) for call in file.find_calls(*names))

    def find_mentions(self, *words: str) -> list[ProgramContext]:
        """The project's files whose text has one of `words`. This parses none of them."""
        pattern = re.compile(rf"\b({'|'.join(map(re.escape, words))})\b")
        return [file for file in self.files.values() if pattern.search(file.source)]

    def is_mentioned_elsewhere(self, *words: str) -> bool:
        return any(file is not self for file in self.find_mentions(*words))

    def find_function(self, name: str) -> Function | None:
        """This file's function or method `name`, or else the only one in the project."""
        if name in self.functions or f"def {name}(" in self.source:
            return self.functions.get(name)
        files = [file for file in self.files.values() if f"def {name}(" in file.source]
        return files[0].functions.get(name) if len(files) == 1 else None

    def find_owner(self, node: ast.AST) -> ProgramContext:
        """The file that contains `node`."""
        return next(file for file in self.files.values() if node in file._nodes)

    def find_file(self, filename: str | None) -> ProgramContext | None:
        """The project's file whose code objects have `filename`."""
        files = self.files.values()
        return next((file for file in files if get_code_filename(file.path) == filename), None)

    def find_module(self, name: str) -> ProgramContext | None:
        files = self.files.values()
        return next((file for file in files if get_module_name(file.path) == name), None)

    def get_line(self, number: int) -> str:
        return self.lines[number - 1].strip() if 0 < number <= len(self.lines) else ""

    def create_hint(
        self, code: str, line: int | None, message: str, advice: str, /, **parameters: str | float
    ) -> Problem:
        """`parameters` are the values that `message` contains."""
        frames = [StackFrame(self.path, line, "<module>", self.get_line(line))] if line else []
        return Problem(
            "hint", message, advice, line, frames, file=self.path, code=code, parameters=parameters
        )


def create_project_context(
    sources: Mapping[str, str],
    get_namespace: Callable[[str], dict[str, Any] | None],
    element_ids: list[str],
    browser_names: list[str],
) -> ProgramContext:
    """Return the context of `MAIN_FILE`. A file that is not imported has an empty namespace."""
    files: dict[str, ProgramContext] = {}
    for path in sorted(sources, key=lambda path: path != MAIN_FILE):
        namespace = get_namespace(path) or {}
        ProgramContext(sources[path], namespace, element_ids, browser_names, path, files)
    return files[MAIN_FILE]
