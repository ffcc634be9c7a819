"""Compiles each of a program's files only when its text has changed."""

import warnings
from types import CodeType

from framelab.stage.canvas.inlining import bind_queue, compile_inlined

# The latest compilation of each path: its source, its code and the compiler's warnings.
_entries: dict[str, tuple[str, CodeType, list[warnings.WarningMessage]]] = {}


def load_code(source: str, path: str) -> CodeType:
    """Return new code objects: `sys.monitoring` events that a run sets on one would outlive it."""
    if path not in _entries or _entries[path][0] != source:
        with warnings.catch_warnings(record=True, action="always") as recorded:
            _entries[path] = (source, compile_inlined(source, path), recorded)
    _, code, recorded = _entries[path]
    for warning in recorded:
        warnings.warn_explicit(warning.message, warning.category, warning.filename, warning.lineno)
    return bind_queue(code)
