"""The inspection tools. site/src/protocol/tool-messages.ts declares their messages.

`tool_session` imports the browser's modules. It is imported lazily, so that the modules that do not
depend on them can be tested on CPython.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from framelab.stage.execution.run import Run


def start_tools(run: Run, settings: dict[str, Any]) -> None:
    from framelab.stage.tools.tool_session import ToolSession

    ToolSession.get_for_run(run).start(settings)


def handle_request(run: Run, request: dict[str, Any]) -> None:
    from framelab.stage.tools.tool_session import ToolSession

    ToolSession.get_for_run(run).handle_request(request)
