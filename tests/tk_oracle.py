"""Fixtures that run one program on real Tk, under Xvfb, and on Framelab's `tkinter`.

Both are named `tkinter`, so each runs in a subprocess, which is this file run as a script.
"""

import ast
import os
import shutil
import subprocess
import sys
import traceback
from contextlib import contextmanager, redirect_stdout, suppress
from importlib.util import find_spec
from pathlib import Path

TEST_DIRECTORY = Path(__file__).resolve().parent
SOURCE_DIRECTORY = TEST_DIRECTORY.parent / "py_src"
LIBRARY_DIRECTORY = SOURCE_DIRECTORY / "framelab" / "libraries"
# 1440 pixels are exactly 381 mm at 96 dpi, so Tk converts distances with no rounding error.
XVFB_OPTIONS = ["-screen", "0", "1440x900x24", "-dpi", "96", "-nolisten", "tcp", "-noreset"]


class ProgramError(Exception):
    """The program raised an exception. The message is its traceback."""


class TkProcess:
    def __init__(self, process):
        self._process = process

    def run(self, source, **variables):
        """Run `source` with the globals `variables`, and return its global `result`.

        All of these values must be literals. The default root window is destroyed afterwards.
        """
        print(ascii((source, variables)), file=self._process.stdin, flush=True)
        response = self._process.stdout.readline()
        assert response, "The Tk subprocess exited."
        error, result = ast.literal_eval(response)
        if error:
            raise ProgramError(error)
        return result


@contextmanager
def start_tk_process(**environment):
    with subprocess.Popen(
        [sys.executable, "-P", __file__],
        env=os.environ | environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="ascii",
    ) as process:
        try:
            yield TkProcess(process)
        finally:
            process.kill()


def start_framelab_tk():
    directories = [LIBRARY_DIRECTORY, SOURCE_DIRECTORY, TEST_DIRECTORY]
    return start_tk_process(PYTHONPATH=os.pathsep.join(map(str, directories)))


@contextmanager
def start_xvfb():
    """Yield the value for `DISPLAY`. Xvfb chooses a free display, and prints it when ready."""
    with subprocess.Popen(
        ["Xvfb", "-displayfd", "1", *XVFB_OPTIONS],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        encoding="ascii",
    ) as server:
        try:
            display_number = server.stdout.readline().strip()
            assert display_number, "Xvfb exited without printing its display."
            yield f":{display_number}"
        finally:
            server.terminate()


def serve_requests():
    import tkinter

    if Path(tkinter.__file__).is_relative_to(LIBRARY_DIRECTORY):
        from fake_browser import install_fake_browser

        install_fake_browser()
    for request in sys.stdin:
        source, variables = ast.literal_eval(request)
        namespace = {"__name__": "__main__", **variables}
        try:
            with redirect_stdout(sys.stderr):
                exec(compile(source, "main.py", "exec"), namespace)
            response = ascii((None, namespace.get("result")))
        except BaseException:
            response = ascii((traceback.format_exc(), None))
        with suppress(AttributeError, tkinter.TclError):
            tkinter._default_root.destroy()
        print(response, flush=True)


if __name__ == "__main__":
    serve_requests()
else:
    import pytest

    @pytest.fixture(scope="session")
    def x_display():
        if not (shutil.which("Xvfb") and find_spec("_tkinter")):
            (pytest.fail if os.environ.get("CI") else pytest.skip)("needs Tk and Xvfb")
        with start_xvfb() as display:
            yield display

    @pytest.fixture(scope="session")
    def real_tk(x_display):
        with start_tk_process(DISPLAY=x_display) as process:
            yield process

    @pytest.fixture(scope="session")
    def framelab_tk():
        with start_framelab_tk() as process:
            yield process
