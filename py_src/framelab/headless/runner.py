"""Drives one browser, and replaces it if a program crashes it."""

import json
import logging
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from selenium.common import WebDriverException
from selenium.webdriver.chromium.webdriver import ChromiumDriver

from framelab.builder.files import Files
from framelab.core.cells import get_cell_path
from framelab.core.project import MAIN_FILE, Project
from framelab.errors import FramelabError
from framelab.headless.chromium import DRIVER_ERRORS, describe_driver_error, open_chromium
from framelab.headless.outcome import Failure, Outcome
from framelab.headless.project_transfer import encode_project
from framelab.headless.window_screenshot import capture_windows, uses_tkinter
from framelab.labs.page_data import JsonObject

# The page terminates a program that hangs. This timeout is for an unresponsive page.
JOB_TIMEOUT_SECONDS = 110
RELOAD_TIMEOUT_SECONDS = 20
# A stage lives for seconds here, and V8 would spend half of that time optimising Python for it.
LATE_TIER_UP_FLAG = "--js-flags=--wasm-tiering-budget=2000000000"
# The browser exits when this pipe closes, so a driver that crashes leaves no orphan process.
DEBUGGING_PIPE_FLAG = "--remote-debugging-pipe"
# Arguments and results travel as JSON text, because the driver rejects a lone surrogate.
CALL_SCRIPT = """
const [name, values, done] = arguments;
window.framelab[name](...JSON.parse(values))
  .then((value) => ({value}), (error) => ({failure: `${error}`}))
  .then((response) => done(JSON.stringify(response)));
"""

logger = logging.getLogger(__name__)


class Runner:
    def __init__(self, url: str, runtime: JsonObject, resources: dict[str, JsonObject]) -> None:
        """`resources` is by slug."""
        self._url, self._runtime, self._resources = url, runtime, resources
        self._browser: ChromiumDriver | None = None
        self._loaded_resources: JsonObject | None = None
        self._has_loaded = False
        self.assets: Files = {}
        """The assets of the current job, for the server."""

    def run_frames(
        self,
        slug: str,
        project: Project | str,
        stage: str | None,
        frame_count: int,
        *,
        screenshot: bool = False,
        inputs: Sequence[str] = (),
        waits_for_drawing: bool = False,
    ) -> Outcome:
        """With `waits_for_drawing`, an animated turtle goes on after the last frame."""
        options = {"inputs": list(inputs), "waitsForDrawing": waits_for_drawing}
        program = {"stage": stage, "playOptions": options}
        return self._run_project(slug, "play", project, program, frame_count, screenshot)

    def run_cells(
        self,
        slug: str,
        codes: Sequence[str],
        stage: str | None,
        frame_count: int,
        inputs: Sequence[str],
    ) -> Outcome:
        """Run each of `codes`, whether or not an earlier one fails. Each gets all of `inputs`."""
        project: Project = {MAIN_FILE: ""}
        project |= {get_cell_path(index): code for index, code in enumerate(codes)}
        cells = [
            {"index": index, "seed": index, "isReplay": False, "mayFail": True, "inputs": inputs}
            for index in range(len(codes))
        ]
        program = {"stage": stage, "cells": cells}
        return self._run_project(slug, "play", project, program, frame_count, screenshot=False)

    def run_check(
        self,
        slug: str,
        project: Project | str,
        stage: str | None,
        check: str,
        *,
        screenshot: bool = False,
    ) -> Outcome:
        return self._run_project(slug, "check", project, {"stage": stage}, check, screenshot)

    def invalidate_stage(self) -> None:
        """Make the next job start on a new stage."""
        self._loaded_resources = None

    def close(self) -> None:
        browser, self._browser, self._loaded_resources = self._browser, None, None
        if browser:
            with suppress(*DRIVER_ERRORS):
                browser.quit()

    def _run_project(
        self,
        slug: str,
        method: str,
        project: Project | str,
        program: JsonObject,
        argument: object,
        screenshot: bool,
    ) -> Outcome:
        """A string is a project of one file. `program` has the job's other settings."""
        project = {MAIN_FILE: project} if isinstance(project, str) else project
        encoded_project, self.assets = encode_project(project)
        program = program | {"project": encoded_project}
        outcome = self._run_with_retry(slug, method, program, argument, screenshot)
        if screenshot and self._browser and not outcome.failure and uses_tkinter(project):
            try:
                self._browser.set_script_timeout(RELOAD_TIMEOUT_SECONDS)
                outcome.screenshot_url = capture_windows(self._browser) or outcome.screenshot_url
            except DRIVER_ERRORS as error:
                logger.debug("The windows were not captured: %s", describe_driver_error(error))
                self.close()
        return outcome

    def _run_with_retry(self, slug: str, method: str, *arguments: object) -> Outcome:
        outcome = self._run_once(slug, method, *arguments)
        # A stalled browser is indistinguishable from a hung program, so retry in a new browser.
        if outcome.is_hung or outcome.is_inconclusive:
            logger.debug(
                "Retrying %s of %s in a new browser after %s: %s",
                method,
                slug,
                outcome.failure,
                outcome.reason,
            )
            self.close()
            outcome = self._run_once(slug, method, *arguments)
        if outcome.failure is Failure.LOAD_FAILED and not self._has_loaded:
            raise FramelabError(outcome.reason)  # A setup error, which every job would repeat.
        return outcome

    def _run_once(self, slug: str, method: str, *arguments: object) -> Outcome:
        try:
            self._load_stage(self._resources[slug])
        except FramelabError as error:
            self.close()
            return Outcome.from_failure(Failure.LOAD_FAILED, str(error))
        try:
            outcome = Outcome.model_validate(
                self._call_page(JOB_TIMEOUT_SECONDS, method, *arguments)
            )
        except DRIVER_ERRORS as error:
            logger.debug("The driver failed: %s", describe_driver_error(error))
            reason = f"The browser crashed, or did not respond for {JOB_TIMEOUT_SECONDS} seconds."
            outcome = Outcome.from_failure(Failure.BROWSER_CRASHED, reason)
        if outcome.failure is Failure.LOAD_FAILED:
            outcome = Outcome.from_failure(Failure.LOAD_FAILED, "Python did not restart.")
        if outcome.is_inconclusive:
            self.close()
        return outcome

    def _load_stage(self, resources: JsonObject) -> None:
        if resources == self._loaded_resources:
            return
        setup = {"root": "./", "runtime": self._runtime, "resources": resources}
        if self._browser:
            try:
                self._call_page(RELOAD_TIMEOUT_SECONDS, "open", setup)
            except DRIVER_ERRORS:
                logger.debug("The stage did not reload, so the browser is being replaced")
                self.close()  # An earlier program has left this browser unusable.
        if not self._browser:
            self._browser = open_chromium(
                "--window-size=1500,1200", LATE_TIER_UP_FLAG, DEBUGGING_PIPE_FLAG
            )
            try:
                self._browser.get(self._url)
                self._call_page(JOB_TIMEOUT_SECONDS, "open", setup)
            except DRIVER_ERRORS as error:
                cause = describe_driver_error(error)
                raise FramelabError(f"Python did not start in Chromium: {cause}") from None
        self._loaded_resources, self._has_loaded = resources, True

    def _call_page(self, timeout_seconds: int, method: str, *arguments: object) -> Any:
        assert self._browser
        self._browser.set_script_timeout(timeout_seconds)
        response = json.loads(
            self._browser.execute_async_script(CALL_SCRIPT, method, json.dumps(arguments))
        )
        if "failure" in response:
            raise WebDriverException(response["failure"])
        return response.get("value")
