"""The browser's frames, timers and clocks, and Python's, all on the current run's scheduler."""

import select
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

from framelab.stage.execution.callbacks import Callback
from framelab.stage.execution.run import CALLBACK_ATTRIBUTE, Run, unwrap_callback
from framelab.stage.platform.browser import can_run_sync, host
from framelab.stage.scheduling.clock import DRIFT_MS, MAX_HELD_READS

# As in browsers, a timer set by a chain of this many timers waits at least this long.
MAX_UNCLAMPED_NESTING = 5
MIN_NESTED_DELAY_MS = 4
# A warning is reported once one callback has had this many requests, in this many frames.
MIN_DUPLICATE_REQUESTS = 4
DUPLICATE_FRAME_THRESHOLD = 10

_real_clock_gettime = time.clock_gettime
_real_select = select.select


class Timers:
    """Outlives runs, as library modules keep the functions that they imported."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._epoch_ms = time.time() * 1000
        self._nesting_level = 0
        self._duplicate_frame_count = 0

    def attach_run(self, run: Run) -> None:
        state_address, _ = run.clock.state.buffer_info()
        self._epoch_ms = host.startClock(state_address, MAX_HELD_READS, DRIFT_MS)
        self._run = run
        self._nesting_level = self._duplicate_frame_count = 0
        run.pacer.frame_listeners.append(self._detect_duplicate_requests)

    def get_browser_functions(self) -> dict[str, Callback]:
        return {
            "requestAnimationFrame": self.request_frame,
            "cancelAnimationFrame": self.cancel_frame,
            "setTimeout": partial(self._set_timer, False),
            "setInterval": partial(self._set_timer, True),
            "clearTimeout": self.clear_timer,
            "clearInterval": self.clear_timer,
            "performance.now": self.now,
            "Date.now": lambda: int(self._epoch_ms + self.now()),
        }

    def get_time_functions(self) -> dict[str, Callback]:
        """`localtime` and the like read the date in C, which platform/clock.ts covers."""
        elapsed_clocks = ("monotonic", "perf_counter", "process_time")
        clocks: dict[str, Callable[..., float]] = {
            "time": lambda: (self._epoch_ms + self.now()) / 1000,
            "clock_gettime": self._read_posix_clock,
            **dict.fromkeys(elapsed_clocks, lambda: self.now() / 1000),
        }
        nanosecond_clocks = {
            f"{name}_ns": partial(_read_nanoseconds, clocks[name]) for name in clocks
        }
        return {**clocks, **nanosecond_clocks, "sleep": self.sleep}

    def now(self) -> float:
        return self._run.clock.read_time()

    def request_frame(self, callback: object, *_: object) -> int:
        return self._run.request_frame(callback)

    def cancel_frame(self, handle: object, *_: object) -> None:
        self._run.scheduler.cancel_frame(_to_integer(handle))

    def clear_timer(self, handle: object = 0, *_: object) -> None:
        self._run.scheduler.clear_timer(_to_integer(handle))

    def select_descriptors(self, rlist: Any, wlist: Any, xlist: Any, timeout: Any = None) -> Any:
        """`select.select`, which sleeps if it is given no descriptors."""
        if rlist or wlist or xlist or timeout is None:
            return _real_select(rlist, wlist, xlist, timeout)
        self.sleep(timeout)
        return [], [], []

    def sleep(self, seconds: float) -> None:
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        run = self._run
        if can_run_sync() and run.tasks.is_busy:
            run.tasks.sleep(lambda resume: run.scheduler.set_timer(resume, seconds * 1000))
            return
        # Nothing else can run meanwhile. Preemption ends a loop of these with a message.
        host.flushQueue()
        end_time = run.clock.now() + seconds * 1000
        if not run.clock.speed:
            run.clock.advance_to(end_time)
        while run.clock.now() < end_time:
            pass

    def _read_posix_clock(self, clock_id: int) -> float:
        # The C library rejects an unknown id, and already gives the program's date.
        seconds = _real_clock_gettime(clock_id)
        return seconds if clock_id == time.CLOCK_REALTIME else self.now() / 1000

    def _set_timer(self, repeat: bool, callback: object, delay: Any = 0, *arguments: object) -> int:
        run = self._run
        delay_ms = max(_to_integer(delay), 0)
        if repeat or self._nesting_level > MAX_UNCLAMPED_NESTING:
            delay_ms = max(delay_ms, MIN_NESTED_DELAY_MS)
        job = partial(
            self._fire_timer, self._nesting_level + 1, unwrap_callback(callback), arguments
        )
        return run.set_timer(job, delay_ms, repeat=repeat)

    def _fire_timer(
        self, nesting_level: int, callback: Callback, arguments: tuple[object, ...]
    ) -> None:
        self._nesting_level = nesting_level
        try:
            self._run.invoke_callback(callback, *arguments)
        finally:
            self._nesting_level = 0

    def _detect_duplicate_requests(self) -> None:
        run = self._run
        requests = run.scheduler.frame_requests
        if len(requests) < MIN_DUPLICATE_REQUESTS:
            self._duplicate_frame_count = 0
            return
        request_counts = Counter(
            _get_callback_identity(getattr(request, CALLBACK_ATTRIBUTE))
            for request in requests.values()
        )
        if max(request_counts.values()) >= MIN_DUPLICATE_REQUESTS:
            self._duplicate_frame_count += 1
        if self._duplicate_frame_count == DUPLICATE_FRAME_THRESHOLD:
            run.problems.report_warning("multiplying-frames", None)


def _to_integer(value: object) -> int:
    """Convert as browsers do: parse a string, truncate a fraction, and map NaN to 0."""
    return value if type(value) is int else int(host.toInteger(value))


def _read_nanoseconds(clock: Callable[..., float], *arguments: object) -> int:
    return int(clock(*arguments) * 1e9)


def _get_callback_identity(callback: object) -> tuple[int, int]:
    return id(getattr(callback, "__self__", None)), id(getattr(callback, "__func__", callback))
