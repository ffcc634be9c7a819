"""Rewrites the formulas that Jupyter accepts in the stricter syntax of a lesson."""

import re

from framelab.importing.blocks import AddNote, abbreviate_text, find_error
from framelab.labs import FileResolver

FORMULA_PATTERN = (
    r"\$\$(?P<display>(?:(?!\n\s*\n#).)+?)\$\$"
    r"|\\\\\[(?P<bracketed>.+?)\\\\\]"
    r"|(?P<environment>\\begin\{(?P<name>\w+\*?)\}.*?\\end\{(?P=name)\})"
    r"|\\\\\((?P<parenthesized>.+?)\\\\\)"
    r"|\$(?P<inline>(?:\\.|(?!\n\s*\n)[^$`\\])+?)\$(?!\d)"
)
# "5 and " in "$5 and $x".
PRICE = re.compile(r"\d[^\\=^_]*\s")
TEXT_COMMAND = re.compile(r"\\text\{(?:[^{}$]|\$[^$]+\$)*\}")
NESTED_FORMULA = re.compile(r"\$([^$]+)\$")
REPLACEMENTS = {
    r"(?<!\\)%.*": "",
    r"\\(?:begin|end)\{(?:equation|displaymath)\*?\}|\\label\{[^}]*\}|\\nonumber|\\notag": "",
    r"(\\(?:begin|end))\{(?:eqnarray|gather|gathered|multline)\*?\}": r"\1{aligned}",
    r"&\s*=\s*&": "&=",
}
# A line of a table, a quote or a list, which a blank line would end.
NESTED_LINE = re.compile(r"\s*(?:[|>]|[-*+] |\d+[.)] )| {2}")


def convert_formula(match: re.Match[str], resolver: FileResolver, add_note: AddNote) -> str:
    """`match` has the groups of FORMULA_PATTERN. An invalid formula becomes inline code."""
    source = match["inline"] or match["parenthesized"]
    is_inline = source is not None
    if is_inline and PRICE.fullmatch(source):
        return match[0]
    latex = source or match["display"] or match["bracketed"] or match["environment"]
    for pattern, replacement in REPLACEMENTS.items():
        latex = re.sub(pattern, replacement, latex)
    # A formula inside `\text` is written by ending the text before it.
    latex = TEXT_COMMAND.sub(lambda text: NESTED_FORMULA.sub(r"} \1 \\text{", text[0]), latex)
    latex = " ".join(latex.split())
    if not latex:
        return ""
    formula = f"${latex}$" if is_inline else f"$${latex}$$"
    if "$" in latex.replace(r"\$", "") or find_error(formula, resolver):
        add_note(f"The formula `{abbreviate_text(match[0])}` cannot be shown, so it is code.")
        return f"`{' '.join(match[0].replace('`', "'").split())}`"
    line_start = match.string.rfind("\n", 0, match.start()) + 1
    if is_inline or NESTED_LINE.match(match.string, line_start):
        return formula
    return f"\n\n{formula}\n\n"
