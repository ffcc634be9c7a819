"""Aborts the frames of a stopped program, even if they catch `BaseException`."""

from collections.abc import Iterable
from sys import monitoring
from types import CodeType, FrameType
from typing import NoReturn

TOOL_ID = 4

_aborted_code: list[CodeType] = []


class Stopped(BaseException):
    """Unwinds a program that has been stopped."""


def abort_frames(frames: Iterable[FrameType]) -> NoReturn:
    """Raise `Stopped`, and again at every instruction of `frames`, so no `except` ends it."""
    if monitoring.get_tool(TOOL_ID) is None:
        monitoring.use_tool_id(TOOL_ID, "stop")
        monitoring.register_callback(TOOL_ID, monitoring.events.INSTRUCTION, _raise_stopped)
    for frame in frames:
        _aborted_code.append(frame.f_code)
        monitoring.set_local_events(TOOL_ID, frame.f_code, monitoring.events.INSTRUCTION)
    raise Stopped


def clear_aborted_frames() -> None:
    """Call once the frames have unwound: code such as a library's dataclass outlives the run."""
    while _aborted_code:
        monitoring.set_local_events(TOOL_ID, _aborted_code.pop(), 0)


def _raise_stopped(*_: object) -> NoReturn:
    raise Stopped
