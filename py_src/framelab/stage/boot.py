"""Starts the stage's Python, and exports the functions that TypeScript calls."""

import json
import sys
import zipimport
from typing import Any

from framelab.core.i18n import install_catalog
from framelab.stage.api import StageApi
from framelab.stage.canvas import element, operations, overrides, queue, wrapper_factory
from framelab.stage.interpreter.deferred_library import DeferredLibraryFinder, get_module_source
from framelab.stage.platform.browser import ffi, get_object_keys, host
from framelab.stage.platform.self_test import verify_platform
from framelab.stage.web_api import values

sys.meta_path.append(DeferredLibraryFinder)
zipimport.zipimporter.get_source = get_module_source  # type: ignore[method-assign, assignment]


def start(files: Any, catalog_json: str | None) -> Any:
    """Return the exports. site/src/stage/platform/python.ts declares the same keys."""
    verify_platform(host, get_object_keys)
    if catalog_json:
        install_catalog(catalog_json)
    api = StageApi({name: content.to_bytes() for name, content in files})
    return ffi.to_js(
        {
            "operations": json.dumps(operations.describe_operations()),
            "queueAddresses": [id(queue.calls), id(queue.released_wrappers), id(queue.images)],
            "typeAddresses": [id(float), id(int), id(str), id(tuple)],
            "invalidateSizes": element.invalidate_sizes,
            "bypassQueue": overrides.bypass_queue,
            "createWrapper": wrapper_factory.create_wrapper,
            "classifyValue": values.classify_value,
            "flattenBuffer": values.flatten_buffer,
            # Pyodide converts a promise that a call returns to a future.
            "createFuture": lambda get_promise: get_promise(),
            "raiseQuotaError": values.raise_quota_error,
            "hasIrreversibleChanges": lambda: api.interpreter.irreversible_changes.is_detected,
            "handleCommand": api.handle_command,
            "setHidden": api.set_hidden,
            "registerCallback": api.register_callback,
            "getCallback": api.get_callback,
            "releaseCallback": api.release_callback,
            "submitCallback": api.submit_callback,
            "invokeCallback": api.invoke_callback,
            "reportWarning": api.report_warning,
            "formatLocation": api.format_location,
            "emitHints": api.emit_hints,
            "runTask": api.run_task,
            "runFrame": api.run_frame,
            "runTimers": api.run_timers,
            "runVirtualJob": api.run_virtual_job,
        }
    )
