"""Records each frame of a run while the tools are open, for the meter, history and hit testing."""

import math
from itertools import count
from typing import Any

from framelab.stage.execution.run import Run
from framelab.stage.pausing import get_controller
from framelab.stage.platform.browser import host
from framelab.stage.scheduling.scheduler import Job
from framelab.stage.tools.frame_meter import FrameMeter
from framelab.stage.tools.history import History, HistoryEntry
from framelab.stage.tools.variables import copy_scope, summarize_project

# Tracing each shape to its line slows drawing. Frames with more shapes than this, whose work is
# over the limit several times in a row, are sampled: only some are traced and recorded.
MAX_ALWAYS_TRACED_SHAPES = 30
SLOW_FRAME_COUNT = 5
MAX_TRACED_WORK_MS = 12
# The meter must show the program's own cost.
MAX_METERED_WORK_MS = 3
# The time between two samples, as a multiple of the work of one.
SAMPLE_INTERVAL_FACTOR = 8

_entry_ids = count(1)


class FrameMonitor:
    def __init__(self, run: Run, on_step: Job) -> None:
        self._run = run
        self._on_step = on_step
        self.history = History()
        self.meter = FrameMeter()
        self.expanded_paths: set[str] = set()
        # When the current work started. None before any work, or if the debugger has paused it.
        self._work_start_time: float | None = None
        self._is_idle = not run.tasks.is_busy
        self._frame_count = 0
        self._timer_due: float | None = None
        self._pause_controller = get_controller(run)
        self._max_traced_work_ms: float = MAX_TRACED_WORK_MS
        # In real milliseconds. None while every frame is traced.
        self._next_sample_time: float | None = None
        # The work of the latest frame that was not traced.
        self._untraced_work_ms: float | None = None
        self._have_timers_drawn = False
        self._initial_replay_count = host.getReplayCount()
        self._subscriptions: list[tuple[list[Any], Job]] = [
            (run.task_start_listeners, self._on_task_start),
            (run.pacer.frame_listeners, self._on_frame_start),
            (run.idle_listeners, self._on_idle),
        ]
        for listeners, listener in self._subscriptions:
            listeners.append(listener)
        host.tools.open()
        self._pause_controller.request_tracing(True)

    def close(self) -> None:
        for listeners, listener in self._subscriptions:
            listeners.remove(listener)
        self._pause_controller.request_tracing(False)

    def on_debugger_pause(self) -> None:
        self._work_start_time = None

    def set_tracing_limit(self, is_meter_shown: bool, has_breakpoints: bool) -> None:
        limit = math.inf if has_breakpoints else MAX_TRACED_WORK_MS
        limit = MAX_METERED_WORK_MS if is_meter_shown else limit
        if limit != self._max_traced_work_ms:
            self._max_traced_work_ms, self._next_sample_time = limit, None

    def _on_task_start(self) -> None:
        if self._is_idle:
            self._is_idle = False
            self._work_start_time = host.now()
            self._initial_replay_count = host.getReplayCount()

    def _on_frame_start(self) -> None:
        self._frame_count += bool(self._run.scheduler.frame_requests)

    def _on_idle(self) -> None:
        run = self._run
        is_paused = run.pacer.is_held("paused")
        frame_count = self._frame_count or self._count_timer_frames()
        if frame_count and self._work_start_time is not None:
            self._measure_frames(frame_count, host.now() - self._work_start_time)
        # Only a traced frame maps its shapes to source lines.
        should_record = self._pause_controller.is_tracing or run.scheduler.is_idle
        if (frame_count and should_record) or not self.history.entries:
            shape_count = self._record_entry()
            if is_paused:
                self._on_step()
                self._next_sample_time = None
            elif self._next_sample_time is None and self._should_start_sampling(shape_count):
                self._next_sample_time = host.now()
                self._untraced_work_ms = None
        self._is_idle, self._frame_count = True, 0
        self._timer_due = run.scheduler.get_next_timer_due()
        if frame_count or self._next_sample_time is None:
            self._pause_controller.request_tracing(self._should_trace_next_frame())

    def _should_start_sampling(self, shape_count: int) -> bool:
        has_many_shapes = shape_count > MAX_ALWAYS_TRACED_SHAPES
        return has_many_shapes and self.meter.is_work_above(
            self._max_traced_work_ms, SLOW_FRAME_COUNT
        )

    def _should_trace_next_frame(self) -> bool:
        if self._next_sample_time is None:
            return True
        return self._untraced_work_ms is not None and host.now() >= self._next_sample_time

    def _measure_frames(self, frame_count: int, work_ms: float) -> None:
        run = self._run
        if not self._pause_controller.is_tracing:
            self._untraced_work_ms = work_ms / frame_count
        elif self._next_sample_time is not None and self._untraced_work_ms is not None:
            self._next_sample_time = host.now() + SAMPLE_INTERVAL_FACTOR * work_ms
            work_ms = self._untraced_work_ms * frame_count
        time = run.pacer.last_frame_time if self._frame_count else run.clock.now()
        self.meter.add_sample(time, frame_count, work_ms)

    def _count_timer_frames(self) -> int:
        """Where no animation frame is requested, a round of timers that draws is a frame."""
        scheduler = self._run.scheduler
        due = self._timer_due
        was_due = due is not None and due <= scheduler.clock.now()
        if scheduler.frame_requests or not was_due or due == scheduler.get_next_timer_due():
            return 0
        has_drawn = host.getReplayCount() > self._initial_replay_count
        # Timers that never queue any drawing may still print, or move an element.
        self._have_timers_drawn |= has_drawn
        return int(has_drawn or not self._have_timers_drawn)

    def _record_entry(self) -> int:
        """Returns the number of shapes that were traced since the previous history entry."""
        run = self._run
        variables = copy_scope(summarize_project(run.namespaces), self.expanded_paths)
        entry = HistoryEntry(next(_entry_ids), run.clock.now(), variables)
        for evicted_id in self.history.add_entry(entry, host.tools.getFrameImageCapacity()):
            host.tools.deleteFrameImage(evicted_id)
        host.tools.saveFrameImage(entry.id)
        return int(host.tools.takeDrawRecordCount())
