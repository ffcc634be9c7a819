"""`PhotoImage`: full-color pixels, from a file, from data or set by the program."""

from typing import Any, ClassVar

from framelab.core.i18n import gettext_noop

from ..colors import parse_color_bytes
from ..errors import TclError, create_unsupported_error
from ..tcl_values import (
    parse_boolean,
    parse_choice,
    parse_float,
    parse_int,
    split_list,
    to_string,
)
from .formats import decode_image_data, encode_image, read_image_file
from .image import Image, get_image
from .raster import OPAQUE, Raster

# Left, top, and optionally right and bottom.
type Region = tuple[int, ...]


class PhotoImage(Image):
    _type_name = "photo"
    _default_options: ClassVar = {
        "data": "",
        "format": "",
        "file": "",
        "gamma": 1.0,
        "height": 0,
        "palette": "",
        "width": 0,
    }
    # A dimension that is 0 grows to fit the pixels that are written.
    _fixed_size = (0, 0)

    def __init__(
        self, name: str | None = None, cnf: Any = None, master: object = None, **kw: Any
    ) -> None:
        Image.__init__(self, "photo", name, cnf, master, **kw)

    def _apply_options(self, values: dict[str, Any], changed: set[str]) -> None:
        if parse_float(values["gamma"]) != 1 or values["palette"]:
            raise create_unsupported_error(
                "PhotoImage",
                gettext_noop(
                    'A {feature} with "gamma" or "palette" is not supported by Framelab\'s tkinter'
                ),
            )
        self._fixed_size = (max(parse_int(values["width"]), 0), max(parse_int(values["height"]), 0))
        self._resize(self._raster.width, self._raster.height)
        if values["file"] and changed & {"file", "format"}:
            self._write(read_image_file(values["file"], values["format"]), (0, 0), shrink=True)
        elif values["data"] and changed & {"data", "format"}:
            source = decode_image_data(values["data"], values["format"])
            if not source:
                raise TclError("couldn't recognize image data")
            self._write(source, (0, 0), shrink=True)

    def _resize(self, width: int, height: int) -> None:
        old = self._raster
        width, height = self._fixed_size[0] or width, self._fixed_size[1] or height
        if (width, height) != (old.width, old.height):
            self._raster = Raster(width, height)
            self._raster.paste(old, 0, 0, old.width, old.height)

    def _write(
        self, source: Raster, to: Region, *, shrink: bool = False, blend: bool = False
    ) -> None:
        left, top, right, bottom = (*to, to[0] + source.width, to[1] + source.height)[:4]
        if shrink:
            self._resize(right, bottom)
        elif right > left and bottom > top and source.data:
            self._resize(max(right, self._raster.width), max(bottom, self._raster.height))
        self._raster.paste(source, left, top, right, bottom, blend=blend)
        self._notify_listeners()

    def _get_offset(self, x: object, y: object, command: str) -> int:
        column, row = parse_int(x), parse_int(y)
        if not (0 <= column < self._raster.width and 0 <= row < self._raster.height):
            raise TclError(f"{self.name} {command}: coordinates out of range")
        return 4 * (row * self._raster.width + column)

    def _export(self, from_coords: object, background: object, grayscale: bool) -> Raster:
        raster = _crop(self._raster, from_coords, "image")
        if background is not None:
            source, color = raster, parse_color_bytes(background) + OPAQUE
            raster = Raster(source.width, source.height, bytearray(color * (len(source.data) // 4)))
            raster.paste(source, 0, 0, source.width, source.height, blend=True)
        if grayscale:
            pixels = zip(*[raster.data[index::4] for index in range(3)], strict=True)
            gray = bytes(
                [(11 * red + 16 * green + 5 * blue + 16) >> 5 for red, green, blue in pixels]
            )
            raster = Raster.from_channels(
                raster.width, raster.height, [gray] * 3 + [raster.data[3::4]]
            )
        return raster

    def blank(self) -> None:
        self._raster = Raster(self._raster.width, self._raster.height)
        self._notify_listeners()

    def get(self, x: int, y: int) -> tuple[int, ...]:
        offset = self._get_offset(x, y, "get")
        return tuple(self._raster.data[offset : offset + 3])

    def put(self, data: object, to: Any = None) -> None:
        is_color = type(data) is str and data.startswith("#") and " " not in data
        if is_color and type(to) is tuple and len(to) == 2 and self._put_pixel(data, *to):
            return
        region = _parse_region(to[1:] if to and to[0] == "-to" else to, "to")
        is_encoded = not is_color and isinstance(data, str | bytes | bytearray)
        self._write((is_encoded and decode_image_data(data, None)) or _parse_rows(data), region)

    def _put_pixel(self, color: object, x: object, y: object) -> bool:
        """The fast path of `put`. Returns False unless (`x`, `y`) is an existing pixel."""
        raster = self._raster
        if type(x) is int and type(y) is int and 0 <= x < raster.width and 0 <= y < raster.height:
            offset = 4 * (y * raster.width + x)
            raster.data[offset : offset + 4] = _parse_pixel(color)
            self._notify_listeners()
            return True
        return False

    def transparency_get(self, x: int, y: int) -> bool:
        return not self._raster.data[self._get_offset(x, y, "transparency get") + 3]

    def transparency_set(self, x: int, y: int, boolean: object) -> None:
        offset = self._get_offset(x, y, "transparency set")
        self._raster.data[offset + 3] = 0 if parse_boolean(boolean) else 255
        self._notify_listeners()

    def copy(
        self, *, from_coords: object = None, zoom: object = None, subsample: object = None
    ) -> PhotoImage:
        result = PhotoImage()
        result.copy_replace(self, from_coords=from_coords, zoom=zoom, subsample=subsample)
        return result

    def zoom(self, x: object, y: object = "", *, from_coords: object = None) -> PhotoImage:
        return self.copy(zoom=(x, x if y == "" else y), from_coords=from_coords)

    def subsample(self, x: object, y: object = "", *, from_coords: object = None) -> PhotoImage:
        return self.copy(subsample=(x, x if y == "" else y), from_coords=from_coords)

    def copy_replace(
        self,
        sourceImage: object,
        *,
        from_coords: object = None,
        to: object = None,
        shrink: bool = False,
        zoom: object = None,
        subsample: object = None,
        compositingrule: object = None,
    ) -> None:
        factors, steps, region = _parse_pair(zoom), _parse_pair(subsample), _parse_region(to, "to")
        if min(factors) <= 0:
            raise TclError("value(s) for the -zoom option must be positive")
        rule = parse_choice(compositingrule or "overlay", ("overlay", "set"), "compositing rule")
        source = _crop(_get_photo_image(sourceImage)._raster, from_coords)
        source = source if steps == (1, 1) else source.subsample(*steps)
        source = source if factors == (1, 1) else source.zoom(*factors)
        self._write(source, region, shrink=shrink, blend=rule == "overlay")

    def read(
        self,
        filename: object,
        format: object = None,
        *,
        from_coords: object = None,
        to: object = None,
        shrink: bool = False,
    ) -> None:
        source = _crop(read_image_file(filename, format), from_coords)
        self._write(source, _parse_region(to, "to")[:2], shrink=shrink)

    def write(
        self,
        filename: object,
        format: object = None,
        from_coords: object = None,
        *,
        background: object = None,
        grayscale: bool = False,
    ) -> None:
        path = to_string(filename)
        content = encode_image(self._export(from_coords, background, grayscale), format, path)
        with open(path, "wb") as stream:
            stream.write(content)

    def data(
        self,
        format: object = None,
        *,
        from_coords: object = None,
        background: object = None,
        grayscale: bool = False,
    ) -> bytes | tuple[str, ...]:
        raster = self._export(from_coords, background, grayscale)
        if format is not None:
            return encode_image(raster, format)
        rows = [raster.get_row(y).hex(" ", 4).split() for y in range(raster.height)]
        return tuple(" ".join([f"#{pixel[:6]}" for pixel in row]) for row in rows)


def _get_photo_image(value: object) -> PhotoImage:
    image = get_image(value)
    if not isinstance(image, PhotoImage):
        raise TclError(f'image "{image}" doesn\'t exist or is not a photo image')
    return image


def _parse_pair(value: object) -> tuple[int, int]:
    numbers = [1] if value is None else [parse_int(each) for each in split_list(value)]
    return numbers[0], numbers[-1]


def _parse_region(value: object, option: str) -> Region:
    numbers = [parse_int(each) for each in split_list(value or (0, 0))]
    if len(numbers) > 4:
        raise TclError(f'the "-{option}" option requires one to four integer values')
    if min(numbers) < 0:
        raise TclError(f"value(s) for the -{option} option must be non-negative")
    if len(numbers) % 2:
        numbers.append(numbers[-1])
    if len(numbers) == 2:
        return tuple(numbers)
    x1, y1, x2, y2 = numbers
    return min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)


def _crop(raster: Raster, from_coords: object, noun: str = "source image") -> Raster:
    left, top, right, bottom = (*_parse_region(from_coords, "from"), raster.width, raster.height)[
        :4
    ]
    if max(left, right) > raster.width or max(top, bottom) > raster.height:
        raise TclError(f"coordinates for -from option extend outside {noun}")
    return raster.crop(left, top, right, bottom)


def _parse_pixel(color: object) -> bytes:
    try:
        return parse_color_bytes(color) + OPAQUE
    except TclError:
        text = to_string(color)
        raise TclError(
            f'can\'t parse color "{text}"', code="tk-unknown-color", color=text
        ) from None


def _parse_rows(data: object) -> Raster:
    rows = [split_list(row) for row in split_list(data)]
    if len({len(row) for row in rows}) > 1:
        raise TclError("all elements of color list must have the same number of elements")
    pixels = bytearray().join([_parse_pixel(color) for row in rows for color in row])
    return Raster(len(rows[0]) if rows else 0, len(rows), pixels)
