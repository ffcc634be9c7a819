"""`simpledialog.Dialog`: the base class for a program's own modal dialogs."""

from typing import Any

from framelab.core.i18n import gettext

from .button import Button
from .frame import Frame
from .toplevel import Toplevel


class Dialog(Toplevel):
    """A subclass overrides `body`, `validate` and `apply`. Creating it waits until it closes."""

    def __init__(self, parent: Any, title: str | None = None) -> None:
        super().__init__(parent)
        self.parent = parent
        self.result: Any = None
        if title:
            Toplevel.wm_title(self, title)
        body = Frame(self)
        self.initial_focus = self.body(body) or self
        body.pack(padx=5, pady=5)
        self.buttonbox()
        self.wm_protocol("WM_DELETE_WINDOW", self.cancel)
        self.initial_focus.focus_set()
        self.grab_set()
        self.wait_window()

    def body(self, master: Any) -> Any:
        """Create the content in `master`, and return the widget that gets the focus."""

    def buttonbox(self) -> None:
        row = Frame(self)
        row.pack()
        for text, sequence, command in (
            (gettext("OK"), "<Return>", self.ok),
            (gettext("Cancel"), "<Escape>", self.cancel),
        ):
            Button(row, text=text, width=10, command=command).pack(side="left", padx=5, pady=5)
            self.bind(sequence, command)

    def validate(self) -> Any:
        return 1

    def apply(self) -> None:
        """Called after OK, if `validate` has returned a true value."""

    def ok(self, event: object = None) -> None:
        if not self.validate():
            self.initial_focus.focus_set()
            return
        self.wm_withdraw()
        try:
            self.apply()
        finally:
            self.cancel()

    def cancel(self, event: object = None) -> None:
        if self.parent is not None:
            self.parent.focus_set()
        self.destroy()
