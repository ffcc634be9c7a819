"""The frame counter from the Bubbles lab, kept in a file of its own so that any step can use it."""

from collections import deque


class FpsCounter:
    def __init__(self) -> None:
        self.times: deque[float] = deque(maxlen=30)

    def tick(self, elapsed: float) -> None:
        if elapsed > 0:
            self.times.append(elapsed)

    def fps(self) -> float:
        return len(self.times) / sum(self.times) if self.times else 0
