"""An exception, with the frame and the syntax node of the student's code that raised it."""

import ast
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from types import FrameType, TracebackType
from typing import Any

from framelab.stage.diagnostics.frames import (
    get_display_path,
    get_student_traceback,
    is_student_file,
    read_source,
)
from framelab.stage.diagnostics.program_context import ProgramContext
from framelab.stage.platform.errors import classify_exception
from framelab.stage.platform.student_code import MAIN_FILE, get_code_filename


@dataclass
class ExceptionContext:
    error: BaseException
    message: str
    """The last line of Python's traceback."""
    program: ProgramContext

    @property
    def code(self) -> str:
        """Identifies an exception that the stage raised. Rules must not match its message."""
        return classify_exception(self.error)[0]

    @property
    def is_js_error(self) -> bool:
        return self.message.startswith(("pyodide.ffi", "pyodide.http"))

    @cached_property
    def _innermost_entry(self) -> TracebackType | None:
        entries = get_student_traceback(self.error)
        return entries[-1] if entries else None

    @property
    def frame(self) -> FrameType | None:
        """The innermost frame of the student's code."""
        return self._innermost_entry.tb_frame if self._innermost_entry else None

    @cached_property
    def file(self) -> ProgramContext:
        """The file that raised, which may be a module that the program imports."""
        name = self.frame.f_code.co_filename if self.frame else get_code_filename(self.program.path)
        if isinstance(self.error, SyntaxError) and is_student_file(self.error.filename):
            name = self.error.filename or MAIN_FILE
        return self.program.find_file(name) or replace(
            self.program, source=read_source(name), path=get_display_path(name), files={}
        )

    @cached_property
    def running_modules(self) -> set[str]:
        """The paths of the files whose top level is on the traceback."""
        codes = (entry.tb_frame.f_code for entry in get_student_traceback(self.error))
        return {get_display_path(code.co_filename) for code in codes if code.co_name == "<module>"}

    @cached_property
    def node(self) -> ast.AST | None:
        """The expression or statement that Python was evaluating."""
        if not self._innermost_entry or self._innermost_entry.tb_lasti < 0:
            return None
        positions = self._innermost_entry.tb_frame.f_code.co_positions()
        line, end_line, column, end_column = next(
            islice(positions, self._innermost_entry.tb_lasti // 2, None)
        )
        candidates = [
            node
            for node in self.file.find_nodes(ast.AST)
            if isinstance(node, ast.expr | ast.stmt)
            and not isinstance(node, ast.Expr)
            and (node.end_lineno, node.end_col_offset) == (end_line, end_column)
            # CPython positions a multiline method call at the method's name.
            and (node.lineno, node.col_offset) <= (line or 0, column or 0)
        ]
        return max(candidates, key=lambda node: (node.lineno, node.col_offset), default=None)

    @cached_property
    def variables(self) -> dict[str, Any]:
        if not self.frame:
            return self.program.namespace
        return {**self.frame.f_globals, **self.frame.f_locals}

    def find_origin(self, node: ast.expr) -> ast.expr:
        """The expression last assigned to the variable or attribute `node`, or else `node`."""
        name = ast.unparse(node)
        assignments = [
            assignment
            for assignment in self.file.find_nodes(ast.Assign)
            if any(ast.unparse(target) == name for target in assignment.targets)
        ]
        preceding = [assignment for assignment in assignments if assignment.lineno < node.lineno]
        return (preceding or assignments)[-1].value if assignments else node
