"""Suspends a stack until an event is set."""

import asyncio
from collections.abc import Callable
from typing import Any

from framelab.stage.platform.browser import host, run_sync
from framelab.stage.platform.host import HostEvent


class _SynchronousLoop:
    """`run_sync` waits on a future, whose callbacks on the run's loop could need this stack."""

    def get_debug(self) -> bool:
        return False

    def call_soon(self, callback: Callable[..., object], *arguments: Any, **_: Any) -> None:
        callback(*arguments)


_SYNCHRONOUS_LOOP: Any = _SynchronousLoop()


class WaitEvent:
    def __init__(self) -> None:
        self._future: asyncio.Future[None] = asyncio.Future(loop=_SYNCHRONOUS_LOOP)

    def set(self) -> None:
        if not self._future.done():
            self._future.set_result(None)

    def wait(self) -> None:
        run_sync(self._future)


def wait_for_host_event(host_event: HostEvent) -> None:
    wait_event = WaitEvent()
    host.callWhen(host_event, wait_event.set)
    wait_event.wait()
