"""The time that a program sees, in milliseconds since its run began."""

from array import array
from collections.abc import Callable

# A loop that waits for a held clock would never end, so after this many reads each read
# advances it by `DRIFT_MS`.
MAX_HELD_READS = 10_000
DRIFT_MS = 0.01
# Indices in `Clock.state`.
BASE, REAL_BASE, SPEED, HELD_READS = range(4)


class Clock:
    """Follows real time at `speed`, or is held and advanced explicitly. It is monotonic."""

    def __init__(self, get_real_time: Callable[[], float]) -> None:
        self._get_real_time = get_real_time
        # An array, as site/src/stage/platform/clock.ts reads and writes it in place.
        self.state = array("d", [0.0] * 4)

    @property
    def speed(self) -> float:
        return self.state[SPEED]

    def set_speed(self, speed: float) -> None:
        real_ms, state = self._get_real_time(), self.state
        time_ms = self.convert_real_time(real_ms)
        state[BASE], state[REAL_BASE], state[SPEED] = time_ms, real_ms, speed

    def convert_real_time(self, real_ms: float) -> float:
        state = self.state
        return state[BASE] + (real_ms - state[REAL_BASE]) * state[SPEED]

    def now(self) -> float:
        state = self.state
        return self.convert_real_time(self._get_real_time()) if state[SPEED] else state[BASE]

    def read_time(self) -> float:
        """Return `now` for a read by the program, which counts towards `MAX_HELD_READS`."""
        state = self.state
        if not state[SPEED]:
            state[HELD_READS] += 1
            if state[HELD_READS] > MAX_HELD_READS:
                state[BASE] += DRIFT_MS
        return self.now()

    def advance_to(self, time_ms: float) -> None:
        """Advance a held clock to `time_ms`, unless it is already later."""
        self.state[BASE] = max(self.state[BASE], time_ms)
        self.state[HELD_READS] = 0
