"""The focus, the insertion cursor and the selection that the text items of a canvas share."""

from collections.abc import Callable
from typing import Protocol


class Selectable(Protocol):
    selection: tuple[int, int] | None
    selection_anchor: int


class TextEditing[Text: Selectable]:
    def __init__(self, mark_changed: Callable[[Text], None]) -> None:
        self._mark_changed = mark_changed
        self.focus_item: Text | None = None
        # Whether the widget has the keyboard focus.
        self.has_focus = False
        self._selected_item: Text | None = None
        self._anchor_item: Text | None = None
        # From the widget's options.
        self.cursor_color = self.selection_background = self.selection_foreground = ""
        self.cursor_width, self.selection_border = 2, 1

    @property
    def text_margin(self) -> int:
        """The space on each side of a text for the cursor or the selection's border."""
        return max((self.cursor_width + 1) // 2, self.selection_border)

    def set_focus(self, item: Text | None, has_focus: bool) -> None:
        for each in filter(None, (self.focus_item, item)):
            self._mark_changed(each)
        self.focus_item, self.has_focus = item, has_focus

    def forget_item(self, item: object) -> None:
        if self.focus_item is item:
            self.focus_item = None
        if self._selected_item is item:
            self._selected_item = None

    def get_selected_item(self) -> Text | None:
        return (
            self._selected_item if self._selected_item and self._selected_item.selection else None
        )

    def clear_selection(self) -> None:
        if item := self._selected_item:
            item.selection = self._selected_item = None
            self._mark_changed(item)

    def set_anchor(self, item: Text, index: int) -> None:
        self._anchor_item, item.selection_anchor = item, index

    def select_to(self, item: Text, index: int) -> None:
        if self._anchor_item is not item:
            self.set_anchor(item, index)
        self.clear_selection()
        anchor = item.selection_anchor
        item.selection = (anchor, index) if anchor <= index else (index, anchor - 1)
        self._selected_item = item
        self._mark_changed(item)

    def adjust_selection(self, item: Text, index: int) -> None:
        """Move the end of the selection that is nearer to `index`."""
        if item.selection:
            first, last = item.selection
            item.selection_anchor = last + 1 if index < (first + last) // 2 else first
        self.select_to(item, index)
