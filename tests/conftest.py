"""Fixtures that write, build and serve labs. Servers use free ports of loopback."""

import os
import re
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest

from framelab.toolchain import refresh_bundle

pytest_plugins = ["tk_oracle"]

ROOT = Path(__file__).resolve().parents[1]
FRAMELAB_COMMAND = [sys.executable, "-m", "framelab"]


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: runs only with FRAMELAB_SLOW_TESTS=1")


def pytest_collection_modifyitems(items):
    if not os.environ.get("FRAMELAB_SLOW_TESTS"):
        for item in items:
            if item.get_closest_marker("slow"):
                item.add_marker(pytest.mark.skip("needs FRAMELAB_SLOW_TESTS=1"))


def pytest_sessionstart(session):
    # Otherwise, each parallel process would build the bundle into the same directory.
    if session.config.getoption("numprocesses"):
        refresh_bundle()


@pytest.fixture(scope="session")
def examples():
    return ROOT / "examples"


@pytest.fixture(scope="session")
def write_labs(tmp_path_factory):
    """write_labs({"name.md": text or bytes}) returns a new directory with those files."""

    def write_files(files):
        directory = tmp_path_factory.mktemp("labs")
        for name, content in files.items():
            (directory / name).parent.mkdir(parents=True, exist_ok=True)
            (directory / name).write_bytes(
                content.encode() if isinstance(content, str) else content
            )
        return directory

    return write_files


@pytest.fixture(scope="session")
def cli():
    """cli("check", directory) runs the command, and returns the `CompletedProcess`."""

    def run_command(*arguments, **options):
        command = [*FRAMELAB_COMMAND, *map(str, arguments)]
        return subprocess.run(
            command, capture_output=True, encoding="utf-8", timeout=900, **options
        )

    return run_command


@pytest.fixture(scope="session")
def build_site(cli, tmp_path_factory):
    """build_site(labs) returns the output directory of `framelab build`, alone in its parent."""

    def run_build(labs, output_directory=None):
        output_directory = output_directory or tmp_path_factory.mktemp("built") / "site"
        result = cli("build", labs, "-o", output_directory)
        assert result.returncode == 0, result.stderr
        return output_directory

    return run_build


@contextmanager
def run_lab_server(command):
    arguments = [*map(str, command), "--port=0", "--no-browser"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            url_matches = (re.search(r"http://\S+", line) for line in server.stdout)
            url_match = next(filter(None, url_matches), None)
            assert url_match, "The server exited without printing its URL."
            yield url_match[0]
        finally:
            server.terminate()


@pytest.fixture(scope="session")
def serve_labs():
    """serve_labs(labs) starts `framelab serve` until the session ends, and returns its URL."""
    with ExitStack() as stack:

        def start_server(labs, *, use_launcher=False):
            command = (
                [sys.executable, ROOT / "serve.py"]
                if use_launcher
                else [*FRAMELAB_COMMAND, "serve"]
            )
            return stack.enter_context(run_lab_server([*command, labs]))

        yield start_server


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def run_directory_server(directory, port=0):
    handler = partial(QuietHandler, directory=directory)
    with ThreadingHTTPServer(("127.0.0.1", port), handler) as server:
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


@pytest.fixture(scope="session")
def run_static_server():
    """`with run_static_server(directory) as url` runs `http.server` within the block."""
    return run_directory_server


@pytest.fixture(scope="session")
def serve_directory():
    """serve_directory(directory) runs `http.server` until the session ends, and returns its URL."""
    with ExitStack() as stack:
        yield lambda directory: stack.enter_context(run_directory_server(directory))
