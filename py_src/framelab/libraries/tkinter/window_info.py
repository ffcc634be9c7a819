"""The `winfo_` methods."""

from typing import Any

from .colors import parse_color
from .desktop import SCREEN_HEIGHT, SCREEN_WIDTH, desktop
from .peer import Peer
from .tcl_values import PIXELS_PER_UNIT, parse_distance, parse_pixels
from .unsupported import add_unsupported_methods
from .user_input import user_input


def _require_peer(widget: WindowInfoMethods) -> Peer:
    widget._tk_peer.require_alive("winfo")
    peer: Peer = widget._tk_peer
    return peer


def _contains_point(peer: Peer, x: int, y: int) -> bool:
    left, top = peer.get_screen_position()
    return peer.is_viewable and 0 <= x - left < peer.width and 0 <= y - top < peer.height


class WindowInfoMethods:
    _tk_peer: Any

    def winfo_exists(self) -> int:
        if self._tk_peer.app.is_destroyed:
            _require_peer(self)
        return int(not self._tk_peer.is_destroyed)

    def winfo_children(self) -> list[Any]:
        return [child.widget for child in _require_peer(self).children]

    def winfo_class(self) -> str:
        return _require_peer(self).class_name

    def winfo_containing(self, rootX: object, rootY: object, displayof: object = 0) -> Any:
        x, y = parse_pixels(rootX), parse_pixels(rootY)
        match, candidates = None, [*desktop.get_windows(), _require_peer(self).toplevel]
        while hits := [peer for peer in candidates if _contains_point(peer, x, y)]:
            match = hits[-1].widget
            candidates = [child for child in hits[-1].children if not child.is_toplevel]
        return match

    def winfo_id(self) -> int:
        return _require_peer(self).id

    def winfo_manager(self) -> str:
        peer = _require_peer(self)
        return "wm" if peer.is_toplevel else peer.manager.name if peer.manager else ""

    def winfo_name(self) -> str:
        return _require_peer(self).path.rpartition(".")[2] or "tk"

    def winfo_parent(self) -> str:
        parent = _require_peer(self).parent
        return parent.path if parent else ""

    def winfo_toplevel(self) -> Any:
        return _require_peer(self).toplevel.widget

    def winfo_viewable(self) -> int:
        return int(_require_peer(self).is_viewable)

    def winfo_geometry(self) -> str:
        peer = _require_peer(self)
        return f"{peer.width}x{peer.height}+{peer.x}+{peer.y}"

    def winfo_width(self) -> int:
        return _require_peer(self).width

    def winfo_height(self) -> int:
        return _require_peer(self).height

    def winfo_reqwidth(self) -> int:
        return _require_peer(self).requested_width

    def winfo_reqheight(self) -> int:
        return _require_peer(self).requested_height

    def winfo_x(self) -> int:
        return _require_peer(self).x

    def winfo_y(self) -> int:
        return _require_peer(self).y

    def winfo_rootx(self) -> int:
        return _require_peer(self).get_screen_position()[0]

    def winfo_rooty(self) -> int:
        return _require_peer(self).get_screen_position()[1]

    def winfo_pointerxy(self) -> tuple[int, int]:
        return user_input.pointer_position

    def winfo_pointerx(self) -> int:
        return user_input.pointer_position[0]

    def winfo_pointery(self) -> int:
        return user_input.pointer_position[1]

    def winfo_rgb(self, color: object) -> tuple[int, int, int]:
        _require_peer(self)
        return parse_color(color)

    def winfo_pixels(self, number: object) -> int:
        return parse_pixels(number)

    def winfo_fpixels(self, number: object) -> float:
        return parse_distance(number)

    def winfo_screenwidth(self) -> int:
        return SCREEN_WIDTH

    def winfo_screenheight(self) -> int:
        return SCREEN_HEIGHT

    def winfo_screenmmwidth(self) -> int:
        return round(SCREEN_WIDTH / PIXELS_PER_UNIT["m"])

    def winfo_screenmmheight(self) -> int:
        return round(SCREEN_HEIGHT / PIXELS_PER_UNIT["m"])

    def winfo_depth(self) -> int:
        return 24

    def winfo_visual(self) -> str:
        return "truecolor"

    def winfo_vrootx(self) -> int:
        return 0

    winfo_ismapped = winfo_viewable
    winfo_screendepth, winfo_screenvisual = winfo_depth, winfo_visual
    winfo_vrootwidth, winfo_vrootheight = winfo_screenwidth, winfo_screenheight
    winfo_vrooty = winfo_vrootx


add_unsupported_methods(
    WindowInfoMethods,
    """winfo_atom winfo_atomname winfo_cells winfo_colormapfull winfo_interps winfo_pathname
    winfo_screen winfo_screencells winfo_server winfo_visualid winfo_visualsavailable""",
)
