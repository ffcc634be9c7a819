"""What `Entry` and `Text` share: editing by the user, and keeping a DOM field in step.

The browser edits the field, and the difference is applied to the widget. If the program binds keys,
typing is a default action instead, so that handlers run in Tk's order and `"break"` prevents it.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from ..desktop import desktop
from ..dom import get_font_style
from ..event_patterns import ALT_MASK, CONTROL_MASK, META_MASK
from ..events import Event, EventType
from ..peer import Peer

# The offsets of the selection's fixed end, and of its other end, which is the cursor.
type Selection = tuple[int, int]

EDITABLE_OPTION_NAMES = """borderwidth exportselection font foreground highlightbackground
    highlightcolor highlightthickness insertbackground insertborderwidth insertofftime insertontime
    insertwidth selectbackground selectborderwidth selectforeground takefocus xscrollcommand"""


def count_utf16_units(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _count_shared_prefix(first: str, second: str) -> int:
    length = min(len(first), len(second))
    return next((index for index in range(length) if first[index] != second[index]), length)


def find_edit(old_text: str, new_text: str, cursor: int) -> tuple[int, int, str]:
    """Return the replaced range and its replacement, which ends at `cursor` in `new_text`."""
    suffix_length = _count_shared_prefix(old_text[::-1], new_text[cursor:][::-1])
    old_end, new_end = len(old_text) - suffix_length, len(new_text) - suffix_length
    start = _count_shared_prefix(old_text[:old_end], new_text[:new_end])
    return start, old_end, new_text[start:new_end]


class EditablePeer(Peer):
    is_interactive = is_focused_by_click = True
    # The text that each key types, apart from printable characters.
    key_texts: dict[str, str] = {}  # noqa: RUF012

    def initialize(self) -> None:
        self.text = ""
        # What the field was last known to contain.
        self.dom_text = ""
        self.dom_selection: Selection = (0, 0)
        self._pending_job_count = 0

    @property
    def is_editable(self) -> bool:
        return bool(self.values["state"] == "normal")

    def get_selection(self) -> Selection:
        raise NotImplementedError

    def set_selection(self, anchor: int, cursor: int) -> None:
        raise NotImplementedError

    def replace_range(self, start: int, end: int, text: str) -> None:
        """Apply a user's edit, and leave the cursor after `text`."""
        raise NotImplementedError

    def read_dom_text(self) -> str:
        raise NotImplementedError

    def read_dom_selection(self) -> Selection | None:
        raise NotImplementedError

    def render_field(self) -> None:
        raise NotImplementedError

    def get_selected_text(self) -> str:
        start, end = sorted(self.get_selection())
        return self.text[start:end]

    def type_text(self, text: str, deletion_step: int = 0) -> None:
        """Replace the selection. With none, first extend it by `deletion_step` characters."""
        anchor, cursor = self.get_selection()
        if anchor == cursor:
            anchor = min(max(cursor + deletion_step, 0), len(self.text))
        if self.is_editable and (text or anchor != cursor):
            self.replace_range(min(anchor, cursor), max(anchor, cursor), text)

    def _get_key_edit(self, event: Event) -> tuple[str, int] | None:
        """Return the arguments of `type_text` for a key press, if it edits."""
        modifiers = event.state & (CONTROL_MASK | ALT_MASK | META_MASK)
        # Windows reports AltGr as Control and Alt, and macOS types symbols with Alt.
        is_symbol = modifiers & ALT_MASK and not (event.char.isascii() and event.char.isalnum())
        if modifiers and not is_symbol:
            return None
        if event.keysym in ("BackSpace", "Delete"):
            return "", -1 if event.keysym == "BackSpace" else 1
        text = event.char if event.char.isprintable() else self.key_texts.get(event.keysym)
        return (text, 0) if text else None

    def consumes_key(self, event: Event) -> bool:
        return self._get_key_edit(event) is not None

    def run_default_action(self, event: Event) -> None:
        if event.type is EventType.KeyPress and not event._is_applied:
            if edit := self._get_key_edit(event):
                self.type_text(*edit)
        elif event.type is EventType.ButtonPress and not self.is_disabled:
            desktop.set_focus(self)
        elif event._virtual_name in ("Copy", "Cut") and self.get_selected_text():
            desktop.clipboard = self.get_selected_text()
            if event._virtual_name == "Cut":
                self.type_text("")
        elif event._virtual_name == "Paste" and desktop.clipboard:
            self.type_text(desktop.clipboard)
        elif event._virtual_name == "Clear":
            self.type_text("")
        elif event._virtual_name == "SelectAll":
            self.set_selection(0, len(self.text))

    def read_dom_event(self, dom_event: Any) -> Callable[[], object] | None:
        if dom_event.type == "input":
            old_text, self.dom_text = self.dom_text, self.read_dom_text()
            self.dom_selection = self.read_dom_selection() or (len(self.dom_text),) * 2
            edit = find_edit(old_text, self.dom_text, self.dom_selection[1])
            return self.create_job(partial(self._apply_dom_edit, *edit))
        if dom_event.type == "scroll":
            return self.notify_scroll
        # The job of a click is dropped if a binding returns "break", and every job must run.
        if dom_event.type == "click":
            return None
        selection = self.read_dom_selection()
        # While an `input` event is still to come, the selection refers to the new text.
        if selection in (None, self.dom_selection) or self.read_dom_text() != self.dom_text:
            return None
        assert selection
        self.dom_selection = selection
        return self.create_job(partial(self.set_selection, *selection))

    def create_job(self, apply_change: Callable[[], object]) -> Callable[[], object]:
        """Until the job has run, rendering would overwrite what the user has done."""
        self._pending_job_count += 1

        def run_job() -> None:
            self._pending_job_count -= 1
            apply_change()
            self.schedule_render()

        return run_job

    def _apply_dom_edit(self, start: int, end: int, text: str) -> None:
        if self.is_editable and (text or start < end):
            self.replace_range(min(start, len(self.text)), min(end, len(self.text)), text)

    def get_field_style(self) -> dict[str, object]:
        return get_font_style(self.font) | {
            "color": self.values["foreground"],
            "caret-color": self.values["insertbackground"],
            "--select-background": self.values["selectbackground"],
            "--select-foreground": self.values["selectforeground"],
        }

    def render(self) -> None:
        super().render()
        assert self.control
        self.control.set_style(self.get_field_style())
        self.control.set_attributes({"aria-label": self.find_label_text()})
        if not self._pending_job_count:
            self.render_field()
