"""Converts a notebook's raw HTML to Markdown, as a lesson shows most tags as text."""

import html
import re

from framelab.importing.blocks import AddNote, format_fence
from framelab.labs.markdown_rules import ALLOWED_TAG_NAMES

FLAGS = re.IGNORECASE | re.DOTALL
ATTRIBUTES = r"""(?:\s(?:"[^"]*"|'[^']*'|[^<>"'])*?)?\s*/?"""
EMBED_NAMES = "script|style|iframe|video|audio|svg|object|form|button|select|textarea"
BLOCK_NAMES = "p|div|center|ul|ol|dl|dt|dd|blockquote|figure|figcaption|section|article|hr|table|tr"
INLINE_NAMES = (
    "a|span|font|u|s|strike|del|ins|small|big|tt|var|cite|abbr|label|input|link|embed|left"
)
TAG_NAMES = rf"{BLOCK_NAMES}|{INLINE_NAMES}|{EMBED_NAMES}|t[dh]|thead|tbody|li|h[1-6]|img|source"


def _match_element(names: str) -> re.Pattern[str]:
    pattern = rf"<(?P<name>{names})(?P<attributes>{ATTRIBUTES})>(?P<content>.*?)</(?P=name)\s*>"
    return re.compile(pattern, FLAGS)


def convert_preformatted(element: str) -> str:
    content = html.unescape(re.sub(r"</?(?:pre|code|span)\b[^<>]*>", "", element, flags=FLAGS))
    return f"\n\n{format_fence('text', content)}\n\n"


def convert_html(text: str, add_note: AddNote) -> str:
    """`text` has no code. A tag of an unknown name, such as `<your name>`, stays as it is."""

    def remove_embed(element: re.Match[str]) -> str:
        add_note(f"Left out the HTML element `<{element['name'].lower()}>`.")
        return ""

    def remove_tag(tag: re.Match[str]) -> str:
        name = tag[1].lower()
        removed_names[f"`<{name}>`"] = None
        return "\n\n" if re.fullmatch(BLOCK_NAMES, name) else ""

    removed_names: dict[str, None] = {}
    text = _match_element(EMBED_NAMES).sub(remove_embed, text)
    text = re.sub(rf"<img({ATTRIBUTES})>", _convert_image, text, flags=FLAGS)
    text = _match_element("a").sub(_convert_link, text)
    text = re.sub(rf"<({ALLOWED_TAG_NAMES}){ATTRIBUTES}>", r"<\1>", text, flags=FLAGS)
    text = _match_element("table").sub(_convert_table, text)
    text = _match_element("h[1-6]").sub(_convert_heading, text)
    text = re.sub(rf"\s*<li{ATTRIBUTES}>\s*", "\n- ", text, flags=FLAGS)
    # The parser does not read Markdown in the lines that directly follow these tags.
    text = re.sub(r"(</summary>|</details>)[ \t]*\n?", r"\1\n\n", text, flags=FLAGS)
    text = re.sub(rf"</?({TAG_NAMES}){ATTRIBUTES}>", remove_tag, text, flags=FLAGS)
    if removed_names:
        add_note(
            f"Kept the text of the HTML tags {', '.join(removed_names)}, without their layout."
        )
    return text


def _get_attribute(attributes: str, name: str) -> str:
    match = re.search(rf"""\s{name}\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", attributes, FLAGS)
    return html.unescape(match[match.lastindex or 0]).strip() if match else ""


def _join_lines(text: str) -> str:
    return " ".join(re.sub(r"</?(?:p|div|center)\b[^<>]*>", " ", text, flags=FLAGS).split())


def _convert_image(tag: re.Match[str]) -> str:
    description = _join_lines(re.sub(r"[\[\]]", "", _get_attribute(tag[1], "alt")))
    return f"![{description}](<{_join_lines(_get_attribute(tag[1], 'src'))}>)"


def _convert_link(element: re.Match[str]) -> str:
    url, text = _get_attribute(element["attributes"], "href"), _join_lines(element["content"])
    return f"[{text}](<{url}>)" if url and text else text


def _convert_heading(element: re.Match[str]) -> str:
    return f"\n\n{'#' * int(element['name'][1])} {_join_lines(element['content'])}\n\n"


def _convert_table(element: re.Match[str]) -> str:
    rows = [
        [
            _join_lines(cell["content"]).replace("|", r"\|")
            for cell in _match_element("t[dh]").finditer(row["content"])
        ]
        for row in _match_element("tr").finditer(element["content"])
    ]
    if not any(rows):
        return element[0]
    column_count = max(map(len, rows))
    rows.insert(1, ["---"] * column_count)
    lines = (f"| {' | '.join(row + [''] * (column_count - len(row)))} |" for row in rows)
    return f"\n\n{'\n'.join(lines)}\n\n"
