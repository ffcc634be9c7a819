"""Writes Markdown blocks, and tests them with the lab parser."""

import re
from collections.abc import Callable
from pathlib import PurePath

from framelab.errors import LabError
from framelab.labs import FileResolver, parse_lab
from framelab.labs.fences import is_unknown_language, resembles_role
from framelab.labs.typography import normalize_spaces

type AddNote = Callable[[str], None]
"""Takes a sentence about something that the lab lacks, or has in another form."""

PROBE_PREFIX = "# Title\n\n"
# An unclosed `$$` or comment would take in this suffix.
PROBE_SUFFIX = "\n\n## End {#end}\n\n$$x$$\n\n<!-- -->\n"


def format_fence(info: str, content: str) -> str:
    longest_run = max(map(len, re.findall("`+", normalize_spaces(content))), default=0)
    marker = "`" * max(3, longest_run + 1)
    return f"{marker}{info}\n{content.strip('\n').rstrip()}\n{marker}"


def format_verbatim(text: str) -> str:
    """The parser looks for no syntax inside a `markdown` block, so this is valid for any `text`."""
    return format_fence("markdown", text)


def select_language(info: str) -> str:
    """The language of a block that is only shown, with no word that the parser takes for a role."""
    words = re.findall(r"[\w+#-]+", info.lower())[:1]
    return (
        words[0] if words and not (is_unknown_language(words) or resembles_role(words)) else "text"
    )


def find_error(markdown: str, resolver: FileResolver) -> LabError | None:
    """Return the error that `markdown` causes in a lab. Its `line` is relative to `markdown`."""
    path = PurePath("probe.md")
    try:
        lab = parse_lab(path, PROBE_PREFIX + markdown + PROBE_SUFFIX, resolver)
    except LabError as error:
        return LabError(path, error.line - PROBE_PREFIX.count("\n"), error.cause)
    return None if lab.steps[-1].id == "end" else LabError(path, 1, "A block is never closed.")


def abbreviate_text(text: str) -> str:
    """`text` on one short line, with no control character that a terminal would act on."""
    line = "".join(filter(str.isprintable, " ".join(text.split())))
    return line if len(line) <= 60 else f"{line[:59]}…"
