"""Finds work files in directories and zip archives, in the layouts that an LMS produces."""

import io
import sys
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePath, PurePosixPath
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from framelab.core.work_file import MAX_WORK_BYTES
from framelab.errors import FramelabError

MAX_NESTED_ARCHIVE_BYTES = 200_000_000
MAX_ARCHIVE_DEPTH = 3
# These two are totals for an archive on disk and the archives nested in it.
MAX_INFLATED_BYTES = 1_000_000_000
MAX_ARCHIVE_ENTRIES = 20_000

ENCRYPTED_FLAG = 0x1
UTF8_NAME_FLAG = 0x800
# Windows writes entry names in its locale's OEM code page, and does not record which that is.
OEM_ENCODING = "oem" if sys.platform == "win32" else "cp850"
READ_ERRORS = (OSError, EOFError, ValueError, NotImplementedError, BadZipFile, zlib.error)


@dataclass(frozen=True)
class Source:
    """A work file's content, or the reason that a file or an archive could not be read."""

    argument: Path
    """The command-line argument that it was found under."""
    parts: tuple[str, ...]
    """Its path below `argument`; empty if it is `argument`."""
    content: bytes = b""
    error: str = ""

    @property
    def path(self) -> Path:
        return self.argument.joinpath(*self.parts)


class _SourceError(Exception):
    """A file cannot be read, which affects no other file."""


def read_sources(arguments: list[Path], on_skip: Callable[[Path], None]) -> Iterator[Source]:
    """Read each work file once. `on_skip` receives the path of every other user file."""
    for argument in arguments:
        if not argument.exists():
            raise FramelabError(f"There is no file or folder {argument}.")
    visited: set[Path] = set()
    for argument in arguments:
        paths = sorted(argument.rglob("*")) if argument.is_dir() else [argument]
        for path in filter(Path.is_file, paths):
            parts = path.relative_to(argument).parts
            if _is_metadata(parts) or path.resolve() in visited:
                continue
            if _is_archive(path):
                visited.add(path.resolve())
                yield from _ArchiveReader(argument, on_skip).read_archive(path, parts)
            elif not parts or _is_work_file(path):
                visited.add(path.resolve())
                yield _read_file(argument, parts)
            else:
                on_skip(path)


def _is_archive(path: PurePath) -> bool:
    return path.suffix.lower() == ".zip"


def _is_work_file(path: PurePath) -> bool:
    # Mail and course systems rename files, to `ada.framelab (1).json` or `ada.json.txt`.
    return any(suffix in path.name.lower() for suffix in (".json", ".framelab"))


def _is_metadata(parts: tuple[str, ...]) -> bool:
    return any(part == "__MACOSX" or (part.startswith(".") and part != "..") for part in parts)


def _get_size_limit(path: PurePath) -> int:
    return MAX_NESTED_ARCHIVE_BYTES if _is_archive(path) else MAX_WORK_BYTES


def _check_size(path: PurePath, size: int) -> None:
    if size > (limit := _get_size_limit(path)):
        raise _SourceError(f"The file is over the limit of {limit:,} bytes.")


def _read_file(argument: Path, parts: tuple[str, ...]) -> Source:
    path = argument.joinpath(*parts)
    try:
        _check_size(path, path.stat().st_size)
        return Source(argument, parts, path.read_bytes())
    except _SourceError as error:
        return Source(argument, parts, error=str(error))
    except OSError as error:
        return Source(argument, parts, error=f"The file cannot be read: {error.strerror}.")


def _decode_entry_path(entry: ZipInfo) -> PurePosixPath:
    name = entry.filename
    has_unicode_field = name != entry.orig_filename and "\\" not in entry.orig_filename
    if not entry.flag_bits & UTF8_NAME_FLAG and not has_unicode_field:
        encoded = entry.orig_filename.encode("cp437")
        try:
            name = encoded.decode()  # macOS writes UTF-8 without setting the flag.
        except UnicodeDecodeError:
            name = encoded.decode(OEM_ENCODING, errors="replace")
    return PurePosixPath(unicodedata.normalize("NFC", name).replace("\\", "/").lstrip("/"))


class _ArchiveReader:
    """Reads one archive on disk, and those nested in it, in memory: nothing is extracted."""

    def __init__(self, argument: Path, on_skip: Callable[[Path], None]) -> None:
        self._argument, self._on_skip = argument, on_skip
        self._inflated_bytes = self._entry_count = 0

    def read_archive(
        self, file: Path | IO[bytes], parts: tuple[str, ...], depth: int = 1
    ) -> Iterator[Source]:
        try:
            if depth > MAX_ARCHIVE_DEPTH:
                raise _SourceError(f"Zip files are nested more than {MAX_ARCHIVE_DEPTH} deep.")
            with ZipFile(file) as archive:
                for path, entry in self._select_entries(archive, parts):
                    yield from self._read_entry(archive, entry, (*parts, *path.parts), depth)
            return
        except _SourceError as error:
            cause = str(error)
        except READ_ERRORS as error:
            cause = f"The zip file is truncated or damaged: {error}."
        if not parts:
            raise FramelabError(f"{self._argument}: {cause}")
        yield Source(self._argument, parts, error=cause)

    def _select_entries(
        self, archive: ZipFile, parts: tuple[str, ...]
    ) -> list[tuple[PurePosixPath, ZipInfo]]:
        """An archive that is rejected does not count against its siblings' limits."""
        entry_count = self._entry_count + len(archive.infolist())
        if entry_count > MAX_ARCHIVE_ENTRIES:
            raise _SourceError(
                f"The zip file is over the limit of {MAX_ARCHIVE_ENTRIES:,} entries."
            )
        selected = []
        for entry in archive.infolist():
            path = _decode_entry_path(entry)
            if entry.filename.endswith(("/", "\\")) or _is_metadata(path.parts):
                continue
            if _is_archive(path) or _is_work_file(path):
                selected.append((path, entry))
            else:
                self._on_skip(self._argument.joinpath(*parts, path))
        inflated_bytes = self._inflated_bytes + sum(
            entry.file_size for path, entry in selected if entry.file_size <= _get_size_limit(path)
        )
        if inflated_bytes > MAX_INFLATED_BYTES:
            raise _SourceError(
                f"The zip file inflates to over the limit of {MAX_INFLATED_BYTES:,} bytes."
            )
        self._entry_count, self._inflated_bytes = entry_count, inflated_bytes
        return sorted(selected, key=lambda pair: pair[0])

    def _read_entry(
        self, archive: ZipFile, entry: ZipInfo, parts: tuple[str, ...], depth: int
    ) -> Iterator[Source]:
        path = PurePosixPath(*parts)
        try:
            _check_size(path, entry.file_size)
            if entry.flag_bits & ENCRYPTED_FLAG:
                raise _SourceError("The file is encrypted. Unpack it with its password.")
            # `zipfile` bounds its output for these two methods only.
            if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise _SourceError("The file is not compressed with Deflate. Unpack it first.")
            with archive.open(entry) as stream:
                content = stream.read(entry.file_size + 1)
        except _SourceError as error:
            yield Source(self._argument, parts, error=str(error))
        except READ_ERRORS as error:
            yield Source(self._argument, parts, error=f"The zip entry is damaged: {error}.")
        else:
            if _is_archive(path):
                yield from self.read_archive(io.BytesIO(content), parts, depth + 1)
            else:
                yield Source(self._argument, parts, content)
