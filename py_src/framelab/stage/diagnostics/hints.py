"""Creates hints from the stage's runtime warnings: mistakes that the browser ignores silently."""

import ast
import math
import re
from collections.abc import Callable, Iterable
from typing import Any

from framelab.core.i18n import gettext
from framelab.core.problem import Problem
from framelab.stage.diagnostics.formatting import (
    describe_lab_files,
    find_closest_name,
    format_alternatives,
    format_node,
    normalize_name,
    truncate,
)
from framelab.stage.diagnostics.lint.turtle_rules import describe_missing_update
from framelab.stage.diagnostics.program_context import ProgramContext
from framelab.stage.platform.student_code import SourceLocation

MAX_PARAMETER_LENGTH = 300

_COLOR_PROPERTIES = ("fillStyle", "strokeStyle", "shadowColor")
_ENUM_VALUES = {
    "textAlign": ("left", "center", "right", "start", "end"),
    "textBaseline": ("top", "middle", "bottom", "alphabetic", "hanging", "ideographic"),
    "lineCap": ("butt", "round", "square"),
    "lineJoin": ("miter", "round", "bevel"),
}
# Names from CSS and other drawing libraries.
_PROPERTY_ALIASES = {
    **dict.fromkeys(("color", "colour", "fillcolor", "fillcolour"), "fillStyle"),
    **dict.fromkeys(("strokecolor", "strokecolour", "linecolor", "linestyle"), "strokeStyle"),
    **dict.fromkeys(("strokewidth", "strokeweight", "thickness"), "lineWidth"),
    **dict.fromkeys(("alpha", "opacity"), "globalAlpha"),
    **dict.fromkeys(("fontsize", "fontfamily", "fontstyle"), "font"),
}
_STYLE_PROPERTIES = {"fill": "fillStyle", "stroke": "strokeStyle"}

# The message, the advice, and the nodes that may have caused the warning, most likely first.
HintDraft = tuple[str, str, Iterable[ast.expr]]


def create_hint(
    kind: str, location: SourceLocation | None, program: ProgramContext, **detail: Any
) -> Problem | None:
    """The hint's code is `kind`. Returns None if a correct program could cause the warning."""
    draft = _DESCRIBERS[kind](program, **detail)
    if not draft:
        return None
    message, advice, candidates = draft
    if location and location.file in program.files:
        file, line = program.files[location.file], location.line
    elif node := next(iter(candidates), None):
        file, line = program.find_owner(node), node.lineno
    else:
        file, line = program, None
    # `known` lists candidates for a suggestion, and a `value` can have any type and length.
    parameters = {
        key: truncate(str(value), MAX_PARAMETER_LENGTH)
        for key, value in detail.items()
        if key != "known"
    }
    return file.create_hint(kind, line, message, advice, **parameters)


def _describe_unknown_property(
    program: ProgramContext, owner: str, name: str, known: list[str]
) -> HintDraft | None:
    is_read = any(_find_attribute_uses(program, name, ast.Load))
    # A program may store its own properties on a JavaScript object, but then it also reads them.
    suggestion = find_closest_name(name, known, 1 if is_read else 0.8)
    if not is_read and _PROPERTY_ALIASES.get(normalize_name(name)) in known:
        suggestion = _PROPERTY_ALIASES[normalize_name(name)]
    if not is_read and name in ("width", "height") and "canvas" in known:
        suggestion = f"canvas.{name}"
    if not suggestion:
        return None
    match owner:
        case "CanvasRenderingContext2D":
            message = gettext(
                "Setting `{name}` does nothing: the drawing context has no such property.",
                name=name,
            )
        case "HTMLCanvasElement":
            message = gettext(
                "Setting `{name}` does nothing: the canvas has no such property.", name=name
            )
        case "CSSStyleDeclaration" | "CSSStyleProperties":
            message = gettext(
                "Setting `{name}` does nothing: a style has no such property.", name=name
            )
        case _:
            message = gettext(
                "Setting `{name}` does nothing: {owner} has no such property.",
                name=name,
                owner=owner,
            )
    return (
        message,
        gettext(
            "Write `{suggestion}`. Spelling and capitals must match exactly.", suggestion=suggestion
        ),
        _find_attribute_uses(program, name, ast.Store),
    )


def _describe_ignored_value(program: ProgramContext, name: str, value: object) -> HintDraft | None:
    advice = _get_value_advice(name, value)
    if not advice:
        return None
    formatted_value = truncate(f'"{value}"' if isinstance(value, str) else repr(value))
    assigned_values = [
        assignment.value
        for assignment in program.find_project_nodes(ast.Assign)
        if any(getattr(target, "attr", None) == name for target in assignment.targets)
    ]
    exact = [
        node for node in assigned_values if isinstance(node, ast.Constant) and node.value == value
    ]
    computed = [node for node in assigned_values if not isinstance(node, ast.Constant)]
    return (
        gettext(
            "The browser ignored `{name} = {formatted_value}`, and kept the old value.",
            name=name,
            formatted_value=formatted_value,
        ),
        advice,
        exact + computed,
    )


def _get_value_advice(name: str, value: object) -> str | None:
    if isinstance(value, str) and re.search(r"{.+}", value):
        return gettext('To fill in `{...}`, put an `f` before the opening quote: `f"..."`.')
    if isinstance(value, str) and "$" in value:
        return gettext("An f-string fills in `{...}` with no `$` before it.")
    if isinstance(value, str) and re.match(r"<.+ object at |[A-Z]\w*\(\w+=", value):
        return gettext(
            "The browser needs text here. Give this class a `__str__` method that returns it."
        )
    if name in _COLOR_PROPERTIES:
        return _get_color_advice(value)
    if name == "font":
        return gettext('A font needs a size with its unit, then a family: `"24px sans-serif"`.')
    if name in _ENUM_VALUES:
        return gettext(
            "`{name}` can be {values}.", name=name, values=format_alternatives(_ENUM_VALUES[name])
        )
    if isinstance(value, int | float) and math.isfinite(value):
        # An animated value may reach its limit, or overshoot it slightly.
        if name == "globalAlpha":
            return (
                None
                if -1 < value < 2
                else gettext("`globalAlpha` goes from 0 (unseen) to 1 (solid).")
            )
        return None if value > -1 else gettext("`{name}` cannot be below zero.", name=name)
    if name in ("lineWidth", "globalAlpha", "shadowBlur"):
        return gettext("`{name}` takes a plain number, with no unit.", name=name)
    return gettext("Look up `{name}` on MDN for the values that it takes.", name=name)


def _get_color_advice(value: object) -> str:
    if isinstance(value, tuple | list) or re.fullmatch(
        r"[(\[]? *[\d.]+,? [\d., ]+[)\]]?", str(value)
    ):
        return gettext('A colour is text. For three numbers, write `f"rgb({red} {green} {blue})"`.')
    text = value if isinstance(value, str) else ""
    if "np." in text:
        return gettext(
            "numpy's numbers show their type inside a tuple. Put `int(...)` round each one."
        )
    if re.fullmatch(r"[0-9a-fA-F]{6}", text):
        return gettext('A colour in hex starts with `#`: `"#{text}"`.', text=text)
    if text.startswith("#"):
        return gettext(
            'A colour in hex has 3 or 6 digits after the `#`, each 0-9 or a-f: `"#ff8800"`.'
        )
    if text.startswith("hsl"):
        return gettext(
            'Write it like `"hsl(200 80% 50%)"`, with both `%` signs and the closing bracket.'
        )
    if text.startswith("rgb"):
        return gettext(
            'Write it like `"rgb(255 136 0)"`, or `"rgb(255 136 0 / 50%)"` to see through it.'
        )
    return gettext(
        'That is not a colour. Check its spelling: a name has no spaces, as in `"lightblue"`. You '
        'can also write `"#ff8800"` or `"rgb(255 136 0)"`.'
    )


def _describe_nan_argument(program: ProgramContext, name: str) -> HintDraft:
    return (
        gettext("`{name}` did nothing: one of its values is not a number (NaN).", name=name),
        gettext(
            "The browser skips a call that is given `nan`, `inf`, `None` or text in place of a "
            "number. Print the values to see which one it is."
        ),
        program.find_project_calls(name),
    )


def _describe_unrestored_save(program: ProgramContext) -> HintDraft:
    return (
        gettext("`save()` is called more often than `restore()`."),
        gettext(
            "Each `save()` needs a `restore()` once the shape is drawn. Without it, every "
            "`translate` and `rotate` adds to the last, and the saved states pile up."
        ),
        program.find_project_calls("save"),
    )


def _describe_growing_path(program: ProgramContext) -> HintDraft:
    return (
        gettext("The path grows on every frame, and is never started afresh."),
        gettext(
            "`fill()` and `stroke()` draw every shape since the last `beginPath()`, so old ones "
            "come back and the program slows down. Call `beginPath()` before each new shape."
        ),
        program.find_project_calls("arc", "rect", "roundRect", "ellipse", "moveTo", "lineTo"),
    )


def _describe_multiplying_frames(program: ProgramContext) -> HintDraft:
    return (
        gettext("More and more frames are being requested at once."),
        gettext(
            "Each `requestAnimationFrame` call keeps one more loop going, so the animation speeds "
            "up and then stalls. Call it once in your frame function, outside any loop, and once "
            "to start."
        ),
        list(program.find_project_calls("requestAnimationFrame"))[1:]
        or program.find_project_calls("requestAnimationFrame"),
    )


def _describe_overwritten_method(program: ProgramContext, name: str) -> HintDraft:
    advice = gettext("Call it with brackets and no `=`: `{name}(...)`.", name=name)
    if name in _STYLE_PROPERTIES:
        advice = gettext(
            "Set the colour with `{style} = ...`, then call `{name}()`.",
            style=_STYLE_PROPERTIES[name],
            name=name,
        )
    return (
        gettext("`{name}` is a method, so `=` does not call it.", name=name),
        advice,
        _find_attribute_uses(program, name, ast.Store),
    )


def _describe_missing_file(program: ProgramContext, name: str, known: list[str]) -> HintDraft:
    literals = (node for node in program.find_project_nodes(ast.Constant) if node.value == name)
    return (
        gettext('There is no file called "{name}".', name=truncate(name)),
        describe_lab_files(name, known),
        literals,
    )


def _describe_unfocusable_listener(
    program: ProgramContext, name: str, event_type: str
) -> HintDraft | None:
    """The element may become focusable, or get a focusable child, after the listener is added."""
    exemptions = "tabindex|contenteditable|dispatchEvent"
    if name != "canvas":
        exemptions += "|input|button|textarea|select"
    names_and_strings = [
        *(
            node.attr
            for node in program.find_project_nodes(ast.Attribute)
            if node.attr != "tabindex"
        ),
        *(
            node.value
            for node in program.find_project_nodes(ast.Constant)
            if isinstance(node.value, str)
        ),
    ]
    if re.search(exemptions, " ".join(names_and_strings), re.IGNORECASE):
        return None
    calls = program.find_project_calls("addEventListener", "add_event_listener")
    listeners = [call for call in calls if f'"{event_type}"' in map(format_node, call.args)]
    return (
        gettext(
            "Keys never reach this `{name}`, so its `{event_type}` listener never runs.",
            name=name,
            event_type=event_type,
        ),
        gettext(
            'Listen on the whole page: `document.addEventListener("{event_type}", ...)`. Or set '
            "the element's `tabIndex = 0` and call its `focus()`.",
            event_type=event_type,
        ),
        [*listeners, *_find_attribute_uses(program, f"on{event_type}", ast.Store)],
    )


def _describe_ineffective_tk_feature(program: ProgramContext, name: str) -> HintDraft:
    return (
        gettext("`{name}` has no effect here, because the browser decides that.", name=name),
        gettext("The rest of your program is not affected."),
        (),
    )


def _find_attribute_uses(
    program: ProgramContext, name: str, access: type[ast.expr_context]
) -> Iterable[ast.expr]:
    attributes = program.find_project_nodes(ast.Attribute)
    return (node for node in attributes if node.attr == name and isinstance(node.ctx, access))


_DESCRIBERS: dict[str, Callable[..., HintDraft | None]] = {
    "unknown-property": _describe_unknown_property,
    "ignored-value": _describe_ignored_value,
    "not-a-number": _describe_nan_argument,
    "unrestored-save": _describe_unrestored_save,
    "growing-path": _describe_growing_path,
    "multiplying-frames": _describe_multiplying_frames,
    "method-overwritten": _describe_overwritten_method,
    "missing-file": _describe_missing_file,
    "unfocusable-listener": _describe_unfocusable_listener,
    "tk-no-effect": _describe_ineffective_tk_feature,
    "turtle-missing-update": describe_missing_update,
}
