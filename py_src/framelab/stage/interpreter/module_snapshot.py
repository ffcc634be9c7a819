"""Restores library modules, and the state that they hold, to how they were when imported."""

import os
import re
import sys
from collections.abc import Iterable
from itertools import takewhile
from types import FrameType, ModuleType
from typing import Any

from framelab.stage.interpreter.state import StateSnapshot, is_mutable_class
from framelab.stage.platform import cpython
from framelab.stage.platform.proxies import INTERNAL_PACKAGES, STAGE_PACKAGE
from framelab.stage.platform.pyodide_internals import CORE_MODULE, PROXY_CLASS_REGISTRY
from framelab.stage.platform.student_code import LAB_DIRECTORY, is_student_frame, walk_stack

LIBRARY_DIRECTORY = "/lib"
CONTAINER_TYPES = (list, dict, set)
# Libraries add to these at any time, and break if their entries are removed.
REGISTRIES = {"sys.modules", "sys.meta_path", "sys.path_importer_cache", PROXY_CLASS_REGISTRY}
# The private state of these packages is the stage's own, or the import system's.
RUNTIME_PACKAGES = {"sys", CORE_MODULE, *INTERNAL_PACKAGES, *cpython.IMPORT_SYSTEM_PACKAGES}


class ModuleSnapshot:
    """Library modules stay imported: compiled ones such as numpy cannot be imported twice."""

    def __init__(self) -> None:
        self._modules: dict[str, Any] = {}
        self._namespaces: dict[str, dict[str, Any]] = {}
        # By top-level package, the modules from start-up whose private state is not yet recorded.
        self._untraversed: dict[str, list[str]] = {}
        self._state = StateSnapshot(self._has_private_state, [os.environ, *_get_registries()])
        self._import_module = cpython.get_import_function()
        # The top-level modules of the current project.
        self.project_names: set[str] = set()

    def install_import_hook(self) -> None:
        """Record each library module once it is imported, before a program can change it."""
        cpython.set_import_function(self._import_and_record)

    def _import_and_record(self, name: str, importer: object) -> object:
        # A project's module is not recorded, and each library that it imports comes through here.
        if self._is_project_module(name) or is_importing_library(sys._getframe().f_back):
            return self._import_module(name, importer)
        previous_names = set(sys.modules)
        try:
            # A library registers itself with others as it is imported, and only then.
            with self._state.adopt_changes(lambda: is_imported_library(name)):
                return self._import_module(name, importer)
        finally:
            self._record_private_state(self.record_modules(sys.modules.keys() - previous_names))

    def _is_project_module(self, name: str) -> bool:
        package = name.partition(".")[0]
        if package in sys.modules:
            return not is_imported_library(package)
        return package in self.project_names and LAB_DIRECTORY in sys.path

    def record_startup_modules(self) -> None:
        """Traversing them all would slow start-up, so `record_named_packages` does it on demand."""
        for name in self.record_modules(sys.modules):
            self._untraversed.setdefault(name.partition(".")[0], []).append(name)

    def record_named_packages(self, source: str) -> None:
        """Records the private state of what `source` imports. It must not have run yet."""
        import_lines = (line for line in source.splitlines() if "import" in line)
        for package in self._untraversed.keys() & re.findall(r"\w+", " ".join(import_lines)):
            self._record_private_state(self._untraversed.pop(package))

    def record_modules(self, names: Iterable[str]) -> list[str]:
        """Records the modules' names, classes and public containers. Returns the new modules."""
        added_names = []
        # Sorted, a package comes before its modules.
        for name in sorted(names):
            module = sys.modules[name]
            if name not in self._modules and _is_library(name, module):
                self._modules[name] = module
                self._record_module(name, module)
                added_names.append(name)
        return added_names

    def restore(self) -> None:
        self._state.restore_changed()
        for name in sys.modules.keys() - self._modules.keys():
            del sys.modules[name]
        sys.modules.update(self._modules)

    def _has_private_state(self, name: object) -> bool:
        return name in self._namespaces and str(name).partition(".")[0] not in RUNTIME_PACKAGES

    def _record_private_state(self, names: list[str]) -> None:
        modules = (self._modules[name] for name in names if self._has_private_state(name))
        self._state.record_reachable(map(vars, modules))

    def _record_module(self, name: str, module: Any) -> None:
        parent, _, child = name.rpartition(".")
        if parent in self._namespaces:
            self._namespaces[parent].setdefault(child, module)
        # The stage's own state is not a program's to lose.
        if not isinstance(module, ModuleType) or name.startswith(f"{STAGE_PACKAGE}."):
            return
        self._namespaces[name] = self._state.record_container(vars(module))
        for key, value in vars(module).items():
            if type(value) in CONTAINER_TYPES:
                if not key.startswith("_") and f"{name}.{key}" not in REGISTRIES:
                    self._state.record_container(value)
            elif is_mutable_class(value) and vars(value).get("__module__") == name:
                self._state.record_class(value)


def is_importing_library(frame: FrameType | None) -> bool:
    """Return whether `frame` is inside an import, with no student frame in between."""
    inner_frames = takewhile(lambda caller: not is_student_frame(caller), walk_stack(frame))
    hook_code = ModuleSnapshot._import_and_record.__code__
    return any(caller.f_code is hook_code for caller in inner_frames)


def _is_library(name: str, module: ModuleType) -> bool:
    if name == "__main__" or name.startswith("js."):
        return False
    if not isinstance(module, ModuleType):
        return True
    names = vars(module)
    location = names.get("__file__") or next(iter(names.get("__path__", ())), LIBRARY_DIRECTORY)
    return str(location).startswith(LIBRARY_DIRECTORY)


def is_imported_library(name: str) -> bool:
    return name in sys.modules and _is_library(name, sys.modules[name])


def _get_registries() -> list[object]:
    paths = (path.rpartition(".") for path in REGISTRIES)
    return [getattr(sys.modules.get(module), key, None) for module, _, key in paths]
