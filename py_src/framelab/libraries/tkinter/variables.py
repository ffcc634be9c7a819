"""`Variable` and its typed subclasses."""

from typing import Any, ClassVar

from .application import get_default_root
from .commands import Callback, register_command
from .errors import TclError
from .tcl_values import format_choices, parse_boolean, parse_float, parse_int, split_list, to_string
from .variable_store import Trace, get_cell

_MODES = ("array", "read", "unset", "write")
_MODES_BY_LETTER = {mode[0]: mode for mode in _MODES}

_variable_count = 0


class Variable:
    _default: ClassVar[object] = ""

    def __init__(self, master: Any = None, value: object = None, name: str | None = None) -> None:
        global _variable_count
        if name is not None and not isinstance(name, str):
            raise TypeError("name must be a string")
        self._tk = (get_default_root("create variable") if master is None else master)._root().tk
        if not name:
            name = f"PY_VAR{_variable_count}"
            _variable_count += 1
        self._name = name
        self._tk_cell = get_cell(name)
        if value is not None or self._tk_cell.value is None:
            self.initialize(self._default if value is None else value)

    def __str__(self) -> str:
        return self._name

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Variable):
            return NotImplemented
        return self._name == other._name and type(self) is type(other)

    def set(self, value: object) -> None:
        self._tk_cell.write_value(value)

    initialize = set

    def get(self) -> Any:
        return self._tk_cell.read_value()

    def trace_add(self, mode: object, callback: Callback) -> str:
        modes = split_list(mode)
        for word in set(modes) - set(_MODES):
            raise TclError(f'bad operation "{word}": must be {format_choices(_MODES)}')
        trace = Trace(modes, register_command(callback), callback)
        self._tk_cell.traces.append(trace)
        return trace.name

    def trace_remove(self, mode: object, cbname: str) -> None:
        traces = self._tk_cell.traces
        for trace in traces:
            if trace.name == cbname and sorted(trace.modes) == sorted(split_list(mode)):
                return traces.remove(trace)

    def trace_info(self) -> list[tuple[tuple[str, ...], str]]:
        return [(trace.modes, trace.name) for trace in reversed(self._tk_cell.traces)]

    def trace_variable(self, mode: str, callback: Callback) -> str:
        """The older form of `trace_add`, in which each mode is one letter."""

        def call_with_letter(name: str, index: str, operation: str) -> None:
            callback(name, index, operation[0])

        return self.trace_add(_parse_mode_letters(mode), call_with_letter)

    trace = trace_variable

    def trace_vdelete(self, mode: str, cbname: str) -> None:
        self.trace_remove(_parse_mode_letters(mode), cbname)

    def trace_vinfo(self) -> list[tuple[str, str]]:
        return [("".join(mode[0] for mode in modes), name) for modes, name in self.trace_info()]


def _parse_mode_letters(letters: str) -> list[str]:
    if not letters or set(letters) - set(_MODES_BY_LETTER):
        raise TclError(f'bad operations "{letters}": should be one or more of rwua')
    return [_MODES_BY_LETTER[letter] for letter in letters]


class StringVar(Variable):
    def get(self) -> str:
        value = super().get()
        return str(value) if isinstance(value, tuple) else to_string(value)


class IntVar(Variable):
    _default = 0

    def get(self) -> int:
        value = super().get()
        try:
            return parse_int(value)
        except TclError:
            return int(parse_float(value))


class DoubleVar(Variable):
    _default = 0.0

    def get(self) -> float:
        return parse_float(super().get())


class BooleanVar(Variable):
    _default = False

    def set(self, value: object) -> None:
        if not isinstance(value, int | str):
            raise TypeError(f"getboolean() argument must be str, not {type(value).__name__}")
        super().set(parse_boolean(value))

    initialize = set

    def get(self) -> bool:
        try:
            return parse_boolean(to_string(super().get()))
        except TclError:
            raise ValueError("invalid literal for getboolean()") from None
