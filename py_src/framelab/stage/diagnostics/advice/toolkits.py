"""Advice for the usual errors of `turtle` and `tkinter` programs."""

import ast
import re
import sys

from framelab.core.i18n import gettext, gettext_noop
from framelab.stage.diagnostics.advice.values import describe_missing_file
from framelab.stage.diagnostics.callbacks import find_invoked_callbacks, find_toolkit_callbacks
from framelab.stage.diagnostics.exception_context import ExceptionContext
from framelab.stage.diagnostics.formatting import (
    describe_invoked_callback,
    find_closest_name,
    format_alternatives,
    format_node,
)
from framelab.stage.diagnostics.lookup import read_value
from framelab.stage.diagnostics.program_context import get_last_name
from framelab.stage.diagnostics.toolkits import (
    GEOMETRY_METHODS,
    TURTLE_CLICK_FUNCTIONS,
    TURTLE_COMMANDS,
    TURTLE_KEY_FUNCTIONS,
    imports_toolkit,
    is_module,
    is_screen,
    is_turtle,
    suggest_keysym,
)
from framelab.stage.platform.errors import classify_exception

_SHAPES = ("arrow", "turtle", "circle", "square", "triangle", "classic")
_SUBMODULES = ("messagebox", "simpledialog", "font", "ttk")
_CLOSED_WINDOW_ADVICE = gettext_noop(
    "The window has been closed, so nothing more can happen in it. Put `done()`, `exitonclick()` "
    "or `mainloop()` last, and end any loop when the window closes."
)
_ADVICE_BY_CODE = {
    "tk-bad-event": gettext_noop(
        'Write an event like `"<Button-1>"`, `"<Motion>"` or `"<KeyPress-a>"`.'
    ),
    "tk-bad-delay": gettext_noop(
        "`after` takes a whole number of milliseconds first, then the function: `after(500, "
        "move)` waits half a second."
    ),
    "tk-bad-geometry": gettext_noop('Write the size with a small x and no spaces: `"400x300"`.'),
    "tk-invalid-command": gettext_noop(
        "This needs a function, and was given some other value. Write the function's name with no "
        "brackets, or `lambda: move(10)` if it needs values."
    ),
    "tk-image-format": gettext_noop(
        "turtle and tkinter show GIF and PNG pictures. Save it as one of those."
    ),
    "tk-unknown-image": gettext_noop(
        "`image=` needs a picture, not a file's name. Make one with `picture = "
        'PhotoImage(file="ship.png")`, and keep it in a variable.'
    ),
    "tk-mixed-geometry": gettext_noop(
        "Widgets in the same window or frame must all use `pack`, or all use `grid`. To use both, "
        "put some of them in a `Frame` of their own."
    ),
    "tk-unsupported": gettext_noop(
        "The program may be right: this part of tkinter works only on a desktop."
    ),
}


def explain_tk_error(context: ExceptionContext) -> str | None:
    code, parameters = classify_exception(context.error)
    match code:
        case "tk-unknown-color":
            return _describe_unknown_color(str(parameters["color"]))
        case "tk-unknown-option":
            option = str(parameters["option"]).lstrip("-")
            suggestion = find_closest_name(option, str(parameters.get("options", "")).split(), 0.7)
            if suggestion:
                return gettext(
                    "There is no option `{option}` here. Write `{suggestion}`.",
                    option=option,
                    suggestion=suggestion,
                )
            return gettext(
                "There is no option `{option}` here. Check its spelling, and what it is for.",
                option=option,
            )
        case "tk-bad-keysym":
            return _describe_unknown_key(str(parameters["keysym"]), context)
        case "tk-image-file":
            return describe_missing_file(str(parameters["path"]))
        case "tk-destroyed":
            calls = find_invoked_callbacks(context.file)
            call = next((each for each in calls if get_last_name(each.func) == "destroy"), None)
            return describe_invoked_callback(call) if call else gettext(_CLOSED_WINDOW_ADVICE)
    return gettext(_ADVICE_BY_CODE[code]) if code in _ADVICE_BY_CODE else None


def explain_turtle_error(context: ExceptionContext) -> str | None:
    """turtle.py is used unchanged, so only their messages identify its exceptions."""
    error_type, text = type(context.error), str(context.error)
    if error_type.__module__ != "turtle":
        return None
    if error_type.__name__ == "Terminator":
        return gettext(_CLOSED_WINDOW_ADVICE)
    if text.startswith("bad color string: "):
        return _describe_unknown_color(text.removeprefix("bad color string: "))
    if text.startswith("bad color sequence"):
        if sys.modules["turtle"].Screen().colormode() == 255:
            return gettext("Each of a colour's three numbers goes from 0 to 255.")
        return gettext(
            "Each of a colour's three numbers goes from 0 to 1. To use numbers up to 255, call "
            "`turtle.colormode(255)` first."
        )
    if text.startswith("bad color arguments"):
        return gettext(
            'A colour is a name, such as `"red"`, or three numbers: red, green and blue.'
        )
    if text.startswith("There is no shape named "):
        name = text.removeprefix("There is no shape named ")
        if "." in name:
            return gettext(
                'Load the picture first, with `turtle.register_shape("{name}")`.', name=name
            )
        return gettext("A shape can be {shapes}.", shapes=format_alternatives(_SHAPES))
    return None


def explain_toolkit_call(context: ExceptionContext) -> str | None:
    call = context.node
    if not isinstance(call, ast.Call) or not imports_toolkit(context.program):
        return None
    name = get_last_name(call.func)
    if isinstance(call.func, ast.Attribute):
        owner = read_value(call.func.value, context.variables)
        if isinstance(owner, type) and owner.__module__.partition(".")[0] in ("turtle", "tkinter"):
            origin = format_node(context.find_origin(call.func.value))
            return gettext(
                "`{origin}` is the class itself. To make one, add brackets: `{origin}()`.",
                origin=origin,
            )
    if name in ("goto", "setpos", "setposition") and "must be an iterable" in context.message:
        return gettext(
            "`{name}` needs two numbers, x and y: `{function}(100, 50)`.",
            name=name,
            function=format_node(call.func),
        )
    if "%x" in context.message:
        return gettext(
            "A colour's numbers must be whole after `colormode(255)`. Put `int(...)` round each."
        )
    return None


def explain_handler_signature(context: ExceptionContext) -> str | None:
    """turtle or tkinter called a function of the program, with arguments that it does not take."""
    match = re.search(r"([\w<>]+)\(\) (missing \d+ required|takes \d+ positional)", context.message)
    if not match or (
        isinstance(context.node, ast.Call) and get_last_name(context.node.func) == match[1]
    ):
        return None
    name = match[1]
    for file in context.program.files.values():
        for registration, callback in find_toolkit_callbacks(file):
            if name != (
                "<lambda>" if isinstance(callback, ast.Lambda) else get_last_name(callback)
            ):
                continue
            parameters = _get_handler_parameters(registration)
            if parameters is None or (
                name == "<lambda>" and not _has_wrong_arity(callback, parameters)
            ):
                continue
            if not parameters:
                return (
                    gettext(
                        "`{name}` is called with no values here, so it can have no parameters. To "
                        "give it some, hand over `lambda: {name}(...)` with the values filled in.",
                        name=name,
                    )
                    if name != "<lambda>"
                    else gettext("This `lambda` is called with no values. Write `lambda: ...`.")
                )
            if name == "<lambda>":
                return gettext(
                    "This `lambda` is given `{parameters}`. Write `lambda {parameters}: ...`.",
                    parameters=parameters,
                )
            if isinstance(callback, ast.Attribute) and get_last_name(callback.value) == "self":
                return gettext(
                    "`{name}` is given `{parameters}`. Write `def {name}(self, {parameters}):`.",
                    name=name,
                    parameters=parameters,
                )
            return gettext(
                "`{name}` is given `{parameters}`. Write `def {name}({parameters}):`.",
                name=name,
                parameters=parameters,
            )
    return None


def explain_toolkit_attribute(context: ExceptionContext) -> str | None:
    error, node = context.error, context.node
    assert isinstance(error, AttributeError)
    if not isinstance(node, ast.Attribute):
        return None
    name, owner = node.attr, format_node(node.value)
    origin = context.find_origin(node.value)
    if (
        error.obj is None
        and isinstance(origin, ast.Call)
        and isinstance(origin.func, ast.Attribute)
    ):
        if origin.func.attr not in GEOMETRY_METHODS:
            return None
        return gettext(
            "`{method}` gives back no value, so line {line} does not keep the widget. Make it "
            "first, then call `{owner}.{method}(...)` on the next line.",
            method=origin.func.attr,
            line=origin.lineno,
            owner=owner,
        )
    if is_module(error.obj, "tkinter") and name in _SUBMODULES:
        return gettext(
            "`{name}` has to be imported by itself. Add `import tkinter.{name}` at the top.",
            name=name,
        )
    if is_turtle(error.obj) and hasattr(error.obj.screen, name):  # type: ignore[attr-defined]
        return gettext(
            "`{name}` belongs to the screen, not to a turtle. Write `{owner}.screen.{name}`.",
            name=name,
            owner=owner,
        )
    if is_screen(error.obj) and hasattr(sys.modules["turtle"].RawTurtle, name):
        return gettext(
            "`{name}` belongs to a turtle, not to the screen. Make one with `pen = "
            "turtle.Turtle()`, then write `pen.{name}`.",
            name=name,
        )
    if is_screen(error.obj) and name == "done":
        return gettext("Write `{owner}.mainloop()` or `turtle.done()`.", owner=owner)
    return None


def explain_toolkit_name(context: ExceptionContext) -> str | None:
    name = getattr(context.error, "name", None) or ""
    if not imports_toolkit(context.program) or name in context.file.functions:
        return None
    if name == "turtle" and name not in context.variables:
        return gettext("To write `turtle.` before a name, add `import turtle` at the top.")
    if name in _SUBMODULES:
        return gettext(
            "`{name}` has to be imported by itself. Add `from tkinter import {name}` at the top.",
            name=name,
        )
    if not any(call.func is context.node for call in context.file.find_nodes(ast.Call)):
        return None
    variables = context.variables.items()
    owners = [
        *(
            variable
            for variable, value in variables
            if is_turtle(value) and name in TURTLE_COMMANDS
        ),
        *(
            variable
            for variable, value in variables
            if (is_module(value, "turtle") or is_module(value, "tkinter")) and name in vars(value)
        ),
    ]
    return (
        gettext("Say what `{name}` belongs to: write `{owner}.{name}`.", name=name, owner=owners[0])
        if owners
        else None
    )


def _describe_unknown_color(color: str) -> str:
    if re.fullmatch(r"[0-9a-fA-F]{6}", color):
        return gettext('A colour in hex starts with `#`: `"#{color}"`.', color=color)
    if color.startswith("#"):
        return gettext(
            'A colour in hex has 3 or 6 digits after the `#`, each 0-9 or a-f: `"#ff8800"`.'
        )
    if re.match(r"rgb|hsl|\(?\d", color):
        return gettext('Write a colour as a name, such as `"orange"`, or in hex: `"#ff8800"`.')
    color_names = sys.modules["tkinter.color_names"].get_color_table()
    if suggestion := find_closest_name(color, color_names, 0.75):
        return gettext(
            'No colour is called "{color}". Write `"{suggestion}"`.',
            color=color,
            suggestion=suggestion,
        )
    return gettext(
        'That is not a colour. Try a name such as `"orange"`, or hex such as `"#ff8800"`.'
    )


def _describe_unknown_key(keysym: str, context: ExceptionContext) -> str:
    match context.node:
        case ast.Call(func=function, args=[ast.Constant(value=str()), *_]) if (
            get_last_name(function) in TURTLE_KEY_FUNCTIONS
        ):
            return gettext(
                'The function comes first, then the key: `{function}(move, "Up")`.',
                function=format_node(function),
            )
    if suggestion := suggest_keysym(keysym):
        return gettext(
            "That key is called `{suggestion}`. Spelling and capitals must match exactly.",
            suggestion=suggestion,
        )
    return gettext(
        "No key has that name. Some names are `a`, `Up`, `Left`, `space`, `Return` and `Escape`."
    )


def _get_handler_parameters(registration: ast.Call) -> str | None:
    """None if they depend on the other arguments of `registration`."""
    name = get_last_name(registration.func)
    if name in TURTLE_CLICK_FUNCTIONS:
        return "x, y"
    if "bind" in name:
        return "event"
    if name in ("Scale", "OptionMenu"):
        return "value"
    is_known = name in (*TURTLE_KEY_FUNCTIONS, "ontimer", "Button", "Checkbutton", "Radiobutton")
    return "" if is_known or (name == "after" and len(registration.args) == 2) else None


def _has_wrong_arity(callback: ast.expr, parameters: str) -> bool:
    assert isinstance(callback, ast.Lambda)
    argument_count, parameter_count = len(parameters.split()), len(callback.args.args)
    return not parameter_count - len(callback.args.defaults) <= argument_count <= parameter_count
