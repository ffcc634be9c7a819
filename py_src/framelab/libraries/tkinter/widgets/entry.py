"""`Entry`."""

from typing import Any

from ..colors import to_css_color
from ..commands import Script
from ..dom import Node
from ..errors import TclError
from ..event_loop import loop
from ..events import Event, EventType
from ..options import Option, choice, optional
from ..tcl_values import parse_boolean, parse_int, to_string
from ..unsupported import add_unsupported_methods
from ..widget import Widget, XView
from ..widget_options import COMMAND, DEFAULT_BACKGROUND, create_table
from .editable import EDITABLE_OPTION_NAMES, EditablePeer, Selection, count_utf16_units

ENTRY_OPTIONS = create_table(
    f"{EDITABLE_OPTION_NAMES} disabledforeground textvariable",
    background="#ffffff",
    cursor="xterm",
    disabledbackground=Option(DEFAULT_BACKGROUND, optional(to_css_color)),
    font="TkTextFont",
    invalidcommand=COMMAND,
    justify="left",
    readonlybackground=Option(DEFAULT_BACKGROUND, optional(to_css_color)),
    relief="sunken",
    state=Option("normal", choice("state", "disabled", "normal", "readonly")),
    validate=Option(
        "none", choice("validate", "all", "key", "focus", "focusin", "focusout", "none")
    ),
    validatecommand=COMMAND,
    width=20,
)


class EntryPeer(EditablePeer):
    class_name = "Entry"
    option_table = create_table("", ENTRY_OPTIONS, show=Option(""))
    # The width of the arrows of a spinbox or a combobox.
    button_width = 0
    text_padding = 1

    def initialize(self) -> None:
        super().initialize()
        self.cursor = self.anchor = 0
        self.selection: tuple[int, int] | None = None
        self._is_validating = self._is_cursor_moved = False

    def apply_options(self, changed: set[str]) -> None:
        if "textvariable" in changed:
            self.watch_variable("textvariable", self._read_variable)
            if (cell := self.values["textvariable"]) and cell.value is None:
                cell.write_value(self.text)
            elif cell:
                self._read_variable()
        font, margin = self.font, 2 * (self.inset + self.text_padding)
        width = max(self.values["width"], 0) * font.measure("0") or font.measure(self.text or "0")
        self.request_size(width + margin + self.button_width, font.linespace + margin)

    def _read_variable(self) -> None:
        self._store_text(self.values["textvariable"].text)

    def _store_text(self, text: str) -> None:
        self.text = text
        self.cursor = min(self.cursor, len(text))
        if self.selection:
            self.select_range(self.selection[0], min(self.selection[1], len(text)))
        self.notify_scroll()
        self.refresh()

    def set_text(self, text: str) -> None:
        self._store_text(text)
        if cell := self.values["textvariable"]:
            cell.write_value(text)

    def parse_index(self, index: object) -> int:
        text = to_string(index)
        names = {"anchor": self.anchor, "end": len(self.text), "insert": self.cursor}
        if text in ("sel.first", "sel.last"):
            if not self.selection:
                raise TclError(f"selection isn't in widget {self.path}")
            return self.selection[text == "sel.last"]
        for name, offset in names.items():
            if text and name.startswith(text):
                return offset
        try:
            number = parse_int(text.removeprefix("@"))
        except TclError:
            kind = "spinbox" if self.class_name == "Spinbox" else "entry"
            raise TclError(f'bad {kind} index "{text}"') from None
        if text.startswith("@"):
            x = number - self.inset - self.text_padding
            return sum(self.font.measure(self.text[: i + 1]) <= x for i in range(len(self.text)))
        return min(max(number, 0), len(self.text))

    def insert_text(self, offset: int, text: str) -> None:
        new_text = self.text[:offset] + text + self.text[offset:]
        if text and self.is_editable and self.validate("key", new_text, 1, offset, text):
            self.cursor += len(text) * (self.cursor >= offset)
            if self.selection:
                start, end = self.selection
                self.selection = (
                    start + len(text) * (start >= offset),
                    end + len(text) * (end > offset),
                )
            self.set_text(new_text)

    def delete_text(self, start: int, end: int) -> None:
        def shift_offset(offset: int) -> int:
            return min(offset, start) + max(offset - end, 0)

        new_text, deleted_text = self.text[:start] + self.text[end:], self.text[start:end]
        if (
            deleted_text
            and self.is_editable
            and self.validate("key", new_text, 0, start, deleted_text)
        ):
            self.cursor, self.anchor = shift_offset(self.cursor), shift_offset(self.anchor)
            if self.selection:
                self.select_range(*map(shift_offset, self.selection))
            self.set_text(new_text)

    def select_range(self, start: int, end: int) -> None:
        self.selection = (start, end) if start < end else None
        self.schedule_render()

    def validate(
        self, reason: str, new_text: str, action: int = -1, offset: int = -1, change: str = ""
    ) -> bool:
        """Return whether `validatecommand` accepts `new_text`, if `validate` covers `reason`."""
        mode = self.values["validate"]
        is_covered = reason == "forced" or mode == "all" or reason.startswith(mode)
        if not (is_covered and self.values["validatecommand"]) or self._is_validating:
            return True
        substitutions = {"d": action, "i": offset, "P": new_text, "s": self.text, "S": change}
        substitutions |= {"v": mode, "V": reason, "W": self.path}

        def call_option(name: str) -> Any:
            callback = self.values[name]
            if isinstance(callback, Script):
                return loop.run_callback(lambda: callback(substitutions=substitutions))
            return callback and loop.run_callback(callback)

        self._is_validating = True
        try:
            result = call_option("validatecommand")
            if not (is_valid := parse_boolean(result)):
                call_option("invalidcommand")
        except TclError:
            # As in Tk, a command that returns no boolean rejects this edit, and ends validation.
            self.values["validate"] = self.raw_values["validate"] = "none"
            message = "validation command did not return valid boolean"
            loop.handle_exception(TclError(message))
            return False
        finally:
            self._is_validating = False
        return is_valid

    def handle_event(self, event: Event) -> None:
        if event.type in (EventType.FocusIn, EventType.FocusOut):
            self.validate(event.type.name.lower(), self.text)

    def get_selection(self) -> Selection:
        start, end = self.selection or (self.cursor, self.cursor)
        return (end, start) if self.cursor == start else (start, end)

    def set_selection(self, anchor: int, cursor: int) -> None:
        self.anchor, self.cursor = min(anchor, len(self.text)), min(cursor, len(self.text))
        self.select_range(*sorted((self.anchor, self.cursor)))

    def replace_range(self, start: int, end: int, text: str) -> None:
        self.cursor, self.selection, self._is_cursor_moved = end, None, True
        self.delete_text(start, end)
        self.insert_text(self.cursor, text)

    def get_view(self, axis: str) -> tuple[float, float]:
        element = self.control.element if self.control else None
        if not (element and element.scrollWidth):
            return 0.0, 1.0
        start, total = element.scrollLeft, element.scrollWidth
        return start / total, min((start + element.clientWidth) / total, 1.0)

    def move_view(self, axis: str, fraction: float) -> None:
        if self.control:
            self.render()
            self.control.element.scrollLeft = fraction * self.control.element.scrollWidth

    def scroll_view(self, axis: str, count: int, unit: str) -> None:
        first, last = self.get_view(axis)
        step = last - first if unit == "pages" else 1 / max(len(self.text), 1)
        self.move_view(axis, first + count * step)

    def scroll_to_index(self, axis: str, index: object) -> None:
        self.move_view(axis, self.parse_index(index) / max(len(self.text), 1))

    def create_content(self, node: Node) -> None:
        attributes = {"class": "tk-field", "autocomplete": "off", "spellcheck": "false"}
        self.control = Node("input", node, {**attributes, "autocapitalize": "off"})

    def read_dom_text(self) -> str:
        assert self.control
        return str(self.control.element.value)

    def read_dom_selection(self) -> Selection:
        assert self.control
        element = self.control.element
        units = self.read_dom_text().encode("utf-16-le", "surrogatepass")
        start, end = (
            len(units[: 2 * offset].decode("utf-16-le", "surrogatepass"))
            for offset in (element.selectionStart, element.selectionEnd)
        )
        return (end, start) if element.selectionDirection == "backward" else (start, end)

    def get_style(self) -> dict[str, object]:
        background = self.values.get(f"{self.values['state']}background")
        return super().get_style() | ({"--background": background} if background else {})

    def get_field_style(self) -> dict[str, object]:
        style = super().get_field_style() | {
            "padding": f"0 {self.text_padding + self.button_width}px 0 {self.text_padding}px",
            "text-align": self.values["justify"],
        }
        if self.is_disabled and self.values["disabledforeground"]:
            style["color"] = self.values["disabledforeground"]
        return style

    def render_field(self) -> None:
        assert self.control
        self.control.set_attributes({"type": "password" if self.values.get("show") else "text"})
        self.control.set_flag("readonly", not self.is_editable)
        # An input drops line breaks, which would shift every later offset.
        text = self.text.replace("\n", " ").replace("\r", " ")
        if text != self.dom_text or self.get_selection() != self.dom_selection:
            if text != self.dom_text:
                self.dom_text = self.control.element.value = text
            anchor, cursor = self.dom_selection = self.get_selection()
            offsets = [count_utf16_units(text[:offset]) for offset in sorted((anchor, cursor))]
            direction = "backward" if cursor < anchor else "forward"
            self.control.element.setSelectionRange(*offsets, direction)
            if self._is_cursor_moved:
                self._reveal_cursor(self.control.element)
        self._is_cursor_moved = False

    def _reveal_cursor(self, element: Any) -> None:
        """The browser scrolls only for the edits that it makes itself."""
        x = self.font.measure(self.text[: self.cursor])
        width = self.width - 2 * (self.inset + self.text_padding + 1) - self.button_width
        element.scrollLeft = min(max(element.scrollLeft, x - width), x)


class EntryMethods(Widget, XView):
    def get(self) -> str:
        return str(self._require_peer().text)

    def insert(self, index: object, string: object) -> None:
        peer = self._require_peer()
        if string is None:
            raise TclError(f'wrong # args: should be "{peer.path} insert index text"')
        peer.insert_text(peer.parse_index(index), to_string(string))

    def delete(self, first: object, last: object = None) -> None:
        peer = self._require_peer()
        start = peer.parse_index(first)
        peer.delete_text(start, start + 1 if last is None else peer.parse_index(last))

    def icursor(self, index: object) -> None:
        peer = self._require_peer()
        peer.cursor = peer.parse_index(index)
        peer.schedule_render()

    def index(self, index: object) -> int:
        return int(self._require_peer().parse_index(index))

    def selection_clear(self) -> None:
        self._require_peer().select_range(0, 0)

    def selection_from(self, index: object) -> None:
        peer = self._require_peer()
        peer.anchor = peer.parse_index(index)

    def selection_to(self, index: object) -> None:
        peer = self._require_peer()
        peer.select_range(*sorted((peer.anchor, peer.parse_index(index))))

    def selection_present(self) -> bool:
        return self._require_peer().selection is not None

    def selection_range(self, start: object, end: object) -> None:
        peer = self._require_peer()
        peer.select_range(peer.parse_index(start), peer.parse_index(end))


add_unsupported_methods(EntryMethods, "scan_dragto scan_mark selection_adjust")


class Entry(EntryMethods):
    _peer_class = EntryPeer

    select_clear, select_from = EntryMethods.selection_clear, EntryMethods.selection_from
    select_present, select_range = EntryMethods.selection_present, EntryMethods.selection_range
    select_to = EntryMethods.selection_to


add_unsupported_methods(Entry, "select_adjust")
