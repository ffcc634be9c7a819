"""The result of a job, as site/src/apps/headless.ts reports it."""

import base64
from enum import StrEnum
from typing import Literal

from pydantic import BaseModel

from framelab.core.problem import Problem
from framelab.core.verdict import Verdict


class Failure(StrEnum):
    """Why a job ended without the stage's own result."""

    HUNG = "hung"
    TIMEOUT = "timeout"
    STAGE_CRASHED = "stage-crashed"
    LOAD_FAILED = "load-failed"
    BROWSER_CRASHED = "browser-crashed"


class CellOutcome(BaseModel):
    state: Literal["running", "finished", "failed"]
    has_read_input: bool = False
    problems: list[Problem] = []

    @property
    def error(self) -> Problem | None:
        return _find_error(self.problems)


def _find_error(problems: list[Problem]) -> Problem | None:
    return next((problem for problem in problems if problem.kind == "error"), None)


class Outcome(BaseModel):
    cells: list[CellOutcome] = []
    """By index, each cell that has started."""
    output: str = ""
    problems: list[Problem] = []
    verdict: Verdict | None = None
    screenshot_url: str | None = None
    failure: Failure | None = None

    @classmethod
    def from_failure(cls, failure: Failure, reason: str) -> Outcome:
        problem = Problem("error", reason, code=failure.value)
        verdict = Verdict("aborted", reason)
        return cls(problems=[problem], verdict=verdict, failure=failure)

    @property
    def is_hung(self) -> bool:
        return self.failure is Failure.HUNG

    @property
    def is_inconclusive(self) -> bool:
        """Whether the infrastructure failed, so that the outcome says nothing about the program."""
        if self.failure is Failure.STAGE_CRASHED:
            return not any(problem.code == "stack-overflow" for problem in self.problems)
        return self.failure not in (None, Failure.HUNG)

    @property
    def error(self) -> Problem | None:
        return _find_error(self.problems)

    @property
    def passed(self) -> bool:
        return bool(self.verdict and self.verdict.passed)

    @property
    def check_error(self) -> str | None:
        """The details of the exception that the check itself raised, if any."""
        is_check_error = self.verdict and self.verdict.code == "check-error"
        return (
            str(self.verdict.parameters.get("detail")) if self.verdict and is_check_error else None
        )

    @property
    def reason(self) -> str:
        """Why the check, or else the program, failed."""
        if self.verdict:
            return self.verdict.message
        if not (error := self.error):
            return ""
        return f"{error.file}, line {error.line}: {error.message}" if error.line else error.message

    @property
    def png(self) -> bytes | None:
        return (
            base64.b64decode(self.screenshot_url.partition(",")[2]) if self.screenshot_url else None
        )
