"""The text and image that labels and all kinds of button show."""

from typing import Any

from ..canvas.text_layout import TextLayout
from ..dom import Node, escape_html, format_element, format_style, get_font_style
from ..geometry.layout import get_anchor_fractions
from ..peer import Peer
from ..widget_options import create_table

CAPTION_OPTIONS = create_table(
    """activebackground activeforeground anchor background bitmap borderwidth compound cursor
    disabledforeground font foreground height highlightbackground highlightcolor highlightthickness
    image justify padx pady relief state takefocus text textvariable underline width wraplength"""
)
_FLEX_ALIGNMENTS = {0: "start", 0.5: "center", 1: "end"}
_FLEX_DIRECTIONS = {
    "top": "column",
    "bottom": "column-reverse",
    "left": "row",
    "right": "row-reverse",
}


class CaptionPeer(Peer):
    def apply_options(self, changed: set[str]) -> None:
        if "textvariable" in changed:
            self.watch_variable("textvariable", self.refresh)
        if cell := self.values["textvariable"]:
            if cell.value is None:
                cell.write_value(self.raw_values["text"])
            self.raw_values["text"], self.values["text"] = cell.value, cell.text
        self.text_layout = self.lay_out_text()
        width, height = self.measure_caption()
        self.request_size(width + 2 * self.inset, height + 2 * self.inset)

    def lay_out_text(self) -> TextLayout:
        return TextLayout(self.values["text"], self.font, self.values["wraplength"], "left")

    def get_content_insets(self) -> tuple[int, int, int, int]:
        return self.inset, self.inset, self.inset, self.inset

    def get_image(self) -> Any:
        return self.values.get("image")

    def _get_image_size(self) -> tuple[int, int] | None:
        if image := self.get_image():
            return image.width(), image.height()
        bitmap = self.values.get("bitmap")
        return (bitmap.width, bitmap.height) if bitmap else None

    def get_compound(self) -> str:
        """Return the image's side, `text` if there is no image, or `none` if there is no text."""
        if not self._get_image_size():
            return "text"
        return str(self.values["compound"]) if self.values["text"] else "none"

    def get_padding(self) -> tuple[int, int, int, int]:
        if self.get_compound() == "none":
            return 0, 0, 0, 0
        padx, pady = self.values["padx"], self.values["pady"]
        return padx, pady, padx, pady

    def measure_caption(self) -> tuple[int, int]:
        width, height = self.measure_text_and_image()
        left, top, right, bottom = self.get_padding()
        return width + left + right, height + top + bottom

    def get_size_units(self) -> tuple[int, int]:
        """`width` and `height` count characters and lines, or pixels if there is an image."""
        return (1, 1) if self._get_image_size() else (self.font.measure("0"), self.font.linespace)

    def measure_text_and_image(self) -> tuple[int, int]:
        width, height = self.text_layout.width, self.text_layout.height
        units = self.get_size_units()
        if image_size := self._get_image_size():
            compound = self.get_compound()
            if compound == "none":
                width = height = 0
            is_row, is_column = compound in ("left", "right"), compound in ("top", "bottom")
            image_width, image_height = image_size
            padx, pady = self.values["padx"], self.values["pady"]
            width = width + padx + image_width if is_row else max(width, image_width)
            height = height + pady + image_height if is_column else max(height, image_height)
        return (
            max(self.values["width"], 0) * units[0] or width,
            max(self.values.get("height", 0), 0) * units[1] or height,
        )

    def create_content(self, node: Node) -> None:
        self.create_caption(Node("div", node))

    def create_caption(self, caption: Node) -> None:
        caption.set_attributes({"class": "tk-caption"})
        self._caption, self._caption_content = caption, Node("span", caption)

    def get_foreground(self) -> str:
        state_color = self.values.get(f"{self.values.get('state')}foreground")
        return str(state_color or self.values["foreground"])

    def get_style(self) -> dict[str, object]:
        style = super().get_style() | {"color": self.get_foreground()}
        if self.values.get("state") == "active":
            style["--background"] = self.values["activebackground"]
        return style

    def get_caption_style(self) -> dict[str, object]:
        horizontal, vertical = get_anchor_fractions(self.values["anchor"])
        left, top, right, bottom = self.get_padding()
        return get_font_style(self.font) | {
            "color": "inherit",
            "justify-content": _FLEX_ALIGNMENTS[horizontal],
            "align-items": _FLEX_ALIGNMENTS[vertical],
            "padding": f"{top}px {right}px {bottom}px {left}px",
            "text-align": self.values["justify"],
        }

    def render(self) -> None:
        super().render()
        self._caption.set_style(self.get_caption_style())
        compound = self.get_compound()
        if compound == "center":
            style: dict[str, object] = {"display": "grid", "place-items": "center"}
        else:
            gap = f"{self.values['pady']}px {self.values['padx']}px"
            style = {"flex-direction": _FLEX_DIRECTIONS.get(compound), "gap": gap}
        self._caption_content.set_style(style)
        text_html = "" if compound == "none" else self._format_text()
        self._caption_content.set_html(self._format_image() + text_html)

    def _format_image(self) -> str:
        if not self._get_image_size():
            return ""
        if image := self.get_image():
            url = image._get_data_url()
        else:
            url = self.values["bitmap"]._get_data_url(self.get_foreground())
        style = format_style({"grid-area": "1/1", "opacity": "0.5" if self.is_disabled else None})
        alt = self.values["text"] if self.get_compound() == "none" else ""
        return format_element("img", {"src": url, "alt": alt, "style": style})

    def _format_text(self) -> str:
        lines = [""] * (self.text_layout.height // self.font.linespace)
        for run in self.text_layout.runs:
            index = self.values.get("underline", -1) - run.start
            html = escape_html(run.text)
            if 0 <= index < len(run.text):
                parts = run.text[:index], run.text[index], run.text[index + 1 :]
                html = "{}<u>{}</u>{}".format(*map(escape_html, parts))
            lines[run.line_index] += html
        style = format_style({"grid-area": "1/1", "height": self.text_layout.height})
        return format_element("span", {"style": style}, "\n".join(lines))
