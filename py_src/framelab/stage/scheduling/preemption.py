"""Yields to the browser's event loop at a preemption point, and enforces task timeouts."""

from collections.abc import Sized
from types import FrameType
from typing import Protocol

from framelab.core.i18n import gettext, gettext_noop, ngettext
from framelab.core.problem import Problem
from framelab.stage.platform.browser import can_run_sync, host
from framelab.stage.platform.student_code import MAIN_FILE, find_student_location
from framelab.stage.scheduling.task_runner import TaskRunner
from framelab.stage.scheduling.wait_event import wait_for_host_event

# A partly drawn frame is painted only once its task has run this long, or queued this much.
PARTIAL_FRAME_DELAY_MS = 1000
MAX_QUEUED_CALLS = 200_000
LOOP_INSPECTION_DELAY_MS = 2000
# While the stack cannot be suspended, the stage cannot receive Stop, so this timeout applies.
MAX_BLOCKED_MS = 4000

ENDLESS_LOOP_ADVICE = gettext_noop(
    "Look for a loop that never ends. To animate, draw one frame in a function, "
    "and ask for the next with `requestAnimationFrame`."
)


class ProblemSink(Protocol):
    def report_problem(self, problem: Problem) -> None: ...
    def inspect_running_loops(self, frame: FrameType | None) -> None: ...


class PreemptibleRun(Protocol):
    """The members of `execution.run.Run` that preemption needs."""

    tasks: TaskRunner
    is_starting: bool
    is_virtual: bool

    @property
    def problems(self) -> ProblemSink: ...
    def stop(self) -> None: ...


def preempt_task(
    run: PreemptibleRun, frame: FrameType | None, timeout_ms: float, queued_calls: Sized
) -> None:
    """Let the browser paint and deliver Stop. A task that exceeds `timeout_ms` stops the run."""
    has_backlog = True
    while has_backlog and not run.tasks.is_stopped:
        elapsed_ms = host.getTaskElapsedMs()
        has_backlog = (
            _should_paint_partial_frame(run, elapsed_ms, queued_calls) and host.flushChunk()
        )
        if elapsed_ms > timeout_ms:
            _stop_with_timeout(run, frame, timeout_ms)
        elif can_run_sync():
            if elapsed_ms > LOOP_INSPECTION_DELAY_MS and not run.is_virtual and host.hasLibrary():
                run.problems.inspect_running_loops(frame)
            wait_for_host_event("yieldToEventLoop")
        elif host.getBlockedMs() > MAX_BLOCKED_MS:
            _stop_with_timeout(run, frame, MAX_BLOCKED_MS)
    if run.tasks.is_stopped:
        run.tasks.unwind_stack(frame)


def yield_during_import() -> None:
    """A partly imported numpy cannot be imported again, so an import is never aborted or timed."""
    host.resetTaskTimer()
    if can_run_sync():
        wait_for_host_event("yieldDuringImport")


def _should_paint_partial_frame(
    run: PreemptibleRun, elapsed_ms: float, queued_calls: Sized
) -> bool:
    return (
        run.is_starting
        or elapsed_ms > PARTIAL_FRAME_DELAY_MS
        or len(queued_calls) > MAX_QUEUED_CALLS
    )


def _stop_with_timeout(run: PreemptibleRun, frame: FrameType | None, timeout_ms: float) -> None:
    file, line = find_student_location(frame) or (MAIN_FILE, None)
    seconds = timeout_ms / 1000
    problem = Problem(
        "error",
        ngettext(
            "The program ran for {count} second without a break, so it was stopped.",
            "The program ran for {count} seconds without a break, so it was stopped.",
            seconds,
            count=f"{seconds:g}",
        ),
        gettext(ENDLESS_LOOP_ADVICE),
        line,
        file=file,
        code="task-timeout",
        parameters={"seconds": seconds},
    )
    run.problems.report_problem(problem)
    run.stop()
