"""Decodes one frame of a GIF. As in Tk, a frame is not composited over the earlier ones."""

import struct
from io import BytesIO

from ..errors import TclError
from .raster import OPAQUE, Raster, validate_size

SIGNATURES = (b"GIF87a", b"GIF89a")
_EXTENSION, _IMAGE, _TRAILER = b"!", b",", b";"
_GRAPHIC_CONTROL = b"\xf9"
_HAS_PALETTE, _IS_INTERLACED = 0x80, 0x40
_MAX_CODE_BITS = 12


def decode_gif(content: bytes, frame_index: int = 0) -> Raster:
    stream = BytesIO(content)
    width, height, flags = struct.unpack("<6xHHB2x", stream.read(13))
    global_colors = _read_colors(stream, flags)
    transparent_index = None
    while (introducer := stream.read(1)) != _TRAILER:
        if not introducer:
            raise ValueError("the image data is truncated")
        if introducer == _EXTENSION:
            label, block = stream.read(1), _read_blocks(stream)
            if label == _GRAPHIC_CONTROL:
                transparent_index = block[3] if block[0] & 1 else None
        elif introducer == _IMAGE:
            left, top, frame_width, frame_height, flags = struct.unpack("<4HB", stream.read(9))
            colors = _read_colors(stream, flags) or global_colors
            min_code_bits, compressed = stream.read(1)[0], _read_blocks(stream)
            if frame_index <= 0:
                validate_size(frame_width, frame_height)
                pixel_count = frame_width * frame_height
                decoded = _decompress(compressed, min_code_bits, pixel_count)
                indices = bytes(decoded.ljust(pixel_count, bytes([transparent_index or 0])))
                if flags & _IS_INTERLACED:
                    indices = _deinterlace(indices, frame_width, frame_height)
                palette = _create_palette(colors, transparent_index)
                frame = Raster.from_indices(frame_width, frame_height, indices, palette)
                raster = Raster(width, height)
                raster.paste(frame, left, top, left + frame_width, top + frame_height)
                return raster
            frame_index -= 1
            transparent_index = None
    raise TclError("no image data for this index")


def _read_colors(stream: BytesIO, flags: int) -> bytes:
    return stream.read(6 << (flags & 7)) if flags & _HAS_PALETTE else b""


def _read_blocks(stream: BytesIO) -> bytes:
    blocks = []
    while size := stream.read(1)[0]:
        blocks.append(stream.read(size))
    return b"".join(blocks)


def _create_palette(colors: bytes, transparent_index: int | None) -> bytes:
    padded = colors.ljust(768, b"\0")
    return b"".join(
        bytes(4) if index == transparent_index else padded[3 * index : 3 * index + 3] + OPAQUE
        for index in range(256)
    )


def _decompress(compressed: bytes, min_code_bits: int, pixel_count: int) -> bytearray:
    """Decode LZW up to `pixel_count` bytes, the end code or, as Tk does, an invalid code."""
    clear_code = 1 << min(min_code_bits, 8)
    initial_table = [bytes([index]) for index in range(clear_code)] + [b"", b""]
    table, code_bits, previous = initial_table.copy(), min_code_bits + 1, b""
    output = bytearray()
    bits = bit_count = 0
    for byte in compressed:
        bits |= byte << bit_count
        bit_count += 8
        while bit_count >= code_bits:
            code = bits & ((1 << code_bits) - 1)
            bits >>= code_bits
            bit_count -= code_bits
            if code == clear_code:
                table, code_bits, previous = initial_table.copy(), min_code_bits + 1, b""
                continue
            if code == clear_code + 1 or code > len(table) or len(output) >= pixel_count:
                return output[:pixel_count]
            entry = previous + previous[:1] if code == len(table) else table[code]
            output += entry
            if previous and len(table) < 1 << _MAX_CODE_BITS:
                table.append(previous + entry[:1])
                code_bits += len(table) == 1 << code_bits and code_bits < _MAX_CODE_BITS
            previous = entry
    return output[:pixel_count]


def _deinterlace(indices: bytes, width: int, height: int) -> bytes:
    passes = ((0, 8), (4, 8), (2, 4), (1, 2))
    stored_rows = [y for first, step in passes for y in range(first, height, step)]
    order = sorted(range(height), key=stored_rows.__getitem__)
    return b"".join([indices[index * width : (index + 1) * width] for index in order])
