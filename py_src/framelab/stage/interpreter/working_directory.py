"""Restores a program's working directory, which holds the project's files and the lab's."""

import os
import shutil
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TypedDict


class AssetRef(TypedDict):
    hash: str
    size: int


type Content = str | bytes | AssetRef


class WorkingDirectory:
    def __init__(
        self, path: Path, scratch_directories: list[Path], write_asset: Callable[[str, str], None]
    ) -> None:
        """`scratch_directories` are emptied. `write_asset` takes a hash and a destination."""
        self._path = path
        self._scratch_directories = scratch_directories
        self._write_asset = write_asset
        # By name, each file that `restore` wrote: its content, and its status just afterwards.
        self._written: dict[str, tuple[Content, object]] = {}

    def restore(self, files: Mapping[str, Content]) -> None:
        """Leave exactly `files`, and write only those that differ. Later entries take priority."""
        os.chdir(self._path.parent)
        for directory in (self._path, *self._scratch_directories):
            if not directory.is_dir():
                directory.unlink(missing_ok=True)
                directory.mkdir(parents=True)
        for directory in self._scratch_directories:
            self._remove_stale_files(str(directory), "", {})
        intact_names = self._remove_stale_files(str(self._path), "", files)
        self._written = {name: self._written[name] for name in intact_names}
        for name in reversed(list(files)):
            if name not in self._written:
                # A file of the project may have the name of a directory of the lab, or the reverse.
                with suppress(FileExistsError, IsADirectoryError, NotADirectoryError):
                    self._write_file(name, files[name])
        os.chdir(self._path)

    def _remove_stale_files(
        self, directory: str, prefix: str, files: Mapping[str, Content]
    ) -> list[str]:
        """Return the names of the intact files, and remove each subdirectory that has none."""
        intact_names = []
        for entry in list(os.scandir(directory)):
            name = prefix + entry.name
            if entry.is_dir(follow_symlinks=False):
                os.chmod(entry.path, 0o777)
                nested_names = self._remove_stale_files(entry.path, f"{name}/", files)
                if not nested_names:
                    shutil.rmtree(entry.path)
                intact_names += nested_names
            elif self._written.get(name) == (files.get(name), _get_status(entry.path)):
                intact_names.append(name)
            else:
                os.unlink(entry.path)
        return intact_names

    def _write_file(self, name: str, content: Content) -> None:
        file = self._path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, dict):
            file.write_bytes(b"")
            self._write_asset(content["hash"], str(file))
        else:
            file.write_bytes(
                content.encode(errors="replace") if isinstance(content, str) else content
            )
        # Any later write then changes the modification time, however soon it occurs.
        os.utime(file, (0, 0))
        self._written[name] = (content, _get_status(str(file)))


def _get_status(path: str) -> object:
    status = os.lstat(path)
    # In Pyodide, truncating a file leaves its modification time.
    return status.st_ino, status.st_size, status.st_mtime, status.st_mode
