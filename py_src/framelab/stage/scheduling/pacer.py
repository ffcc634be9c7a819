"""Decides when frames and timers are due: live, slowed, at a simulated rate, or step by step."""

import random
from collections import deque
from collections.abc import Callable, Iterator
from typing import Literal

from framelab.stage.scheduling.scheduler import Job, Scheduler

Rate = float | Literal["uneven"] | None

DEFAULT_FRAME_MS = 1000 / 60
UNEVEN_FRAME_MS = (8, 16, 16, 33, 50, 100)
# The simulated frames that one real frame may run. More are dropped, as on a slow machine.
MAX_CATCH_UP_FRAMES = 5
# Real frames jitter. With no tolerance, a simulated 60 fps would miss every other one.
JITTER_TOLERANCE_MS = 2
# An endless chain of zero-delay timers would stop a stepped clock from advancing.
MAX_ZERO_DELAY_ROUNDS = 20
FORCED_ADVANCE_MS = 4


class Pacer:
    """Releases jobs. Pause, checks and headless runs all hold the clock and step it."""

    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._clock = scheduler.clock
        self._hold_reasons: set[str] = set()
        self._speed = 1.0
        self._rate: Rate = None
        self._next_frame_time = 0.0
        # Each generator fills `ready_jobs`, and is resumed once those jobs have run.
        self._job_producers: deque[Iterator[None]] = deque()
        self._random = random.Random(0)
        self.last_frame_time = 0.0
        self.frame_listeners: list[Callable[[], None]] = []

    def is_held(self, reason: str) -> bool:
        return reason in self._hold_reasons

    def set_hold(self, reason: str, is_held: bool = True) -> None:
        """Add or remove `reason`. The clock advances only while there is no reason to hold it."""
        self._hold_reasons = (
            self._hold_reasons | {reason} if is_held else self._hold_reasons - {reason}
        )
        self._clock.set_speed(0 if self._hold_reasons else self._speed)

    def set_pace(self, speed: float, rate: Rate) -> None:
        self._speed, self._rate = speed, rate
        self._clock.set_speed(0 if self._hold_reasons else speed)
        self._next_frame_time = self._clock.now()

    def step_frame(self, duration_ms: float | None = None) -> None:
        """Advance a held clock by one frame, and fire the timers that become due."""
        if duration_ms is None:
            duration_ms = self._get_step_duration()
        self._job_producers.append(self._produce_step_jobs(duration_ms))

    def get_next_frame_delay(self) -> float:
        """Return the milliseconds on the program's clock until its next animation frame is due."""
        return max(self.last_frame_time + self._get_frame_duration() - self._clock.now(), 0)

    def on_real_frame(self, real_timestamp: float) -> None:
        if self._hold_reasons or self._job_producers:
            return
        now = self._clock.convert_real_time(real_timestamp)
        if self._rate is None and self._speed == 1:
            self._release_frame(now)
        else:
            self._job_producers.append(self._simulate_frames_until(now))

    def on_real_timer(self) -> None:
        if not self._hold_reasons:
            self._scheduler.release_timers()

    def pop_next_job(self) -> Job | None:
        ready_jobs = self._scheduler.ready_jobs
        while not ready_jobs and self._job_producers:
            if next(self._job_producers[0], True):
                self._job_producers.popleft()
        return ready_jobs.popleft() if ready_jobs else None

    def get_next_wakeup(self) -> tuple[bool, float | None]:
        """Return `needs_frame` and `timer_delay_ms`, in real time.

        The delay is None with no timer or a held clock. A plain tuple, as each frame builds one.
        """
        if self._hold_reasons:
            return False, None
        due_time = self._scheduler.get_next_timer_due()
        delay_ms = None if due_time is None else (due_time - self._clock.now()) / self._speed
        return bool(self._scheduler.frame_requests), delay_ms

    def _get_step_duration(self) -> float:
        """If no frame is requested, a step lasts until the next timer or the end of a sleep."""
        due_time = self._scheduler.get_next_timer_due()
        delay_ms = (
            0
            if due_time is None or self._scheduler.frame_requests
            else due_time - self._clock.now()
        )
        return max(delay_ms, 0) if delay_ms else self._get_frame_duration()

    def _get_frame_duration(self) -> float:
        if self._rate == "uneven":
            return self._random.choice(UNEVEN_FRAME_MS)
        return 1000 / self._rate if self._rate else DEFAULT_FRAME_MS

    def _release_frame(self, timestamp: float) -> None:
        # Programs divide by the time between frames, so it is never zero.
        self.last_frame_time = (
            timestamp if timestamp > self.last_frame_time else self.last_frame_time + 1
        )
        for listener in self.frame_listeners:
            listener()
        self._scheduler.release_frame(self.last_frame_time)

    def _simulate_frames_until(self, now: float) -> Iterator[None]:
        if now - self._next_frame_time > MAX_CATCH_UP_FRAMES * self._get_frame_duration():
            self._next_frame_time = now
        while self._next_frame_time <= now + JITTER_TOLERANCE_MS * self._speed:
            timestamp = self._next_frame_time
            self._next_frame_time += self._get_frame_duration()
            self._release_frame(timestamp)
            yield

    def _produce_step_jobs(self, duration_ms: float) -> Iterator[None]:
        end_time = self._clock.now() + duration_ms
        yield from self._release_timers_until(end_time)
        self._clock.advance_to(end_time)
        self._release_frame(end_time)
        yield
        yield from self._release_timers_until(end_time)
        self._next_frame_time = end_time + self._get_frame_duration()

    def _release_timers_until(self, end_time: float) -> Iterator[None]:
        zero_delay_rounds = 0
        get_due_time = self._scheduler.get_next_timer_due
        while (due_time := get_due_time()) is not None and due_time <= end_time + 1e-6:
            now = self._clock.now()
            zero_delay_rounds = zero_delay_rounds + 1 if due_time <= now else 0
            if zero_delay_rounds > MAX_ZERO_DELAY_ROUNDS:
                if now >= end_time:
                    return
                due_time, zero_delay_rounds = min(now + FORCED_ADVANCE_MS, end_time), 0
            self._clock.advance_to(due_time)
            self._scheduler.release_timers()
            yield
