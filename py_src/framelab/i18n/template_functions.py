"""`gettext`, `ngettext` and `pgettext` for Jinja templates."""

from collections.abc import Callable

from markupsafe import Markup, escape

from framelab.core.i18n import Translator, fill_placeholders


def create_template_functions(translator: Translator) -> dict[str, Callable[..., Markup]]:
    """Each function escapes the translation, and every value that is not already `Markup`."""

    def render_message(text: str, values: dict[str, object]) -> Markup:
        escaped_values = {name: escape(value) for name, value in values.items()}
        return Markup(fill_placeholders(str(escape(text)), escaped_values))

    return {
        "gettext": lambda message, /, **values: render_message(
            translator.translate(message), values
        ),
        "pgettext": lambda context, message, /, **values: render_message(
            translator.translate(message, context), values
        ),
        "ngettext": lambda singular, plural, count, /, **values: render_message(
            translator.translate_plural(singular, plural, count), {"count": count, **values}
        ),
    }
