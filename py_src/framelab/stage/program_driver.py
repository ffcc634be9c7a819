"""Drives a program on the virtual clock, for checks and headless runs."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from framelab.core.verdict import Verdict
from framelab.stage.checks.driver import ProgramFailed, format_failure
from framelab.stage.checks.fast_forward import skip_until_idle
from framelab.stage.execution.scripted_input import InputScript, set_script
from framelab.stage.execution.streams import flush_standard_streams
from framelab.stage.interpreter.lifecycle import Interpreter, get_sources
from framelab.stage.interpreter.working_directory import Content
from framelab.stage.platform.browser import can_run_sync, host, window
from framelab.stage.platform.tk_internals import is_turtle_animated
from framelab.stage.scheduling.abort import Stopped
from framelab.stage.scheduling.pacer import DEFAULT_FRAME_MS
from framelab.stage.scheduling.wait_event import wait_for_host_event
from framelab.stage.web_api.terminal import write_output

# How long an animated turtle may draw in a run with no check. One that never ends takes this long.
MAX_DRAWING_MS = 300_000
# A step's last cell may be an endless animation.
MAX_LAST_CELL_MS = 30_000


class _ProjectFiles(Mapping[str, str | bytes]):
    """Copies an asset into Python's memory only when a check reads it."""

    def __init__(self, project: dict[str, Content]) -> None:
        self._project = project

    def __iter__(self) -> Iterator[str]:
        return iter(self._project)

    def __len__(self) -> int:
        return len(self._project)

    def __repr__(self) -> str:
        return repr(list(self))

    def __getitem__(self, path: str) -> str | bytes:
        content = self._project[path]
        if not isinstance(content, dict):
            return content
        copy = Path("/tmp", content["hash"])
        host.writeAsset(content["hash"], str(copy))
        return copy.read_bytes()


class ProgramDriver:
    """Implements `checks.driver.Driver`."""

    window = window

    def __init__(self, interpreter: Interpreter, program: dict[str, Any]) -> None:
        self._interpreter = interpreter
        self._program = program
        self.sources = get_sources(program["project"])
        self.files = _ProjectFiles(program["project"])
        self.trace = host.trace
        self.is_cancelled = False
        self.prompts: list[str] = []
        # The start and end in `transcript` of each prompt with its answer.
        self._echo_spans: list[tuple[int, int]] = []

    def get_namespace(self, path: str) -> dict[str, Any] | None:
        return self._interpreter.run.get_namespace(path)

    @property
    def transcript(self) -> str:
        return host.getCapturedOutput()

    @property
    def output(self) -> str:
        transcript = self.transcript
        spans = pairwise([(0, 0), *self._echo_spans, (len(transcript), 0)])
        return "".join(transcript[start:end] for (_, start), (end, _) in spans)

    @property
    def now(self) -> float:
        return self._interpreter.run.clock.now()

    @property
    def is_idle(self) -> bool:
        run = self._interpreter.run
        return run.tasks.is_stopped or run.scheduler.is_idle

    def start(
        self, seed: int = 0, stage: str | None = None, inputs: Sequence[str | None] = ()
    ) -> None:
        self._interpreter.run.stop()
        self._wait_until_idle()
        program = self._program if stage is None else {**self._program, "stage": stage}
        self._interpreter.start_run(program, is_virtual=True, seed=seed)
        script = InputScript(inputs, self._echo_answer, self._abort_run)
        set_script(script)
        self.prompts, self._echo_spans = script.prompts, []
        self._finish_jobs()

    def play(self, frame_count: int) -> None:
        """Run the program with no check, as the `playOptions` of its message specify."""
        options = self._program.get("playOptions", {})
        self.start(inputs=options.get("inputs", ()))
        if cells := self._interpreter.run.cells:
            skip_until_idle(self, MAX_DRAWING_MS, lambda: cells.pending_count > 1)
            skip_until_idle(self, MAX_LAST_CELL_MS, lambda: cells.pending_count > 0)
        for _ in range(frame_count):
            self.run_frame(DEFAULT_FRAME_MS)
        if options.get("waitsForDrawing"):
            skip_until_idle(self, MAX_DRAWING_MS, is_turtle_animated)

    def run_frame(self, duration_ms: float) -> None:
        self._interpreter.run.pacer.step_frame(duration_ms)
        self._finish_jobs()

    def dispatch_event(self, target: Any, event: Any) -> None:
        host.flushQueue()
        host.dispatchEvent(target, event)
        self._finish_jobs()

    def call(self, function: Callable[..., Any], *args: Any) -> Any:
        results: list[Any] = []
        self._interpreter.run.scheduler.ready_jobs.append(lambda: results.append(function(*args)))
        self._finish_jobs()
        return results[0] if results else None

    def report_task_failures(self, verdict: Verdict) -> Verdict:
        """Return the final verdict: a task's unretrieved exception fails a passing check."""
        run = self._interpreter.run
        had_error = run.problems.first_error is not None
        run.task_failures.report_remaining()
        if verdict.passed and not had_error and (error := run.problems.first_error):
            return Verdict("failed", format_failure(error.message, error.file, error.line))
        return verdict

    def _echo_answer(self, text: str) -> None:
        flush_standard_streams()
        start = len(self.transcript)
        write_output("out", text)
        self._echo_spans.append((start, len(self.transcript)))

    def _abort_run(self, error: EOFError) -> None:
        run = self._interpreter.run
        run.handle_error(error)
        run.stop()
        run.tasks.unwind_stack(sys._getframe())

    def _finish_jobs(self) -> None:
        run = self._interpreter.run
        self._wait_until_idle()
        if error := run.problems.first_error:
            raise ProgramFailed(format_failure(error.message, error.file, error.line))

    def _wait_until_idle(self) -> None:
        if can_run_sync():
            wait_for_host_event("waitUntilIdle")
        else:
            run = self._interpreter.run
            run.run_task()
            # The load event may have added more jobs.
            while run.scheduler.ready_jobs and not run.tasks.is_stopped:
                run.run_task()
        if self.is_cancelled:
            raise Stopped
