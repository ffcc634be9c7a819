"""Defers the drawing of a library that keeps its own picture, to at most once a display frame."""

import math
from collections.abc import Callable

from framelab.stage.scheduling.scheduler import Job

# A little under a frame at 60 Hz, so that a timer of 16 ms is painted every time.
MIN_PAINT_INTERVAL_MS = 14


class PaintRequests:
    def __init__(
        self, read_real_time: Callable[[], float], on_error: Callable[[BaseException], None]
    ) -> None:
        self._read_real_time = read_real_time
        self._on_error = on_error
        self._last_paint_ms = -math.inf
        self.pending: dict[Job, None] = {}

    def paint_if_due(self, wakeup_delay_ms: float | None) -> None:
        """Paint, unless the run wakes again, in `wakeup_delay_ms`, before a paint is due."""
        due_ms = self._last_paint_ms + MIN_PAINT_INTERVAL_MS
        if wakeup_delay_ms is None or self._read_real_time() + wakeup_delay_ms >= due_ms:
            self.paint_pending()

    def paint_pending(self) -> None:
        requests, self.pending = self.pending, {}
        self._last_paint_ms = self._read_real_time()
        for paint in requests:
            try:
                paint()
            except Exception as error:
                self._on_error(error)
