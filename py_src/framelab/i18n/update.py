"""`python -m framelab.i18n.update [AREA...]` updates the shipped catalogs from the sources."""

import sys
from pathlib import Path

from babel.messages import Catalog

from framelab.i18n.extraction import extract_catalogs
from framelab.i18n.shipped import (
    SHIPPED_LANGUAGES,
    format_catalog,
    get_key,
    get_shipped_path,
    read_shipped_catalogs,
)
from framelab.toolchain import CHECKOUT_DIRECTORY

COMMENT = "Translated by a language model, and not yet reviewed by a native speaker."
# Babel adds a Spanish form for exact millions, which no count here reaches.
PLURAL_FORMS = "nplurals=2; plural=(n != 1);"


def render_catalogs(templates: dict[str, Catalog], language: str) -> dict[Path, str]:
    """The up-to-date text of each catalog. It is empty if the area no longer has messages."""
    existing = read_shipped_catalogs(language)
    shared = {
        get_key(message): message
        for catalog in existing.values()
        for message in catalog
        if message.id and any(message.string or "")
    }
    texts = {get_shipped_path(language, area): "" for area in existing}
    for area, template in templates.items():
        own = {get_key(each): each for each in existing.get(area, []) if any(each.string or "")}
        catalog = Catalog(language)
        catalog.mime_headers = [("Plural-Forms", PLURAL_FORMS)]
        for message in filter(lambda message: message.id, template):
            entry = catalog.add(message.id, context=message.context, locations=message.locations)
            previous = own.get(get_key(message)) or shared.get(get_key(message))
            if previous and previous.id == message.id:
                entry.string, entry.flags = previous.string, previous.flags
                entry.user_comments = previous.user_comments
        texts[get_shipped_path(language, area)] = format_catalog(catalog, COMMENT)
    return texts


def update_catalogs(areas: list[str]) -> None:
    """Update every area if `areas` is empty."""
    templates = extract_catalogs(CHECKOUT_DIRECTORY)
    for language in SHIPPED_LANGUAGES:
        for path, text in render_catalogs(templates, language).items():
            if areas and path.stem not in areas:
                continue
            if text:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text, encoding="utf-8", newline="\n")
            else:
                path.unlink()


if __name__ == "__main__":
    update_catalogs(sys.argv[1:])
