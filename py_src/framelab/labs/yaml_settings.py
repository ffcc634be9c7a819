"""Reads YAML settings with their line numbers, for a lab's front matter and for course.yml."""

import re
from collections.abc import Sequence
from pathlib import PurePath

import yaml
from packaging.requirements import InvalidRequirement, Requirement

from framelab.errors import LabError, format_suggestion
from framelab.labs.model import Block
from framelab.labs.typography import TYPOGRAPHIC_DASHES, normalize_spaces

# The indentation, key or list marker, and the spaces after it. A value keeps its own typography.
LINE_PREFIX = re.compile(r"^[^\w\n]*(?:\w+[^\w\n]*)?", re.MULTILINE)
LIST_MARKER = re.compile(rf"^( *)[{TYPOGRAPHIC_DASHES}•] ")


class SettingValue:
    """A YAML node, which unlike a loaded value has a line, and leaves `no` as a string."""

    def __init__(self, path: PurePath, key: str, node: yaml.Node) -> None:
        self.path, self.key, self.node = path, key, node
        self.line = node.start_mark.line + 1

    def create_error(self, expected: str) -> LabError:
        actual = f", not `{self.node.value}`" if isinstance(self.node, yaml.ScalarNode) else ""
        return LabError(self.path, self.line, f"`{self.key}` takes {expected}{actual}.")

    def get_scalar(self) -> Block:
        if not isinstance(self.node, yaml.ScalarNode):
            raise self.create_error("plain text here. Put quotes around it")
        return Block(self.node.value.strip(), self.line)

    def list_items(self) -> list[SettingValue]:
        nodes = self.node.value if isinstance(self.node, yaml.SequenceNode) else [self.node]
        return [SettingValue(self.path, self.key, node) for node in nodes]

    def parse_mapping(self, keys: Sequence[str], expected: str) -> dict[str, SettingValue]:
        """Return the non-empty values by lowercase key. `expected` describes a valid mapping."""
        if not isinstance(self.node, yaml.MappingNode):
            raise self.create_error(expected)
        entries = {}
        for name, node in self.node.value:
            key_block = SettingValue(self.path, "a key", name).get_scalar()
            key = key_block.text.lower()
            if key not in keys:
                advice = format_suggestion(key, keys) or f" The keys are {', '.join(keys)}."
                cause = f"`{key_block.text}` is not a key.{advice}"
                raise LabError(self.path, key_block.line, cause)
            if key in entries:
                raise LabError(self.path, key_block.line, f"`{key}` is given twice.")
            entries[key] = SettingValue(self.path, key, node)
        return {key: value for key, value in entries.items() if value.node.value}

    def match_pattern(self, pattern: str | re.Pattern[str], expected: str) -> re.Match[str]:
        if match := re.fullmatch(pattern, self.get_scalar().text.lower()):
            return match
        raise self.create_error(expected)

    def parse_packages(self) -> list[Block]:
        return [item._parse_package() for item in self.list_items()]

    def _parse_package(self) -> Block:
        try:
            if not Requirement(self.get_scalar().text).url:
                return self.get_scalar()
        except InvalidRequirement:
            pass
        raise self.create_error("names of packages, as in `[numpy, sympy==1.14]`")


def parse_settings(
    path: PurePath, source: str, keys: Sequence[str], subject: str
) -> dict[str, SettingValue]:
    """`source` starts at line 1 of `path`. `subject` names it in errors, as "the front matter"."""
    source = LINE_PREFIX.sub(
        lambda prefix: LIST_MARKER.sub(r"\1- ", normalize_spaces(prefix[0])), source
    )
    try:
        root = yaml.compose(source, yaml.SafeLoader)
    except yaml.MarkedYAMLError as error:
        raise _create_syntax_error(path, source, error, subject) from None
    except yaml.YAMLError, RecursionError:
        raise LabError(path, 1, f"{subject.capitalize()} cannot be read as YAML.") from None
    if root is None:
        return {}
    if not isinstance(root, yaml.MappingNode):
        cause = f"Write {subject} as `key: value` lines, with a space after the colon."
        raise LabError(path, root.start_mark.line + 1, cause)
    return SettingValue(path, subject, root).parse_mapping(keys, "`key: value` lines")


def _create_syntax_error(
    path: PurePath, source: str, error: yaml.MarkedYAMLError, subject: str
) -> LabError:
    position = error.context_mark or error.problem_mark
    advice = "Put quotes around a value that holds a colon, and close every bracket."
    if error.problem_mark and source.startswith("\t", error.problem_mark.index):
        position, advice = error.problem_mark, "Use spaces in place of the tab."
    elif error.context and error.context.startswith("while parsing a block"):
        # The context is the start of the enclosing block, which may be many lines earlier.
        position, advice = error.problem_mark, f"Check this line's indentation. {advice}"
    cause = f"{subject.capitalize()} is not valid YAML: {error.problem}. {advice}"
    return LabError(path, position.line + 1 if position else 1, cause)
