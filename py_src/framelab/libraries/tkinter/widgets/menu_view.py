"""Shows menus: as a window's menu bar, and as popups inside a window."""

from functools import partial
from typing import Any

from ..desktop import desktop
from ..dom import Node, escape_html, format_element, format_style, get_font_style
from ..dom_listeners import add_document_listener, add_listener
from ..event_loop import loop
from ..fonts import resolve_font
from ..peer import Peer

_FOCUS_STEPS = {"ArrowDown": 1, "ArrowUp": -1}
_ROLES = {"checkbutton": "menuitemcheckbox", "radiobutton": "menuitemradio"}


def _get_menu_style(menu: Peer) -> dict[str, object]:
    return get_font_style(menu.font) | {
        "background": menu.values["background"],
        "color": menu.values["foreground"],
        "cursor": menu.values["cursor"],
        "--active-background": menu.values["activebackground"],
        "--active-foreground": menu.values["activeforeground"],
        "--disabled-foreground": menu.values["disabledforeground"],
    }


def _format_entry(index: int, entry: Any, is_popup: bool) -> str:
    if entry.kind in ("separator", "tearoff"):
        return "<hr>" if is_popup and entry.kind == "separator" else ""
    values, is_cascade = entry.values, entry.kind == "cascade"
    style = {"background": values["background"], "color": values["foreground"]}
    attributes = {
        "type": "button",
        "role": _ROLES.get(entry.kind, "menuitem") if is_popup else None,
        "aria-checked": None if entry.is_selected is None else str(entry.is_selected).lower(),
        "aria-haspopup": "menu" if is_cascade else None,
        "data-index": index,
        "disabled": "" if values["state"] == "disabled" else None,
        "style": format_style(
            style | {"font": values["font"] and resolve_font(values["font"]).css}
        ),
    }
    html = escape_html(values["label"])
    if image := values["image"]:
        html = format_element("img", {"src": image._get_data_url(), "alt": ""}) + html
    if is_popup and (hint := "▸" if is_cascade else values["accelerator"]):
        html += f"<kbd>{escape_html(hint)}</kbd>"
    return format_element("button", attributes, html)


def _render_entries(node: Node, menu: Any, is_popup: bool) -> None:
    node.set_html("".join(_format_entry(*pair, is_popup) for pair in enumerate(menu.entries)))


class Popups:
    """The open menus: one, and the chain of its open submenus."""

    def __init__(self) -> None:
        self._nodes: list[Node] = []

    def open_at_screen_position(self, menu: Peer, x: int, y: int, window: Any = None) -> None:
        window = window or (desktop.focus or menu).toplevel
        left, top = window.get_screen_position()
        window.render()
        self.open_menu(menu, window, x - left, y - top + window.element.offsetTop)

    def open_menu(self, menu: Any, window: Any, x: float, y: float, level: int = 0) -> None:
        """`x` and `y` are relative to the frame of `window`, which includes its title bar."""
        self.close_menus(level)
        menu.invoke_command("postcommand")
        node = Node("div", window.frame, {"class": "tk-menu", "role": "menu"})
        node.set_style(_get_menu_style(menu) | {"left": x, "top": y})
        _render_entries(node, menu, is_popup=True)
        self._nodes.append(node)
        element = node.element
        add_listener(element, "click", partial(self.on_click, menu, window, level + 1))
        add_listener(element, "keydown", self._on_key_down)
        add_document_listener("pointerdown", self._on_pointer_down)
        # The stage is cropped to the desktop, which must grow around the popup.
        frame = window.frame.element
        right = frame.offsetLeft + x + element.offsetWidth + 4
        bottom = frame.offsetTop + y + element.offsetHeight + 4
        desktop.get_node().set_style({"min-width": right, "min-height": bottom})
        if first_button := element.querySelector("button:enabled"):
            first_button.focus()

    def close_menus(self, level: int = 0) -> None:
        if len(self._nodes) <= level:
            return
        while len(self._nodes) > level:
            self._nodes.pop().element.remove()
        if not level:
            desktop.get_node().set_style({})
            desktop.restore_dom_focus()

    def on_click(self, menu: Any, window: Any, level: int, dom_event: Any) -> None:
        """`level` is that of the popup which a cascade opens: 0 for a click in a menu bar."""
        button = dom_event.target.closest("[data-index]")
        if not button or (index := int(button.getAttribute("data-index"))) >= len(menu.entries):
            return
        entry = menu.entries[index]
        if submenu := menu.app.peers.get(entry.values.get("menu")):
            box, frame = (
                button.getBoundingClientRect(),
                window.frame.element.getBoundingClientRect(),
            )
            x, y = (box.right, box.top) if level else (box.left, box.bottom)
            open_submenu = partial(self.open_menu, submenu, window, x - frame.left, y - frame.top)
            loop.post_event(lambda: submenu.is_destroyed or open_submenu(level))
        else:
            self.close_menus()
            loop.post_event(entry.invoke)

    def _on_pointer_down(self, dom_event: Any) -> None:
        if self._nodes and not dom_event.target.closest(".tk-menu"):
            self.close_menus()

    def _on_key_down(self, dom_event: Any) -> None:
        dom_event.stopPropagation()
        if dom_event.key in ("Escape", "ArrowLeft", "Tab"):
            self.close_menus()
        elif dom_event.key in _FOCUS_STEPS:
            buttons = list(dom_event.target.parentElement.querySelectorAll("button:enabled"))
            index = buttons.index(dom_event.target) + _FOCUS_STEPS[dom_event.key]
            buttons[index % len(buttons)].focus()


class MenuBar:
    def __init__(self, node: Node, window: Peer) -> None:
        self._node, self._window = node, window
        add_listener(node.element, "click", self._on_click)

    def _on_click(self, dom_event: Any) -> None:
        if menu := self._window.app.peers.get(self._window.values["menu"]):
            popups.on_click(menu, self._window, 0, dom_event)

    def render(self, menu: Peer) -> None:
        self._node.set_style(_get_menu_style(menu))
        _render_entries(self._node, menu, is_popup=False)


popups = Popups()
