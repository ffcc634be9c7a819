"""Parses a number as a student types it, as site/src/features/questions/number-input.ts does."""

import math
import re
import unicodedata
from dataclasses import dataclass

NUMBER = re.compile(
    r"([-+]?) ?([.,]?\d(?:[\d.,]|[ '](?=\d))*)(e[-+]?\d+)? ?(.*)", re.ASCII | re.IGNORECASE
)
DECIMAL = re.compile(r"\d+[.,]?|\d*[.,]\d+")
GROUPED = re.compile(r"([1-9]\d{0,2}([ '.,])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")
ASCII_REPLACEMENTS = str.maketrans(
    dict.fromkeys("\u00ad\u200b\ufeff", "")
    | {chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0xFF01, 0xFF5F)}
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-")
    | dict.fromkeys("‘’‚‛‹›´", "'")
    | dict.fromkeys("“”„‟«»", '"')
)


@dataclass(frozen=True)
class TypedNumber:
    unit: str
    value: float
    grouped_value: float | None = None
    """The value if the separator of `1,000` or `1.000` groups thousands."""


def normalize_typography(text: str) -> str:
    """Replace the characters that keyboards and word processors substitute for ASCII."""
    return unicodedata.normalize("NFC", " ".join(text.translate(ASCII_REPLACEMENTS).split()))


def normalize_unit(unit: str) -> str:
    """Letter case is kept, as mW is not MW."""
    return re.sub(r" |\^|\*\*", "", normalize_typography(unicodedata.normalize("NFKC", unit)))


def parse_typed_number(text: str) -> TypedNumber | None:
    if not (match := NUMBER.fullmatch(normalize_typography(text))):
        return None
    sign, digits, exponent, unit = match.groups("")
    mantissas = [digits.replace(",", ".")] if DECIMAL.fullmatch(digits) else []
    if grouped := GROUPED.fullmatch(digits):
        mantissas.append(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}")
    values = [float(sign + mantissa + exponent) for mantissa in mantissas]
    if not values or not math.isfinite(values[0]):
        return None
    return TypedNumber(normalize_unit(unit), *values)
