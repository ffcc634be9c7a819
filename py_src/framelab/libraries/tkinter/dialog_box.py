"""The modal `<dialog>` behind `messagebox` and `simpledialog`."""

from collections.abc import Callable, Sequence
from typing import Any

from framelab.core.i18n import gettext, gettext_noop

from .desktop import desktop
from .dom import Node, escape_html
from .dom_listeners import add_listener
from .event_loop import loop

BUTTON_LABELS = {
    "ok": gettext_noop("OK"),
    "cancel": gettext_noop("Cancel"),
    "yes": gettext_noop("Yes"),
    "no": gettext_noop("No"),
    "retry": gettext_noop("Retry"),
    "abort": gettext_noop("Abort"),
    "ignore": gettext_noop("Ignore"),
}
DIALOG_MARGIN_PX = 40


class DialogBox:
    def __init__(self, title: str, message: str, icon: str | None = None) -> None:
        attributes = {"class": "tk-dialog", "open": "", "aria-label": title or message}
        self._node = Node("dialog", desktop.get_node(), attributes)
        title_bar = Node("div", self._node, {"class": "tk-title-bar"})
        Node("span", title_bar).set_html(escape_html(title))
        self._form = Node("form", self._node, {"novalidate": ""})
        self._message = message
        message_id = f"tk-message-{desktop.allocate_id()}"
        self._node.set_attributes({"aria-describedby": message_id})
        Node("p", self._form, {"id": message_id, "data-icon": icon}).set_html(escape_html(message))
        self._input: Node | None = None
        self._validate: Callable[[str], str | None] = lambda _: None
        self._choice: str | None = None
        self.text = ""

    def add_input(self, input_type: str, text: str, validate: Callable[[str], str | None]) -> None:
        """`validate` returns the error message for an unacceptable text, or None."""
        attributes = {"type": input_type, "value": text, "aria-label": self._message}
        self._input = Node("input", self._form, {**attributes, "autocomplete": "off"})
        self._error = Node("div", self._form, {"role": "alert"})
        self._validate = validate

    def wait_for_choice(self, buttons: Sequence[str], default_button: str) -> str:
        """Show `buttons`, which are keys of `BUTTON_LABELS`, and return the one that is pressed."""
        footer = Node("footer", self._form)
        focused_node = self._input
        for name in buttons:
            button_type = "submit" if name == default_button else "button"
            button = Node("button", footer, {"type": button_type})
            button.set_html(escape_html(gettext(BUTTON_LABELS[name])))
            add_listener(button.element, "click", self._create_listener(name))
            focused_node = focused_node or (button if name == default_button else None)
        height = self._node.element.scrollHeight + DIALOG_MARGIN_PX
        desktop.get_node().set_style({"--dialog-height": height})
        self._set_modal(True)
        if focused_node:
            focused_node.element.focus()
        if self._input:
            self._input.element.select()
        try:
            loop.wait_until(lambda: self._choice is not None, gettext_noop("A dialog"))
        finally:
            self._node.element.remove()
            self._set_modal(False)
        assert self._choice
        return self._choice

    def _set_modal(self, is_modal: bool) -> None:
        desktop.dialog_count += 1 if is_modal else -1
        desktop.render_windows()
        desktop.restore_dom_focus()
        desktop.stop_listening_if_empty()

    def _create_listener(self, name: str) -> Callable[[Any], None]:
        def on_click(_dom_event: Any) -> None:
            if self._input and name == "ok":
                self.text = self._input.element.value
                if error_message := self._validate(self.text):
                    self._error.set_html(escape_html(error_message))
                    self._input.element.focus()
                    return
            self._choice = name
            loop.request_wakeup()

        return on_click
