"""Runs one job at a time, though many may be suspended on their own stacks.

A task runs ready jobs on one stack until none is left. A job that sleeps ends its stack's ownership
of the runner, and a later job returns it. A preempted job keeps it, so callbacks never interleave.
"""

import sys
from collections.abc import Callable
from itertools import takewhile
from types import FrameType
from typing import Any, NoReturn

from framelab.stage.platform.browser import host
from framelab.stage.platform.student_code import is_inside_call, may_be_student_frame, walk_stack
from framelab.stage.scheduling.abort import Stopped, abort_frames
from framelab.stage.scheduling.scheduler import Job
from framelab.stage.scheduling.wait_event import WaitEvent

# Returned by a job that has resumed a suspended stack, which then owns the runner.
STACK_RESUMED = object()


class TaskRunner:
    def __init__(
        self,
        pop_next_job: Callable[[], Job | None],
        on_error: Callable[[BaseException], None],
        on_idle: Callable[[], None],
    ) -> None:
        self._pop_next_job = pop_next_job
        self._on_error = on_error
        self._on_idle = on_idle
        self.suspended_stacks: set[WaitEvent] = set()
        self.is_busy = False
        self.is_stopped = False

    def run_ready_jobs(self) -> None:
        """Run jobs until none is ready, unless another stack is doing so."""
        if self.is_busy:
            return
        self.is_busy = True
        try:
            while not self.is_stopped and (job := self._pop_next_job()) is not None:
                if self.run_guarded(job) is STACK_RESUMED:
                    return
        except Stopped:
            pass  # `suppress` would add three calls to every frame.
        self.is_busy = False
        self._on_idle()

    def run_guarded(self, job: Job) -> Any:
        try:
            return job()
        except Stopped:
            raise
        except BaseException as error:
            self._on_error(error)

    def sleep(self, schedule_resume: Callable[[Job], object]) -> None:
        """Suspend this stack until the job that is passed to `schedule_resume` runs."""
        event = WaitEvent()

        def resume_stack() -> object:
            event.set()
            return STACK_RESUMED

        schedule_resume(resume_stack)
        self.suspended_stacks.add(event)
        self.is_busy = False
        host.requestTask()
        try:
            event.wait()
        finally:
            self.suspended_stacks.remove(event)
        if self.is_stopped:
            self.unwind_stack(sys._getframe())

    def stop(self) -> None:
        self.is_stopped = True
        for event in self.suspended_stacks:
            event.set()

    def is_job_frame(self, frame: FrameType | None) -> bool:
        """Return whether `frame` belongs to a job, and not to an external call such as Stop."""
        return is_inside_call(frame, TaskRunner.run_guarded)

    def unwind_stack(self, frame: FrameType | None) -> NoReturn:
        # Without stack switching, a check's frames are below `run_ready_jobs` on the same stack.
        task_frames = takewhile(
            lambda caller: caller.f_code is not TaskRunner.run_ready_jobs.__code__,
            walk_stack(frame),
        )
        abort_frames(filter(may_be_student_frame, task_frames))
