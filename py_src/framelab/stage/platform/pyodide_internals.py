"""Adapters for Pyodide's private Python API. `self_test` lists each member that they depend on."""

import asyncio
from collections.abc import Callable
from functools import wraps
from typing import Any

from framelab.stage.platform.browser import ffi, webloop
from framelab.stage.platform.cpython import is_unretrieved

type ThenMethod = Callable[..., asyncio.Future[Any]]

CORE_MODULE = "_pyodide_core"
# The cache of `JsProxy` subclasses, which Pyodide creates on demand.
PROXY_CLASS_REGISTRY = f"{CORE_MODULE}.jsproxy_typedict"


class TaskTrackingLoop(webloop.WebLoop):  # type: ignore[misc]
    """A `WebLoop` that passes a failed task with no done callback to `on_unawaited_failure`."""

    def __init__(self, on_unawaited_failure: Callable[[asyncio.Future[Any]], None]) -> None:
        super().__init__()
        self._on_unawaited_failure = on_unawaited_failure

    @property
    def has_pending_tasks(self) -> bool:
        """Whether any task or future is unfinished."""
        return bool(self._in_progress)

    def _decrement_in_progress(self, future: Any = None) -> None:
        """Given `future`, Pyodide would report its exception now, though it may yet be awaited."""
        super()._decrement_in_progress()
        if getattr(future, "_num_done_callbacks", 0) == 1 and is_unretrieved(future):
            self._on_unawaited_failure(future)


def replace_run_sync(run_sync: Callable[[Any], Any]) -> None:
    """Affects programs and libraries. `browser.run_sync` remains Pyodide's own."""
    ffi.run_sync = run_sync


def replace_once_callable_with_proxy() -> None:
    """Pyodide wraps the function in a JavaScript one, under which a stack cannot be suspended."""
    ffi.create_once_callable = lambda function, **_: ffi.create_proxy(function)


def observe_create_proxy(on_create: Callable[[object, object], None]) -> None:
    """Call `on_create` with the argument and the result of each `create_proxy`."""
    create_proxy = ffi.create_proxy

    @wraps(create_proxy)
    def create_observed_proxy(obj: object, /, **options: Any) -> Any:
        proxy = create_proxy(obj, **options)
        on_create(obj, proxy)
        return proxy

    ffi.create_proxy = create_observed_proxy


def forbid_null_attributes() -> None:
    """Otherwise `getElementById("typo").textContent = ...` would silently do nothing."""
    ffi.JsNull.__setattr__ = _reject_attribute


def wrap_future_then(create_wrapper: Callable[[ThenMethod], ThenMethod]) -> None:
    webloop.PyodideFuture.then = create_wrapper(webloop.PyodideFuture.then)


def _reject_attribute(null: object, name: str, _value: object) -> None:
    raise AttributeError(f"'JsNull' object has no attribute {name!r}", name=name, obj=null)
