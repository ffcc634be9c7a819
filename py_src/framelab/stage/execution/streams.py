"""A program's standard streams. site/src/stage/platform/streams.ts receives the output."""

import gc
import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TextIO

STREAM_NAMES = ("stdin", "stdout", "stderr")


class _PromptingReader(io.RawIOBase):
    """Calls `read_line` whenever its buffer is empty."""

    name = "<stdin>"

    def __init__(self, read_line: Callable[[], str]) -> None:
        self._read_line = read_line
        self._unread = b""

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readall(self) -> bytes:
        """The user cannot type an EOF, so, as in stock Pyodide, one follows each line."""
        data, self._unread = self._unread, b""
        return data or f"{self._read_line()}\n".encode(errors="replace")

    def readinto(self, buffer: Any) -> int:
        data = self.readall()
        byte_count = min(len(buffer), len(data))
        buffer[:byte_count], self._unread = data[:byte_count], data[byte_count:]
        return byte_count


def open_standard_streams(read_line: Callable[[], str]) -> None:
    """Replaces the streams in `sys` and their descriptors, which a previous run may have closed."""
    for descriptor, name in enumerate(STREAM_NAMES):
        new_descriptor = os.open(f"/dev/{name}", os.O_WRONLY if descriptor else os.O_RDONLY)
        if new_descriptor != descriptor:
            os.dup2(new_descriptor, descriptor)
            os.close(new_descriptor)
        stream = _open_output(descriptor) if descriptor else _open_input(read_line)
        vars(stream)["mode"] = "w" if descriptor else "r"
        vars(sys).update({name: stream, f"__{name}__": stream})


def flush_standard_streams() -> None:
    """A program may have put a buffered stream in `sys`, which Python would flush at exit."""
    for stream in (sys.stdout, sys.stderr):
        if type(stream) is io.TextIOWrapper and not stream.closed:
            stream.flush()


def _open_input(read_line: Callable[[], str]) -> TextIO:
    return io.TextIOWrapper(io.BufferedReader(_PromptingReader(read_line)), "utf-8")


def _open_output(descriptor: int) -> TextIO:
    """Unbuffered, as under `python -u`."""
    file = io.FileIO(descriptor, "w", closefd=False)
    file.name = f"<{STREAM_NAMES[descriptor]}>"
    return io.TextIOWrapper(file, "utf-8", "backslashreplace", write_through=True)


def flush_open_files() -> None:
    """Python flushes a file at exit, and beginners rely on that instead of closing it."""
    for each in gc.get_objects():
        if type(each) in (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom):
            # The file may be closed, or in the middle of a write on a suspended stack.
            with suppress(ValueError, OSError, RuntimeError):
                each.flush()
