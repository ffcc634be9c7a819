"""Renders Markdown as HTML, with highlighted code and an allow-list of raw tags."""

import re
from collections.abc import Sequence
from functools import lru_cache
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from framelab.labs.markdown_rules import ALLOWED_TAG_NAMES, install_markdown_rules
from framelab.labs.maths import install_maths

COMMENT = re.compile(r"<!--.*?(-->|\Z)", re.DOTALL)
ESCAPED_ALLOWED_TAG = re.compile(rf"&lt;(/?(?:{ALLOWED_TAG_NAMES})) ?/?&gt;", re.IGNORECASE)
FORMATTER = HtmlFormatter(nowrap=True)


@lru_cache(maxsize=64)
def _get_lexer(language: str) -> Lexer:
    try:
        return get_lexer_by_name(language)
    except ClassNotFound:
        return get_lexer_by_name("text")


def _highlight_code(code: str, language: str, _attributes: str) -> str:
    spans = highlight(code, _get_lexer(language), FORMATTER)
    return f'<pre class="highlight"><code>{spans}</code></pre>'


def _render_raw_html(_renderer: object, tokens: Sequence[Token], index: int, *_: Any) -> str:
    # A lesson shares its origin with the student's drafts, and `<canvas>` in a sentence is text.
    return ESCAPED_ALLOWED_TAG.sub(r"<\1>", escape(COMMENT.sub("", tokens[index].content)))


_markdown = MarkdownIt("commonmark", {"highlight": _highlight_code}).enable(
    ["table", "strikethrough"]
)
_markdown.use(install_markdown_rules).use(install_maths)
_markdown.add_render_rule("html_inline", _render_raw_html)
_markdown.add_render_rule("html_block", _render_raw_html)
_markdown.add_render_rule("placeholder", lambda _, tokens, index, *__: tokens[index].content)
_commonmark = MarkdownIt("commonmark").enable("strikethrough")


def tokenize_markdown(text: str, references: dict[str, Any]) -> list[Token]:
    """`references` collects the `[label]: url` definitions, and supplies those it has."""
    return _markdown.parse(text, {"references": references})


def render_html(tokens: list[Token]) -> str:
    return str(_markdown.renderer.render(tokens, _markdown.options, {}))


def create_placeholder(kind: str, index: int, code: str = "") -> Token:
    """An element that the page fills. Until then it shows `code`."""
    content = _highlight_code(code, "python", "") if code else ""
    return Token("placeholder", "", 0, content=f'<div data-{kind}="{index}">{content}</div>\n')


def get_plain_text(inline: Token) -> str:
    parts = (child for child in inline.children or () if child.type != "html_inline")
    return "".join(" " if part.type == "softbreak" else part.content for part in parts).strip()


def get_id_text(inline: Token, references: dict[str, Any]) -> str:
    """A heading's text by CommonMark's own rules. Stored work is keyed by the id that it gives."""
    [parsed] = _commonmark.parseInline(inline.content, {"references": references})
    return get_plain_text(parsed) or get_plain_text(inline)


def get_line_number(token: Token) -> int:
    return token.map[0] + 1 if token.map else 1
