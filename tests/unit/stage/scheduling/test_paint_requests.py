from framelab.stage.scheduling.paint_requests import PaintRequests


def record_paint_times(wakeups):
    """Each of `wakeups` is the time of a request, and the delay until the run's next task."""
    paint_times = []
    requests = PaintRequests(lambda: now, on_error=None)

    def paint():
        paint_times.append(now)

    for now, delay_ms in wakeups:  # noqa: B007
        requests.pending[paint] = None
        requests.paint_if_due(delay_ms)
    return paint_times


def test_a_fast_timer_is_painted_about_once_a_frame():
    assert record_paint_times((time, 4) for time in range(0, 40, 4)) == [0, 12, 24, 36]


def test_a_timer_of_one_frame_is_always_painted():
    assert record_paint_times((time, 16) for time in (0, 16, 32)) == [0, 16, 32]


def test_the_last_drawing_is_painted_at_once():
    assert record_paint_times([(0, 1), (1, 1), (2, None)]) == [0, 2]
