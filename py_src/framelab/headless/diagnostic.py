"""What `framelab check` says about one line of a lab."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Diagnostic:
    line: int
    message: str
    severity: Literal["error", "note"] = "error"
