"""Loads a site's language from the shipped catalogs and the .po files beside the labs."""

from functools import cache, lru_cache
from pathlib import Path

from babel.messages import Catalog

from framelab.builder.text import read_text
from framelab.errors import FramelabError, LabError
from framelab.i18n.language import (
    SOURCE_LANGUAGE,
    Language,
    compile_language,
    list_fallback_tags,
    normalize_tag,
)
from framelab.i18n.po_file import parse_po_file
from framelab.i18n.shipped import SHIPPED_LANGUAGES, read_shipped_catalogs

MAX_PO_BYTES = 5_000_000

# `framelab serve` loads the language again after every change to a lab.
_read_shipped_catalogs = cache(read_shipped_catalogs)
_parse_po_file = lru_cache(maxsize=4)(parse_po_file)


def find_po_file(tag: str, directory: Path) -> Path | None:
    """Accepts any letter case, and `pt_BR.po`, as translation editors name it."""
    name = f"{tag}.po".lower()
    paths = sorted(
        path for path in directory.glob("*") if path.name.lower().replace("_", "-") == name
    )
    if len(paths) > 1:
        raise LabError(paths[1], 1, f"{paths[0].name} is also for `{tag}`. Keep one of the two.")
    return paths[0] if paths else None


def read_po_file(path: Path, tag: str) -> Catalog:
    return _parse_po_file(path, read_text(path, MAX_PO_BYTES), tag.replace("-", "_"))


def load_catalogs(tag: str, directory: Path) -> list[Catalog]:
    """From the lowest priority: the shipped catalogs, `de.po`, then `de-AT.po`."""
    tags = list_fallback_tags(tag)
    catalogs = list(_read_shipped_catalogs(tags[0]).values())
    for fallback_tag in tags:
        if path := find_po_file(fallback_tag, directory):
            catalogs.append(read_po_file(path, fallback_tag))
    return catalogs


def load_language(language_code: str, directory: Path) -> Language:
    """Raises LabError for an invalid .po file, and FramelabError for an unknown language."""
    tag = normalize_tag(language_code)
    catalogs = load_catalogs(tag, directory)
    if not catalogs and list_fallback_tags(tag)[0] != SOURCE_LANGUAGE:
        known_tags = ", ".join(
            f"`{name}`" for name in sorted([SOURCE_LANGUAGE, *SHIPPED_LANGUAGES])
        )
        raise FramelabError(
            f"There is no translation for the language `{tag}`. Framelab has {known_tags}. "
            f"To add one, run `framelab translate {tag}` on the labs' folder, and fill in {tag}.po."
        )
    return compile_language(tag, catalogs)
