"""Opens a port, and runs an application on it."""

import asyncio
import errno
import ipaddress
import socket
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from threading import Thread

from aiohttp import web

from framelab.errors import FramelabError

LOOPBACK = "127.0.0.1"
# A whole school may connect in the same second, with several connections each.
BACKLOG = 2048
MIN_OPEN_FILE_LIMIT = 10_240


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def raise_open_file_limit() -> None:
    """The default soft limit on macOS is 256 files, which one class would exhaust."""
    if sys.platform != "win32":
        import resource

        soft_limit, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft_limit < MIN_OPEN_FILE_LIMIT:
            with suppress(ValueError, OSError):
                new_limit = (
                    hard_limit if 0 <= hard_limit < MIN_OPEN_FILE_LIMIT else MIN_OPEN_FILE_LIMIT
                )
                resource.setrlimit(resource.RLIMIT_NOFILE, (new_limit, hard_limit))


def open_listener(host: str, port: int) -> socket.socket:
    raise_open_file_limit()
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise FramelabError(
                f"Port {port} is in use, perhaps by another Framelab. Stop that program, or add "
                f"--port {port + 1}.\nBrowsers keep work for each port apart, so a class should "
                "always use the same one."
            ) from None
        advice = "Give --host an address of this machine, or 0.0.0.0, and a --port above 1023."
        raise FramelabError(f"Cannot listen on {host}, port {port}: {error}\n{advice}") from None


@asynccontextmanager
async def run_application(
    application: web.Application, listener: socket.socket
) -> AsyncIterator[None]:
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=0.5)
    await runner.setup()
    try:
        await web.SockSite(runner, listener, backlog=BACKLOG).start()
        yield
    finally:
        await runner.cleanup()


@contextmanager
def serve_in_background(application: web.Application) -> Iterator[str]:
    """Serve from a thread, on a free loopback port, and yield the URL."""
    listener = open_listener(LOOPBACK, 0)
    loop, stack = asyncio.new_event_loop(), AsyncExitStack()
    loop.run_until_complete(stack.enter_async_context(run_application(application, listener)))
    thread = Thread(target=loop.run_forever, daemon=True)
    thread.start()
    try:
        yield f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
    finally:
        asyncio.run_coroutine_threadsafe(stack.aclose(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
