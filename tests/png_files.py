"""Writes PNG files of every color type, bit depth and filter, with seeded random pixels."""

import random
import struct
import zlib

CHANNEL_COUNTS = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}
BIT_DEPTHS = {0: (1, 2, 4, 8, 16), 2: (8, 16), 3: (1, 2, 4, 8), 4: (8, 16), 6: (8, 16)}
INTERLACE_PASSES = ["0088", "4088", "0448", "2044", "0224", "1022", "0112"]


def create_png(width, height, color_type, depth, *, is_interlaced=False):
    """Random bytes are valid filtered data, so the test needs no encoder of its own."""
    generator = random.Random(color_type * 100 + depth)
    rows = []
    for digits in INTERLACE_PASSES if is_interlaced else ["0011"]:
        left, top, step_x, step_y = map(int, digits)
        row_size = (len(range(left, width, step_x)) * CHANNEL_COUNTS[color_type] * depth + 7) // 8
        for _ in range(top, height if row_size else 0, step_y):
            rows.append(bytes([len(rows) % 5]) + generator.randbytes(row_size))
    chunks = [
        b"IHDR" + struct.pack(">IIBBBBB", width, height, depth, color_type, 0, 0, is_interlaced)
    ]
    if color_type == 3:
        chunks += [b"PLTE" + generator.randbytes(3 << depth), b"tRNS\0"]
    elif color_type == 0 and depth < 8:
        chunks.append(b"tRNS\0\1")
    chunks += [b"IDAT" + zlib.compress(b"".join(rows)), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks
    )
