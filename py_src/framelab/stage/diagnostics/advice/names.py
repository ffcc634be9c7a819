"""Advice for `NameError` and `UnboundLocalError`."""

import ast
import builtins
import math
import re
import sys

from framelab.core.i18n import gettext, gettext_noop
from framelab.stage.diagnostics.advice.cells import explain_name_from_other_cell
from framelab.stage.diagnostics.advice.project import explain_name_from_other_file
from framelab.stage.diagnostics.callbacks import find_callbacks
from framelab.stage.diagnostics.exception_context import ExceptionContext
from framelab.stage.diagnostics.formatting import filter_public_names, find_closest_name
from framelab.stage.diagnostics.program_context import get_last_name, is_canvas_context
from framelab.stage.diagnostics.scopes import find_bindings
from framelab.stage.diagnostics.toolkits import imports_toolkit

_JAVASCRIPT_NAME_ADVICE = {
    "true": gettext_noop("Python spells it `True`, with a capital."),
    "false": gettext_noop("Python spells it `False`, with a capital."),
    "none": gettext_noop("Python spells it `None`, with a capital."),
    "null": gettext_noop("Python's word for no value is `None`."),
    "undefined": gettext_noop("Python's word for no value is `None`."),
    "this": gettext_noop(
        "Python's word for `this` is `self`, which a method takes as its first parameter. In a "
        "listener, the element is `event.currentTarget`."
    ),
    "Math": gettext_noop(
        "In Python, add `import math` at the top and write `math.sin(x)` or `math.pi`. For "
        "`Math.random()`, add `import random` and write `random.random()`."
    ),
    "addEventListener": gettext_noop("Say what is to listen: `document.addEventListener(...)`."),
    "Infinity": gettext_noop("Python spells it `math.inf`, after `import math`."),
    "parseInt": gettext_noop("Python makes a whole number with `int(...)`."),
    "parseFloat": gettext_noop("Python makes a number from text with `float(...)`."),
    "String": gettext_noop("Python makes text with `str(...)`."),
    "Number": gettext_noop("Python makes a number with `int(...)` or `float(...)`."),
    "self": gettext_noop(
        "`self` exists only inside a method that has it as its first parameter, as in `def "
        "move(self):`."
    ),
}

_PYSCRIPT_ADVICE = {
    "Element": gettext_noop(
        '`Element` is PyScript\'s. Here you find an element with `document.getElementById("id")`.'
    ),
    "display": gettext_noop("`display` is PyScript's. Here you show a value with `print(...)`."),
    "when": gettext_noop(
        '`when` is PyScript\'s. Here you listen with `element.addEventListener("click", function)`.'
    ),
    "pyscript": gettext_noop(
        "`pyscript` is PyScript's. Here you get the page with `from js import document, window`."
    ),
}

_IMPORTS = {
    "js": "import js",
    "pyodide": "import pyodide",
    "np": "import numpy as np",
    "tk": "import tkinter as tk",
    "Tk": "from tkinter import Tk",
    "Turtle": "from turtle import Turtle",
    "dataclass": "from dataclasses import dataclass",
    "field": "from dataclasses import field",
    "sleep": "from time import sleep",
    **{name: f"from pyodide.ffi import {name}" for name in ("create_proxy", "to_js")},
    **{name: f"from random import {name}" for name in ("randint", "uniform", "choice", "shuffle")},
    **{name: f"from math import {name}" for name in dir(math) if len(name) > 2 or name == "pi"},
}

_CANVAS_DEFINITIONS = {
    "canvas": 'canvas = document.getElementById("canvas")',
    "ctx": 'ctx = document.getElementById("canvas").getContext("2d")',
    "context": 'context = document.getElementById("canvas").getContext("2d")',
}

# Other lowercase globals of the window (`name`, `top`, `length`) are rarely the intended name.
_LOWERCASE_BROWSER_NAMES = {
    *("document", "window", "console", "alert", "confirm", "prompt", "fetch", "performance"),
    "navigator",
}


def explain_unbound_local(context: ExceptionContext) -> str | None:
    match = re.search(r"variable '(\w+)'", context.message)
    if not match or not context.frame:
        return None
    name, code = match[1], context.frame.f_code
    function = code.co_name
    if _belongs_to_enclosing_function(name, context):
        keyword = "nonlocal"
    elif name in context.frame.f_globals or _find_binding_line(name, context.file.tree):
        keyword = "global"
    else:
        return gettext(
            "`{function}` uses `{name}` before giving it a value. Set it higher up. To keep its "
            "value from one call to the next, set it outside the function and add `global {name}` "
            "inside.",
            function=function,
            name=name,
        )
    return gettext(
        "`{function}` changes `{name}`, so Python takes it for a new variable of that function's "
        "own, which has no value yet. To change the one outside, add `{keyword} {name}` as the "
        "first line of `{function}`.",
        function=function,
        name=name,
        keyword=keyword,
    )


def explain_undefined_name(context: ExceptionContext) -> str | None:
    match = re.search(r"'(\w+)'", context.message)
    if not match:
        return None
    name = match[1]
    if name in _JAVASCRIPT_NAME_ADVICE:
        return gettext(_JAVASCRIPT_NAME_ADVICE[name])
    return (
        _explain_out_of_scope_name(name, context)
        or _explain_javascript_syntax(name, context)
        or explain_name_from_other_cell(name, context)
        or explain_name_from_other_file(name, context)
        or _suggest_import(name, context)
        or _suggest_spelling(name, context)
        or gettext(
            "Nothing is called `{name}` yet. Give it a value above this line, or check its "
            'spelling. If you meant it as text, put it in quotes: `"{name}"`.',
            name=name,
        )
    )


def _explain_out_of_scope_name(name: str, context: ExceptionContext) -> str | None:
    if line := _find_binding_line(name, context.file.tree):
        return gettext(
            "`{name}` gets its value on line {line}, which has not run yet. Python works from the "
            "top down, so define it above the line that first needs it.",
            name=name,
            line=line,
        )
    function_name = context.frame.f_code.co_name if context.frame else ""
    if name in ("event", "evt", "e") and any(
        get_last_name(callback) == function_name for callback in find_callbacks(context.file)
    ):
        return gettext(
            "The browser hands the event to `{function_name}`, so give it a parameter `{name}`.",
            function_name=function_name,
            name=name,
        )
    owner = context.variables.get("self")
    if owner is not None and name in dir(owner):
        return gettext("`{name}` belongs to the object, so write `self.{name}`.", name=name)
    for function in context.file.functions.values():
        if _find_binding_line(name, function):
            return gettext(
                "`{name}` is set only inside `{function}`. To share it, give it a first value at "
                "the top of the program, and have `global {name}` in `{function}`.",
                name=name,
                function=function.name,
            )
    return None


def _explain_javascript_syntax(name: str, context: ExceptionContext) -> str | None:
    """JavaScript that happens to be valid Python with another meaning."""
    node = context.node
    if any(node in parent.keys for parent in context.file.find_nodes(ast.Dict)):
        return gettext('A dictionary\'s keys need quotes in Python: write `"{name}"`.', name=name)
    if isinstance(node, ast.Name) and re.search(
        rf"\s//\s*{name}$", context.file.get_line(node.lineno)
    ):
        return gettext(
            "If `// {name}` is a comment, start it with `#`: in Python, `//` divides. Otherwise "
            "give `{name}` a value first.",
            name=name,
        )
    return None


def _suggest_import(name: str, context: ExceptionContext) -> str | None:
    if name in _PYSCRIPT_ADVICE:
        return gettext(_PYSCRIPT_ADVICE[name])
    if name in _CANVAS_DEFINITIONS and not imports_toolkit(context.program):
        return gettext(
            "Nothing is called `{name}` yet. Make it near the top: `{statement}`.",
            name=name,
            statement=_CANVAS_DEFINITIONS[name],
        )
    if name in _get_browser_names(context) and not imports_toolkit(context.program):
        return gettext(
            "`{name}` comes from the browser. Add `from js import {name}` at the top.", name=name
        )
    statement = _IMPORTS.get(name)
    if not statement and name in sys.stdlib_module_names and _has_attribute_read(context):
        statement = f"import {name}"
    if not statement:
        return None
    module = statement.split()[1]
    if statement.startswith("from") and module in context.variables:
        return gettext(
            "`{name}` is in the `{module}` module, so write `{module}.{name}`.",
            name=name,
            module=module,
        )
    return gettext(
        "`{name}` has to be imported. Add `{statement}` at the top.", name=name, statement=statement
    )


def _suggest_spelling(name: str, context: ExceptionContext) -> str | None:
    variable_names = filter_public_names(context.variables)
    if suggestion := find_closest_name(
        name, [*variable_names, *filter_public_names(dir(builtins))]
    ):
        return gettext(
            "Nothing is called `{name}`, but there is `{suggestion}`. Check spelling and capitals.",
            name=name,
            suggestion=suggestion,
        )
    if suggestion := find_closest_name(name, _get_browser_names(context), 0.9):
        return gettext(
            "The browser calls it `{suggestion}`. Use that name, after `from js import "
            "{suggestion}`.",
            suggestion=suggestion,
        )
    for variable in variable_names:
        value = context.variables[variable]
        if is_canvas_context(value) and name in dir(value):
            return gettext(
                "`{name}` belongs to the drawing context, so write `{variable}.{name}`.",
                name=name,
                variable=variable,
            )
    return None


def _get_browser_names(context: ExceptionContext) -> list[str]:
    global_names = context.program.browser_names
    return [name for name in global_names if not name.islower() or name in _LOWERCASE_BROWSER_NAMES]


def _has_attribute_read(context: ExceptionContext) -> bool:
    return any(parent.value is context.node for parent in context.file.find_nodes(ast.Attribute))


def _belongs_to_enclosing_function(name: str, context: ExceptionContext) -> bool:
    assert context.frame
    enclosing = re.findall(r"(\w+)\.<locals>", context.frame.f_code.co_qualname)
    functions = filter(None, map(context.file.functions.get, enclosing))
    return any(
        _find_binding_line(name, function) or name in [arg.arg for arg in function.args.args]
        for function in functions
    )


def _find_binding_line(name: str, scope: ast.AST) -> int | None:
    return next((node.lineno for bound, node in find_bindings(scope) if bound == name), None)
