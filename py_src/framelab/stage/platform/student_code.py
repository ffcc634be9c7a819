"""Compiles the student's code, and distinguishes its frames from those of the stage.

A `path` is relative to the project. A `filename` is a code object's `co_filename`.
"""

import ast
import io
import linecache
from collections.abc import Callable, Iterator, Mapping
from types import FrameType
from typing import Any, NamedTuple

from framelab.core.cells import is_cell_path
from framelab.core.project import MAIN_FILE as MAIN_FILE

LAB_DIRECTORY = "/lab"
# Each `elif` nests in the previous one. About twice this depth overflows the browser's stack.
MAX_ELIF_COUNT = 500
# A location id is `file index << LINE_BITS | line`. JavaScript reads it as one 30-bit digit.
LINE_BITS = 22

_paths = [MAIN_FILE]
_file_indexes = {MAIN_FILE: 0}


class SourceLocation(NamedTuple):
    file: str
    line: int


def register_sources(sources: Mapping[str, str]) -> None:
    """Make `sources`, the text of each Python file by path, the current project."""
    _paths[1:] = (path for path in sources if path != MAIN_FILE)
    _file_indexes.clear()
    _file_indexes.update({get_code_filename(path): index for index, path in enumerate(_paths)})
    for filename in [name for name in linecache.cache if name.startswith(LAB_DIRECTORY)]:
        del linecache.cache[filename]
    for path, source in sources.items():
        cache_source_lines(source, path)


def get_code_filename(path: str) -> str:
    return path if path == MAIN_FILE else f"{LAB_DIRECTORY}/{path}"


def get_project_path(filename: str | None) -> str | None:
    """Return None for a file that is not the project's, such as a lab's file or a library."""
    index = _file_indexes.get(filename or "")
    return None if index is None else _paths[index]


def get_module_name(path: str) -> str:
    if path == MAIN_FILE:
        return "__main__"
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def compile_source(program: str | ast.Module, path: str = MAIN_FILE, flags: int = 0) -> Any:
    """Compile `program` without inlining. A module may not use top-level `await`."""
    if path == MAIN_FILE or is_cell_path(path):
        flags |= ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    return compile(program, get_code_filename(path), "exec", flags, dont_inherit=True)


def parse_source(source: str, path: str = MAIN_FILE) -> ast.Module:
    """Raises `RecursionError` if building the tree might crash the interpreter."""
    if source.count("elif") > MAX_ELIF_COUNT:
        raise RecursionError
    tree: ast.Module = compile_source(source, path, ast.PyCF_ONLY_AST)
    return tree


def cache_source_lines(source: str, path: str = MAIN_FILE) -> None:
    """Give tracebacks and `inspect` the text of `path`, whatever is on disk."""
    filename = get_code_filename(path)
    lines = io.StringIO(source, newline=None).readlines()
    # The layout of an entry is private to CPython. With no modification time, it never expires.
    linecache.cache[filename] = (len(source), None, lines, filename)


def walk_stack(frame: FrameType | None) -> Iterator[FrameType]:
    """Yield `frame` and its callers, innermost first."""
    while frame is not None:
        yield frame
        frame = frame.f_back


def is_inside_call(frame: FrameType | None, *functions: Callable[..., object]) -> bool:
    """Return whether `frame` or one of its callers is a call of any of `functions`."""
    code_ids = {id(function.__code__) for function in functions}
    return any(id(caller.f_code) in code_ids for caller in walk_stack(frame))


def find_student_location(frame: FrameType | None) -> SourceLocation | None:
    """Return the innermost location in a project's file, among `frame` and its callers."""
    return decode_location(find_location_id(frame))


def find_location_id(frame: FrameType | None) -> int:
    """Return the result of `find_student_location` as one integer, which is 0 for None."""
    while frame is not None:
        index = _file_indexes.get(frame.f_code.co_filename)
        if index is not None:
            return index << LINE_BITS | (frame.f_lineno or 0)
        frame = frame.f_back
    return 0


def decode_location(location_id: int) -> SourceLocation | None:
    index, line = divmod(location_id, 1 << LINE_BITS)
    return SourceLocation(_paths[index], line) if line and index < len(_paths) else None


def is_student_frame(frame: FrameType) -> bool:
    filename = frame.f_code.co_filename
    return filename in (MAIN_FILE, "<console>") or filename.startswith(LAB_DIRECTORY)


def may_be_student_frame(frame: FrameType) -> bool:
    """Includes code from `exec`, which libraries also use, as for dataclasses and named tuples."""
    return is_student_frame(frame) or frame.f_code.co_filename == "<string>"
