"""The base class of the objects that a program receives instead of a canvas object's proxy."""

import math
from functools import cached_property, partial
from typing import Any, ClassVar, NoReturn

from framelab.stage.canvas import queue
from framelab.stage.platform.browser import host
from framelab.stage.platform.proxies import JsObjectWrapper

set_instance_attribute: Any = object.__setattr__


class CanvasWrapper(JsObjectWrapper):
    """Forwards each member that it does not implement to the proxy, after flushing the queue."""

    # Each builds a recording method on first use. Compiling them all would delay start-up.
    _method_builders: ClassVar[dict[str, Any]] = {}
    # A `partial` is bound like a method, and runs no Python.
    __del__: Any = partial(queue.released_wrappers.append)

    @cached_property
    def _proxy(self) -> Any:
        return host.unwrapObject(id(self))

    @property
    def _synced_proxy(self) -> Any:
        if queue.calls:
            host.flushQueue()
        if queue.remaining_traced_calls == math.inf:
            # A call that bypasses the queue, such as `putImageData`, sets the trace's location.
            host.trace.locationId = queue.find_drawing_location_id()
        return self._proxy

    def _sync_to_browser(self) -> None:
        """Called when the wrapped object is passed to JavaScript."""

    def __getattr__(self, name: str) -> Any:
        if name in self._method_builders:
            setattr(type(self), name, self._method_builders[name]())
            return getattr(self, name)
        try:
            return getattr(self._synced_proxy, name)
        except AttributeError:
            message = f"{type(self).__name__!r} object has no attribute {name!r}"
            raise AttributeError(message, name=name, obj=self) from None

    def __setattr__(self, name: str, value: object) -> None:
        setattr(self._synced_proxy, name, value)

    def __delattr__(self, name: str) -> None:
        delattr(self._synced_proxy, name)

    def __eq__(self, other: object) -> bool:
        return self is other or (
            type(other) is type(self) and self._synced_proxy == other._synced_proxy
        )

    __hash__ = object.__hash__

    def __reduce__(self) -> NoReturn:
        # JavaScript would have no object for a copy's address. Pyodide's proxies also raise.
        raise TypeError(f"cannot copy or pickle {type(self).__name__!r} object")

    def __dir__(self) -> list[str]:
        return dir(self._synced_proxy)

    def __repr__(self) -> str:
        return repr(self._synced_proxy)
