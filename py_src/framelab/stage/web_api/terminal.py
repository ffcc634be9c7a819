"""A program's text input and output: Python's streams, the console and the browser's dialogs."""

import sys
from collections.abc import Callable
from typing import Any

from framelab.stage.execution import scripted_input
from framelab.stage.execution.callbacks import Callback
from framelab.stage.execution.run import Run
from framelab.stage.execution.streams import open_standard_streams
from framelab.stage.platform.browser import ffi, host
from framelab.stage.platform.host import StreamName
from framelab.stage.scheduling.scheduler import Job
from framelab.stage.web_api.console import Console

_builtin_input = input


class Terminal:
    def __init__(self, get_run: Callable[[], Run]) -> None:
        self._get_run = get_run
        self._answer_handlers: list[Callable[[str], None]] = []
        self._console = Console(write_output, lambda: get_run().clock.now(), _to_python)

    def reset_state(self) -> None:
        self._answer_handlers = []
        scripted_input.set_script(None)
        self._console.reset_state()
        open_standard_streams(self.read_line)

    def get_browser_functions(self) -> dict[str, Callback]:
        read_line = self.read_line
        return {
            **{f"console.{name}": method for name, method in self._console.get_methods().items()},
            "alert": lambda *values: write_output(
                "out", " ".join(str(_to_python(value)) for value in values) + "\n"
            ),
            # `from js import *` brings in the browser's, which opens the print dialog.
            "print": print,
            "prompt": lambda message="", default="": read_line(f"{message} ") or str(default),
            "confirm": lambda message="": read_line(f"{message} (y/n) ").lower().startswith("y"),
        }

    def input(self, prompt: object = "") -> str:
        """The builtin `input`, which reads from `sys.stdin` if the program has replaced that."""
        return self.read_line(prompt) if sys.stdin is sys.__stdin__ else _builtin_input(prompt)

    def read_line(self, prompt: object = "") -> str:
        if script := scripted_input.get_script():
            return script.read_line(str(prompt))
        run = self._get_run()
        answers: list[str] = []

        def request_input(resume: Job) -> None:
            def on_answer(text: str) -> None:
                answers.append(text)
                run.submit_job(resume)

            self._answer_handlers.append(on_answer)
            run.send_report({"type": "input", "prompt": str(prompt)})

        run.input_wait_count += 1
        try:
            run.sleep(request_input, "input()")
        finally:
            run.input_wait_count -= 1
        return answers[0]

    def submit_answer(self, text: str) -> None:
        if self._answer_handlers:
            self._answer_handlers.pop()(text)


def write_output(stream: StreamName, text: str) -> None:
    host.writeOutput(stream, text.encode(errors="backslashreplace").decode())


def _to_python(value: Any) -> object:
    """Convert a plain JavaScript object or array, so that its contents are printed."""
    return value.to_py() if isinstance(value, ffi.JsProxy) else value
