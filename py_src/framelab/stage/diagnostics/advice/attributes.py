"""Advice for `AttributeError`."""

import ast
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType

from framelab.core.i18n import gettext, gettext_noop
from framelab.stage.diagnostics.advice.imports import (
    explain_missing_browser_name,
    explain_moved_pyodide_name,
)
from framelab.stage.diagnostics.exception_context import ExceptionContext
from framelab.stage.diagnostics.formatting import (
    describe_element_ids,
    filter_public_names,
    find_closest_name,
    format_node,
    join_sentences,
)
from framelab.stage.diagnostics.program_context import (
    ProgramContext,
    get_last_name,
    is_canvas_context,
)
from framelab.stage.platform.proxies import is_js_object

# `{0}` is the object, as the student wrote it.
_PYTHON_EQUIVALENTS = {
    "length": "len({0})",
    "push": "{0}.append(item)",
    "unshift": "{0}.insert(0, item)",
    "shift": "{0}.pop(0)",
    "splice": "del {0}[index]",
    "slice": "{0}[start:end]",
    "substring": "{0}[start:end]",
    "concat": "{0} + other",
    "forEach": "for item in {0}:",
    "map": "[change(item) for item in {0}]",
    "filter": "[item for item in {0} if test(item)]",
    "includes": "item in {0}",
    "indexOf": "{0}.index(item)",
    "join": '", ".join({0})',
    "toString": "str({0})",
    "toFixed": 'f"{{{0}:.2f}}"',
    "toUpperCase": "{0}.upper()",
    "toLowerCase": "{0}.lower()",
    "trim": "{0}.strip()",
}
_MATH_ADVICE = {
    "random": gettext_noop("In Python that is `random.random()`, after `import random`."),
    **dict.fromkeys(
        ("abs", "min", "max", "round"),
        gettext_noop("In Python that is `{name}(...)`, with no `math.` before it."),
    ),
}
_CONTEXT_ALTERNATIVES = {
    **dict.fromkeys(
        ("width", "height"), gettext_noop("The size belongs to the canvas: `{ctx}.canvas.{name}`.")
    ),
    **dict.fromkeys(
        ("circle", "fillCircle", "drawCircle"),
        gettext_noop(
            "Draw a circle with `{ctx}.beginPath()`, `{ctx}.arc(x, y, radius, 0, math.tau)` and "
            "`{ctx}.fill()`."
        ),
    ),
    **dict.fromkeys(
        ("line", "drawLine"),
        gettext_noop(
            "Draw a line with `{ctx}.beginPath()`, `{ctx}.moveTo(x1, y1)`, `{ctx}.lineTo(x2, y2)` "
            "and `{ctx}.stroke()`."
        ),
    ),
    **dict.fromkeys(
        ("text", "drawText"), gettext_noop('Draw text with `{ctx}.fillText("Hello", x, y)`.')
    ),
    "drawRect": gettext_noop("Draw a rectangle with `{ctx}.fillRect(x, y, width, height)`."),
    "clear": gettext_noop(
        "Wipe the canvas with `{ctx}.clearRect(0, 0, {ctx}.canvas.width, {ctx}.canvas.height)`."
    ),
    "addEventListener": gettext_noop("Listen on the canvas: `{ctx}.canvas.addEventListener(...)`."),
    "style": gettext_noop("The style belongs to the canvas: `{ctx}.canvas.style`."),
}
_DRAWING_METHODS = {
    "fillRect",
    "strokeRect",
    "clearRect",
    "beginPath",
    "arc",
    "fillText",
    "drawImage",
}


def explain_missing_attribute(context: ExceptionContext) -> str | None:
    error, node = context.error, context.node
    assert isinstance(error, AttributeError)
    if isinstance(node, ast.AugAssign):
        node = node.target
    if not isinstance(node, ast.Attribute):
        return None
    name, owner = node.attr, format_node(node.value)
    if "'NoneType'" in context.message or "'JsNull'" in context.message:
        return _explain_null_owner(node.value, context)
    if "'dict' object" in context.message and name not in _PYTHON_EQUIVALENTS:
        return gettext(
            '`{owner}` is a dictionary, so its items go in square brackets: `{owner}["{name}"]`.',
            owner=owner,
            name=name,
        )
    if error.name != name:
        return None
    if isinstance(error.obj, ModuleType):
        return _explain_module_attribute(error.obj, name)
    if is_js_object(error.obj):
        return _explain_js_attribute(error.obj, name, owner, context)
    return _explain_python_attribute(
        error.obj, name, owner, context.find_origin(node.value), context.program
    )


def _explain_null_owner(node: ast.expr, context: ExceptionContext) -> str:
    origin = context.find_origin(node)
    ids = context.program.element_ids
    match origin, get_last_name(getattr(origin, "func", None)):
        case ast.Call(args=[ast.Constant(value=str(argument))]), "getElementById":
            return join_sentences(
                gettext('No element has the id `"{argument}"`.', argument=argument),
                describe_element_ids(argument, ids),
            )
        case ast.Call(args=[ast.Constant(value=str(argument))]), "querySelector":
            return join_sentences(
                gettext('No element matches `"{argument}"`.', argument=argument),
                describe_element_ids(argument, ids),
            )
        case _, "getElementById" | "querySelector":
            return join_sentences(
                gettext("`{call}` found no element.", call=format_node(origin)),
                describe_element_ids(None, ids),
            )
        case _, "getContext":
            return gettext(
                '`{call}` gave no context. For drawing, write exactly `getContext("2d")`, with a '
                "small d.",
                call=format_node(origin),
            )
        case ast.Call(func=function), _:
            return gettext(
                "`{function}` gives back no value, so there is nothing to put a dot after. If it "
                "is your own function, end it with `return`.",
                function=format_node(function),
            )
    return gettext(
        "`{name}` holds no value at this point. Give it one before this line runs.",
        name=format_node(node),
    )


def _explain_module_attribute(module: ModuleType, name: str) -> str:
    module_name = module.__name__
    if module_name == "math" and name in _MATH_ADVICE:
        return gettext(_MATH_ADVICE[name], name=name)
    return explain_moved_pyodide_name(name, module_name) or _suggest_spelling(
        module, name, module_name
    )


def _explain_js_attribute(value: object, name: str, owner: str, context: ExceptionContext) -> str:
    if owner in ("js", "window", "js.window"):
        return explain_moved_pyodide_name(name, "js") or explain_missing_browser_name(name, context)
    if is_canvas_context(value) and name in _CONTEXT_ALTERNATIVES:
        return gettext(_CONTEXT_ALTERNATIVES[name], ctx=owner, name=name)
    if type(value).__name__ == "HTMLCanvasElement" and name in _DRAWING_METHODS:
        return gettext(
            'You draw with the canvas\'s context: `ctx = {owner}.getContext("2d")`, then '
            "`ctx.{name}(...)`.",
            owner=owner,
            name=name,
        )
    suggestion = find_closest_name(name, dir(value))
    if suggestion and "_" in name:
        return gettext(
            "The browser joins words with capitals, not underscores: write `{owner}.{suggestion}`.",
            owner=owner,
            suggestion=suggestion,
        )
    if name == "getContext":
        return join_sentences(
            gettext("`{owner}` is not a canvas.", owner=owner),
            describe_element_ids(None, context.program.element_ids),
        )
    return _suggest_spelling(value, name, owner)


def _explain_python_attribute(
    value: object, name: str, owner: str, origin: ast.expr, program: ProgramContext
) -> str:
    if isinstance(value, list | tuple | str | int | float | dict) and name in _PYTHON_EQUIVALENTS:
        equivalent = _PYTHON_EQUIVALENTS[name].format(owner)
        return gettext(
            "`.{name}` is JavaScript. In Python, write `{equivalent}`.",
            name=name,
            equivalent=equivalent,
        )
    if isinstance(value, type) and name == "new":
        return gettext(
            "`.new` is only for the browser's classes. Call your own directly: `{owner}(...)`.",
            owner=owner,
        )
    if isinstance(value, str) and get_last_name(getattr(origin, "func", None)) == "Date":
        return gettext("`Date()` gives text. For a date object, write `Date.new()`.")
    if isinstance(value, BuiltinFunctionType | FunctionType | MethodType):
        if owner in ("random", "time"):
            return gettext(
                "Here `{owner}` is one function, not the module. Use `import {owner}` instead.",
                owner=owner,
            )
        return gettext(
            "`{owner}` is a function. To use what it gives back, call it: `{owner}().{name}`.",
            owner=owner,
            name=name,
        )
    if isinstance(value, type) and program.find_module(value.__module__):
        return gettext(
            "`{owner}` is the class itself. Make an object of it first, with brackets.", owner=owner
        )
    if program.find_module(type(value).__module__) and not find_closest_name(name, dir(value)):
        misspelled = find_closest_name("__init__", vars(type(value)))
        if misspelled and "__init__" not in vars(type(value)):
            return gettext(
                "Rename `{misspelled}` to `__init__`, with two underscores on each side.",
                misspelled=misspelled,
            )
        return gettext(
            "This object has no `{name}` yet. Set it in `__init__`: `self.{name} = ...`.", name=name
        )
    return _suggest_spelling(value, name, owner)


def _suggest_spelling(value: object, name: str, owner: str) -> str:
    suggestion = find_closest_name(name, filter_public_names(dir(value)), 0.75)
    fix = (
        gettext("Write `{owner}.{suggestion}`.", owner=owner, suggestion=suggestion)
        if suggestion
        else gettext("Check its spelling, and what it belongs to.")
    )
    return join_sentences(
        gettext("`{owner}` has nothing called `{name}`.", owner=owner, name=name), fix
    )
