"""Reports the exception of a task or future that nothing has awaited."""

import ast
import asyncio
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

from framelab.stage.platform.cpython import is_unretrieved
from framelab.stage.platform.student_code import parse_source
from framelab.stage.scheduling.scheduler import Scheduler

POLL_INTERVAL_MS = 100
# What can retrieve the exception of a task that is held in a variable, besides `await`.
RETRIEVING_NAMES = {
    *("gather", "wait", "wait_for", "as_completed", "shield", "run_until_complete", "run_sync"),
    *("result", "exception", "add_done_callback", "then", "catch"),
}


class TaskFailureTracker:
    """Python reports one only when its task is collected, which for a global is never."""

    def __init__(
        self,
        sources: Mapping[str, str],
        scheduler: Scheduler,
        is_program_active: Callable[[], bool],
        report_error: Callable[[BaseException], None],
        timeout_ms: float,
    ) -> None:
        """A program that is still active has `timeout_ms` to retrieve an exception."""
        self._sources = sources
        self._scheduler = scheduler
        self._is_program_active = is_program_active
        self._report_error = report_error
        self._timeout_ms = timeout_ms
        # Weak, so that asyncio itself reports a task that the program no longer holds.
        self._deadlines: WeakKeyDictionary[asyncio.Future[Any], float] = WeakKeyDictionary()
        self._is_polling = False

    def add_failure(self, future: asyncio.Future[Any]) -> None:
        if not self._may_retrieve_later:
            self._report_unless_retrieved(future)
            return
        self._deadlines[future] = self._scheduler.clock.now() + self._timeout_ms
        self._schedule_poll()

    def report_remaining(self) -> None:
        while self._deadlines:
            self._report_unless_retrieved(self._deadlines.popitem()[0])

    @cached_property
    def _may_retrieve_later(self) -> bool:
        return any(map(_has_retrieval, self._sources.values()))

    def _schedule_poll(self) -> None:
        if self._deadlines and not self._is_polling:
            self._is_polling = True
            self._scheduler.set_timer(self._poll_failures, POLL_INTERVAL_MS)

    def _poll_failures(self) -> None:
        self._is_polling = False
        if not self._is_program_active():
            self.report_remaining()
        for future, deadline in list(self._deadlines.items()):
            if not is_unretrieved(future) or deadline <= self._scheduler.clock.now():
                del self._deadlines[future]
                self._report_unless_retrieved(future)
        self._schedule_poll()

    def _report_unless_retrieved(self, future: asyncio.Future[Any]) -> None:
        if is_unretrieved(future) and (error := future.exception()):
            self._report_error(error)


def _has_retrieval(source: str) -> bool:
    try:
        return any(map(_is_retrieval, ast.walk(parse_source(source))))
    except RecursionError, SyntaxError:
        return False


def _is_retrieval(node: ast.AST) -> bool:
    if isinstance(node, ast.Await):
        return not isinstance(node.value, ast.Call)
    if isinstance(node, ast.Call):
        return getattr(node.func, "attr", getattr(node.func, "id", None)) in RETRIEVING_NAMES
    return False
