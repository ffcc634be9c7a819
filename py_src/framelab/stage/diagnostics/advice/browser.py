"""Advice for errors from browser APIs. The patterns cover Chromium's and Firefox's messages."""

import ast
import re

from framelab.core.i18n import gettext, gettext_noop
from framelab.stage.diagnostics.exception_context import ExceptionContext
from framelab.stage.diagnostics.formatting import (
    find_advice_by_pattern,
    format_node,
    join_sentences,
)
from framelab.stage.diagnostics.program_context import get_last_name

_CALLBACK_ADVICE = gettext_noop(
    "The browser needs a function here. Give it the function's name, with no brackets or quotes."
)

_RECT_PARAMETERS = "x, y, width, height"
_PARAMETERS = {
    **dict.fromkeys(
        ("fillRect", "strokeRect", "clearRect", "rect", "getImageData"), _RECT_PARAMETERS
    ),
    **dict.fromkeys(("moveTo", "lineTo", "translate", "scale", "isPointInPath"), "x, y"),
    **dict.fromkeys(("fillText", "strokeText"), "text, x, y"),
    **dict.fromkeys(("transform", "setTransform"), "a, b, c, d, e, f"),
    "arc": "x, y, radius, start_angle, end_angle",
    "arcTo": "x1, y1, x2, y2, radius",
    "ellipse": "x, y, radius_x, radius_y, rotation, start_angle, end_angle",
    "roundRect": f"{_RECT_PARAMETERS}, radius",
    "quadraticCurveTo": "control_x, control_y, x, y",
    "bezierCurveTo": "control1_x, control1_y, control2_x, control2_y, x, y",
    "rotate": "angle",
    "drawImage": "image, x, y",
    "putImageData": "image_data, x, y",
    "createImageData": "width, height",
    "createLinearGradient": "x0, y0, x1, y1",
    "createRadialGradient": "x0, y0, radius0, x1, y1, radius1",
    "createConicGradient": "angle, x, y",
    "createPattern": 'image, "repeat"',
    "addColorStop": "offset, color",
    "measureText": "text",
    "setLineDash": "[dash, gap]",
    "getContext": '"2d"',
    "getElementById": '"id"',
    "addEventListener": '"click", function',
    "removeEventListener": '"click", function',
    "requestAnimationFrame": "function",
    "setTimeout": "function, milliseconds",
    "setInterval": "function, milliseconds",
}

_ADVICE_BY_MESSAGE = {
    r"radius.*negative|[Nn]egative radius|r[01] provided is less than 0": gettext_noop(
        "A radius cannot be below zero. Keep it from shrinking that far, with `max(0, radius)`."
    ),
    r"'broken' state|image is \"broken\"": gettext_noop(
        "The image did not load. Check its name, and that it is among the files of your project "
        "or the lab."
    ),
    r"drawImage.*(not of type|could not be converted)": gettext_noop(
        "The first value must be an image or a canvas, not its name or its context. Make one with "
        '`image = Image.new()` and `image.src = "ship.png"`.'
    ),
    r"addColorStop.*(outside the range|out of range)": gettext_noop(
        "A colour stop's place goes from 0 to 1."
    ),
    r"addColorStop.*(parsed as a color|Invalid color)": gettext_noop(
        'That is not a colour. Write one as `#` and six digits, such as `"#ff8800"`. Only that '
        "form can take two more digits for its alpha."
    ),
    r"putImageData.*(not of type|interface ImageData)": gettext_noop(
        "Wrap the pixels first: `ImageData.new(pixels, width, height)`."
    ),
    r"non-finite|not a finite": gettext_noop(
        "One of these values is not an ordinary number. Print them to see which is `None`, text, "
        "`nan` or `inf`."
    ),
    r"ImageData.*(length|multiple)": gettext_noop(
        "Pixels take four bytes each (red, green, blue and alpha), so the data must be `width * "
        "height * 4` long."
    ),
    r"not of type '(Function|Object)'|is not callable|is not an object": _CALLBACK_ADVICE,
    r"read only property 'data'|\"data\" is read-only": gettext_noop(
        "Copy the pixels in with `image.data.set(pixels)`, or make a new image: "
        "`ImageData.new(pixels, width, height)`."
    ),
    r"not a valid selector": gettext_noop(
        'That is not a CSS selector. An element\'s id is written `"#canvas"`.'
    ),
    r"not of type 'Node'|interface Node": gettext_noop(
        'Only an element can be added to the page. Make one with `document.createElement("p")`, '
        "and set its `textContent`."
    ),
    r"NotAllowedError.*play": gettext_noop(
        "Browsers play sound only after a click or a key press. Start it from a listener."
    ),
    r"no supported source|media resource": gettext_noop(
        "The sound did not load. Check its name, and that it is among the files of your project "
        "or the lab."
    ),
    r"Failed to fetch|NetworkError": gettext_noop(
        "A program can reach only the files of its project and its lab, and the hosts that the "
        "lab lists under `network:`."
    ),
    r"Illegal invocation|does not implement interface": gettext_noop(
        "Call this method on its object, as in `ctx.fill()`, and not through a name of its own."
    ),
}
_MISSING_NEW_PATTERN = r"use the 'new' operator|requires 'new'|'new' is required|without '?new"
_ARGUMENT_COUNT_PATTERN = r"arguments? required|arities|valid argument count|Overload resolution"


def explain_browser_error(context: ExceptionContext) -> str | None:
    if context.code == "callback-not-callable":
        return gettext(_CALLBACK_ADVICE)
    function = context.node.func if isinstance(context.node, ast.Call) else None
    if not context.is_js_error:
        return _explain_emulated_api_error(function, context) if function else None
    if function:
        name = format_node(function)
        if re.search(_MISSING_NEW_PATTERN, context.message):
            return _suggest_new(function)
        if "not a constructor" in context.message:
            return gettext(
                "Call this one directly, without `.new`: `{name}(...)`.",
                name=name.removesuffix(".new"),
            )
        if re.search(_ARGUMENT_COUNT_PATTERN, context.message):
            return _explain_argument_count(function, context)
    return find_advice_by_pattern(_ADVICE_BY_MESSAGE, context.message)


def _explain_emulated_api_error(function: ast.expr, context: ExceptionContext) -> str | None:
    """The stage implements some browser APIs in Python, so their errors have CPython's messages."""
    name = get_last_name(function)
    if "Constructor' object is not callable" in context.message:
        return _suggest_new(function)
    if name not in _PARAMETERS or name in context.file.functions:
        return None
    is_count_error = re.search(r"(positional|keyword) argument", context.message)
    return _explain_argument_count(function, context) if is_count_error else None


def _is_sequence(value: ast.expr, context: ExceptionContext) -> bool:
    variable_value = context.variables.get(format_node(value))
    return isinstance(value, ast.Tuple | ast.List) or isinstance(variable_value, tuple | list)


def _suggest_new(function: ast.expr) -> str:
    return gettext(
        "The browser's objects are made with `.new`: write `{function}.new(...)`.",
        function=format_node(function),
    )


def _explain_argument_count(function: ast.expr, context: ExceptionContext) -> str:
    assert isinstance(context.node, ast.Call)
    name = get_last_name(function)
    reason = gettext("`{name}` was given the wrong number of values.", name=name)
    if context.node.keywords:
        reason = gettext("The browser takes values by their order, with no names or `=`.")
    usage = detail = ""
    if name in _PARAMETERS:
        usage = gettext(
            "Call it like this: `{function}({parameters})`.",
            function=format_node(function),
            parameters=_PARAMETERS[name],
        )
    sequences = (format_node(value) for value in context.node.args if _is_sequence(value, context))
    if sequence := next(sequences, None):
        detail = gettext(
            "To spread a tuple or a list over several values, write `*{sequence}`.",
            sequence=sequence,
        )
    elif name == "arc":
        detail = gettext("For a whole circle, the angles are `0` and `math.tau`.")
    elif name == "drawImage":
        detail = gettext("To scale it, add both a width and a height.")
    return join_sentences(reason, usage, detail)
