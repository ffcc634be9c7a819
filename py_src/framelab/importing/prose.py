"""Converts a Markdown cell to headings, and to blocks that the lab parser accepts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import unquote

from markdown_it import MarkdownIt

from framelab.importing.blocks import (
    AddNote,
    abbreviate_text,
    find_error,
    format_fence,
    format_verbatim,
    select_language,
)
from framelab.importing.files import ImportedFiles
from framelab.importing.formulas import FORMULA_PATTERN, convert_formula
from framelab.importing.notebook import NotebookCell
from framelab.importing.raw_html import convert_html, convert_preformatted
from framelab.labs import UnresolvedFileError
from framelab.labs.misplaced import QUOTES

# While HTML and links are rewritten, each piece of code and each formula is one of these.
PLACEHOLDER = re.compile("\0(\\d+)\0")
LITERAL = re.compile(
    r"(?P<comment><!--.*?(?:-->|\Z))"
    r"|(?P<preformatted><pre\b.*?</pre>)"
    rf"|{FORMULA_PATTERN}"
    r"|(?P<code>\\.|(?P<ticks>`+)(?!`)(?:(?!\n\s*\n).)+?(?<!`)(?P=ticks)(?!`))"
    r"|(?P<unpaired>\$\$)",
    re.DOTALL,
)
TARGET = r"""\(\s*(?:<(?P<quoted>[^<>\n]*)>|(?P<plain>(?:[^()\n]|\([^()\n]*\))*?))(?:\s+["'].*?["'])?\s*\)"""  # noqa: E501
IMAGE = re.compile(rf"(?P<mark>!)\[(?P<text>[^\[\]]*)\]{TARGET}")
LINK = re.compile(rf"(?<!!)(?P<mark>)\[(?P<text>(?:[^\[\]]|\[[^\[\]]*\])*)\]{TARGET}")
DEFINITION = re.compile(r"^( {0,3}\[[^\[\]^]+\]:) *<?([^\s<>]+)>?( +[\"'(].*)? *$", re.MULTILINE)
REMOTE_URL = re.compile(r"(?:https?:|ftp:)?//|mailto:", re.IGNORECASE)
DATA_URL = re.compile(r"data:([\w/+.-]+)[^,]*,(.*)", re.DOTALL)
LAB_SYNTAX = re.compile(rf"[`~{QUOTES}$\[<]|s(?=olution)|(?<=\w):", re.IGNORECASE)
MAX_REPAIR_COUNT = 20

_commonmark = MarkdownIt("commonmark").enable("table")


@dataclass(frozen=True)
class Heading:
    level: int
    text: str


class ProseConverter:
    def __init__(self, cell: NotebookCell, files: ImportedFiles, add_note: AddNote) -> None:
        self._cell, self._files, self._add_note = cell, files, add_note
        self._literals: list[str] = []

    def convert_cell(self) -> Iterator[Heading | str]:
        text = self._protect_code_blocks(self._cell.source.replace("\0", ""))
        text = convert_html(LITERAL.sub(self._protect_literal, text), self._add_note)
        text = LINK.sub(self._convert_link, IMAGE.sub(self._convert_link, text))
        text = DEFINITION.sub(self._convert_definition, text)
        # Jupyter accepts a heading with no space after its marker.
        text = re.sub(r"^(#{2,6}|#(?=[A-Z]))[^\S \n]*(?=[^#\s])", r"\1 ", text, flags=re.MULTILINE)
        text = self._restore_literals(re.sub(r"\n\s*\n", "\n\n", text))
        for part in _split_at_headings(text):
            if isinstance(part, Heading):
                heading = self._repair_block(f"### {part.text}")
                is_valid = heading.startswith("### ")
                yield Heading(part.level, heading.removeprefix("### ")) if is_valid else heading
            elif part.strip():
                yield self._repair_block(part.strip("\n").rstrip())

    def _add_literal(self, text: str) -> str:
        """Blank lines around `text` stay outside the placeholder, to merge with their neighbors."""
        self._literals.append(self._restore_literals(text.strip("\n")))
        margin = "\n\n" if text.startswith("\n") else ""
        return f"{margin}\0{len(self._literals) - 1}\0{margin}"

    def _restore_literals(self, text: str) -> str:
        return PLACEHOLDER.sub(lambda match: self._literals[int(match[1])], text)

    def _protect_code_blocks(self, source: str) -> str:
        lines = source.split("\n")
        for token in reversed(_commonmark.parse(source)):
            start, end = token.map or (0, 0)
            if token.type == "html_block" and token.level == 0 and "<pre" not in token.content:
                # Without its tags, indented HTML would be code.
                lines[start:end] = map(str.lstrip, lines[start:end])
            elif token.type in ("fence", "code_block") and token.level == 0:
                fence = format_fence(select_language(token.info), token.content)
                lines[start:end] = [self._add_literal(f"\n{fence}")]
            elif token.type in ("fence", "code_block"):
                if token.type == "fence":
                    prefix = lines[start].partition(token.markup)[0]
                    lines[start] = prefix + token.markup + select_language(token.info)
                lines[start:end] = [self._add_literal("\n".join(lines[start:end]))]
        return "\n".join(lines)

    def _protect_literal(self, match: re.Match[str]) -> str:
        if match["comment"]:
            return ""
        if match["preformatted"]:
            return self._add_literal(convert_preformatted(self._restore_literals(match[0])))
        if match["unpaired"]:
            return r"\$\$"
        if match["code"] or "\0" in match[0]:
            return self._add_literal(match[0])
        return self._add_literal(convert_formula(match, self._files, self._add_note))

    def _convert_link(self, link: re.Match[str]) -> str:
        target = self._restore_literals(link["quoted"] or link["plain"] or "")
        is_image = bool(link["mark"])
        if REMOTE_URL.match(target):
            return link[0]
        if target.startswith("#") and not is_image:
            return f"[{link['text']}](<{target}>)"
        name = self._copy_target(target, "image" if is_image else "link to")
        return f"{link['mark']}[{link['text']}]({name})" if name else link["text"]

    def _convert_definition(self, definition: re.Match[str]) -> str:
        if REMOTE_URL.match(definition[2]):
            return definition[0]
        name = self._copy_target(self._restore_literals(definition[2]), "link to")
        return f"{definition[1]} {name}" if name else f"\\{definition[0].lstrip()}"

    def _copy_target(self, target: str, description: str) -> str | None:
        """Return the name of the copy, or None if there is none."""
        try:
            if data_url := DATA_URL.fullmatch(target):
                return self._files.add_attachment("image", {data_url[1]: unquote(data_url[2])})
            if target.startswith("attachment:"):
                name, attachments = target.removeprefix("attachment:"), self._cell.attachments
                mime_bundle = attachments.get(name) or attachments.get(unquote(name), {})
                return self._files.add_attachment(unquote(name), mime_bundle)
            return self._files.add_linked_file(unquote(re.split("[?#]", target)[0]))
        except UnresolvedFileError as error:
            self._add_note(f"Left out the {description} `{abbreviate_text(target)}`. {error}")
            return None

    def _repair_block(self, block: str) -> str:
        """Escape each line that the parser rejects. Failing that, show `block` as its source."""
        lines, escaped_lines = block.split("\n"), list[str]()
        code_indexes = {
            index
            for token in _commonmark.parse(block)
            if token.type in ("fence", "code_block")
            for index in range(*token.map or [0])
        }
        while error := find_error("\n".join(lines), self._files):
            index = min(max(error.line, 1), len(lines)) - 1
            escaped = LAB_SYNTAX.sub(lambda character: f"&#{ord(character[0])};", lines[index])
            is_stuck = escaped == lines[index] or len(escaped_lines) == MAX_REPAIR_COUNT
            if is_stuck or index in code_indexes:
                self._add_note(describe_verbatim_block(error.cause))
                return format_verbatim(block)
            escaped_lines.append(lines[index])
            lines[index] = escaped
        for line in escaped_lines:
            self._add_note(f"`{abbreviate_text(line)}` is not valid in a lab, so it is plain text.")
        return "\n".join(lines)


def describe_verbatim_block(cause: str) -> str:
    return f"A passage is shown as its source, as a lab would reject it: {' '.join(cause.split())}"


def _split_at_headings(text: str) -> Iterator[Heading | str]:
    lines, tokens, start = text.split("\n"), _commonmark.parse(text), 0
    for index, token in enumerate(tokens):
        if token.type == "heading_open" and token.level == 0 and token.map:
            yield "\n".join(lines[start : token.map[0]])
            yield Heading(int(token.tag[1]), " ".join(tokens[index + 1].content.split()))
            start = token.map[1]
    yield "\n".join(lines[start:])
