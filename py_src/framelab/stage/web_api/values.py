"""Python's half of the bridge: classifies and converts values that are passed to JavaScript."""

from typing import Any, NoReturn

from framelab.stage.canvas.wrapper import CanvasWrapper
from framelab.stage.platform.browser import ffi


def classify_value(value: Any) -> int | str | None:
    """Return a wrapper's address, the kind of `value`, or None for Pyodide's own conversion."""
    if isinstance(value, CanvasWrapper):
        value._sync_to_browser()
        return id(value)
    if isinstance(value, list | tuple | dict):
        return "data"
    if callable(value):
        return "function"
    if isinstance(value, ffi.JsProxy):
        return None
    try:
        return "buffer" if memoryview(value).ndim else None
    except TypeError:
        return None


def raise_quota_error(max_characters: int) -> NoReturn:
    raise OSError(f"QuotaExceededError: storage holds {max_characters:,} characters")


def flatten_buffer(value: Any) -> Any:
    """Browsers take pixels and vertices as one flat typed array, whatever their shape."""
    view: Any = memoryview(value)
    if not view.c_contiguous:
        view = memoryview(view.tobytes()).cast(view.format)
    return ffi.to_js(view if view.ndim == 1 else view.cast("B").cast(view.format))
