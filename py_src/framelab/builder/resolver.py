"""The `FileResolver` that reads a lab's files from its directory."""

import os
import unicodedata
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from weakref import WeakValueDictionary

from framelab.errors import format_suggestion
from framelab.labs import Asset, UnresolvedFileError
from framelab.labs.references import OUTSIDE_DIRECTORY_MESSAGE

MAX_FILE_BYTES = 50_000_000
LIST_ADVICE = " A list needs brackets, as in `files: [ship.png, rock.png]`."

_loaded_assets: WeakValueDictionary[tuple[str, Path], Asset] = WeakValueDictionary()


def _load_asset(name: str, path: Path) -> Asset:
    """All labs and rebuilds share one Asset for a file while its content is unchanged."""
    asset = Asset(name, path.read_bytes())
    loaded = _loaded_assets.get((name, path))
    if loaded is not None and loaded == asset:
        return loaded
    _loaded_assets[name, path] = asset
    return asset


@dataclass(frozen=True)
class DirectoryResolver:
    directory: Path

    def has_file(self, name: str) -> bool:
        return os.path.isfile(self.directory / name)

    def load_asset(self, name: str) -> Asset:
        try:
            path = self.directory / name
            if not path.is_file():
                path = self.directory / unicodedata.normalize("NFD", name)
            root = self.directory.resolve()
            if PureWindowsPath(name).anchor or not path.resolve().is_relative_to(root):
                cause = f"`{name}` {OUTSIDE_DIRECTORY_MESSAGE}"
            elif path.is_dir():
                cause = f"`{name}` is a folder. Name each file in it that the lab uses."
            elif not path.is_file():
                sibling_names = os.listdir(path.parent) if path.parent.is_dir() else []
                advice = LIST_ADVICE if "," in name else format_suggestion(path.name, sibling_names)
                cause = f"There is no file `{name}` beside the lab.{advice}"
            elif path.stat().st_size > MAX_FILE_BYTES:
                cause = f"`{name}` is over the limit of {MAX_FILE_BYTES:,} bytes."
            else:
                return _load_asset(name, path)
        except (OSError, ValueError) as error:
            cause = f"`{name}` cannot be read: {error}."
        raise UnresolvedFileError(cause)
