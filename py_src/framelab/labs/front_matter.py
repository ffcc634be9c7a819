"""The settings between the `---` lines at the top of a lab."""

import re
from pathlib import PurePath

from framelab.errors import LabError
from framelab.labs.model import Settings
from framelab.labs.typography import TYPOGRAPHIC_DASHES, ZERO_WIDTH
from framelab.labs.yaml_settings import SettingValue, parse_settings

KEYS = (
    *("order", "summary", "minutes", "picture", "files", "packages", "network"),
    *("solutions", "starters"),
)
MAX_YAML_LENGTH = 20_000
# Word processors replace `---` with one or two long dashes, and `...` with an ellipsis.
DASHES = rf"(?:---|-{{0,2}}[{TYPOGRAPHIC_DASHES}][-{TYPOGRAPHIC_DASHES}]{{0,2}})"
DELIMITER = re.compile(rf"\s*(?:{DASHES}-*|--|[+*_=]{{3,}})\s*")
OPENING = re.compile(rf"[\s{ZERO_WIDTH}]*{DASHES}(?:[^\S\n]|[{ZERO_WIDTH}])*\n")
CLOSING = re.compile(rf"^[{ZERO_WIDTH}]*({DASHES}|\.\.\.|…)([^\S\n]|[{ZERO_WIDTH}])*$", re.M)
# An origin is inserted into the stage's CSP, so only these characters are allowed.
ORIGIN = re.compile(r"((?:https?|wss?)://)?((?:\*\.)?[a-z0-9-]+(?:\.[a-z0-9-]+)*(?::\d{1,5})?)/?")


def split_front_matter(path: PurePath, text: str) -> tuple[Settings, str]:
    """Return the settings, and `text` with the front matter blanked to preserve line numbers."""
    opening = OPENING.match(text)
    if not opening:
        return Settings(), text
    first_line = opening.group().count("\n")
    closing = CLOSING.search(text, opening.end(), opening.end() + MAX_YAML_LENGTH)
    if not closing:
        cause = f"The front matter needs a closing `---`, within {MAX_YAML_LENGTH:,} characters."
        raise LabError(path, first_line, cause)
    source = "\n" * first_line + text[opening.end() : closing.start()]
    settings = Settings()
    for key, value in parse_settings(path, source, KEYS, "the front matter").items():
        _apply_setting(settings, key, value)
    return settings, "\n" * source.count("\n") + text[closing.end() :]


def _parse_origin(value: SettingValue) -> str:
    scheme, host = value.match_pattern(ORIGIN, "hosts with no path, as in `[example.org]`").groups()
    return f"{scheme or 'https://'}{host}"


def _apply_setting(settings: Settings, key: str, value: SettingValue) -> None:
    match key:
        case "order":
            settings.order = float(value.match_pattern(r"-?\d{1,9}(\.\d+)?", "a number")[0])
        case "minutes":
            settings.minutes = int(value.match_pattern(r"\d{1,4}", "a whole number")[0])
        case "summary":
            settings.summary = value.get_scalar().text
            if re.search(r"\bsolutions: hidden\b", settings.summary, re.IGNORECASE):
                cause = "`solutions: hidden` is read as part of `summary`. Start it at the margin."
                raise LabError(value.path, value.line, cause)
        case "picture":
            settings.picture = value.get_scalar()
        case "files":
            settings.files = [item.get_scalar() for item in value.list_items()]
        case "packages":
            settings.packages = value.parse_packages()
        case "network":
            settings.network = [_parse_origin(item) for item in value.list_items()]
        case "solutions":
            choice = value.match_pattern("hidden|shown", "`hidden` or `shown`")
            settings.hide_solutions = choice[0] == "hidden"
        case "starters":
            settings.has_public_starters = bool(value.match_pattern("public", "only `public`"))
