"""The seam to the stage and the DOM. On CPython, tests replace its members."""

import sys
from typing import Any

from framelab.stage.execution.scripted_input import get_script as get_input_script

__all__ = ["create_element", "get_input_script", "hooks", "release_callback", "window"]

if "pyodide" in sys.modules:
    from framelab.stage.execution import hooks
    from framelab.stage.execution.run import Run
    from framelab.stage.platform.browser import window


def create_element(tag: str) -> Any:
    return window.document.createElement(tag)


def release_callback(callback: Any) -> None:
    """Make a listener inert at once. The stage otherwise waits for it to be garbage collected."""
    callbacks = Run.current.callbacks
    callbacks.release(callbacks.register(callback))
