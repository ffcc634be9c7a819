"""Divides a notebook's converted cells into a lab's title, introduction and steps."""

import re
import unicodedata
from dataclasses import dataclass, field

from framelab.importing.code import CodeCell
from framelab.importing.prose import Heading
from framelab.labs.markdown import get_plain_text, tokenize_markdown
from framelab.labs.parse import MAX_CELLS

PREAMBLE_ID = "start"


@dataclass(frozen=True)
class Part:
    cell_number: int
    content: Heading | CodeCell | str


@dataclass
class Section:
    title: str
    id: str
    parts: list[Part] = field(default_factory=list)
    """Has no `Heading`."""

    def list_code_cells(self) -> list[CodeCell]:
        return [part.content for part in self.parts if isinstance(part.content, CodeCell)]


def create_id(text: str) -> str:
    words = re.findall(r"\w+", unicodedata.normalize("NFC", text).lower())
    return "-".join(words)[:80].strip("-")


def create_outline(parts: list[Part], default_title: str) -> list[Section]:
    """The first section has the lab's title, and the content before the first step."""
    headings = [part.content for part in parts if isinstance(part.content, Heading)]
    headings = [heading for heading in headings if _get_heading_text(heading.text)]
    title_heading = headings[0] if headings and _is_title(headings, parts[0]) else None
    levels = [heading.level for heading in headings if heading is not title_heading]
    step_level = max(2, min(levels, default=2))
    sections = [Section(title_heading.text if title_heading else default_title, PREAMBLE_ID)]
    for part in parts:
        content, section = part.content, sections[-1]
        if not isinstance(content, Heading):
            # One cell of each step is reserved for the code that it repeats.
            if isinstance(content, CodeCell) and len(section.list_code_cells()) == MAX_CELLS - 1:
                _add_section(sections, section.title)
            sections[-1].parts.append(part)
        elif content is title_heading or not content.text:
            continue
        elif content.level > step_level or content not in headings:
            marker = "#" * max(3, content.level - step_level + 2)
            section.parts.append(Part(part.cell_number, f"{marker} {content.text}"))
        elif len(sections) > 1 and not section.parts:
            _add_section(sections, f"{sections.pop().title}: {content.text}")
        else:
            _add_section(sections, content.text)
    return sections


def _is_title(headings: list[Heading], first_part: Part) -> bool:
    first, *others = headings
    is_highest = all(first.level < other.level for other in others)
    return first.level == 1 or (is_highest and first is first_part.content)


def _get_heading_text(markdown: str) -> str:
    return get_plain_text(tokenize_markdown(f"# {markdown}", {})[1])


def _add_section(sections: list[Section], title: str) -> None:
    base_id, ids = create_id(_get_heading_text(title)) or "step", {other.id for other in sections}
    candidates = (base_id, *(f"{base_id}-{number}" for number in range(2, len(ids) + 2)))
    sections.append(Section(title, next(name for name in candidates if name not in ids)))
