"""Sets up the interpreter that all runs share, and resets it for each run."""

import gc
import importlib
import json
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from types import FrameType
from typing import Any

from framelab.core.cells import is_cell_path
from framelab.core.project import MAIN_FILE
from framelab.stage.canvas import queue
from framelab.stage.execution.run import Run
from framelab.stage.interpreter import project_importer
from framelab.stage.interpreter.irreversible import IrreversibleChangeDetector
from framelab.stage.interpreter.module_snapshot import ModuleSnapshot
from framelab.stage.interpreter.settings import SettingsSnapshot
from framelab.stage.interpreter.shadowing import find_importable_names, shadow_library_modules
from framelab.stage.interpreter.working_directory import Content, WorkingDirectory
from framelab.stage.platform.browser import host
from framelab.stage.platform.student_code import LAB_DIRECTORY, register_sources
from framelab.stage.web_api import patches
from framelab.stage.web_api.terminal import Terminal
from framelab.stage.web_api.timers import Timers

SCRATCH_DIRECTORIES = [Path("/tmp"), Path.home()]


class Interpreter:
    def __init__(
        self, files: dict[str, bytes], on_signal: Callable[[int, FrameType | None], None]
    ) -> None:
        self.run = Run.current = Run({MAIN_FILE: ""}, is_virtual=True)
        signal.signal(signal.SIGINT, on_signal)
        self._timers = Timers(self.run)
        self.terminal = Terminal(lambda: self.run)
        patches.install_patches(lambda: self.run, self._timers, self.terminal)
        sys.dont_write_bytecode = True
        project_importer.install_path_hook()

        self._lab_files = files
        self._working_directory = WorkingDirectory(
            Path(LAB_DIRECTORY), SCRATCH_DIRECTORIES, host.writeAsset
        )
        self._settings = SettingsSnapshot()
        self.irreversible_changes = IrreversibleChangeDetector()
        self._modules = ModuleSnapshot()
        self._modules.install_import_hook()
        self._modules.record_startup_modules()
        for name, content in files.items():
            if name.endswith(".py"):
                self._modules.record_named_packages(content.decode(errors="replace"))
        self._has_run = False
        self._freeze_heap()

    def _freeze_heap(self) -> None:
        """Libraries stay imported, so later collections need not traverse them."""
        self._frozen_module_count = len(sys.modules)
        gc.freeze()

    def start_run(
        self, program: dict[str, Any], *, is_virtual: bool = False, seed: int | None = None
    ) -> Run:
        """Every stack of the previous run must have unwound. The script is the first job."""
        self._reset_state(seed)
        files = {path: each for path, each in program["project"].items() if not is_cell_path(path)}
        self._working_directory.restore(self._lab_files | files)
        project_importer.discard_finders()
        # `turtle` reads this file as it is imported.
        if Path("turtle.cfg").is_file():
            sys.modules.pop("turtle", None)
        sources = get_sources(program["project"])
        self._record_new_imports(sources)
        self._modules.project_names = find_importable_names(sources.keys() & files.keys())
        shadow_library_modules(self._modules.project_names)
        host.resetPage(program.get("stage"), is_virtual, json.dumps(program.get("storage") or {}))
        self.run = Run.current = run = Run(sources, is_virtual=is_virtual)
        self._timers.attach_run(run)
        self.terminal.reset_state()
        run.start_script()
        if "cells" in program:
            run.cells = importlib.import_module("_cells.runner").CellRunner(run)
            run.cells.enqueue_requests(program["cells"])
        return run

    def continue_cells(self, project: dict[str, Content], requests: list[Any]) -> None:
        """Add `requests` to the current run. `project` differs only in cells that have not run."""
        run = self.run
        if run.cells and not run.tasks.is_stopped:
            sources = get_sources(project)
            self._record_new_imports(sources)
            run.sources.update(sources)
            register_sources(run.sources)
            run.cells.enqueue_requests(requests)

    def _record_new_imports(self, sources: dict[str, str]) -> None:
        for _, source in sources.items() - self.run.sources.items():
            self._modules.record_named_packages(source)

    def _reset_state(self, seed: int | None) -> None:
        if self._has_run:
            self._modules.restore()
            # Finalizers run now, while what they print or draw is still discarded.
            self.run.release_references()
            gc.collect()
            if len(sys.modules) > self._frozen_module_count:
                self._freeze_heap()
            queue.discard_calls()
            host.flushQueue()
        self._has_run = True
        self._settings.restore(seed)


def get_sources(project: dict[str, Content]) -> dict[str, str]:
    """Return the text of each Python file, by path."""
    return {
        path: content.removeprefix("\ufeff")
        for path, content in project.items()
        if path.endswith(".py") and isinstance(content, str)
    }
