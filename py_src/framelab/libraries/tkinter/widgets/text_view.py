"""Shows a `TextBuffer` in a `contenteditable` element, and maps offsets to DOM positions."""

from bisect import bisect_right
from itertools import pairwise
from typing import Any

from .. import browser
from ..dom import Node, escape_html, format_element, format_style, get_font_style
from ..fonts import resolve_font
from .editable import Selection, count_utf16_units
from .text_buffer import Tag, TextBuffer

_CSS_PROPERTIES = {"background": "background", "foreground": "color"}
# CSS applies these to a block, and Tk takes them from the first character of a line.
_LINE_PROPERTIES = {
    "justify": "text-align",
    "lmargin1": "padding-left",
    "rmargin": "padding-right",
    "spacing1": "padding-top",
    "spacing3": "padding-bottom",
}


def _merge_tag_options(tags: list[Tag], offset: int) -> dict[str, Any]:
    return {
        name: value
        for tag in tags
        if tag.contains(offset)
        for name, (_, value) in tag.options.items()
        if value is not None
    }


def _format_run_style(options: dict[str, Any]) -> str:
    style = get_font_style(resolve_font(options["font"])) if "font" in options else {}
    style |= {css: options.get(name) for name, css in _CSS_PROPERTIES.items()}
    lines = {"underline": "underline", "overstrike": "line-through"}
    if decoration := " ".join(css for name, css in lines.items() if options.get(name)):
        style["text-decoration"] = decoration
    style["vertical-align"] = options.get("offset")
    style["display"] = "none" if options.get("elide") else None
    return format_style(style)


class TextView:
    def __init__(self, node: Node, buffer: TextBuffer) -> None:
        self._node, self._buffer = node, buffer
        self._element = node.element
        # The offset at which each `[data-run]` element starts.
        self._run_starts = [0]

    def render_text(self, is_dom_current: bool) -> bool:
        """Return whether the content was replaced. `is_dom_current`: it has the buffer's text."""
        buffer, text = self._buffer, self._buffer.text + "\n"
        tags = [tag for name, tag in buffer.tags.items() if tag.options and name != "sel"]
        boundaries = {0, len(text), *(end for tag in tags for pair in tag.ranges for end in pair)}
        has_blocks = any(name in _LINE_PROPERTIES for tag in tags for name in tag.options)
        block_bounds = buffer.line_starts if has_blocks else [0, len(text)]
        offsets = sorted(boundaries.union(block_bounds))
        self._run_starts, block_starts = offsets[:-1], set(block_bounds)
        parts = []
        for start, end in pairwise(offsets):
            options = _merge_tag_options(tags, start)
            if has_blocks and start in block_starts:
                style = {css: options.get(name) for name, css in _LINE_PROPERTIES.items()}
                parts.append(f'<div style="{format_style(style)}">')
            attributes = {"data-run": "", "style": _format_run_style(options) or None}
            parts.append(format_element("span", attributes, escape_html(text[start:end])))
            parts.append("</div>" * (has_blocks and end in block_starts))
        html = "".join(parts)
        if html == self._node.html and is_dom_current:
            return False
        self._node.html = None
        self._node.set_html(html)
        return True

    def read_text(self) -> str:
        return str(self._element.textContent).removesuffix("\n")

    def _get_offset(self, dom_node: Any, dom_offset: int) -> int:
        dom_range = browser.window.document.createRange()
        dom_range.setStart(self._element, 0)
        dom_range.setEnd(dom_node, dom_offset)
        return len(dom_range.toString())

    def _get_dom_position(self, offset: int) -> tuple[Any, int]:
        index = bisect_right(self._run_starts, offset) - 1
        run = self._element.querySelectorAll("[data-run]").item(index)
        return run.firstChild, count_utf16_units(
            self._buffer.text[self._run_starts[index] : offset]
        )

    def read_selection(self) -> Selection | None:
        selection = browser.window.getSelection()
        if not (selection.rangeCount and self._element.contains(selection.anchorNode)):
            return None
        length = len(self.read_text())
        anchor = self._get_offset(selection.anchorNode, selection.anchorOffset)
        cursor = self._get_offset(selection.focusNode, selection.focusOffset)
        return min(anchor, length), min(cursor, length)

    def write_selection(self, anchor: int, cursor: int) -> None:
        """Does nothing without the focus, as selecting would take it from the code editor."""
        document = browser.window.document
        if document.hasFocus() and document.activeElement == self._element:
            positions = (*self._get_dom_position(anchor), *self._get_dom_position(cursor))
            browser.window.getSelection().setBaseAndExtent(*positions)

    def find_offset_at(self, x: float, y: float) -> int | None:
        """Return the offset of the character at a point of the widget, or None if it is hidden."""
        rect = self._element.parentElement.getBoundingClientRect()
        caret = browser.window.document.caretPositionFromPoint(rect.left + x, rect.top + y)
        if not (caret and self._element.contains(caret.offsetNode)):
            return None
        offset = min(self._get_offset(caret.offsetNode, caret.offset), len(self._buffer.text))
        # A caret lies at the nearer edge of the character.
        is_after = self._get_character_rect(offset).left > rect.left + x
        return offset - 1 if is_after and self._buffer.get_position(offset)[1] else offset

    def _get_character_rect(self, offset: int) -> Any:
        dom_node, dom_offset = self._get_dom_position(offset)
        dom_range = browser.window.document.createRange()
        dom_range.setStart(dom_node, dom_offset)
        dom_range.setEnd(dom_node, dom_offset + 1)
        return dom_range.getBoundingClientRect()

    def reveal_offset(self, offset: int) -> None:
        element = self._element
        rect, view = self._get_character_rect(offset), element.getBoundingClientRect()
        element.scrollTop += min(rect.top - view.top, 0) or max(rect.bottom - view.bottom + 2, 0)
        element.scrollLeft += min(rect.left - view.left, 0) or max(rect.right - view.right + 2, 0)

    def measure_extent(self, axis: str) -> tuple[float, float, float]:
        """Return the view's start and length, and the content's length, in pixels."""
        element = self._element
        if axis == "x":
            return element.scrollLeft, element.clientWidth, element.scrollWidth
        return element.scrollTop, element.clientHeight, element.scrollHeight

    def scroll_to(self, axis: str, start: float) -> None:
        setattr(self._element, "scrollLeft" if axis == "x" else "scrollTop", start)
