"""Advice for invoked callbacks, infinite recursion, wrong arguments and non-callable values."""

import ast
import re

from framelab.core.i18n import gettext
from framelab.stage.diagnostics.callbacks import find_callbacks, find_invoked_callbacks
from framelab.stage.diagnostics.exception_context import ExceptionContext
from framelab.stage.diagnostics.formatting import (
    describe_invoked_callback,
    format_code_list,
    format_node,
    join_sentences,
)
from framelab.stage.diagnostics.frames import get_student_traceback
from framelab.stage.diagnostics.program_context import Function, get_last_name
from framelab.stage.diagnostics.toolkits import imports_toolkit
from framelab.stage.platform.proxies import is_js_object


def explain_invoked_callback(context: ExceptionContext) -> str | None:
    """`requestAnimationFrame(frame())` fails in three ways, none of which names the cause."""
    pattern = r"RecursionError|positional argument|not of type"
    if context.is_js_error:
        pattern += r"|not a func"
    if context.code != "callback-not-callable" and not re.search(pattern, context.message):
        return None
    entries = get_student_traceback(context.error)
    locations = dict.fromkeys(
        (each.tb_frame.f_code.co_filename, each.tb_lineno) for each in entries
    )
    calls = (
        call
        for filename, line in locations
        for call in find_invoked_callbacks(context.program.find_file(filename) or context.file)
        if call.lineno == line
    )
    return next(map(describe_invoked_callback, calls), None)


def explain_recursion(context: ExceptionContext) -> str:
    name = context.frame.f_code.co_name if context.frame else "<module>"
    function = context.file.functions.get(name)
    if not function:
        return gettext(
            "Calls went inside one another without end. Look for a function, or a method such as "
            "`__repr__`, that leads back to itself, and give it a way to stop."
        )
    if name.startswith("__") or function.decorator_list:
        return gettext(
            "`{name}` does something that makes Python call `{name}` again, without end. Have it "
            "work on the object's parts, such as `self._value`, and not on itself.",
            name=name,
        )
    if imports_toolkit(context.program):
        return gettext(
            "`{name}` keeps being called from inside itself, and never finishes. Give it an `if` "
            "that returns without another call, and make sure that each call gets closer to it.",
            name=name,
        )
    return gettext(
        "`{name}` keeps being called from inside itself, and never finishes. Give it an `if` that "
        "returns without another call. To repeat it on each frame, write "
        "`requestAnimationFrame({name})` instead of calling it.",
        name=name,
    )


def explain_argument_count(context: ExceptionContext) -> str | None:
    match = re.search(r"(\w+)\(\) takes no arguments", context.message)
    if match and any(
        node.name == match[1] for node in context.file.find_project_nodes(ast.ClassDef)
    ):
        return gettext(
            "`{name}` has no `__init__` to take these values. Add one, with two underscores on "
            "each side, or put `@dataclass` above the class.",
            name=match[1],
        )
    match = re.search(
        r"([\w.<>]+)\(\) (missing \d+ required|takes .* given|got an unexpected keyword)",
        context.message,
    )
    if not match:
        return None
    *owners, name = match[1].split(".")
    is_method = bool(owners) and owners[-1] != "<locals>"
    function = _find_definition(name, owners[-1] if is_method else None, context)
    parameters = [arg.arg for arg in function.args.args] if function else []
    if function and is_method and not function.decorator_list and parameters[:1] != ["self"]:
        corrected = ", ".join(["self", *parameters])
        return gettext(
            "A method is given its object first, so it needs `self`: `def {name}({corrected}):`.",
            name=name,
            corrected=corrected,
        )
    if "argument: 'self'" in context.message:
        return gettext(
            "`{name}` needs an object to work on. Make one first, with `{class_name}()`.",
            name=name,
            class_name=owners[-1],
        )

    display_name = owners[-1] if name == "__init__" and owners else name
    missing = re.findall(r"'(\w+)'", context.message) if match[2].startswith("missing") else []
    if missing and not context.frame:
        return gettext(
            "The browser calls `{display_name}` with no value for {parameters}. Take that out of "
            "the `def` line, or hand over `lambda: {display_name}(...)` with the values filled in.",
            display_name=display_name,
            parameters=format_code_list(missing),
        )
    if missing and any(
        get_last_name(callback) == name for callback in find_callbacks(context.file)
    ):
        return gettext(
            "The browser gives `{display_name}` a value for {parameters}, but this call of yours "
            "does not. Give it one, as in `{display_name}(0)`, or start the animation with "
            "`requestAnimationFrame({display_name})`.",
            display_name=display_name,
            parameters=format_code_list(missing),
        )
    parameter_list = ", ".join(parameters[1:] if is_method else parameters)
    usage = (
        gettext(
            "It is called like this: `{display_name}({parameter_list})`.",
            display_name=display_name,
            parameter_list=parameter_list,
        )
        if function
        else ""
    )
    if missing:
        reason = gettext(
            "This call gives `{display_name}` no value for {parameters}.",
            display_name=display_name,
            parameters=format_code_list(missing),
        )
    elif match[2].startswith("got"):
        reason = gettext(
            "`{display_name}` has no parameter of that name.", display_name=display_name
        )
    else:
        reason = gettext(
            "This call gives `{display_name}` the wrong number of values.",
            display_name=display_name,
        )
    return join_sentences(reason, usage)


def explain_not_callable(context: ExceptionContext) -> str | None:
    call = context.node
    if not isinstance(call, ast.Call) or not re.search("(not|Expected) callable", context.message):
        return None
    name = format_node(call.func)
    if "'module'" in context.message:
        return gettext(
            "`{name}` is a module. Call a function in it, as in `{name}.{name}()`.", name=name
        )
    if isinstance(call.func, ast.Attribute):
        owner = context.variables.get(get_last_name(call.func.value))
        if is_js_object(owner) and len(call.args) == 1:
            value = format_node(call.args[0])
            return gettext(
                "`{name}` is a property, so set it with `=`: `{name} = {value}`.",
                name=name,
                value=value,
            )
    if not isinstance(call.func, ast.Name | ast.Attribute):
        return gettext(
            "Python reads the bracket after `{name}` as a call. To multiply, put `*` before it.",
            name=name,
        )
    origin = context.find_origin(call.func)
    if origin is not call.func:
        return gettext(
            "Line {line} sets `{name}` to a value that is not a function, so it cannot be called. "
            "Use another name there, or take the brackets away here.",
            line=origin.lineno,
            name=name,
        )
    return gettext("`{name}` is a value, not a function. Use it without the brackets.", name=name)


def _find_definition(name: str, owner: str | None, context: ExceptionContext) -> Function | None:
    if not owner:
        return context.file.find_function(name)
    classes = context.file.find_project_nodes(ast.ClassDef)
    bodies = (node.body for node in classes if node.name == owner)
    methods = (node for body in bodies for node in body if isinstance(node, Function))
    return next((method for method in methods if method.name == name), None)
