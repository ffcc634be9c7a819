"""Static rules for mistakes that raise no exception. No rule executes the program's code."""

from collections.abc import Hashable

from framelab.core.problem import Problem
from framelab.stage.diagnostics.lint import (
    arithmetic,
    dom,
    keys,
    statements,
    tkinter_rules,
    turtle_rules,
)
from framelab.stage.diagnostics.program_context import ProgramContext
from framelab.stage.diagnostics.shadowing import find_shadowing_files
from framelab.stage.diagnostics.toolkits import imports_toolkit
from framelab.stage.platform.student_code import MAIN_FILE

MAX_HINTS = 5

RULES = (
    statements.find_no_effect_statements,
    statements.find_swapped_operators,
    statements.find_invoked_callback_arguments,
    statements.find_missing_globals,
    statements.find_missing_awaits,
    statements.find_unstarted_callbacks,
    arithmetic.find_decimal_commas,
    arithmetic.find_caret_powers,
    dom.find_misspelled_handlers,
    dom.find_unknown_events,
    keys.find_unknown_keys,
    keys.find_unknown_held_keys,
    dom.find_degree_angles,
    dom.find_unpainted_paths,
    dom.find_unloaded_images,
)
# By module, the rules for a project that imports it.
TOOLKIT_RULES = {
    "turtle": (
        turtle_rules.find_missing_listen,
        turtle_rules.find_missing_end_fill,
        turtle_rules.find_calls_after_done,
        turtle_rules.find_overwritten_methods,
    ),
    "tkinter": (
        tkinter_rules.find_unmanaged_widgets,
        tkinter_rules.find_bracketless_events,
        tkinter_rules.find_unfocused_key_bindings,
    ),
}

# By path, each module's text when it last had no hint. Parsing them all would slow every run.
_clean_sources: dict[str, str] = {}


def lint_program(program: ProgramContext) -> list[Problem]:
    """Lint one file. Of the hints that share a code and parameters, only the first is returned."""
    is_main = program.path == MAIN_FILE
    if not is_main and _clean_sources.get(program.path) == program.source:
        return []
    unique_hints: dict[Hashable, Problem] = {}
    rules = [*RULES, find_shadowing_files] if is_main else [*RULES]
    for module, toolkit_rules in TOOLKIT_RULES.items():
        rules += toolkit_rules if imports_toolkit(program, module) else ()
    for rule in rules:
        for problem in rule(program):
            unique_hints.setdefault((problem.code, *problem.parameters.items()), problem)
    if not unique_hints:
        _clean_sources[program.path] = program.source
    return sorted(unique_hints.values(), key=lambda problem: problem.line or 0)[:MAX_HINTS]
