"""The `Canvas` widget: a retained display list, which is painted only when it has changed."""

from .widget import Canvas, list_canvases, set_fast_forward

__all__ = ["Canvas", "list_canvases", "set_fast_forward"]
