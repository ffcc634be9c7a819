"""An asyncio loop that runs on the run's scheduler, and so on its clock."""

import asyncio
import math
from collections.abc import Callable
from contextvars import Context
from typing import Any

from framelab.stage.platform.cpython import ScheduledHandle
from framelab.stage.platform.pyodide_internals import TaskTrackingLoop
from framelab.stage.scheduling.scheduler import Job


class RunEventLoop(TaskTrackingLoop):
    def __init__(
        self,
        now: Callable[[], float],
        set_timer: Callable[[Job, float], int],
        clear_timer: Callable[[int], None],
        wait_for: Callable[[Any], Any],
        on_unawaited_failure: Callable[[asyncio.Future[Any]], None],
    ) -> None:
        super().__init__(on_unawaited_failure)
        self._now = now
        self._set_timer = set_timer
        self._clear_timer = clear_timer
        self.run_until_complete = wait_for

    def time(self) -> float:
        return self._now() / 1000

    def call_later(
        self, delay: float, callback: Any, *arguments: Any, context: Context | None = None
    ) -> asyncio.Handle:
        handle = ScheduledHandle(callback, arguments, self, context)
        if delay != math.inf:
            timer_id = self._set_timer(handle.run_callback, max(delay, 0) * 1000)
            handle.clear_timer = lambda: self._clear_timer(timer_id)
        return handle
