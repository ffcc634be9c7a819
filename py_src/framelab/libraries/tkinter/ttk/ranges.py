"""Themed widgets that show a number or a range: `Scale`, `Scrollbar` and `Progressbar`."""

from typing import Any

from ..dom import Node
from ..event_loop import loop
from ..options import Option, choice
from ..peer import Peer
from ..tcl_values import parse_float, parse_int
from ..widget_options import create_table, parse_length
from ..widgets import scale, scrollbar
from .themed import ThemedPeer, Widget, create_appearance, create_themed_table

BAR_COLOR = "#2f6fd0"
DEFAULT_INTERVAL_MS = 50
INDETERMINATE_BAR_LENGTH_PX = 30


class ScalePeer(ThemedPeer, scale.ScalePeer):
    class_name = "TScale"
    appearance_table = create_appearance(
        scale.ScalePeer.option_table, borderwidth=0, resolution=0, showvalue=0, width=17
    )
    option_table = create_themed_table(
        appearance_table,
        "command from length variable",
        orient="horizontal",
        state=Option("normal"),
        to=Option(1.0, parse_float),
        value=Option(0, parse_float),
    )

    def apply_options(self, changed: set[str]) -> None:
        if "value" in changed:
            self.value = self.values["value"]
        super().apply_options(changed)

    def get_option(self, name: str) -> Any:
        return self.value if name == "value" else super().get_option(name)

    def format_value(self, value: float) -> str:
        return str(value)

    def notify_change(self) -> None:
        self.invoke_command("command", self.value)


class Scale(Widget, scale.Scale):
    _peer_class = ScalePeer

    def get(self) -> float:
        return float(self._require_peer().value)


class ScrollbarPeer(ThemedPeer, scrollbar.ScrollbarPeer):
    class_name = "TScrollbar"
    appearance_table = create_appearance(scrollbar.ScrollbarPeer.option_table, width=13)
    option_table = create_themed_table(appearance_table, "command orient")


class Scrollbar(Widget, scrollbar.Scrollbar):
    _peer_class = ScrollbarPeer


class ProgressbarPeer(ThemedPeer, Peer):
    class_name = "TProgressbar"
    appearance_table = create_appearance(
        create_table("background borderwidth", thickness=Option(17, parse_length)),
        troughcolor="#c3c3c3",
    )
    option_table = create_themed_table(
        create_table("variable"),
        "variable",
        length=Option(100, parse_length),
        maximum=Option(100, parse_float),
        mode=Option("determinate", choice("mode", "determinate", "indeterminate")),
        orient="horizontal",
        phase=Option(0, parse_int, has_effect=False),
        value=Option(0.0, parse_float),
    )

    def initialize(self) -> None:
        super().initialize()
        self._timer_id = -1

    def get_option(self, name: str) -> Any:
        """A whole number stays one, so that `bar["value"] += 1` prints as on a desktop."""
        is_number = name in ("value", "maximum") and isinstance(self.raw_values[name], int)
        return self.raw_values[name] if is_number else super().get_option(name)

    def apply_options(self, changed: set[str]) -> None:
        super().apply_options(changed)
        if "variable" in changed:
            self.watch_variable("variable", self.refresh)
        if (cell := self.values["variable"]) and cell.text:
            self.raw_values["value"], self.values["value"] = cell.value, parse_float(cell.value)
        size = (self.values["length"], self.values["thickness"] + 2 * self.inset)
        self.request_size(*(size if self.values["orient"] == "horizontal" else size[::-1]))

    def step_value(self, amount: float) -> None:
        value = self.values["value"] + amount
        if self.values["mode"] == "determinate" and self.values["maximum"]:
            value %= self.values["maximum"]
        if cell := self.values["variable"]:
            cell.write_value(value)
        else:
            self.configure({"value": value})

    def start_timer(self, interval_ms: int) -> None:
        self.stop_timer()
        self._timer_id = loop.schedule_callback(lambda: self.start_timer(interval_ms), interval_ms)
        self.step_value(1)

    def stop_timer(self) -> None:
        loop.cancel_callback(self._timer_id)

    on_destroy = stop_timer

    def create_content(self, node: Node) -> None:
        node.set_attributes({"role": "progressbar"})
        self._bar = Node("div", node, {"class": "tk-bar"})

    def get_relief(self) -> str:
        return "themed"

    def get_style(self) -> dict[str, object]:
        return super().get_style() | {"--background": self.values["troughcolor"]}

    def render(self) -> None:
        super().render()
        values = self.values
        is_horizontal, is_determinate = (
            values["orient"] == "horizontal",
            values["mode"] == "determinate",
        )
        total = self.width if is_horizontal else self.height
        fraction = values["value"] / (values["maximum"] or 1)
        start, length = 0.0, total * min(max(fraction, 0), 1)
        if not is_determinate:
            length = INDETERMINATE_BAR_LENGTH_PX
            start = (1 - abs(fraction % 2 - 1)) * (total - length)
        is_default_color = (
            values["background"] == self.appearance_table.options["background"].default
        )
        style = {"inset": 0, "background": BAR_COLOR if is_default_color else values["background"]}
        if is_horizontal:
            self._bar.set_style(style | {"left": start, "width": length})
        else:
            self._bar.set_style(style | {"top": total - start - length, "height": length})
        self.get_node().set_attributes(
            {
                "aria-label": self.find_label_text(),
                "aria-valuemax": values["maximum"],
                "aria-valuenow": values["value"] if is_determinate else None,
            }
        )


class Progressbar(Widget):
    _peer_class = ProgressbarPeer

    def start(self, interval: object = None) -> None:
        interval_ms = DEFAULT_INTERVAL_MS if interval is None else parse_int(interval)
        self._require_peer().start_timer(interval_ms)

    def step(self, amount: object = None) -> None:
        self._require_peer().step_value(1.0 if amount is None else parse_float(amount))

    def stop(self) -> None:
        peer = self._require_peer()
        peer.stop_timer()
        peer.step_value(-peer.values["value"])
