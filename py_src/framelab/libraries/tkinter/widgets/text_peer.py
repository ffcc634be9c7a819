"""The peer of `Text`. The browser wraps its lines, so scroll positions come from the DOM."""

from collections.abc import Callable
from copy import copy
from functools import partial
from typing import Any

from ..colors import to_css_color
from ..dom import Node
from ..events import BindingTable, Event, EventType
from ..options import Option, choice, optional
from ..tcl_values import parse_boolean, parse_int, to_string
from ..widget_options import create_table, parse_length
from .editable import EDITABLE_OPTION_NAMES, EditablePeer, Selection
from .text_buffer import Edit, TextBuffer
from .text_view import TextView

_WRAP_STYLES = {
    "char": {"white-space": "break-spaces", "word-break": "break-all"},
    "none": {"white-space": "pre"},
    "word": {"white-space": "pre-wrap"},
}
_POINTER_TYPES = (EventType.ButtonPress, EventType.ButtonRelease, EventType.Motion, EventType.Leave)
# Browsers differ in the elements that they insert for these, so `type_text` replaces them.
_EDITS_BY_INPUT_TYPE = {
    "insertLineBreak": ("\n", 0),
    "insertParagraph": ("\n", 0),
    "deleteContentBackward": ("", -1),
    "deleteContentForward": ("", 1),
}


class TextPeer(EditablePeer):
    class_name = "Text"
    key_texts = {"Return": "\n"}  # noqa: RUF012
    option_table = create_table(
        f"{EDITABLE_OPTION_NAMES} padx pady setgrid yscrollcommand",
        autoseparators=Option(1, parse_boolean),
        background="#ffffff",
        blockcursor=Option(0, parse_boolean, has_effect=False),
        cursor="xterm",
        endline=Option("", is_supported=False),
        font="TkFixedFont",
        height=24,
        inactiveselectbackground=Option("#c3c3c3", optional(to_css_color), has_effect=False),
        insertunfocussed=Option("none", has_effect=False),
        maxundo=Option(0, parse_int),
        relief="sunken",
        spacing1=Option(0, parse_length),
        spacing2=Option(0, parse_length, has_effect=False),
        spacing3=Option(0, parse_length),
        startline=Option("", is_supported=False),
        state=Option("normal", choice("state", "disabled", "normal")),
        tabs=Option("", has_effect=False),
        tabstyle=Option("tabular", has_effect=False),
        undo=Option(0, parse_boolean),
        width=80,
        wrap=Option("char", choice("wrap", "char", "none", "word")),
    )

    def initialize(self) -> None:
        super().initialize()
        self.buffer = TextBuffer()
        self.tag_bindings = BindingTable()
        self.has_tag_bindings = self.is_modified = False
        self._hovered_tags: list[str] = []
        self._view: TextView | None = None
        self._is_composing = self._is_dom_edited = False
        # The latest scroll request on each axis. It is applied after the next render.
        self._scroll_requests: dict[str, Callable[[TextView], None]] = {}

    @property
    def line_height(self) -> int:
        return int(self.font.linespace + self.values["spacing1"] + self.values["spacing3"])

    def apply_options(self, changed: set[str]) -> None:
        values = self.values
        self.request_size(
            max(values["width"], 1) * self.font.measure("0") + 2 * (self.inset + values["padx"]),
            max(values["height"], 1) * self.line_height + 2 * (self.inset + values["pady"]),
        )

    def parse_index(self, index: object) -> int:
        return self.buffer.parse_index(to_string(index), self._find_offset_at)

    def _find_offset_at(self, x: int, y: int) -> int:
        if (view := self._get_current_view()) and (offset := view.find_offset_at(x, y)) is not None:
            return offset
        column = (x - self.inset - self.values["padx"]) // self.font.measure("0")
        line = (y - self.inset - self.values["pady"]) // self.line_height + 1
        return self.buffer.get_offset(min(line, len(self.buffer.line_starts) - 1), column)

    # Editing.

    def insert_text(self, offset: int, text: str, tag_names: list[str] | None = None) -> None:
        if text and self.is_editable:
            offset = min(offset, len(self.text))
            self.buffer.insert(offset, text, tag_names)
            self._on_edit(Edit(offset, "", text))

    def delete_text(self, start: int, end: int) -> None:
        """Deleting whole lines up to `end` takes the newline before them, as the last one stays."""
        if start < end == self.buffer.end and self.is_editable:
            start -= bool(start and not self.buffer.get_position(start)[1])
            for tag in self.buffer.tags.values():
                tag.remove_range(end - 1, end)
        if (deleted_text := self.text[start:end]) and self.is_editable:
            self.buffer.delete(start, start + len(deleted_text))
            self._on_edit(Edit(start, deleted_text, ""))

    def _on_edit(self, edit: Edit | None) -> None:
        self.text = self.buffer.text
        if edit and self.values["undo"]:
            self.buffer.record_edit(edit, self.values["autoseparators"])
            if self.values["maxundo"] > 0:
                del self.buffer.undo_groups[: -self.values["maxundo"]]
        self.set_modified(True)
        self.schedule_render()

    def revert_edits(self, is_redo: bool) -> bool:
        if has_reverted := self.is_editable and self.buffer.revert_group(is_redo):
            self._on_edit(None)
        return has_reverted

    def set_modified(self, is_modified: bool) -> None:
        if is_modified != self.is_modified:
            self.is_modified = is_modified
            self.send_virtual_event("Modified")

    def get_selection(self) -> Selection:
        cursor, ranges = self.buffer.marks["insert"], self.buffer.tags["sel"].ranges
        start, end = (min(offset, len(self.text)) for offset in (ranges or [(cursor, cursor)])[0])
        return (end, start) if cursor == start else (start, end)

    def set_selection(self, anchor: int, cursor: int) -> None:
        anchor, cursor = min(anchor, len(self.text)), min(cursor, len(self.text))
        tag = self.buffer.tags["sel"]
        old_ranges, self.buffer.marks["insert"] = tag.ranges, cursor
        tag.set_ranges([(min(anchor, cursor), max(anchor, cursor))])
        if tag.ranges != old_ranges:
            self.send_virtual_event("Selection")
        self.schedule_render()

    def replace_range(self, start: int, end: int, text: str) -> None:
        self.delete_text(start, end)
        self.insert_text(start, text)
        self.set_selection(start + len(text), start + len(text))
        if "\n" in text and self.values["autoseparators"]:
            self.buffer.add_separator()
        self.reveal_offset(start + len(text))

    # Events.

    def handle_event(self, event: Event) -> None:
        if event.type is EventType.FocusIn:
            self.schedule_render()
        if not (self.has_tag_bindings and event.type in _POINTER_TYPES):
            return
        offset = self.buffer.marks["current"] = self._find_offset_at(event.x, event.y)
        tags = [name for name, tag in self.buffer.tags.items() if tag.contains(offset)]
        tags = [] if event.type is EventType.Leave else tags
        old_tags, self._hovered_tags = self._hovered_tags, tags
        for event_type, names in (
            (EventType.Leave, [name for name in old_tags if name not in tags]),
            (EventType.Enter, [name for name in tags if name not in old_tags]),
            (event.type, tags),
        ):
            tag_event = copy(event)
            tag_event.type = event_type
            self.tag_bindings.dispatch(names, tag_event)

    def run_default_action(self, event: Event) -> None:
        if event._virtual_name in ("Undo", "Redo"):
            self.revert_edits(event._virtual_name == "Redo")
        else:
            super().run_default_action(event)

    def read_dom_event(self, dom_event: Any) -> Callable[[], object] | None:
        if dom_event.type == "input":
            self._is_dom_edited = True
            self._is_composing = bool(getattr(dom_event, "isComposing", False))
        sync_selection = super().read_dom_event(dom_event)
        # The event phase is 0 if the program was busy, and the browser has edited already.
        if dom_event.type != "beforeinput" or not dom_event.eventPhase:
            return sync_selection
        input_type = dom_event.inputType
        apply_edit: Callable[[], object]
        if input_type in ("historyUndo", "historyRedo"):
            apply_edit = partial(self.revert_edits, input_type == "historyRedo")
        elif input_type in _EDITS_BY_INPUT_TYPE:
            apply_edit = partial(self.type_text, *_EDITS_BY_INPUT_TYPE[input_type])
        elif input_type in ("insertText", "insertFromPaste"):
            text = dom_event.data or dom_event.dataTransfer.getData("text/plain")
            apply_edit = partial(self.type_text, text.replace("\r\n", "\n"))
        else:
            return sync_selection
        dom_event.preventDefault()
        self._is_composing = False
        return self.create_job(lambda: (sync_selection and sync_selection(), apply_edit()))

    # Scrolling.

    def _get_current_view(self) -> TextView | None:
        if not (self.is_viewable and self._view):
            return None
        self.render()
        return self._view

    def _request_scroll(self, axis: str, apply_scroll: Callable[[TextView], None]) -> None:
        self._scroll_requests[axis] = apply_scroll
        self.schedule_render()

    def reveal_offset(self, offset: int) -> None:
        self._request_scroll("y", lambda view: view.reveal_offset(min(offset, len(self.text))))

    def get_view(self, axis: str) -> tuple[float, float]:
        view = self._get_current_view()
        start, length, total = view.measure_extent(axis) if view else (0, 0, 0)
        return (start / total, min((start + length) / total, 1.0)) if total else (0.0, 1.0)

    def move_view(self, axis: str, fraction: float) -> None:
        self._request_scroll(
            axis, lambda view: view.scroll_to(axis, fraction * view.measure_extent(axis)[2])
        )

    def scroll_view(self, axis: str, count: int, unit: str) -> None:
        if view := self._get_current_view():
            start, length, _ = view.measure_extent(axis)
            step = self.line_height if axis == "y" else self.font.measure("0")
            view.scroll_to(
                axis, start + count * (max(length - 2 * step, step) if unit == "pages" else step)
            )

    def scroll_to_index(self, axis: str, index: object) -> None:
        line = self.buffer.get_position(self.parse_index(index))[0]
        self.move_view(axis, (line - 1) / (len(self.buffer.line_starts) - 1))

    # Rendering.

    def create_content(self, node: Node) -> None:
        attributes = {"class": "tk-field", "role": "textbox", "aria-multiline": "true"}
        self.control = Node("div", node, {**attributes, "spellcheck": "false"})
        self._view = TextView(self.control, self.buffer)
        self._rendered_extents: object = None

    def read_dom_text(self) -> str:
        assert self._view
        return self._view.read_text()

    def read_dom_selection(self) -> Selection | None:
        assert self._view
        return self._view.read_selection()

    def get_field_style(self) -> dict[str, object]:
        padding = f"{self.values['pady']}px {self.values['padx']}px"
        style = super().get_field_style() | {"line-height": self.line_height, "padding": padding}
        return style | _WRAP_STYLES[self.values["wrap"]]

    def render_field(self) -> None:
        assert self.control and self._view
        view = self._view
        editable = "plaintext-only" if self.is_editable else "false"
        read_only = str(not self.is_editable).lower()
        self.control.set_attributes({"contenteditable": editable, "aria-readonly": read_only})
        # Replacing the content would end an input method's composition.
        if self._is_composing and self.dom_text == self.text:
            return
        # `selectionchange` comes later than the click that moves the caret.
        dom_selection = view.read_selection()
        if dom_selection and dom_selection != self.dom_selection and self.dom_text == self.text:
            self.set_selection(*dom_selection)
        is_replaced = view.render_text(not self._is_dom_edited)
        self.dom_text, self._is_dom_edited = self.text, False
        selection = self.get_selection()
        if is_replaced or selection != dom_selection:
            view.write_selection(*selection)
        # Focusing the element puts the caret at its start, which is not the user's choice.
        self.dom_selection = view.read_selection() or (0, 0)
        if self.is_viewable and (self._scroll_requests or self._has_scroll_command()):
            while self._scroll_requests:
                self._scroll_requests.popitem()[1](view)
            extents = [view.measure_extent(axis) for axis in "xy"]
            if extents != self._rendered_extents:
                self._rendered_extents = extents
                self.notify_scroll()

    def _has_scroll_command(self) -> bool:
        return bool(self.values["xscrollcommand"] or self.values["yscrollcommand"])
