"""Callbacks that are referred to by name, as `register` and `cget("command")` return them."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from .errors import TclError
from .tcl_values import split_list, to_string

type Callback = Callable[..., Any]

commands_by_name: dict[str, Callback] = {}


def register_command(callback: Callback) -> str:
    name = f"{id(callback)}{getattr(callback, '__name__', type(callback).__name__)}"
    commands_by_name[name] = callback
    return name


class Script:
    """A registered command's name followed by its arguments, such as `(name, "%P")`."""

    def __init__(self, source: object) -> None:
        self._source = source

    def __call__(self, *arguments: object, substitutions: Mapping[str, object] = {}) -> Any:
        name, *words = split_list(self._source)
        callback = name if callable(name) else commands_by_name.get(to_string(name))
        if callback is None:
            message = f'invalid command name "{to_string(name)}"'
            raise TclError(message, code="tk-invalid-command", command=to_string(name))

        def substitute(match: re.Match[str]) -> str:
            return to_string(substitutions.get(match[1], match[0]))

        return callback(*(re.sub("%(.)", substitute, to_string(w)) for w in words), *arguments)


def parse_command(value: Any) -> Callback | None:
    if callable(value):
        callback: Callback = value
        return callback
    return Script(value) if to_string(value).strip() else None
