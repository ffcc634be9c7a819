"""A site in memory, before it is served or written: the content at each URL path."""

import gzip
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from framelab.labs import Asset

# Keys are relative to the site's root. A Path is a file that never changes, and is left on disk.
Files = dict[str, bytes | Path]

ASSET_PREFIX = "assets/"
COMPRESSED_SUFFIXES = (".gz", ".br")
COMPRESSIBLE_SUFFIXES = (".html", ".js", ".css", ".svg", ".json", ".py", ".txt", ".csv")


def add_file(files: Files, location: str, content: bytes) -> None:
    files[location] = content
    if PurePosixPath(location).suffix.lower() in COMPRESSIBLE_SUFFIXES and len(content) > 1000:
        files[f"{location}.gz"] = gzip.compress(content, compresslevel=6, mtime=0)


def add_asset(files: Files, asset: Asset) -> str:
    """Returns the asset's URL."""
    if asset.location not in files:
        add_file(files, asset.location, asset.content)
    return quote(asset.location)


def is_compressed_copy(files: Files, location: str) -> bool:
    return location.endswith(COMPRESSED_SUFFIXES) and location[:-3] in files
