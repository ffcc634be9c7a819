"""Advice for `SyntaxError`."""

import keyword
import re

from framelab.core.i18n import gettext, gettext_noop
from framelab.stage.diagnostics.advice.javascript_syntax import BLOCK_OPENER, translate_javascript
from framelab.stage.diagnostics.exception_context import ExceptionContext
from framelab.stage.diagnostics.formatting import find_advice_by_pattern, join_sentences
from framelab.stage.diagnostics.notation import COMMA_NUMBER, describe_comma_number

# Characters that word processors, blogs and PDFs substitute for ASCII.
_ADVICE_BY_CHARACTER = {
    "[“”„‘’‚″′«»]": gettext_noop(
        "This line has curly quotes, which come from pasting out of a web page or a document. "
        "Python needs straight quotes: retype each one as `\"` or `'`."
    ),
    "[−–—‐‑]": gettext_noop(
        "This line has a dash that only looks like a minus sign. Retype it as `-`."
    ),
    "[×·]": gettext_noop("This line has a multiplication sign. Python multiplies with `*`."),
    "÷": gettext_noop("This line has a division sign. Python divides with `/`."),
    "[²³]": gettext_noop("This line has a raised digit. Python writes a power as `x ** 2`."),
    "°": gettext_noop(
        "This line has a degree sign. Angles are in radians: write `math.radians(90)`."
    ),
    "[≤≥≠]": gettext_noop(
        "This line has a sign from mathematics. Python compares with `<=`, `>=` and `!=`."
    ),
    "[\u00a0\u2002\u2003\u2009\u200b\u202f\u3000\ufeff]": gettext_noop(
        "This line has an invisible character that is not an ordinary space, which comes from "
        "pasting. Retype the line, with its indentation."
    ),
}

_ADVICE_BY_MESSAGE = {
    r"expected ':'": gettext_noop(
        "A line that starts a block (`def`, `if`, `else`, `for`, `while`, `class`) ends with a "
        "colon. `else` takes no test: for that, use `elif`."
    ),
    r"expected an indented block": gettext_noop(
        "The lines that belong under a colon must be indented. Put four more spaces before this "
        "line, or write `pass` if the block is meant to be empty."
    ),
    r"unexpected indent": gettext_noop(
        "This line starts further right than the one above, which does not end with a colon. Line "
        "the two up."
    ),
    r"unindent does not match": gettext_noop(
        "This line does not line up with any block above it. Give it just as many spaces as the "
        "other lines of its block."
    ),
    r"inconsistent use of tabs": gettext_noop(
        "Some of these lines are indented with tabs and some with spaces. Delete this line's "
        "indentation and retype it like its neighbours'."
    ),
    r"'(?P<bracket>.)' was never closed": gettext_noop(
        "The `{bracket}` on this line has no partner. Add the closing bracket."
    ),
    r"unmatched '(?P<bracket>.)'": gettext_noop(
        "This `{bracket}` closes nothing. Delete it, or add the opening bracket."
    ),
    r"'(?P<closing>.)' does not match opening parenthesis '(?P<opening>.)'": gettext_noop(
        "A `{opening}` is still open when this `{closing}` comes. Check that each bracket has a "
        "partner of its own kind."
    ),
    r"f-string: (expecting|single|valid expr|empty expr)": gettext_noop(
        "In an f-string, each `{` needs a value and then its `}`."
    ),
    r"unterminated .*string": gettext_noop(
        "A piece of text starts here and never ends. Close it with the same kind of quote that "
        "opens it."
    ),
    r"Maybe you meant '=='": gettext_noop(
        "One `=` gives a name a value, and `==` compares two values. In a test, write `==`."
    ),
    r"forgot a comma": gettext_noop(
        "Two values stand side by side here. Put a comma between them, or an operator such as `*`."
    ),
    r"Missing parentheses in call to 'print'": gettext_noop(
        'Put brackets round what to print: `print("hi")`.'
    ),
    r"name '(?P<name>\w+)' is .* (?P<keyword>global|nonlocal) declaration": gettext_noop(
        "Move `{keyword} {name}` up, to be the first line of the function."
    ),
    r"name '(?P<name>\w+)' is parameter and global": gettext_noop(
        "`{name}` cannot be both a parameter and a global variable. Take it out of the `def` line "
        "or out of the `global` line."
    ),
    r"no binding for nonlocal '(?P<name>\w+)'": gettext_noop(
        "`nonlocal` is for a variable of an enclosing function. For one at the top of the "
        "program, write `global {name}`."
    ),
    r"'await' outside async": gettext_noop(
        "Only a function that starts with `async def` can use `await`. Put `async` before its "
        "`def`."
    ),
    r"'return' outside function": gettext_noop(
        "`return` belongs inside a `def`. Indent it to line up with the rest of the function."
    ),
    r"'(?P<keyword>break|continue)' (?:outside|not properly in) loop": gettext_noop(
        "`{keyword}` works only inside `for` or `while`. To leave a function, write `return`."
    ),
    r"invalid decimal literal": gettext_noop(
        "A letter follows a number here. Multiply with `*`, as in `2 * x`. A size with a unit is "
        'text, as in `"20px"`, and a name cannot start with a digit.'
    ),
    r"leading zeros": gettext_noop("Write the number without the zeros in front."),
    r"positional argument follows keyword": gettext_noop(
        "Values with a name, such as `size=3`, go after those without one."
    ),
    r"(?:non-default argument|without a default) follows": gettext_noop(
        "Parameters with a default value go after those without one."
    ),
}

_ADVICE_BY_LINE = {
    r"^(?:>>>|\.\.\.) ": gettext_noop(
        "`>>>` and `...` are prompts from Python's console. Delete them."
    ),
    r"^```": gettext_noop(
        "This line only marked the code on the page it was copied from. Delete it."
    ),
    r"^[!%$]? ?pip3? install": gettext_noop(
        "`pip` is for a terminal. Here a lab names its packages under `packages:` at the top of "
        "its file."
    ),
    r"[=(,]\s*#[0-9a-fA-F]{3,8}\b": gettext_noop(
        'A colour is text, so it needs quotes: `"#ff8800"`. Without them, `#` starts a comment.'
    ),
    r"^global\s.*=": gettext_noop("`global` takes only names. Give the value on the next line."),
    r"^import\s.*\sfrom\s": gettext_noop(
        "The module comes first in Python: `from js import document`."
    ),
    r"^def\s+\w+\s*:": gettext_noop(
        "A function needs brackets after its name, even empty ones: `def draw():`."
    ),
    r"=[<>]\s": gettext_noop("Write the `=` second: `<=` and `>=`."),
    r"^[\w. ]*\w ?[-+*/%<>=!] +=": gettext_noop(
        "An operator such as `+=` or `<=` has no space inside it."
    ),
}


def explain_syntax_error(context: ExceptionContext) -> str | None:
    error = context.error
    assert isinstance(error, SyntaxError)
    number = error.lineno or 1
    line = context.file.get_line(number)
    if character := re.search(r"invalid .*U\+([0-9A-F]{4,6})", context.message):
        return _explain_character(chr(int(character[1], 16)))
    if "unterminated" in context.message and (quote := re.search("[“”‘’]", line)):
        return _explain_character(quote[0])
    if comma_number := _find_misparsed_number(context.message, line):
        return describe_comma_number(comma_number)
    has_arrow_function = re.search(r"\)\s*=>|\w =>.*[({]", line)
    if not has_arrow_function and (advice := find_advice_by_pattern(_ADVICE_BY_LINE, line)):
        return advice
    if (word := re.match(r"[A-Z]\w+(?= +\w|:$)", line)) and keyword.iskeyword(word[0].lower()):
        return gettext(
            "Python's own words are in small letters: write `{keyword}`.", keyword=word[0].lower()
        )
    is_indented = (not text.strip() or text[0].isspace() for text in context.file.lines)
    if "unexpected indent" in context.message and all(is_indented):
        return gettext(
            "The whole program is indented, as it would be inside a web page. Select all of it, "
            "and press Shift+Tab until the first line starts at the left edge."
        )
    class_names = set(re.findall(r"\bclass\s+(\w+)", context.file.source))
    may_be_javascript = not isinstance(error, IndentationError) or line.startswith("/")
    if may_be_javascript and (
        javascript_advice := _explain_javascript(context, number, class_names)
    ):
        return javascript_advice
    if advice := find_advice_by_pattern(_ADVICE_BY_MESSAGE, context.message):
        return advice
    return gettext(
        "Python cannot read this line. Look for a missing bracket, comma, colon or quote, here or "
        "at the end of the line above."
    )


def _find_misparsed_number(message: str, line: str) -> str | None:
    """`0,05` has a leading zero after its comma, and `if x < 0,5:` has a comma in its test."""
    numbers = COMMA_NUMBER.findall(line)
    if "leading zeros" in message:
        return next((number for number in numbers if re.search(r",0+[1-9]", number)), None)
    is_test = re.fullmatch(r"(if|elif|while)\s.*:", line) and "invalid syntax" in message
    unbracketed = COMMA_NUMBER.search(re.sub(r"[(\[{].*[)\]}]", "", line))
    return unbracketed[0] if is_test and unbracketed else None


def _explain_javascript(
    context: ExceptionContext, number: int, class_names: set[str]
) -> str | None:
    line = context.file.get_line(number)
    # Python parses a block's `{` as a dictionary, and reports the error on a later line.
    opener_line = next(
        (
            earlier_line
            for earlier_line in range(1, number)
            if BLOCK_OPENER.match(context.file.get_line(earlier_line))
        ),
        None,
    )
    if opener_line and (
        advice := translate_javascript(context.file.get_line(opener_line), class_names)
    ):
        return join_sentences(
            gettext("The trouble starts on line {opener_line}.", opener_line=opener_line), advice
        )
    if line.startswith("}") and "unmatched" not in context.message and not line.endswith("{"):
        return None
    return translate_javascript(line, class_names)


def _explain_character(character: str) -> str:
    return find_advice_by_pattern(_ADVICE_BY_CHARACTER, character) or gettext(
        "This character can only stand inside quotes or a comment. Delete it or retype it."
    )
