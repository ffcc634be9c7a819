"""One run of a program, from its first line until it is stopped."""

import asyncio
import inspect
import json
import math
import sys
from collections.abc import Callable, Iterable
from functools import partial
from types import CodeType, CoroutineType, ModuleType
from typing import Any, ClassVar, Protocol

from framelab.core.i18n import gettext
from framelab.stage.canvas import queue
from framelab.stage.execution.arity import call_with_accepted_arguments, get_max_argument_count
from framelab.stage.execution.callbacks import Callback, CallbackRegistry
from framelab.stage.execution.code_cache import load_code
from framelab.stage.execution.event_loop import RunEventLoop
from framelab.stage.execution.problem_reporter import ProblemReporter
from framelab.stage.execution.streams import flush_open_files, flush_standard_streams
from framelab.stage.execution.task_failures import TaskFailureTracker
from framelab.stage.platform.browser import can_run_sync, ffi, host, webloop
from framelab.stage.platform.cpython import set_running_loop
from framelab.stage.platform.errors import tag_exception
from framelab.stage.platform.student_code import MAIN_FILE, register_sources
from framelab.stage.scheduling.abort import Stopped, clear_aborted_frames
from framelab.stage.scheduling.clock import Clock
from framelab.stage.scheduling.pacer import Pacer
from framelab.stage.scheduling.paint_requests import PaintRequests
from framelab.stage.scheduling.scheduler import FrameCallback, Job, Scheduler
from framelab.stage.scheduling.task_runner import TaskRunner

# The time that an active program has to await a failed asyncio task, before it is reported.
TASK_FAILURE_TIMEOUT_MS = 5000
# The attribute of a frame request that holds the program's own callback.
CALLBACK_ATTRIBUTE = "callback"

_enter_idle = host.enterIdle


class Cells(Protocol):
    """The `CellRunner` of libraries/_cells/, which only a run of cells downloads."""

    started_paths: set[str]

    @property
    def pending_count(self) -> int: ...
    def enqueue_requests(self, requests: Iterable[Any]) -> None: ...


class Run:
    current: ClassVar[Run]

    def __init__(self, sources: dict[str, str], *, is_virtual: bool) -> None:
        """`sources` has the text of each of the project's Python files, by path."""
        self.sources = sources
        # On the virtual clock, time passes only by steps and no user can answer `input()`.
        self.is_virtual = is_virtual
        self.module = ModuleType("__main__")
        self.module.__file__ = MAIN_FILE
        self.namespace = vars(self.module)
        # By path, the globals of the script and of each module that it has imported.
        self.namespaces = {MAIN_FILE: self.namespace}
        self.clock = Clock(host.now)
        self.scheduler = Scheduler(self.clock)
        self.pacer = Pacer(self.scheduler)
        self.pacer.set_hold("virtual", is_virtual)
        self.tasks = TaskRunner(self.pacer.pop_next_job, self.handle_error, self._handle_idle)
        self.callbacks = CallbackRegistry()
        self.problems = ProblemReporter(sources, self.get_namespace, self.send_report)
        self.task_failures = TaskFailureTracker(
            sources,
            self.scheduler,
            lambda: not self.scheduler.is_idle or self._has_pending_callbacks(),
            self.handle_error,
            math.inf if is_virtual else TASK_FAILURE_TIMEOUT_MS,
        )
        self.loop = RunEventLoop(
            self.clock.now,
            self.set_timer,
            self.scheduler.clear_timer,
            self.wait_for,
            self.task_failures.add_failure,
        )
        self.loop.set_exception_handler(self._on_loop_error)
        # True until the script first ends or waits.
        self.is_starting = True
        self.status = ""
        self.input_wait_count = 0
        self._last_request: tuple[object, FrameCallback] | None = None
        # Listeners, for the tools. Several tasks may start before the run becomes idle.
        self.task_start_listeners: list[Job] = []
        self.idle_listeners: list[Job] = []
        self.compile_listeners: list[Callable[[CodeType], None]] = []
        self.tracing_listeners: list[Job] = []
        # By path, the code of each project file that this run has compiled.
        self.module_codes: dict[str, CodeType] = {}
        self.paints = PaintRequests(host.now, self.handle_error)
        self.cells: Cells | None = None

    def get_namespace(self, path: str) -> dict[str, Any] | None:
        if self.cells and path in self.cells.started_paths:
            return self.namespace
        return self.namespaces.get(path)

    def compile_file(self, source: str, path: str) -> CodeType:
        code = load_code(source, path)
        if path in self.sources:
            self.module_codes[path] = code
            for listener in self.compile_listeners:
                listener(code)
        return code

    def start_script(self) -> None:
        sys.modules["__main__"] = self.module
        register_sources(self.sources)
        asyncio.set_event_loop(self.loop)
        set_running_loop(self.loop)
        queue.trace_call_lines(queue.INITIAL_TRACED_CALLS)
        self.scheduler.ready_jobs.append(self._run_script)
        self.report_status("running")

    def run_task(self) -> None:
        # Each new stack starts with no running loop.
        set_running_loop(self.loop)
        for listener in self.task_start_listeners:
            listener()
        self.tasks.run_ready_jobs()

    def stop(self, status: str = "stopped") -> None:
        if not self.tasks.is_stopped:
            self._report_written_files()
            # The page continues a run of cells that is "finished".
            self.report_status("stopped" if self.cells else status)
            self.tasks.stop()
            host.releaseRun()

    def release_references(self) -> None:
        """Drop every reference to the program's objects."""
        self.scheduler.clear()
        self._last_request = None
        self.callbacks = CallbackRegistry()
        self.paints.pending.clear()
        self.tracing_listeners.clear()
        self.namespaces.clear()
        self.namespace.clear()

    def send_report(self, report: dict[str, Any]) -> None:
        if not self.tasks.is_stopped:
            host.sendReportJson(json.dumps(report))

    def submit_job(self, job: Job) -> None:
        self.scheduler.ready_jobs.append(job)
        self.request_task()

    def request_task(self) -> None:
        """Promises and the console add jobs between tasks, when no stack would run them."""
        if not self.tasks.is_busy:
            host.requestTask()

    def request_paint(self, paint: Job) -> None:
        if not self.paints.pending:
            self.request_task()
        self.paints.pending[paint] = None

    def request_frame(self, callback: object) -> int:
        self.request_task()
        # An animation requests the same callback every time, and unwrapping a proxy is slow.
        if self._last_request is None or self._last_request[0] is not callback:
            self._last_request = (callback, self._create_frame_callback(unwrap_callback(callback)))
        return self.scheduler.request_frame(self._last_request[1])

    def _create_frame_callback(self, callback: Callback) -> FrameCallback:
        """Computes the arity once, which `invoke_callback` would do in every frame."""
        takes_timestamp = get_max_argument_count(callback) != 0

        def on_frame(timestamp: float) -> None:
            result = callback(timestamp) if takes_timestamp else callback()
            if type(result) is CoroutineType:
                self._start_task(result)

        vars(on_frame)[CALLBACK_ATTRIBUTE] = callback
        return on_frame

    def set_timer(self, job: Job, delay_ms: float, *, repeat: bool = False) -> int:
        self.request_task()
        return self.scheduler.set_timer(job, delay_ms, repeat=repeat)

    def invoke_callback(self, callback: Callback, *arguments: object) -> object:
        """Call `callback` with the arguments that it accepts. A coroutine is started as a task."""
        result = call_with_accepted_arguments(callback, *arguments)
        return self._start_task(result) if type(result) is CoroutineType else result

    def can_sleep(self) -> bool:
        return bool(can_run_sync() and self.tasks.is_busy)

    def sleep(self, schedule_resume: Callable[[Job], object], operation: str) -> None:
        if not self.can_sleep():
            raise RuntimeError(_explain_cannot_wait(operation))
        self.tasks.sleep(schedule_resume)

    def wait_for(self, awaitable: Any) -> Any:
        future = asyncio.ensure_future(awaitable, loop=self.loop)
        # `asyncio.run(main())` is nearly always a script's last line, so it need not wait.
        if not host.canSwitchStacks:
            return future
        self.sleep(
            lambda resume: future.add_done_callback(lambda _: self.submit_job(resume)), "asyncio"
        )
        return future.result()

    def handle_error(self, error: BaseException) -> None:
        if self.tasks.is_stopped or isinstance(error, Stopped):
            return
        if isinstance(error, MemoryError):
            host.raiseHeapLimit()
        if isinstance(error, SystemExit):
            if isinstance(error.code, str):
                print(error.code, file=sys.stderr)
        else:
            self.problems.report_exception(error)
        if isinstance(error, SystemExit | MemoryError):
            self.paints.paint_pending()
            host.flushQueue()
            self.stop("finished")

    def _run_script(self) -> None:
        code = self.compile_file(self.sources[MAIN_FILE], MAIN_FILE)
        host.scheduleHints()
        try:
            result = eval(code, self.namespace)
        finally:
            flush_standard_streams()
        if code.co_flags & inspect.CO_COROUTINE:
            self._start_task(result)

    def _start_task(self, coroutine: Any) -> object:
        # An eager start lets an `async def` listener call `preventDefault` in time.
        task = webloop.PyodideTask(coroutine, loop=self.loop, eager_start=True)
        if task.done():
            return task.result()
        task.add_done_callback(self._on_task_done)
        return task

    def _on_task_done(self, task: asyncio.Task[object]) -> None:
        if not task.cancelled() and (error := task.exception()):
            self.handle_error(error)

    def _on_loop_error(self, _loop: object, context: dict[str, Any]) -> None:
        if "exception" in context and not self.tasks.is_stopped:
            # Finalizers call this too, and explaining an error may have to wait for a download.
            self.submit_job(partial(self.handle_error, context["exception"]))

    def _handle_idle(self) -> None:
        if self.tasks.is_stopped:
            clear_aborted_frames()
            queue.discard_calls()
            _enter_idle(False)
            return
        self.is_starting = False
        if self.paints.pending:
            # A held clock has no delay, so checks and a paused program always see the picture.
            self.paints.paint_if_due(self.pacer.get_next_wakeup()[1])
        for listener in self.idle_listeners:
            host.flushQueue()
            # Under `run_guarded` it could be preempted, and stopped, after the task has ended.
            try:
                listener()
            except Exception as error:
                self.handle_error(error)
        needs_frame, delay_ms = self.pacer.get_next_wakeup()
        if needs_frame:
            self.report_status("running")
        elif self.scheduler.is_idle and not self._has_pending_callbacks():
            self._report_written_files()
            self.report_status("finished")
        else:
            self.report_status("paused" if self.pacer.is_held("paused") else "running")
        _enter_idle(needs_frame, delay_ms)

    def _report_written_files(self) -> None:
        if host.hasWrittenFiles():
            flush_open_files()
        host.reportWrittenFiles()

    def _has_pending_callbacks(self) -> bool:
        return bool(self.callbacks or self.tasks.suspended_stacks or self.loop.has_pending_tasks)

    def report_status(self, status: str) -> None:
        if status != self.status and not self.is_virtual:
            self.status = status
            self.send_report({"type": "status", "status": status})


def unwrap_callback(value: Any) -> Callback:
    """Unwrap a result of `create_proxy`, which would otherwise be called through JavaScript."""
    if hasattr(type(value), "unwrap") and isinstance(value, ffi.JsProxy):
        value = value.unwrap()
    if not callable(value):
        type_name = type(value).__name__
        message = f"The callback provided is not a function: {type_name!r} object is not callable"
        raise tag_exception(TypeError(message), "callback-not-callable")
    return value  # type: ignore[no-any-return]


def _explain_cannot_wait(operation: str) -> str:
    """`operation` is a call such as `input()`, or a subject that `gettext_noop` marks."""
    if host.canSwitchStacks:
        return gettext(
            "{operation} cannot wait here. The browser is waiting for this function to return: "
            "use a timer.",
            operation=gettext(operation),
        )
    return gettext(
        "{operation} cannot wait here. This browser is too old for it: use setTimeout or `await "
        "asyncio.sleep(...)`.",
        operation=gettext(operation),
    )
