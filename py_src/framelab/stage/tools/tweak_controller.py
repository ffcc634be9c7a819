"""Applies a tweak to a run, and responds with whether the program has read the new value."""

from collections.abc import Callable
from functools import partial

from framelab.stage.execution.run import Run
from framelab.stage.pausing import get_controller
from framelab.stage.platform.browser import host
from framelab.stage.platform.student_code import cache_source_lines
from framelab.stage.tools.debugger import Debugger
from framelab.stage.tools.read_monitor import ReadMonitor
from framelab.stage.tools.tweaks import Tweak, apply_tweak

# A program may skip most frames, as a game of snake does. So a value may go unread this long.
READ_TIMEOUT_MS = 400

Responder = Callable[[bool], None]


class TweakController:
    def __init__(self, run: Run, debugger: Debugger) -> None:
        self._run = run
        self._debugger = debugger
        self._pending: tuple[ReadMonitor, float, Responder] | None = None

    def apply_source(self, path: str, source: str, respond: Responder) -> None:
        """Calls `respond`, now or after a frame, with whether `path` now runs as `source`."""
        run = self._run
        self.cancel()
        # Only a later frame can show the tweak. A call that is paused, or in a long loop, keeps
        # its original code object.
        can_apply = not (run.scheduler.is_idle or run.tasks.is_busy)
        tweak = apply_tweak(run.sources, run.namespaces, path, source) if can_apply else None
        if tweak is None:
            respond(False)
            return
        run.sources[path] = source
        run.module_codes[path] = tweak.code
        cache_source_lines(source, path)
        self._debugger.stepper.add_code(tweak.code)
        if run.pacer.is_held("paused"):
            run.submit_job(partial(self._redraw_paused_frame, tweak, respond))
        else:
            deadline = host.now() + READ_TIMEOUT_MS
            self._pending = (self._monitor_reads(tweak), deadline, respond)

    def cancel(self) -> None:
        self._resolve_pending(False)

    def on_idle(self) -> None:
        if not self._pending:
            return
        monitor, deadline, _ = self._pending
        if monitor.has_read_all():
            self._resolve_pending(True)
        elif self._run.scheduler.is_idle or (host.now() > deadline and monitor.has_skipped_read()):
            self._resolve_pending(False)

    def _monitor_reads(self, tweak: Tweak) -> ReadMonitor:
        return ReadMonitor(self._run.module_codes.values(), tweak.reads)

    def _resolve_pending(self, is_applied: bool) -> None:
        if self._pending:
            (monitor, _, respond), self._pending = self._pending, None
            monitor.close()
            respond(is_applied)

    def _redraw_paused_frame(self, tweak: Tweak, respond: Responder) -> None:
        controller = get_controller(self._run)
        monitor = self._monitor_reads(tweak)
        stepper = self._debugger.stepper
        previous_action = stepper.action
        # A redraw ignores breakpoints.
        stepper.set_action("finish")
        is_redrawn = False
        try:
            is_redrawn = not tweak.may_block and controller.redraw_frame(tweak.assigned_globals)
        finally:
            stepper.set_action(previous_action)
            monitor.close()
            respond(is_redrawn and monitor.has_read_all())
