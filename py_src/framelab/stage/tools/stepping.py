"""Decides at which lines the debugger pauses. It needs no browser, and is tested against `bdb`."""

import sys
from collections.abc import Callable, Mapping
from sys import monitoring
from types import CodeType, FrameType
from typing import Literal
from weakref import WeakValueDictionary

from framelab.stage.platform.student_code import get_code_filename
from framelab.stage.tools.static_analysis import (
    find_one_line_loops,
    resolve_breakpoints,
    walk_code_objects,
)

# `finish` runs to the end of the animation frame, past any breakpoint.
Action = Literal["over", "into", "continue", "finish"]

TOOL_ID = monitoring.DEBUGGER_ID
EVENTS = monitoring.events


class Stepper:
    """Uses local events, as setting them instruments a code object at once.

    Global events and `restart_events` reach only the frames of the current stack, so a frame on a
    suspended stack would keep its disabled lines.
    """

    def __init__(
        self, sources: Mapping[str, str], pause_at_frame: Callable[[FrameType], None]
    ) -> None:
        """`sources` is by path. The attributes identify a file by its `co_filename`."""
        self._sources = {get_code_filename(path): source for path, source in sources.items()}
        self._pause_at_frame = pause_at_frame
        self._codes: WeakValueDictionary[int, CodeType] = WeakValueDictionary()
        self._breakpoints: set[tuple[str, int]] = set()
        self._one_line_loops: dict[str, set[int]] = {}
        # The frame that `over` stays in, until it returns or raises.
        self._origin: FrameType | None = None
        # The frame and line that a step must leave before it ends.
        self._step_start: tuple[FrameType, int] | None = None
        self.action: Action = "continue"
        if monitoring.get_tool(TOOL_ID) is None:
            monitoring.use_tool_id(TOOL_ID, "debugger")
        monitoring.register_callback(TOOL_ID, EVENTS.LINE, self._on_line)
        monitoring.register_callback(TOOL_ID, EVENTS.JUMP, self._on_jump)
        monitoring.register_callback(TOOL_ID, EVENTS.PY_RETURN, self._on_frame_exit)
        monitoring.register_callback(TOOL_ID, EVENTS.PY_UNWIND, self._on_frame_exit)

    def add_code(self, module_code: CodeType) -> None:
        """`module_code` is a compilation of a source, or of a tweak with the same lines."""
        self._codes.update({id(code): code for code in walk_code_objects(module_code)})
        self._update_events()

    def set_breakpoints(self, lines_by_path: Mapping[str, list[int]]) -> None:
        lines_by_filename = {get_code_filename(path): each for path, each in lines_by_path.items()}
        self._breakpoints = {
            (filename, line)
            for filename, lines in lines_by_filename.items()
            if lines and filename in self._sources
            for line in resolve_breakpoints(self._sources[filename], lines)
        }
        self._update_events()

    def set_action(self, action: Action, paused_frame: FrameType | None = None) -> None:
        """Without `paused_frame`, `over` pauses at whichever line runs next, as `into` does."""
        self.action = action
        self._origin = paused_frame if action == "over" else None
        self._step_start = None
        if paused_frame and action in ("over", "into"):
            self._step_start = (paused_frame, paused_frame.f_lineno)
        self._update_events()

    def _update_events(self) -> None:
        is_stepping = self.action in ("over", "into")
        is_enabled = is_stepping or (self._breakpoints and self.action != "finish")
        # Without `PY_START`, a body on the line of its `def` or `lambda` has no `LINE` event.
        events = EVENTS.PY_START | EVENTS.LINE | EVENTS.JUMP if is_enabled else 0
        origin_code = self._origin.f_code if self._origin else None
        for code in list(self._codes.values()):
            # Clearing the events first enables again every line that returned `DISABLE`.
            monitoring.set_local_events(TOOL_ID, code, 0)
            exit_event = EVENTS.PY_RETURN if code is origin_code else 0
            monitoring.set_local_events(TOOL_ID, code, events | exit_event)
        # This event cannot be local in Python 3.14.
        monitoring.set_events(TOOL_ID, EVENTS.PY_UNWIND if origin_code else 0)

    def _on_line(self, _code: CodeType, line: int) -> object:
        return self._visit_line(sys._getframe(1), line)

    def _on_jump(self, code: CodeType, offset: int, target_offset: int) -> object:
        """A loop that is written on one line has no `LINE` event for its later iterations."""
        frame = sys._getframe(1)
        filename = code.co_filename
        if filename not in self._one_line_loops:
            self._one_line_loops[filename] = find_one_line_loops(self._sources[filename])
        line = frame.f_lineno
        if target_offset > offset or line not in self._one_line_loops[filename]:
            return monitoring.DISABLE
        lines = (each for start, end, each in code.co_lines() if start <= target_offset < end)
        return self._visit_line(frame, line) if next(lines) == line else monitoring.DISABLE

    def _on_frame_exit(self, *_: object) -> None:
        if sys._getframe(1) is self._origin:
            self.set_action("into")

    def _visit_line(self, frame: FrameType, line: int) -> object:
        if self._step_start == (frame, line):
            return None
        origin = self._origin
        is_step_end = self.action != "continue" and (origin is None or frame is origin)
        if is_step_end or (frame.f_code.co_filename, line) in self._breakpoints:
            self._pause_at_frame(frame)
            return None
        return None if origin and frame.f_code is origin.f_code else monitoring.DISABLE
