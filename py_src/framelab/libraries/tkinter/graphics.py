"""What fonts, images and the canvas need from the browser's graphics."""

import sys
from functools import cache
from typing import Any

from . import browser

# Where this is False, nothing is painted, and the functions below must not be called.
is_available = "pyodide" in sys.modules

if is_available:
    from framelab.stage.platform.browser import ffi, host


def create_canvas(width: int, height: int) -> Any:
    canvas = browser.create_element("canvas")
    canvas.width, canvas.height = width, height
    return canvas


def create_image_canvas(width: int, height: int, rgba: bytearray) -> Any:
    canvas = create_canvas(width, height)
    pixels = browser.window.Uint8ClampedArray.new(ffi.to_js(rgba).buffer)
    canvas.getContext("2d").putImageData(browser.window.ImageData.new(pixels, width), 0, 0)
    return canvas


def unfilter_png(rows: bytes, stride: int, pixel_size: int) -> bytes:
    return bytes(host.unfilterPng(ffi.to_js(rows), stride, pixel_size).to_bytes())


@cache
def _get_measuring_context() -> Any:
    return create_canvas(1, 1).getContext("2d")


def measure_text(css_font: str, text: str) -> tuple[int, int, int]:
    """Return the width of `text`, and the font's ascent and descent."""
    context = _get_measuring_context()
    context.font = css_font
    metrics = context.measureText(text)
    return (
        round(metrics.width),
        round(metrics.fontBoundingBoxAscent),
        round(metrics.fontBoundingBoxDescent),
    )
