"""The .po file in which a teacher adds or corrects a language."""

from babel.messages import Catalog

from framelab.i18n.language import list_source_messages, merge_catalogs
from framelab.i18n.po_file import SAMPLE_COUNTS, get_plural_rule
from framelab.i18n.shipped import get_key, list_forms

COMMENT = """Framelab's text. Write each translation after `msgstr`, between straight quotes.
Keep {placeholders} and `code` as they are. An empty msgstr keeps Framelab's own text."""


def _describe_plural_forms(catalog: Catalog) -> list[str]:
    rule = get_plural_rule(catalog)
    counts_by_form = (
        [str(count) for count in SAMPLE_COUNTS if rule(count) == index]
        for index in range(catalog.num_plurals)
    )
    return [
        f"msgstr[{index}] is for counts such as {', '.join(counts[:4])}"
        for index, counts in enumerate(counts_by_form)
    ]


def create_teacher_catalog(tag: str, fallbacks: list[Catalog], existing: Catalog | None) -> Catalog:
    """Every message, with the translation in `existing` or else in `fallbacks`.

    An entry of `existing` that Framelab no longer uses becomes obsolete, and is not lost.
    """
    catalog = Catalog()
    catalog.locale = tag.replace("-", "_")
    previous = {get_key(message): message for message in existing or [] if message.id}
    if existing is not None:
        catalog.mime_headers = existing.mime_headers
        catalog.obsolete.update(existing.obsolete)
    plural_comments = _describe_plural_forms(catalog)
    inherited = merge_catalogs(fallbacks, catalog)
    for key, source in list_source_messages().items():
        entry = catalog.add(source.id, context=source.context, locations=source.locations)
        entry.string = inherited.get(key, entry.string)
        entry.auto_comments = plural_comments if entry.pluralizable else []
        if key in previous and previous[key].id == source.id:
            message = previous.pop(key)
            entry.flags, entry.user_comments = message.flags, message.user_comments
            if any(list_forms(message.string)):
                entry.string = message.string
    for message in previous.values():
        if any(list_forms(message.string)):
            catalog.obsolete[catalog._key_for(message.id, message.context)] = message
    return catalog
