"""What all windows share: their DOM container, rendering, the keyboard focus and the grab."""

from collections.abc import Callable
from functools import partial
from typing import Any

from framelab.core.i18n import gettext

from . import browser
from .dom import Node
from .dom_listeners import release_listeners
from .event_loop import loop
from .events import EventType, create_event
from .style_sheet import STYLE_SHEET

# `peer.Peer`, whose module imports this one.
type Peer = Any

SCREEN_WIDTH, SCREEN_HEIGHT = 1440, 900


class Desktop:
    def __init__(self) -> None:
        self.peers_by_id: dict[int, Peer] = {}
        self._last_id = 0
        self._node: Node | None = None
        self._is_listening = False
        self.mount_listeners: list[Callable[[], None]] = []
        # Ordered sets.
        self._dirty_peers: dict[Peer, None] = {}
        # The peers whose container is not their parent, and so is not their element's either.
        self.foreign_content: dict[Peer, None] = {}
        self._removed_nodes: list[Node] = []
        self.focus: Peer | None = None
        self._is_focus_dirty = False
        self.grab: Peer | None = None
        self.dialog_count = 0
        self.clipboard: str | None = None

    def allocate_id(self) -> int:
        self._last_id += 1
        return self._last_id

    def get_node(self) -> Node:
        """Return the container of all windows. It replaces the stage's default canvas."""
        if self._node is None:
            document = browser.window.document
            if default_canvas := document.querySelector("body > canvas#canvas:only-child"):
                default_canvas.remove()
            style = Node("style", None)
            style.set_html(STYLE_SHEET)
            document.head.append(style.element)
            self._node = Node(
                "div",
                None,
                {"class": "tk-desktop", "data-empty-text": gettext("The window is closed.")},
            )
            document.body.append(self._node.element)
        if not self._is_listening:
            self._is_listening = True
            for listener in self.mount_listeners:
                listener()
        return self._node

    def stop_listening_if_empty(self) -> None:
        """Lets the program finish once it has no widget and no dialog."""
        if not (self.peers_by_id or self.dialog_count):
            self._is_listening = False
            release_listeners()

    def get_windows(self) -> list[Peer]:
        return [peer for peer in self.peers_by_id.values() if peer.is_toplevel and peer.is_mapped]

    def remove_peer(self, peer: Peer) -> None:
        window = peer.toplevel
        del self.peers_by_id[peer.id]
        self._dirty_peers.pop(peer, None)
        if peer.node and (peer.is_toplevel or not (peer.parent and peer.parent.is_destroyed)):
            self._removed_nodes.append(window.frame if peer.is_toplevel else peer.node)
            browser.hooks.request_paint(self._render)
        if self.grab is peer:
            self.set_grab(None)
        if window.last_focus is peer:
            window.last_focus = window
        if self.focus is peer:
            self.focus = None
            self.set_focus(window)
        self.stop_listening_if_empty()

    def track_container(self, peer: Peer) -> None:
        if peer.manager and peer.manager.container is not peer.parent:
            self.foreign_content[peer] = None
        else:
            self.foreign_content.pop(peer, None)

    def schedule_foreign_content(self) -> None:
        self._dirty_peers |= self.foreign_content

    def schedule_render(self, peer: Peer) -> None:
        if peer not in self._dirty_peers and not peer.is_destroyed:
            self._dirty_peers[peer] = None
            browser.hooks.request_paint(self._render)

    def _render(self) -> None:
        while self._removed_nodes:
            self._removed_nodes.pop().element.remove()
        peers, self._dirty_peers = self._dirty_peers, {}
        # Parents go first, as content may measure itself. Of siblings, the newest goes first, so
        # that `attach_node` finds each successor at once.
        for peer in sorted(peers, key=lambda peer: (peer.path.rstrip(".").count("."), -peer.id)):
            if (peer.is_mapped or peer.node) and not peer.is_destroyed:
                peer.render()
        if self._is_focus_dirty:
            self._render_focus()

    # Focus and grab.

    def get_key_target(self) -> Peer | None:
        if self.focus and self.focus.toplevel.is_mapped and self.accepts_input(self.focus):
            return self.focus if self.focus.is_viewable else self.focus.toplevel
        windows = list(filter(self.accepts_input, self.get_windows()))
        return windows[-1].toplevel.last_focus if windows else None

    def set_focus(self, peer: Peer) -> None:
        if peer.is_destroyed:
            return
        old_peer, self.focus = self.focus, peer
        peer.toplevel.last_focus = peer
        self.restore_dom_focus()
        if old_peer is peer:
            return
        is_new_window = not old_peer or old_peer.toplevel is not peer.toplevel
        if old_peer:
            self._post_focus_events(EventType.FocusOut, old_peer, is_new_window)
        self._post_focus_events(EventType.FocusIn, peer, is_new_window)

    def _post_focus_events(self, event_type: EventType, peer: Peer, is_new_window: bool) -> None:
        def dispatch(target: Peer) -> None:
            if not target.is_destroyed:
                target.dispatch_event(create_event(event_type))

        peer.schedule_render()
        if is_new_window and not peer.is_toplevel:
            loop.post_event(partial(dispatch, peer.toplevel))
        loop.post_event(partial(dispatch, peer))

    def restore_dom_focus(self) -> None:
        self._is_focus_dirty = True
        browser.hooks.request_paint(self._render)

    def _render_focus(self) -> None:
        if self.dialog_count or not (self.focus and self.focus.is_viewable):
            return
        self._is_focus_dirty = False
        active_element = browser.window.document.activeElement
        owner = active_element and active_element.closest(".tk-widget")
        if owner and owner == self.focus.element:
            return
        if node := self.focus.get_focus_node():
            node.element.focus({"preventScroll": True})
        elif owner:
            active_element.blur()

    def set_grab(self, peer: Peer | None) -> None:
        self.grab = peer
        self.render_windows()

    def render_windows(self) -> None:
        for window in self.get_windows():
            window.schedule_render()

    def accepts_input(self, peer: Peer) -> bool:
        if peer.is_destroyed or self.dialog_count:
            return False
        return not self.grab or self.grab in peer.walk_ancestors()


desktop = Desktop()
