"""The canvas element's wrapper, and validation of the source argument of `drawImage`."""

from contextlib import suppress
from typing import Any
from weakref import WeakValueDictionary

from framelab.stage.canvas import queue
from framelab.stage.canvas.wrapper import CanvasWrapper, set_instance_attribute
from framelab.stage.platform.browser import ffi, host

SIZE_ATTRIBUTES = ("width", "height")

_canvases_with_cached_size: WeakValueDictionary[int, CanvasWrapper] = WeakValueDictionary()


class HTMLCanvasElement(CanvasWrapper):
    """Caches `width` and `height` until the browser reports that any canvas was resized."""

    __slots__ = SIZE_ATTRIBUTES

    def __getattr__(self, name: str) -> Any:
        if name not in SIZE_ATTRIBUTES:
            return super().__getattr__(name)
        host.watchSize(id(self))
        _canvases_with_cached_size[id(self)] = self
        # No queued call changes the size, so there is no need to replay them first.
        size = getattr(self._proxy, name)
        set_instance_attribute(self, name, size)
        return size


def invalidate_sizes() -> None:
    while _canvases_with_cached_size:
        _, canvas = _canvases_with_cached_size.popitem()
        for name in SIZE_ATTRIBUTES:
            with suppress(AttributeError):
                object.__delattr__(canvas, name)


def is_drawable(source: Any) -> bool:
    """Whether `drawImage(source)` cannot raise. The result is valid until the next flush."""
    if type(source) is HTMLCanvasElement:
        is_valid = source.width and source.height
    else:
        is_proxy = not isinstance(source, CanvasWrapper) and isinstance(source, ffi.JsProxy)
        is_valid = is_proxy and host.isDrawable(source)
    if is_valid:
        queue.images.add(id(source))
    return bool(is_valid)
