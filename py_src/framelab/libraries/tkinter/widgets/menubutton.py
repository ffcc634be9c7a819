"""`Menubutton`, and `OptionMenu`, whose list is a native `<select>`."""

from collections.abc import Callable
from typing import Any

from ..commands import Callback
from ..desktop import desktop
from ..dom import Node, escape_html, format_element
from ..errors import TclError
from ..options import Option, choice
from ..tcl_values import parse_boolean
from ..widget import Widget
from ..widget_options import create_table
from .caption import CAPTION_OPTIONS, CaptionPeer
from .menu import Menu
from .menu_view import popups

INDICATOR_WIDTH_PX = 27
DIRECTION = Option(
    "below", choice("direction", "above", "below", "flush", "left", "right"), has_effect=False
)


def render_choices(select: Node, labels: dict[int, str], selected_label: str) -> None:
    """Fill `select` with an option for each of `labels`, whose keys become the values."""
    options = [format_element("option", {"value": i}, escape_html(labels[i])) for i in labels]
    select.set_html("".join(options))
    texts = list(labels.values())
    select.element.selectedIndex = texts.index(selected_label) if selected_label in texts else -1


class MenubuttonPeer(CaptionPeer):
    class_name = "Menubutton"
    is_interactive = True
    option_table = create_table(
        "",
        CAPTION_OPTIONS,
        direction=DIRECTION,
        highlightthickness=0,
        indicatoron=Option(0, parse_boolean),
        menu=Option(""),
        padx=5,
        pady=4,
    )

    def get_padding(self) -> tuple[int, int, int, int]:
        left, top, right, bottom = super().get_padding()
        return left, top, right + INDICATOR_WIDTH_PX * self.values["indicatoron"], bottom

    def read_dom_event(self, dom_event: Any) -> Callable[[], object] | None:
        return self._open_menu if dom_event.type == "click" else None

    def _open_menu(self) -> None:
        if menu := self.app.peers.get(self.values["menu"]):
            x, y = self.get_screen_position()
            popups.open_at_screen_position(menu, x, y + self.height, self.toplevel)

    def create_content(self, node: Node) -> None:
        self._arrow = Node("span", node, {"class": "tk-arrow"})
        self.create_control(node)

    def create_control(self, node: Node) -> None:
        self.control = Node("button", node, {"type": "button", "aria-haspopup": "menu"})
        self.create_caption(self.control)

    def render(self) -> None:
        super().render()
        self._arrow.set_flag("hidden", not self.values["indicatoron"])


class Menubutton(Widget):
    _peer_class = MenubuttonPeer


class OptionMenuPeer(MenubuttonPeer):
    opens_select = True

    def _get_entries(self) -> list[Any]:
        menu: Any = self.app.peers.get(self.values["menu"])
        return menu.entries if menu else []

    def read_dom_event(self, dom_event: Any) -> Callable[[], object] | None:
        if dom_event.type != "change":
            return None
        self.schedule_render()
        desktop.restore_dom_focus()
        invoke: Callback = self._get_entries()[int(dom_event.target.value)].invoke
        return invoke

    def create_control(self, node: Node) -> None:
        self.create_caption(Node("div", node, {"aria-hidden": "true"}))
        self.control = Node("select", node, {"class": "tk-overlay"})

    def render(self) -> None:
        super().render()
        assert self.control
        labels = {
            index: entry.values["label"]
            for index, entry in enumerate(self._get_entries())
            if "label" in entry.values and entry.values["state"] != "disabled"
        }
        self.control.set_attributes({"aria-label": self.find_label_text()})
        render_choices(self.control, labels, self.values["text"])


class OptionCommand:
    """The command of one choice. Programs that refill a menu use it as `tkinter._setit`."""

    def __init__(self, var: Any, value: object, callback: Callback | None = None) -> None:
        self._variable, self._value, self._callback = var, value, callback

    def __call__(self, *args: object) -> None:
        self._variable.set(self._value)
        if self._callback:
            self._callback(self._value, *args)


class OptionMenu(Menubutton):
    _peer_class = OptionMenuPeer

    def __init__(
        self, master: Any, variable: Any, value: object, *values: object, **kwargs: Any
    ) -> None:
        command, name = kwargs.pop("command", None), kwargs.pop("name", None)
        if kwargs:
            raise TclError(f'unknown option "-{next(iter(kwargs))}"')
        appearance = {
            "borderwidth": 2,
            "highlightthickness": 2,
            "indicatoron": 1,
            "relief": "raised",
        }
        Widget.__init__(self, master, appearance, textvariable=variable, name=name)
        menu = Menu(self, name="menu", tearoff=0)
        self.menuname = str(menu)
        for choice_value in (value, *values):
            menu.add(
                "command",
                label=choice_value,
                command=OptionCommand(variable, choice_value, command),
            )
        self._tk_peer.configure({"menu": menu})

    def __getitem__(self, name: str) -> Any:
        return self.children["menu"] if name == "menu" else Widget.cget(self, name)
