"""Keeps screenshots and students' binary files on disk, as those of a class total gigabytes."""

from pathlib import Path

from framelab.core.project import MAIN_FILE, Project
from framelab.core.work_file import AssetRef
from framelab.grading.snapshot import Snapshot
from framelab.labs.model import compute_digest


def get_asset_name(asset: AssetRef) -> str:
    """Not the student's suffix: a browser would open `.html` or `.svg`, and run its scripts."""
    return f"{asset.hash}.bin"


class AssetStore:
    def __init__(self, staging_directory: Path, saved_directory: Path) -> None:
        """New files go to `staging_directory`. `saved_directory` has those of earlier runs."""
        self._staging_directory, self._saved_directory = staging_directory, saved_directory

    def add_asset(self, asset: AssetRef, content: bytes) -> None:
        (self._staging_directory / get_asset_name(asset)).write_bytes(content)

    def add_screenshot(self, png: bytes) -> str:
        """Return the name of the file."""
        name = f"{compute_digest(png)}.png"
        (self._staging_directory / name).write_bytes(png)
        return name

    def find_file(self, name: str) -> Path | None:
        paths = (self._staging_directory / name, self._saved_directory / name)
        return next(filter(Path.is_file, paths), None)

    def load_project(self, snapshot: Snapshot) -> Project:
        """Omits each asset whose content is not stored."""
        project: Project = {MAIN_FILE: snapshot.code}
        for path, content in snapshot.files.items():
            if isinstance(content, str):
                project[path] = content
            elif stored_path := self.find_file(get_asset_name(content)):
                project[path] = stored_path.read_bytes()
        return project
