"""`Spinbox`: an entry with arrows that step through numbers or a list of values."""

from collections.abc import Callable
from functools import partial
from typing import Any

from framelab.core.i18n import gettext

from ..colors import to_css_color
from ..cursors import parse_cursor
from ..dom import Node
from ..errors import TclError
from ..events import Event, EventType
from ..options import Option, parse_relief
from ..tcl_values import parse_boolean, parse_choice, parse_float, split_list, to_string
from ..unsupported import add_unsupported_methods
from ..user_input import user_input
from ..widget_options import DEFAULT_BACKGROUND, create_table
from .entry import ENTRY_OPTIONS, EntryMethods, EntryPeer
from .scale import count_decimals

ARROW_WIDTH_PX = 16


def parse_values(value: object) -> list[str]:
    return [to_string(word) for word in split_list(value)]


class SpinboxPeer(EntryPeer):
    class_name = "Spinbox"
    button_width = ARROW_WIDTH_PX
    option_table = create_table(
        "activebackground command repeatinterval",
        ENTRY_OPTIONS,
        buttonbackground=Option(DEFAULT_BACKGROUND, to_css_color),
        buttoncursor=Option("", parse_cursor),
        buttondownrelief=Option("raised", parse_relief, has_effect=False),
        buttonuprelief=Option("raised", parse_relief, has_effect=False),
        format=Option(""),
        from_=Option(0.0, parse_float),
        increment=Option(1.0, parse_float),
        repeatdelay=400,
        to=Option(0.0, parse_float),
        values=Option("", parse_values),
        wrap=Option(0, parse_boolean),
    )

    def apply_options(self, changed: set[str]) -> None:
        super().apply_options(changed)
        self.apply_range(changed)

    def apply_range(self, changed: set[str]) -> None:
        """Bring the text into the new range."""
        values = self.values
        if values["from"] > values["to"]:
            raise TclError("-to value must be greater than -from value")
        if values["values"]:
            if "values" in changed:
                self.set_text(values["values"][0])
        elif changed & {"from", "to"} and values["from"] != values["to"]:
            self.set_text(self._step_number(0))

    def _step_number(self, step: int) -> str:
        low, high, increment = (self.values[name] for name in ("from", "to", "increment"))
        try:
            number = parse_float(self.text) + step * increment
        except TclError:
            number = low
        if step and self.values["wrap"] and not low - 1e-9 <= number <= high + 1e-9:
            number = low if number > high else high
        number_format: str = self.values["format"] or f"%.{count_decimals(increment)}f"
        return number_format % float(min(max(number, low), high))

    def _step_choice(self, step: int) -> str:
        choices: list[str] = self.values["values"]
        index = choices.index(self.text) + step if self.text in choices else 0
        last_index = len(choices) - 1
        return choices[
            index % len(choices) if self.values["wrap"] else min(max(index, 0), last_index)
        ]

    def step_value(self, step: int) -> None:
        if self.is_disabled:
            return
        if self.values["values"]:
            self.set_text(self._step_choice(step))
        elif self.values["from"] != self.values["to"]:
            self.set_text(self._step_number(step))
        self.invoke_command("command")

    def run_default_action(self, event: Event) -> None:
        if event.type is EventType.FocusIn:
            user_input.listen_for_keys()
        elif event.type is EventType.KeyPress and event.keysym in ("Up", "Down"):
            self.step_value(1 if event.keysym == "Up" else -1)
        else:
            super().run_default_action(event)

    def read_dom_event(self, dom_event: Any) -> Callable[[], object] | None:
        if dom_event.type == "click" and (step := dom_event.target.getAttribute("data-step")):
            return partial(self.step_value, int(step))
        return super().read_dom_event(dom_event)

    def create_content(self, node: Node) -> None:
        super().create_content(node)
        attributes = {"class": "tk-arrow", "type": "button", "tabindex": -1}
        self._arrows = [
            Node("button", node, {**attributes, "data-step": step, "aria-label": label})
            for step, label in ((1, gettext("Increase")), (-1, gettext("Decrease")))
        ]

    def render(self) -> None:
        super().render()
        style = {
            "background": self.values["buttonbackground"],
            "cursor": self.values["buttoncursor"],
        }
        for arrow in self._arrows:
            arrow.set_style(style)


class Spinbox(EntryMethods):
    _peer_class = SpinboxPeer

    def invoke(self, element: object) -> str:
        name = parse_choice(element, ("none", "buttondown", "buttonup"), "element")
        if name != "none":
            self._require_peer().step_value(1 if name == "buttonup" else -1)
        return ""


add_unsupported_methods(Spinbox, "identify scan selection selection_element")
