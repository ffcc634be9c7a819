import asyncio
import io
import webbrowser
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import Annotated

import typer
lazy import segno

from framelab.builder.course import find_default_directory, list_lab_paths
from framelab.cli.common import Labs, print_error
from framelab.cli.options import Verbose
from framelab.server.urls import (
    WILDCARD_HOSTS,
    ServerUrlStore,
    format_change_notices,
    format_url,
    list_class_urls,
)
lazy from framelab.server.live_site import LiveSite
lazy from framelab.server.sockets import is_loopback, open_listener, run_application

DEFAULT_PORT = 8000


def serve_labs(
    labs: Labs = None,
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, show_default=f"{DEFAULT_PORT}, or the class's last port"),
    ] = None,
    host: Annotated[str, typer.Option(help="0.0.0.0 lets a class connect.")] = "127.0.0.1",
    opens_browser: Annotated[
        bool, typer.Option("--browser/--no-browser", help="Open the site in a browser.")
    ] = True,
    _verbose: Verbose = False,
) -> None:
    """Serve the labs, and reload each as it is saved."""
    directory = labs or find_default_directory()
    if not list_lab_paths(directory):
        print_error(f"There are no labs (.md files) in {directory} yet. `framelab new` writes one.")
    is_public = not is_loopback(host)
    if port is None:
        port = (is_public and ServerUrlStore(directory).load_port()) or DEFAULT_PORT

    async def run_server() -> None:
        async with run_application(site.create_application(), listener):
            print_urls = print_class_urls if is_public else print_local_url
            url = print_urls(directory, host, listener.getsockname()[1])
            print("Press Ctrl+C to stop.")
            if opens_browser:
                Thread(target=webbrowser.open, args=[url], daemon=True).start()
            await asyncio.Event().wait()

    with open_listener(host, port) as listener, suppress(KeyboardInterrupt):
        site = LiveSite(directory, print_error)
        asyncio.run(run_server())


def print_local_url(directory: Path, host: str, port: int) -> str:
    url = format_url(host, port)
    typer.echo(f"Serving {directory} at {typer.style(url, bold=True)}")
    print("Only this computer can open it. For a class, add --host 0.0.0.0")
    return url


def print_class_urls(directory: Path, host: str, port: int) -> str:
    """Return the URL to open: the students' one, so that shared links work for them."""
    url_store, local_url = ServerUrlStore(directory), format_url("127.0.0.1", port)
    previous_urls = url_store.load_urls()
    urls = list_class_urls(host, port, previous_urls)
    if not urls:
        print_error(f"This machine is on no network, so only it can open {local_url}")
        return local_url
    print_qr_code(urls[0])
    typer.echo(f"Students open {typer.style(urls[0], bold=True)}")
    if urls[1:]:
        print(f"If that fails, and then in every lesson: {' or '.join(urls[1:])}")
    if host in WILDCARD_HOSTS:
        print(f"To see your edits as you save them, open {local_url}")
    for notice in format_change_notices(previous_urls, urls):
        typer.secho(notice, fg="yellow")
    url_store.save_urls(urls)
    return urls[0]


def print_qr_code(url: str) -> None:
    code = io.StringIO()
    segno.make_qr(url).terminal(code, compact=True, border=2)
    for line in code.getvalue().splitlines():
        # A light terminal's default colors would invert the code.
        typer.secho(line, fg="bright_white", bg="black")
