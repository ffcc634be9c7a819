"""Parses the Markdown text of one lab."""

import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any

from markdown_it.token import Token

from framelab.errors import LabError
from framelab.labs.fences import Role, get_fence_role, normalize_fence_lines
from framelab.labs.front_matter import split_front_matter
from framelab.labs.markdown import (
    create_placeholder,
    get_id_text,
    get_line_number,
    get_plain_text,
    render_html,
    tokenize_markdown,
)
from framelab.labs.maths import convert_formulas
from framelab.labs.misplaced import reject_misplaced_syntax
from framelab.labs.model import Block, Cell, Lab, Step
from framelab.labs.projects import CodeBlock, ProjectAssembler
from framelab.labs.questions import parse_question
from framelab.labs.references import FileResolver, ReferenceCollector

EXPLICIT_ID = re.compile(r"\{#([^{}]*)\}$")
UNSPACED_HEADING = re.compile(r"^##[^# ]", re.MULTILINE)
MAX_STEPS = 500
MAX_CELLS = MAX_QUESTIONS = 200


@dataclass
class _Section:
    """A heading and the tokens under it."""

    step: Step
    prose: list[Token] = field(default_factory=list)
    code_blocks: list[CodeBlock] = field(default_factory=list)


def parse_lab(path: PurePath, text: str, resolver: FileResolver) -> Lab:
    """`text` has LF line endings. `path` only gives the slug, and the file name in errors."""
    settings, body = split_front_matter(path, text)
    parser = _StepParser(path, resolver)
    first, *sections = parser.parse_sections(normalize_fence_lines(body), settings.hide_solutions)
    preamble, intro = first.step, first.step.html
    if (
        first.code_blocks
        or preamble.check
        or preamble.hints
        or preamble.cells
        or preamble.questions
    ):
        sections, intro = [first, *sections], ""
    elif not sections:
        cause = "The lab has no steps. Add a `## Heading`, or a `python starter` block."
        raise LabError(path, preamble.line, cause)
    steps = [section.step for section in sections]
    _check_ids(path, steps)
    assembler = ProjectAssembler(path, settings)
    for section in sections:
        assembler.assemble_step(section.step, section.code_blocks)
        if section.step.stage is None:
            section.step.stage = preamble.stage
    references = parser.references
    return Lab(
        path,
        preamble.title,
        steps,
        intro,
        settings,
        picture=references.load_asset(settings.picture) if settings.picture else None,
        files=[references.load_asset(entry) for entry in settings.files],
        attachments=references.attachments,
        links=references.links,
    )


class _StepParser:
    def __init__(self, path: PurePath, resolver: FileResolver) -> None:
        self.path = path
        self.references = ReferenceCollector(path, resolver)
        self.definitions: dict[str, Any] = {}

    def parse_sections(self, body: str, hide_solutions: bool) -> list[_Section]:
        """Return the title with the content before the first `##`, then each step."""
        preamble = Step("start", "", 1)
        sections = [_Section(preamble)]
        all_tokens = tokenize_markdown(body, self.definitions)
        # First, as an unclosed or misspelt block explains what is misplaced after it.
        roles = {
            get_line_number(t): get_fence_role(t, self.path)
            for t in all_tokens
            if t.type == "fence"
        }
        reject_misplaced_syntax(self.path, body, all_tokens, hide_solutions)
        tokens = iter(all_tokens)
        for token in tokens:
            line = get_line_number(token)
            if token.type == "heading_open" and token.level == 0 and token.tag in ("h1", "h2"):
                inline, _closing = next(tokens), next(tokens)
                if token.tag == "h2":
                    sections.append(_Section(self._create_step(inline, line)))
                elif preamble.title or len(sections) > 1:
                    cause = "A lab has one `#` title, at the top. Start a step with `##`."
                    raise LabError(self.path, line, cause)
                else:
                    preamble.title, preamble.line = get_plain_text(inline), line
            elif token.type == "fence" and (role := roles[line]):
                self._add_block(sections[-1], role, token)
            else:
                _reject_unspaced_headings(token, self.path)
                sections[-1].prose.append(token)
        if not preamble.title:
            raise LabError(self.path, 1, "The lab has no title. Start it with a `# Title` line.")
        for section in sections:
            section.step.html = self._render_prose(section.prose)
        return sections

    def _create_step(self, inline: Token, line: int) -> Step:
        heading = get_plain_text(inline)
        if explicit := EXPLICIT_ID.search(heading):
            step = Step(explicit[1].strip(), heading[: explicit.start()].strip(), line)
        else:
            text = unicodedata.normalize("NFC", get_id_text(inline, self.definitions))
            words = re.sub(r"[^\w\s-]", "", text.lower())
            step = Step("-".join(words.replace("-", " ").split()), heading, line)
        if not step.title or not re.fullmatch(r"[\w-]+", step.id):
            cause = "A step needs a title, and an id of letters, digits and `-`: `## Title {#id}`."
            raise LabError(self.path, line, cause)
        return step

    def _add_block(self, section: _Section, role: Role, fence: Token) -> None:
        step, block = section.step, Block(fence.content, get_line_number(fence))
        if role.kind == "hint":
            step.hints.append(self._render_block(block))
        elif role.kind == "cell":
            if len(step.cells) == MAX_CELLS:
                raise LabError(self.path, block.line, f"A step can have up to {MAX_CELLS} cells.")
            section.prose.append(create_placeholder("cell", len(step.cells), block.text))
            step.cells.append(Cell(block.text, block.line, role.is_broken))
        elif role.kind == "question":
            section.prose.append(create_placeholder("question", len(step.questions)))
            self._add_question(step, block, role.id)
        elif role.kind in ("check", "stage"):
            if getattr(step, role.kind) is not None:
                cause = f"This step already has a `{role.kind}`. Is a `##` heading missing?"
                raise LabError(self.path, block.line, cause)
            setattr(step, role.kind, block.text if role.kind == "stage" else block)
        else:
            assert fence.map
            section.code_blocks.append(CodeBlock(role, block, end_line=fence.map[1]))

    def _add_question(self, step: Step, block: Block, explicit_id: str) -> None:
        if len(step.questions) == MAX_QUESTIONS:
            cause = f"A step can have up to {MAX_QUESTIONS} questions."
            raise LabError(self.path, block.line, cause)
        question = parse_question(self.path, block, explicit_id, self._render_block)
        ids = {other.id for other in step.questions}
        if explicit_id in ids:
            cause = f"Another question of this step has the id `{explicit_id}`."
            raise LabError(self.path, block.line, cause)
        # "What does the cell above print?" may be asked more than once.
        candidates = (question.id, *(f"{question.id}-{n}" for n in range(2, len(ids) + 2)))
        question.id = next(candidate for candidate in candidates if candidate not in ids)
        step.questions.append(question)

    def _render_block(self, block: Block) -> str:
        tokens = tokenize_markdown(block.text, self.definitions)
        return self._render_prose(tokens, line_offset=block.line)

    def _render_prose(self, tokens: list[Token], line_offset: int = 0) -> str:
        self.references.rewrite_urls(tokens, line_offset)
        convert_formulas(self.path, tokens, line_offset)
        return render_html(tokens)


def _reject_unspaced_headings(token: Token, path: PurePath) -> None:
    """Markdown parses `##Title` as a paragraph, and likewise `##` with a no-break space."""
    is_paragraph = token.type == "inline" and token.level == 1
    if is_paragraph and (heading := UNSPACED_HEADING.search(token.content)):
        line = get_line_number(token) + token.content.count("\n", 0, heading.start())
        raise LabError(path, line, "To start a step, type an ordinary space after `##`.")


def _check_ids(path: PurePath, steps: list[Step]) -> None:
    if len(steps) > MAX_STEPS:
        raise LabError(path, steps[MAX_STEPS].line, f"A lab can have up to {MAX_STEPS} steps.")
    lines: dict[str, int] = {}
    for step in steps:
        if step.id in lines:
            cause = f"The id `{step.id}` is taken by the step on line {lines[step.id]}."
            raise LabError(path, step.line, cause + " Add `{#another-id}` to this heading.")
        lines[step.id] = step.line
