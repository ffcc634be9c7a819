"""`Notebook`: shows one of its children at a time, under a row of tabs."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ..dom import Node, escape_html, format_element, get_font_style
from ..errors import TclError
from ..geometry.layout import Layout, show_child
from ..options import Option, choice, merge_options
from ..peer import Peer
from ..tcl_values import parse_int, parse_pixels, to_string
from ..unsupported import add_unsupported_methods
from ..widget_options import create_table
from .themed import ThemedPeer, Widget, create_appearance, create_themed_table

TAB_PADDING_PX = 5
_TAB_OPTIONS = create_table(
    "text",
    compound=Option("", has_effect=False),
    image=Option("", is_supported=False),
    padding=Option("0", has_effect=False),
    state=Option("normal", choice("state", "normal", "disabled", "hidden")),
    sticky=Option("nesw", lambda value: sorted(to_string(value)), has_effect=False),
    underline=Option(-1, parse_int, has_effect=False),
)


class TabLayout(Layout):
    name = "notebook"

    def __init__(self, container: Peer) -> None:
        super().__init__(container)
        self.selected_child: Peer | None = None

    def select_child(self, child: Peer | None) -> None:
        if child is not self.selected_child:
            self.selected_child = child
            self.container.send_virtual_event("NotebookTabChanged")
            self.schedule_update()

    def schedule_update(self) -> None:
        """Also moves the selection off a tab that is no longer available."""
        super().schedule_update()
        self.container.schedule_render()
        available = [child for child, tab in self.children.items() if tab["state"] == "normal"]
        if self.selected_child not in available:
            self.select_child(next(iter(available), None))

    def measure_content(self) -> tuple[int, int]:
        values, font = self.container.values, self.container.font
        tab_widths = [
            font.measure(tab["text"]) + 4 * TAB_PADDING_PX for tab in self.children.values()
        ]
        width = values["width"] or max(child.requested_width for child in self.children)
        height = values["height"] or max(child.requested_height for child in self.children)
        return max(width, sum(tab_widths)), height

    def arrange_children(self, left: int, top: int, width: int, height: int) -> None:
        for child in list(self.children):
            show_child(child, left, top, width * (child is self.selected_child), height)


class NotebookPeer(ThemedPeer, Peer):
    class_name = "TNotebook"
    is_interactive = True
    appearance_table = create_appearance(create_table("background borderwidth font foreground"))
    option_table = create_themed_table(
        appearance_table, "padding", height=Option(0, parse_pixels), width=Option(0, parse_pixels)
    )

    @property
    def layout(self) -> TabLayout:
        return TabLayout.get_instance(self)

    @property
    def tab_height(self) -> int:
        return self.font.linespace + 2 * TAB_PADDING_PX

    def apply_options(self, changed: set[str]) -> None:
        super().apply_options(changed)
        self.schedule_layouts()

    def get_content_insets(self) -> tuple[int, int, int, int]:
        left, top, right, bottom = (length + self.inset for length in self.values["padding"])
        return left, top + self.tab_height, right, bottom

    def find_child(self, tab_id: object) -> Peer:
        """`tab_id` is a position, a child or `current`."""
        text, children = to_string(tab_id), list(self.layout.children)
        if text == "current" and self.layout.selected_child:
            return self.layout.selected_child
        if text.removeprefix("-").isdecimal():
            if not 0 <= int(text) < len(children):
                raise TclError(f"Slave index {text} out of bounds")
            return children[int(text)]
        for child in children:
            if child.path == text:
                return child
        raise TclError(f"{text} is not managed by {self.path}")

    def configure_tab(self, child: Peer, options: dict[str, Any]) -> None:
        defaults = {name: option.default for name, option in _TAB_OPTIONS.options.items()}
        changes = {name: raw for name, (raw, _) in _TAB_OPTIONS.parse_options(options).items()}
        tab = self.layout.children.get(child, defaults) | changes
        self.layout.add_child(child, tab | {"text": to_string(tab["text"])})

    def read_dom_event(self, dom_event: Any) -> Callable[[], object] | None:
        if dom_event.type == "click" and (index := dom_event.target.getAttribute("data-tab")):
            return partial(self.layout.select_child, self.find_child(index))
        return None

    def create_content(self, node: Node) -> None:
        self._tabs = Node("div", node, {"class": "tk-tabs", "role": "tablist"})

    def get_relief(self) -> str:
        return "themed"

    def get_style(self) -> dict[str, object]:
        return super().get_style() | {"--border-inset": f"{self.tab_height - 1}px 0 0"}

    def render(self) -> None:
        super().render()
        self._tabs.set_style(
            get_font_style(self.font) | {"height": self.tab_height, "z-index": "1"}
        )
        self._tabs.set_html(
            "".join(
                format_element(
                    "button",
                    {
                        "role": "tab",
                        "aria-selected": str(child is self.layout.selected_child).lower(),
                        "data-tab": index,
                        "disabled": "" if tab["state"] == "disabled" else None,
                    },
                    escape_html(tab["text"]),
                )
                for index, (child, tab) in enumerate(self.layout.children.items())
                if tab["state"] != "hidden"
            )
        )


class Notebook(Widget):
    _peer_class = NotebookPeer

    def add(self, child: object, **kw: Any) -> None:
        peer = self._require_peer()
        peer.configure_tab(peer.app.get_peer(child), merge_options({"state": "normal"}, kw))

    def insert(self, pos: object, child: object, **kw: Any) -> None:
        peer, index = self._require_peer(), Notebook.index(self, pos)
        child_peer = peer.app.get_peer(child)
        peer.configure_tab(child_peer, merge_options(None, kw))
        peer.layout.move_child(child_peer, index)

    def forget(self, tab_id: object) -> None:  # type: ignore[override]
        self._require_peer().find_child(tab_id).set_manager(None)

    def hide(self, tab_id: object) -> None:
        Notebook.tab(self, tab_id, state="hidden")

    def index(self, tab_id: object) -> int:
        peer = self._require_peer()
        children = list(peer.layout.children)
        return len(children) if tab_id == "end" else children.index(peer.find_child(tab_id))

    def select(self, tab_id: object = None) -> str:
        peer = self._require_peer()
        if tab_id is None:
            return str(peer.layout.selected_child.path) if peer.layout.selected_child else ""
        child = peer.find_child(tab_id)
        if peer.layout.children[child]["state"] != "disabled":
            peer.configure_tab(child, {"state": "normal"})
            peer.layout.select_child(child)
        return ""

    def tab(self, tab_id: object, option: str | None = None, **kw: Any) -> Any:
        peer = self._require_peer()
        child = peer.find_child(tab_id)
        if kw:
            return peer.configure_tab(child, merge_options(None, kw))
        options = peer.layout.children[child]
        return options[_TAB_OPTIONS.resolve_name(option)] if option else dict(options)

    def tabs(self) -> tuple[str, ...]:
        return tuple(child.path for child in self._require_peer().layout.children)


add_unsupported_methods(Notebook, "enable_traversal")
