"""Advice for a list or tuple that is used as a number or as an instance of a program's class."""

import ast
import re
import sys
from typing import Any, cast

from framelab.core.i18n import gettext, gettext_noop
from framelab.stage.diagnostics.advice.values import TEXT_OPERAND_ADVICE
from framelab.stage.diagnostics.exception_context import ExceptionContext
from framelab.stage.diagnostics.formatting import format_node
from framelab.stage.diagnostics.lookup import UNKNOWN, read_value
from framelab.stage.diagnostics.notation import (
    COMMA_NUMBER,
    describe_comma_number,
    find_comma_assignments,
    has_thousands_separators,
    is_used_as_sequence,
)
from framelab.stage.diagnostics.program_context import Function, get_last_name

_ARITHMETIC_ERROR = r"operand|not supported between|multiply sequence|concatenate|real number"
_REASON_BY_CONTAINER: dict[type, str] = {
    list: gettext_noop("`{owner}` is a whole list here, not one `{class_name}`."),
    tuple: gettext_noop("`{owner}` is a whole tuple here, not one `{class_name}`."),
    set: gettext_noop("`{owner}` is a whole set here, not one `{class_name}`."),
    dict: gettext_noop("`{owner}` is a whole dictionary here, not one `{class_name}`."),
}


def explain_decimal_comma(context: ExceptionContext) -> str | None:
    """`g = 9,81` makes a tuple, which fails only where it is used."""
    if not context.node or not re.search(r"tuple|multiply sequence", context.message):
        return None
    names = _find_source_names(context.node, context)
    for target, text in find_comma_assignments(context.file):
        if get_last_name(target) not in names:
            continue
        is_operand = re.search(rf"{_ARITHMETIC_ERROR}|integer|indices", context.message)
        if is_operand and not is_used_as_sequence(get_last_name(target), context.file):
            reason = gettext(
                "On line {line}, `{text}` makes a tuple of separate values.",
                line=target.lineno,
                text=text,
            )
            return f"{reason} {describe_comma_number(text)}"
    return None


def _find_source_names(node: ast.AST, context: ExceptionContext) -> set[str]:
    """The names in `node`, and those that they are assigned or passed from, transitively."""
    sources: dict[str, list[ast.AST]] = {}
    for assignment in context.file.find_nodes(ast.Assign):
        sources.setdefault(get_last_name(assignment.targets[0]), []).append(assignment.value)
    for name, function in context.file.functions.items():
        for call in context.file.find_calls(name):
            for parameter, argument in zip(function.args.args, call.args, strict=False):
                sources.setdefault(parameter.arg, []).append(argument)
    names: set[str] = set()
    pending = [node]
    while pending:
        new_names = set(map(get_last_name, ast.walk(pending.pop()))) - names - {""}
        names |= new_names
        pending += [source for name in new_names for source in sources.get(name, [])]
    return names


def explain_comma_argument(context: ExceptionContext) -> str | None:
    """`time.sleep(0,5)` passes two arguments."""
    call = context.node
    if not isinstance(call, ast.Call) or get_last_name(call.func) in context.file.functions:
        return None
    extra_argument_pattern = r"exactly one argument \(2|takes 1 .* but 2|sleep.* takes 2 .* but 3"
    if len(call.args) != 2 or not re.search(extra_argument_pattern, context.message):
        return None
    match = COMMA_NUMBER.search(ast.get_source_segment(context.file.source, call) or "")
    return describe_comma_number(match[0]) if match else None


def explain_comma_text(context: ExceptionContext) -> str | None:
    """`float("9,81")`, where the text usually comes from `input()` or a file."""
    match = re.search(r"(to float|for int\(\) with base 10): '(.*,.*)'$", context.message)
    if not match:
        return None
    text = match[2].removesuffix(r"\n").removesuffix(r"\r").strip().lstrip("+-")
    if COMMA_NUMBER.fullmatch(text) and not has_thousands_separators(text):
        return gettext(
            "Python reads decimals with a point, not a comma. To accept both, write "
            '`float(text.replace(",", "."))`.'
        )
    if re.fullmatch(r"\d{1,3}(,\d{3})+(\.\d+)?", text):
        return gettext(
            'Python reads numbers without commas. Remove them with `text.replace(",", "")`.'
        )
    if re.fullmatch(r"[-\d., ]+", text):
        return gettext(
            'This text holds several numbers. Separate them first, with `text.split(",")`.'
        )
    return None


def explain_sequence_arithmetic(context: ExceptionContext) -> str | None:
    if not re.search(_ARITHMETIC_ERROR, context.message) or "NoneType" in context.message:
        return None
    operands: list[ast.expr] = []
    match context.node:
        case ast.BinOp(left=left, right=right) | ast.AugAssign(target=left, value=right):
            operands = [left, right]
    values = [_read_operand(operand, context) for operand in operands]
    if "multiply sequence" in context.message and any(type(value) is str for value in values):
        return gettext(TEXT_OPERAND_ADVICE)
    if any(type(value) is str for value in values):
        return None
    if sum(type(value) in (list, tuple) for value in values) == 2 and "concat" in context.message:
        return gettext(
            "`+` joins two lists or two tuples, but not one of each. Convert with `list(...)`."
        )
    for operand, value in zip(operands, values, strict=True):
        name = format_node(operand)
        if type(value) is list:
            return gettext(
                "`{name}` is a list, not a number. Calculate with one item at a time, such as "
                "`{name}[0]`, or use a loop.",
                name=name,
            )
        if type(value) is tuple:
            return gettext(
                "`{name}` is a tuple, not a number. Calculate with one item at a time, such as "
                "`{name}[0]`, or use a loop.",
                name=name,
            )
    return None


def _read_operand(node: ast.expr, context: ExceptionContext) -> object:
    if isinstance(node, ast.List | ast.ListComp):
        return []
    if isinstance(node, ast.Tuple):
        return ()
    if isinstance(node, ast.Call) and get_last_name(node.func) in ("input", "prompt"):
        return ""
    return read_value(node, context.variables)


def explain_item_attribute(context: ExceptionContext) -> str | None:
    """The attribute belongs to one of the program's classes, and the object is a built-in value."""
    error, node = context.error, context.node
    node = node.target if isinstance(node, ast.AugAssign) else node
    if not (isinstance(error, AttributeError) and isinstance(node, ast.Attribute)):
        return None
    value = read_value(node.value, context.variables)
    if value is UNKNOWN:
        value = cast(Any, error.obj)
    class_name = _find_defining_class(node.attr, context)
    if not class_name or type(value) not in (*_REASON_BY_CONTAINER, str, int, float):
        return None
    owner = format_node(node.value)
    if type(value) is str:
        return gettext(
            "`{owner}` is text here, and `{name}` belongs to a `{class_name}`.",
            owner=owner,
            name=node.attr,
            class_name=class_name,
        )
    if type(value) not in _REASON_BY_CONTAINER:
        return gettext(
            "`{owner}` is a number here, and `{name}` belongs to a `{class_name}`.",
            owner=owner,
            name=node.attr,
            class_name=class_name,
        )
    items = value.values() if type(value) is dict else value
    if type(value) is dict and not any(type(item).__module__ == "__main__" for item in items):
        return None
    reason = gettext(_REASON_BY_CONTAINER[type(value)], owner=owner, class_name=class_name)
    return f"{reason} {_suggest_unpacking(value, owner, node.attr, context)}"


def _suggest_unpacking(
    container: object, owner: str, attribute: str, context: ExceptionContext
) -> str:
    for node in context.file.find_nodes(ast.expr):
        match node:
            case ast.List(elts=elements, ctx=ast.Load()) | ast.Tuple(elts=elements, ctx=ast.Load()):
                for element in elements:
                    if read_value(element, context.variables) is container:
                        name = format_node(element)
                        return gettext(
                            "To put its items in the list on line {line}, write `*{name}`.",
                            line=node.lineno,
                            name=name,
                        )
            case ast.Call(func=ast.Attribute(attr="append"), args=[argument]):
                if read_value(argument, context.variables) is container:
                    return gettext(
                        "To add its items on line {line}, use `extend`, not `append`.",
                        line=node.lineno,
                    )
    items = f"{owner}.values()" if type(container) is dict else owner
    return gettext(
        "Go through it with `for item in {items}:`, and use `item.{attribute}`.",
        items=items,
        attribute=attribute,
    )


def _find_defining_class(attribute: str, context: ExceptionContext) -> str | None:
    for definition in context.file.find_nodes(ast.ClassDef):
        for node in ast.walk(definition):
            match node:
                case (
                    ast.Attribute(value=ast.Name(id="self"), attr=name, ctx=ast.Store())
                    | ast.AnnAssign(target=ast.Name(id=name))
                ) if name == attribute:
                    return definition.name
            if isinstance(node, Function) and node.name == attribute:
                return definition.name
    # A class from one of the lab's modules.
    classes = (value for value in context.variables.values() if isinstance(value, type))
    lab_classes = (cls for cls in classes if cls.__module__ not in sys.stdlib_module_names)
    return next((cls.__name__ for cls in lab_classes if attribute in vars(cls)), None)
