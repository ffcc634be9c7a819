"""Offers pip the wheels of Pyodide's own distribution, pinned to the hashes in its lock file."""

import os
from html import escape
from pathlib import Path

from packaging.utils import canonicalize_name

from framelab.builder.bundle import Bundle

MIRROR_VARIABLE = "FRAMELAB_PYODIDE_MIRROR"
LINKS_FILE = "pyodide-wheels.html"


class PyodideDistribution:
    def __init__(self, bundle: Bundle) -> None:
        self.version: str = bundle.manifest["pyodide"]
        self.packages = bundle.read_pyodide_packages()
        mirror = os.environ.get(MIRROR_VARIABLE, "").strip()
        if mirror and "://" not in mirror:
            mirror = Path(mirror).expanduser().absolute().as_uri()
        self.url = mirror.rstrip("/") or f"https://cdn.jsdelivr.net/pyodide/v{self.version}/full"

    def list_dependencies(self, name: str) -> list[str]:
        """Return `name` and all that it needs, or nothing if the distribution lacks it."""
        names = [name] if name in self.packages else []
        for current in names:
            dependencies = map(canonicalize_name, self.packages[current]["depends"])
            names += [other for other in dependencies if other not in names]
        return names

    def find_shared_library(self, name: str) -> str | None:
        """Return a dependency of `name` that is not a wheel, and so cannot be installed."""
        names = self.list_dependencies(name)
        return next((n for n in names if not self.packages[n]["file_name"].endswith(".whl")), None)

    def write_pip_options(self, names: set[str], unpinned: set[str], directory: Path) -> list[str]:
        """Return options that add `names`, at the versions that Pyodide builds and tests together.

        Those in `unpinned` may come in another version.
        """
        links, constraints = directory / LINKS_FILE, directory / "constraints.txt"
        packages = {name: self.packages[name] for name in sorted(names)}
        urls = (f"{self.url}/{p['file_name']}#sha256={p['sha256']}" for p in packages.values())
        anchors = "".join(f'<a href="{escape(url)}"></a>' for url in urls)
        links.write_text(f"<!doctype html>{anchors}", encoding="utf-8")
        pins = (f"{name}=={p['version']}\n" for name, p in packages.items() if name not in unpinned)
        constraints.write_text("".join(pins), encoding="utf-8")
        return [f"--find-links={links}", f"--constraint={constraints}"]
