"""Redirects the blocking and callback functions of Python and Pyodide to the current run."""

import asyncio
import builtins
import os
import select
import sys
import time
import traceback
from collections.abc import Callable
from functools import partial
from typing import Any

from framelab.stage.execution.arity import call_with_accepted_arguments
from framelab.stage.execution.run import Run
from framelab.stage.platform import pyodide_internals
from framelab.stage.platform.browser import host
from framelab.stage.platform.cpython import is_unretrieved
from framelab.stage.platform.pyodide_internals import ThenMethod
from framelab.stage.web_api.locks import install_locks
from framelab.stage.web_api.rich_output import create_display
from framelab.stage.web_api.terminal import Terminal
from framelab.stage.web_api.timers import Timers

# The time that a rejection has to propagate through a chain of `then` to a `catch`.
REJECTION_TIMEOUT_MS = 100


def install_patches(get_run: Callable[[], Run], timers: Timers, terminal: Terminal) -> None:
    for path, function in (
        timers.get_browser_functions() | terminal.get_browser_functions()
    ).items():
        host.substituteFunction(path, function)
    vars(time).update(timers.get_time_functions())
    vars(select)["select"] = timers.select_descriptors
    install_locks(get_run)
    builtins.input = terminal.input
    vars(builtins)["display"] = create_display(lambda report: get_run().send_report(report))
    os.environ["MPLBACKEND"] = "module://framelab_matplotlib"
    # Pyodide formats an exception for JavaScript by capturing the original stderr.
    sys.excepthook = partial(traceback.print_exception, file=sys.__stderr__)

    pyodide_internals.replace_run_sync(lambda awaitable: get_run().wait_for(awaitable))
    asyncio.new_event_loop = lambda: get_run().loop
    pyodide_internals.replace_once_callable_with_proxy()
    pyodide_internals.observe_create_proxy(_keep_container_as_proxy)
    pyodide_internals.forbid_null_attributes()
    pyodide_internals.wrap_future_then(partial(_create_then_wrapper, get_run))


def _keep_container_as_proxy(value: object, proxy: object) -> None:
    if isinstance(value, (list, tuple, dict)):
        host.keepAsProxy(proxy)


def _create_then_wrapper(get_run: Callable[[], Run], then: ThenMethod) -> ThenMethod:
    """Handlers may omit their parameter, and a rejection that nothing handles is reported."""

    def add_handlers(future: Any, onfulfilled: Any, onrejected: Any = None) -> Any:
        handlers = (
            handler and partial(call_with_accepted_arguments, handler)
            for handler in (onfulfilled, onrejected)
        )
        result = then(future, *handlers)
        result.add_done_callback(partial(_report_unless_handled, get_run()))
        return result

    return add_handlers


def _report_unless_handled(run: Run, future: Any) -> None:
    def report_rejection() -> None:
        if is_unretrieved(future):
            run.handle_error(future.exception())

    if is_unretrieved(future):
        run.set_timer(report_rejection, REJECTION_TIMEOUT_MS)
