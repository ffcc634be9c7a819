"""Records mutable objects, and restores those that have changed. Nothing here needs a browser."""

import functools
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial
from types import CellType, FunctionType, MemberDescriptorType, MethodType, ModuleType
from typing import Any

from framelab.stage.platform.cpython import IMMUTABLE_TYPE_FLAG

LRU_CACHE_TYPE = type(functools.cache(lambda: None))
ATOMIC_TYPES = {type(None), bool, int, float, complex, str, bytes, type(len), property, ModuleType}
CONTAINER_TYPES = {list, dict, set, deque, bytearray, OrderedDict, defaultdict, Counter}
# The import system's members of a module.
UNVISITED_KEYS = {"__builtins__", "__loader__", "__spec__", "__path__", "__all__"}
MISSING = object()


@dataclass(slots=True)
class _Record:
    """`live` compares equal to `baseline` until it changes, and has a `copy` method."""

    live: Any
    baseline: Any
    write: Callable[[Any], None]


class _FieldView:
    """A live view of values that no dict holds: slots, closure cells or a context variable."""

    def __init__(self, read: Callable[[], dict[Any, Any]]) -> None:
        self.copy = read

    def __eq__(self, other: object) -> bool:
        return self.copy() == other


class StateSnapshot:
    def __init__(self, is_library_module: Callable[[object], bool], ignored: list[object]) -> None:
        """Traversal stops at `ignored`, and at what a module that is not a library defines."""
        self._is_library_module = is_library_module
        self._records: dict[int, _Record] = {}
        # Holds each object, so that its id is not reused.
        self._visited: dict[int, object] = {id(each): each for each in ignored}

    def record_container(self, container: Any) -> Any:
        """Returns the baseline, which is a shallow copy."""
        return self._add_record(container, container, partial(_restore_container, container))

    def record_class(self, cls: type) -> None:
        self._add_record(cls, vars(cls), partial(_restore_class, cls))

    def record_reachable(self, roots: Iterable[object]) -> None:
        """Records everything mutable that attributes, items and closures lead to."""
        unvisited = list(roots)
        while unvisited:
            value = unvisited.pop()
            if type(value) not in ATOMIC_TYPES and id(value) not in self._visited:
                self._visited[id(value)] = value
                unvisited += self._record_object(value)

    def restore_changed(self) -> None:
        for record in self._find_changed_records():
            record.write(record.baseline)

    @contextmanager
    def adopt_changes(self, should_adopt: Callable[[], bool]) -> Iterator[None]:
        """Changes made in the block become part of the baseline. Earlier ones do not."""
        before = {id(record): record.live.copy() for record in self._find_changed_records()}
        try:
            yield
        finally:
            for record in self._find_changed_records() if should_adopt() else ():
                earlier = before.get(id(record), record.baseline)
                _apply_difference(record.baseline, earlier, record.live.copy())

    def _find_changed_records(self) -> list[_Record]:
        changed = []
        for record in self._records.values():
            # `suppress` would double the time of this loop, which delays each run.
            try:
                if record.live == record.baseline:
                    continue
            except Exception:
                pass  # Comparing fails where a program has inserted a value such as a numpy array.
            changed.append(record)
        return changed

    def _add_record(self, owner: object, live: Any, write: Callable[[Any], None]) -> Any:
        """The record must keep `owner` alive, or `_visited` must."""
        if id(owner) not in self._records:
            self._records[id(owner)] = _Record(live, live.copy(), write)
        return self._records[id(owner)].baseline

    def _add_fields(
        self, owner: object, read: Callable[[], dict[Any, Any]], write: Callable[[Any, Any], None]
    ) -> Iterable[object]:
        def write_changed(baseline: dict[Any, Any]) -> None:
            for key, value in read().items():
                if value is not baseline[key]:
                    write(key, baseline[key])

        return list(self._add_record(owner, _FieldView(read), write_changed).values())

    def _record_object(self, value: Any) -> Iterable[object]:
        """Returns the objects that `value` refers to."""
        value_type = type(value)
        if value_type is FunctionType:
            return self._record_function(value)
        if value_type in CONTAINER_TYPES:
            return _get_members(self.record_container(value))
        if value_type is tuple:
            return value  # type: ignore[no-any-return]
        if value_type is MethodType:
            return value.__self__, value.__func__
        if value_type in (classmethod, staticmethod):
            return (value.__func__,)
        if value_type is ContextVar:
            return self._record_context_variable(value)
        if value_type is LRU_CACHE_TYPE:
            return self._record_cache(value)
        if issubclass(value_type, type):
            if not (is_mutable_class(value) and self._is_library_module(value.__module__)):
                return ()
            self.record_class(value)
            return _get_members(self._records[id(value)].baseline)
        if issubclass(value_type, ModuleType) or not self._is_library_module(value_type.__module__):
            return ()
        return self._record_instance(value)

    def _record_function(self, function: FunctionType) -> Iterable[object]:
        if not self._is_library_module(function.__globals__.get("__name__")):
            return ()
        members: list[object] = [function.__defaults__, function.__kwdefaults__]
        cells = function.__closure__
        if cells and function.__code__.co_freevars != ("__class__",):
            members += self._add_fields(
                function,
                lambda: dict(enumerate(map(_read_cell, cells))),
                lambda index, value: _write_cell(cells[index], value),
            )
        return members

    def _record_instance(self, instance: Any) -> Iterable[object]:
        value_type = type(instance)
        members: list[object] = []
        # `vars` would call a lazy proxy's `__getattribute__`.
        with suppress(AttributeError):
            members.append(object.__getattribute__(instance, "__dict__"))
        base = next((each for each in (dict, list, set) if issubclass(value_type, each)), None)
        if base and not issubclass(value_type, OrderedDict):
            members += self._record_base_items(instance, base)
        slots = [
            slot
            for cls in value_type.__mro__
            if vars(cls).get("__slots__")
            for slot in vars(cls).values()
            if type(slot) is MemberDescriptorType
        ]
        if slots:
            members += self._add_fields(
                instance,
                lambda: {slot: _read_slot(slot, instance) for slot in slots},
                lambda slot, value: _write_slot(slot, instance, value),
            )
        return members

    def _record_base_items(self, instance: Any, base: Any) -> Iterable[object]:
        """Uses the methods of `base`, as a subclass may validate or convert its items."""
        iterate = dict.items if base is dict else base.__iter__

        def write(baseline: Any) -> None:
            base.clear(instance)
            (base.extend if base is list else base.update)(instance, baseline)

        return _get_members(
            self._add_record(write, _FieldView(lambda: base(iterate(instance))), write)
        )

    def _record_context_variable(self, variable: ContextVar[Any]) -> Iterable[object]:
        try:
            variable.get()
        except LookupError:
            return ()  # Only the token from the first `set` could unset it again.
        return self._add_fields(
            variable, lambda: {0: variable.get()}, lambda _, value: _set_variable(variable, value)
        )

    def _record_cache(self, cache: Any) -> Iterable[object]:
        """A cache that an import has filled is kept, as the library may rely on its entries."""
        self._add_fields(
            cache,
            lambda: {0: cache.cache_info().currsize > 0},
            lambda _, was_filled: None if was_filled else cache.cache_clear(),
        )
        return (vars(cache).get("__wrapped__"),)


def is_mutable_class(value: Any) -> bool:
    return issubclass(type(value), type) and not value.__flags__ & IMMUTABLE_TYPE_FLAG


def _get_members(container: Any) -> Iterable[object]:
    if not isinstance(container, dict):
        return () if type(container) is bytearray else container
    if container.keys().isdisjoint(UNVISITED_KEYS):
        return container.values()
    return [value for key, value in container.items() if key not in UNVISITED_KEYS]


def _read_cell(cell: CellType) -> object:
    try:
        return cell.cell_contents
    except ValueError:
        return MISSING


def _write_cell(cell: CellType, value: object) -> None:
    if value is MISSING:
        del cell.cell_contents
    else:
        cell.cell_contents = value


def _read_slot(slot: MemberDescriptorType, instance: object) -> object:
    try:
        return slot.__get__(instance)
    except AttributeError:
        return MISSING


def _write_slot(slot: MemberDescriptorType, instance: object, value: object) -> None:
    if value is MISSING:
        slot.__delete__(instance)
    else:
        slot.__set__(instance, value)


def _set_variable(variable: ContextVar[Any], value: object) -> None:
    variable.set(value)


def _apply_difference(baseline: Any, before: Any, after: Any) -> None:
    """Changes `baseline`, which may be `before` itself, as `before` was changed into `after`."""
    if isinstance(baseline, dict):
        for key in before.keys() - after.keys():
            baseline.pop(key, None)
        for key, value in after.items():
            if before.get(key, MISSING) is not value:
                baseline[key] = value
    elif baseline is before:
        _restore_container(baseline, after)
    elif isinstance(baseline, set):
        baseline.difference_update(before - after)
        baseline.update(after - before)
    else:
        earlier_ids = set(map(id, before))
        baseline.extend(each for each in after if id(each) not in earlier_ids)


def _restore_container(container: Any, baseline: Any) -> None:
    if type(container) is dict:
        # Never empty it: it may be the builtins.
        container.update(baseline)
        for key in container.keys() - baseline.keys():
            del container[key]
    else:
        container.clear()
        (container.update if hasattr(container, "update") else container.extend)(baseline)


def _restore_class(cls: type, baseline: dict[str, Any]) -> None:
    for key in vars(cls).keys() - baseline.keys():
        type.__delattr__(cls, key)
    for key, value in baseline.items():
        if key not in vars(cls) or vars(cls)[key] is not value:
            type.__setattr__(cls, key, value)
