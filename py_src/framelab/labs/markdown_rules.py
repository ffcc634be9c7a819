"""Markdown rules that keep formulas, Python names and tag names in a lesson as they were typed."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline, emphasis

ALLOWED_TAG_NAMES = "b|br|code|details|em|i|kbd|mark|strong|sub|summary|sup"
ALLOWED_TAG = re.compile(rf"<(/?)({ALLOWED_TAG_NAMES}) ?/?>", re.IGNORECASE)
# `br` has no end tag, and that of `details` is in a later paragraph.
UNPAIRED_TAG_NAMES = ("br", "details")
HTML_BLOCK_START = re.compile(r"<!--|</?details>|<summary>.*</summary>|</summary>", re.IGNORECASE)

# Latin, Greek and Cyrillic only: scripts without spaces need emphasis between two letters.
OPERAND = r"0-9A-Za-z²³À-ԯ"
OPERATOR = re.compile(rf"(?<=[{OPERAND})\]])\*{{1,2}}(?=[{OPERAND}(\[]|[-.]\d)")
DELIMITER = re.compile(r"(?<!\*)\*+")
MAX_EMPHASIS_LENGTH = 500
MODULE_DUNDERS = {"__main__", "__file__", "__all__", "__future__", "__pycache__", "__post_init__"}
DUNDERS = MODULE_DUNDERS | {
    name for owner in (type, int, dict, map, memoryview) for name in dir(owner) if name[0] == "_"
}
DUNDER = re.compile(r"__[a-z_]{2,20}?__")


def install_markdown_rules(markdown: MarkdownIt) -> None:
    markdown.inline.ruler.at("emphasis", _parse_emphasis)
    interrupted = {"alt": ["paragraph", "reference", "blockquote"]}
    markdown.block.ruler.at("html_block", _parse_html_block, interrupted)  # type: ignore[arg-type]
    markdown.core.ruler.after("inline", "literal_tags", _convert_tags_to_text)


def _parse_emphasis(state: StateInline, silent: bool) -> bool:
    """Like CommonMark's rule, but `v*t + a*t` and `__init__` are text."""
    dunder = DUNDER.match(state.src, state.pos, state.posMax)
    if dunder and dunder[0] in DUNDERS and not silent:
        state.pending += dunder[0]
        state.pos = dunder.end()
        return True
    operator = OPERATOR.match(state.src, state.pos)
    first_index = len(state.delimiters)
    if not emphasis.tokenize(state, silent):
        return False
    if operator:
        # It can still end emphasis, as in `**R**ed`, unless a later delimiter does that.
        can_close = bool(first_index) and state.delimiters[first_index - 1].open
        can_close = can_close and not _has_later_closer(state.src, operator)
        for delimiter in state.delimiters[first_index:]:
            delimiter.open, delimiter.close = False, delimiter.close and can_close
    return True


def _has_later_closer(source: str, operator: re.Match[str]) -> bool:
    for later in DELIMITER.finditer(source, operator.end(), operator.end() + MAX_EMPHASIS_LENGTH):
        if later[0] == operator[0] and not OPERATOR.match(source, later.start()):
            return not source[later.start() - 1].isspace()
    return False


def _parse_html_block(state: StateBlock, start_line: int, end_line: int, silent: bool) -> bool:
    """A sentence that starts with `<body>` or `<script>` is a paragraph, not raw HTML."""
    line = state.src[state.bMarks[start_line] + state.tShift[start_line] : state.eMarks[start_line]]
    return bool(HTML_BLOCK_START.match(line)) and html_block(state, start_line, end_line, silent)


def _convert_tags_to_text(state: StateCore) -> None:
    """Only comments and allowed tags stay HTML. A start tag with no end tag is being named."""
    pending = list(state.tokens)
    while pending:
        closed_names = set(UNPAIRED_TAG_NAMES)
        for child in reversed(pending.pop().children or ()):
            pending.append(child)  # An image's alternative text has children of its own.
            if child.type != "html_inline" or child.content.startswith("<!--"):
                continue
            tag = ALLOWED_TAG.fullmatch(child.content)
            if tag and tag[1]:
                closed_names.add(tag[2].lower())
            elif not tag or tag[2].lower() not in closed_names:
                child.type = "text"
