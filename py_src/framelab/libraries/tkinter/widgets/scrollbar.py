"""`Scrollbar`. It only calls its `command`, and shows the range that `set` gives it."""

from typing import Any

from ..dom import Node
from ..events import Event, EventType
from ..options import Option, parse_relief
from ..peer import Peer
from ..tcl_values import parse_boolean, parse_float, parse_pixels, to_string
from ..unsupported import add_unsupported_methods
from ..widget import Widget
from ..widget_options import create_table, parse_length

MIN_THUMB_LENGTH_PX = 12


class ScrollbarPeer(Peer):
    class_name = "Scrollbar"
    option_table = create_table(
        """activebackground background borderwidth command cursor highlightbackground highlightcolor
        orient repeatdelay repeatinterval takefocus troughcolor""",
        activerelief=Option("raised", parse_relief, has_effect=False),
        elementborderwidth=Option(-1, parse_pixels, has_effect=False),
        highlightthickness=0,
        jump=Option(0, parse_boolean, has_effect=False),
        relief="sunken",
        width=Option(11, parse_length),
    )

    def initialize(self) -> None:
        self.range = (0.0, 0.0)
        # While the thumb is dragged: the pointer's distance from its start, as a fraction.
        self._drag_offset: float | None = None

    @property
    def is_vertical(self) -> bool:
        return bool(self.values["orient"] == "vertical")

    def get_option(self, name: str) -> Any:
        return to_string(super().get_option(name))

    def apply_options(self, changed: set[str]) -> None:
        thickness = self.values["width"] + 2 * self.inset
        size = (thickness, 2 * (thickness + self.values["borderwidth"]))
        self.request_size(*(size if self.is_vertical else size[::-1]))

    def get_fraction(self, x: float, y: float) -> float:
        position, length = (y, self.height) if self.is_vertical else (x, self.width)
        return (position - self.inset) / max(length - 2 * self.inset, 1)

    def run_default_action(self, event: Event) -> None:
        first, last = self.range
        if event.type is EventType.ButtonPress:
            fraction = self.get_fraction(event.x, event.y)
            margin = self.get_fraction(*[self.inset + MIN_THUMB_LENGTH_PX / 2] * 2)
            if first - margin <= fraction <= last + margin:
                self._drag_offset = fraction - first
            else:
                self.invoke_command("command", "scroll", 1 if fraction > last else -1, "pages")
        elif event.type is EventType.ButtonRelease:
            self._drag_offset = None
        elif event.type is EventType.Motion and self._drag_offset is not None:
            fraction = self.get_fraction(event.x, event.y)
            self.invoke_command("command", "moveto", fraction - self._drag_offset)
        elif event.type is EventType.MouseWheel:
            self.invoke_command("command", "scroll", -1 if event.delta > 0 else 1, "units")

    def create_content(self, node: Node) -> None:
        self._thumb = Node("div", node, {"class": "tk-thumb", "aria-hidden": "true"})

    def get_style(self) -> dict[str, object]:
        return super().get_style() | {"--background": self.values["troughcolor"]}

    def render(self) -> None:
        super().render()
        first, last = self.range
        length = (self.height if self.is_vertical else self.width) - 2 * self.inset
        thumb_length = max(round((last - first) * length), MIN_THUMB_LENGTH_PX)
        start = self.inset + min(round(first * length), length - thumb_length)
        side, dimension = ("top", "height") if self.is_vertical else ("left", "width")
        colors = {"--thumb": self.values["background"], "--active": self.values["activebackground"]}
        self._thumb.set_style({"inset": self.inset, side: start, dimension: thumb_length, **colors})


class Scrollbar(Widget):
    _peer_class = ScrollbarPeer

    def get(self) -> tuple[float, float]:
        self._tk_peer.require_alive()
        first, last = self._tk_peer.range
        return first, last

    def set(self, first: object, last: object) -> None:
        peer = self._tk_peer
        peer.require_alive()
        start = min(max(parse_float(first), 0.0), 1.0)
        peer.range = (start, min(max(parse_float(last), start), 1.0))
        peer.schedule_render()

    def fraction(self, x: object, y: object) -> float:
        fraction: float = self._tk_peer.get_fraction(parse_float(x), parse_float(y))
        return min(max(fraction, 0.0), 1.0)


add_unsupported_methods(Scrollbar, "activate delta identify")
