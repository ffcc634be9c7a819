"""Imports the browser and Pyodide. Modules that do not depend on this one also run on CPython.

`host` is the object that site/src/stage/host.ts exports. Calls to it bypass the bridge that
adapts the program's own calls to JavaScript. While site/build/platform/snapshot.ts imports
the stage, it has only the members listed there, so no other member may be read at import time.
"""

from typing import Any

import _framelab_host
import js as window
from pyodide import ffi, webloop
from pyodide.ffi import can_run_sync, run_sync

from framelab.stage.platform.host import Host

__all__ = ["can_run_sync", "ffi", "get_object_keys", "host", "run_sync", "webloop", "window"]

host: Host = _framelab_host


def get_object_keys(js_object: Any) -> list[str]:
    """Return JavaScript's `Object.keys(js_object)`."""
    keys: list[str] = js_object.object_keys().to_py()
    return keys
