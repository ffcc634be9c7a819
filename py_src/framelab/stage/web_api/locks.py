"""Makes `threading`'s and `queue`'s waits sleep on the run's scheduler, as `time.sleep` does.

There is one thread, so a native lock would block the only code that could release it.
"""

import sys
import threading
import time
from collections.abc import Callable
from typing import Any, ClassVar

from framelab.core.i18n import gettext_noop
from framelab.stage.execution.run import Run
from framelab.stage.platform.browser import can_run_sync
from framelab.stage.platform.cpython import replace_blocking_primitives
from framelab.stage.platform.student_code import may_be_student_frame
from framelab.stage.scheduling.scheduler import Job

_NativeLock = threading.Lock


class CooperativeLock:
    """Has the interface of `threading.Lock`."""

    get_run: ClassVar[Callable[[], Run]]

    def __init__(self) -> None:
        self._is_locked = False
        self._waiters: list[Job] = []

    def locked(self) -> bool:
        return self._is_locked

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        if timeout != -1 and not blocking:
            raise ValueError("can't specify a timeout for a non-blocking call")
        if timeout != -1 and timeout < 0:
            raise ValueError("timeout value must be a non-negative number")
        if self._is_locked:
            return bool(blocking and timeout) and self._wait_for_release(timeout)
        self._is_locked = True
        return True

    def release(self) -> None:
        if not self._is_locked:
            raise RuntimeError("release unlocked lock")
        # The first waiter acquires the lock directly, so it stays locked.
        if self._waiters:
            self._waiters.pop(0)()
        else:
            self._is_locked = False

    __enter__ = acquire

    def __exit__(self, *_: object) -> None:
        self.release()

    def _wait_for_release(self, timeout: float) -> bool:
        run = CooperativeLock.get_run()
        if timeout > 0 and not (can_run_sync() and run.tasks.is_busy):
            time.sleep(timeout)
            return False
        is_acquired = False
        timer_id = 0

        def schedule_resume(resume: Job) -> None:
            nonlocal timer_id

            def on_release() -> None:
                nonlocal is_acquired
                is_acquired = True
                run.scheduler.clear_timer(timer_id)
                run.submit_job(resume)

            def on_timeout() -> object:
                self._waiters.remove(on_release)
                return resume()

            if timeout > 0:
                timer_id = run.scheduler.set_timer(on_timeout, timeout * 1000)
            self._waiters.append(on_release)

        run.sleep(schedule_resume, gettext_noop("A lock or a queue"))
        return is_acquired


class _Lock(CooperativeLock):
    """A library's own locks stay native: they are on hot paths, and never held across a sleep."""

    def __new__(cls) -> Any:
        return super().__new__(cls) if may_be_student_frame(sys._getframe(1)) else _NativeLock()


def install_locks(get_run: Callable[[], Run]) -> None:
    CooperativeLock.get_run = get_run
    vars(threading)["Lock"] = _Lock
    replace_blocking_primitives(CooperativeLock, time.monotonic)
