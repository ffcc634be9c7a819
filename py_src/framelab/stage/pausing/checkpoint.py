"""Saves the mutable objects that a program can reach, and restores them in place."""

import builtins
import sys
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from io import IOBase
from operator import is_
from types import (
    BuiltinMethodType,
    CellType,
    CoroutineType,
    FunctionType,
    MemberDescriptorType,
    MethodType,
    ModuleType,
)
from typing import Any

from framelab.stage.platform.cpython import IMMUTABLE_TYPE_FLAG
from framelab.stage.platform.proxies import INTERNAL_PACKAGES
from framelab.stage.platform.student_code import LAB_DIRECTORY

MAX_OBJECT_COUNT = 20_000
MAX_ITEM_COUNT = 2_000_000
ATOMIC_TYPES = frozenset({int, float, complex, bool, str, bytes, range, type(None)})


class Checkpoint:
    """Restores nothing unless `is_complete`, which a generator or too much data makes False."""

    def __init__(self, roots: Iterable[object], excluded: Iterable[object] = ()) -> None:
        self.is_complete = True
        self._restorers: list[Callable[[], object]] = []
        # It holds each object, so that no `id` is used again during the search.
        visited = {id(each): each for each in (*excluded, vars(builtins))}
        pending = list(roots)
        item_count = 0
        while pending and self.is_complete:
            value = pending.pop()
            if id(value) in visited:
                continue
            visited[id(value)] = value
            children = self._save_object(value)
            item_count += len(children)
            if len(visited) > MAX_OBJECT_COUNT or item_count > MAX_ITEM_COUNT:
                self.is_complete = False
            elif not ATOMIC_TYPES.issuperset(map(type, children)):
                pending += (child for child in children if type(child) not in ATOMIC_TYPES)
        if not self.is_complete:
            self._restorers.clear()

    def restore(self) -> None:
        for restore_object in self._restorers:
            restore_object()

    def _save_object(self, value: Any) -> list[Any]:
        """Returns the objects that `value` refers to."""
        value_type = type(value)
        if value_type is FunctionType:
            return [value.__closure__, value.__defaults__, value.__kwdefaults__]
        if value_type is MethodType or value_type is BuiltinMethodType:
            return [value.__self__]
        if value_type is partial:
            return [value.func, value.args, value.keywords]
        if value_type is CellType:
            return self._save_attribute(value, "cell_contents")
        if value_type is ModuleType:
            is_lab_file = str(vars(value).get("__file__")).startswith(LAB_DIRECTORY)
            return [vars(value)] if is_lab_file else []
        if issubclass(value_type, type):
            return self._save_class(value)
        if _get_package(value_type) in INTERNAL_PACKAGES or issubclass(value_type, IOBase):
            return []
        children = self._save_contents(value)
        if value_type.__dictoffset__:
            children.append(object.__getattribute__(value, "__dict__"))
        if not value_type.__flags__ & IMMUTABLE_TYPE_FLAG:
            children.append(value_type)
            for name in _get_slot_names(value_type):
                children += self._save_attribute(value, name)
        return children

    def _save_contents(self, value: Any) -> list[Any]:
        """Saves the state that is in no attribute of `value`."""
        value_type = type(value)
        if issubclass(value_type, dict):
            saved = dict(value.items())
            self._restorers.append(partial(_restore_dict, value, saved))
            return [*saved, *saved.values()]
        for base in (list, deque, set):
            if issubclass(value_type, base):
                items = list(base.__iter__(value))
                self._restorers.append(partial(_restore_items, base, value, items))
                return items.copy()
        if issubclass(value_type, tuple | frozenset):
            return list(value)
        package = _get_package(value_type)
        if value_type is bytearray or package == "array" or value_type.__name__ == "ndarray":
            self._save_buffer(value)
        elif package == "random" and value_type.__name__ == "Random":
            self._restorers.append(partial(value.setstate, value.getstate()))
        elif value_type.__flags__ & IMMUTABLE_TYPE_FLAG:
            is_iterator = value_type is CoroutineType or hasattr(value_type, "__next__")
            is_constant = callable(value) or hasattr(value_type, "dtype")
            if is_iterator or not (package in sys.stdlib_module_names or is_constant):
                self.is_complete = False
        return []

    def _save_buffer(self, value: Any) -> None:
        if type(value).__name__ != "ndarray":
            self._restorers.append(partial(value.__setitem__, slice(None), value[:]))
        elif value.flags.writeable:
            self._restorers.append(partial(value.__setitem__, ..., value.copy()))

    def _save_attribute(self, owner: object, name: str) -> list[Any]:
        """For a slot or a cell, which may be empty."""
        with suppress(AttributeError, ValueError):
            value = object.__getattribute__(owner, name)
            self._restorers.append(partial(object.__setattr__, owner, name, value))
            return [value]
        return []

    def _save_class(self, cls: type) -> list[Any]:
        module_name = vars(cls).get("__module__")
        module_file = getattr(sys.modules.get(str(module_name)), "__file__", "")
        if module_name != "__main__" and not str(module_file).startswith(LAB_DIRECTORY):
            return []
        saved = {name: each for name, each in vars(cls).items() if not name.startswith("__")}
        self._restorers.append(partial(_restore_class, cls, saved))
        return [*saved.values(), *cls.__bases__]


def _get_package(value_type: type) -> str:
    return str(value_type.__module__).partition(".")[0]


def _get_slot_names(value_type: type) -> list[str]:
    bases = (vars(base) for base in value_type.__mro__ if "__slots__" in vars(base))
    return [name for base in bases for name in base if type(base[name]) is MemberDescriptorType]


def _restore_dict(target: dict[Any, Any], saved: dict[Any, Any]) -> None:
    if len(target) == len(saved) and all(map(is_, target, saved, strict=True)):
        dict.update(target, saved)
        return
    # An `OrderedDict` keeps its order apart from the dictionary, so use its own methods.
    target.clear()
    for key, value in saved.items():
        target[key] = value


def _restore_items(base: Any, target: Any, saved: list[Any]) -> None:
    base.clear(target)
    (base.update if base is set else base.extend)(target, saved)


def _restore_class(cls: type, saved: dict[str, Any]) -> None:
    for name, value in saved.items():
        if vars(cls).get(name) is not value:
            type.__setattr__(cls, name, value)
