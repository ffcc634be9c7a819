"""One-bit images, for `bitmap=` and `stipple=`: the built-in ones, and X bitmap files."""

import re
from collections.abc import Callable
from functools import cache
from math import hypot
from typing import NamedTuple

from ..errors import TclError
from ..tcl_values import to_string
from .formats import create_data_url
from .raster import OPAQUE, Raster, validate_size


class Bitmap(NamedTuple):
    width: int
    height: int
    # One byte, 0 or 1, for each pixel.
    bits: bytes

    def create_raster(
        self, foreground: str, background: str | None = None, mask: Bitmap | None = None
    ) -> Raster:
        """The colors are `#rrggbb`. Pixels that are 0 in `mask` are transparent."""
        colors = (background, foreground, None)
        palette = b"".join(
            bytes.fromhex(each[1:]) + OPAQUE if each else bytes(4) for each in colors
        )
        indices = self.bits
        if mask:
            if mask[:2] != self[:2]:
                raise TclError("bitmap and mask have different sizes")
            indices = bytes([a if b else 2 for a, b in zip(self.bits, mask.bits, strict=True)])
        return Raster.from_indices(self.width, self.height, indices, palette)

    def _get_data_url(self, foreground: str) -> str:
        return create_data_url(self.create_raster(foreground))


def _is_in_question_mark(x: float, y: float) -> bool:
    """The mark fills 17 by 27 pixels."""
    is_in_hook = 3.5 < hypot(x - 8, y - 8) < 7.5 and (y < 9 or x > 6)
    return is_in_hook or (abs(x - 8) < 2 and (12 < y < 20 or 21 < y < 26))


# Each has its size in Tk, and a predicate for its foreground pixels.
_BUILT_IN_BITMAPS: dict[str, tuple[int, int, Callable[[int, int], bool]]] = {
    "gray75": (16, 16, lambda x, y: (x + 2 * y) % 4 != 3),
    "gray50": (16, 16, lambda x, y: (x + y) % 2 == 0),
    "gray25": (16, 16, lambda x, y: (x + 2 * y) % 4 == 3),
    "gray12": (16, 16, lambda x, y: y % 2 == 0 and (x + y) % 4 == 1),
    "error": (17, 17, lambda x, y: (r := hypot(x - 8, y - 8)) < 8.5 and (r > 6 or abs(x - y) < 2)),
    "hourglass": (19, 21, lambda x, y: abs(x - 9) <= min(abs(y - 10), 7) or y in (0, 20)),
    "info": (8, 21, lambda x, y: (1 < x < 6 and y not in (5, 6, 7)) or y > 18),
    "question": (17, 27, _is_in_question_mark),
    "questhead": (
        20,
        22,
        lambda x, y: (
            hypot(x - 9.5, y - 10.5) < 10 and not _is_in_question_mark(2 * x - 11, 2 * y - 8)
        ),
    ),
    "warning": (6, 19, lambda x, y: abs(x - 2.5) < 3 - y / 8 if y < 13 else y > 14 and 0 < x < 5),
}


def get_bitmap(value: object) -> Bitmap:
    """`value` is a built-in name, or `@` and a path."""
    name = to_string(value)
    if name.startswith("@"):
        try:
            return read_bitmap_file(name[1:])
        except TclError:
            raise TclError(f'error reading bitmap file "{name[1:]}"') from None
    if name not in _BUILT_IN_BITMAPS:
        raise TclError(f'bitmap "{name}" not defined')
    return _create_built_in_bitmap(name)


@cache
def _create_built_in_bitmap(name: str) -> Bitmap:
    width, height, is_set = _BUILT_IN_BITMAPS[name]
    return Bitmap(width, height, bytes(is_set(x, y) for y in range(height) for x in range(width)))


def read_bitmap_file(file: object) -> Bitmap:
    path = to_string(file)
    try:
        with open(path, "rb") as stream:
            return parse_bitmap(stream.read())
    except OSError as error:
        message = f'couldn\'t read bitmap file "{path}": {str(error.strerror).lower()}'
        raise TclError(message, code="tk-image-file", path=path) from None


def parse_bitmap(data: object) -> Bitmap:
    header, _, body = to_string(data).partition("{")
    sizes = [re.search(rf"_{name}\s+([0-9]+)", header) for name in ("width", "height")]
    width, height = (int(match[1]) if match else 0 for match in sizes)
    validate_size(width, height)
    values = [int(digits, 16) for digits in re.findall(r"0[xX]([0-9a-fA-F]+)", body)]
    row_size = (width + 7) // 8
    if not 0 < row_size * height <= len(values):
        raise TclError("format error in bitmap data")
    rows = [values[y * row_size : (y + 1) * row_size] for y in range(height)]
    return Bitmap(
        width, height, bytes(row[x // 8] >> x % 8 & 1 for row in rows for x in range(width))
    )
