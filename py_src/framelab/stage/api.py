"""The functions that TypeScript calls, as declared in site/src/stage/platform/python.ts."""

import dataclasses
import json
import math
import sys
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from framelab.core.i18n import gettext
from framelab.core.verdict import Verdict
from framelab.stage import pausing
from framelab.stage.canvas import queue
from framelab.stage.execution.run import Run, unwrap_callback
from framelab.stage.interpreter.lifecycle import Interpreter
from framelab.stage.interpreter.module_snapshot import is_importing_library
from framelab.stage.platform.browser import host
from framelab.stage.platform.student_code import decode_location, find_student_location
from framelab.stage.scheduling.abort import Stopped, clear_aborted_frames
from framelab.stage.scheduling.time_slices import Preemptor, run_as_check

if TYPE_CHECKING:
    from framelab.stage.program_driver import ProgramDriver

# The time limit of one task in a check and in a headless run, where no user can press Stop.
CHECK_TASK_TIMEOUT_MS = 5_000
HEADLESS_TASK_TIMEOUT_MS = 60_000
# Events are queued during a long task. Beyond this many ready jobs, they are dropped.
MAX_PENDING_EVENTS = 1000


class StageApi:
    def __init__(self, files: dict[str, bytes]) -> None:
        self._driver: ProgramDriver | None = None
        self._preemptor = Preemptor(
            lambda: self.run,
            is_check_cancelled=lambda: bool(self._driver and self._driver.is_cancelled),
            is_recording=queue.is_recording,
            is_importing_library=is_importing_library,
            queued_calls=queue.calls,
        )
        self.interpreter = Interpreter(files, self._preemptor.on_slice_end)
        self._is_hidden = False

    @property
    def run(self) -> Run:
        return self.interpreter.run

    # These methods never suspend the stack.

    def handle_command(self, command_json: str) -> None:
        command = json.loads(command_json)
        pacer = self.run.pacer
        match command["type"]:
            case "run":
                self._start_run(command["program"])
            case "continue-cells":
                self.interpreter.continue_cells(command["project"], command["cells"])
            case "stop":
                self.run.stop()
                if self._driver:
                    self._driver.is_cancelled = True
            case "answer":
                self.interpreter.terminal.submit_answer(command["text"])
            case "pause" | "resume" | "step":
                pausing.handle_command(self.run, command["type"])
            case "pace":
                pacer.set_pace(command["speed"], command["rate"])
            case "tool":
                from framelab.stage import tools

                tools.handle_request(self.run, command["request"])

    def set_hidden(self, is_hidden: bool) -> None:
        self._is_hidden = is_hidden
        self.run.pacer.set_hold("hidden", is_hidden)

    def register_callback(self, callback: object) -> int:
        return self.run.callbacks.register(unwrap_callback(callback))

    def get_callback(self, callback_id: int) -> object:
        return self.run.callbacks.get_callback(callback_id)

    def release_callback(self, callback_id: int) -> None:
        self.run.callbacks.release(callback_id)

    def submit_callback(self, callback_id: int, is_handler: bool, *arguments: Any) -> None:
        run = self.run
        callback = run.callbacks.get_callback(callback_id)
        if (
            callback is None
            or run.tasks.is_stopped
            or len(run.scheduler.ready_jobs) > MAX_PENDING_EVENTS
        ):
            return

        def dispatch_event() -> None:
            if run.invoke_callback(callback, *arguments) is False and is_handler:
                arguments[0].preventDefault()

        run.submit_job(dispatch_event)

    def invoke_callback(self, callback_id: int, is_listener: bool, *arguments: object) -> object:
        """Call synchronously and return the result. A listener's exception is only reported."""
        run = self.run
        callback = run.callbacks.get_callback(callback_id)
        if callback is None or run.tasks.is_stopped:
            return None
        job = partial(run.invoke_callback, callback, *arguments)
        try:
            return run.tasks.run_guarded(job) if is_listener else job()
        finally:
            host.flushQueue()
            run.request_task()

    def report_warning(self, kind: str, detail_json: str, location_id: int | None) -> None:
        """`location_id` is None for the current line, and 0 for a queued call that has none."""
        if location_id is None:
            location = find_student_location(sys._getframe())
        elif not (location := decode_location(location_id)):
            queue.trace_lines_for_warning()
        self.run.problems.report_warning(kind, location, **json.loads(detail_json))

    def format_location(self, location_id: int) -> str:
        location = decode_location(location_id)
        return json.dumps(location and location._asdict())

    def emit_hints(self) -> None:
        self.run.submit_job(self.run.problems.emit_hints)

    # Each of these methods runs on its own stack, which can be suspended.

    def run_task(self) -> None:
        self.run.run_task()

    def run_frame(self, real_timestamp: float) -> None:
        run = self.interpreter.run
        run.pacer.on_real_frame(real_timestamp)
        run.run_task()

    def run_timers(self) -> None:
        self.run.pacer.on_real_timer()
        self.run.run_task()

    def run_virtual_job(self, command_json: str) -> None:
        """Execute a `check` or `play` command on the virtual clock, and report the verdict."""
        from framelab.stage.checks.driver import ProgramFailed
        from framelab.stage.program_driver import ProgramDriver

        command = json.loads(command_json)
        self._driver = driver = ProgramDriver(self.interpreter, command["program"])
        verdict = Verdict("stopped", gettext("The check was stopped."))
        with suppress(Stopped, ProgramFailed):
            verdict = run_as_check(partial(self._compute_verdict, command, driver))
        clear_aborted_frames()
        self._driver = None
        if not driver.is_cancelled:
            host.flushQueue()
            verdict = driver.report_task_failures(verdict)
            self.run.problems.emit_hints()
        self.run.stop()
        host.sendReportJson(json.dumps({"type": "verdict", "verdict": dataclasses.asdict(verdict)}))

    def _compute_verdict(self, command: dict[str, Any], driver: ProgramDriver) -> Verdict:
        from framelab.stage.checks import run_check

        if command["type"] == "check":
            self._preemptor.task_timeout_ms = CHECK_TASK_TIMEOUT_MS
            return run_check(command["check"], driver)
        self._preemptor.task_timeout_ms = HEADLESS_TASK_TIMEOUT_MS
        driver.play(command["frames"])
        return Verdict("passed")

    def _start_run(self, program: dict[str, Any]) -> None:
        pausing.reset()
        self._preemptor.task_timeout_ms = math.inf
        pacer = self.interpreter.start_run(program).pacer
        pacer.set_hold("hidden", self._is_hidden)
        if "tools" in program:
            from framelab.stage import tools

            tools.start_tools(self.run, program["tools"])
        if program.get("paused"):
            pausing.handle_command(self.run, "step")
