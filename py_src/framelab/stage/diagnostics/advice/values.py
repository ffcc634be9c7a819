"""Advice for values of the wrong type or range, and for missing files and keys."""

import ast
import re
from pathlib import Path

from framelab.core.i18n import gettext, gettext_noop
from framelab.stage.diagnostics.exception_context import ExceptionContext
from framelab.stage.diagnostics.formatting import (
    describe_lab_files,
    find_advice_by_pattern,
    format_node,
    format_string_list,
    join_sentences,
)

TEXT_OPERAND_ADVICE = gettext_noop(
    "One of these values is not a number. What comes from `input()` or an element's `value` is "
    "text: put `float(...)` round it."
)

_ADVICE_BY_MESSAGE = {
    r"^MemoryError|Unable to allocate": gettext_noop(
        "The program ran out of memory. Look for a list or a piece of text that grows on every "
        "frame or in an endless loop, or for a size that is far too large."
    ),
    r"^ZeroDivisionError": gettext_noop(
        "The number after `/` or `%` is zero here. Test for that with an `if` first. In an "
        "animation, no time has passed yet on the first frame."
    ),
    r"'float' object cannot be interpreted"
    r"|indices must be integers.*float|non-integer": gettext_noop(
        "This needs a whole number, and `/` always gives a decimal one. Divide with `//`, or put "
        "`int(...)` round the value."
    ),
    r"concatenate str|for \+=?: '(int|float)' and 'str'": gettext_noop(
        '`+` cannot join text and a number. To show a number, use an f-string: `f"Score: '
        "{score}\"`. To calculate with text, such as a slider's `value`, put `float(...)` round "
        "it."
    ),
    r"(operand|supported between|argument must be).*JsNull": gettext_noop(
        "The browser found nothing, as `localStorage.getItem` does at first. Give a value to fall "
        "back on: `(... or 0)`."
    ),
    r"Slice assignment isn't implemented": gettext_noop(
        "Copy values into the browser's array with `.set(values, start)`."
    ),
    r"(operand|not supported between|multiply|must be real number).*NoneType": gettext_noop(
        "One of these values is `None`, which means no value. Give it a number first, and check "
        "that each function it comes from ends with `return`."
    ),
    r"(operand|not supported between|must be real number).*(function|method)": gettext_noop(
        "One of these is a function, not its result. Call it with brackets, as in "
        "`random.random()`."
    ),
    r"(operand|not supported between|must be real number).*\bstr\b|non-int of type 'str'": (
        TEXT_OPERAND_ADVICE
    ),
    r"(operand|not supported between|must be real number).*\b(list|tuple)\b": gettext_noop(
        "One of these values is a list or a tuple, not a number. Calculate with one item at a "
        "time, as in `values[0]`."
    ),
    r"multiply sequence": gettext_noop(
        "One of these values is not a number, but text, a list or a tuple. Print them to see "
        "which. Put `float(...)` round text, and use a list's items one at a time."
    ),
    r"operand.*JsProxy": gettext_noop(
        "One of these is an object or a function of the browser, not a number. Call a function "
        "with brackets, like `performance.now()`, or read a property such as `.value`."
    ),
    r"JsProxy' object (is not subscriptable|does not support item)": gettext_noop(
        "The browser's objects have properties, which follow a dot: `event.key`."
    ),
    r"'(int|float)' object is not iterable": gettext_noop(
        "A loop cannot go over a number. To count, write `for i in range(10):`."
    ),
    r"'NoneType' object is not (iterable|subscriptable)|unpack non-iterable NoneType": gettext_noop(
        "This value is `None`. Check that the function it comes from ends with `return`."
    ),
    r"'(tuple|str)' object does not support item": gettext_noop(
        "Tuples and text cannot be changed. Use a list, in square brackets, or make a new value."
    ),
    r"^IndexError: list assignment": gettext_noop(
        "A list does not grow when you set an item past its end. Add to it with `.append(item)`."
    ),
    r"^IndexError: (pop|Cannot choose) from": gettext_noop(
        "The list is empty. Test it first: `if items:`."
    ),
    r"^IndexError": gettext_noop(
        "There is no item at that position. Positions start at 0 and end at `len(...) - 1`, and a "
        "list gets shorter as you remove from it."
    ),
    r"byte must be in range|out of bounds for uint8": gettext_noop(
        "A byte goes from 0 to 255. Keep the value inside that with `max(0, min(255, value))`."
    ),
    r"invalid literal for int|could not convert string to float": gettext_noop(
        "That text is not a number of this kind. `int` takes only digits, `float` takes a decimal "
        "point too, and neither takes a unit or empty text."
    ),
    r"math domain error|expected a (nonnegative|positive) input"
    r"|expected a number in range": gettext_noop(
        "This function has no answer for that number, like the square root of one below zero. "
        "Print the value to see where it goes wrong."
    ),
    r"empty range": gettext_noop("The first number must not be larger than the second."),
    r"values to unpack": gettext_noop(
        "The number of names before the `=` or `in` must match the number of values after it."
    ),
    r"list\.remove\(x\): x not in list": gettext_noop(
        "That item is not in the list, perhaps because it was removed already. Test first: `if "
        "item in items:`."
    ),
    r"changed size during iteration": gettext_noop(
        "Items were added or removed while a loop went over them. Loop over a copy: `for item in "
        "list(items):`."
    ),
    r"mutable default": gettext_noop(
        "Each object needs a list of its own. Write `field(default_factory=list)`, with `field` "
        "imported from `dataclasses`."
    ),
    r"truth value of an array": gettext_noop(
        "An `if` needs one answer, and comparing an array gives one for each item. To change only "
        "some items, write `values[values > 1] = 0`, or use `np.where`."
    ),
    r"only (0-dimensional|length-1|size-1) arrays": gettext_noop(
        "This takes one number, and was given a whole array. Use numpy's own function, such as "
        "`np.sin` in place of `math.sin`."
    ),
    r"ufunc '\w+' (not supported|did not contain)": gettext_noop(
        "One of these values is not a number. An element's `value` is text: put `float(...)` "
        "round it."
    ),
    r"could not (be )?broadcast": gettext_noop(
        "These arrays' shapes do not fit together. Print each one's `.shape` to compare them."
    ),
    r"Can't fetch metadata for|No known package with name": gettext_noop(
        "A program cannot install packages here. It can simply `import` those that the lab lists "
        "under `packages:`."
    ),
    r"^OverflowError": gettext_noop(
        "A number has grown too large. Look for one that is multiplied on every frame, or a size "
        "that is far too big."
    ),
    r"can't start new thread": gettext_noop(
        "A browser has no threads for Python. To do two things at once, use `setInterval` or "
        "`asyncio.create_task`."
    ),
    r"'coroutine' object|'PyodideFuture' object": gettext_noop(
        "This value is not ready yet. Put `await` before the call that makes it."
    ),
    r"can't be used in 'await'|object can't be awaited": gettext_noop(
        "This is not something to wait for, so leave out `await`. To pause, write `await "
        "asyncio.sleep(seconds)`."
    ),
}


def explain_by_message(context: ExceptionContext) -> str | None:
    return find_advice_by_pattern(_ADVICE_BY_MESSAGE, context.message)


def explain_caret(context: ExceptionContext) -> str | None:
    if re.search(r"for \^=?: (?!.*'(str|set|NoneType)')|ufunc 'bitwise_xor'", context.message):
        return gettext("`^` is not a power in Python. Write `**`, as in `x ** 2`.")
    return None


def explain_null_comparison(context: ExceptionContext) -> str | None:
    """The program tests for `None`, which lets the browser's `null` through."""
    if "JsNull" not in context.message or not context.node:
        return None
    expressions = {
        format_node(node) for node in ast.walk(context.node) if isinstance(node, ast.expr)
    }
    for test in context.file.find_nodes(ast.Compare):
        if (
            format_node(test.comparators[0]) == "None"
            and (name := format_node(test.left)) in expressions
        ):
            return gettext(
                "When the browser finds nothing it gives its own `null`, which is not `None`, so "
                "the test on line {line} misses it. Write `if {name}:` or `if not {name}:`.",
                line=test.lineno,
                name=name,
            )
    return None


def explain_missing_file(context: ExceptionContext) -> str | None:
    name = getattr(context.error, "filename", None)
    return describe_missing_file(name) if isinstance(name, str) else None


def describe_missing_file(name: str) -> str:
    files = sorted(path.as_posix() for path in Path().rglob("*.*") if path.suffix != ".pyc")
    return describe_lab_files(name, files)


def explain_missing_key(context: ExceptionContext) -> str | None:
    node = context.node.target if isinstance(context.node, ast.AugAssign) else context.node
    if not isinstance(node, ast.Subscript):
        return None
    name = format_node(node.value)
    mapping = context.variables.get(name)
    keys = [key for key in mapping if isinstance(key, str)] if isinstance(mapping, dict) else []
    return join_sentences(
        gettext("`{name}` has no such key.", name=name),
        gettext("It has {keys}.", keys=format_string_list(keys)) if keys else "",
        gettext(
            "To get `None` for a key that may be missing, write `{name}.get({key})`.",
            name=name,
            key=format_node(node.slice),
        ),
    )
