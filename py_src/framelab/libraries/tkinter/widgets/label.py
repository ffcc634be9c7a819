"""`Label` and `Message`."""

from ..canvas.text_layout import TextLayout
from ..desktop import SCREEN_WIDTH
from ..options import Option
from ..tcl_values import parse_int, parse_pixels
from ..widget import Widget
from ..widget_options import create_table
from .caption import CAPTION_OPTIONS, CaptionPeer


class LabelPeer(CaptionPeer):
    class_name = "Label"
    option_table = create_table("", CAPTION_OPTIONS, highlightthickness=0, takefocus="0")


class Label(Widget):
    _peer_class = LabelPeer


class MessagePeer(CaptionPeer):
    class_name = "Message"
    option_table = create_table(
        """anchor background borderwidth cursor font foreground highlightbackground highlightcolor
        relief text textvariable""",
        aspect=Option(150, parse_int),
        highlightthickness=0,
        justify="left",
        padx=Option(-1, parse_pixels),
        pady=Option(-1, parse_pixels),
        takefocus="0",
        width=Option(0, parse_pixels),
    )

    def get_padding(self) -> tuple[int, int, int, int]:
        padx, pady = self.values["padx"], self.values["pady"]
        padx = self.font.ascent // 2 if padx < 0 else padx
        pady = self.font.ascent // 4 if pady < 0 else pady
        return padx, pady, padx, pady

    def measure_text_and_image(self) -> tuple[int, int]:
        return self.text_layout.width, self.text_layout.height

    def lay_out_text(self) -> TextLayout:
        """With no `width`, bisect for a line length that gives the `aspect` ratio, in percent."""
        aspect, is_searching = self.values["aspect"], self.values["width"] <= 0
        line_length = SCREEN_WIDTH // 2 if is_searching else self.values["width"]
        step = line_length // 2 if is_searching else 0
        while True:
            self.text_layout = TextLayout(self.values["text"], self.font, line_length, "left")
            width, height = (length + 2 * self.inset for length in self.measure_caption())
            excess = 100 * width // height - aspect
            if step <= 2 or abs(excess) <= max(aspect // 10, 5):
                return self.text_layout
            line_length += -step if excess > 0 else step
            step //= 2


class Message(Widget):
    _peer_class = MessagePeer
