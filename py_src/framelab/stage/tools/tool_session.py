"""Owns the tools of one run, and dispatches the page's commands and requests to them."""

import json
from collections import ChainMap
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, ClassVar

from framelab.stage.execution.run import Run
from framelab.stage.platform.browser import host
from framelab.stage.platform.student_code import MAIN_FILE, get_project_path
from framelab.stage.scheduling.abort import Stopped
from framelab.stage.tools.completion import list_completions, list_module_members, list_module_names
from framelab.stage.tools.console import evaluate_input
from framelab.stage.tools.debugger import Debugger
from framelab.stage.tools.frame_monitor import FrameMonitor
from framelab.stage.tools.static_analysis import find_syntax_error, format_error
from framelab.stage.tools.tweak_controller import TweakController
from framelab.stage.tools.variables import (
    PATH_SEPARATOR,
    build_rows,
    summarize_project,
    summarize_scope,
)

MAX_CALL_STACK_DEPTH = 20
# The root of the row paths of locals, which distinguishes them from those of globals.
LOCALS_PATH = "locals"


class ToolSession:
    _current: ClassVar[ToolSession | None] = None

    @classmethod
    def get_for_run(cls, run: Run) -> ToolSession:
        if cls._current is None or cls._current._run is not run:
            cls._current = cls(run)
        return cls._current

    def __init__(self, run: Run) -> None:
        self._run = run
        self._debugger = Debugger(run, self._on_pause)
        self._tweak_controller = TweakController(run, self._debugger)
        self._frame_monitor: FrameMonitor | None = None
        self._pace = (1, None)

    def start(self, settings: dict[str, Any]) -> None:
        self._open(settings)
        if settings.get("drawImmediately"):
            self._run.pacer.step_frame(0)

    def handle_request(self, request: dict[str, Any]) -> None:
        def respond(value: object) -> None:
            if "id" in request:
                _send_event({"type": "response", "id": request["id"], "value": value})

        try:
            self._dispatch_request(request, respond)
        except Exception as error:
            # A program can replace any built-in, even `len`. That must not crash the stage.
            respond(None)
            self._run.submit_job(partial(self._run.handle_error, error))

    def _dispatch_request(self, request: dict[str, Any], respond: Callable[[object], None]) -> None:
        run = self._run
        match request["type"]:
            case "syntax":
                respond({"error": find_syntax_error(request["code"], request["file"])})
            case "names":
                respond(list_completions(request["owner"], self._get_variables(request["file"])))
            case "modules":
                respond(list_module_names(run.sources))
            case "members":
                respond(list_module_members(request["path"], run.sources))
            case "close":
                self._close()
            case _ if run.is_virtual:
                respond(None)
            case "open":
                self._open(request["settings"])
            case "inspect":
                monitor = self._frame_monitor
                respond(monitor and self._get_inspector_state(monitor, request["entryId"]))
            case "pick":
                host.tools.pickShapeAt(request["x"], request["y"])
            case _ if run.tasks.is_stopped:
                respond(None)
            case "debug":
                self._debugger.resume(request["action"])
            case "evaluate":
                self._debugger.submit_job(lambda: respond(self._evaluate_input(request["code"])))
            case "tweak":
                self._tweak_controller.apply_source(request["file"], request["code"], respond)

    def _open(self, settings: dict[str, Any]) -> None:
        if self._frame_monitor is None:
            self._frame_monitor = FrameMonitor(self._run, _send_changed_event)
            self._run.idle_listeners += [
                self._debugger.on_idle,
                self._tweak_controller.on_idle,
            ]
        self._frame_monitor.expanded_paths = set(settings["expandedPaths"])
        self._frame_monitor.history.set_plotted_paths(settings["plottedPaths"])
        self._frame_monitor.set_tracing_limit(
            settings["isMeterShown"], bool(settings["breakpoints"])
        )
        self._debugger.stepper.set_breakpoints(settings["breakpoints"])
        if self._set_pace(settings["speed"], settings["rate"]):
            self._frame_monitor.meter.clear()

    def _close(self) -> None:
        host.tools.close()
        if self._frame_monitor:
            self._run.idle_listeners.remove(self._debugger.on_idle)
            self._run.idle_listeners.remove(self._tweak_controller.on_idle)
            self._tweak_controller.cancel()
            self._set_pace(1, None)
            self._debugger.stepper.set_breakpoints({})
            is_paused = self._debugger.frame or self._run.pacer.is_held("paused")
            self._debugger.resume("continue")
            self._run.pacer.set_hold("paused", bool(is_paused))
            self._frame_monitor.close()
            self._frame_monitor = None

    def _set_pace(self, *pace: Any) -> bool:
        """Returns whether `pace`, a speed and a frame rate, differs from the previous one."""
        if pace == self._pace:
            return False
        self._pace = pace
        self._run.pacer.set_pace(*pace)
        return True

    def _on_pause(self) -> None:
        if self._frame_monitor:
            self._frame_monitor.on_debugger_pause()
        _send_changed_event()

    def _get_variables(self, path: str | None) -> Mapping[str, Any]:
        """The variables that code in `path` can see. None stands for the console."""
        namespace = self._get_console_globals()
        if path is None or self._run.get_namespace(path) is namespace:
            return ChainMap(self._get_frame_locals() or {}, namespace)
        return self._run.get_namespace(path) or {}

    def _get_console_globals(self) -> dict[str, Any]:
        frame = self._debugger.frame
        return frame.f_globals if frame else self._run.namespace

    def _get_frame_locals(self) -> Any:
        frame = self._debugger.frame
        return frame.f_locals if frame and frame.f_locals is not frame.f_globals else None

    def _get_inspector_state(self, monitor: FrameMonitor, entry_id: int | None) -> dict[str, Any]:
        run, history = self._run, monitor.history
        entry = history.find_entry(entry_id)
        host.tools.showFrameImage(entry.id if entry else None)
        host.tools.setPickingEnabled(run.status != "running")
        variables = entry.variables if entry else summarize_project(run.namespaces)
        return {
            "variables": build_rows(variables, monitor.expanded_paths),
            "plots": {path: list(samples) for path, samples in history.plots.items()},
            "history": [{"id": each.id, "time": each.time} for each in history.entries],
            "meter": monitor.meter.get_statistics(),
            "pause": self._get_pause_state(monitor),
            "canPauseAtLine": host.canSwitchStacks,
        }

    def _get_pause_state(self, monitor: FrameMonitor) -> dict[str, Any] | None:
        frame = self._debugger.frame
        if frame is None:
            return None
        frame_locals = summarize_scope(self._get_frame_locals() or {}, include_all=True)
        path = get_project_path(frame.f_code.co_filename)
        module_rows = None
        if path != MAIN_FILE:
            module = summarize_scope(frame.f_globals)
            module_rows = build_rows(module, monitor.expanded_paths, f"{PATH_SEPARATOR}{path}")
        return {
            "file": path,
            "moduleVariables": module_rows,
            "line": frame.f_lineno,
            "callStack": self._debugger.call_stack[:MAX_CALL_STACK_DEPTH],
            "locals": build_rows(frame_locals, monitor.expanded_paths, LOCALS_PATH),
        }

    def _evaluate_input(self, source: str) -> dict[str, Any]:
        namespace = self._get_console_globals()
        try:
            result = evaluate_input(source, namespace, self._get_frame_locals())
        except Stopped:
            raise
        except BaseException as error:
            error_source = (
                source if isinstance(error, SyntaxError) else self._run.sources[MAIN_FILE]
            )
            return {"result": "", "error": format_error(error, error_source, namespace)}
        return {"result": result, "error": None}


def _send_changed_event() -> None:
    _send_event({"type": "changed"})


def _send_event(event: dict[str, Any]) -> None:
    # Bypasses the run, which sends no reports once stopped: its variables can still be inspected.
    host.sendReportJson(json.dumps({"type": "tool", "payload": event}))
