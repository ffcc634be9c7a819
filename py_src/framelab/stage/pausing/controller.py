"""Traces and checkpoints the frame that a pause shows, so other frames have no such overhead."""

import io
import math
import sys
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from typing import Any

from framelab.stage.canvas import queue
from framelab.stage.execution.run import Run
from framelab.stage.pausing.checkpoint import Checkpoint
from framelab.stage.platform.browser import host
from framelab.stage.scheduling.pacer import Pacer

# Pause takes effect after the next timer, if that is due within this many milliseconds.
MAX_PAUSE_DELAY_MS = 250


@dataclass
class _FrameStart:
    """The state from which the paused frame was computed."""

    checkpoint: Checkpoint
    clock_time: float
    previous_timestamp: float
    # Taken after the paused frame, so a redraw shows the frame that follows it.
    is_after_frame: bool
    # The globals that have been tweaked since, by path and name.
    settings: dict[tuple[str, str], Any] = field(default_factory=dict)


class PauseController:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._frame_start: _FrameStart | None = None
        self._is_traced_by_tools = False
        self.is_tracing = False

    def pause(self) -> None:
        if not self._run.pacer.is_held("paused"):
            self._run.pacer.set_hold("paused")
            self._run.submit_job(self._run_last_frame)

    def step_frame(self) -> None:
        self._run.pacer.set_hold("paused")
        self._update_tracing()
        self._run.submit_job(self._save_frame_start)
        self._run.pacer.step_frame()

    def resume(self) -> None:
        self._run.pacer.set_hold("paused", False)
        self._update_tracing()

    def close(self) -> None:
        self._frame_start = None
        if self.is_tracing:
            host.tools.setTracing(False)

    def request_tracing(self, is_requested: bool) -> None:
        """A paused program is traced whatever `is_requested` is."""
        self._is_traced_by_tools = is_requested
        self._update_tracing()

    def redraw_frame(self, settings: dict[tuple[str, str], Any]) -> bool:
        """Runs the paused frame again with `settings` among its globals, then undoes its effects.

        Call it from a job. Returns False, having run nothing, if they could not be undone.
        """
        run = self._run
        if run.tasks.suspended_stacks or run.loop.has_pending_tasks:
            return False
        start = self._frame_start or self._save_frame_start(is_after_frame=True)
        current = self._create_checkpoint()
        if not (start.checkpoint.is_complete and current.is_complete):
            return False
        start.settings |= settings
        # The run's own pacer would report this as a new frame.
        pacer = Pacer(run.scheduler)
        pacer.last_frame_time = start.previous_timestamp
        duration = None if start.is_after_frame else run.clock.now() - start.clock_time
        pending_jobs = list(run.scheduler.ready_jobs)
        run.scheduler.ready_jobs.clear()
        host.flushQueue()
        host.tools.beginRedraw()
        try:
            start.checkpoint.restore()
            for (path, name), value in start.settings.items():
                run.namespaces[path][name] = value
            self._invalidate_paintings()
            pacer.step_frame(duration)
            with redirect_stdout(io.StringIO()):
                while job := pacer.pop_next_job():
                    job()
            run.paints.paint_pending()
        finally:
            current.restore()
            run.scheduler.ready_jobs.extendleft(reversed(pending_jobs))
            # The restored clock is held, but Resume may have come meanwhile.
            run.pacer.set_hold("paused", run.pacer.is_held("paused"))
            host.flushQueue()
            host.tools.endRedraw()
        return True

    def _run_last_frame(self) -> None:
        run = self._run
        if not run.pacer.is_held("paused"):
            return
        self._update_tracing()
        timer_due = run.scheduler.get_next_timer_due()
        delay = math.inf if timer_due is None else max(timer_due - run.clock.now(), 0)
        if run.scheduler.frame_requests or delay <= MAX_PAUSE_DELAY_MS:
            self._save_frame_start()
            run.pacer.step_frame(
                run.pacer.get_next_frame_delay() if run.scheduler.frame_requests else delay
            )

    def _update_tracing(self) -> None:
        is_paused = self._run.pacer.is_held("paused")
        if not is_paused:
            self._frame_start = None
        is_tracing = is_paused or self._is_traced_by_tools
        if is_tracing != self.is_tracing and not self._run.is_virtual:
            self.is_tracing = is_tracing
            queue.trace_call_lines(math.inf if is_tracing else 0)
            host.tools.setTracing(is_tracing)
            if is_tracing:
                self._invalidate_paintings()

    def _invalidate_paintings(self) -> None:
        for listener in self._run.tracing_listeners:
            listener()

    def _save_frame_start(self, *, is_after_frame: bool = False) -> _FrameStart:
        run = self._run
        host.flushQueue()
        host.tools.saveCanvases()
        checkpoint = self._create_checkpoint()
        self._frame_start = _FrameStart(
            checkpoint, run.clock.now(), run.pacer.last_frame_time, is_after_frame
        )
        return self._frame_start

    def _create_checkpoint(self) -> Checkpoint:
        run, scheduler = self._run, self._run.scheduler
        # `random`'s functions are methods of one hidden generator.
        random_function = getattr(sys.modules.get("random"), "random", None)
        roots = [*run.namespaces.values(), vars(run.clock), vars(scheduler), random_function]
        return Checkpoint(roots, excluded=[scheduler.ready_jobs])
