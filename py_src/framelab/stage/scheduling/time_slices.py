"""Decides, when a time slice ends, whether the running frame is a preemption point."""

import math
from collections.abc import Callable, Sized
from types import FrameType

from framelab.stage.platform.browser import can_run_sync, host
from framelab.stage.platform.student_code import is_inside_call, walk_stack
from framelab.stage.scheduling.abort import abort_frames
from framelab.stage.scheduling.next_line import call_at_next_line
from framelab.stage.scheduling.preemption import PreemptibleRun, preempt_task, yield_during_import
from framelab.stage.scheduling.wait_event import WaitEvent, wait_for_host_event


def run_as_check[Result](job: Callable[[], Result]) -> Result:
    """Make `job`, which is not the program's, preemptible. The caller must catch `Stopped`."""
    return job()


class Preemptor:
    def __init__(
        self,
        get_run: Callable[[], PreemptibleRun],
        *,
        is_check_cancelled: Callable[[], bool],
        is_recording: Callable[[FrameType | None], bool],
        is_importing_library: Callable[[FrameType | None], bool],
        queued_calls: Sized,
    ) -> None:
        self._get_run = get_run
        self._is_check_cancelled = is_check_cancelled
        self._is_recording = is_recording
        self._is_importing_library = is_importing_library
        self._queued_calls = queued_calls
        self.task_timeout_ms = math.inf

    def on_slice_end(self, _signal: int, frame: FrameType | None) -> None:
        # On a very deep stack preemption outlasts a slice, and would interrupt itself forever.
        # Also, Pyodide continues with a null pointer if the Python that `run_sync` calls raises.
        if is_inside_call(frame, Preemptor.on_slice_end, Preemptor._on_next_line, WaitEvent.wait):
            return
        is_recording = self._is_recording(frame)
        # Python cannot be suspended inside the queue, or in a call from JavaScript. It polls for
        # signals at a fixed interval, which in some loops ends in such code every time.
        if frame and (is_recording or not can_run_sync()):
            call_at_next_line(frame, self._on_next_line)
        if not is_recording:
            self._preempt_frame(frame)

    def _on_next_line(self, frame: FrameType) -> None:
        has_exceeded_slice = host.getTaskElapsedMs() > 0
        if has_exceeded_slice and not self._is_recording(frame):
            self._preempt_frame(frame)

    def _preempt_frame(self, frame: FrameType | None) -> None:
        run = self._get_run()
        is_in_job = run.tasks.is_job_frame(frame)
        if not (is_in_job or is_inside_call(frame, run_as_check)):
            return
        if self._is_importing_library(frame):
            yield_during_import()
        elif is_in_job:
            preempt_task(run, frame, self.task_timeout_ms, self._queued_calls)
        elif can_run_sync():
            # The check itself is running, and may contain the infinite loop.
            wait_for_host_event("yieldToEventLoop")
            if self._is_check_cancelled():
                abort_frames(filter(is_check_frame, walk_stack(frame)))


def is_check_frame(frame: FrameType) -> bool:
    """A check is executed in a plain dict, whereas every module's globals have `__package__`."""
    return "__package__" not in frame.f_globals
