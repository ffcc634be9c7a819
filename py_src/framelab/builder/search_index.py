"""The text that the list page searches, as site/src/features/search/matching.ts declares it."""

import json
import re
from html import unescape

from framelab.labs import Asset, Lab, Step

BLOCK_TAGS = {"blockquote", "br", "div", "li", "p", "pre", "summary", "td", "th", "math"}
FORMULA = re.compile(r"<math\b.*?</math>", re.DOTALL)
# The text of any other element is misleading without its layout: a fraction s/t would read "st".
NONLINEAR_ELEMENT = re.compile(r"<m(?!(?:ath|row|i|n|o|text|space|style)\b)")
# The lab parser escapes every other `<` and `>`.
TAG_AND_TEXT = re.compile(r"(?:<(/?)(\w+)[^>]*>)?([^<]*)")
QUESTION_PLACEHOLDER = re.compile(r'<div data-question="(\d+)">')


def extract_text(html: str) -> str:
    """Omits the body of `<details>`, in which authors fold answers away."""
    html = FORMULA.sub(lambda math: "…" if NONLINEAR_ELEMENT.search(math[0]) else math[0], html)
    parts, details_depth, is_in_summary = [], 0, False
    for slash, tag, text in TAG_AND_TEXT.findall(html):
        tag = tag.lower()
        if tag == "details":
            details_depth = max(0, details_depth + (-1 if slash else 1))
        elif tag == "summary":
            is_in_summary = not slash
        if details_depth <= is_in_summary:
            parts.append(f" {text}" if tag in BLOCK_TAGS else text)
    return " ".join(unescape("".join(parts)).split())


def create_search_index(labs: list[Lab]) -> Asset:
    """It has prose, cells and prompts: no hint, starter, solution, check, option or answer."""
    entries = [
        {
            "slug": lab.slug,
            "title": lab.title,
            "text": f"{lab.settings.summary} {extract_text(lab.intro)}".strip(),
            "steps": [
                {"id": step.id, "title": step.title, "text": _extract_step_text(step)}
                for step in lab.steps
            ],
        }
        for lab in labs
    ]
    content = json.dumps(entries, ensure_ascii=False, separators=(",", ":"))
    return Asset("search-index.json", content.encode(errors="replace"))


def _extract_step_text(step: Step) -> str:
    return extract_text(
        QUESTION_PLACEHOLDER.sub(lambda div: div[0] + step.questions[int(div[1])].html, step.html)
    )
