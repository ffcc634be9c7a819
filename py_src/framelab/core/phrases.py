"""Formats the lists and integers inside a message, in the installed catalog's language."""

from collections.abc import Sequence

from framelab.core.i18n import gettext, pgettext


def join_with_and(items: Sequence[str]) -> str:
    *first, last = items
    return gettext("{items} and {last}", items=", ".join(first), last=last) if first else last


def join_with_or(items: Sequence[str]) -> str:
    *first, last = items
    return gettext("{items} or {last}", items=", ".join(first), last=last) if first else last


def format_integer(value: int) -> str:
    """For a count. A program's own numbers keep Python's notation in every language."""
    return f"{value:,}".replace(",", pgettext("thousands separator", ","))
