"""Resolves a lab's references to files, images and other labs."""

import posixpath
import re
import unicodedata
from pathlib import PurePath
from typing import Protocol
from urllib.parse import quote, unquote, urlsplit

from markdown_it.token import Token

from framelab.errors import LabError
from framelab.labs.markdown import get_line_number
from framelab.labs.model import Asset, Block, Link, get_slug

LAB_SUFFIXES = (".md", ".markdown")
OUTSIDE_DIRECTORY_MESSAGE = "is outside the labs folder. Copy it in, to have it published."
SPACED_TARGET = re.compile(r"\]\(([^()]{1,200} [^()]{1,200})\)")


class UnresolvedFileError(Exception):
    """A `FileResolver` cannot supply a file. The message is for the lab's author."""


class FileResolver(Protocol):
    """Supplies files by their POSIX path relative to the lab."""

    def has_file(self, name: str) -> bool: ...

    def load_asset(self, name: str) -> Asset:
        """Raise UnresolvedFileError if `name` is missing or must not be published."""


class ReferenceCollector:
    def __init__(self, lab_path: PurePath, resolver: FileResolver) -> None:
        self.lab_path, self.resolver = lab_path, resolver
        self.attachments: list[Asset] = []
        self.links: list[Link] = []

    def load_asset(self, entry: Block) -> Asset:
        name = posixpath.normpath(entry.text.replace("\\", "/"))
        try:
            return self.resolver.load_asset(name)
        except UnresolvedFileError as error:
            raise LabError(self.lab_path, entry.line, str(error)) from None

    def rewrite_urls(self, tokens: list[Token], line_offset: int = 0) -> None:
        """Rewrite the URL of each link and image to its target's URL in the site."""
        line = line_offset + 1
        for token in tokens:
            if token.map:
                line = line_offset + get_line_number(token)
            for child in token.children or ():
                if child.type in ("softbreak", "hardbreak"):
                    line += 1
                elif child.type == "image":
                    child.attrs["src"] = self._resolve_url(
                        str(child.attrs["src"]), line, is_image=True
                    )
                elif child.type == "link_open":
                    child.attrs["href"] = self._resolve_url(
                        str(child.attrs["href"]), line, is_image=False
                    )
                elif child.type == "text":
                    self._reject_spaced_names(child.content, line)

    def _reject_spaced_names(self, text: str, line: int) -> None:
        """Markdown leaves `![](my ship.png)` as text, and screenshots are named like that."""
        for name in SPACED_TARGET.findall(text):
            if self.resolver.has_file(name):
                cause = f"A name with a space needs angle brackets: `(<{name}>)`."
                raise LabError(self.lab_path, line, cause)

    def _resolve_url(self, raw_url: str, line: int, *, is_image: bool) -> str:
        try:
            url = urlsplit(raw_url)
        except ValueError:
            raise LabError(self.lab_path, line, f"`{raw_url}` is not an address.") from None
        if len(url.scheme) == 1:  # A drive, as in C:\Pictures\ship.png
            raise LabError(self.lab_path, line, f"`{unquote(raw_url)}` {OUTSIDE_DIRECTORY_MESSAGE}")
        if url.scheme or url.netloc:
            return raw_url
        target = unicodedata.normalize("NFC", unquote(url.path))
        fragment = f"#{url.fragment}" if url.fragment else ""
        if not is_image:
            if target in ("/", "..", "../"):
                return "../"
            if (slug := self._find_lab_slug(target)) is not None:
                self.links.append(Link(slug, unquote(url.fragment), line))
                return f"../{quote(slug)}/{fragment}" if target else fragment
        attachment = self.load_asset(Block(target, line))
        self.attachments.append(attachment)
        return f"../{quote(attachment.location)}{fragment}"

    def _find_lab_slug(self, target: str) -> str | None:
        """Return the slug that `other.md`, `../other/` or `/other/` refers to."""
        if not target:
            return get_slug(self.lab_path)
        name = posixpath.normpath(target).removeprefix("../").removeprefix("/")
        if "/" in name:
            return None
        if name.lower().endswith(LAB_SUFFIXES):
            return get_slug(PurePath(name))
        is_page = target.endswith("/") or ("." not in name and target.startswith(("../", "/")))
        return name if is_page else None
