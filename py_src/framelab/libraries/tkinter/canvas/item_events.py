"""Tracks the item under the pointer, and runs the handlers of `tag_bind`."""

from collections.abc import Callable, Hashable
from copy import copy
from typing import Any

from ..errors import TclError
from ..event_patterns import BUTTON_1_MASK, BUTTON_TYPES, KEY_TYPES, parse_sequence
from ..events import BindingTable, Event, EventType
from ..tcl_values import to_string
from .display_list import CURRENT_TAG, DisplayList
from .items import Item
from .tag_expressions import compile_expression

_ALL_BUTTONS_MASK = BUTTON_1_MASK * 0b11111
_CROSSING_TYPES = (EventType.Enter, EventType.Leave)
_POINTER_TYPES = (*BUTTON_TYPES, *_CROSSING_TYPES, EventType.Motion)
_BINDABLE_TYPES = (*_POINTER_TYPES, *KEY_TYPES, EventType.VirtualEvent)


class ItemEvents:
    def __init__(
        self, display_list: DisplayList, pick_item: Callable[[Event], Item | None]
    ) -> None:
        self._display_list = display_list
        self._pick_item = pick_item
        # Its keys are item ids and tags.
        self.bindings = BindingTable()
        self._expressions: list[str] = []
        self.has_bindings = False
        # The pointer's last event, or None while it is outside the widget.
        self._pointer_event: Event | None = None
        self._is_button_down = False
        # True while a button is held and the pointer is outside the item that it was pressed on.
        self._has_left_pressed_item = False
        self._is_picking = False

    def resolve_key(self, tag_or_id: object) -> Hashable:
        text = to_string(tag_or_id)
        if not text.isdecimal():
            return text
        if int(text) not in self._display_list.items:
            raise TclError(f'item "{text}" doesn\'t exist')
        return int(text)

    def bind(self, tag_or_id: object, sequence: str | None, func: Any, add: Any) -> Any:
        key = self.resolve_key(tag_or_id)
        if sequence is not None and func:
            if any(pattern.type not in _BINDABLE_TYPES for pattern in parse_sequence(sequence)):
                raise TclError(
                    "requested illegal events; only key, button, motion, enter, leave, and "
                    "virtual events may be used"
                )
            if isinstance(key, str) and compile_expression(key) and key not in self._expressions:
                self._expressions.append(key)
            self.has_bindings = True
        return self.bindings.bind(key, sequence, func, add)

    def handle_event(self, event: Event) -> None:
        if event.type in KEY_TYPES:
            self._dispatch(self._display_list.editing.focus_item, event)
        elif event.type is EventType.VirtualEvent:
            self._dispatch(self._display_list.current_item, event)
        elif event.type in _POINTER_TYPES:
            self._handle_pointer_event(event)

    def _handle_pointer_event(self, event: Event) -> None:
        """An item keeps the pointer from a button's press until after its release."""
        buttons = event.state & _ALL_BUTTONS_MASK
        if event.type is EventType.ButtonRelease:
            self._dispatch(self._display_list.current_item, event)
            buttons &= ~(BUTTON_1_MASK << event.num - 1)
        self._pointer_event, self._is_button_down = event, bool(buttons)
        self.update_current_item()
        if event.type is EventType.Leave:
            self._pointer_event = None
        if event.type in (EventType.ButtonPress, EventType.Motion):
            self._is_button_down |= event.type is EventType.ButtonPress
            self._dispatch(self._display_list.current_item, event)

    def update_current_item(self) -> None:
        """Also call it after items have changed, as one may have moved under the pointer."""
        event, display_list = self._pointer_event, self._display_list
        if event is None or self._is_picking:
            return
        old_item = display_list.current_item
        new_item = None if event.type is EventType.Leave else self._pick_item(event)
        if new_item is old_item and not self._has_left_pressed_item:
            return
        self._has_left_pressed_item &= self._is_button_down
        if new_item is not old_item and not self._has_left_pressed_item:
            self._is_picking = True
            try:
                self._dispatch_crossing(old_item, EventType.Leave, event)
            finally:
                self._is_picking = False
        self._has_left_pressed_item = new_item is not old_item and self._is_button_down
        if not self._has_left_pressed_item:
            # The handler may have deleted either item.
            self._set_current_item(new_item and display_list.items.get(new_item.id))
            self._dispatch_crossing(display_list.current_item, EventType.Enter, event)

    def _set_current_item(self, item: Item | None) -> None:
        display_list = self._display_list
        old_item, display_list.current_item = display_list.current_item, item
        for each, change_tag in ((old_item, display_list.remove_tag), (item, display_list.add_tag)):
            if each:
                change_tag(each, CURRENT_TAG)
                if each.has_active_options():
                    display_list.mark_changed(each)

    def _dispatch_crossing(self, item: Item | None, event_type: EventType, source: Event) -> None:
        event = copy(source)
        event.type, event._repeat_count = event_type, 1
        self._dispatch(item, event)

    def _dispatch(self, item: Item | None, event: Event) -> None:
        if item and self.has_bindings:
            tags = item.values["tags"]
            expressions = [
                text
                for text in self._expressions
                if (predicate := compile_expression(text)) and predicate(tags)
            ]
            self.bindings.dispatch(["all", *tags, item.id, *expressions], event)
