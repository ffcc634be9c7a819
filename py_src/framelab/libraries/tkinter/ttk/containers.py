"""Themed frames, and `Separator`."""

from ..options import Option
from ..peer import Peer
from ..tcl_values import parse_int, parse_pixels
from ..widget_options import create_table
from ..widgets import frame
from .themed import ThemedPeer, Widget, create_appearance, create_themed_table

SEPARATOR_THICKNESS_PX = 2
_SIZE_OPTIONS = {"height": Option(0, parse_pixels), "width": Option(0, parse_pixels)}


class FramePeer(ThemedPeer, frame.FramePeer):
    class_name = "TFrame"
    appearance_table = create_appearance(frame.FRAME_OPTIONS)
    option_table = create_themed_table(
        appearance_table, "borderwidth padding relief", **_SIZE_OPTIONS
    )

    def get_content_insets(self) -> tuple[int, int, int, int]:
        insets = zip(super().get_content_insets(), self.values["padding"], strict=True)
        left, top, right, bottom = map(sum, insets)
        return left, top, right, bottom


class Frame(Widget):
    _peer_class = FramePeer


class LabelframePeer(FramePeer, frame.LabelFramePeer):
    class_name = "TLabelframe"
    appearance_table = create_appearance(frame.LabelFramePeer.option_table)
    option_table = create_themed_table(
        appearance_table,
        "borderwidth labelanchor labelwidget padding relief text",
        underline=Option(-1, parse_int, has_effect=False),
        **_SIZE_OPTIONS,
    )


class Labelframe(Widget):
    _peer_class = LabelframePeer


class SeparatorPeer(ThemedPeer, Peer):
    class_name = "TSeparator"
    appearance_table = create_appearance(create_table("background borderwidth"), relief="sunken")
    option_table = create_themed_table(appearance_table, "", orient="horizontal")

    def apply_options(self, changed: set[str]) -> None:
        super().apply_options(changed)
        self.request_size(SEPARATOR_THICKNESS_PX, SEPARATOR_THICKNESS_PX)

    def render(self) -> None:
        super().render()
        attributes = {"role": "separator", "aria-orientation": self.values["orient"]}
        self.get_node().set_attributes(attributes)


class Separator(Widget):
    _peer_class = SeparatorPeer
