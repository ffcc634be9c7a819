"""The state of one `run()` in a check: its frame timing and its pressed keys."""

from itertools import cycle
from typing import Any

from framelab.core.i18n import gettext, ngettext
from framelab.core.phrases import format_integer
from framelab.stage.checks.driver import Driver
from framelab.stage.checks.input_devices import Keyboard

DEFAULT_FPS = 60
# Ends a check that waits for a condition that never becomes true.
_MAX_FRAME_COUNT = 20_000


class CheckRun:
    def __init__(self, driver: Driver, fps: float | list[float]) -> None:
        self._frame_rates = list(fps) if isinstance(fps, list | tuple) else [fps]
        if not self._frame_rates or min(self._frame_rates) <= 0:
            raise ValueError("fps must be a number above 0, or a list of them")
        self._driver = driver
        self._frame_durations = cycle(1000 / rate for rate in self._frame_rates)
        self._frame_count = 0
        self.next_frame_ms = next(self._frame_durations)
        self.keyboard = Keyboard(driver)
        self.has_ended = False

    @property
    def driver(self) -> Driver:
        if self.has_ended:
            raise RuntimeError("this program has ended, because run() started another")
        return self._driver

    @property
    def frame_rate_note(self) -> str:
        """The suffix of a failure message that gives a non-default frame rate, for reproduction."""
        if len(set(self._frame_rates)) > 1:
            return gettext("The check was running at an uneven frame rate.")
        if self._frame_rates[0] != DEFAULT_FPS:
            return ngettext(
                "The check was running at {count} frame a second.",
                "The check was running at {count} frames a second.",
                self._frame_rates[0],
                count=f"{self._frame_rates[0]:g}",
            )
        return ""

    def start(self, seed: int, stage: str | None, inputs: list[str | None]) -> None:
        self.driver.trace.time = 0
        self.driver.start(seed, stage, inputs)
        self.step_frame()

    def step_frame(self) -> None:
        driver = self.driver
        self._frame_count += 1
        if self._frame_count > _MAX_FRAME_COUNT:
            raise AssertionError(
                gettext(
                    "The check gave up waiting after {count} frames.",
                    count=format_integer(_MAX_FRAME_COUNT),
                )
            )
        duration_ms, self.next_frame_ms = self.next_frame_ms, next(self._frame_durations)
        driver.trace.time = (driver.now + duration_ms) / 1000
        self.keyboard.send_repeats()
        driver.run_frame(duration_ms)

    def send_change_events(self, element: Any) -> None:
        driver = self.driver
        for event_type in ("input", "change"):
            driver.dispatch_event(element, driver.window.Event.new(event_type, {"bubbles": True}))

    def find_element(self, selector: str) -> Any:
        element = self.driver.window.document.querySelector(selector)
        if not element:
            raise AssertionError(
                gettext(
                    "Expected `{selector}` on the stage, but it is not there.", selector=selector
                )
            )
        return element
