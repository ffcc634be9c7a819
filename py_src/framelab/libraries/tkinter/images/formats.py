"""Selects the decoder or the encoder for a `PhotoImage`."""

import binascii
import os
import struct
import zlib
from contextlib import suppress

from framelab.core.i18n import gettext_noop

from ..errors import TclError, create_unsupported_error
from ..tcl_values import parse_choice, parse_int, split_list, to_string
from . import gif, png, ppm
from .raster import Raster

_SIGNATURES = {"gif": gif.SIGNATURES, "png": (png.SIGNATURE,), "ppm": ppm.SIGNATURES}


def read_image_file(file: object, image_format: object) -> Raster:
    path = to_string(file)
    try:
        with open(path, "rb") as stream:
            content = stream.read()
    except OSError as error:
        message = f'couldn\'t open "{path}": {str(error.strerror).lower()}'
        raise TclError(message, code="tk-image-file", path=path) from None
    if raster := _decode(content, image_format, path):
        return raster
    message = f'couldn\'t recognize data in image file "{path}"'
    raise TclError(message, code="tk-image-format", path=path)


def decode_image_data(data: object, image_format: object) -> Raster | None:
    """`data` is binary or Base64. Returns None if it is not an image file's content."""
    content = bytes(data) if isinstance(data, bytes | bytearray) else None
    if content is None:
        content = to_string(data).encode("latin-1", "replace")
    if raster := _decode(content, image_format):
        return raster
    with suppress(binascii.Error):
        return _decode(binascii.a2b_base64(content + b"=="), image_format)
    return None


def _decode(content: bytes, image_format: object, path: str = "") -> Raster | None:
    requested, *options = split_list(image_format or "") or ("",)
    names = [name for name in _SIGNATURES if not requested or requested.lower().startswith(name)]
    if not names:
        raise TclError(f'image {"file " * bool(path)}format "{requested}" is not supported')
    name = next((name for name in names if content.startswith(_SIGNATURES[name])), None)
    try:
        if name == "gif":
            return gif.decode_gif(content, _parse_frame_index(options))
        if name and options:
            raise create_unsupported_error(
                to_string(image_format),
                gettext_noop(
                    'The image format "{feature}" is not supported by Framelab\'s tkinter'
                ),
            )
        if name == "png":
            return png.decode_png(content)
        return ppm.decode_ppm(content) if name else None
    except (ValueError, LookupError, struct.error, zlib.error) as error:
        source = f'image file "{path}"' if path else "image data"
        raise TclError(f"{source} is a damaged or incomplete {str(name).upper()}") from error


def _parse_frame_index(options: list[object]) -> int:
    if not options:
        return 0
    parse_choice(options[0], ["-index"], "option name")
    if len(options) < 2:
        raise TclError('no value given for "-index" option')
    return parse_int(options[1])


def encode_image(raster: Raster, image_format: object, path: str = "") -> bytes:
    """Without `image_format`, the extension of `path` selects it, and the default is PPM."""
    name = to_string(image_format or os.path.splitext(path)[1][1:]).lower()
    if name.startswith("gif"):
        raise create_unsupported_error(
            "GIF", gettext_noop("Writing a {feature} image is not supported by Framelab's tkinter")
        )
    if name.startswith("png"):
        return png.encode_png(raster)
    if image_format and not name.startswith("ppm"):
        raise TclError(f'image file format "{to_string(image_format)}" is unknown')
    return ppm.encode_ppm(raster)


def create_data_url(raster: Raster) -> str:
    content = png.encode_png(raster if raster.data else Raster(1, 1))
    return f"data:image/png;base64,{binascii.b2a_base64(content, newline=False).decode()}"
