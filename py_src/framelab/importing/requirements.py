"""Derives a lab's `packages` and `files` from the imports and the file names in its code."""

import ast
import sys
from contextlib import suppress

from framelab.builder.package_errors import DESKTOP_PACKAGES
from framelab.builder.pyodide_distribution import PyodideDistribution
from framelab.importing.blocks import AddNote, abbreviate_text
from framelab.importing.files import ImportedFiles
from framelab.labs import UnresolvedFileError

BUILT_IN_MODULES = {*sys.stdlib_module_names, "js", "pyodide"}
NOTEBOOK_MODULES = ("google.colab", "ipywidgets", "ipycanvas", "ipyturtle", "ipympl")
MAX_FILE_NAME_LENGTH = 200


def map_import_names(distribution: PyodideDistribution) -> dict[str, str]:
    """The name of the package that provides each module, among those that a lab can install."""
    return {
        module: name
        for name, package in distribution.packages.items()
        if name not in DESKTOP_PACKAGES and not distribution.find_shared_library(name)
        for module in package["imports"]
    }


class RequirementCollector:
    def __init__(self, files: ImportedFiles, packages_by_module: dict[str, str]) -> None:
        self.packages: set[str] = set()
        self.file_names: set[str] = set()
        self._files, self._packages_by_module = files, packages_by_module
        self._seen_modules: set[str] = set()

    def add_code(self, tree: ast.Module, add_note: AddNote) -> None:
        for node in ast.walk(tree):
            match node:
                case ast.Import(aliases):
                    for alias in aliases:
                        self._add_module(alias.name, add_note)
                case ast.ImportFrom(str(module), level=0):
                    self._add_module(module, add_note)
                case ast.Constant(str(text)) if "." in text and len(text) < MAX_FILE_NAME_LENGTH:
                    if text.isprintable() and self._files.source.has_file(text):
                        self._add_file(text, add_note)

    def _add_module(self, module: str, add_note: AddNote) -> None:
        name = next(filter(module.startswith, NOTEBOOK_MODULES), module.partition(".")[0])
        if name in BUILT_IN_MODULES or name in self._seen_modules:
            return
        self._seen_modules.add(name)
        if name in NOTEBOOK_MODULES:
            add_note(f"`{name}` needs Jupyter's widgets or Colab, so code that uses it will fail.")
        elif self._files.source.has_file(f"{name}.py"):
            if content := self._add_file(f"{name}.py", add_note):
                with suppress(SyntaxError, ValueError):
                    self.add_code(ast.parse(content), add_note)
        elif name in self._packages_by_module:
            self.packages.add(self._packages_by_module[name])
        else:
            add_note(
                f"No package is known for `import {name}`. "
                "If it is pure Python, add its name to `packages`."
            )

    def _add_file(self, name: str, add_note: AddNote) -> bytes | None:
        try:
            name = self._files.add_program_file(name)
        except UnresolvedFileError as error:
            add_note(f"Left out the file `{abbreviate_text(name)}`. {error}")
            return None
        self.file_names.add(name)
        return self._files.contents[name]
