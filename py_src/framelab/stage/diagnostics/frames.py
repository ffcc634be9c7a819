"""Filters a traceback to the frames of the student's code."""

import linecache
from collections import Counter
from dataclasses import replace
from types import TracebackType

from framelab.core.i18n import ngettext
from framelab.core.problem import StackFrame
from framelab.stage.diagnostics.formatting import truncate
from framelab.stage.diagnostics.program_context import ProgramContext
from framelab.stage.platform.student_code import LAB_DIRECTORY, MAIN_FILE

MAX_FRAMES = 20
MAX_LINE_LENGTH = 300


def is_student_file(filename: str | None) -> bool:
    return filename == MAIN_FILE or (filename or "").startswith(LAB_DIRECTORY)


def get_student_traceback(error: BaseException) -> list[TracebackType]:
    entries = []
    entry = error.__traceback__
    while entry:
        if is_student_file(entry.tb_frame.f_code.co_filename):
            entries.append(entry)
        entry = entry.tb_next
    return entries


def get_display_path(filename: str) -> str:
    return filename.removeprefix(f"{LAB_DIRECTORY}/")


def read_source(filename: str) -> str:
    linecache.checkcache(filename)
    return "".join(linecache.getlines(filename))


def extract_student_frames(error: BaseException, program: ProgramContext) -> list[StackFrame]:
    """Outermost first. A call that recursion repeats appears once, with a count."""
    locations = [
        (entry.tb_frame.f_code.co_filename, entry.tb_lineno or 0, entry.tb_frame.f_code.co_name)
        for entry in get_student_traceback(error)
    ]
    if isinstance(error, SyntaxError) and error.filename and is_student_file(error.filename):
        locations.append((error.filename, error.lineno or 1, "<module>"))
    counts = Counter(locations)
    # Keep each location's last occurrence, so that the frame which raised stays last.
    distinct = list(dict.fromkeys(reversed(locations)))[::-1]
    if len(distinct) > MAX_FRAMES:
        del distinct[1 : 1 - MAX_FRAMES]
    return [
        _add_repeat_count(_create_frame(*location, program), counts[location])
        for location in distinct
    ]


def _create_frame(filename: str, line: int, function: str, program: ProgramContext) -> StackFrame:
    if file := program.find_file(filename):
        source = file.get_line(line)
    else:
        linecache.checkcache(filename)
        source = linecache.getline(filename, line).strip()
    return StackFrame(get_display_path(filename), line, function, truncate(source, MAX_LINE_LENGTH))


def _add_repeat_count(frame: StackFrame, count: int) -> StackFrame:
    if count == 1:
        return frame
    label = ngettext(
        "{function} ({count} time)", "{function} ({count} times)", count, function=frame.function
    )
    return replace(frame, function=label)
