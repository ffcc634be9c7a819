"""The only interface between checks and the browser."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol

from framelab.core.i18n import gettext
from framelab.core.project import MAIN_FILE
from framelab.stage.platform.host import Trace


class ProgramFailed(Exception):
    """The program raised, timed out or ran out of inputs. `str()` is the student's message."""


def format_failure(error: str, path: str, line: int | None) -> str:
    """The message of `ProgramFailed`, for the program's `error` at `line` of `path`."""
    if not line:
        return gettext("Your program failed: {error}", error=error)
    if path == MAIN_FILE:
        return gettext("Your program failed on line {line}: {error}", line=line, error=error)
    return gettext(
        "Your program failed on line {line} of {path}: {error}", line=line, path=path, error=error
    )


class Driver(Protocol):
    """The student's program on a virtual clock.

    Every method may raise `ProgramFailed`, and returns with all queued drawing on the canvas.
    """

    @property
    def sources(self) -> dict[str, str]:
        """The text of each Python file of the project, by path."""

    @property
    def files(self) -> Mapping[str, str | bytes]:
        """Every file of the project, by path, as it was before any run."""

    @property
    def output(self) -> str:
        """The output printed since `start`."""

    @property
    def transcript(self) -> str:
        """`output`, with each prompt and its answer at their position in it."""

    @property
    def prompts(self) -> list[str]:
        """The prompts since `start`, oldest first."""

    @property
    def is_idle(self) -> bool:
        """Whether only an event can run the program again: it has no timer, sleep or frame."""

    @property
    def now(self) -> float:
        """Virtual milliseconds since `start`."""

    @property
    def window(self) -> Any:
        """The `js` module."""

    @property
    def trace(self) -> Trace:
        """The `trace` that site/src/stage/canvas/trace.ts exports."""

    def get_namespace(self, path: str) -> dict[str, Any] | None:
        """Return the live globals of the file `path`, or None if it has not been imported."""

    def start(
        self, seed: int = 0, stage: str | None = None, inputs: Sequence[str | None] = ()
    ) -> None:
        """Restart the script, and run it until it ends or sleeps.

        `stage` replaces its HTML, and `inputs` answer its questions.
        """

    def run_frame(self, ms: float) -> None:
        """Advance the clock by `ms`, firing timers and ending sleeps, then run one frame."""

    def dispatch_event(self, target: Any, event: Any) -> None:
        """Dispatch `event` to `target` as user input, and return after its listeners finish."""

    def call(self, function: Callable[..., Any], *args: Any) -> Any:
        """Call a function of the student's under the endless-loop guard."""
