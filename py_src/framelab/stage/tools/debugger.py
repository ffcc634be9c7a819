"""Pauses the program at a line. The paused task stays the current one, so no other task runs."""

from collections import deque
from collections.abc import Callable
from types import FrameType

from framelab.stage.execution.run import Run
from framelab.stage.platform.browser import can_run_sync, host
from framelab.stage.platform.student_code import get_project_path, walk_stack
from framelab.stage.scheduling.scheduler import Job
from framelab.stage.scheduling.wait_event import WaitEvent
from framelab.stage.tools.stepping import Action, Stepper


class Debugger:
    def __init__(self, run: Run, on_pause: Callable[[], None]) -> None:
        self._run = run
        self._on_pause = on_pause
        self.stepper = Stepper(run.sources, self._pause_at_line)
        self._wake_event = WaitEvent()
        self._jobs: deque[Job] = deque()
        self.frame: FrameType | None = None
        # The paused function and its callers. Frames cannot be walked on a suspended stack.
        self.call_stack: list[str] = []
        for code in run.module_codes.values():
            self.stepper.add_code(code)
        run.compile_listeners.append(self.stepper.add_code)

    def resume(self, action: Action) -> None:
        self.stepper.set_action(action, self.frame)
        self._run.pacer.set_hold("paused", action == "finish")
        self.frame = None
        # A `sleep` at the console may be waiting for the clock.
        self._run.pacer.set_hold("debugger", False)
        self._wake_event.set()

    def submit_job(self, job: Job) -> None:
        """Runs `job` on the paused stack, or submits it to the run if there is none."""
        if self.frame:
            self._jobs.append(job)
            self._wake_event.set()
        else:
            self._run.submit_job(job)

    def on_idle(self) -> None:
        if self.stepper.action == "finish":
            self.stepper.set_action("continue")

    def _pause_at_line(self, frame: FrameType) -> None:
        run = self._run
        # A callback that the browser calls synchronously cannot suspend its stack.
        if run.tasks.is_stopped or not (can_run_sync() and run.tasks.is_busy):
            return
        self.frame = frame
        codes = (
            each.f_code for each in walk_stack(frame) if get_project_path(each.f_code.co_filename)
        )
        self.call_stack = [code.co_name for code in codes if code.co_name != "<module>"]
        run.pacer.set_hold("debugger")
        run.report_status("paused")
        while not run.tasks.is_stopped:
            while self._jobs:
                self._jobs.popleft()()
            if not self.frame:
                break
            run.paints.paint_pending()
            host.flushQueue()
            self._on_pause()
            self._suspend_stack()
        self.frame = None
        if run.tasks.is_stopped:
            run.tasks.unwind_stack(frame)
        if self.stepper.action == "continue":
            run.report_status("running")

    def _suspend_stack(self) -> None:
        wake_event = self._wake_event = WaitEvent()
        self._run.tasks.suspended_stacks.add(wake_event)
        try:
            wake_event.wait()
        finally:
            self._run.tasks.suspended_stacks.remove(wake_event)
