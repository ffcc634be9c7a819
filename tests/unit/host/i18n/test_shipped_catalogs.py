"""After a change to a message, run `python -m framelab.i18n.update`, and translate the new ones."""

import re
from collections import defaultdict
from html.parser import HTMLParser

import pytest

from framelab.builder.templating import TEMPLATE_DIRECTORY
from framelab.i18n.extraction import extract_catalogs
from framelab.i18n.po_file import is_translated, parse_po_file
from framelab.i18n.shipped import (
    LOCALES_DIRECTORY,
    SHIPPED_LANGUAGES,
    get_key,
    list_forms,
    read_shipped_catalogs,
)
from framelab.i18n.update import render_catalogs
from framelab.toolchain import CHECKOUT_DIRECTORY

STUDENT_TEMPLATES = [
    *sorted((TEMPLATE_DIRECTORY / "site").glob("*.html")),
    *(TEMPLATE_DIRECTORY / f"host/{name}.html" for name in ("lab-error", "not-found", "notices")),
]


@pytest.fixture(scope="module")
def templates():
    return extract_catalogs(CHECKOUT_DIRECTORY)


@pytest.fixture(scope="module", params=SHIPPED_LANGUAGES)
def language(request):
    return request.param


@pytest.fixture(scope="module")
def messages(language):
    return [
        each for catalog in read_shipped_catalogs(language).values() for each in catalog if each.id
    ]


def test_each_catalog_matches_the_sources(templates, language):
    stale_names = [
        path.name
        for path, text in render_catalogs(templates, language).items()
        if not path.exists() or path.read_text(encoding="utf-8") != text
    ]
    assert stale_names == [], __doc__


def test_each_message_is_translated(messages):
    assert [message.id for message in messages if not is_translated(message)] == []


def test_each_translation_has_the_placeholders_of_its_message(language):
    paths = list((LOCALES_DIRECTORY / language).glob("*.po"))
    assert paths
    for path in paths:
        parse_po_file(path, path.read_text(encoding="utf-8"), language)


def test_backticks_are_paired_as_in_the_message(messages):
    unpaired = [
        form
        for message in messages
        for form in list_forms(message.string)
        if form.count("`") % 2 != get_key(message)[1].count("`") % 2
    ]
    assert unpaired == []


def test_areas_agree_on_a_shared_message(messages):
    """A site has one translation for each key. Two meanings need `pgettext`."""
    entries = defaultdict(set)
    for message in messages:
        entries[get_key(message)].add((message.id, message.string))
    assert [each for each in entries.values() if len(each) > 1] == []


class TextCollector(HTMLParser):
    def __init__(self):
        super().__init__()
        self.texts = []

    def handle_starttag(self, tag, attrs):
        names = ("alt", "aria-label", "placeholder", "title")
        self.texts += [value for name, value in attrs if name in names]

    def handle_data(self, data):
        if self.cdata_elem not in ("script", "style"):
            self.texts.append(data)


def find_unmarked_words(template):
    collector = TextCollector()
    collector.feed(re.sub(r"\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}", "", template, flags=re.DOTALL))
    collector.close()
    return [word for word in re.findall(r"\w\w+", " ".join(collector.texts)) if word != "Framelab"]


def test_the_template_lint_finds_text_and_attributes():
    template = '<a title="Home" class="link">Back {{ gettext("Next") }}</a><script>let x</script>'
    assert find_unmarked_words(template) == ["Home", "Back"]


@pytest.mark.parametrize("path", STUDENT_TEMPLATES, ids=lambda path: path.name)
def test_a_template_has_no_unmarked_text(path):
    assert find_unmarked_words(path.read_text(encoding="utf-8")) == []
