"""Imports the modules in the working directory, and compiles them as the script is compiled."""

import os
import sys
from importlib.machinery import SOURCE_SUFFIXES, FileFinder, SourceFileLoader
from importlib.util import decode_source
from types import CodeType, ModuleType

from framelab.stage.execution.run import Run
from framelab.stage.platform.student_code import LAB_DIRECTORY, MAIN_FILE, get_project_path


class ProjectLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        if path := get_project_path(self.path):
            Run.current.namespaces[path] = vars(module)
        super().exec_module(module)

    def get_code(self, _name: str) -> CodeType | None:
        path = self.path.removeprefix(f"{LAB_DIRECTORY}/")
        content, status = (
            Run.current.sources.get(path, "").encode(errors="replace"),
            os.stat(self.path),
        )
        # `WorkingDirectory` dates its files to 0. One that is unchanged need not be read back.
        if status.st_mtime or status.st_size != len(content):
            content = self.get_data(self.path)
        # A project's text is written as UTF-8, whatever encoding it declares.
        is_project_text = path == MAIN_FILE or get_project_path(self.path)
        source = content.decode("utf-8-sig") if is_project_text else decode_source(content)
        return Run.current.compile_file(source, path)


def install_path_hook() -> None:
    sys.path_hooks.insert(0, _create_finder)
    sys.path[0] = LAB_DIRECTORY


def _create_finder(entry: str) -> FileFinder:
    directory = os.path.abspath(entry)
    if not (f"{directory}/".startswith(f"{LAB_DIRECTORY}/") and os.path.isdir(directory)):
        raise ImportError(f"{entry!r} is not a directory in {LAB_DIRECTORY}")
    return FileFinder(directory, (ProjectLoader, SOURCE_SUFFIXES))


def discard_finders() -> None:
    """A finder caches its directory's listing, and None marks a directory that did not exist."""
    for entry, finder in list(sys.path_importer_cache.items()):
        if finder is None or getattr(finder, "path", "").startswith(LAB_DIRECTORY):
            del sys.path_importer_cache[entry]
