"""A rectangle of RGBA pixels. Operations work on whole rows, as a loop over pixels is slow."""

from collections.abc import Iterable
from typing import Self

from ..errors import TclError

OPAQUE = b"\xff"
# 128 MB, of the few hundred that a program may use.
MAX_PIXEL_COUNT = 32_000_000


def validate_size(width: int, height: int) -> None:
    if width * height > MAX_PIXEL_COUNT:
        raise TclError(
            f"not enough free memory for image buffer: {width}x{height} exceeds the limit of "
            f"{MAX_PIXEL_COUNT} pixels"
        )


class Raster:
    def __init__(self, width: int = 0, height: int = 0, data: bytearray | None = None) -> None:
        validate_size(width, height)
        self.width, self.height = width, height
        # Four bytes for each pixel, not premultiplied, from the top left.
        self.data = bytearray(4 * width * height) if data is None else data

    @classmethod
    def from_channels(cls, width: int, height: int, channels: Iterable[bytes | bytearray]) -> Self:
        """`channels` are red, green, blue and optionally alpha."""
        data = bytearray(OPAQUE * (4 * width * height))
        for index, channel in enumerate(channels):
            data[index::4] = channel
        return cls(width, height, data)

    @classmethod
    def from_indices(cls, width: int, height: int, indices: bytes, palette: bytes) -> Self:
        """`palette` has four bytes for each index."""
        padded = palette.ljust(1024, b"\0")
        return cls.from_channels(width, height, [indices.translate(padded[n::4]) for n in range(4)])

    @property
    def is_blank(self) -> bool:
        return not self.data[3::4].strip(b"\0")

    def get_row(self, y: int, x: int = 0, width: int | None = None) -> bytearray:
        start = 4 * (y * self.width + x)
        return self.data[start : start + 4 * (self.width if width is None else width)]

    def crop(self, left: int, top: int, right: int, bottom: int) -> Raster:
        width, height = max(right - left, 0), max(bottom - top, 0)
        rows = [self.get_row(y, left, width) for y in range(top, bottom)]
        return Raster(width, height, bytearray().join(rows))

    def subsample(self, step_x: int, step_y: int) -> Raster:
        """A negative step also flips the pixels."""
        if not (step_x and step_y and self.data):
            return Raster()
        rows = [
            memoryview(self.get_row(y)).cast("I")[::step_x].tobytes()
            for y in range(self.height)[::step_y]
        ]
        return Raster(len(rows[0]) // 4, len(rows), bytearray().join(rows))

    def zoom(self, factor_x: int, factor_y: int) -> Raster:
        validate_size(self.width * factor_x, self.height * factor_y)
        wide = Raster(self.width * factor_x, self.height)
        for index in range(factor_x if self.data else 0):
            memoryview(wide.data).cast("I")[index::factor_x] = memoryview(self.data).cast("I")
        rows = [wide.get_row(y) * factor_y for y in range(self.height)]
        return Raster(wide.width, self.height * factor_y, bytearray().join(rows))

    def paste(
        self, source: Raster, left: int, top: int, right: int, bottom: int, *, blend: bool = False
    ) -> None:
        """Tile `source` over the part of the rectangle that is inside this raster."""
        width = min(right, self.width) - left
        if width <= 0 or not source.data:
            return
        repeat_count = -(-width // source.width)
        for y in range(top, min(bottom, self.height)):
            row = (source.get_row((y - top) % source.height) * repeat_count)[: 4 * width]
            start = 4 * (y * self.width + left)
            if blend and row[3::4].strip(OPAQUE):
                _blend_row(row, self.data[start : start + len(row)])
            self.data[start : start + len(row)] = row


def _blend_row(row: bytearray, backdrop: bytearray) -> None:
    """Composite `row` over `backdrop`, in place."""
    if not backdrop[3::4].strip(b"\0"):
        return
    for start in range(0, len(row), 4):
        alpha, backdrop_alpha = row[start + 3], backdrop[start + 3]
        if alpha == 255 or not backdrop_alpha:
            continue
        weight = backdrop_alpha * (255 - alpha) / 255
        for index in range(start, start + 3):
            row[index] = round((row[index] * alpha + backdrop[index] * weight) / (alpha + weight))
        row[start + 3] = round(alpha + weight)
