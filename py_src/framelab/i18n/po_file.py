"""Parses and validates one .po file."""

import re
from collections.abc import Callable
from gettext import c2py
from pathlib import PurePath

from babel.messages import Catalog, Message
from babel.messages.pofile import PoFileError, PoFileParser

from framelab.core.i18n import PLACEHOLDER_PATTERN, PLURAL_PERIOD
from framelab.errors import LabError
from framelab.i18n.shipped import get_key, list_forms

# Babel drops a line's first and last characters without checking that they are quotes.
VALID_LINE = re.compile(
    r'|#.*|(?:(?:msgctxt|msgid|msgid_plural|msgstr|msgstr\[\d{1,2}\]) +)?"(?:[^"\\]|\\["\\nrt])*"'
)
# The operators that Python and JavaScript evaluate alike.
PLURAL_EXPRESSION = re.compile(r"[n0-9%=!<>&|?:() ]+")
MAX_PLURAL_FORMS = 6
# Some languages have a form only for millions.
SAMPLE_COUNTS = (*range(2 * PLURAL_PERIOD), 1_000_000)
CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0a-\x1f]")


class _StrictCatalog(Catalog):
    """Reports the entries that Babel would merge, or fail on without a line number."""

    path: PurePath
    header_line = 1

    def __setitem__(self, message_id: str | tuple[str, ...] | list[str], message: Message) -> None:
        line = message.lineno or 1
        if previous := self.get(message_id, message.context):
            raise LabError(self.path, line, f"This msgid is already on line {previous.lineno}.")
        try:
            super().__setitem__(message_id, message)
        except ValueError as error:
            raise LabError(self.path, line, f"The header has an invalid value: {error}") from None
        if not message_id:
            self.header_line = line
            self._validate_plural_forms()

    def _validate_plural_forms(self) -> None:
        try:
            indexes = set(map(c2py(self.plural_expr), SAMPLE_COUNTS))
        except ValueError, ZeroDivisionError:
            indexes = set()
        if not (
            indexes
            and PLURAL_EXPRESSION.fullmatch(self.plural_expr)
            and max(indexes) < self.num_plurals <= MAX_PLURAL_FORMS
        ):
            raise LabError(
                self.path,
                self.header_line,
                f"The header's Plural-Forms, `{self.plural_forms}`, is invalid. `plural` must be "
                f"an expression in `n` that is below `nplurals`, which is 1 to {MAX_PLURAL_FORMS}.",
            )


def get_plural_rule(catalog: Catalog) -> Callable[[int], int]:
    """The function from a count to the index of its form."""
    return c2py(catalog.plural_expr)


def is_translated(message: Message) -> bool:
    """As in gettext, a fuzzy entry is a suggestion, and is not used."""
    return (
        bool(message.id) and not message.fuzzy and bool("".join(list_forms(message.string)).strip())
    )


def parse_po_file(path: PurePath, text: str, locale: str) -> Catalog:
    """`locale` supplies the plural rule if the header has none. Raises LabError."""
    lines = [line.strip() for line in text.split("\n")]
    _validate_syntax(path, lines)
    catalog = _StrictCatalog()
    catalog.path, catalog.locale = path, locale
    try:
        PoFileParser(catalog, abort_invalid=True).parse(lines)
    except PoFileError as error:
        cause = str(error).rpartition(" on ")[0]
        raise LabError(path, error.lineno + 1, f"This entry is invalid: {cause}.") from None
    for message in filter(is_translated, catalog):
        if mismatch := _find_mismatch(message, catalog):
            raise LabError(path, message.lineno or 1, mismatch)
    return catalog


def _validate_syntax(path: PurePath, lines: list[str]) -> None:
    previous_keyword = ""
    for line_number, line in enumerate(lines, 1):
        if not VALID_LINE.fullmatch(line):
            raise LabError(
                path,
                line_number,
                'This line is not valid in a .po file. Write it as `msgstr "text"`, with straight '
                'quotes, and write a quote inside the text as `\\"` and a backslash as `\\\\`.',
            )
        if not line.startswith("msg"):
            continue
        keyword = line.split()[0]
        if keyword not in ("msgctxt", "msgid") and previous_keyword != _get_predecessor(keyword):
            raise LabError(
                path,
                line_number,
                f"This {keyword} is out of order: it must follow a {_get_predecessor(keyword)}.",
            )
        previous_keyword = keyword


def _get_predecessor(keyword: str) -> str:
    """The keyword that precedes `keyword` in an entry. Babel ignores a misplaced translation."""
    if keyword in ("msgstr", "msgid_plural"):
        return "msgid"
    index = int(keyword.removeprefix("msgstr[").removesuffix("]"))
    return f"msgstr[{index - 1}]" if index else "msgid_plural"


def _find_mismatch(message: Message, catalog: Catalog) -> str | None:
    expected = _find_placeholders(" ".join(list_forms(message.id)))
    for index, form in enumerate(list_forms(message.string)):
        keyword = f"msgstr[{index}]" if message.pluralizable else "msgstr"
        subject = f"The {keyword} of “{get_key(message)[1]}”"
        actual = _find_placeholders(form)
        missing = expected - actual
        if not form.strip():
            return f"{subject} is empty. Plural-Forms asks for {catalog.num_plurals} forms."
        if CONTROL_CHARACTER.search(form):
            return f"{subject} has a line break or another control character. Remove it."
        if unknown := actual - expected:
            return f"{subject} has {min(unknown)}, which its msgid lacks. Do not translate it."
        # A form for one or two counts may spell the number out.
        if message.pluralizable and "{count}" in missing:
            rule = get_plural_rule(catalog)
            if sum(rule(count) == index for count in SAMPLE_COUNTS) <= 2:
                missing.remove("{count}")
        if missing:
            return f"{subject} lacks the placeholder {min(missing)}."
    return None


def _find_placeholders(text: str) -> set[str]:
    return {match[0] for match in re.finditer(PLACEHOLDER_PATTERN, text)}
