"""Collects the files that an imported lab needs, and writes them without replacing any."""

import base64
import mimetypes
import posixpath
import re
from pathlib import Path, PurePosixPath
from typing import Any

from framelab.builder.resolver import DirectoryResolver
from framelab.errors import FramelabError
from framelab.labs import Asset, UnresolvedFileError
from framelab.labs.course_file import COURSE_FILE_NAME
from framelab.labs.references import LAB_SUFFIXES


class ImportedFiles:
    """The `FileResolver` of a lab that is not on disk yet."""

    def __init__(self, notebook_directory: Path, slug: str) -> None:
        self.source = DirectoryResolver(notebook_directory)
        self.contents: dict[str, bytes] = {}
        self._subdirectory = f"{slug}-files"

    def has_file(self, name: str) -> bool:
        return name in self.contents

    def load_asset(self, name: str) -> Asset:
        if name not in self.contents:
            raise UnresolvedFileError(f"`{name}` was not copied.")
        return Asset(name, self.contents[name])

    def add_linked_file(self, name: str) -> str:
        """Copy a file that the prose links to or embeds. Return its name beside the lab."""
        return self._add_content(name, self._read_source_file(name))

    def add_program_file(self, name: str) -> str:
        """Copy a file that the code opens or imports, and so must keep its name."""
        name = posixpath.normpath(name)
        self.contents[name] = self._read_source_file(name)
        return name

    def add_attachment(self, name: str, mime_bundle: dict[str, Any]) -> str:
        for mime_type, data in mime_bundle.items():
            suffix = mimetypes.guess_extension(mime_type)
            if suffix and mime_type.startswith("image/") and isinstance(data, str):
                try:
                    is_markup = data.lstrip().startswith("<")
                    content = data.encode() if is_markup else base64.b64decode(data)
                except ValueError:
                    raise UnresolvedFileError("Its data is not valid base64.") from None
                return self._add_content(PurePosixPath(name).stem + suffix, content)
        raise UnresolvedFileError("The notebook has no image data for it.")

    def _read_source_file(self, name: str) -> bytes:
        path = PurePosixPath(posixpath.normpath(name.replace("\\", "/")))
        if path.suffix.lower() in (*LAB_SUFFIXES, ".ipynb") or COURSE_FILE_NAME.fullmatch(name):
            raise UnresolvedFileError("It is another document.")
        if path.is_absolute() or any(part.startswith(".") for part in path.parts):
            raise UnresolvedFileError("It is hidden, or outside the notebook's folder.")
        if not self.source.has_file(str(path)):
            raise UnresolvedFileError("There is no such file beside the notebook.")
        return self.source.load_asset(str(path)).content

    def _add_content(self, name: str, content: bytes) -> str:
        """Names are lowercase, as Windows and macOS ignore case. Jupyter repeats `image.png`."""
        path = PurePosixPath(name.lower())
        stem = re.sub(r"[^\w-]+", "-", path.stem)[:60].strip("-") or "file"
        suffix = re.sub(r"[^\w.]", "", path.suffix)[:12]
        candidate, number = f"{self._subdirectory}/{stem}{suffix}", 1
        while self.contents.setdefault(candidate, content) != content:
            number += 1
            candidate = f"{self._subdirectory}/{stem}-{number}{suffix}"
        return candidate


def write_new_files(directory: Path, contents: dict[str, bytes]) -> list[Path]:
    """Return the paths written. A file that already has its content is left as it is.

    Nothing is written if any path is taken, or resolves to outside `directory`.
    """
    new_files = {}
    for name, content in contents.items():
        path = directory / name
        if not path.resolve().is_relative_to(directory.resolve()):
            raise FramelabError(f"{path} is a link to outside {directory}, so nothing was written.")
        if path.is_file() and path.read_bytes() == content:
            continue
        obstacles = (parent for parent in path.parents if parent.is_file())
        if obstacle := path if path.exists(follow_symlinks=False) else next(obstacles, None):
            raise FramelabError(
                f"{obstacle} already exists, so nothing was written. Give -o another folder."
            )
        new_files[path] = content
    for path, content in new_files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(content)
    return list(new_files)
