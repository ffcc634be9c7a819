"""Writes to DOM elements, and skips the values that have not changed."""

from collections.abc import Mapping
from typing import Any

from . import browser
from .fonts import FontFace

type Style = Mapping[str, object]

_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\r": "&#13;"})


def escape_html(text: str) -> str:
    """The `html` module is in the deferred library, and importing it would wait for that."""
    return text.translate(_ESCAPES)


def format_style(style: Style) -> str:
    """A number is a length in pixels. A property whose value is None is omitted."""
    return ";".join(
        f"{name}:{value}px" if isinstance(value, int | float) else f"{name}:{value}"
        for name, value in style.items()
        if value is not None
    )


def get_font_style(font: FontFace) -> dict[str, object]:
    lines = ["underline"] * font.underline + ["line-through"] * font.overstrike
    return {
        "font": font.css,
        "line-height": font.linespace,
        "text-decoration": " ".join(lines) or None,
    }


def format_element(tag: str, attributes: Mapping[str, object], content_html: str = "") -> str:
    """An attribute whose value is None is omitted."""
    attributes_html = "".join(
        f' {name}="{escape_html(str(value))}"'
        for name, value in attributes.items()
        if value is not None
    )
    return f"<{tag}{attributes_html}>" + ("" if tag == "img" else f"{content_html}</{tag}>")


class Node:
    def __init__(
        self, tag: str, parent: Node | None, attributes: Mapping[str, object] = {}
    ) -> None:
        self.element: Any = browser.create_element(tag)
        self._attributes: dict[str, object] = {}
        # None if the user may have edited the content.
        self.html: str | None = ""
        self.set_attributes(attributes)
        if parent:
            parent.element.append(self.element)

    def set_attributes(self, attributes: Mapping[str, object]) -> None:
        """None removes an attribute."""
        for name, value in attributes.items():
            if self._attributes.get(name) == value:
                continue
            self._attributes[name] = value
            if value is None:
                self.element.removeAttribute(name)
            else:
                self.element.setAttribute(name, str(value))

    def set_flag(self, name: str, is_set: object) -> None:
        self.set_attributes({name: "" if is_set else None})

    def set_style(self, style: Style) -> None:
        self.set_attributes({"style": format_style(style)})

    def set_html(self, html: str) -> None:
        if html != self.html:
            self.html = self.element.innerHTML = html
