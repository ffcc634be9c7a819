"""Decodes and encodes binary PPM and PGM."""

import re

from .raster import Raster, validate_size

SIGNATURES = (b"P5", b"P6")


def decode_ppm(content: bytes) -> Raster:
    header = re.match(rb"P[56]" + rb"(?:\s|#[^\n]*\n)+([0-9]+)" * 3 + rb"\s", content)
    if not header or not 0 < int(header[3]) < 65536:
        raise ValueError("the header is invalid")
    width, height, max_value = map(int, header.groups())
    validate_size(width, height)
    channel_count = 3 if content.startswith(b"P6") else 1
    samples = content[header.end() :]
    if max_value > 255:
        samples, max_value = samples[::2], max_value >> 8
    samples = samples[: width * height * channel_count]
    if len(samples) < width * height * channel_count:
        raise ValueError("the image data is truncated")
    samples = samples.translate(bytes(min(n * 255 // max_value, 255) for n in range(256)))
    channels = [samples[index % channel_count :: channel_count] for index in range(3)]
    return Raster.from_channels(width, height, channels)


def encode_ppm(raster: Raster) -> bytes:
    samples = raster.data.copy()
    del samples[3::4]
    return b"P6\n%d %d\n255\n%b" % (raster.width, raster.height, bytes(samples))
