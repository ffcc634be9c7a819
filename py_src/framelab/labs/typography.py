"""Normalizes the characters that word processors and web pages insert into a lab's syntax."""

import re

# These two are the contents of a regex character class.
ZERO_WIDTH = "\u00ad\u200b-\u200f\u2060\ufeff"
TYPOGRAPHIC_DASHES = "\u2010-\u2015\u2212"


def normalize_spaces(text: str) -> str:
    """Remove zero-width characters, and replace no-break and other Unicode spaces with U+0020."""
    return re.sub(r"[^\S \t\n]", " ", re.sub(f"[{ZERO_WIDTH}]", "", text))
