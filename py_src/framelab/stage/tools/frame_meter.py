"""Measures the frame rate, and the execution time of each frame."""

from collections import deque
from typing import Any

MAX_SAMPLES = 120
AVERAGING_WINDOW_MS = 1000


class FrameMeter:
    def __init__(self) -> None:
        # Each is (program time, frame count, real milliseconds of work per frame).
        self._samples: deque[tuple[float, int, float]] = deque(maxlen=MAX_SAMPLES)

    def add_sample(self, time: float, frame_count: int, work_ms: float) -> None:
        """One task may run several simulated frames. `work_ms` is their total."""
        self._samples.append((time, frame_count, work_ms / frame_count))

    def clear(self) -> None:
        self._samples.clear()

    def is_work_above(self, work_ms: float, sample_count: int) -> bool:
        samples = self._samples
        return len(samples) >= sample_count and all(
            samples[~age][2] > work_ms for age in range(sample_count)
        )

    def get_statistics(self) -> dict[str, Any] | None:
        if len(self._samples) < 2:
            return None
        samples = list(self._samples)
        now = samples[-1][0]
        window_size = max(sum(now - time <= AVERAGING_WINDOW_MS for time, _, _ in samples), 2)
        first, *rest = samples[-window_size:]
        return {
            "fps": 1000 * sum(frame_count for _, frame_count, _ in rest) / max(now - first[0], 1),
            "averageWorkMs": sum(work_ms for _, _, work_ms in rest) / len(rest),
            "workMs": [round(work_ms, 2) for _, _, work_ms in samples],
        }
