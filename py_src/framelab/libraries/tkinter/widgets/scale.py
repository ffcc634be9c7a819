"""`Scale`, as an `<input type="range">` with its label, value and ticks."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from ..dom import Node, escape_html, format_element, format_style, get_font_style
from ..errors import TclError
from ..event_loop import loop
from ..options import Option, parse_relief
from ..peer import Peer
from ..tcl_values import parse_boolean, parse_float, parse_int, to_string
from ..unsupported import add_unsupported_methods
from ..widget import Widget
from ..widget_options import create_table, parse_length

SPACING_PX = 2
MAX_TICK_COUNT = 200


def count_decimals(step: float) -> int:
    """Return the decimal places that show the first significant digit of `step`."""
    return max(-math.floor(math.log10(abs(step)) + 1e-9), 0) if step else 0


class ScalePeer(Peer):
    class_name = "Scale"
    is_interactive = True
    option_table = create_table(
        """activebackground background borderwidth command cursor font foreground
        highlightbackground highlightcolor highlightthickness orient relief repeatdelay
        repeatinterval state takefocus troughcolor variable""",
        bigincrement=Option(0.0, parse_float, has_effect=False),
        digits=Option(0, parse_int),
        from_=Option(0.0, parse_float),
        label=Option(""),
        length=Option(100, parse_length),
        resolution=Option(1.0, parse_float),
        showvalue=Option(1, parse_boolean),
        sliderlength=Option(30, parse_length),
        sliderrelief=Option("raised", parse_relief, has_effect=False),
        tickinterval=Option(0.0, parse_float),
        to=Option(100.0, parse_float),
        width=Option(15, parse_length),
    )

    def initialize(self) -> None:
        self.value = 0.0

    @property
    def is_vertical(self) -> bool:
        return bool(self.values["orient"] == "vertical")

    def apply_options(self, changed: set[str]) -> None:
        if "variable" in changed:
            self.watch_variable("variable", self._read_variable)
        if changed & {"variable", "from", "to", "resolution"}:
            self._read_variable()
        length, thickness = self.values["length"] + 2 * self.inset, self._get_offsets()["end"]
        self.request_size(*((thickness, length) if self.is_vertical else (length, thickness)))

    def _read_variable(self) -> None:
        cell = self.values["variable"]
        try:
            value = parse_float(cell.text) if cell else self.value
        except TclError:
            value = self.value
        self.value = self.constrain_value(value)
        if cell and cell.text != self.format_value(self.value):
            cell.write_value(self.format_value(self.value))
        self.schedule_render()

    def constrain_value(self, value: float) -> float:
        start, resolution = self.values["from"], self.values["resolution"]
        if resolution > 0:
            value = start + math.floor((value - start) / resolution + 0.5) * resolution
        low, high = sorted((start, self.values["to"]))
        return float(min(max(value, low), high))

    def format_value(self, value: float) -> str:
        values = self.values
        decimal_count = count_decimals(
            values["resolution"]
            if values["resolution"] > 0
            else (values["to"] - values["from"]) / max(values["length"], 1)
        )
        if values["digits"] > 0:
            magnitude = max(abs(values["from"]), abs(values["to"])) or 1
            decimal_count = max(values["digits"] - math.floor(math.log10(magnitude)) - 1, 0)
        return f"{value:z.{decimal_count}f}"

    def set_value(self, value: float) -> None:
        value = self.constrain_value(value)
        self.schedule_render()
        if value != self.value and not self.is_disabled:
            self.value = value
            if cell := self.values["variable"]:
                cell.write_value(self.format_value(value))
            self.notify_change()

    def notify_change(self) -> None:
        """Tk calls `command` when it redraws, so a program may call `set` during its set-up."""
        loop.call_when_idle(self._invoke_with_value)

    def _invoke_with_value(self) -> None:
        if not self.is_destroyed:
            self.invoke_command("command", self.format_value(self.value))

    def _get_offsets(self) -> dict[str, int]:
        """Return where each part starts across the slider, and the total thickness as `end`."""
        values, font = self.values, self.font
        trough = values["width"] + 2 * values["borderwidth"]
        has_value, has_ticks = values["showvalue"], bool(values["tickinterval"])
        if self.is_vertical:
            width = max(font.measure(self.format_value(values[name])) for name in ("from", "to"))
            label = font.measure(values["label"]) + font.ascent // 2 * 2
            lengths = {
                "margin": 2 * SPACING_PX * (has_value or has_ticks),
                "ticks": (width + font.ascent // 2 * has_value) * has_ticks,
                "value": width * has_value,
                "trough": trough,
                "label": label * bool(values["label"]),
            }
        else:
            line = font.linespace + SPACING_PX
            lengths = {
                "margin": SPACING_PX * (has_value or bool(values["label"])),
                "label": line * bool(values["label"]),
                "value": line * has_value,
                "trough": trough,
                "ticks": (line + SPACING_PX) * has_ticks,
            }
        offsets, offset = {}, self.inset
        for name, length in lengths.items():
            offsets[name], offset = offset, offset + length
        return offsets | {"end": offset + self.inset}

    def read_dom_event(self, dom_event: Any) -> Callable[[], object] | None:
        if dom_event.type != "input":
            return None
        return partial(self.set_value, float(dom_event.target.value) * self._get_direction())

    def _get_direction(self) -> int:
        """An input's `min` must be below its `max`, so a descending scale is negated."""
        return -1 if self.values["to"] < self.values["from"] else 1

    def create_content(self, node: Node) -> None:
        self._texts = Node("div", node, {"aria-hidden": "true"})
        self.control = Node("input", node, {"class": "tk-slider", "type": "range"})

    def render(self) -> None:
        super().render()
        assert self.control
        values, offsets, direction = self.values, self._get_offsets(), self._get_direction()
        length = (self.height if self.is_vertical else self.width) - 2 * self.inset
        thickness = values["width"] + 2 * values["borderwidth"]
        step = -1 if self.is_vertical else 1
        box = (self.inset, offsets["trough"])[::step] + (length, thickness)[::step]
        thumb_size = (values["sliderlength"], thickness)[::step]
        names = ("left", "top", "width", "height", "--thumb-width", "--thumb-height")
        style = dict(zip(names, box + thumb_size, strict=True)) | {
            "background": values["troughcolor"],
            "writing-mode": "vertical-lr" if self.is_vertical else None,
            "--thumb": values["background"],
            "--active": values["activebackground"],
        }
        self.control.set_style(style)
        self.control.set_attributes(
            {
                "min": values["from"] * direction,
                "max": values["to"] * direction,
                "step": values["resolution"] if values["resolution"] > 0 else "any",
                "aria-label": values["label"] or self.find_label_text(),
                "aria-valuetext": self.format_value(self.value),
            }
        )
        self.control.element.value = str(self.value * direction)
        self._texts.set_style(get_font_style(self.font) | {"color": values["foreground"]})
        self._texts.set_html(self._format_texts(offsets, length))

    def _format_texts(self, offsets: dict[str, int], length: int) -> str:
        values = self.values
        start, extent = values["from"], values["to"] - values["from"]
        numbers = [("value", self.value)] * values["showvalue"]
        if interval := abs(values["tickinterval"]) * self._get_direction():
            count = min(int(extent / interval + 1e-9) + 1, MAX_TICK_COUNT)
            numbers += [("ticks", start + index * interval) for index in range(count)]
        along, across = ("top", "left") if self.is_vertical else ("left", "top")
        spacing = self.font.ascent // 2
        label_style = {along: self.inset + spacing, across: offsets["label"]}
        label_style[across] += spacing * self.is_vertical
        texts: list[tuple[Any, str]] = [(label_style, values["label"])]
        for part, number in numbers:
            text, slider_length = self.format_value(number), values["sliderlength"]
            fraction = (number - start) / extent if extent else 0
            text_length = self.font.linespace if self.is_vertical else self.font.measure(text)
            position = (slider_length - text_length) / 2 + fraction * (length - slider_length)
            position = self.inset + min(max(position, 0), length - text_length)
            shift = -SPACING_PX * self.is_vertical
            texts.append(({along: position, across: offsets[part] + shift}, text))
        return "".join(
            format_element(
                "span", {"class": "tk-scale-text", "style": format_style(style)}, escape_html(text)
            )
            for style, text in texts
        )


class Scale(Widget):
    _peer_class = ScalePeer

    def get(self) -> float:
        peer = self._require_peer()
        text = to_string(peer.format_value(peer.value))
        return float(text) if "." in text else int(text)

    def set(self, value: object) -> None:
        self._require_peer().set_value(parse_float(value))


add_unsupported_methods(Scale, "coords identify")
