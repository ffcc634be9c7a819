"""An error or a hint about a program. site/src/protocol/messages.ts declares the same shape."""

from dataclasses import dataclass, field
from typing import Literal

from framelab.core.project import MAIN_FILE

type Parameters = dict[str, str | int | float]


@dataclass(frozen=True)
class StackFrame:
    file: str
    line: int
    function: str
    source: str


@dataclass(frozen=True)
class Problem:
    """Callers branch on `code` and `parameters`. `message` and `advice` are only for display."""

    kind: Literal["error", "hint"]
    message: str
    advice: str = ""
    line: int | None = None
    frames: list[StackFrame] = field(default_factory=list)
    file: str = field(default=MAIN_FILE, kw_only=True)
    """The file of `line`, relative to the project."""
    code: str = field(kw_only=True)
    parameters: Parameters = field(default_factory=dict, kw_only=True)
