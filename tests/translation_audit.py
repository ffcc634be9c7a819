"""Finds the words of a message that no catalog could translate."""

import re
from functools import cache

from framelab.core import i18n
from framelab.i18n.language import list_source_messages
from framelab.i18n.shipped import list_forms


class TranslationAudit:
    """Records each gettext result. The text stays English, so other assertions still apply."""

    def __init__(self, monkeypatch):
        self._calls = []
        fill_placeholders = i18n.fill_placeholders

        def record_call(template, values):
            result = fill_placeholders(template, values)
            self._calls.append((template, values, result))
            return result

        monkeypatch.setattr(i18n, "fill_placeholders", record_call)

    def find_untranslated_words(self, text):
        """The words of `text` outside catalog messages, and those of phrases in placeholders."""
        templates = _list_templates()
        calls = [call for call in self._calls if call[0] in templates and call[2] in text]
        results = sorted((result for _, _, result in calls), key=len, reverse=True)

        def remove_translations(fragment):
            for result in results:
                fragment = fragment.replace(result, "|")
            return fragment

        words = set(re.findall(r"[A-Za-z]+", remove_translations(text)))
        for template, values, _ in calls:
            # `error` is Python's own message. Code and quoted text are never translated.
            for name in set(re.findall(i18n.PLACEHOLDER_PATTERN, _remove_code(template))) - {
                "error"
            }:
                value = _remove_code(remove_translations(str(values.get(name, ""))))
                words.update(" ".join(re.findall(r"[A-Za-z]+(?: [A-Za-z]+)+", value)).split())
        return words


@cache
def _list_templates():
    return {form for message in list_source_messages().values() for form in list_forms(message.id)}


def _remove_code(text):
    return re.sub(r'`[^`]*`|"[^"]*"', "|", text)
