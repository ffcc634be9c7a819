"""Simulates a keyboard and a mouse by dispatching their DOM events."""

from collections.abc import Callable
from typing import Any

from framelab.stage.checks.driver import Driver

_KEY_CODES = {
    "Backspace": 8,
    "Tab": 9,
    "Enter": 13,
    "Shift": 16,
    "Control": 17,
    "Alt": 18,
    "Escape": 27,
    "ArrowLeft": 37,
    "ArrowUp": 38,
    "ArrowRight": 39,
    "ArrowDown": 40,
    "Delete": 46,
}
_MODIFIERS = {"Shift": "shiftKey", "Control": "ctrlKey", "Alt": "altKey"}
_REPEAT_DELAY_MS = 500
_REPEAT_INTERVAL_MS = 30
_USER_EVENT_INIT = {"bubbles": True, "cancelable": True, "composed": True}


class Keyboard:
    def __init__(self, driver: Driver) -> None:
        self._driver = driver
        self.pressed_keys: list[str] = []
        self._repeating_key: str | None = None
        self._next_repeat_ms = 0.0

    def press_key(self, key: str) -> bool:
        """Return whether a listener prevented the key's default action."""
        self.pressed_keys.append(key)
        self._repeating_key, self._next_repeat_ms = key, self._driver.now + _REPEAT_DELAY_MS
        return self._send_keystroke(key, repeat=False)

    def release_key(self, key: str) -> None:
        self.pressed_keys = [other for other in self.pressed_keys if other != key]
        if key == self._repeating_key:
            self._repeating_key = None
        self._send_event("keyup", key)

    def send_repeats(self) -> None:
        """Send the auto-repeat events that are due for the most recently pressed key."""
        while self._repeating_key and self._next_repeat_ms <= self._driver.now:
            self._next_repeat_ms += _REPEAT_INTERVAL_MS
            self._send_keystroke(self._repeating_key, repeat=True)

    def _send_keystroke(self, key: str, repeat: bool) -> bool:
        event = self._send_event("keydown", key, repeat=repeat)
        if len(key) == 1 and not event.defaultPrevented:
            self._send_event("keypress", key, repeat=repeat, charCode=ord(key))
        return bool(event.defaultPrevented)

    def _send_event(self, event_type: str, key: str, **overrides: Any) -> Any:
        code, key_code = _get_key_codes(key)
        options = {"key": key, "code": code, "keyCode": key_code, "which": key_code, **overrides}
        options |= {flag: name in self.pressed_keys for name, flag in _MODIFIERS.items()}
        window = self._driver.window
        event = window.KeyboardEvent.new(event_type, _USER_EVENT_INIT | options)
        self._driver.dispatch_event(window.document.activeElement or window.document.body, event)
        return event


def _get_key_codes(key: str) -> tuple[str, int]:
    """Return the `code` of `key`, and the legacy `keyCode` that older tutorials read."""
    if key in _KEY_CODES:
        return key + "Left" * (key in _MODIFIERS), _KEY_CODES[key]
    if len(key) != 1:
        raise ValueError(f"{key!r} is not a key: use one character, or {', '.join(_KEY_CODES)}")
    if key == " ":
        return "Space", 32
    if key.isascii() and key.isalnum():
        return ("Digit" if key.isdigit() else "Key") + key.upper(), ord(key.upper())
    return "", 0


class Mouse:
    """Dispatches events to one element."""

    def __init__(
        self,
        driver: Driver,
        element: Any,
        get_client_point: Callable[[float, float], tuple[float, float]] = lambda x, y: (x, y),
    ) -> None:
        """`get_client_point` converts the coordinates that `move_to` takes."""
        self._driver = driver
        self._element = element
        self._get_client_point = get_client_point
        self._buttons = 0
        self._position = (0.0, 0.0)

    def move_to(self, x: float, y: float) -> None:
        self._move_pointer(*self._get_client_point(x, y))

    def move_to_center(self) -> None:
        rect = self._element.getBoundingClientRect()
        self._move_pointer(rect.left + rect.width / 2, rect.top + rect.height / 2)

    def press_button(self) -> None:
        self._buttons = 1
        self._send_pointer_and_mouse_events("down")

    def release_button(self) -> None:
        self._buttons = 0
        self._send_pointer_and_mouse_events("up")
        self._send_event("MouseEvent", "click", detail=1)

    def _move_pointer(self, x: float, y: float) -> None:
        dx, dy = (x - self._position[0], y - self._position[1]) if self._buttons else (0, 0)
        self._position = (x, y)
        self._send_pointer_and_mouse_events("move", movementX=dx, movementY=dy)

    def _send_pointer_and_mouse_events(self, action: str, **overrides: Any) -> None:
        pointer = {"pointerId": 1, "pointerType": "mouse", "isPrimary": True}
        self._send_event("PointerEvent", f"pointer{action}", **pointer, **overrides)
        self._send_event("MouseEvent", f"mouse{action}", **overrides)

    def _send_event(self, interface: str, event_type: str, **overrides: Any) -> None:
        options = {
            "clientX": self._position[0],
            "clientY": self._position[1],
            "buttons": self._buttons,
        }
        event = getattr(self._driver.window, interface).new(
            event_type, _USER_EVENT_INIT | options | overrides
        )
        self._driver.dispatch_event(self._element, event)


def click_element(driver: Driver, element: Any) -> None:
    mouse = Mouse(driver, element)
    mouse.move_to_center()
    mouse.press_button()
    mouse.release_button()
