"""Finds the parts of the standard library that are downloaded after the first frame, or on use."""

import importlib
import os
import zipimport
from importlib.machinery import ModuleSpec
from types import ModuleType

from framelab.core.i18n import gettext
from framelab.stage.platform.browser import can_run_sync, host
from framelab.stage.platform.proxies import STAGE_PACKAGE
from framelab.stage.scheduling.wait_event import WaitEvent, wait_for_host_event

# site/src/stage/boot.ts writes these.
ARCHIVE = "/lib/rest.zip"
SOURCE_ARCHIVE = "/lib/source.zip"
MODULE_DIRECTORY = "/lib/modules"

_get_archived_source = zipimport.zipimporter.get_source


class DeferredLibraryFinder:
    """Comes last in `sys.meta_path`. A package's modules may be split between both archives."""

    @staticmethod
    def find_spec(name: str, _path: object = None, _target: object = None) -> ModuleSpec | None:
        if name in host.listModules().split():
            return _find_site_module(name)
        if not host.hasLibrary():
            if not can_run_sync():
                return None
            wait_for_host_event("loadLibrary")
        return _create_importer(ARCHIVE, name).find_spec(name)


def get_module_source(importer: zipimport.zipimporter, name: str) -> str | None:
    """Replaces `zipimporter.get_source`, which `inspect` and tracebacks call."""
    source = _get_archived_source(importer, name)
    if (
        source is not None
        or name.startswith(f"{STAGE_PACKAGE}.")
        or not importer.archive.startswith("/lib")
        or importer.archive.startswith(MODULE_DIRECTORY)
    ):
        return source
    if not os.path.exists(SOURCE_ARCHIVE):
        if not can_run_sync():
            return None
        wait_for_host_event("loadLibrarySource")
    return _get_archived_source(_create_importer(SOURCE_ARCHIVE, name), name)


def _find_site_module(name: str) -> ModuleSpec | None:
    """Waits for the download of a module that Pyodide lacks, such as `tkinter`."""
    archive = f"{MODULE_DIRECTORY}/{name}.zip"
    if not os.path.exists(archive):
        if not can_run_sync():
            raise ImportError(
                gettext(
                    "{name} has not been downloaded yet. Import it at the top of the program.",
                    name=name,
                ),
                name=name,
            )
        download = WaitEvent()
        host.loadModule(name, download.set)
        download.wait()
    importer_class = _TurtleImporter if name == "turtle" else zipimport.zipimporter
    return importer_class(archive).find_spec(name)


class _TurtleImporter(zipimport.zipimporter):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        importlib.import_module("_turtle_adapter").adapt_turtle(module)
        # turtle.py has read the project's settings, so no later run may keep this module. The
        # module snapshot keeps only those under /lib.
        if os.path.isfile("turtle.cfg"):
            module.__file__ = "turtle.py"


def _create_importer(archive: str, module_name: str) -> zipimport.zipimporter:
    return zipimport.zipimporter("/".join([archive, *module_name.split(".")[:-1]]))
