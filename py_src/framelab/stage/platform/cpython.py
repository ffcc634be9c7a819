"""Adapters for CPython's private API. `self_test` lists each member that they depend on."""

import _queue
import asyncio
import importlib._bootstrap
import logging
import threading
from collections.abc import Callable
from typing import Any, cast

type ImportFunction = Callable[[str, object], object]

# `Py_TPFLAGS_IMMUTABLETYPE`, in `type.__flags__`.
IMMUTABLE_TYPE_FLAG = 1 << 8
IMPORT_SYSTEM_PACKAGES = frozenset(
    {"importlib", "zipimport", "_frozen_importlib", "_frozen_importlib_external"}
)

# An alias, as each frame calls it. If it is missing, `self_test` reports that.
set_running_loop = cast(
    "Callable[[asyncio.AbstractEventLoop], None]", getattr(asyncio, "_set_running_loop", None)
)


class ScheduledHandle(asyncio.Handle):
    """Clears its timer when it is cancelled, or every `wait_for` would leak one."""

    clear_timer: Callable[[], object] | None = None

    def cancel(self) -> None:
        super().cancel()
        if self.clear_timer:
            self.clear_timer()

    def run_callback(self) -> None:
        self.clear_timer = None
        self._run()


def is_unretrieved(future: asyncio.Future[Any]) -> bool:
    """Return whether `future` has an exception that nothing has retrieved."""
    return future._log_traceback


def get_import_function() -> ImportFunction:
    """Return the function that finds and executes a module that is not in `sys.modules`."""
    return cast("ImportFunction", vars(importlib._bootstrap)["_find_and_load"])


def set_import_function(function: ImportFunction) -> None:
    """Replace the result of `get_import_function`. No public hook reports the end of an import."""
    vars(importlib._bootstrap)["_find_and_load"] = function


def replace_blocking_primitives(
    create_lock: Callable[[], object], monotonic: Callable[[], float]
) -> None:
    """Make `threading` and `queue` block on locks from `create_lock`, timed by `monotonic`."""
    # `Condition.wait` blocks on such a lock, for events, semaphores, barriers, queues and futures.
    # `threading` imported the real `monotonic` as `_time`, before the stage replaced it.
    vars(threading).update(_allocate_lock=create_lock, _time=monotonic)
    # Without the compiled class, `queue` uses its own, which is built on a semaphore.
    del _queue.SimpleQueue


def get_loggers() -> list[logging.Logger]:
    """Return the root logger and every logger that has been created."""
    candidates = (logging.root, *logging.root.manager.loggerDict.values())
    return [logger for logger in candidates if isinstance(logger, logging.Logger)]
