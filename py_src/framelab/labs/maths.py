"""Converts `$...$` and `$$...$$` in a lesson to MathML, which browsers display with no script."""

import html
import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import PurePath
from typing import Any
from xml.etree.ElementTree import Element, tostring

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.dollarmath.index import math_block_dollar, math_inline_dollar
lazy from latex2mathml.converter import convert_to_element

from framelab.errors import LabError

MATH_TOKEN_TYPES = ("math_inline", "math_inline_double", "math_block")
MAX_FORMULA_LENGTH = 5_000
# `\href`, `\style` and `\class` would put a lesson's own URLs and CSS in the page.
UNSAFE_ATTRIBUTES = ("href", "style", "class", "id")
ARGUMENT_COUNTS = {"mfrac": 2, "mroot": 2, "msub": 2, "msup": 2, "msubsup": 3}
# Prices and shell variables, as in "$5, or `$x`", "$A/$B" and "$$$".
NON_FORMULA = re.compile(r"\$[^$]*`|\$[^$]*[/,:;(\[=-]\$\w|\$\$\$|\$[.,;!?)]")
ENVIRONMENT = re.compile(r"\\begin\{([^}]*)\}")
KNOWN_ENVIRONMENT = re.compile(r"align\*?|array|cases|split|(?:small|[pbBvV])?matrix\*?")
SYNTAX_ERROR_CAUSES = {
    "NoAvailableTokensError": "A command lacks its argument",
    "MissingSuperScriptOrSubscriptError": "Nothing follows a `^` or `_`",
    "ExtraLeftOrMissingRightError": "A `\\left` has no `\\right`",
    "MissingEndError": "A `\\begin` has no `\\end`",
    "DoubleSubscriptsError": "Two subscripts in a row need braces",
    "DoubleSuperscriptsError": "Two superscripts in a row need braces",
}

_parse_single_dollar = math_inline_dollar(allow_space=False, allow_digits=False)
_parse_double_dollar = math_inline_dollar(allow_digits=False, allow_double=True)


class _FormulaError(Exception):
    pass


def install_maths(markdown: MarkdownIt) -> None:
    markdown.inline.ruler.before("escape", "math_inline", _parse_inline_math)
    markdown.block.ruler.before("fence", "math_block", math_block_dollar(allow_labels=False))
    for token_type in MATH_TOKEN_TYPES:
        markdown.add_render_rule(token_type, _render_math)


def convert_formulas(path: PurePath, tokens: list[Token], line_offset: int) -> None:
    """Store the MathML of each formula in its token, or raise an error with the formula's line."""
    line = line_offset + 1
    for token in tokens:
        if token.map:
            line = line_offset + token.map[0] + 1
        for child in token.children or [token]:
            if child.type in MATH_TOKEN_TYPES:
                try:
                    child.meta["mathml"] = _convert_latex(child.content, child.markup == "$$")
                except _FormulaError as error:
                    formula = " ".join(child.content.split())[:80]
                    cause = f"The formula `{formula}` cannot be shown. {error}."
                    advice = "For a plain dollar sign, write `\\$`."
                    raise LabError(path, line, f"{cause} {advice}") from None
            line += child.content.count("\n") + (child.type in ("softbreak", "hardbreak"))


def _parse_inline_math(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] != "$" or state.src[state.pos - 1 : state.pos] == "$":
        return False
    parse = _parse_double_dollar if state.src.startswith("$$", state.pos) else _parse_single_dollar
    return not NON_FORMULA.match(state.src, state.pos) and parse(state, silent)


def _render_math(_renderer: object, tokens: Sequence[Token], index: int, *_: Any) -> str:
    mathml = str(tokens[index].meta["mathml"])
    # A wide formula scrolls in this wrapper, which keyboard users must be able to focus.
    is_block = tokens[index].markup == "$$"
    return f'<span class="formula" tabindex="0">{mathml}</span>' if is_block else mathml


def _convert_latex(latex: str, is_block: bool) -> str:
    # latex2mathml has `align*`, but not its usual spelling inside `$$`.
    latex = re.sub(r"(\\(?:begin|end))\{aligned\}", r"\1{align*}", latex)
    _validate_latex(latex)
    try:
        root = convert_to_element(latex, display="block" if is_block else "inline")
    except Exception as error:  # Its exceptions share no base class, and have no message.
        cause = SYNTAX_ERROR_CAUSES.get(type(error).__name__, "It is not valid LaTeX")
        raise _FormulaError(cause) from None
    for element in root.iter():
        _normalize_element(element)
    for row in root.findall(".//mrow"):
        _add_function_spacing(row)
    return tostring(root, encoding="unicode")


def _add_function_spacing(row: Element) -> None:
    """MathML puts no space between identifiers, so `s \\cos x` would read as one word."""
    for index, (left, right) in reversed(list(enumerate(pairwise(row), 1))):
        if {left.tag, right.tag}.isdisjoint({"mo", "mspace"}) and any(
            map(_is_function, (left, right))
        ):
            row.insert(index, Element("mspace", width="0.167em"))


def _is_function(element: Element) -> bool:
    base = element[0] if element.tag in ("msub", "msup", "msubsup") else element
    return base.tag == "mi" and len(base.text or "") > 1


def _validate_latex(latex: str) -> None:
    """Reject what latex2mathml would drop or display wrongly, with no error."""
    if len(latex) > MAX_FORMULA_LENGTH:
        raise _FormulaError(f"It is longer than {MAX_FORMULA_LENGTH:,} characters")
    unescaped = re.sub(r"\\.", "", latex)
    if "%" in unescaped:
        raise _FormulaError("`%` would hide the rest of it, so write `\\%`")
    depth = 0
    for brace in re.findall("[{}]", unescaped):
        depth += 1 if brace == "{" else -1
        if depth < 0:
            raise _FormulaError("A `}` has no `{`")
    if depth:
        raise _FormulaError("A `{` is never closed")
    for name in ENVIRONMENT.findall(latex):
        if not KNOWN_ENVIRONMENT.fullmatch(name):
            raise _FormulaError(f"`{name}` is not a known environment")


def _normalize_element(element: Element) -> None:
    if element.tag != "mtext" and re.match(r"\\\w", element.text or ""):
        raise _FormulaError(f"`{element.text}` is not a known command")
    if len(element) < ARGUMENT_COUNTS.get(element.tag, 0):
        raise _FormulaError(SYNTAX_ERROR_CAUSES["NoAvailableTokensError"])
    # latex2mathml stores character references as text, and its own serializer escapes nothing.
    element.text = element.text and html.unescape(element.text)
    if element.tag == "mi" and element.text in ("±", "∓"):
        element.tag = "mo"  # An identifier has no spacing around it.
    for name in UNSAFE_ATTRIBUTES:
        element.attrib.pop(name, None)
