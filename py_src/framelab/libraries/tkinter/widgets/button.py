"""`Button`, `Checkbutton` and `Radiobutton`."""

from collections.abc import Callable
from typing import Any

from ..colors import to_css_color
from ..desktop import desktop
from ..dom import Node
from ..event_loop import loop
from ..events import Event, EventType
from ..options import Option, choice, optional, parse_relief
from ..tcl_values import parse_boolean, parse_int
from ..variable_store import Cell, get_cell
from ..widget import Widget
from ..widget_options import IMAGE, VARIABLE, create_table
from .caption import CAPTION_OPTIONS, CaptionPeer

FLASH_INTERVAL_MS = 50
# The width of a native checkbox or radio button with its margins, in `style_sheet`.
INDICATOR_WIDTH_PX = 20

_PRESSABLE_OPTIONS = create_table(
    "command", CAPTION_OPTIONS, overrelief=Option("", optional(parse_relief))
)
_TOGGLE_OPTIONS = create_table(
    "variable",
    _PRESSABLE_OPTIONS,
    indicatoron=Option(1, parse_boolean),
    offrelief=Option("raised", parse_relief),
    selectcolor=Option("#ffffff", optional(to_css_color)),
    selectimage=IMAGE,
    tristateimage=IMAGE._replace(is_supported=False),
    tristatevalue=Option(""),
)


class PressablePeer(CaptionPeer):
    is_interactive = True
    is_hovered = False

    def invoke(self) -> Any:
        return "" if self.is_disabled else self.invoke_command("command")

    def flash(self) -> None:
        if not self.is_disabled:
            for state in ("active", "normal") * 2:
                self.values["state"] = state
                self.schedule_render()
                loop.sleep(FLASH_INTERVAL_MS)

    def read_dom_event(self, dom_event: Any) -> Callable[[], object] | None:
        return self.invoke if dom_event.type == "click" else None

    def consumes_key(self, event: Event) -> bool:
        """Enter clicks a native button, and not Tk's. Programs bind it to the same command."""
        return event.keysym == "Return" and self.has_key_binding(event)

    def run_default_action(self, event: Event) -> None:
        if event.type in (EventType.Enter, EventType.Leave):
            self.is_hovered = event.type is EventType.Enter
            self.schedule_render()

    def get_relief(self) -> str:
        return str((self.is_hovered and self.values["overrelief"]) or self.values["relief"])


class ButtonPeer(PressablePeer):
    class_name = "Button"
    option_table = create_table(
        "",
        _PRESSABLE_OPTIONS,
        default=Option(
            "disabled", choice("default", "active", "disabled", "normal"), has_effect=False
        ),
        padx="3m",
        pady="1m",
        relief="raised",
        repeatdelay=Option(0, parse_int, is_supported=False),
        repeatinterval=Option(0, parse_int, is_supported=False),
    )

    def measure_caption(self) -> tuple[int, int]:
        """Tk leaves a pixel on each side, by which the caption moves when it is pressed."""
        width, height = super().measure_caption()
        return width + 2, height + 2

    def create_content(self, node: Node) -> None:
        self.control = Node("button", node, {"type": "button"})
        self.create_caption(self.control)

    def get_caption_style(self) -> dict[str, object]:
        return super().get_caption_style() | {
            "--active-background": self.values["activebackground"],
            "--active-foreground": self.values["activeforeground"],
        }


class TogglePeer(PressablePeer):
    """A caption with an `<input>`, which is selected while the variable has a certain value."""

    input_type = ""
    selected_value_option = ""
    # The caption's share of the line height that Tk gives the indicator.
    indicator_scale = 1.0

    @property
    def cell(self) -> Cell:
        cell: Cell = self.values["variable"] or get_cell(self.path)
        return cell

    @property
    def is_selected(self) -> bool:
        cell = self.cell
        return cell.value is not None and cell.text == self.values[self.selected_value_option]

    def apply_options(self, changed: set[str]) -> None:
        if "variable" in changed:
            self.values["variable"] = self.cell
            self.watch_variable("variable", self.refresh)
            self.initialize_variable()
        super().apply_options(changed)

    def initialize_variable(self) -> None:
        if self.cell.value is None:
            self.cell.write_value(self.raw_values.get("offvalue", ""))

    def select(self) -> None:
        self.cell.write_value(self.raw_values[self.selected_value_option])

    def deselect(self) -> None:
        raise NotImplementedError

    def toggle(self) -> None:
        if self.is_selected and self.input_type == "checkbox":
            self.deselect()
        else:
            self.select()

    def invoke(self) -> Any:
        if not self.is_disabled:
            self.toggle()
        return super().invoke()

    def read_dom_event(self, dom_event: Any) -> Callable[[], object] | None:
        """A click on the label is followed by one on the input."""
        if dom_event.type != "click" or dom_event.target.tagName != "INPUT":
            return None
        # The browser has changed the inputs already, and a binding may prevent `invoke`.
        for peer in desktop.peers_by_id.values():
            if isinstance(peer, TogglePeer) and peer.cell is self.cell:
                peer.schedule_render()
        return self.invoke

    def get_image(self) -> Any:
        return (self.is_selected and self.values["selectimage"]) or self.values["image"]

    def measure_caption(self) -> tuple[int, int]:
        width, height = super().measure_caption()
        if not self.values["indicatoron"]:
            return width, height
        indicator_width = int(self.font.linespace * self.indicator_scale) + self.font.measure("0")
        return width + max(indicator_width, INDICATOR_WIDTH_PX), height

    def create_content(self, node: Node) -> None:
        label = Node("label", node)
        self.control = Node("input", label, {"type": self.input_type})
        self.create_caption(label)

    def get_relief(self) -> str:
        if self.values["indicatoron"]:
            return super().get_relief()
        return "sunken" if self.is_selected else str(self.values["offrelief"])

    def get_style(self) -> dict[str, object]:
        style = super().get_style()
        if self.is_selected and not self.values["indicatoron"] and self.values["selectcolor"]:
            style["--background"] = self.values["selectcolor"]
        return style

    def render(self) -> None:
        super().render()
        assert self.control
        select_color = self.values["selectcolor"]
        self.control.set_style(
            {"accent-color": None if select_color == "#ffffff" else select_color}
        )
        overlay_class = None if self.values["indicatoron"] else "tk-overlay"
        self.control.set_attributes({"class": overlay_class})
        self.control.element.checked = self.is_selected


class CheckbuttonPeer(TogglePeer):
    class_name = "Checkbutton"
    input_type, selected_value_option, indicator_scale = "checkbox", "onvalue", 0.8
    option_table = create_table("", _TOGGLE_OPTIONS, offvalue=Option("0"), onvalue=Option("1"))

    def deselect(self) -> None:
        self.cell.write_value(self.raw_values["offvalue"])


class RadiobuttonPeer(TogglePeer):
    class_name = "Radiobutton"
    input_type, selected_value_option = "radio", "value"
    option_table = create_table(
        "", _TOGGLE_OPTIONS, value=Option(""), variable=VARIABLE._replace(default="selectedButton")
    )

    @property
    def is_selected(self) -> bool:
        """Tk shows a mixed state for `tristatevalue`, which a native radio button lacks."""
        return super().is_selected and self.cell.text != self.values["tristatevalue"]

    def deselect(self) -> None:
        if self.is_selected:
            self.cell.write_value("")

    def render(self) -> None:
        assert self.get_node() and self.control
        # The arrow keys move between the inputs that share a name.
        self.control.set_attributes({"name": self.cell.name})
        super().render()


class _PressableMethods(Widget):
    def flash(self) -> None:
        self._require_peer().flash()

    def invoke(self) -> Any:
        result = self._require_peer().invoke()
        return "None" if result is None else result


class Button(_PressableMethods):
    _peer_class = ButtonPeer


class _ToggleMethods(_PressableMethods):
    def select(self) -> None:
        self._require_peer().select()

    def deselect(self) -> None:
        self._require_peer().deselect()


class Checkbutton(_ToggleMethods):
    _peer_class = CheckbuttonPeer

    def toggle(self) -> None:
        self._require_peer().toggle()


class Radiobutton(_ToggleMethods):
    _peer_class = RadiobuttonPeer
