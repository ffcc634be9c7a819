"""Validates CSS colors. `addColorStop` raises on an invalid one, so that call is not queued."""

import re
from functools import cache

from framelab.stage.platform.browser import host

MAX_CACHED_COLORS = 4096

valid_colors: set[str] = set()


@cache
def _compile_common_color_pattern() -> re.Pattern[str]:
    number = r"-?[0-9]+(?:\.[0-9]+)?"
    return re.compile(
        rf"#[0-9a-fA-F]{{6}}|rgba?\({number}(?:, ?{number}){{2,3}}\)"
        rf"|hsla?\({number}, ?{number}%, ?{number}%(?:, ?{number})?\)"
    )


def is_valid_color(text: str) -> bool:
    if not (_compile_common_color_pattern().fullmatch(text) or host.isColor(text)):
        return False
    if len(valid_colors) >= MAX_CACHED_COLORS:
        valid_colors.clear()
    valid_colors.add(text)
    return True
