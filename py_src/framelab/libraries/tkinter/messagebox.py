"""Dialogs that show a message, and return the button that is pressed."""

from typing import Any

from . import browser
from .dialog_box import BUTTON_LABELS, DialogBox
from .errors import TclError
from .geometry.layout import resolve_option_names
from .options import merge_options
from .tcl_values import parse_choice, to_string

ERROR, INFO, QUESTION, WARNING = "error", "info", "question", "warning"
ABORT, CANCEL, IGNORE, NO, OK, RETRY, YES = "abort", "cancel", "ignore", "no", "ok", "retry", "yes"
ABORTRETRYIGNORE, OKCANCEL, RETRYCANCEL = "abortretryignore", "okcancel", "retrycancel"
YESNO, YESNOCANCEL = "yesno", "yesnocancel"

__all__ = [
    "askokcancel",
    "askquestion",
    "askretrycancel",
    "askyesno",
    "askyesnocancel",
    "showerror",
    "showinfo",
    "showwarning",
]

_OPTION_NAMES = ("default", "detail", "icon", "message", "parent", "title", "type")
_BUTTONS_BY_TYPE = {
    ABORTRETRYIGNORE: (ABORT, RETRY, IGNORE),
    OK: (OK,),
    OKCANCEL: (OK, CANCEL),
    RETRYCANCEL: (RETRY, CANCEL),
    YESNO: (YES, NO),
    YESNOCANCEL: (YES, NO, CANCEL),
}


class Message:
    def __init__(self, master: object = None, **options: Any) -> None:
        self.master, self.options = master, options

    def show(self, **options: Any) -> str:
        options = resolve_option_names(merge_options(self.options, options), _OPTION_NAMES)
        icons = (ERROR, INFO, QUESTION, WARNING)
        icon = parse_choice(options.get("icon", INFO), icons, "-icon value")
        box_type = parse_choice(options.get("type", OK), list(_BUTTONS_BY_TYPE), "-type value")
        buttons = _BUTTONS_BY_TYPE[box_type]
        default = parse_choice(
            options.get("default", buttons[0]), sorted(BUTTON_LABELS), "-default value"
        )
        if default not in buttons:
            raise TclError(f'invalid default button "{default}"')
        parts = [to_string(options[name]) for name in ("message", "detail") if name in options]
        message = "\n\n".join(parts)
        if script := browser.get_input_script():
            return script.read_choice(message, buttons)
        dialog = DialogBox(to_string(options.get("title", "")), message, icon)
        return dialog.wait_for_choice(buttons, default)


def _show(title: object, message: object, icon: str, box_type: str, options: Any) -> str:
    return Message(title=title, message=message, icon=icon, type=box_type).show(**options)


def showinfo(title: object = None, message: object = None, **options: Any) -> str:
    return _show(title, message, INFO, OK, options)


def showwarning(title: object = None, message: object = None, **options: Any) -> str:
    return _show(title, message, WARNING, OK, options)


def showerror(title: object = None, message: object = None, **options: Any) -> str:
    return _show(title, message, ERROR, OK, options)


def askquestion(title: object = None, message: object = None, **options: Any) -> str:
    return _show(title, message, QUESTION, YESNO, options)


def askokcancel(title: object = None, message: object = None, **options: Any) -> bool:
    return _show(title, message, QUESTION, OKCANCEL, options) == OK


def askyesno(title: object = None, message: object = None, **options: Any) -> bool:
    return _show(title, message, QUESTION, YESNO, options) == YES


def askyesnocancel(title: object = None, message: object = None, **options: Any) -> bool | None:
    return {YES: True, NO: False}.get(_show(title, message, QUESTION, YESNOCANCEL, options))


def askretrycancel(title: object = None, message: object = None, **options: Any) -> bool:
    return _show(title, message, WARNING, RETRYCANCEL, options) == RETRY
