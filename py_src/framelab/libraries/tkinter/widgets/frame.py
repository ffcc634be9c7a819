"""`Frame` and `LabelFrame`."""

from typing import Any

from ..colors import to_css_color
from ..dom import Node, escape_html, get_font_style
from ..errors import TclError
from ..options import Option, choice, optional
from ..peer import Peer
from ..tcl_values import parse_boolean, parse_pixels
from ..widget import Widget
from ..widget_options import DEFAULT_BACKGROUND, create_table

LABEL_MARGIN_PX = 4
LABEL_PADDING_PX = 1

FRAME_OPTIONS = create_table(
    "cursor highlightbackground highlightcolor relief",
    background=Option(DEFAULT_BACKGROUND, optional(to_css_color)),
    borderwidth=0,
    class_=Option("Frame"),
    colormap=Option("", has_effect=False),
    container=Option(0, parse_boolean, is_supported=False),
    height=Option(0, parse_pixels),
    highlightthickness=0,
    padx=0,
    pady=0,
    takefocus="0",
    visual=Option("", has_effect=False),
    width=Option(0, parse_pixels),
)
LABEL_ANCHOR = Option(
    "nw",
    choice("labelanchor", "e", "en", "es", "n", "ne", "nw", "s", "se", "sw", "w", "wn", "ws"),
)


class FramePeer(Peer):
    class_name = "Frame"
    option_table = FRAME_OPTIONS

    def configure(self, options: dict[str, Any]) -> None:
        if "class" in options:
            raise TclError("can't modify -class option after widget is created")
        super().configure(options)

    def apply_options(self, changed: set[str]) -> None:
        self.class_name = self.values["class"] or self.class_name
        width, height = self.values["width"], self.values["height"]
        if width > 0 or height > 0:
            self.request_size(width, height)
        self.schedule_layouts()

    def get_content_insets(self) -> tuple[int, int, int, int]:
        x, y = self.inset + self.values["padx"], self.inset + self.values["pady"]
        return x, y, x, y


class Frame(Widget):
    _peer_class = FramePeer


class LabelFramePeer(FramePeer):
    """The label is text, or a `labelwidget` of which this peer is the geometry manager."""

    class_name = "Labelframe"
    name = "labelframe"
    option_table = create_table(
        "font foreground text",
        FRAME_OPTIONS,
        borderwidth=2,
        class_="Labelframe",
        labelanchor=LABEL_ANCHOR,
        labelwidget=Option(""),
        relief="groove",
    )

    def initialize(self) -> None:
        self.container = self
        self._label_peer: Peer | None = None

    def apply_options(self, changed: set[str]) -> None:
        if "labelwidget" in changed:
            if self._label_peer:
                self._label_peer.set_manager(None)
            if path := self.values["labelwidget"]:
                self._label_peer = self.app.get_peer(path)
                self._label_peer.set_manager(self)
        super().apply_options(changed)
        self.on_resize()

    def on_request(self, child: Peer | None = None) -> None:
        if child:
            self.refresh()
        else:
            super().on_request()

    def remove(self, _child: Peer) -> None:
        self._label_peer = None

    def on_destroy(self) -> None:
        if self._label_peer:
            self._label_peer.set_manager(None)

    def _measure_label(self) -> tuple[int, int]:
        if self._label_peer:
            return self._label_peer.requested_width, self._label_peer.requested_height
        if not self.values["text"]:
            return 0, 0
        lines, font, padding = self.values["text"].split("\n"), self.font, 2 * LABEL_PADDING_PX
        return max(map(font.measure, lines)) + padding, len(lines) * font.linespace + padding

    def _get_label_margins(self) -> list[int]:
        """Return the space that the label adds to the left, top, right and bottom borders."""
        width, height = self._measure_label()
        side, border = self.values["labelanchor"][0], self.values["borderwidth"]
        length = max((height if side in "ns" else width) - border, 0)
        return [length * (side == other) for other in "wnes"]

    def get_content_insets(self) -> tuple[int, int, int, int]:
        insets = zip(super().get_content_insets(), self._get_label_margins(), strict=True)
        left, top, right, bottom = map(sum, insets)
        return left, top, right, bottom

    def request_size(self, width: int, height: int) -> None:
        label_width, label_height = self._measure_label()
        margin = 2 * (self.inset + LABEL_MARGIN_PX) if label_width else 0
        if self.values["labelanchor"][0] in "ns":
            width = max(width, label_width + margin)
        else:
            height = max(height, label_height + margin)
        super().request_size(width, height)

    def _get_label_box(self) -> tuple[int, int, int, int]:
        width, height = self._measure_label()
        side, end = self.values["labelanchor"].ljust(2)
        positions = []
        for space, (near, far) in ((self.width - width, "we"), (self.height - height, "ns")):
            margin = self.inset + LABEL_MARGIN_PX
            if side in (near, far):
                margin = self.values["highlightthickness"]
            is_near, is_far = near in (side, end), far in (side, end)
            positions.append(margin if is_near else space - margin if is_far else space // 2)
        return positions[0], positions[1], width, height

    def on_resize(self) -> None:
        if self._label_peer:
            self._label_peer.set_geometry(*self._get_label_box())
            self._label_peer.set_mapped(True)

    def create_content(self, node: Node) -> None:
        self._legend = Node("span", node, {"class": "tk-legend", "aria-hidden": "true"})

    def get_style(self) -> dict[str, object]:
        left, top, right, bottom = (f"{margin // 2}px" for margin in self._get_label_margins())
        return super().get_style() | {"--border-inset": f"{top} {right} {bottom} {left}"}

    def render(self) -> None:
        super().render()
        text = "" if self._label_peer else self.values["text"]
        self.get_node().set_attributes({"role": "group", "aria-label": text or None})
        x, y, _, _ = self._get_label_box()
        style = {"left": x, "top": y, "color": self.values["foreground"]}
        self._legend.set_style(style | get_font_style(self.font))
        self._legend.set_html(escape_html(text))


class LabelFrame(Widget):
    _peer_class = LabelFramePeer
