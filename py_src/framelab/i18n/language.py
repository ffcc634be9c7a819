"""Merges a language's catalogs, and compiles them for the page and the stage."""

import json
import re
from dataclasses import dataclass, field
from functools import cache

from babel.messages import Catalog, Message

from framelab.core.i18n import CONTEXT_SEPARATOR, PLURAL_PERIOD, Translator
from framelab.errors import FramelabError
from framelab.i18n.po_file import SAMPLE_COUNTS, get_plural_rule, is_translated
from framelab.i18n.shipped import (
    SHIPPED_LANGUAGES,
    MessageKey,
    get_key,
    list_forms,
    read_shipped_catalogs,
)

SOURCE_LANGUAGE = "en"
# The part of BCP 47 that `Intl` always accepts: a language, a script and a region.
LANGUAGE_TAG = re.compile(r"([a-z]{2,3})(?:[-_]([a-z]{4}))?(?:[-_]([a-z]{2}|[0-9]{3}))?")
# The prefixes of the source paths whose messages each catalog needs.
STAGE_SOURCES = tuple(f"py_src/framelab/{name}/" for name in ("core", "stage", "libraries"))
STAGE_SOURCES += ("site/src/stage/",)

type Translations = dict[MessageKey, str | list[str]]


@dataclass(frozen=True)
class Language:
    """Each catalog is JSON, or None if it has no translation."""

    tag: str = SOURCE_LANGUAGE
    page_catalog: str | None = None
    stage_catalog: str | None = None
    translator: Translator = field(default_factory=Translator)
    """For the text that the builder writes."""


ENGLISH = Language()


def normalize_tag(text: str) -> str:
    """`pt_br` is `pt-BR`."""
    if not (match := LANGUAGE_TAG.fullmatch(text.lower())):
        raise FramelabError(f"`{text}` is not a language code, such as `es`, `de-AT` or `zh-Hant`.")
    language, script, region = match.groups("")
    return "-".join(filter(None, [language, script.title(), region.upper()]))


def list_fallback_tags(tag: str) -> list[str]:
    """From the least specific: `de-AT` gives `de` and `de-AT`."""
    subtags = tag.split("-")
    return ["-".join(subtags[: index + 1]) for index in range(len(subtags))]


@cache
def list_source_messages() -> dict[MessageKey, Message]:
    """Every message, untranslated. Tests keep each shipped language complete, so any lists them."""
    messages: dict[MessageKey, Message] = {}
    for catalog in read_shipped_catalogs(SHIPPED_LANGUAGES[0]).values():
        for message in filter(lambda message: message.id, catalog):
            entry = Message(message.id, context=message.context)
            messages.setdefault(get_key(message), entry).locations += message.locations
    return messages


def merge_catalogs(catalogs: list[Catalog], plural_catalog: Catalog) -> Translations:
    """A later catalog overrides an earlier one. Plurals follow the rule of `plural_catalog`."""
    rule = get_plural_rule(plural_catalog)
    sample_counts = [
        next((count for count in SAMPLE_COUNTS if rule(count) == index), 2)
        for index in range(plural_catalog.num_plurals)
    ]
    translations: Translations = {}
    for catalog in catalogs:
        has_same_rule = catalog.plural_forms == plural_catalog.plural_forms
        indexes = list(map(get_plural_rule(catalog), sample_counts))
        for message in filter(is_translated, catalog):
            source = list_source_messages().get(get_key(message))
            if not source or source.id != message.id:
                continue
            forms = list_forms(message.string)
            if message.pluralizable and not has_same_rule:
                forms = [forms[index] for index in indexes]
            translations[get_key(message)] = forms if message.pluralizable else forms[0]
    return translations


def compile_language(tag: str, catalogs: list[Catalog]) -> Language:
    if not catalogs:
        return Language(tag)
    # A file that corrects a few singular messages need not have a header.
    plural_catalog = max(
        reversed(catalogs),
        key=lambda catalog: any(each.pluralizable and is_translated(each) for each in catalog),
    )
    translations = merge_catalogs(catalogs, plural_catalog)
    page_keys, stage_keys = set(), set()
    for key in translations:
        for path, _line in list_source_messages()[key].locations:
            if path.startswith(STAGE_SOURCES):
                stage_keys.add(key)
            elif path.startswith("site/"):
                page_keys.add(key)

    def serialize_messages(keys: set[MessageKey]) -> str:
        return _serialize_catalog(
            {key: text for key, text in translations.items() if key in keys}, plural_catalog
        )

    return Language(
        tag,
        serialize_messages(page_keys) if page_keys else None,
        serialize_messages(stage_keys) if stage_keys else None,
        Translator(serialize_messages(set(translations))),
    )


def _serialize_catalog(translations: Translations, plural_catalog: Catalog) -> str:
    """core/i18n.py and site/src/i18n/index.ts read this."""
    catalog = {
        "pluralForms": plural_catalog.plural_forms,
        "pluralIndexes": list(map(get_plural_rule(plural_catalog), range(2 * PLURAL_PERIOD))),
        "messages": {
            CONTEXT_SEPARATOR.join(filter(None, key)): text for key, text in translations.items()
        },
    }
    return json.dumps(catalog, separators=(",", ":"))
