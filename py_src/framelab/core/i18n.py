"""Translates the text that students read. See docs/languages.md.

The message arguments of each function must be string literals, which i18n/extraction.py extracts.
The stage installs its catalog after its imports, so call these in functions, not at module level.
"""

import json
import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any

PLACEHOLDER_PATTERN = r"\{([A-Za-z_]\w*)\}"
CONTEXT_SEPARATOR = "\x04"
# A catalog lists the plural form of counts below twice this. Larger counts repeat the last half.
PLURAL_PERIOD = 100


def fill_placeholders(text: str, values: Mapping[str, object]) -> str:
    """Braces around a name that `values` lacks are literal, as in a quoted f-string."""
    if not values:
        return text
    return re.sub(PLACEHOLDER_PATTERN, lambda match: str(values.get(match[1], match[0])), text)


class Translator:
    """Reads the JSON that i18n/language.py compiles.

    The stage cannot use the `gettext` module, which is not in the library that it starts with.
    """

    def __init__(self, catalog_json: str = '{"messages": {}}') -> None:
        self._catalog_json = catalog_json

    @cached_property
    def _catalog(self) -> Any:
        return json.loads(self._catalog_json)

    def translate(self, message: str, context: str | None = None) -> str:
        key = f"{context}{CONTEXT_SEPARATOR}{message}" if context else message
        translation = self._catalog["messages"].get(key)
        return translation if isinstance(translation, str) else message

    def translate_plural(self, singular: str, plural: str, count: float) -> str:
        # A Plural-Forms expression is defined only for natural numbers.
        selector = abs(int(count)) if count % 1 == 0 else 2
        forms = self._catalog["messages"].get(singular)
        if not isinstance(forms, list):
            return singular if selector == 1 else plural
        table_index = min(selector, PLURAL_PERIOD + selector % PLURAL_PERIOD)
        return str(forms[self._catalog["pluralIndexes"][table_index]])


_translator = Translator()


def install_catalog(catalog_json: str) -> None:
    global _translator
    _translator = Translator(catalog_json)


def gettext(message: str, /, **values: object) -> str:
    return fill_placeholders(_translator.translate(message), values)


def pgettext(context: str, message: str, /, **values: object) -> str:
    """`context` distinguishes messages that are the same only in English."""
    return fill_placeholders(_translator.translate(message, context), values)


def ngettext(singular: str, plural: str, count: float, /, **values: object) -> str:
    """`{count}` defaults to `count`."""
    text = _translator.translate_plural(singular, plural, count)
    return fill_placeholders(text, {"count": count, **values})


def gettext_noop(message: str, /) -> str:
    """Mark a module-level constant for extraction. Pass it to `gettext` where it is used."""
    return message
