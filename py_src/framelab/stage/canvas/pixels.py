"""Wrappers for `ImageData` and its `data`.

After enough item accesses, the wrapper of `data` copies the array into itself and changes class, so
that reading or writing an item runs no Python.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from framelab.stage.canvas.wrapper import CanvasWrapper, set_instance_attribute
from framelab.stage.platform.browser import ffi, host

# The array is copied after `length // COPY_THRESHOLD_DIVISOR` accesses, the break-even point.
COPY_THRESHOLD_DIVISOR = 32

_set_class = vars(object)["__class__"].__set__
_get_list_item = list.__getitem__


def clamp_to_byte(value: Any) -> int:
    try:
        number = value if type(value) in (int, float) else host.toNumber(value)
    except ffi.JsException:
        return 0
    return 255 if number >= 255 else round(number) if number > 0 else 0


class _PixelArray(CanvasWrapper, list[Any]):  # type: ignore[misc]
    """Inherits from `list` only so that subclasses can use its C item methods."""

    __slots__ = ("_accesses_until_copy", "_array")
    # CPython uses its fast path for slots only if both methods are `object`'s.
    __setattr__, __delattr__ = set_instance_attribute, object.__delattr__
    # True if JavaScript can reach the same buffer, so that a copy could become stale.
    _is_shared = False
    _put_count = 0

    def __init__(self) -> None:
        self._array: Any = None
        self._accesses_until_copy = 0

    @cached_property
    def length(self) -> int:
        return len(self._proxy)

    @property
    def _synced_proxy(self) -> Any:
        self._drop_copy()
        return self._proxy

    def _drop_copy(self) -> None:
        self._write_back()
        list.clear(self)
        _set_class(self, Uint8ClampedArray)
        self._array = self._proxy
        self._accesses_until_copy = self.length // COPY_THRESHOLD_DIVISOR

    def _sync_to_browser(self) -> None:
        self._drop_copy()
        self._is_shared = True

    def _write_back(self) -> None:
        """Write the copy to the JavaScript array. Only `_DirtyCopy` has changes to write."""

    def _sync_for_put(self) -> None:
        """Update the JavaScript array for `putImageData`."""

    def __getattr__(self, name: str) -> Any:
        if name in ("buffer", "subarray"):
            self._sync_to_browser()
        return super().__getattr__(name)

    def __len__(self) -> int:
        return self.length

    def __iter__(self) -> Iterator[int]:
        return iter(bytes(self._synced_proxy.to_bytes()))

    def __reversed__(self) -> Iterator[int]:
        return iter(list[int](self)[::-1])

    def __contains__(self, value: object) -> bool:
        return value in self._synced_proxy

    def reverse(self) -> None:
        self._synced_proxy.reverse()


class Uint8ClampedArray(_PixelArray):
    """Forwards each item access to the JavaScript array, and counts the accesses."""

    def __getitem__(self, index: Any) -> Any:
        if self._accesses_until_copy:
            self._accesses_until_copy -= 1
            return self._array[index]
        self._reset_counter_or_copy()
        return self[index]

    def __setitem__(self, index: Any, value: Any) -> None:
        if self._accesses_until_copy:
            self._accesses_until_copy -= 1
            self._array[index] = value
        else:
            self._reset_counter_or_copy()
            self[index] = value

    def _reset_counter_or_copy(self) -> None:
        if self._array is None or self._is_shared:
            self._drop_copy()
        else:
            list.extend(self, self._array.to_bytes())
            _set_class(self, _CleanCopy)

    def _sync_for_put(self) -> None:
        self._drop_copy()


class _CleanCopy(_PixelArray):
    """An unmodified copy, in which every item is a byte."""

    def __setitem__(self, index: Any, value: Any) -> None:
        _set_class(self, _DirtyCopy)
        self[index] = value


class _DirtyCopy(_PixelArray):
    """A modified copy. Stores any value, and clamps it when it is read or written back."""

    def __getitem__(self, index: Any) -> Any:
        value = _get_list_item(self, index)
        if value.__class__ is int and 0 <= value <= 255:
            return value
        # `clamp_to_byte` gives the same result, but the call makes a pixel loop 50% slower.
        if value.__class__ is float and 0.0 <= value <= 255.0:
            return round(value)
        return self._synced_proxy[index] if type(index) is slice else clamp_to_byte(value)

    def _write_back(self) -> None:
        host.fillClampedArray(id(self))

    def _sync_for_put(self) -> None:
        self._put_count += 1
        # Writes to a copy are not counted, so drop it at each power of two to measure them again.
        if self._put_count.bit_count() == 1:
            self._drop_copy()
        else:
            self._write_back()


class ImageData(CanvasWrapper):
    @cached_property
    def data(self) -> Any:
        return self._proxy.data

    def _sync_to_browser(self) -> None:
        self.data._sync_to_browser()

    def _get_proxy_for_put(self) -> Any:
        """Return the updated proxy, for a call that does not modify or retain it."""
        self.data._sync_for_put()
        return self._proxy
