"""A window: its size, its title bar and its close button."""

from typing import Any

from framelab.core.i18n import gettext

from ..commands import Callback
from ..desktop import SCREEN_HEIGHT, SCREEN_WIDTH, desktop
from ..dom import Node, escape_html
from ..dom_listeners import add_listener
from ..event_loop import loop
from ..options import Option
from ..peer import Peer
from ..widget_options import create_table
from .frame import FRAME_OPTIONS, FramePeer

EMPTY_WINDOW_SIZE_PX = 200


class ToplevelPeer(FramePeer):
    class_name = "Toplevel"
    is_toplevel = True
    option_table = create_table(
        "",
        FRAME_OPTIONS,
        class_="Toplevel",
        menu=Option(""),
        screen=Option("", is_supported=False),
        use=Option("", is_supported=False),
    )

    def initialize(self) -> None:
        self.title: str = self.parent.toplevel.title if self.parent else "tk"
        self.state = "normal"
        self.icon_name = ""
        self.last_focus: Peer = self
        self.requested_width = self.requested_height = EMPTY_WINDOW_SIZE_PX
        self.explicit_size: tuple[int, int] | None = None
        # Only reported to the program. Windows are shown side by side.
        self.screen_position = (0, 0)
        self.min_size, self.max_size = (1, 1), (0, 0)
        self.resizable = (1, 1)
        self.has_title_bar = True
        self.transient_master: Any = None
        self.attributes: dict[str, Any] = {"alpha": 1.0, "topmost": 0, "zoomed": 0, "fullscreen": 0}
        self.protocols: dict[str, Callback] = {"WM_DELETE_WINDOW": lambda: self.widget.destroy()}
        self.on_request()

    def on_request(self) -> None:
        loop.call_when_idle(self._update_window)

    def _update_window(self) -> None:
        if self.is_destroyed or self.id not in desktop.peers_by_id:
            return
        size = self.explicit_size or (self.requested_width, self.requested_height)
        if self.state == "zoomed" or self.attributes["zoomed"] or self.attributes["fullscreen"]:
            size = (SCREEN_WIDTH, SCREEN_HEIGHT)
        width, height = (
            max(min(length, maximum or length), minimum, 1)
            for length, minimum, maximum in zip(size, self.min_size, self.max_size, strict=True)
        )
        self.set_geometry(*self.screen_position, width, height)
        is_shown = self.state in ("normal", "zoomed")
        if is_shown and not self.is_mapped and self.has_title_bar:
            desktop.set_focus(self.last_focus)
        self.set_mapped(is_shown)

    def request_close(self) -> None:
        if not self.is_destroyed:
            default_action = self.widget.destroy
            loop.run_callback(self.protocols.get("WM_DELETE_WINDOW", default_action))

    def attach_node(self, node: Node) -> None:
        self.frame = Node("div", desktop.get_node(), {"class": "tk-window", "role": "group"})
        self._title_bar = Node("div", self.frame, {"class": "tk-title-bar"})
        self._title = Node("span", self._title_bar)
        close_button = Node("button", self._title_bar, {"aria-label": gettext("Close")})
        close_button.set_html("×")
        add_listener(close_button.element, "click", lambda _: loop.post_event(self.request_close))
        self._menu_node = Node("div", self.frame, {"class": "tk-menu-bar"})
        self._menu_bar: Any = None
        self.frame.element.append(node.element)

    def render(self) -> None:
        super().render()
        grab = desktop.grab
        is_blocked = grab and grab.toplevel is not self and not desktop.accepts_input(self)
        self.frame.set_attributes({"aria-label": self.title})
        style = {"order": str(self.id), "opacity": str(self.attributes["alpha"])}
        self.frame.set_style({"width": self.width, **style})
        self.frame.set_flag("hidden", not self.is_mapped)
        self.frame.set_flag("inert", is_blocked or desktop.dialog_count)
        self._title_bar.set_flag("hidden", not self.has_title_bar)
        self._title.set_html(escape_html(self.title))
        menu: Any = self.app.peers.get(self.values["menu"])
        self._menu_node.set_flag("hidden", not menu)
        if menu:
            self._menu_bar = self._menu_bar or menu.create_menu_bar(self._menu_node, self)
            self._menu_bar.render(menu)
