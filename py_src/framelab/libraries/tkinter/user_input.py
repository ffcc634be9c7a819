"""Translates the DOM's pointer, key and control events into Tk events."""

from functools import partial
from typing import Any

from . import browser
from .desktop import desktop
from .dom_listeners import add_document_listener, add_listener
from .event_loop import Job, loop
from .event_patterns import (
    ALT_MASK,
    BUTTON_1_MASK,
    CONTROL_MASK,
    KEY_TYPES,
    META_MASK,
    SHIFT_MASK,
    Sequence,
)
from .events import Event, EventType, binding_listeners, create_event, virtual_events
from .keysyms import MODIFIER_KEYSYMS, get_character, get_dom_keysym, get_keysym_number
from .peer import Peer

MAX_REPEAT_INTERVAL_MS = 500
MAX_REPEAT_DISTANCE_PX = 5
MAX_HISTORY_LENGTH = 16
WHEEL_STEP = 120
# A wheel's notch scrolls about 100 pixels, and a touchpad sends many smaller distances.
WHEEL_STEP_PX = 50
# Tk's button numbers, by their bit in `MouseEvent.buttons`.
_BUTTON_NUMBERS = {1: 1, 4: 2, 2: 3}
_MODIFIER_MASKS = {
    "shiftKey": SHIFT_MASK,
    "ctrlKey": CONTROL_MASK,
    "altKey": ALT_MASK,
    "metaKey": META_MASK,
}


def _find_peer(dom_event: Any) -> Peer | None:
    target = dom_event.target
    element = target.closest("[data-id]") if hasattr(target, "closest") else None
    return desktop.peers_by_id.get(int(element.getAttribute("data-id"))) if element else None


class UserInput:
    """Listeners read the DOM event at once, and queue a job that dispatches the Tk event."""

    def __init__(self) -> None:
        self.pointer_position = (0, 0)
        self._buttons = 0
        self._hovered_peer: Peer | None = None
        # While a button is down, the widget on which it was pressed receives all pointer events.
        self._pressed_peer: Peer | None = None
        self._last_motion: Job | None = None
        self._last_motion_arguments: tuple[Peer, Event] | None = None
        self._wheel_distance_px = 0.0
        self._history: tuple[Event, ...] = ()
        self._is_click_prevented = False

    def listen_for_pointer(self) -> None:
        # A press may have closed the last window, and its release was then not heard.
        self._buttons = 0
        for event_type in ("pointerdown", "pointermove", "pointerup", "pointercancel"):
            add_document_listener(event_type, self._on_pointer_event)
        add_document_listener("wheel", self._on_wheel)
        add_document_listener("contextmenu", self._on_context_menu)
        add_document_listener("focusin", self._on_focus_in)
        add_document_listener("selectionchange", self._on_selection_change)
        for event_type in ("click", "input", "change", "scroll", "beforeinput"):
            add_document_listener(event_type, self._on_control_event, capture=True)
        add_listener(desktop.get_node().element, "pointerleave", self._on_pointer_leave)

    def listen_for_keys(self) -> None:
        """Deferred until keys matter, because a key listener makes the page show on-screen keys."""
        for event_type in ("keydown", "keyup"):
            add_document_listener(event_type, self._on_key)

    def on_binding(self, sequence: Sequence) -> None:
        sequences = [sequence]
        if sequence[0].type is EventType.VirtualEvent:
            sequences += virtual_events.get(sequence[0].detail, ())
        if any(pattern.type in KEY_TYPES for patterns in sequences for pattern in patterns):
            self.listen_for_keys()

    def dispatch_input(self, peer: Peer, event: Event) -> None:
        """Dispatch a real or generated `event`, and record it for double clicks and sequences."""
        if peer.is_destroyed:
            return
        event.time = event.time or int(browser.hooks.get_time_ms())
        event._history = self._history
        last_press = self._history[-1] if self._history else None
        is_press = event.type in (EventType.ButtonPress, EventType.KeyPress)
        if last_press and _is_repeat(last_press, peer, event):
            event._repeat_count = last_press._repeat_count + is_press
        if is_press and event.keysym not in MODIFIER_KEYSYMS:
            record = create_event(event.type)
            vars(record).update(vars(event), _history=(), widget=peer.widget)
            self._history = (*self._history[-MAX_HISTORY_LENGTH:], record)
        has_reached_class = peer.dispatch_event(event)
        if event.type is EventType.ButtonPress:
            self._is_click_prevented = not has_reached_class

    def _create_event(self, event_type: EventType, peer: Peer, state: int, **fields: Any) -> Event:
        x_root, y_root = self.pointer_position
        left, top = peer.get_screen_position()
        for bit, number in _BUTTON_NUMBERS.items():
            state |= BUTTON_1_MASK << (number - 1) if self._buttons & bit else 0
        fields |= {"x": x_root - left, "y": y_root - top, "x_root": x_root, "y_root": y_root}
        time_ms = int(browser.hooks.get_time_ms())
        return create_event(event_type, state=state, time=time_ms, **fields)

    def _post_event(self, event_type: EventType, peer: Peer, state: int, **fields: Any) -> None:
        event = self._create_event(event_type, peer, state, **fields)
        loop.post_event(partial(self.dispatch_input, peer, event))

    # The pointer.

    def _on_pointer_event(self, dom_event: Any) -> None:
        hovered_peer = _find_peer(dom_event)
        if hovered_peer and not desktop.accepts_input(hovered_peer):
            hovered_peer = None
        if self._pressed_peer and self._pressed_peer.is_destroyed:
            self._pressed_peer = None
        peer, state, buttons = self._pressed_peer or hovered_peer, 0, dom_event.buttons
        if peer:
            state = _read_modifiers(dom_event)
            self._read_position(dom_event, peer)
        if not self._pressed_peer:
            self._update_hover(hovered_peer, state)
        if peer is None:
            self._buttons = buttons
            return
        if buttons == self._buttons and dom_event.type == "pointermove":
            return self._post_motion(peer, state)
        # Only the first button of a chord has a `pointerdown`, so compare the masks.
        for bit, number in _BUTTON_NUMBERS.items():
            if (buttons ^ self._buttons) & bit:
                if buttons & bit:
                    loop.post_event(partial(_activate_window, peer))
                event_type = EventType.ButtonPress if buttons & bit else EventType.ButtonRelease
                self._post_event(event_type, peer, state, num=number)
                self._buttons ^= bit
        self._pressed_peer = peer if self._buttons else None
        if not self._buttons:
            self._update_hover(hovered_peer, state)
            # Moving the focus would close the list of a `<select>`.
            if not (peer.is_focused_by_click or peer.opens_select):
                desktop.restore_dom_focus()

    def _read_position(self, dom_event: Any, peer: Peer) -> None:
        """The whole iframe is scaled to fit, so client coordinates need no conversion."""
        rect = peer.toplevel.element.getBoundingClientRect()
        left, top = peer.toplevel.get_screen_position()
        x, y = dom_event.clientX - rect.left, dom_event.clientY - rect.top
        self.pointer_position = (left + int(x // 1), top + int(y // 1))

    def _post_motion(self, peer: Peer, state: int) -> None:
        """Replaces a motion that is still last in the queue, so a busy program does not lag."""
        event = self._create_event(EventType.Motion, peer, state)
        if loop.is_last_event(self._last_motion) and self._last_motion_arguments:
            last_peer, last_event = self._last_motion_arguments
            if last_peer is peer:
                return vars(last_event).update(vars(event))
        self._last_motion_arguments = (peer, event)
        self._last_motion = partial(self.dispatch_input, peer, event)
        loop.post_event(self._last_motion)

    def _update_hover(self, peer: Peer | None, state: int) -> None:
        old_peer, self._hovered_peer = self._hovered_peer, peer
        if old_peer is peer:
            return
        old_chain, new_chain = _get_window_chain(old_peer), _get_window_chain(peer)
        for ancestor in old_chain:
            if ancestor not in new_chain:
                self._post_event(EventType.Leave, ancestor, state)
        for ancestor in reversed(new_chain):
            if ancestor not in old_chain:
                self._post_event(EventType.Enter, ancestor, state)

    def _on_pointer_leave(self, _dom_event: Any) -> None:
        if not self._pressed_peer:
            self._update_hover(None, 0)

    def _on_wheel(self, dom_event: Any) -> None:
        peer = _find_peer(dom_event)
        if not (peer and desktop.accepts_input(peer)):
            return
        self._wheel_distance_px += dom_event.deltaY
        if abs(self._wheel_distance_px) >= WHEEL_STEP_PX:
            delta = -WHEEL_STEP if self._wheel_distance_px > 0 else WHEEL_STEP
            self._wheel_distance_px = 0
            self._read_position(dom_event, peer)
            self._post_event(EventType.MouseWheel, peer, _read_modifiers(dom_event), delta=delta)

    def _on_context_menu(self, dom_event: Any) -> None:
        if _find_peer(dom_event):
            dom_event.preventDefault()

    # Native controls.

    def _on_focus_in(self, dom_event: Any) -> None:
        peer = _find_peer(dom_event)
        if peer is None or peer is desktop.focus:
            return
        is_by_keyboard = not self._pressed_peer and dom_event.target.matches(":focus-visible")
        if peer.is_focused_by_click or is_by_keyboard:
            loop.post_event(partial(desktop.set_focus, peer))

    def _on_selection_change(self, dom_event: Any) -> None:
        if desktop.focus and desktop.focus.control:
            self._post_control_job(desktop.focus, dom_event)

    def _on_control_event(self, dom_event: Any) -> None:
        peer = _find_peer(dom_event)
        if peer and desktop.accepts_input(peer):
            self._post_control_job(peer, dom_event)

    def _post_control_job(self, peer: Peer, dom_event: Any) -> None:
        job = peer.read_dom_event(dom_event)
        if job is None:
            return
        is_pointer_click = dom_event.type == "click" and dom_event.detail > 0

        def apply_event() -> None:
            if not (peer.is_destroyed or (is_pointer_click and self._is_click_prevented)):
                job()

        loop.post_event(apply_event)

    # The keyboard.

    def _on_key(self, dom_event: Any) -> None:
        peer = desktop.get_key_target()
        if peer is None or dom_event.isComposing:
            return
        key, state = dom_event.key, _read_modifiers(dom_event)
        keysym = get_dom_keysym(key, dom_event.code)
        char = get_character(keysym)
        # Windows reports AltGr as Control and Alt.
        if state & CONTROL_MASK and not state & ALT_MASK and char.isascii() and char.isalpha():
            char = chr(ord(char) & 0x1F)
        event_type = EventType.KeyPress if dom_event.type == "keydown" else EventType.KeyRelease
        fields = {"keycode": dom_event.keyCode, "keysym_num": get_keysym_number(keysym)}
        event = self._create_event(event_type, peer, state, keysym=keysym, char=char, **fields)
        if event_type is EventType.KeyPress:
            self._post_control_job(peer, dom_event)
            # While the program is busy, this listener runs after the browser has acted.
            is_late = dom_event.isTrusted and not dom_event.eventPhase
            is_consumed = peer.consumes_key(event) and not is_late
            event._is_applied = not is_consumed
            if is_consumed or _is_bound_shortcut(peer, event):
                dom_event.preventDefault()
        loop.post_event(partial(self._dispatch_key, event))

    def _dispatch_key(self, event: Event) -> None:
        """An earlier event in the queue may have moved the focus."""
        if peer := desktop.get_key_target():
            self.dispatch_input(peer, event)


def _read_modifiers(dom_event: Any) -> int:
    return sum(mask for name, mask in _MODIFIER_MASKS.items() if getattr(dom_event, name))


def _get_window_chain(peer: Peer | None) -> list[Peer]:
    if peer is None or peer.is_destroyed:
        return []
    return [ancestor for ancestor in peer.walk_ancestors() if ancestor.toplevel is peer.toplevel]


def _activate_window(peer: Peer) -> None:
    if not (desktop.focus and desktop.focus.toplevel is peer.toplevel):
        desktop.set_focus(peer.toplevel.last_focus)


def _is_repeat(last_press: Event, peer: Peer, event: Event) -> bool:
    return bool(
        last_press.widget is peer.widget
        and (last_press.num, last_press.keysym) == (event.num, event.keysym)
        and event.time - last_press.time <= MAX_REPEAT_INTERVAL_MS
        and abs(event.x - last_press.x) + abs(event.y - last_press.y) <= MAX_REPEAT_DISTANCE_PX
    )


def _is_bound_shortcut(peer: Peer, event: Event) -> bool:
    """Return whether the program binds a key, such as Ctrl+S or F5, that the browser also uses."""
    is_function_key = event.keysym[0] == "F" and event.keysym[1:].isdecimal()
    is_editing_key = peer.is_focused_by_click and event.keysym in ("a", "c", "v", "x", "z")
    is_shortcut = is_function_key or bool(event.state & CONTROL_MASK and not is_editing_key)
    return is_shortcut and peer.has_key_binding(event)


user_input = UserInput()
desktop.mount_listeners.append(user_input.listen_for_pointer)
binding_listeners.append(user_input.on_binding)
