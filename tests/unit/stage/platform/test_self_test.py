"""Runs the boot self-test against the real standard library, and fakes of Pyodide and the host."""

import asyncio
import linecache
import sys
import threading
from types import SimpleNamespace
from typing import get_protocol_members

import pytest

from framelab.stage.platform import self_test
from framelab.stage.platform.host import Host, ToolsHost, Trace
from framelab.stage.platform.proxies import JsObjectWrapper
from framelab.stage.platform.self_test import PlatformMismatchError, verify_platform


class ProxyMetaclass(type):
    def __subclasscheck__(cls, subclass):
        return hasattr(subclass, "_js_type_flags")


class JsProxy(SimpleNamespace, metaclass=ProxyMetaclass):
    __module__ = "pyodide.ffi"


def create_js_object(protocol):
    return JsProxy(**dict.fromkeys(get_protocol_members(protocol), print))


@pytest.fixture
def pyodide(monkeypatch):
    ffi_names = ("JsNull", "create_once_callable", "create_proxy", "run_sync")
    webloop = SimpleNamespace(
        PyodideFuture=SimpleNamespace(then=print),
        PyodideTask=SimpleNamespace(add_done_callback=lambda task: task._num_done_callbacks),
        WebLoop=SimpleNamespace(
            _decrement_in_progress=lambda loop: loop._in_progress,
            create_future=lambda loop: loop._decrement_in_progress,
            create_task=lambda loop: loop._decrement_in_progress,
        ),
    )
    ffi = SimpleNamespace(JsProxy=JsProxy, **dict.fromkeys(ffi_names, print))
    monkeypatch.setitem(sys.modules, "pyodide", SimpleNamespace(ffi=ffi, webloop=webloop))
    monkeypatch.setitem(sys.modules, "_pyodide_core", SimpleNamespace(jsproxy_typedict={}))
    return sys.modules["pyodide"]


@pytest.fixture
def host(pyodide):
    host = create_js_object(Host)
    host.tools, host.trace = create_js_object(ToolsHost), create_js_object(Trace)
    return host


def get_mismatches(host):
    with pytest.raises(PlatformMismatchError) as caught:
        verify_platform(host, vars)
    assert all(mismatch in str(caught.value) for mismatch in caught.value.mismatches)
    return caught.value.mismatches


def test_a_matching_platform_passes_and_leaves_no_cached_source(host):
    host.trace.usedOnlyByTypeScript = print
    verify_platform(host, vars)
    assert "main.py" not in linecache.cache


def test_every_missing_private_member_is_named(host, pyodide, monkeypatch):
    monkeypatch.delattr(asyncio.Handle, "_run")
    monkeypatch.delitem(sys.modules, "_pyodide_core")
    del pyodide.webloop.PyodideFuture.then
    assert get_mismatches(host) == [
        "asyncio.Handle._run is missing",
        "_pyodide_core.jsproxy_typedict is missing",
        "pyodide.webloop.PyodideFuture.then is missing",
    ]


def test_a_function_that_no_longer_uses_a_private_name_is_named(host, pyodide, monkeypatch):
    monkeypatch.setattr(threading.Condition, "wait_for", lambda *_: None)
    del pyodide.webloop.WebLoop.create_task
    assert get_mismatches(host) == [
        "threading.Condition.wait_for does not use _time",
        "pyodide.webloop.WebLoop.create_task does not use _decrement_in_progress",
    ]


def test_host_members_are_compared_in_both_directions(host):
    del host.flushQueue, host.tools.setTracing, host.trace.locationId
    host.flush = host.tools.trace = print
    assert get_mismatches(host) == [
        "host.flushQueue is missing",
        "host.flush is not declared in Host",
        "host.tools.setTracing is missing",
        "host.tools.trace is not declared in ToolsHost",
        "host.trace.locationId is missing",
    ]


def test_a_missing_nested_host_object_is_named_once(host):
    del host.tools
    assert get_mismatches(host) == ["host.tools is missing"]


def test_each_changed_behavior_is_named(host, monkeypatch):
    monkeypatch.delattr(JsObjectWrapper, "_js_type_flags")
    monkeypatch.setattr(JsProxy, "__module__", "pyodide")
    monkeypatch.setattr(self_test, "IMMUTABLE_TYPE_FLAG", 1 << 9)
    monkeypatch.setattr(linecache, "getlines", lambda _: [])
    assert get_mismatches(host) == [
        "_js_type_flags does not make a class a subclass of JsProxy",
        "the class of a JavaScript object is not pyodide.ffi.JsProxy",
        "IMMUTABLE_TYPE_FLAG is not the flag of an immutable type",
        "an entry of linecache.cache has a different layout",
    ]
