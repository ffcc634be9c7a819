"""The named values that `Variable` objects and widgets share."""

from collections.abc import Callable
from typing import Any, NamedTuple

from .commands import Callback
from .errors import TclError
from .event_loop import loop
from .tcl_values import to_string


class Trace(NamedTuple):
    modes: tuple[str, ...]
    name: str
    callback: Callback


class Cell:
    def __init__(self, name: str) -> None:
        self.name = name
        # None while the variable is unset.
        self.value: Any = None
        self.write_count = 0
        self.traces: list[Trace] = []
        self.listeners: list[Callable[[], None]] = []
        self._is_tracing = False

    @property
    def text(self) -> str:
        return "" if self.value is None else to_string(self.value)

    def read_value(self) -> Any:
        self._run_traces("read")
        if self.value is None:
            raise TclError(f'can\'t read "{self.name}": no such variable')
        return self.value

    def write_value(self, value: object) -> None:
        self.value = _to_tcl_value(value)
        self.write_count += 1
        for listener in list(self.listeners):
            listener()
        self._run_traces("write")
        loop.request_wakeup()

    def _run_traces(self, mode: str) -> None:
        """As in Tcl, the newest trace runs first, and its own accesses are not traced."""
        if self._is_tracing or not self.traces:
            return
        self._is_tracing = True
        try:
            for trace in self.traces[::-1]:
                if mode in trace.modes:
                    loop.run_callback(trace.callback, self.name, "", mode)
        finally:
            self._is_tracing = False


def _to_tcl_value(value: object) -> Any:
    if isinstance(value, tuple | list):
        return tuple(map(_to_tcl_value, value))
    return value if type(value) in (int, float, bool, bytes) else to_string(value)


cells_by_name: dict[str, Cell] = {}


def get_cell(variable: object) -> Cell:
    """Return the cell of a `Variable` or a name. An unknown name gets an unset cell."""
    name = to_string(variable)
    if name not in cells_by_name:
        cells_by_name[name] = Cell(name)
    return cells_by_name[name]
