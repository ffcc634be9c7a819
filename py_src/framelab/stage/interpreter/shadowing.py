"""Separates a project's module from the library module of the same name, such as `random`.

The program gets its own file, as on a desktop, although the library's is already imported.
Libraries and the stage still get the library's, so the program's error can be explained.
"""

import builtins
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib.machinery import FrozenImporter
from typing import Any

from framelab.stage.platform.proxies import INTERNAL_PACKAGES
from framelab.stage.platform.student_code import LAB_DIRECTORY, get_module_name, is_student_frame

UNSHADOWABLE_NAMES = {*sys.builtin_module_names, *INTERNAL_PACKAGES, "__main__", "js", "encodings"}


def find_importable_names(paths: Iterable[str]) -> set[str]:
    """Return the top-level modules that an import finds among `paths`, and in no library."""
    return {
        name
        for name in map(get_module_name, paths)
        if "." not in name and name not in UNSHADOWABLE_NAMES and not FrozenImporter.find_spec(name)
    }


def shadow_library_modules(project_names: set[str]) -> None:
    """Lasts until `sys.modules` and `builtins` are restored for the next run."""
    if names := project_names & (sys.stdlib_module_names | sys.modules.keys()):
        builtins.__import__ = _SeparatingImport(names)


class _SeparatingImport:
    def __init__(self, names: set[str]) -> None:
        self._names = names
        self._import = builtins.__import__
        self._hidden_modules: dict[str, Any] = {}
        self._is_library_importing = False
        self._swap_modules()

    def __call__(
        self,
        name: str,
        globals: Any = None,
        locals: Any = None,
        fromlist: Any = (),
        level: int = 0,
    ) -> Any:
        package = globals["__package__"] if level else name
        if (
            self._is_library_importing
            or str(package).partition(".")[0] not in self._names
            or is_student_frame(sys._getframe(1))
        ):
            return self._import(name, globals, locals, fromlist, level)
        with self._hide_project():
            return self._import(name, globals, locals, fromlist, level)

    @contextmanager
    def _hide_project(self) -> Iterator[None]:
        search_path = sys.path.copy()
        sys.path[:] = (entry for entry in search_path if entry not in (LAB_DIRECTORY, "", "."))
        self._is_library_importing = True
        self._swap_modules()
        try:
            yield
        finally:
            self._swap_modules()
            self._is_library_importing = False
            sys.path[:] = search_path

    def _swap_modules(self) -> None:
        names = [name for name in sys.modules if name.partition(".")[0] in self._names]
        visible_modules = {name: sys.modules.pop(name) for name in names}
        sys.modules.update(self._hidden_modules)
        self._hidden_modules = visible_modules
