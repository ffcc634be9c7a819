"""Converts a whole notebook, and proves the result with the lab parser."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePath
from urllib.parse import unquote

import yaml

from framelab.builder.text import MAX_TEXT_BYTES
from framelab.errors import FramelabError, LabError
from framelab.importing.blocks import (
    AddNote,
    abbreviate_text,
    find_error,
    format_fence,
    format_verbatim,
    select_language,
)
from framelab.importing.code import CodeCell, convert_code, remove_secret_regions
from framelab.importing.dependencies import DependencyTracker
from framelab.importing.files import ImportedFiles
from framelab.importing.notebook import NotebookCell, read_notebook
from framelab.importing.outline import Part, Section, create_id, create_outline
from framelab.importing.prose import Heading, ProseConverter, describe_verbatim_block
from framelab.importing.requirements import RequirementCollector
from framelab.labs import create_course, parse_lab
from framelab.labs.course import RESERVED_SLUGS, is_lab_name
from framelab.labs.parse import MAX_STEPS

COLAB_BADGE_ID = "view-in-github"
REPEATED_CODE_COMMENT = "# From the earlier steps"
ANCHOR_LINK = re.compile(r"\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\(<#([^<>]*)>\)")


@dataclass(frozen=True)
class ImportedLab:
    file_name: str
    text: str
    files: dict[str, bytes]
    """By path, relative to the lab."""
    notes: list[tuple[int, str]]
    """The number of a notebook's cell, or 0 for all of it, and what was not carried over."""


@dataclass
class _Block:
    cell_number: int
    markdown: str


def convert_notebook(path: Path, packages_by_module: dict[str, str]) -> ImportedLab:
    try:
        return _Converter(path, packages_by_module).convert_notebook()
    except RecursionError:
        raise FramelabError(f"{path} has code or text that is nested too deeply.") from None


class _Converter:
    def __init__(self, path: Path, packages_by_module: dict[str, str]) -> None:
        self.path, self.notebook = path, read_notebook(path)
        self.lab_path = _create_lab_path(path)
        self.files = ImportedFiles(path.parent, self.lab_path.stem)
        self.requirements = RequirementCollector(self.files, packages_by_module)
        self.notes: list[tuple[int, str]] = []

    def convert_notebook(self) -> ImportedLab:
        if (language := self.notebook.get_language()) != "python":
            name = abbreviate_text(language)
            self._add_note(0, f"The kernel is `{name}`, not Python, so the code is only shown.")
        parts = [
            Part(number, content)
            for number, cell in enumerate(self.notebook.cells, 1)
            for content in self._convert_cell(cell, partial(self._add_note, number))
        ]
        words = " ".join(re.findall(r"[^\W_]+", self.path.stem)) or "Lab"
        sections = create_outline(parts, default_title=words[0].upper() + words[1:])
        if len(sections) > MAX_STEPS:
            raise FramelabError(f"{self.path} has over {MAX_STEPS} headings. Split it.")
        text = self._join_valid_blocks(list(self._format_sections(sections)))
        notes = sorted(self.notes, key=lambda note: note[0])
        return ImportedLab(self.lab_path.name, text, self.files.contents, notes)

    def _add_note(self, cell_number: int, message: str) -> None:
        self.notes.append((cell_number, message))

    def _convert_cell(
        self, cell: NotebookCell, add_note: AddNote
    ) -> Iterator[Heading | CodeCell | str]:
        cell.source = remove_secret_regions(cell, add_note)
        if not cell.source.strip():
            return
        if cell.colab_id == COLAB_BADGE_ID:
            add_note("Left out the “Open in Colab” badge.")
        elif cell.cell_type == "markdown":
            yield from ProseConverter(cell, self.files, add_note).convert_cell()
        elif cell.cell_type != "code":
            add_note(f"A `{abbreviate_text(cell.cell_type)}` cell is shown as plain text.")
            yield format_fence("text", cell.source)
        elif (language := self.notebook.get_language()) != "python":
            yield format_fence(select_language(language), cell.source)
        elif content := convert_code(cell, add_note):
            if isinstance(content, CodeCell) and content.tree:
                self.requirements.add_code(content.tree, add_note)
            yield content

    def _format_sections(self, sections: list[Section]) -> Iterator[_Block]:
        settings = {
            "packages": sorted(self.requirements.packages),
            "files": sorted(self.requirements.file_names),
        }
        if settings := {key: names for key, names in settings.items() if names}:
            source = yaml.safe_dump(settings, default_flow_style=None, allow_unicode=True)
            yield _Block(0, f"---\n{source}---")
        preamble, step_ids = sections[0], {section.id for section in sections[1:]}
        tracker = DependencyTracker()
        for section in sections:
            if section is preamble:
                yield _Block(0, f"# {section.title}")
            if section is not preamble or len(sections) == 1:
                yield _Block(0, f"## {section.title} {{#{section.id}}}")
            repeated_code = tracker.add_step(section.list_code_cells())
            for part in section.parts:
                number, content = part.cell_number, part.content
                if isinstance(content, str):
                    yield _Block(number, self._resolve_anchors(content, step_ids, number))
                elif isinstance(content, CodeCell):
                    if repeated_code:
                        code, repeated_code = f"{REPEATED_CODE_COMMENT}\n{repeated_code}", ""
                        yield _Block(number, self._format_cell(CodeCell(code, None, False)))
                    yield _Block(number, self._format_cell(content))

    def _format_cell(self, cell: CodeCell) -> str:
        info = "python cell broken" if cell.is_broken else "python cell"
        fence = format_fence(info, cell.code)
        if cell.tree and find_error(fence, self.files):
            # A string has a line that the parser takes for a block. This puts it on one line.
            return format_fence(info, ast.unparse(cell.tree))
        return fence

    def _resolve_anchors(self, markdown: str, step_ids: set[str], cell_number: int) -> str:
        def resolve_anchor(link: re.Match[str]) -> str:
            if (step_id := create_id(unquote(link[2]))) in step_ids:
                return f"[{link[1]}](#{step_id})"
            anchor = abbreviate_text(link[2])
            self._add_note(cell_number, f"Left out the link to `#{anchor}`. It is not a step.")
            return link[1]

        return ANCHOR_LINK.sub(resolve_anchor, markdown)

    def _join_valid_blocks(self, blocks: list[_Block]) -> str:
        """A block that is valid alone can still be invalid beside another. It becomes verbatim."""
        replaced_indexes = set()
        while True:
            content = "\n\n".join(block.markdown for block in blocks).encode(errors="replace")
            if len(content) >= MAX_TEXT_BYTES:
                limit = f"a lab's limit of {MAX_TEXT_BYTES:,} bytes"
                raise FramelabError(f"The text of {self.path} is over {limit}. Split it.")
            text = f"{content.decode()}\n"
            load_lab = partial(parse_lab, text=text, resolver=self.files)
            errors = create_course([self.lab_path], load_lab).errors
            if not errors:
                return text
            index = _find_block_index(blocks, errors[0])
            block = blocks[index]
            if index in replaced_indexes or not block.cell_number:
                raise FramelabError(f"{self.path} cannot be converted: {errors[0].cause}")
            replaced_indexes.add(index)
            self._add_note(block.cell_number, describe_verbatim_block(errors[0].cause))
            block.markdown = format_verbatim(block.markdown)


def _create_lab_path(notebook_path: Path) -> PurePath:
    slug = create_id(notebook_path.stem).strip("_-") or "notebook"
    is_available = is_lab_name(PurePath(f"{slug}.md")) and slug not in RESERVED_SLUGS
    return PurePath(f"{slug}.md" if is_available else f"{slug}-lab.md")


def _find_block_index(blocks: list[_Block], error: LabError) -> int:
    end_line = 0
    for index, block in enumerate(blocks):
        end_line += block.markdown.count("\n") + 2
        if error.line <= end_line:
            return index
    return len(blocks) - 1
