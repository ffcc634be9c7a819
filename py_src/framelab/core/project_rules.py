"""The paths and sizes that a project may have. Every valid project unpacks on any file system.

The page has the same rules. Both are tested on tests/fixtures/project-paths.json.
"""

import re
import unicodedata
from collections.abc import Collection, Mapping
from typing import Literal

MAX_FILE_COUNT = 200
MAX_FILE_BYTES = 10_000_000
MAX_PROJECT_BYTES = 50_000_000
MAX_PATH_BYTES = 200

type ErrorCode = Literal[
    "empty-name",
    "outside-project",
    "invalid-character",
    "invalid-edge",
    "reserved-name",
    "path-too-long",
    "path-conflict",
    "too-many-files",
    "file-too-large",
    "project-too-large",
]

_INVALID_CHARACTER = re.compile(r'[\\:*?"<>|\x00-\x1f\x7f\ud800-\udfff]')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com[1-9]|lpt[1-9])(\.|$)", re.IGNORECASE | re.ASCII)


class ProjectError(Exception):
    """Callers branch on `code`. `str()` is a message that names `path`."""

    def __init__(self, code: ErrorCode, path: str, message: str) -> None:
        super().__init__(message)
        self.code, self.path = code, path


def normalize_path(path: str) -> str:
    """Return `path` in NFC, as projects store it. Raise ProjectError if it is invalid."""
    path = unicodedata.normalize("NFC", path)
    names = path.split("/")
    if path.startswith("/") or {".", ".."} & set(names):
        message = f"`{path}` must be a path inside the project, with no `.`, `..` or leading `/`."
        raise ProjectError("outside-project", path, message)
    if "" in names:
        raise ProjectError("empty-name", path, f"`{path}` has an empty file or directory name.")
    if match := _INVALID_CHARACTER.search(path):
        message = f"`{path}` contains {match[0]!r}, which a file name cannot contain."
        raise ProjectError("invalid-character", path, message)
    if any(name.startswith(" ") or name.endswith((" ", ".")) for name in names):
        message = f"A name in `{path}` starts with a space, or ends with a space or a dot."
        raise ProjectError("invalid-edge", path, message)
    if any(map(_WINDOWS_DEVICE.match, names)):
        raise ProjectError("reserved-name", path, f"`{path}` has a name that Windows reserves.")
    if len(path.encode()) > MAX_PATH_BYTES:
        message = f"`{path}` is over the limit of {MAX_PATH_BYTES} bytes for a path."
        raise ProjectError("path-too-long", path, message)
    return path


def validate_paths(paths: Collection[str]) -> None:
    """Raise ProjectError for the first of `paths` that is invalid, or that cannot be added."""
    # By lowercase path: its spelling, and whether it is a file.
    entries: dict[str, tuple[str, bool]] = {}
    for file_count, path in enumerate(map(normalize_path, paths), 1):
        if file_count > MAX_FILE_COUNT:
            message = f"`{path}` is over the limit of {MAX_FILE_COUNT} files in a project."
            raise ProjectError("too-many-files", path, message)
        names = path.split("/")
        for depth in range(1, len(names) + 1):
            prefix, is_file = "/".join(names[:depth]), depth == len(names)
            other = entries.get(prefix.lower())
            if other and (is_file or other != (prefix, False)):
                message = f"`{path}` conflicts with `{other[0]}`, as letter case is ignored."
                raise ProjectError("path-conflict", path, message)
            entries[prefix.lower()] = (prefix, is_file)


def validate_sizes(sizes: Mapping[str, int]) -> None:
    """Apply every rule to a project whose files have `sizes`, in bytes by path."""
    validate_paths(sizes)
    total_bytes = 0
    for path, size in sizes.items():
        total_bytes += size
        if size > MAX_FILE_BYTES:
            message = f"`{path}` is over the limit of {MAX_FILE_BYTES // 10**6} MB for a file."
            raise ProjectError("file-too-large", path, message)
        if total_bytes > MAX_PROJECT_BYTES:
            message = (
                f"`{path}` takes the project over its limit of {MAX_PROJECT_BYTES // 10**6} MB."
            )
            raise ProjectError("project-too-large", path, message)


def validate_project(project: Mapping[str, str | bytes]) -> None:
    """Apply every rule to `project`. Text is measured in UTF-8."""
    validate_sizes(
        {
            path: len(
                content.encode(errors="surrogatepass") if isinstance(content, str) else content
            )
            for path, content in project.items()
        }
    )
