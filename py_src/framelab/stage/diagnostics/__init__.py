"""Creates the `Problem` for an exception, a runtime warning, a lint rule or an endless loop."""

from framelab.core.problem import Problem, StackFrame
from framelab.stage.diagnostics.explain import explain_error
from framelab.stage.diagnostics.hints import create_hint
from framelab.stage.diagnostics.lint import lint_program
from framelab.stage.diagnostics.loops import EndlessLoopDetector
from framelab.stage.diagnostics.program_context import ProgramContext, create_project_context

__all__ = [
    "EndlessLoopDetector",
    "Problem",
    "ProgramContext",
    "StackFrame",
    "create_hint",
    "create_project_context",
    "explain_error",
    "lint_program",
]
