"""Recognizes JavaScript's syntax in a line, and rewrites the line as Python."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from framelab.core.i18n import gettext, gettext_noop
from framelab.stage.diagnostics.program_context import try_parse

_STRING = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|#.*""")
_SLASH_COMMENT = re.compile(
    # `a // b` divides, so a comment must start where a division cannot, or read as prose.
    r"(?:^|(?<=[;{},:]))\s*//(?P<start>.*)"
    r"|\s//(?P<prose>\s*[A-Za-z][\w']*,? (?!(?:if|else|for|in|is|and|or|not)\b)[A-Za-z].*)"
)
_LITERALS = {"true": "True", "false": "False", "null": "None", "undefined": "None"}
_STRING_PLACEHOLDER = "\ue000"


@dataclass(frozen=True)
class RewriteRule:
    pattern: str
    reason: str
    replacement: str | Callable[[re.Match[str]], str] = r"\g<0>"


def _rewrite_counting_loop(match: re.Match[str]) -> str:
    name, start, inclusive, stop = match.groups()
    bounds = ("" if start == "0" else f"{start}, ") + stop + (" + 1" if inclusive else "")
    return f"for {name} in range({bounds}):"


def _rewrite_method_header(match: re.Match[str]) -> str:
    name = "__init__" if match[1] == "constructor" else match[1]
    return f"def {name}({', '.join(filter(None, ['self', match[2]]))}):"


_BLOCK_ADVICE = gettext_noop(
    "Python has no braces around a block: end the line with a colon, indent the lines that belong "
    "to it, and delete the closing `}`."
)
_FOR_ADVICE = gettext_noop(
    "A `for` loop in Python goes over a list or a `range`, with no brackets around it."
)
BLOCK_OPENER = re.compile(
    r"\s*}?\s*(?:(?:if|elif|else|for|while|def|function|class|try|switch)\b.*[\w)]|else|try"
    r"|\w+\(.*\)|.*=>|.*\bfunction\b.*\))\s*{\s*$"
)

REWRITE_RULES = [
    RewriteRule(
        r"^/\*|\*/$",
        gettext_noop("Python has no `/* */` comments: start each line of a comment with `#`."),
    ),
    RewriteRule(
        r"^</?[a-zA-Z!][^<>]*>",
        gettext_noop(
            "This line is HTML, and only Python goes in the editor. Keep just the code from "
            "between the `<script>` or `<py-script>` tags."
        ),
    ),
    RewriteRule(
        r"^for\s*\(\s*(?:let |var )?(\w+)\s*=\s*([^;]+?)\s*;\s*\1\s*<(=?)\s*([^;]+?)\s*;"
        r"\s*(?:\1\+\+|\+\+\1|\1\s*\+=\s*1)\s*\)\s*[{:]?$",
        _FOR_ADVICE,
        _rewrite_counting_loop,
    ),
    RewriteRule(
        r"^for\s*\(\s*(?:(?:let|var|const) )?(\w+) (?:of|in) (.+)\)\s*[{:]?$",
        _FOR_ADVICE,
        r"for \1 in \2:",
    ),
    RewriteRule(
        r"^for\s*\(.*;.*;.*",
        gettext_noop(
            "A `for` loop in Python goes over a list or a `range`, with no brackets around it. To "
            "count in steps: `for x in range(0, 600, 50):`."
        ),
    ),
    RewriteRule(
        r"^(async )?function\s+(\w+\s*\(.*\))\s*[{:]?$",
        gettext_noop(
            "Python starts a function with `def`, and indents its lines in place of braces."
        ),
        r"\1def \2:",
    ),
    RewriteRule(
        r"=>|\bfunction\s*\(",
        gettext_noop(
            "That way to write a function is JavaScript. Define it above with `def` and use its "
            "name here, or for one expression write `lambda event: ...`."
        ),
    ),
    RewriteRule(
        r"^(?:const|let|var)\s+(?=[\w\[{])",
        gettext_noop(
            "Python has no `const`, `let` or `var`: giving a name a value is all it takes."
        ),
        "",
    ),
    RewriteRule(
        r"\bnew\s+([A-Za-z_][\w.]*)",
        gettext_noop(
            "Python has no `new` keyword. Call your own class directly, as in `Ball()`, and make "
            "one of the browser's with `.new`, as in `Path2D.new()`."
        ),
        r"\1.new",
    ),
    RewriteRule(r"\belse\s+if\b", gettext_noop("Python spells `else if` as `elif`."), "elif"),
    RewriteRule(
        r"^class\s+(\w+)\s+extends\s+(\w+)",
        gettext_noop("A class names its parent in brackets."),
        r"class \1(\2)",
    ),
    RewriteRule(
        r"^}?\s*catch\b.*",
        gettext_noop("Python spells `catch` as `except`."),
        "except Exception as error:",
    ),
    RewriteRule(
        r"^switch\s*\(", gettext_noop("Python has no `switch`: use `if` and `elif`, or `match`.")
    ),
    RewriteRule(r"^throw\s", gettext_noop("Python spells `throw` as `raise`."), "raise "),
    RewriteRule(
        r"^(?!(?:if|elif|while|for)\b)(\w+)\s*\(([\w\s,]*)\)\s*{$",
        gettext_noop(
            "A method starts with `def`, takes `self` first, and is indented in place of braces."
        ),
        _rewrite_method_header,
    ),
    RewriteRule(
        r"^}?\s*((?:if|elif|else|for|while|def|class|try)\b.*?)\s*(?<![=,(]) ?{$",
        _BLOCK_ADVICE,
        r"\1:",
    ),
    RewriteRule(r"^}\)?;?$", _BLOCK_ADVICE),
    RewriteRule(r"([=!]=)=", gettext_noop("Python compares with `==` and `!=`."), r"\1"),
    RewriteRule(r"\s*&&\s*", gettext_noop("Python spells `&&` as `and`."), " and "),
    RewriteRule(r"\s*\|\|\s*", gettext_noop("Python spells `||` as `or`."), " or "),
    RewriteRule(r"!(?=[\w(])", gettext_noop("Python spells `!` as `not`."), "not "),
    RewriteRule(
        r"(?<=[\w\]])([+-])\1(?=\s*(?:$|[;)\]]))",
        gettext_noop("Python has no `++` or `--`."),
        r" \1= 1",
    ),
    RewriteRule(r"\?.+:", gettext_noop("Python writes `test ? a : b` as `a if test else b`.")),
]

_COMMENT_ADVICE = gettext_noop("A comment starts with `#` in Python, where `//` divides.")
_TEMPLATE_ADVICE = gettext_noop(
    "Python has no backtick strings: use an f-string, with `{...}` for `${...}`."
)


def translate_javascript(line: str, class_names: set[str]) -> str | None:
    """Advice for each rule that matches `line`, then the rewritten line if it is valid Python."""
    reasons: list[str] = []
    strings: list[str] = []

    def mask_string(match: re.Match[str]) -> str:
        if match[0].startswith("#"):
            return ""
        strings.append(match[0])
        return _STRING_PLACEHOLDER

    comment = ""
    line = line.strip()
    masked_line = _STRING.sub(lambda match: "_" * len(match[0]), line)
    if comment_match := _SLASH_COMMENT.search(masked_line):
        reasons.append(_COMMENT_ADVICE)
        line, comment = (
            line[: comment_match.start()],
            "  #" + line[comment_match.start(comment_match.lastgroup or 0) :],
        )
    if "`" in masked_line[: len(line)]:
        reasons.append(_TEMPLATE_ADVICE)
        line = re.sub(r"`(.*?)`", lambda match: 'f"' + match[1].replace("${", "{") + '"', line)
    code = _STRING.sub(mask_string, line).strip()
    for rule in REWRITE_RULES:
        if (
            rule.reason not in reasons
            and _FOR_ADVICE not in reasons
            and re.search(rule.pattern, code)
        ):
            reasons.append(rule.reason)
            code = re.sub(rule.pattern, rule.replacement, code)
    if not reasons:
        return None

    code = re.sub(r"\w+", lambda word: _LITERALS.get(word[0], word[0]), code.rstrip(";"))
    code = re.sub(r"\b(\w+)\.new\b", lambda new: new[1] if new[1] in class_names else new[0], code)
    restored = iter(strings)
    code = re.sub(_STRING_PLACEHOLDER, lambda _: next(restored, '""'), code)
    sentences = [gettext(reason) for reason in reasons]
    if _is_valid_python(code) and "`" not in code + comment:
        sentences.append(gettext("Write `{code}`.", code=(code + comment).strip()))
    return " ".join(sentences)


def _is_valid_python(line: str) -> bool:
    templates = ("{}", "{} pass", "if x: pass\n{} pass", "try: pass\n{} pass")
    return any(try_parse(template.format(line)) for template in templates)
