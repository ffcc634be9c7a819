"""Pause, Step and Resume. `controller` is imported on first use, and alone needs a browser."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from framelab.stage.execution.run import Run
    from framelab.stage.pausing.controller import PauseController

_controllers: dict[Run, PauseController] = {}


def get_controller(run: Run) -> PauseController:
    from framelab.stage.pausing.controller import PauseController

    if run not in _controllers:
        _controllers[run] = PauseController(run)
    return _controllers[run]


def handle_command(run: Run, command: str) -> None:
    controller = get_controller(run)
    {"pause": controller.pause, "step": controller.step_frame, "resume": controller.resume}[
        command
    ]()


def reset() -> None:
    """Ends the tracing of earlier runs, and releases their checkpoints."""
    while _controllers:
        _controllers.popitem()[1].close()
