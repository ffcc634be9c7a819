"""`add_polyline` must queue what the recorder queues for `moveTo` and `lineTo`."""

import math

import pytest

from framelab.stage.canvas import queue
from framelab.stage.canvas.operations import PATH_BUILDING
from framelab.stage.canvas.polylines import add_polyline


class Context:
    _is_path = _has_overrides = False
    moveTo = queue.build_recorder([each for each in PATH_BUILDING if each.name == "moveTo"])
    lineTo = queue.build_recorder([each for each in PATH_BUILDING if each.name == "lineTo"])


@pytest.mark.parametrize("traced_call_count", [0, 2, math.inf])
def test_a_polyline_queues_the_same_calls_as_its_segments(traced_call_count, monkeypatch):
    context = Context()

    def record_calls(draw):
        monkeypatch.setattr(queue, "calls", [])
        monkeypatch.setattr(queue, "remaining_traced_calls", traced_call_count)
        monkeypatch.setattr(queue, "context", queue.MISSING)
        monkeypatch.setattr(queue, "path", queue.MISSING)
        draw()
        return queue.calls

    expected = record_calls(
        lambda: [context.moveTo(1, 2), context.lineTo(3, 4), context.lineTo(5, 6)]
    )
    assert len(expected) > 3
    assert record_calls(lambda: add_polyline(context, [1, 2, 3, 4, 5, 6])) == expected
