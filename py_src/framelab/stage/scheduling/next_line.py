"""Defers a callback until the student's code executes its next line."""

import sys
from collections.abc import Callable
from sys import monitoring
from types import CodeType, FrameType

from framelab.stage.platform.student_code import may_be_student_frame, walk_stack

TOOL_ID = 3


def call_at_next_line(frame: FrameType, callback: Callable[[FrameType], None]) -> None:
    """Call `callback` once from each of the student's functions among the callers of `frame`."""
    # A loop that is written on one line raises JUMP events, but no LINE event.
    line, jump = monitoring.events.LINE, monitoring.events.JUMP

    def on_event(code: CodeType, *_: int) -> None:
        monitoring.set_local_events(TOOL_ID, code, 0)
        callback(sys._getframe(1))

    if monitoring.get_tool(TOOL_ID) is None:
        monitoring.use_tool_id(TOOL_ID, "next line")
    for event in (line, jump):
        monitoring.register_callback(TOOL_ID, event, on_event)
    for caller in filter(may_be_student_frame, walk_stack(frame.f_back)):
        monitoring.set_local_events(TOOL_ID, caller.f_code, line | jump)
