"""One loopback server for all peers, which compresses, caches, counts bytes and can throttle."""

import asyncio
import gzip
import socket
import time
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path, PurePosixPath
from threading import Thread

from aiohttp import web

from framelab.server.responses import CONTENT_TYPES

CHUNK_SIZE = 16 * 1024
SUFFIXES = {"gzip": ".gz", "br": ".br"}


@cache
def _read_bytes(content):
    return content.read_bytes() if isinstance(content, Path) else content


@cache
def _compress_gzip(content):
    return gzip.compress(_read_bytes(content))


class BenchmarkServer:
    def __init__(self, files):
        self.files = files
        self.url = None
        self.reset()

    def reset(self, encoding="gzip", megabits=None):
        self.encoding, self.megabits = encoding, megabits
        self._responses = []
        self._link_free_time = 0

    def count_bytes_before(self, deadline_ms):
        """Returns the full size of every response that started before `deadline_ms`."""
        return sum(size for start_time, size in self._responses if start_time * 1000 <= deadline_ms)

    @contextmanager
    def serve(self):
        loop = asyncio.new_event_loop()
        runner = web.ServerRunner(web.Server(self._handle_request, loop=loop), shutdown_timeout=0.1)
        listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        loop.run_until_complete(runner.setup())
        loop.run_until_complete(web.SockSite(runner, listener).start())
        Thread(target=loop.run_forever, daemon=True).start()
        try:
            yield self
        finally:
            asyncio.run_coroutine_threadsafe(runner.cleanup(), loop).result()
            loop.call_soon_threadsafe(loop.stop)

    def _encode_file(self, path):
        """Returns the precompressed file if there is one, or else gzip at its highest level."""
        if precompressed := self.files.get(path + SUFFIXES[self.encoding]):
            return _read_bytes(precompressed), self.encoding
        return _compress_gzip(self.files[path]), "gzip"

    async def _handle_request(self, request):
        path = request.path[1:] + ("index.html" if request.path.endswith("/") else "")
        if path not in self.files:
            return web.Response(status=404)
        body, encoding = self._encode_file(path)
        self._responses.append((time.time(), len(body)))
        is_page = path.endswith((".html", "/sw.js"))
        headers = {
            "Content-Type": CONTENT_TYPES.get(
                PurePosixPath(path).suffix, "application/octet-stream"
            ),
            "Content-Encoding": encoding,
            "Content-Length": str(len(body)),
            "Cache-Control": "no-cache" if is_page else "public, max-age=31536000, immutable",
        }
        if not self.megabits:
            return web.Response(body=body, headers=headers)
        response = web.StreamResponse(headers=headers)
        with suppress(ConnectionError):  # The browser closed once it had its first frame.
            await response.prepare(request)
            for start in range(0, len(body), CHUNK_SIZE):
                await self._throttle(len(chunk := body[start : start + CHUNK_SIZE]))
                await response.write(chunk)
        return response

    async def _throttle(self, size):
        """All connections share the bandwidth. Oversleeping by up to 10 ms is compensated."""
        now = time.monotonic()
        self._link_free_time = max(self._link_free_time, now - 0.01) + size * 8 / (
            self.megabits * 1e6
        )
        await asyncio.sleep(self._link_free_time - now)
