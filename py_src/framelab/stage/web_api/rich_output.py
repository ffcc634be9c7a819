"""Shows a value in its richest form, by the methods that Jupyter's libraries already have."""

import binascii
import io
from collections.abc import Callable
from typing import Any

from framelab.core.i18n import gettext

# site/src/protocol/messages.ts has the same limit.
MAX_CONTENT_LENGTH = 8_000_000
MAX_DESCRIPTION_LENGTH = 200
# In order of preference. Images come first, as the page removes scripts and styles from HTML.
METHODS_BY_FORMAT = {
    "image/svg+xml": "_repr_svg_",
    "image/png": "_repr_png_",
    "image/jpeg": "_repr_jpeg_",
    "text/html": "_repr_html_",
}

type Report = dict[str, Any]


def create_display(send_report: Callable[[Report], None]) -> Callable[..., None]:
    def display(*values: object) -> None:
        """Show each value in the output: as a picture or a table if it has one, or else as text."""
        for value in values:
            if report := create_display_report(value):
                send_report(report)
            else:
                print(repr(value))

    return display


def create_display_report(value: object) -> Report | None:
    """Return None if `value` has no rich form."""
    rich_form = _find_rich_form(value)
    if not rich_form:
        return None
    media_type, content = rich_form
    name = type(value).__name__
    if isinstance(content, bytes | bytearray) and media_type in ("image/png", "image/jpeg"):
        content = binascii.b2a_base64(content, newline=False).decode()
    elif not isinstance(content, str):
        method = METHODS_BY_FORMAT[media_type]
        raise TypeError(
            gettext(
                "{method}() returned {type}, not text",
                method=f"{name}.{method}",
                type=type(content).__name__,
            )
        )
    if len(content) > MAX_CONTENT_LENGTH:
        limit = MAX_CONTENT_LENGTH // 10**6
        raise ValueError(
            gettext(
                "This {type} is too large to display: the limit is {limit} MB",
                type=name,
                limit=limit,
            )
        )
    description = name if type(value).__repr__ is object.__repr__ else repr(value)
    return {
        "type": "display",
        "format": media_type,
        "content": content,
        "description": description[:MAX_DESCRIPTION_LENGTH],
    }


def _find_rich_form(value: Any) -> tuple[str, object] | None:
    # Methods are looked up on the type, as a class has its instances' and a proxy has every name.
    value_type = type(value)
    if hasattr(value_type, "savefig"):
        # A matplotlib figure has no rich form outside IPython.
        file = io.BytesIO()
        value.savefig(file, format="png", bbox_inches="tight")
        return "image/png", file.getvalue()
    bundle: dict[str, object] = {}
    if hasattr(value_type, "_repr_mimebundle_"):
        bundle = _drop_metadata(value._repr_mimebundle_(include=None, exclude=None)) or {}
    for media_type, method in METHODS_BY_FORMAT.items():
        content = bundle.get(media_type)
        if content is None and hasattr(value_type, method):
            content = _drop_metadata(getattr(value, method)())
        if content is not None:
            return media_type, content
    return None


def _drop_metadata(result: Any) -> Any:
    return result[0] if isinstance(result, tuple) else result
