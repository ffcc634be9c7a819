"""Reports a run's errors and hints, each of them once."""

import dataclasses
import math
from collections.abc import Callable, Hashable
from contextlib import suppress
from traceback import walk_tb
from types import FrameType
from typing import TYPE_CHECKING, Any

from framelab.core.problem import Problem
from framelab.stage.platform.browser import host, window
from framelab.stage.platform.errors import classify_exception
from framelab.stage.platform.student_code import (
    MAIN_FILE,
    SourceLocation,
    get_project_path,
    may_be_student_frame,
)

if TYPE_CHECKING:
    from framelab.stage.diagnostics import EndlessLoopDetector, ProgramContext

MAX_PROBLEMS = 20
LOOP_INSPECTION_INTERVAL_MS = 500


class ProblemReporter:
    """`diagnostics` is imported on use, so a program with no problem starts without it."""

    def __init__(
        self,
        sources: dict[str, str],
        get_namespace: Callable[[str], dict[str, Any] | None],
        send_report: Callable[[dict[str, Any]], None],
    ) -> None:
        self._sources = sources
        self._get_namespace = get_namespace
        self._send_report = send_report
        self._seen_keys: set[Hashable] = set()
        self._seen_errors: set[Hashable] = set()
        self._pending_warnings: dict[
            tuple[str, object], tuple[SourceLocation | None, dict[str, Any]]
        ] = {}
        self._linted_paths: set[str] = set()
        self._reported_count = 0
        self._loop_detector: EndlessLoopDetector | None = None
        self._next_loop_inspection_ms = 0.0
        self.first_error: Problem | None = None
        # The expressions whose values cells have displayed, and which therefore have an effect.
        self.displayed_locations: set[SourceLocation] = set()

    def reset_limits(self) -> None:
        """Forget the errors so far. Each cell has its own log, and may repeat another's error."""
        self._seen_errors.clear()
        self._reported_count = 0
        self.first_error = None

    def skip_lint(self, path: str) -> None:
        self._linted_paths.add(path)

    def report_exception(self, error: BaseException) -> None:
        lines = [
            (frame.f_code.co_filename, line)
            for frame, line in walk_tb(error.__traceback__)
            if may_be_student_frame(frame)
        ]
        key = (type(error).__name__, lines[-1] if lines else str(error))
        if self._register_if_new(key, self._seen_errors):
            try:
                from framelab.stage.diagnostics import explain_error

                self.report_problem(explain_error(error, self._create_program_context()))
            except Exception:
                # A program can break what `diagnostics` needs. Its error must still be reported.
                self.report_problem(_create_plain_problem(error, lines))

    def report_warning(self, kind: str, location: SourceLocation | None, **detail: Any) -> None:
        """Queue a warning for `emit_hints`. A repeat may supply `location` in the meantime."""
        key = (kind, detail.get("name"))
        if key not in self._seen_keys and not self._pending_warnings.get(key, (None,))[0]:
            self._pending_warnings[key] = (location, detail)
            host.scheduleHints()

    def emit_hints(self) -> None:
        from framelab.stage.diagnostics import create_hint, lint_program

        context = self._create_program_context()
        hints: list[Problem | None] = []
        for path, file in context.files.items():
            is_imported = self._get_namespace(path) is not None
            if is_imported and path not in self._linted_paths and not self.first_error:
                self._linted_paths.add(path)
                hints += lint_program(file)
        while self._pending_warnings:
            key = next(iter(self._pending_warnings))
            location, detail = self._pending_warnings.pop(key)
            self._seen_keys.add(key)
            hints.append(create_hint(key[0], location, context, **detail))
        for hint in filter(None, hints):
            is_displayed = (hint.file, hint.line) in self.displayed_locations
            if is_displayed and hint.code == "no-effect-statement":
                continue
            identity = (
                (hint.file, hint.line) if hint.line else (hint.code, *hint.parameters.items())
            )
            if self._register_if_new(("hint", identity), self._seen_keys):
                self.report_problem(hint)

    def inspect_running_loops(self, frame: FrameType | None) -> None:
        """Report a hint if `frame` is inside an infinite loop."""
        if host.now() < self._next_loop_inspection_ms:
            return
        # This runs on the program's stack, which may be near the recursion limit.
        with suppress(Exception):
            from framelab.stage.diagnostics import EndlessLoopDetector

            # Hints wait for the task to end, and one of them may name why it does not.
            if self._pending_warnings or not self._loop_detector:
                self.emit_hints()
            self._loop_detector = self._loop_detector or EndlessLoopDetector(
                self._create_program_context()
            )
            if problem := self._loop_detector.inspect_stack(frame):
                self._next_loop_inspection_ms = math.inf
                self.report_problem(problem)
                return
        self._next_loop_inspection_ms = host.now() + LOOP_INSPECTION_INTERVAL_MS

    def _register_if_new(self, key: Hashable, seen_keys: set[Hashable]) -> bool:
        if key in seen_keys or self._reported_count >= MAX_PROBLEMS:
            return False
        seen_keys.add(key)
        self._reported_count += 1
        return True

    def report_problem(self, problem: Problem) -> None:
        if problem.kind == "error" and self.first_error is None:
            self.first_error = problem
        self._send_report({"type": "problem", "problem": dataclasses.asdict(problem)})

    def _create_program_context(self) -> ProgramContext:
        from framelab.stage.diagnostics import create_project_context

        element_ids = [element.id for element in window.document.querySelectorAll("[id]")]
        browser_names = list(host.getGlobalNames())
        return create_project_context(
            self._sources, self._get_namespace, element_ids, browser_names
        )


def _create_plain_problem(error: BaseException, lines: list[tuple[str, int]]) -> Problem:
    """`lines` holds the file name and line of each student frame, outermost first."""
    code, parameters = classify_exception(error)
    locations = [(path, line) for filename, line in lines if (path := get_project_path(filename))]
    file, line = locations[-1] if locations else (MAIN_FILE, None)
    message = f"{type(error).__name__}: {error}"
    return Problem("error", message, "", line, file=file, code=code, parameters=parameters)
