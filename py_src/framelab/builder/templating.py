"""Renders the templates, with every value HTML-escaped."""

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from framelab.i18n.language import ENGLISH, Language
from framelab.i18n.template_functions import create_template_functions
from framelab.toolchain import PACKAGE_DIRECTORY

TEMPLATE_DIRECTORY = PACKAGE_DIRECTORY / "templates"
DEFAULT_TITLE = "Framelab"

_environment = Environment(
    loader=FileSystemLoader([TEMPLATE_DIRECTORY / "site", TEMPLATE_DIRECTORY]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_environment.globals.update(catalog_url=None, site={"title": DEFAULT_TITLE, "logo": None})


def render_template(template: str, *, language: Language = ENGLISH, **values: object) -> bytes:
    values |= {"language": language.tag, **create_template_functions(language.translator)}
    return _environment.get_template(template).render(values).encode(errors="replace")
