"""The catalogs that ship with Framelab: `locales/<language>/<area>.po`."""

from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.pofile import read_po, write_po

from framelab.toolchain import PACKAGE_DIRECTORY

LOCALES_DIRECTORY = PACKAGE_DIRECTORY / "locales"
SHIPPED_LANGUAGES = ("de", "es")

type MessageKey = tuple[str | None, str]
"""The context, and the singular message."""


def list_forms(text: object) -> list[str]:
    """Babel stores a plural message's `id` and `string` as sequences, and others as strings."""
    return list(text) if isinstance(text, list | tuple) else [str(text or "")]


def get_key(message: Message) -> MessageKey:
    return message.context, list_forms(message.id)[0]


def read_shipped_catalogs(language: str) -> dict[str, Catalog]:
    """By area."""
    paths = sorted((LOCALES_DIRECTORY / language).glob("*.po"))
    return {path.stem: read_po(BytesIO(path.read_bytes()), abort_invalid=True) for path in paths}


def get_shipped_path(language: str, area: str) -> Path:
    return LOCALES_DIRECTORY / language / f"{area}.po"


def format_catalog(catalog: Catalog, comment: str) -> str:
    """Omits dates and line numbers, so that the text changes only when a message does."""
    for message in catalog:
        # Babel infers these from any `%` or brace, and editors would then apply Python's rules.
        message.flags -= {"python-format", "python-brace-format"}
    body = BytesIO()
    write_po(body, catalog, width=0, omit_header=True, sort_output=True, include_lineno=False)
    headers = {
        "Language": catalog.locale_identifier,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": catalog.plural_forms,
    }
    lines = [f"# {line}" for line in comment.splitlines()] + ['msgid ""', 'msgstr ""']
    lines += [f'"{name}: {value}\\n"' for name, value in headers.items()]
    return "\n".join([*lines, "", body.getvalue().decode().rstrip(), ""])
