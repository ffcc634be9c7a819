"""Finds advice for an exception. Each rule returns None unless it recognizes the error."""

from collections.abc import Callable

from framelab.stage.diagnostics.advice import (
    attributes,
    browser,
    calls,
    imports,
    names,
    project,
    sequences,
    syntax,
    toolkits,
    values,
)
from framelab.stage.diagnostics.exception_context import ExceptionContext
from framelab.stage.diagnostics.shadowing import explain_shadowed_module

Rule = Callable[[ExceptionContext], str | None]

# The first match wins, so a rule for a cause precedes the rules for its symptoms.
RULES: list[tuple[type[BaseException], Rule]] = [
    (SyntaxError, syntax.explain_syntax_error),
    (Exception, explain_shadowed_module),
    (UnboundLocalError, names.explain_unbound_local),
    (NameError, toolkits.explain_toolkit_name),
    (NameError, names.explain_undefined_name),
    (ImportError, project.explain_import_order),
    (AttributeError, project.explain_import_order),
    (ModuleNotFoundError, imports.explain_missing_module),
    (ImportError, imports.explain_missing_name),
    (Exception, values.explain_null_comparison),
    (Exception, toolkits.explain_tk_error),
    (Exception, toolkits.explain_turtle_error),
    (AttributeError, toolkits.explain_toolkit_attribute),
    (AttributeError, sequences.explain_item_attribute),
    (AttributeError, attributes.explain_missing_attribute),
    (Exception, calls.explain_invoked_callback),
    (TypeError, toolkits.explain_toolkit_call),
    (TypeError, toolkits.explain_handler_signature),
    (Exception, browser.explain_browser_error),
    (RecursionError, calls.explain_recursion),
    (TypeError, sequences.explain_comma_argument),
    (TypeError, calls.explain_argument_count),
    (TypeError, calls.explain_not_callable),
    (TypeError, values.explain_caret),
    (TypeError, sequences.explain_decimal_comma),
    (TypeError, sequences.explain_sequence_arithmetic),
    (ValueError, sequences.explain_comma_text),
    (FileNotFoundError, values.explain_missing_file),
    (KeyError, values.explain_missing_key),
    (BaseException, values.explain_by_message),
]


def find_advice(context: ExceptionContext) -> str:
    results = (rule(context) for error_type, rule in RULES if isinstance(context.error, error_type))
    return next(filter(None, results), "")
