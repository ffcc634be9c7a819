"""`BitmapImage`: two colors, from X bitmap data."""

from typing import Any, ClassVar

from ..colors import to_css_color
from .bitmaps import Bitmap, parse_bitmap, read_bitmap_file
from .image import Image


class BitmapImage(Image):
    _type_name = "bitmap"
    _default_options: ClassVar = {
        "background": "",
        "data": "",
        "file": "",
        "foreground": "#000000",
        "maskdata": "",
        "maskfile": "",
    }

    def __init__(
        self, name: str | None = None, cnf: Any = None, master: object = None, **kw: Any
    ) -> None:
        Image.__init__(self, "bitmap", name, cnf, master, **kw)

    def _apply_options(self, values: dict[str, Any], changed: set[str]) -> None:
        background = to_css_color(values["background"]) if values["background"] else None
        bitmap = _load_bitmap(values["data"], values["file"]) or Bitmap(0, 0, b"")
        mask = _load_bitmap(values["maskdata"], values["maskfile"])
        self._raster = bitmap.create_raster(to_css_color(values["foreground"]), background, mask)


def _load_bitmap(data: object, file: object) -> Bitmap | None:
    if data:
        return parse_bitmap(data)
    return read_bitmap_file(file) if file else None
