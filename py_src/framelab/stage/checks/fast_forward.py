"""Skips over a drawing in long frames. Timers and sleeps still end at their own times."""

from collections.abc import Callable

from framelab.stage.checks.driver import Driver
from framelab.stage.platform import tk_internals

_FRAME_MS = 1000
# Less time than this is float error.
_TOLERANCE_MS = 1e-3


def skip_until_idle(
    driver: Driver, timeout_ms: float, should_continue: Callable[[], bool] = lambda: True
) -> bool:
    """Return whether the program became idle within `timeout_ms` of its own clock."""
    end_ms = driver.now + timeout_ms
    while not driver.is_idle and end_ms - driver.now > _TOLERANCE_MS and should_continue():
        duration_ms = min(_FRAME_MS, end_ms - driver.now)
        driver.trace.time = (driver.now + duration_ms) / 1000
        with tk_internals.defer_painting():
            driver.run_frame(duration_ms)
    return driver.is_idle
