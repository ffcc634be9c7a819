"""Runs a teacher's check, and attributes an exception to the program or to the check."""

import math
import traceback
from collections.abc import Iterable

from framelab.core.i18n import gettext
from framelab.core.verdict import Verdict
from framelab.stage.checks.assertions import ASSERTION_GLOBALS, about, compile_check
from framelab.stage.checks.check_run import DEFAULT_FPS, CheckRun
from framelab.stage.checks.driver import Driver, ProgramFailed
from framelab.stage.checks.program import Program
from framelab.stage.checks.variables import is_student_class
from framelab.stage.platform.student_code import LAB_DIRECTORY, MAIN_FILE

_CHECK_FILE = "<check>"
_STUDENT_FILES = (MAIN_FILE, LAB_DIRECTORY)


def run_check(source: str, driver: Driver) -> Verdict:
    runs: list[CheckRun] = []

    def run(
        fps: float | list[float] = DEFAULT_FPS,
        seed: int = 0,
        stage: str | None = None,
        inputs: Iterable[object] = (),
    ) -> Program:
        if isinstance(inputs, str):
            raise TypeError(f"inputs must be a list, as in inputs=[{inputs!r}]")
        answers = [None if answer is None else str(answer) for answer in inputs]
        if runs:
            runs[-1].has_ended = True
        runs.append(CheckRun(driver, fps))
        runs[-1].start(seed, stage, answers)
        return Program(runs[-1])

    namespace = {
        "run": run,
        "about": about,
        "math": math,
        "source": _join_sources(driver.sources),
        "files": driver.files,
        **ASSERTION_GLOBALS,
    }
    driver.trace.start()
    try:
        exec(compile_check(source, _CHECK_FILE), namespace)
    except Exception as error:
        reason = _format_student_error(error, driver)
        if reason is None:
            return _create_check_error(error)
        if runs and isinstance(error, AssertionError) and (note := runs[-1].frame_rate_note):
            reason = f"{reason} {note}"
        return Verdict("failed", reason)
    finally:
        driver.trace.stop()
    return Verdict("passed")


def _join_sources(sources: dict[str, str]) -> str:
    others = (text for path, text in sorted(sources.items()) if path != MAIN_FILE)
    return "\n".join([sources[MAIN_FILE], *others])


def _format_student_error(error: Exception, driver: Driver) -> str | None:
    """Return the failure message, or None if `error` is a bug in the check."""
    if isinstance(error, ProgramFailed):
        return str(error)
    if locations := _find_traceback_locations(error, _STUDENT_FILES):
        filename, line = locations[-1]
        path = filename.removeprefix(f"{LAB_DIRECTORY}/")
        if not line:
            return gettext("Your program raised `{error}`.", error=_format_exception(error))
        if path == MAIN_FILE:
            return gettext(
                "Your program raised `{error}` on line {line}.",
                error=_format_exception(error),
                line=line,
            )
        return gettext(
            "Your program raised `{error}` on line {line} of {path}.",
            error=_format_exception(error),
            line=line,
            path=path,
        )
    if isinstance(error, AssertionError):
        return str(error)
    if isinstance(error, AttributeError) and error.name:
        owner = type(error.obj)
        if is_student_class(driver, owner):
            return gettext(
                "Expected your `{class_name}` to have `{name}`, but it does not.",
                class_name=owner.__name__,
                name=error.name,
            )
    return None


def _create_check_error(error: Exception) -> Verdict:
    locations = _find_traceback_locations(error, (_CHECK_FILE,))
    line = locations[-1][1] if locations else getattr(error, "lineno", None)
    detail = gettext("Its line {line} raised `{error}`.", line=line, error=_format_exception(error))
    summary = gettext("The check itself has a fault, so please tell your teacher.")
    return Verdict("check-error", f"{summary} {detail}", {"detail": detail})


def _find_traceback_locations(error: Exception, prefixes: tuple[str, ...]) -> list[tuple[str, int]]:
    """The filename and line of each frame whose filename starts with one of `prefixes`."""
    frames = traceback.walk_tb(error.__traceback__)
    locations = ((frame.f_code.co_filename, line) for frame, line in frames)
    return [location for location in locations if location[0].startswith(prefixes)]


def _format_exception(error: Exception) -> str:
    return traceback.format_exception_only(error)[-1].strip()
