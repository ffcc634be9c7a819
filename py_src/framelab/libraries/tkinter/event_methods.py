"""The public methods for timers, waits, bindings, the focus and the grab."""

import time
from typing import Any

from . import browser
from .commands import Callback
from .desktop import desktop
from .errors import TclError
from .event_generation import generate_event
from .event_loop import loop
from .event_patterns import format_sequence
from .events import EventType, parse_sequence, virtual_events
from .options import merge_options
from .peer import Peer
from .tcl_values import parse_int, split_list, to_string
from .user_input import user_input
from .variable_store import get_cell


def _parse_delay(value: object) -> int:
    try:
        return max(parse_int(value), 0)
    except TclError:
        message = f'bad argument "{to_string(value)}": must be cancel, idle, info, or an integer'
        raise TclError(message, code="tk-bad-delay") from None


def _parse_callback_id(after_id: object) -> int:
    number = to_string(after_id).removeprefix("after#")
    return int(number) if number.isdecimal() and number != to_string(after_id) else -1


def _parse_virtual_name(virtual: str) -> str:
    if not (virtual.startswith("<<") and virtual.endswith(">>") and len(virtual) > len("<<>>")):
        raise TclError(f'virtual event "{virtual}" is badly formed')
    return virtual[2:-2]


def _find_tab_stop(peer: Peer, step: int) -> Any:
    stops = [
        other
        for other in peer.toplevel.walk_descendants()
        if other is peer or (other.is_viewable and other.accepts_tab and not other.is_disabled)
    ]
    return stops[(stops.index(peer) + step) % len(stops)].widget


class EventMethods:
    _tk_peer: Any

    def after(self, ms: object, func: Callback | None = None, *args: Any, **kw: Any) -> str | None:
        delay_ms = None if ms == "idle" else _parse_delay(ms)
        if func is None:
            if browser.hooks.can_wait():
                loop.sleep(delay_ms or 0)
            else:
                time.sleep((delay_ms or 0) / 1000)
            return None
        callback_ids = self._tk_peer.app.callback_ids
        callback = (lambda *args: func(*args, **kw)) if kw else func

        def run_once() -> None:
            callback_ids.discard(callback_id)
            # On a desktop, destroying a widget deletes the commands of its timers.
            if not self._tk_peer.is_destroyed:
                loop.run_callback(callback, *args)

        callback_id = loop.schedule_callback(run_once, delay_ms)
        callback_ids.add(callback_id)
        return f"after#{callback_id}"

    def after_idle(self, func: Callback, *args: Any, **kw: Any) -> str | None:
        return EventMethods.after(self, "idle", func, *args, **kw)

    def after_cancel(self, id: object) -> None:
        if not id:
            raise ValueError("id must be a valid identifier returned from after or after_idle")
        self._tk_peer.app.callback_ids.discard(_parse_callback_id(id))
        loop.cancel_callback(_parse_callback_id(id))

    def after_info(self, id: object = None) -> tuple[str, ...]:
        callback_ids = self._tk_peer.app.callback_ids
        if id is None:
            return tuple(f"after#{number}" for number in sorted(callback_ids, reverse=True))
        if _parse_callback_id(id) not in callback_ids:
            raise TclError(f'event "{id}" doesn\'t exist')
        return str(id), "timer" if _parse_callback_id(id) in loop.timers else "idle"

    def update(self) -> None:
        loop.update()

    def update_idletasks(self) -> None:
        loop.run_idle_tasks()

    def mainloop(self, n: int = 0) -> None:
        self._tk_peer.app.mainloop(n)

    def quit(self) -> None:
        self._tk_peer.app.quit()

    def wait_variable(self, name: object = "PY_VAR") -> None:
        cell = get_cell(name)
        write_count = cell.write_count
        loop.wait_until(lambda: cell.write_count != write_count, "wait_variable()")

    def wait_window(self, window: Any = None) -> None:
        peer = (self if window is None else window)._tk_peer
        peer.require_alive("tkwait")
        loop.wait_until(lambda: peer.is_destroyed, "wait_window()")

    def wait_visibility(self, window: Any = None) -> None:
        peer = (self if window is None else window)._tk_peer
        peer.require_alive("tkwait")
        loop.wait_until(lambda: peer.is_viewable or peer.is_destroyed, "wait_visibility()")

    waitvar = wait_variable

    def bind(self, sequence: str | None = None, func: Any = None, add: Any = None) -> Any:
        peer = self._tk_peer
        peer.require_alive("bind")
        return peer.app.bindings.bind(peer.path, sequence, func, add)

    def unbind(self, sequence: str, funcid: str | None = None) -> None:
        peer = self._tk_peer
        peer.require_alive("bind")
        peer.app.bindings.unbind(peer.path, sequence, funcid)

    def bind_class(
        self, className: str, sequence: str | None = None, func: Any = None, add: Any = None
    ) -> Any:
        return self._tk_peer.app.bindings.bind(to_string(className), sequence, func, add)

    def unbind_class(self, className: str, sequence: str) -> None:
        self._tk_peer.app.bindings.unbind(to_string(className), sequence)

    def bind_all(self, sequence: str | None = None, func: Any = None, add: Any = None) -> Any:
        return self._tk_peer.app.bindings.bind("all", sequence, func, add)

    def unbind_all(self, sequence: str) -> None:
        self._tk_peer.app.bindings.unbind("all", sequence)

    def bindtags(self, tagList: object = None) -> tuple[str, ...] | None:
        peer: Peer = self._tk_peer
        peer.require_alive("bindtags")
        if tagList is None:
            return peer.get_bindtags()
        peer.bindtags = tuple(map(to_string, split_list(tagList)))
        return None

    def event_generate(self, sequence: str, **kw: Any) -> None:
        self._tk_peer.require_alive("event")
        generate_event(self._tk_peer, sequence, merge_options(None, kw))

    def event_add(self, virtual: str, *sequences: str) -> None:
        assigned_sequences = virtual_events.setdefault(_parse_virtual_name(virtual), [])
        for sequence in map(parse_sequence, sequences):
            if sequence[0].type is EventType.VirtualEvent:
                raise TclError("virtual event not allowed in definition of another virtual event")
            if sequence not in assigned_sequences:
                assigned_sequences.append(sequence)
            user_input.on_binding(sequence)

    def event_delete(self, virtual: str, *sequences: str) -> None:
        name, removed = _parse_virtual_name(virtual), list(map(parse_sequence, sequences))
        kept = [sequence for sequence in virtual_events.pop(name, ()) if sequence not in removed]
        if removed and kept:
            virtual_events[name] = kept

    def event_info(self, virtual: str | None = None) -> tuple[str, ...]:
        if virtual is None:
            return tuple(f"<<{name}>>" for name in virtual_events)
        return tuple(map(format_sequence, virtual_events.get(_parse_virtual_name(virtual), ())))

    def focus_set(self) -> None:
        self._tk_peer.require_alive("focus")
        desktop.set_focus(self._tk_peer)

    def focus_get(self) -> Any:
        return desktop.focus.widget if desktop.focus else None

    def focus_lastfor(self) -> Any:
        return self._tk_peer.toplevel.last_focus.widget

    def tk_focusNext(self) -> Any:
        return _find_tab_stop(self._tk_peer, 1)

    def tk_focusPrev(self) -> Any:
        return _find_tab_stop(self._tk_peer, -1)

    focus = focus_force = focus_set
    focus_displayof = focus_get

    def grab_set(self) -> None:
        self._tk_peer.require_alive("grab")
        desktop.set_grab(self._tk_peer)

    def grab_release(self) -> None:
        if desktop.grab is self._tk_peer:
            desktop.set_grab(None)

    def grab_current(self) -> Any:
        return desktop.grab.widget if desktop.grab else None

    def grab_status(self) -> str | None:
        return "local" if desktop.grab is self._tk_peer else None

    grab_set_global = grab_set
