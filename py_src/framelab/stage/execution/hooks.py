"""What a library such as `tkinter` may ask of the current run. Each request ends with that run."""

import math
import sys
from collections.abc import Callable
from typing import Any

from framelab.stage.canvas import queue
from framelab.stage.execution.run import Run
from framelab.stage.platform import student_code
from framelab.stage.scheduling.scheduler import Job


def request_paint(paint: Job) -> None:
    """Call `paint` once, before the picture is next displayed, checked or inspected."""
    Run.current.request_paint(paint)


def find_location_id() -> int:
    """Return the student's innermost file and line on the stack, or 0 if there is none."""
    return student_code.find_location_id(sys._getframe(1))


def attribute_drawing(location_id: int | None) -> None:
    """Trace the following drawing calls to `location_id`. None traces them to their callers."""
    queue.attributed_location_id = location_id


def is_tracing() -> bool:
    """Whether each drawing call is recorded with its location, for pixel-to-line."""
    return queue.remaining_traced_calls == math.inf


def add_tracing_listener(listener: Job) -> None:
    """Call `listener` when all must be painted again: as tracing starts, or a frame is redrawn."""
    Run.current.tracing_listeners.append(listener)


def is_running_cells() -> bool:
    return Run.current.cells is not None


def can_wait() -> bool:
    return Run.current.can_sleep()


def wait_until_resumed(schedule_resume: Callable[[Job], object], operation: str) -> None:
    """Suspend the stack until the job that `schedule_resume` receives is run as a job or a timer.

    Raises `RuntimeError`, naming `operation`, unless `can_wait()`.
    """
    Run.current.sleep(schedule_resume, operation)


def submit_job(job: Job) -> None:
    Run.current.submit_job(job)


def set_timer(job: Job, delay_ms: float) -> int:
    return Run.current.set_timer(job, delay_ms)


def clear_timer(handle: int) -> None:
    Run.current.scheduler.clear_timer(handle)


def get_time_ms() -> float:
    return Run.current.clock.read_time()


def report_warning(kind: str, **detail: Any) -> None:
    """Report the hint `kind` of diagnostics/hints.py, at the student's current line."""
    location = student_code.find_student_location(sys._getframe(1))
    Run.current.problems.report_warning(kind, location, **detail)


def send_report(report: dict[str, Any]) -> None:
    """`report` is a `Report` of site/src/protocol/messages.ts."""
    Run.current.send_report(report)


def report_exception(error: BaseException) -> None:
    """Report `error` as the program's own, as if a callback had raised it."""
    Run.current.handle_error(error)


def add_idle_listener(listener: Job) -> None:
    """Call `listener` whenever the last ready job has ended or gone to sleep."""
    Run.current.idle_listeners.append(listener)


def is_blocked() -> bool:
    """Whether a stack is suspended in anything other than `input()`."""
    return len(Run.current.tasks.suspended_stacks) > Run.current.input_wait_count
