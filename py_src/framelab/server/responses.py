"""Creates responses from a site's files. No part of a URL is ever used as a path on disk."""

import mimetypes
import unicodedata
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from aiohttp import web

from framelab.builder.files import ASSET_PREFIX, Files
from framelab.labs.model import compute_digest

# Python's table only: the Windows registry may map scripts to text/plain.
CONTENT_TYPES = mimetypes.MimeTypes().types_map[True] | {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".ogg": "audio/ogg",
    ".py": "text/plain",
    ".wasm": "application/wasm",
    ".webp": "image/webp",
    ".whl": "application/zip",
    ".woff2": "font/woff2",
}


def get_location(request: web.Request) -> str:
    path = unicodedata.normalize("NFC", request.path)
    return (f"{path}index.html" if path.endswith("/") else path)[1:]


def create_response(
    request: web.Request, files: Files, not_found_page: bytes = b""
) -> web.StreamResponse:
    location = get_location(request)
    content = files.get(location, files.get(unicodedata.normalize("NFD", location)))
    if content is None:
        if f"{location}/index.html" in files:
            raise web.HTTPFound(f"/{quote(location)}/")
        return web.Response(status=404, body=not_found_page, content_type="text/html")
    headers = _create_headers(location)
    if isinstance(content, Path):
        return web.FileResponse(content, headers=headers)
    compressed = files.get(f"{location}.gz")
    if isinstance(compressed, bytes) and "gzip" in request.headers.get("Accept-Encoding", ""):
        content, headers["Content-Encoding"] = compressed, "gzip"
    if not location.startswith(ASSET_PREFIX):
        headers["ETag"] = f'"{compute_digest(content)}"'
        if request.headers.get("If-None-Match") == headers["ETag"]:
            return web.Response(status=304, headers=headers)
    return web.Response(body=content, headers=headers)


def _create_headers(location: str) -> dict[str, str]:
    content_type = CONTENT_TYPES.get(
        PurePosixPath(location).suffix.lower(), "application/octet-stream"
    )
    immutable_policy = "public, max-age=31536000, immutable"
    return {
        "Content-Type": f"{content_type}; charset=utf-8"
        if content_type.startswith("text/")
        else content_type,
        "Cache-Control": immutable_policy if location.startswith(ASSET_PREFIX) else "no-cache",
        "Vary": "Accept-Encoding",
        "X-Content-Type-Options": "nosniff",
    }
