"""Converts an exception to a `Problem`: Python's message, the student's frames, and advice."""

import re
import traceback
from contextlib import suppress

from framelab.core.problem import Problem, StackFrame
from framelab.stage.diagnostics.advice import find_advice
from framelab.stage.diagnostics.exception_context import ExceptionContext
from framelab.stage.diagnostics.formatting import truncate
from framelab.stage.diagnostics.frames import extract_student_frames
from framelab.stage.diagnostics.program_context import ProgramContext
from framelab.stage.platform.errors import classify_exception

MAX_MESSAGE_LENGTH = 2000


def explain_error(error: BaseException, program: ProgramContext) -> Problem:
    # A `TaskGroup` wraps its tasks' exceptions, and its own message is uninformative.
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    message = truncate(_format_exception_message(error), MAX_MESSAGE_LENGTH)
    frames = extract_student_frames(error, program) or _find_mismatched_callback(message, program)
    # A lab's own file cannot be edited, so the line that called it is marked.
    locations = [(frame.file, frame.line) for frame in frames if frame.file in program.files]
    file, line = locations[-1] if locations else (program.path, None)
    advice = ""
    # Advice rules inspect the program's objects, which can raise. `error` is reported regardless.
    with suppress(Exception):
        advice = truncate(
            find_advice(ExceptionContext(error, message, program)), MAX_MESSAGE_LENGTH
        )
    code, parameters = classify_exception(error)
    return Problem(
        "error", message, advice, line or None, frames, file=file, code=code, parameters=parameters
    )


def _find_mismatched_callback(message: str, program: ProgramContext) -> list[StackFrame]:
    """A callback with the wrong signature has no frame in the traceback, so locate its `def`."""
    match = re.match(r"TypeError: \S*?(\w+)\(\) (missing|takes)", message)
    function = program.find_function(match[1]) if match else None
    if not function:
        return []
    file = program.find_owner(function)
    return [StackFrame(file.path, function.lineno, function.name, file.get_line(function.lineno))]


def _format_exception_message(error: BaseException) -> str:
    # "Did you mean" needs the traceback, but not its source lines.
    summary = traceback.TracebackException.from_exception(error, limit=0, lookup_lines=False)
    parts = list(summary.format_exception_only())
    if isinstance(error, SyntaxError):  # Its location comes first, indented.
        parts = [part for part in parts if not part.startswith(" ")]
    return "".join(parts).strip()
