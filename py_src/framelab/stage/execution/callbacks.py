"""The Python functions that the browser holds, by id."""

from collections.abc import Callable, Hashable
from itertools import count

Callback = Callable[..., object]

_ids = count(1)


class CallbackRegistry:
    """Equal functions share an id, so `removeEventListener` finds a bound method again."""

    def __init__(self) -> None:
        self._ids: dict[Hashable, int] = {}
        self._callbacks: dict[int, Callback] = {}

    def __len__(self) -> int:
        return len(self._callbacks)

    def register(self, callback: Callback) -> int:
        callback_id = self._ids.setdefault(_get_key(callback), next(_ids))
        self._callbacks.setdefault(callback_id, callback)
        return callback_id

    def get_callback(self, callback_id: int) -> Callback | None:
        return self._callbacks.get(callback_id)

    def release(self, callback_id: int) -> None:
        if callback_id in self._callbacks:
            del self._ids[_get_key(self._callbacks.pop(callback_id))]


def _get_key(callback: Callback) -> Hashable:
    return callback if isinstance(callback, Hashable) else id(callback)
