"""Runs cells in order, as jobs of one run, in the namespace of `__main__`."""

import inspect
import re
from collections import deque
from collections.abc import Iterable
from types import CodeType
from typing import TYPE_CHECKING, Any

from framelab.core.cells import get_cell_path
from framelab.stage.execution.scripted_input import get_script
from framelab.stage.execution.streams import flush_standard_streams
from framelab.stage.interpreter.settings import seed_generators
from framelab.stage.platform.browser import host
from framelab.stage.platform.student_code import SourceLocation
from framelab.stage.scheduling.abort import Stopped
from framelab.stage.web_api.rich_output import create_display_report

from .source import compile_expression, split_last_expression

if TYPE_CHECKING:
    from framelab.stage.execution.run import Run

# A `CellRequest` of site/src/protocol/messages.ts.
type CellRequest = dict[str, Any]

MAX_VALUE_LENGTH = 10_000
SEEDING_CALL = re.compile(r"\b(seed|setstate|set_state)\s*\(")
# A replay skips its waits in steps of at least this length, as each step paints.
MIN_SKIPPED_MS = 100
# A replay that no longer ends, after an edit above it, returns to real time after this many steps.
MAX_SKIPPED_STEPS = 5000


class CellRunner:
    """Implements `execution.run.Cells`."""

    def __init__(self, run: Run) -> None:
        self._run = run
        # The first request is the running cell's.
        self._requests: deque[CellRequest] = deque()
        self._has_failed = False
        self._is_seeded_by_program = False
        self._remaining_skipped_steps = 0
        self.started_paths: set[str] = set()
        run.idle_listeners.append(self._skip_wait)

    @property
    def pending_count(self) -> int:
        return len(self._requests)

    def enqueue_requests(self, requests: Iterable[CellRequest]) -> None:
        if self._has_failed:
            return
        was_idle = not self._requests
        self._requests += requests
        if was_idle:
            self._run.report_status("running")
            self._run.submit_job(self._run_cell)

    def _run_cell(self) -> None:
        run, request = self._run, self._requests[0]
        path = get_cell_path(request["index"])
        self._begin_cell(request, path)
        try:
            prefix, expression = split_last_expression(run.sources[path], path)
            codes = [run.compile_file(prefix, path)]
            if expression:
                codes.append(compile_expression(expression, path))
            location = SourceLocation(path, expression.lineno) if expression else None
            if any(map(_is_coroutine_code, codes)):
                run.invoke_callback(self._evaluate_async, codes, location)
                return
            values = [eval(code, run.namespace) for code in codes]
            self._finish_cell(values[-1], location)
        except BaseException as error:
            self._fail_cell(error)

    async def _evaluate_async(self, codes: list[CodeType], location: SourceLocation | None) -> None:
        try:
            for code in codes:
                value = eval(code, self._run.namespace)
                if _is_coroutine_code(code):
                    value = await value
            self._finish_cell(value, location)
        except BaseException as error:
            self._fail_cell(error)

    def _begin_cell(self, request: CellRequest, path: str) -> None:
        self.started_paths.add(path)
        self._run.problems.reset_limits()
        self._send_state("running")
        self._set_skipped_steps(MAX_SKIPPED_STEPS if request["isReplay"] else 0)
        # The program's own seed must hold for all the cells below it.
        if not self._is_seeded_by_program:
            seed_generators(request["seed"])
            self._is_seeded_by_program = bool(SEEDING_CALL.search(self._run.sources[path]))
        if script := get_script():
            script.replace_answers(request["inputs"])

    def _finish_cell(self, value: object, location: SourceLocation | None) -> None:
        """`location` is that of the expression that gave `value`, or None if there is none."""
        flush_standard_streams()
        text = None
        # A function that is not called keeps its hint about brackets.
        if location and not callable(value):
            self._run.problems.displayed_locations.add(location)
        if report := create_display_report(value):
            self._run.send_report(report)
        elif value is not None:
            text = repr(value)
            text = text if len(text) <= MAX_VALUE_LENGTH else f"{text[:MAX_VALUE_LENGTH]}…"
        self._end_cell("finished", text)

    def _fail_cell(self, error: BaseException) -> None:
        if isinstance(error, Stopped):
            raise error
        if self._run.tasks.is_stopped:
            return
        run, request = self._run, self._requests[0]
        flush_standard_streams()
        run.handle_error(error)
        run.problems.skip_lint(get_cell_path(request["index"]))
        if request["mayFail"]:
            run.problems.reset_limits()
        else:
            self._has_failed = True
        self._end_cell("failed")

    def _end_cell(self, state: str, value: str | None = None) -> None:
        host.flushQueue()
        host.scheduleHints()
        self._set_skipped_steps(0)
        script = get_script()
        self._send_state(state, value=value, hasReadInput=bool(script and script.prompts))
        self._requests.popleft()
        if self._has_failed:
            self._requests.clear()
        if self._requests:
            self._run.submit_job(self._run_cell)

    def _send_state(self, state: str, **fields: object) -> None:
        index = self._requests[0]["index"]
        self._run.send_report({"type": "cell", "index": index, "state": state, **fields})

    def _set_skipped_steps(self, step_count: int) -> None:
        self._remaining_skipped_steps = step_count
        self._run.pacer.set_hold("replay", step_count > 0)

    def _skip_wait(self) -> None:
        """Advance the clock of a replayed cell, so that its sleeps and drawing take no time."""
        run = self._run
        if not self._remaining_skipped_steps or run.input_wait_count:
            return
        due_time = run.scheduler.get_next_timer_due()
        if run.scheduler.frame_requests:
            run.pacer.step_frame()
        elif due_time is not None:
            run.pacer.step_frame(max(due_time - run.clock.now(), MIN_SKIPPED_MS))
        else:
            return
        self._set_skipped_steps(self._remaining_skipped_steps - 1)
        run.request_task()


def _is_coroutine_code(code: CodeType) -> bool:
    return bool(code.co_flags & inspect.CO_COROUTINE)
