"""`Event`, and the tables that match events to their bindings."""

from collections.abc import Callable, Hashable, Iterable
from types import GenericAlias
from typing import Any

from .commands import Callback, parse_command
from .event_loop import loop
from .event_patterns import (
    BUTTON_TYPES,
    KEY_TYPES,
    EventType,
    Pattern,
    Sequence,
    format_sequence,
    parse_sequence,
)

__all__ = ["BindingTable", "Event", "EventType", "parse_sequence"]

UNDEFINED = "??"


class Event:
    """As in tkinter, a field that does not apply to the event's type is `"??"`."""

    type: EventType
    widget: Any = None
    serial = time = delta = 0
    send_event = False
    x: Any = UNDEFINED
    y: Any = UNDEFINED
    x_root: Any = UNDEFINED
    y_root: Any = UNDEFINED
    width: Any = UNDEFINED
    height: Any = UNDEFINED
    num: Any = UNDEFINED
    state: Any = UNDEFINED
    keycode: Any = UNDEFINED
    keysym_num: Any = UNDEFINED
    char = keysym = detail = user_data = UNDEFINED
    _virtual_name = ""
    _repeat_count = 1
    # The presses before this event, oldest first, for sequences of several events.
    _history: tuple[Event, ...] = ()
    # Whether the browser has already edited the text for this key.
    _is_applied = False

    __class_getitem__: Any = classmethod(GenericAlias)

    def __repr__(self) -> str:
        names = ("state", "keysym", "keycode", "char", "num", "delta", "x", "y", "width", "height")
        fields = [
            f" {name}={value!r}" if name == "char" else f" {name}={value}"
            for name in names
            if (value := getattr(self, name)) != UNDEFINED and (value or name in ("x", "y"))
        ]
        return f"<{self.type.name} event{''.join(fields)}>"


def create_event(event_type: EventType, **fields: Any) -> Event:
    event = Event()
    vars(event).update(fields, type=event_type)
    return event


def _matches_pattern(pattern: Pattern, event: Event) -> bool:
    if pattern.type is not event.type or pattern.repeat_count > event._repeat_count:
        return False
    if pattern.modifiers and pattern.modifiers & ~event.state:
        return False
    if not pattern.detail:
        return True
    if event.type in KEY_TYPES:
        return pattern.detail == event.keysym
    return pattern.detail == (str(event.num) if event.type in BUTTON_TYPES else event._virtual_name)


def _matches_sequence(sequence: Sequence, event: Event) -> bool:
    if len(sequence) == 1:
        return _matches_pattern(sequence[0], event)
    events = (*event._history, event)[-len(sequence) :]
    return len(events) == len(sequence) and all(
        map(_matches_pattern, sequence, events, strict=True)
    )


def _get_specificity(sequence: Sequence) -> tuple[int, ...]:
    return (
        bool(sequence[-1].detail),
        sum(pattern.repeat_count for pattern in sequence),
        sum(pattern.modifiers.bit_count() for pattern in sequence),
    )


# The sequences that `event_add` has assigned to each virtual event, by its name.
virtual_events: dict[str, list[Sequence]] = {
    name: [parse_sequence(f"<Control-{letter}>")]
    for name, letter in {"Cut": "x", "Copy": "c", "Paste": "v", "Undo": "z", "Redo": "y"}.items()
}
# Called with each sequence that is bound.
binding_listeners: list[Callable[[Sequence], None]] = []


class BindingTable:
    def __init__(self) -> None:
        self._handlers: dict[Hashable, dict[Sequence, dict[str, Callback]]] = {}
        self._handler_count = 0

    def bind(self, tag: Hashable, sequence: str | None, func: Any = None, add: Any = None) -> Any:
        """Return the id of the new handler. Without `func`, query the bindings of `tag`."""
        if sequence is None:
            return tuple(map(format_sequence, reversed(self._handlers.get(tag, {}))))
        patterns = parse_sequence(sequence)
        if func is None:
            return "\n".join(self._handlers.get(tag, {}).get(patterns, ()))
        callback = parse_command(func)
        if callback is None:
            return self.unbind(tag, sequence)
        bindings = self._handlers.setdefault(tag, {})
        if not add or patterns not in bindings:
            bindings[patterns] = {}
        self._handler_count += 1
        handler_id = f"{self._handler_count}{getattr(func, '__name__', 'handler')}"
        bindings[patterns][handler_id] = _return_break if func == "break" else callback
        for listener in binding_listeners:
            listener(patterns)
        return handler_id

    def unbind(self, tag: Hashable, sequence: str, funcid: str | None = None) -> None:
        patterns, bindings = parse_sequence(sequence), self._handlers.get(tag, {})
        handlers = bindings.get(patterns, {})
        handlers.pop(funcid or "", None)
        if funcid is None or not handlers:
            bindings.pop(patterns, None)

    def remove_tag(self, tag: Hashable) -> None:
        self._handlers.pop(tag, None)

    def find_handlers(self, tag: Hashable, event: Event) -> list[Callback]:
        """Return the handlers of the most specific match. Of equal ones, the newest wins."""
        best_rank: tuple[int, ...] = ()
        best_handlers: dict[str, Callback] = {}
        for sequence, handlers in self._handlers.get(tag, {}).items():
            candidates = [sequence]
            if sequence[0].type is EventType.VirtualEvent:
                candidates += virtual_events.get(sequence[0].detail, ())
            for candidate in candidates:
                if _matches_sequence(candidate, event):
                    rank = (*_get_specificity(candidate), candidate is sequence)
                    if rank >= best_rank:
                        best_rank, best_handlers = rank, handlers
        return list(best_handlers.values())

    def dispatch(self, tags: Iterable[Hashable], event: Event) -> bool:
        """Run the handlers of each of `tags`, and return whether one returned `"break"`."""
        for handlers in [self.find_handlers(tag, event) for tag in tags]:
            for handler in handlers:
                result = loop.run_callback(handler, event)
                if isinstance(result, str) and result == "break":
                    return True
        return False


def _return_break(_event: Event) -> str:
    return "break"
