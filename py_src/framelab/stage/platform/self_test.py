"""Verifies at boot that CPython, Pyodide and the host object are as this package assumes.

A patch to a renamed member raises nothing, and a missing host member fails only at its first call.
"""

import linecache
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any, get_protocol_members

from framelab.stage.platform.cpython import IMMUTABLE_TYPE_FLAG
from framelab.stage.platform.host import Host, ToolsHost, Trace
from framelab.stage.platform.proxies import PROXY_CLASS_MODULE, JsObjectWrapper, is_js_object
from framelab.stage.platform.student_code import MAIN_FILE, cache_source_lines

# Each path starts with a top-level module that start-up has imported.
REQUIRED_MEMBERS = (
    "_queue.SimpleQueue",
    "ast.expr._attributes",
    "asyncio.Future._log_traceback",
    "asyncio.Handle._run",
    "asyncio._set_running_loop",
    "importlib._bootstrap._find_and_load",
    "logging.root.manager.loggerDict",
    "sys._getframe",
    "zipimport._get_module_code",
    "_pyodide_core.jsproxy_typedict",
    "pyodide.ffi.JsNull",
    "pyodide.ffi.create_once_callable",
    "pyodide.ffi.create_proxy",
    "pyodide.ffi.run_sync",
    "pyodide.webloop.PyodideFuture.then",
)
# A function's path, and an instance attribute or a patched name that its code must refer to.
REQUIRED_REFERENCES = (
    ("threading.Condition.wait", "_allocate_lock"),
    ("threading.Condition.wait_for", "_time"),
    ("pyodide.webloop.PyodideTask.add_done_callback", "_num_done_callbacks"),
    ("pyodide.webloop.WebLoop._decrement_in_progress", "_in_progress"),
    ("pyodide.webloop.WebLoop.create_future", "_decrement_in_progress"),
    ("pyodide.webloop.WebLoop.create_task", "_decrement_in_progress"),
)
_MISSING = object()


class PlatformMismatchError(RuntimeError):
    def __init__(self, mismatches: list[str]) -> None:
        super().__init__(f"The stage's platform self-test failed: {'; '.join(mismatches)}")
        self.mismatches = mismatches


def verify_platform(host: Host, get_keys: Callable[[Any], Iterable[str]]) -> None:
    """Raise `PlatformMismatchError` with every mismatch. Call it before any patch is installed.

    `get_keys` returns the property names of a JavaScript object.
    """
    mismatches = [
        *_find_member_mismatches(),
        *_find_behavior_mismatches(host),
        *_find_host_mismatches(host, get_keys),
    ]
    if mismatches:
        raise PlatformMismatchError(mismatches)


def _find_member_mismatches() -> Iterator[str]:
    for path in REQUIRED_MEMBERS:
        if _resolve_path(path) is _MISSING:
            yield f"{path} is missing"
    for path, name in REQUIRED_REFERENCES:
        names = _resolve_path(f"{path}.__code__.co_names")
        if names is _MISSING or name not in names:
            yield f"{path} does not use {name}"


def _find_behavior_mismatches(js_object: object) -> Iterator[str]:
    proxy_class = _resolve_path("pyodide.ffi.JsProxy")
    if proxy_class is _MISSING or not issubclass(JsObjectWrapper, proxy_class):
        yield "_js_type_flags does not make a class a subclass of JsProxy"
    if not is_js_object(js_object) or type(js_object).__module__ != PROXY_CLASS_MODULE:
        yield f"the class of a JavaScript object is not {PROXY_CLASS_MODULE}.JsProxy"
    if (int.__flags__ & ~JsObjectWrapper.__flags__ & IMMUTABLE_TYPE_FLAG) == 0:
        yield "IMMUTABLE_TYPE_FLAG is not the flag of an immutable type"
    cache_source_lines("pass\n")
    if linecache.getlines(MAIN_FILE) != ["pass\n"]:
        yield "an entry of linecache.cache has a different layout"
    linecache.cache.pop(MAIN_FILE, None)


def _find_host_mismatches(host: Host, get_keys: Callable[[Any], Iterable[str]]) -> Iterator[str]:
    objects = (
        ("host", host, Host),
        ("host.tools", getattr(host, "tools", None), ToolsHost),
        ("host.trace", getattr(host, "trace", None), Trace),
    )
    for path, js_object, protocol in objects:
        if js_object is None:
            continue
        actual, expected = set(get_keys(js_object)), get_protocol_members(protocol)
        for name in sorted(expected - actual):
            yield f"{path}.{name} is missing"
        # TypeScript uses `trace` too, so it may have more members than Python needs.
        if protocol is not Trace:
            for name in sorted(actual - expected):
                yield f"{path}.{name} is not declared in {protocol.__name__}"


def _resolve_path(path: str) -> Any:
    module_name, *attribute_names = path.split(".")
    value: Any = sys.modules.get(module_name, _MISSING)
    for name in attribute_names:
        value = getattr(value, name, _MISSING)
    return value
