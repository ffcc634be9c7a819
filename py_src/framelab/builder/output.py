"""Writes files to a directory, and modifies only those listed in its manifest."""

import json
import logging
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from framelab.builder.files import ASSET_PREFIX, Files
from framelab.errors import FramelabError

MANIFEST_VERSION = 1

logger = logging.getLogger(__name__)


@contextmanager
def _create_staging_directory(parent: Path) -> Iterator[Path]:
    # Not `tempfile`: on Windows its mode 0o700 sets an owner-only ACL, which moved files keep.
    directory = parent / f".writing-{uuid4().hex[:8]}"
    directory.mkdir()
    try:
        yield directory
    finally:
        shutil.rmtree(directory, ignore_errors=True)


class OutputDirectory:
    def __init__(self, directory: Path, kind: str) -> None:
        """Reject a non-empty `directory` that has no manifest of this `kind`."""
        self.directory = directory
        self.manifest_name = f".framelab-{kind}.json"
        try:
            self.previous_files = (
                self._read_manifest() if directory.exists() and any(directory.iterdir()) else set()
            )
        except OSError, ValueError, LookupError, TypeError:
            raise FramelabError(
                f"{directory} already exists, and Framelab did not write its {kind} there, "
                "so it was left alone. Give -o a new or empty folder."
            ) from None

    def write_files(self, files: Files) -> None:
        # On Windows and macOS, a name that changed only in letter case is still the same file.
        casefolded_names = {name.casefold() for name in files}
        recased_names = {
            name
            for name in self.previous_files - files.keys()
            if name.casefold() in casefolded_names
        }
        self._remove_files(recased_names)
        self.previous_files -= recased_names
        for path in (self.directory / name for name in sorted(files.keys() - self.previous_files)):
            if path.exists() or path.parent.is_file():
                raise FramelabError(
                    f"{path} is in the way, and Framelab did not write it. Move it."
                )
        try:
            logger.debug("Writing %d files to %s", len(files), self.directory)
            self.directory.mkdir(parents=True, exist_ok=True)
            self._write_manifest(self.previous_files | files.keys())
            self._replace_files(
                {name: file for name, file in files.items() if not self._has_asset(name)}
            )
            self._remove_files(self.previous_files - files.keys())
            self._write_manifest(set(files))
        except OSError as error:
            raise FramelabError(f"Could not write to {self.directory}: {error}") from None

    def _read_manifest(self) -> set[str]:
        root = self.directory.resolve()
        names = json.loads((root / self.manifest_name).read_bytes())["files"]
        return {name for name in names if (root / name).resolve().is_relative_to(root)}

    def _write_manifest(self, names: set[str]) -> None:
        manifest = json.dumps({"version": MANIFEST_VERSION, "files": sorted(names)}, indent=1)
        self._replace_files({self.manifest_name: manifest.encode()})

    def _has_asset(self, name: str) -> bool:
        return name.startswith(ASSET_PREFIX) and (self.directory / name).is_file()

    def _replace_files(self, files: Files) -> None:
        """Stage all `files` before moving any, so that a full disk changes nothing."""
        # Assets precede the pages that use them, and pages precede the worker that lists them.
        names = sorted(
            files, key=lambda name: (not name.startswith(ASSET_PREFIX), name[:5] == "sw.js")
        )
        with _create_staging_directory(self.directory) as staging_directory:
            for index, name in enumerate(names):
                content, path = files[name], Path(staging_directory, str(index))
                if isinstance(content, Path):
                    shutil.copyfile(content, path)
                else:
                    path.write_bytes(content)
            for parent in {(self.directory / name).parent for name in names}:
                parent.mkdir(parents=True, exist_ok=True)
            for index, name in enumerate(names):
                Path(staging_directory, str(index)).replace(self.directory / name)

    def _remove_files(self, names: set[str]) -> None:
        for name in names:
            (self.directory / name).unlink(missing_ok=True)
            with suppress(OSError):  # Raised at the first non-empty directory.
                for parent in Path(name).parents[:-1]:
                    (self.directory / parent).rmdir()
