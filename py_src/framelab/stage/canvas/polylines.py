"""Queues a long path for a library, with no Python call for each point."""

from collections.abc import Sequence
from itertools import repeat
from typing import Any

from framelab.stage.canvas import queue
from framelab.stage.canvas.operations import OPCODES, PATH_BUILDING

LINE_TO_CODE = next(OPCODES[each] for each in PATH_BUILDING if each.name == "lineTo")


def add_polyline(context: Any, coords: Sequence[float]) -> None:
    """Add a subpath through `coords`, which alternates x and y and has at least one point."""
    values = iter(coords)
    context.moveTo(next(values), next(values))
    if context is queue.path:
        queue.calls.extend(zip(repeat(context), repeat(LINE_TO_CODE), values, values))
    else:
        for x in values:
            context.lineTo(x, next(values))
