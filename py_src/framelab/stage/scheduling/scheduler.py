"""Stores a program's frame requests, timers and ready jobs."""

import heapq
from collections import deque
from collections.abc import Callable
from functools import partial
from itertools import count

from framelab.core.i18n import gettext
from framelab.core.phrases import format_integer
from framelab.stage.scheduling.clock import Clock

Job = Callable[[], object]
FrameCallback = Callable[[float], object]

MAX_FRAME_REQUESTS = 10_000
MAX_TIMERS = 100_000

# Ids are never reused, so a stale one cancels nothing.
_ids = count(1)


class Scheduler:
    """The `release_` methods move frame requests and due timers to `ready_jobs`."""

    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self.ready_jobs: deque[Job] = deque()
        self.frame_requests: dict[int, FrameCallback] = {}
        self._timers: dict[int, tuple[Job, float | None]] = {}
        self._timer_heap: list[tuple[float, int]] = []

    @property
    def is_idle(self) -> bool:
        return not (self.ready_jobs or self.frame_requests or self._timers)

    def clear(self) -> None:
        for container in (self.ready_jobs, self.frame_requests, self._timers, self._timer_heap):
            container.clear()

    def request_frame(self, callback: FrameCallback) -> int:
        if len(self.frame_requests) >= MAX_FRAME_REQUESTS:
            raise RuntimeError(
                gettext(
                    "{count} frames are already requested", count=format_integer(MAX_FRAME_REQUESTS)
                )
            )
        handle = next(_ids)
        self.frame_requests[handle] = callback
        return handle

    def cancel_frame(self, handle: int) -> None:
        self.frame_requests.pop(handle, None)

    def set_timer(self, job: Job, delay_ms: float, *, repeat: bool = False) -> int:
        if len(self._timers) >= MAX_TIMERS:
            raise RuntimeError(
                gettext("{count} timers are already waiting", count=format_integer(MAX_TIMERS))
            )
        handle = next(_ids)
        self._timers[handle] = (job, delay_ms if repeat else None)
        heapq.heappush(self._timer_heap, (self.clock.now() + delay_ms, handle))
        return handle

    def clear_timer(self, handle: int) -> None:
        self._timers.pop(handle, None)
        if len(self._timer_heap) > 2 * len(self._timers) + 64:
            self._timer_heap = sorted(
                entry for entry in self._timer_heap if entry[1] in self._timers
            )

    def get_next_timer_due(self) -> float | None:
        """Return the clock time at which the first timer is due, or None with no timer."""
        while self._timer_heap and self._timer_heap[0][1] not in self._timers:
            heapq.heappop(self._timer_heap)
        return self._timer_heap[0][0] if self._timer_heap else None

    def release_timers(self) -> None:
        now = self.clock.now()
        while self._timer_heap and self._timer_heap[0][0] <= now:
            self.ready_jobs.append(partial(self._fire_timer, *heapq.heappop(self._timer_heap)))

    def release_frame(self, timestamp: float) -> None:
        for handle in self.frame_requests:
            self.ready_jobs.append(self._create_frame_job(handle, timestamp))

    # Both look their callback up as they run: an earlier job may have cancelled it.

    def _create_frame_job(self, handle: int, timestamp: float) -> Job:
        # Not a `partial`: calling Python through C is a large part of a small frame's cost.
        def invoke_callback() -> None:
            callback = self.frame_requests.pop(handle, None)
            if callback is not None:
                callback(timestamp)

        return invoke_callback

    def _fire_timer(self, due_time: float, handle: int) -> object:
        if handle not in self._timers:
            return None
        job, period_ms = self._timers[handle]
        if period_ms is None:
            del self._timers[handle]
        else:
            # An interval keeps its phase, and skips the ticks that it has missed.
            missed_count = (self.clock.now() - due_time) // period_ms
            heapq.heappush(self._timer_heap, (due_time + (missed_count + 1) * period_ms, handle))
        return job()
