"""Parses course.yml, which holds the settings of a whole site."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePath, PurePosixPath

from framelab.errors import LabError, format_suggestion
from framelab.labs.model import Asset, Block, get_slug
from framelab.labs.references import FileResolver, ReferenceCollector
from framelab.labs.yaml_settings import SettingValue, parse_settings

COURSE_FILE = "course.yml"
# Notepad appends `.txt`, which Windows then hides.
COURSE_FILE_NAME = re.compile(r"course\.ya?ml(\.txt)?", re.IGNORECASE)
KEYS = ("title", "description", "language", "logo", "units", "packages")
UNIT_KEYS = ("title", "labs")
UNIT_FORMAT = "a list of units, each with `- title:` and an indented `labs:`"
LOGO_SUFFIXES = (".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".ico")
MAX_LOGO_BYTES = 1_000_000
# YAML reads a key that is indented under a line of text as more of that text.
INDENTED_KEY = re.compile(rf"\n[ \t]+({'|'.join(KEYS + UNIT_KEYS)}):", re.IGNORECASE)


@dataclass(frozen=True)
class Unit:
    title: str
    slugs: list[str]


@dataclass
class CourseSettings:
    path: PurePath = field(default=PurePath(COURSE_FILE))
    title: str = ""
    description: str = ""
    language: Block | None = None
    logo: Asset | None = None
    units: list[Unit] = field(default_factory=list)
    packages: list[Block] = field(default_factory=list)
    """The playground's, in addition to those of the labs."""

    def get_lab_index(self, slug: str) -> int:
        """The index of `slug` among the labs of all units, or their count if it is in none."""
        slugs = [*unit.slugs for unit in self.units]
        return slugs.index(slug) if slug in slugs else len(slugs)


def select_course_file(paths: Sequence[PurePath]) -> PurePath | None:
    """Return the course file among `paths`, in any letter case, and also as course.yaml."""
    matches = [path for path in paths if COURSE_FILE_NAME.fullmatch(path.name)]
    if len(matches) > 1:
        cause = f"{matches[0].name} also holds the course's settings. Keep one of the two files."
        raise LabError(matches[1], 1, cause)
    if matches and matches[0].suffix.lower() == ".txt":
        raise LabError(matches[0], 1, f"Remove `.txt` from this file's name: it is {COURSE_FILE}.")
    return matches[0] if matches else None


def parse_course_file(
    path: PurePath, text: str, resolver: FileResolver, lab_paths: Sequence[PurePath]
) -> CourseSettings:
    """`text` has LF line endings. `lab_paths` are the labs that a unit can name."""
    # An author who knows front matter closes the file with `---`, which starts a second document.
    source = re.sub(r"\n---\s*\Z", "\n", text)
    settings = CourseSettings(path)
    for key, value in parse_settings(path, source, KEYS, "the file").items():
        match key:
            case "title":
                settings.title = _parse_text(value, source)
            case "description":
                settings.description = _parse_text(value, source)
            case "language":
                settings.language = value.get_scalar()
            case "logo":
                settings.logo = _load_logo(value, resolver)
            case "units":
                settings.units = _parse_units(value, source, lab_paths)
            case "packages":
                settings.packages = value.parse_packages()
    return settings


def _parse_text(value: SettingValue, source: str) -> str:
    text = " ".join(value.get_scalar().text.split())
    start, end = value.node.start_mark.index, value.node.end_mark.index
    if key := INDENTED_KEY.search(source, start, end):
        cause = f"`{key[1]}:` is read as part of `{value.key}`. Indent it as far as `{value.key}`."
        raise LabError(value.path, source.count("\n", 0, key.end()) + 1, cause)
    return text


def _load_logo(value: SettingValue, resolver: FileResolver) -> Asset:
    name = value.get_scalar()
    if "://" in name.text or PurePosixPath(name.text).suffix.lower() not in LOGO_SUFFIXES:
        raise value.create_error(f"an image file in the labs folder ({', '.join(LOGO_SUFFIXES)})")
    logo = ReferenceCollector(value.path, resolver).load_asset(name)
    if len(logo.content) > MAX_LOGO_BYTES:
        cause = f"Every page loads the logo, so its limit is {MAX_LOGO_BYTES:,} bytes."
        raise LabError(value.path, value.line, f"{cause} `{logo.name}` has {len(logo.content):,}.")
    return logo


def _parse_units(value: SettingValue, source: str, lab_paths: Sequence[PurePath]) -> list[Unit]:
    units = []
    lines_by_slug: dict[str, int] = {}
    for item in value.list_items():
        entries = item.parse_mapping(UNIT_KEYS, UNIT_FORMAT)
        if missing_key := next((key for key in UNIT_KEYS if key not in entries), None):
            cause = f"This unit has no `{missing_key}`. `units` takes {UNIT_FORMAT}."
            raise LabError(item.path, item.line, cause)
        unit = Unit(_parse_text(entries["title"], source), [])
        for lab_item in entries["labs"].list_items():
            slug = _find_slug(lab_item, lab_paths)
            if slug in lines_by_slug:
                cause = f"`{slug}` is already listed on line {lines_by_slug[slug]}."
                raise LabError(item.path, lab_item.line, f"{cause} List each lab once.")
            lines_by_slug[slug] = lab_item.line
            unit.slugs.append(slug)
        units.append(unit)
    return units


def _find_slug(value: SettingValue, lab_paths: Sequence[PurePath]) -> str:
    name = value.get_scalar().text
    key = unicodedata.normalize("NFC", name).removeprefix("./").strip("/").casefold()
    for path in lab_paths:
        if key in (get_slug(path).casefold(), (get_slug(path) + path.suffix).casefold()):
            return get_slug(path)
    if not name:
        raise LabError(value.path, value.line, "This item of `labs` is empty. Name a lab's file.")
    slugs = [get_slug(path) for path in lab_paths]
    advice = format_suggestion(name, slugs) or f" The labs are: {', '.join(slugs) or 'none'}."
    if "," in name:
        advice = " A list needs brackets, as in `labs: [first-lab, second-lab]`."
    raise LabError(value.path, value.line, f"There is no lab `{name}`.{advice}")
