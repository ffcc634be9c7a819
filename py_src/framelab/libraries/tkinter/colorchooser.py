"""A dialog that asks for a colour."""

from typing import Any

from framelab.core.i18n import gettext

from . import browser
from .colors import parse_color, to_css_color
from .dialog_box import DialogBox
from .geometry.layout import resolve_option_names
from .options import merge_options
from .tcl_values import to_string
from .unsupported import create_unsupported_class

__all__ = ["Chooser", "askcolor"]

Chooser = create_unsupported_class("tkinter.colorchooser.Chooser")


def askcolor(color: Any = None, **options: Any) -> tuple[tuple[int, ...] | None, str | None]:
    """Return the colour as `(red, green, blue)` and as `#rrggbb`, or two None for Cancel."""
    options = resolve_option_names(
        merge_options(None, options), ("initialcolor", "parent", "title")
    )
    color = color or options.get("initialcolor", "black")
    initial_color = "#{:02x}{:02x}{:02x}".format(*color) if isinstance(color, tuple) else color
    prompt = gettext("Choose a colour.")
    if script := browser.get_input_script():
        answer = script.read_answer(prompt)
    else:
        dialog = DialogBox(to_string(options.get("title", gettext("Colour"))), prompt)
        dialog.add_input("color", to_css_color(initial_color), lambda _: None)
        answer = dialog.text if dialog.wait_for_choice(("ok", "cancel"), "ok") == "ok" else None
    if answer is None:
        return None, None
    return tuple(channel >> 8 for channel in parse_color(answer)), to_css_color(answer)
