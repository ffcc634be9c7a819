"""The web bundle that the build in site/ outputs: the page, the stage and Python."""

import json
from dataclasses import dataclass
from typing import Any

from framelab.builder.files import ASSET_PREFIX, Files, add_asset
from framelab.builder.turtle_module import (
    create_turtle_archive,
    create_turtle_notice,
    read_turtle_source,
)
from framelab.errors import FramelabError
from framelab.toolchain import BUNDLE_DIRECTORY, NOTICES_FILE, refresh_bundle

# Read by the builder or shipped in the wheel, and never published as assets.
METADATA_FILES = (
    "manifest.json",
    "notices.json",
    "pyodide-packages.json",
    NOTICES_FILE,
)


@dataclass(frozen=True)
class Bundle:
    manifest: dict[str, Any]
    files: Files
    turtle_source: bytes | None
    """None if this Python's standard library lacks turtle.py."""

    def get_entry_path(self, name: str) -> str:
        return f"{ASSET_PREFIX}{self.manifest['entries'][name]}"

    def read_entry(self, name: str) -> bytes:
        return (BUNDLE_DIRECTORY / str(self.manifest["entries"][name])).read_bytes()

    def read_notices(self) -> list[dict[str, str]]:
        notices = list(json.loads((BUNDLE_DIRECTORY / "notices.json").read_bytes()))
        if self.turtle_source:
            notices.append(create_turtle_notice(self.turtle_source))
        return notices

    def read_pyodide_packages(self) -> dict[str, dict[str, Any]]:
        """The `packages` of Pyodide's lock file, by normalised name."""
        return dict(json.loads((BUNDLE_DIRECTORY / "pyodide-packages.json").read_bytes()))

    def list_public_files(self) -> Files:
        """Excludes the headless runner, which runs arbitrary code, and the service worker."""
        private = (self.get_entry_path("headless.js"), self.get_entry_path("worker.js"))
        return {name: file for name, file in self.files.items() if not name.startswith(private)}


def load_bundle() -> Bundle:
    refresh_bundle()
    manifest_path = BUNDLE_DIRECTORY / "manifest.json"
    if not manifest_path.is_file():
        raise FramelabError(f"This copy of Framelab lacks {manifest_path}. Install it again.")
    paths = (
        path
        for path in BUNDLE_DIRECTORY.iterdir()
        if path.name not in METADATA_FILES and path.name[0] != "."
    )
    files: Files = {ASSET_PREFIX + path.name: path for path in paths}
    manifest = json.loads(manifest_path.read_bytes())
    turtle_source = read_turtle_source()
    archive = create_turtle_archive(turtle_source)
    manifest["runtime"]["module:turtle"] = {
        "name": archive.name,
        "url": add_asset(files, archive),
        "size": len(archive.content),
    }
    return Bundle(manifest, files, turtle_source)
