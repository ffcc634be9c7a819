"""A lab as its author wrote it, with the line that each part came from."""

import hashlib
import unicodedata
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePath, PurePosixPath
from typing import Literal

from framelab.core.project import MAIN_FILE


def get_slug(path: PurePath) -> str:
    # File names on macOS are in NFD, and typed text is in NFC.
    return unicodedata.normalize("NFC", path.stem)


def compute_digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


@dataclass(frozen=True)
class Block:
    text: str
    line: int


@dataclass(frozen=True)
class ProjectBlock:
    """A starter, a solution or a mistake, with the files that it inherits."""

    project: dict[str, str]
    line: int
    """The line of its first block."""
    file_lines: dict[str, int] = field(default_factory=dict)
    """The line of the opening fence of each file that a block gives whole."""

    @property
    def text(self) -> str:
        return self.project[MAIN_FILE]


@dataclass(frozen=True)
class Asset:
    """A file that is published at a content-hashed URL."""

    name: str
    content: bytes = field(repr=False)

    @cached_property
    def location(self) -> str:
        return f"assets/files/{compute_digest(self.content)}/{PurePosixPath(self.name).name}"

    @cached_property
    def lf_size(self) -> int:
        """The size in bytes with each CRLF replaced by LF."""
        return len(self.content) - self.content.count(b"\r\n")


@dataclass(frozen=True)
class Link:
    """A link from a lesson to a lab, or to one of its steps."""

    slug: str
    step: str
    line: int


@dataclass(frozen=True)
class Cell:
    code: str
    line: int
    is_broken: bool = False
    """It is expected to raise."""


@dataclass(frozen=True)
class Option:
    text: str
    """Its Markdown, which is unique in the question."""
    html: str
    is_correct: bool
    feedback: str
    """HTML, which may be empty."""


@dataclass(frozen=True)
class Answer:
    """A right answer to a short question. `value` is set if it is a number."""

    text: str
    feedback: str
    is_case_sensitive: bool = False
    value: float | None = None
    tolerance: float = 0
    unit: str = ""


@dataclass
class Question:
    id: str
    """The author's `{#id}`, or else a digest of `text`. It is unique in the step."""
    line: int
    kind: Literal["choice", "choices", "number", "text", "written"]
    text: str
    """The prompt's Markdown, on one line."""
    html: str
    options: list[Option] = field(default_factory=list)
    answers: list[Answer] = field(default_factory=list)


@dataclass
class Step:
    id: str
    title: str
    line: int
    html: str = ""
    hints: list[str] = field(default_factory=list)
    starter: ProjectBlock | None = None
    inherits_starter: bool = False
    """The step declares no starter, so `starter` is the previous exercise's final code."""
    broken: bool = False
    """The starter is expected to raise."""
    solution: ProjectBlock | None = None
    check: Block | None = None
    mistakes: list[ProjectBlock] = field(default_factory=list)
    stage: str | None = None
    cells: list[Cell] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    """`html` has `<div data-question="INDEX">` for each, and `<div data-cell="INDEX">` likewise."""


@dataclass
class Settings:
    """The front matter."""

    order: float | None = None
    summary: str = ""
    minutes: int | None = None
    picture: Block | None = None
    files: list[Block] = field(default_factory=list)
    packages: list[Block] = field(default_factory=list)
    network: list[str] = field(default_factory=list)
    hide_solutions: bool = False
    has_public_starters: bool = False
    """Starters may be built on solutions, even hidden ones."""


@dataclass
class Lab:
    path: PurePath
    title: str
    steps: list[Step]
    intro: str = ""
    settings: Settings = field(default_factory=Settings)
    picture: Asset | None = None
    files: list[Asset] = field(default_factory=list)
    """The files that programs can open."""
    attachments: list[Asset] = field(default_factory=list)
    """The files that the lesson embeds or links to."""
    links: list[Link] = field(default_factory=list)

    @property
    def slug(self) -> str:
        return get_slug(self.path)
