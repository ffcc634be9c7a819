"""Reads a directory, such as an unpacked project zip, as a project."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from framelab.builder.packages import LOCAL_WHEEL_DIRECTORY
from framelab.builder.text import read_text
from framelab.core.project import MAIN_FILE, STAGE_FILE, Project
from framelab.core.project_rules import (
    MAX_FILE_BYTES,
    MAX_FILE_COUNT,
    ProjectError,
    normalize_path,
    validate_paths,
    validate_sizes,
)
from framelab.errors import FramelabError, format_suggestion
from framelab.labs import Block

REQUIREMENTS_FILE = "requirements.txt"

_IGNORED_NAMES = {"__macosx", "__pycache__", "node_modules", "thumbs.db", "desktop.ini"}
_ENVIRONMENT_MARKERS = ("pyvenv.cfg", "conda-meta")


def read_project(directory: Path, excluded_paths: list[Path]) -> Project:
    """Python and `STAGE_FILE` are read as text. Every other file keeps its exact bytes."""
    _require_main_file(directory)
    excluded = {path.resolve() for path in excluded_paths}
    included = (path for path in _walk_files(directory) if path.resolve() not in excluded)
    paths = list(islice(included, MAX_FILE_COUNT + 1))
    names = [path.relative_to(directory).as_posix() for path in paths]
    try:
        validate_paths(names)
        files = dict(zip(map(normalize_path, names), paths, strict=True))
        validate_sizes({name: path.stat().st_size for name, path in files.items()})
    except ProjectError as error:
        raise FramelabError(f"{directory}: {error}") from None
    return {
        name: read_text(path, MAX_FILE_BYTES)
        if name.endswith(".py") or name == STAGE_FILE
        else path.read_bytes()
        for name, path in files.items()
    }


def read_requirements(path: Path) -> list[Block]:
    if not path.is_file():
        return []
    lines = (re.sub(r"(^|\s)#.*", "", line).strip() for line in read_text(path).splitlines())
    return [Block(text, number) for number, text in enumerate(lines, 1) if text]


def _require_main_file(directory: Path) -> None:
    # Compared as names, as a file system may ignore letter case.
    names = [path.name for path in directory.iterdir() if path.is_file()]
    if MAIN_FILE not in names:
        suggestion = format_suggestion(MAIN_FILE, names)
        if nested := next(directory.glob(f"*/{MAIN_FILE}"), None):
            suggestion = f" Did you mean `{nested.parent}`?"
        raise FramelabError(f"There is no {MAIN_FILE} in {directory}.{suggestion}")


def _walk_files(root: Path) -> Iterator[Path]:
    def raise_error(error: OSError) -> None:
        raise error

    for directory, directory_names, file_names in root.walk(on_error=raise_error):
        directory_names[:] = sorted(
            name for name in directory_names if not _is_ignored(directory / name)
        )
        for path in (directory / name for name in sorted(file_names)):
            is_local_wheel = directory == root / LOCAL_WHEEL_DIRECTORY and path.suffix == ".whl"
            if is_local_wheel or _is_ignored(path):
                continue
            if not path.is_file() or not path.resolve().is_relative_to(root.resolve()):
                raise FramelabError(
                    f"{path} is not a file inside {root}. Copy it in, or remove it."
                )
            yield path


def _is_ignored(path: Path) -> bool:
    return (
        path.name.startswith(".")
        or path.name.lower() in _IGNORED_NAMES
        or any((path / marker).exists() for marker in _ENVIRONMENT_MARKERS)
    )
