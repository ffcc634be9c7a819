"""Compares a mutant's behaviour with the solution's, by running probe.py on both."""

import ast
import inspect
import json
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property

from framelab.headless.outcome import Outcome
from framelab.mutation import probe
from framelab.mutation.mutants import is_valid_source

type Sources = dict[str, str]
"""The text of a project's Python files, by path."""

MAX_KEY_COUNT = 8
_KEY_HANDLER_PATTERN = re.compile("key(down|up|press)|onkey|bind")
_POINTER_PATTERN = re.compile("click|pointer|mouse|ondrag|Button|Motion")
_TK_KEY_PATTERN = re.compile(r"<(?:Key(?:Press|Release)?-)?(\w+)>")
_KEY_ALIASES = {
    "Space": " ",
    "space": " ",
    "Return": "Enter",
    **{name: f"Arrow{name}" for name in ("Left", "Right", "Up", "Down")},
}
_NAMED_KEY_PATTERN = re.compile(
    r"Arrow(Left|Right|Up|Down)|Enter|Escape|Tab|Backspace|Delete|Shift|Control|Alt"
)
_KEY_CODE_PATTERN = re.compile(r"(?:Key|Digit)([A-Z0-9])")
# Shows whether a handler ignores the keys that it does not name.
_UNBOUND_KEY = "q"


class BehaviorComparator:
    def __init__(
        self, run_check: Callable[[Sources, str], Outcome], solution: Sources, check: str = ""
    ) -> None:
        """`run_check` takes the sources of a program, and the source of a check."""
        self._run_check, self._solution = run_check, solution
        self._inputs = find_inputs(check)
        self._keys = find_keys(*solution.values())
        self._uses_pointer = any(map(_POINTER_PATTERN.search, solution.values()))

    def find_difference(self, sources: Sources) -> str | None:
        """Describes the first checkpoint at which `sources` differ from the solution, if any."""
        expected = self._expected_checksums
        if set(expected.values()) <= {probe.ERROR_CHECKSUM}:
            return "not compared, as the solution has no reproducible checkpoint"
        for label, checksum in self._run_probe(sources, expected):
            if checksum == probe.ERROR_CHECKSUM and label not in expected:
                return f"stops the comparison: {label}"
            if expected.get(label, checksum) != checksum:
                return f"differs {label}"
        return None

    @cached_property
    def _expected_checksums(self) -> dict[str, int]:
        """Omits checkpoints at which two runs of the solution differ, such as a printed timing."""
        first_run, second_run = (self._run_probe(self._solution, {}) for _ in range(2))
        return dict(checkpoint for checkpoint in first_run if checkpoint in second_run)

    def _run_probe(self, sources: Sources, expected: dict[str, int]) -> probe.Checksums:
        run = f"lambda **options: run(inputs={self._inputs!r}, **options)"
        call = f"report_checksums({run}, {self._keys!r}, {self._uses_pointer}, {expected!r})"
        reason = self._run_check(sources, f"{inspect.getsource(probe)}\n{call}\n").reason
        if not reason.startswith(probe.REPORT_PREFIX):
            return [(reason, probe.ERROR_CHECKSUM)]
        # The stage appends the frame rate to the message.
        report, _ = json.JSONDecoder().raw_decode(reason.removeprefix(probe.REPORT_PREFIX))
        return [(label, checksum) for label, checksum in report]


def find_inputs(check: str) -> object:
    """Returns the first `inputs` that `check` gives as a literal, or an empty list."""
    for node in ast.walk(ast.parse(check)):
        if isinstance(node, ast.keyword) and node.arg == "inputs":
            with suppress(ValueError):
                return ast.literal_eval(node.value)
    return []


def find_keys(*sources: str) -> list[str]:
    """Returns the keys that the string literals of `sources` name, if they handle key events."""
    if not any(map(_KEY_HANDLER_PATTERN.search, sources)):
        return []
    keys = []
    for node in (
        node for source in filter(is_valid_source, sources) for node in ast.walk(ast.parse(source))
    ):
        if isinstance(node, ast.Constant) and isinstance(literal := node.value, str):
            if match := _TK_KEY_PATTERN.fullmatch(literal):
                literal = match[1]
            literal = _KEY_ALIASES.get(literal, literal)
            if literal == " ":
                keys.append(" ")
            elif match := _KEY_CODE_PATTERN.fullmatch(literal):
                keys.append(match[1].lower())
            elif _NAMED_KEY_PATTERN.fullmatch(literal) or (len(literal) == 1 and literal.isalnum()):
                keys.append(literal)
    return list(dict.fromkeys([*list(dict.fromkeys(keys))[:MAX_KEY_COUNT], _UNBOUND_KEY]))
