"""Tk's event loop, on the stage's clock and scheduler. All `Tk` instances share it.

As on a desktop, callbacks run only inside `update`, a wait or `input()`, or once the script has
ended, as in IDLE. They never run inside `time.sleep`.
"""

import heapq
import sys
from collections import deque
from collections.abc import Callable
from functools import partial
from types import TracebackType
from typing import Any

from . import browser

type Job = Callable[[], object]
type Predicate = Callable[[], bool]

# The least time that one `update` takes, so that a loop of them has one speed on every machine.
UPDATE_DURATION_MS = 1
# That time is slept in batches, because browser timers are coarser.
MIN_SLEEP_MS = 4
MAX_UNYIELDED_MS = 8
# A `<Configure>` handler can change the layout, which sends `<Configure>` again.
MAX_LAYOUT_PASSES = 50
TIMER_TOLERANCE_MS = 1e-6


class EventLoop:
    def __init__(self) -> None:
        self._events: deque[Job] = deque()
        # The library's own deferred work, as an ordered set.
        self._idle_tasks: dict[Job, None] = {}
        self.idle_callbacks: dict[int, Job] = {}
        self.timers: dict[int, Job] = {}
        self._timer_heap: list[tuple[float, int]] = []
        self._next_callback_id = 0
        self._waiters: list[tuple[Predicate, Job]] = []
        self._is_wakeup_requested = False
        self._stage_timer: tuple[float, int] | None = None
        self._has_idle_listener = False
        self._update_end_ms = 0.0
        self._last_yield_ms = 0.0
        self.handle_exception: Callable[[Exception], None] = lambda error: report_exception(error)

    def post_event(self, job: Job) -> None:
        self._events.append(job)
        self.request_wakeup()

    def is_last_event(self, job: Job | None) -> bool:
        return bool(self._events) and self._events[-1] is job

    def call_when_idle(self, task: Job) -> None:
        self._idle_tasks[task] = None
        self.request_wakeup()

    def schedule_callback(self, job: Job, delay_ms: float | None) -> int:
        """Add a timer, or an idle callback if `delay_ms` is None, and return its id."""
        callback_id = self._next_callback_id
        self._next_callback_id += 1
        if delay_ms is None:
            self.idle_callbacks[callback_id] = job
        else:
            self.timers[callback_id] = job
            heapq.heappush(self._timer_heap, (browser.hooks.get_time_ms() + delay_ms, callback_id))
        self.request_wakeup()
        return callback_id

    def cancel_callback(self, callback_id: int) -> None:
        self.timers.pop(callback_id, None)
        self.idle_callbacks.pop(callback_id, None)
        self.request_wakeup()

    def run_callback(self, callback: Callable[..., Any], *arguments: object) -> Any:
        """Return the result of a program's `callback`, or None after reporting its exception."""
        try:
            return callback(*arguments)
        except Exception as error:
            self.handle_exception(_locate_at_definition(error, callback))
            return None

    def run_idle_tasks(self) -> None:
        self._run_library_tasks()
        # One that adds itself again waits for the next pass.
        for callback_id in list(self.idle_callbacks):
            if job := self.idle_callbacks.pop(callback_id, None):
                job()
        self._run_library_tasks()

    def update(self) -> None:
        self._throttle()
        self.process_pending()

    def sleep(self, delay_ms: float) -> None:
        if browser.hooks.can_wait():
            schedule_resume = partial(browser.hooks.set_timer, delay_ms=delay_ms)
            browser.hooks.wait_until_resumed(schedule_resume, "after()")
        self._last_yield_ms = browser.hooks.get_time_ms()

    def wait_until(self, is_done: Predicate, operation: str) -> None:
        """Handle events until `is_done`. `operation` names the caller in an error message."""

        def add_waiter(resume: Job) -> None:
            self._waiters.append((is_done, resume))
            self._is_wakeup_requested = False
            self.request_wakeup()

        while not is_done():
            self.process_pending(is_done)
            if is_done():
                return
            if self._has_ready_work() and browser.hooks.can_wait():
                self._throttle()
            else:
                browser.hooks.wait_until_resumed(add_waiter, operation)
                self._last_yield_ms = browser.hooks.get_time_ms()

    def request_wakeup(self) -> None:
        """Call after adding work, or after a change that may end a wait."""
        if self._is_wakeup_requested:
            return
        self._is_wakeup_requested = True
        browser.hooks.submit_job(self._wake_up)
        if not self._has_idle_listener:
            self._has_idle_listener = True
            browser.hooks.add_idle_listener(self._on_stage_idle)

    def _run_library_tasks(self) -> None:
        while self._idle_tasks:
            task = next(iter(self._idle_tasks))
            del self._idle_tasks[task]
            task()

    def process_pending(self, is_done: Predicate = bool) -> None:
        """Run the work that is ready. Timers that it adds wait for the next pass."""
        self._run_events(is_done)
        if self.timers:
            end_ms = browser.hooks.get_time_ms() + TIMER_TOLERANCE_MS
            first_new_id = self._next_callback_id
            while (due_ms := self._get_next_due_time()) is not None and due_ms <= end_ms:
                if self._timer_heap[0][1] >= first_new_id or is_done():
                    break
                self.timers.pop(heapq.heappop(self._timer_heap)[1])()
        if is_done():
            return
        self.run_idle_tasks()
        for _ in range(MAX_LAYOUT_PASSES):
            if not self._events:
                return
            self._run_events(is_done)
            self._run_library_tasks()

    def _run_events(self, is_done: Predicate) -> None:
        for _ in range(len(self._events)):
            if self._events and not is_done():
                self._events.popleft()()

    def _get_next_due_time(self) -> float | None:
        while self._timer_heap and self._timer_heap[0][1] not in self.timers:
            heapq.heappop(self._timer_heap)
        return self._timer_heap[0][0] if self._timer_heap else None

    def _has_ready_work(self) -> bool:
        if self._events or self._idle_tasks or self.idle_callbacks:
            return True
        due_ms = self._get_next_due_time()
        return due_ms is not None and due_ms <= browser.hooks.get_time_ms() + TIMER_TOLERANCE_MS

    def _throttle(self) -> None:
        """Account for one update, and let the browser paint and send events every few of them."""
        now_ms = browser.hooks.get_time_ms()
        self._update_end_ms = max(self._update_end_ms + UPDATE_DURATION_MS, now_ms)
        delay_ms = self._update_end_ms - now_ms
        if delay_ms >= MIN_SLEEP_MS or now_ms - self._last_yield_ms >= MAX_UNYIELDED_MS:
            self.sleep(delay_ms)

    def _wake_up(self) -> None:
        if self._waiters:
            is_done, resume = self._waiters[-1]
            if self._has_ready_work() or is_done():
                self._is_wakeup_requested = False
                self._waiters.pop()
                browser.hooks.submit_job(resume)
                return
        elif browser.hooks.is_blocked():
            self._is_wakeup_requested = False
            return
        else:
            # The flag stays set, so that a chain of `after(0)` calls lets the clock advance.
            self._is_wakeup_requested = True
            self.process_pending()
        self._is_wakeup_requested = False
        self._update_stage_timer()

    def _on_stage_idle(self) -> None:
        """Picks up the work that was added while the program slept."""
        if self._stage_timer is None and (self._waiters or not browser.hooks.is_blocked()):
            self._update_stage_timer()

    def _update_stage_timer(self) -> None:
        now_ms = browser.hooks.get_time_ms()
        is_ready = self._has_ready_work() or bool(self._waiters and self._waiters[-1][0]())
        due_ms = now_ms + UPDATE_DURATION_MS if is_ready else self._get_next_due_time()
        if self._stage_timer:
            if self._stage_timer[0] == due_ms:
                return
            browser.hooks.clear_timer(self._stage_timer[1])
            self._stage_timer = None
        if due_ms is not None:
            handle = browser.hooks.set_timer(self._on_stage_timer, due_ms - now_ms)
            self._stage_timer = (due_ms, handle)

    def _on_stage_timer(self) -> None:
        self._stage_timer = None
        self._wake_up()


def report_exception(error: BaseException) -> None:
    browser.hooks.report_exception(error)


def _locate_at_definition(error: Exception, callback: object) -> Exception:
    """A call with the wrong arguments has no frame in `callback`, so add one at its `def`."""
    code, traceback = getattr(callback, "__code__", None), error.__traceback__
    if code is None or traceback is None or traceback.tb_next:
        return error
    frame = eval(compile("get_frame()", code.co_filename, "eval"), {"get_frame": sys._getframe})
    return error.with_traceback(TracebackType(None, frame, -1, code.co_firstlineno))


loop = EventLoop()
