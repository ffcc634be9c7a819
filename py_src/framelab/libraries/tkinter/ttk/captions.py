"""Themed labels and buttons."""

from typing import Any

from ..commands import Callback
from ..options import Option, choice, optional
from ..tcl_values import split_list
from ..widget_options import IMAGE
from ..widgets import button, label, menubutton
from ..widgets.caption import CaptionPeer
from ..widgets.menu import Menu
from .themed import ThemedPeer, Widget, create_appearance, create_themed_table

_CAPTION_NAMES = "padding text textvariable underline width"
_COMPOUNDS = ("none", "text", "image", "center", "top", "bottom", "left", "right")
_CAPTION_OVERRIDES = {
    "compound": Option("", optional(choice("compound", *_COMPOUNDS))),
    "image": Option("", optional(lambda value: IMAGE.parse(split_list(value)[0]))),
    "state": Option("normal"),
}


class ThemedCaptionPeer(ThemedPeer, CaptionPeer):
    def get_image(self) -> Any:
        return None if self.values["compound"] == "text" else super().get_image()

    def get_compound(self) -> str:
        compound = super().get_compound()
        return "none" if compound in ("None", "image") else compound

    def get_padding(self) -> tuple[int, int, int, int]:
        left, top, right, bottom = self.values["padding"]
        return left, top, right + menubutton.INDICATOR_WIDTH_PX * ("menu" in self.values), bottom

    def get_size_units(self) -> tuple[int, int]:
        """`width` counts characters, and has no effect on an image."""
        return (0, 0) if self.get_image() else super().get_size_units()

    def measure_text_and_image(self) -> tuple[int, int]:
        """A negative `width` is a minimum."""
        width, height = super().measure_text_and_image()
        return max(width, -self.values["width"] * self.get_size_units()[0]), height


class LabelPeer(ThemedCaptionPeer, label.LabelPeer):
    class_name = "TLabel"
    appearance_table = create_appearance(label.LabelPeer.option_table, anchor="w", justify="left")
    option_table = create_themed_table(
        appearance_table,
        f"{_CAPTION_NAMES} anchor background borderwidth font foreground justify relief wraplength",
        **_CAPTION_OVERRIDES,
    )


class Label(Widget):
    _peer_class = LabelPeer


class ButtonPeer(ThemedCaptionPeer, button.ButtonPeer):
    class_name = "TButton"
    appearance_table = create_appearance(
        button.ButtonPeer.option_table, activebackground="#c3c3c3", padding=3, padx=4, width=-9
    )
    option_table = create_themed_table(
        appearance_table,
        f"{_CAPTION_NAMES} command",
        default=appearance_table.options["default"]._replace(default="normal"),
        **_CAPTION_OVERRIDES,
    )

    def get_relief(self) -> str:
        return "themed" if self.values["relief"] == "raised" else super().get_relief()


class _PressableWidget(Widget):
    def invoke(self) -> Any:
        return self._require_peer().invoke()


class Button(_PressableWidget):
    _peer_class = ButtonPeer


class CheckbuttonPeer(ThemedCaptionPeer, button.CheckbuttonPeer):
    class_name = "TCheckbutton"
    appearance_table = create_appearance(button.CheckbuttonPeer.option_table, anchor="w", padding=1)
    option_table = create_themed_table(
        appearance_table,
        f"{_CAPTION_NAMES} command offvalue onvalue variable",
        **_CAPTION_OVERRIDES,
    )


class Checkbutton(_PressableWidget):
    _peer_class = CheckbuttonPeer


class RadiobuttonPeer(ThemedCaptionPeer, button.RadiobuttonPeer):
    class_name = "TRadiobutton"
    appearance_table = create_appearance(button.RadiobuttonPeer.option_table, anchor="w", padding=1)
    option_table = create_themed_table(
        appearance_table,
        f"{_CAPTION_NAMES} command variable",
        value=Option("1"),
        **_CAPTION_OVERRIDES,
    )


class Radiobutton(_PressableWidget):
    _peer_class = RadiobuttonPeer


class MenubuttonPeer(ThemedCaptionPeer, menubutton.MenubuttonPeer):
    class_name = "TMenubutton"
    appearance_table = create_appearance(
        menubutton.MenubuttonPeer.option_table, anchor="w", indicatoron=1, padding=(8, 4)
    )
    option_table = create_themed_table(
        appearance_table, f"{_CAPTION_NAMES} direction menu", **_CAPTION_OVERRIDES
    )

    def get_relief(self) -> str:
        return "themed"


class Menubutton(Widget):
    _peer_class = MenubuttonPeer


class OptionMenuPeer(MenubuttonPeer, menubutton.OptionMenuPeer):
    pass


class OptionMenu(Menubutton):
    _peer_class = OptionMenuPeer

    def __init__(
        self,
        master: Any,
        variable: Any,
        default: object = None,
        *values: object,
        command: Callback | None = None,
        **kwargs: Any,
    ) -> None:
        Widget.__init__(self, master, textvariable=variable, **kwargs)
        self._variable, self._callback = variable, command
        self._tk_peer.configure({"menu": Menu(self, name="menu", tearoff=False)})
        self.set_menu(default, *values)

    def __getitem__(self, item: str) -> Any:
        return self.children["menu"] if item == "menu" else Widget.cget(self, item)

    def set_menu(self, default: object = None, *values: object) -> None:
        menu = self.children["menu"]
        menu.delete(0, "end")
        for value in values:
            command = menubutton.OptionCommand(self._variable, value, self._callback)
            menu.add_command(label=value, command=command)
        if default:
            self._variable.set(default)
