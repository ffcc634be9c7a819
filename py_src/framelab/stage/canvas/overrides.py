"""Bypasses the queue for a member that the program has replaced on a prototype.

The replacement must run at the line that uses it, receive the original arguments, and be able to
return or raise. A bypass is never removed, as the next job gets a new interpreter.
"""

from typing import Any

from framelab.stage.canvas import queue
from framelab.stage.canvas.drawing import bypass_setter
from framelab.stage.canvas.wrapper import CanvasWrapper
from framelab.stage.canvas.wrapper_factory import WRAPPER_CLASSES


class DirectMember:
    """A non-data descriptor, so that a method replaced on one instance still takes precedence."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, wrapper: CanvasWrapper | None, _owner: type) -> Any:
        return self if wrapper is None else getattr(wrapper._synced_proxy, self._name)


def bypass_queue(interface_name: str, member_name: str) -> None:
    wrapper_class: Any = WRAPPER_CLASSES[interface_name]
    bypass_setter(member_name)
    setattr(wrapper_class, member_name, DirectMember(member_name))
    wrapper_class._has_overrides = True
    queue.clear_targets()
