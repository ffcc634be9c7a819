"""Dialogs that ask for a string or a number. Cancel returns None."""

from collections.abc import Callable
from typing import Any

from framelab.core.i18n import gettext

from . import browser

# On a desktop, this import makes `tkinter.messagebox` available, and programs rely on that.
from . import messagebox as messagebox
from .dialog_box import DialogBox
from .errors import TclError
from .tcl_values import parse_float, parse_int, to_string
from .unsupported import create_unsupported_class

__all__ = ["Dialog", "SimpleDialog", "askfloat", "askinteger", "askstring"]  # noqa: F822

SimpleDialog = create_unsupported_class("tkinter.simpledialog.SimpleDialog")


def __getattr__(name: str) -> Any:
    """`Dialog` needs several widgets, which `turtle` would otherwise import for nothing."""
    if name == "Dialog":
        from .widgets.dialog_window import Dialog

        return Dialog
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def _ask(
    title: object,
    prompt: object,
    parse: Callable[[str], Any],
    parse_error_message: str,
    *,
    initialvalue: object = None,
    minvalue: Any = None,
    maxvalue: Any = None,
    parent: object = None,
    show: object = None,
) -> Any:
    def find_error(text: str) -> str | None:
        try:
            value = parse(text)
        except TclError:
            return parse_error_message
        if minvalue is not None and value < minvalue:
            return gettext(
                "The smallest value that you can enter is {minvalue}.", minvalue=minvalue
            )
        if maxvalue is not None and value > maxvalue:
            return gettext("The largest value that you can enter is {maxvalue}.", maxvalue=maxvalue)
        return None

    if script := browser.get_input_script():
        while (answer := script.read_answer(to_string(prompt))) is not None:
            if not find_error(answer):
                return parse(answer)
        return None
    dialog = DialogBox("" if title is None else to_string(title), to_string(prompt))
    initial_text = "" if initialvalue is None else to_string(initialvalue)
    dialog.add_input("password" if show else "text", initial_text, find_error)
    return parse(dialog.text) if dialog.wait_for_choice(("ok", "cancel"), "ok") == "ok" else None


def askstring(title: object, prompt: object, **kw: Any) -> Any:
    return _ask(title, prompt, str, "", **kw)


def askinteger(title: object, prompt: object, **kw: Any) -> Any:
    return _ask(title, prompt, parse_int, gettext("Please enter a whole number."), **kw)


def askfloat(title: object, prompt: object, **kw: Any) -> Any:
    return _ask(title, prompt, parse_float, gettext("Please enter a number."), **kw)
