"""`tkinter.font`: named fonts, which update their widgets when they are configured."""

from typing import Any, Self

from . import fonts
from .errors import TclError
from .tcl_values import PIXELS_PER_UNIT, parse_choice, to_string

__all__ = ["BOLD", "ITALIC", "NORMAL", "ROMAN", "Font", "families", "names", "nametofont"]

NORMAL, ROMAN, BOLD, ITALIC = "normal", "roman", "bold", "italic"

# A browser does not list its fonts. Each of these is installed, or has a generic replacement.
_FAMILIES = ("Arial", "Courier", "Courier New", "Georgia", "Helvetica", "Times", "Times New Roman")


class Font:
    _created_count = 0
    delete_font = False

    def __init__(
        self,
        root: object = None,
        font: object = None,
        name: str | None = None,
        exists: bool = False,
        **options: Any,
    ) -> None:
        if not name:
            Font._created_count += 1
            name = f"font{Font._created_count}"
        self.name = name = str(name)
        if exists and name not in fonts.named_fonts:
            raise TclError(f"named font {name} does not already exist")
        if not exists and name in fonts.named_fonts:
            raise TclError(f'named font "{name}" already exists')
        if font:
            fonts.set_named_font(name, fonts.resolve_font(font).attributes)
        elif options or not exists:
            self._update(fonts.named_fonts.get(name, fonts.FontAttributes()), options)
        self.delete_font = not exists

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<{type(self).__module__}.{type(self).__qualname__} object {self.name!r}>"

    def __eq__(self, other: object) -> bool:
        return self.name == other.name if isinstance(other, Font) else NotImplemented

    def __getitem__(self, key: str) -> Any:
        return self.cget(key)

    def __setitem__(self, key: str, value: object) -> None:
        self.configure(**{key: value})

    def __del__(self) -> None:
        if self.delete_font:
            fonts.delete_named_font(self.name)

    def _update(self, attributes: fonts.FontAttributes, options: dict[str, Any]) -> None:
        hyphenated = {f"-{name}": value for name, value in options.items()}
        fonts.set_named_font(self.name, fonts.update_attributes(attributes, hyphenated))

    @property
    def _face(self) -> fonts.FontFace:
        return fonts.resolve_font(self.name)

    def copy(self) -> Self:
        return type(self)(font=self.name)

    def actual(self, option: str | None = None, displayof: object = None) -> Any:
        face = self._face
        size = face.attributes.size
        points = size if size > 0 else round(face.size_px / PIXELS_PER_UNIT["p"])
        actual = face.attributes._replace(family=face.attributes.family or "Helvetica", size=points)
        return (
            getattr(actual, fonts.parse_attribute_name(f"-{option}"))
            if option
            else actual._asdict()
        )

    def cget(self, option: str) -> Any:
        return getattr(self._face.attributes, fonts.parse_attribute_name(f"-{option}"))

    def configure(self, **options: Any) -> dict[str, Any] | None:
        if not options:
            return self._face.attributes._asdict()
        self._update(self._face.attributes, options)
        return None

    config = configure

    def measure(self, text: object, displayof: object = None) -> int:
        return self._face.measure(to_string(text))

    def metrics(self, *options: str, displayof: object = None) -> Any:
        face = self._face
        metrics = {
            "ascent": face.ascent,
            "descent": face.descent,
            "linespace": face.linespace,
            "fixed": int(face.measure("i") == face.measure("W")),
        }
        if not options:
            return metrics
        return metrics[
            parse_choice(f"-{options[0]}", [f"-{name}" for name in metrics], "metric")[1:]
        ]


def nametofont(name: str, root: object = None) -> Font:
    return Font(name=name, exists=True)


def families(root: object = None, displayof: object = None) -> tuple[str, ...]:
    return _FAMILIES


def names(root: object = None) -> tuple[str, ...]:
    return tuple(fonts.named_fonts)
