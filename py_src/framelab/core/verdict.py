"""The result of a check. site/src/protocol/messages.ts declares the same shape."""

from dataclasses import dataclass, field
from typing import Literal

from framelab.core.problem import Parameters

type VerdictCode = Literal["passed", "failed", "check-error", "stopped", "aborted"]
"""`check-error`: the check itself raised. `aborted`: the stage hung, crashed or timed out."""


@dataclass(frozen=True)
class Verdict:
    """Callers branch on `code` and `parameters`. `message` is only for display."""

    code: VerdictCode
    message: str = ""
    parameters: Parameters = field(default_factory=dict)

    @property
    def passed(self) -> bool:
        return self.code == "passed"
