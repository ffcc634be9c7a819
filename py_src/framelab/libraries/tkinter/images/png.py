"""Decodes and encodes PNG. The browser's decoder is asynchronous, and `PhotoImage` is not."""

import struct
import zlib
from functools import cache

from .. import graphics
from .raster import OPAQUE, Raster, validate_size

SIGNATURE = b"\x89PNG\r\n\x1a\n"
_GRAY, _RGB, _INDEXED, _GRAY_ALPHA, _RGBA = 0, 2, 3, 4, 6
_CHANNEL_COUNTS = {_GRAY: 1, _RGB: 3, _INDEXED: 1, _GRAY_ALPHA: 2, _RGBA: 4}
_MAX_FILTER_TYPE = 4
# Each pass is (first x, first y, x step, y step).
_ADAM7_PASSES = (
    (0, 0, 8, 8),
    (4, 0, 8, 8),
    (0, 4, 4, 8),
    (2, 0, 4, 4),
    (0, 2, 2, 4),
    (1, 0, 2, 2),
    (0, 1, 1, 2),
)


def decode_png(content: bytes) -> Raster:
    chunks = _read_chunks(content)
    width, height, depth, color_type, is_interlaced = struct.unpack(">IIBB2xB", chunks[b"IHDR"])
    validate_size(width, height)
    channel_count = _CHANNEL_COUNTS[color_type]
    pixel_size = channel_count * max(depth // 8, 1)
    max_size = (width * pixel_size + len(_ADAM7_PASSES)) * height
    stream = zlib.decompressobj().decompress(chunks[b"IDAT"], max_size)
    samples = bytearray(width * height * pixel_size)
    for left, top, step_x, step_y in _ADAM7_PASSES if is_interlaced else [(0, 0, 1, 1)]:
        column_count = len(range(left, width, step_x))
        row_indices = range(top, height if column_count else 0, step_y)
        stride = 1 + (column_count * channel_count * depth + 7) // 8
        size = stride * len(row_indices)
        if len(stream) < size or max(stream[:size:stride], default=0) > _MAX_FILTER_TYPE:
            raise ValueError("the image data is truncated, or has an unknown filter type")
        rows, stream = _unfilter_rows(stream[:size], stride, pixel_size), stream[size:]
        for offset, y in zip(range(0, size, stride), row_indices, strict=True):
            row = rows[offset + 1 : offset + stride]
            row = _unpack_bits(row, depth)[:column_count] if depth < 8 else row
            start, end = (y * width + left) * pixel_size, (y + 1) * width * pixel_size
            for index in range(pixel_size):
                samples[start + index : end : step_x * pixel_size] = row[index::pixel_size]
    return _convert_samples(width, height, bytes(samples), depth, color_type, chunks)


def _read_chunks(content: bytes) -> dict[bytes, bytearray]:
    """Concatenates the chunks of each type."""
    chunks: dict[bytes, bytearray] = {}
    offset = len(SIGNATURE)
    while b"IEND" not in chunks:
        length, chunk_type = struct.unpack_from(">I4s", content, offset)
        chunks.setdefault(chunk_type, bytearray()).extend(content[offset + 8 : offset + 8 + length])
        offset += length + 12
    return chunks


def _unfilter_rows(filtered: bytes, stride: int, pixel_size: int) -> bytes:
    """Each row has `stride` bytes, of which the first is its filter type."""
    if graphics.is_available:
        return graphics.unfilter_png(filtered, stride, pixel_size)
    rows = bytearray(bytes(stride) + filtered)
    for index in range(stride, len(rows)):
        if column := index % stride:
            up, has_left = rows[index - stride], column > pixel_size
            left = rows[index - pixel_size] * has_left
            corner = rows[index - stride - pixel_size] * has_left
            paeth = _find_nearest(left + up - corner, left, up, corner)
            predictions = (0, left, up, (left + up) // 2, paeth)
            rows[index] = (rows[index] + predictions[rows[index - column]]) & 255
    return bytes(rows[stride:])


def _find_nearest(target: int, *candidates: int) -> int:
    return min(candidates, key=lambda candidate: abs(target - candidate))


def _unpack_bits(row: bytes, depth: int) -> bytes:
    """Return one byte for each sample. Each table extracts one sample of every byte."""
    shifts = range(8 - depth, -1, -depth)
    samples = bytearray(len(row) * len(shifts))
    for index, shift in enumerate(shifts):
        samples[index :: len(shifts)] = row.translate(_create_sample_table(shift, depth))
    return bytes(samples)


@cache
def _create_sample_table(shift: int, depth: int) -> bytes:
    return bytes(byte >> shift & (1 << depth) - 1 for byte in range(256))


def _convert_samples(
    width: int,
    height: int,
    samples: bytes,
    depth: int,
    color_type: int,
    chunks: dict[bytes, bytearray],
) -> Raster:
    transparency = chunks.get(b"tRNS", b"")
    if color_type == _INDEXED:
        colors, alphas = chunks[b"PLTE"], transparency.ljust(256, OPAQUE)
        palette = b"".join(colors[3 * n : 3 * n + 3] + alphas[n : n + 1] for n in range(256))
        return Raster.from_indices(width, height, samples, palette[: len(colors) // 3 * 4])
    sample_size = max(depth // 8, 1)
    pixel_size = _CHANNEL_COUNTS[color_type] * sample_size
    channels = [samples[index::pixel_size] for index in range(0, pixel_size, sample_size)]
    if depth < 8:
        channels[0] = channels[0].translate(
            bytes(n * 255 // (2**depth - 1) & 255 for n in range(256))
        )
    if color_type in (_GRAY, _GRAY_ALPHA):
        channels[:1] *= 3
    if transparency and len(channels) == 3:
        key = transparency if depth == 16 else transparency[1::2]
        starts = range(0, len(samples), pixel_size)
        channels.append(bytes([0 if samples.startswith(key, start) else 255 for start in starts]))
    return Raster.from_channels(width, height, channels)


def encode_png(raster: Raster) -> bytes:
    rows = b"".join([b"\0" + raster.get_row(y) for y in range(raster.height)])
    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", raster.width, raster.height, 8, _RGBA, 0, 0, 0),
        b"IDAT" + zlib.compress(rows, 1),
        b"IEND",
    )
    return SIGNATURE + b"".join(
        (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks
    )
