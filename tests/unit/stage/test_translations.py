"""The conftest.py of checks/ and of diagnostics/ also audit each message that their tests cause."""

import ast
import re
from pathlib import Path

import pytest

import framelab
from fake_driver import FakeDriver
from framelab.core import i18n
from framelab.core.i18n import gettext
from framelab.core.phrases import format_integer, join_with_and, join_with_or
from framelab.i18n.extraction import SIGNATURES
from framelab.i18n.language import compile_language
from framelab.i18n.shipped import SHIPPED_LANGUAGES, list_forms, read_shipped_catalogs
from framelab.stage.checks import run_check
from framelab.stage.checks.driver import format_failure
from framelab.stage.diagnostics import ProgramContext, explain_error
from translation_audit import TranslationAudit

PACKAGE_DIRECTORY = Path(framelab.__file__).parent
SENTENCE_END = re.compile(r"(^[A-Z]| )[A-Za-z`].*[A-Za-z`)}][.!]\s*$|^[A-Z][a-z]* .*\?$")
PROGRAM = """
paint("fill", create_path(("rect", 10, 10, 20, 20)))
paint("fill", create_path(("rect", 50, 10, 20, 20)))
paint("fill", create_path(("rect", 10, 50, 40, 20)), "blue")
"""


def find_unmarked_sentences(node):
    match node:
        case ast.Expr(value=ast.Constant()):
            return []
        case ast.Call(func=ast.Name(id=name), keywords=children) if name in SIGNATURES:
            pass
        case ast.Constant(value=str(text)):
            return [text] if SENTENCE_END.search(text) else []
        case ast.JoinedStr(values=parts):
            text = "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in parts)
            return [text] if SENTENCE_END.search(text) else []
        case _:
            children = ast.iter_child_nodes(node)
    return [text for child in children for text in find_unmarked_sentences(child)]


@pytest.fixture
def install_language(monkeypatch):
    def install_shipped_catalog(tag):
        language = compile_language(tag, list(read_shipped_catalogs(tag).values()))
        monkeypatch.setattr(i18n, "_translator", i18n.Translator(language.stage_catalog))

    return install_shipped_catalog


def test_no_sentence_in_the_stages_python_is_unmarked():
    paths = [
        path for name in ("stage", "libraries") for path in (PACKAGE_DIRECTORY / name).rglob("*.py")
    ]
    assert [
        (path.name, text)
        for path in paths
        for text in find_unmarked_sentences(ast.parse(path.read_bytes()))
    ] == []


def test_an_unmarked_sentence_is_found():
    source = 'f("Add a colon.", f"Write `{name}`.", gettext("Delete it."), "file.py")'
    assert find_unmarked_sentences(ast.parse(source)) == ["Add a colon.", "Write `{}`."]


def test_the_audit_finds_fragments_and_unknown_messages(monkeypatch):
    audit = TranslationAudit(monkeypatch)
    sentence = gettext("The check got {actual}.", actual="two circles")
    text = f"{sentence} Retry. {gettext('Unlisted')} {gettext('Write `{code}`.', code='not x')}"
    assert audit.find_untranslated_words(text) == {"two", "circles", "Retry", "Unlisted"}


@pytest.mark.parametrize("tag", SHIPPED_LANGUAGES)
def test_a_translation_keeps_the_code_of_its_message(tag):
    def find_code(forms):
        return sorted(re.findall(r"`[^`]+`", " ".join(list_forms(forms))))

    assert [
        message.id
        for area, catalog in read_shipped_catalogs(tag).items()
        for message in catalog
        if area.startswith("stage")
        and message.id
        and find_code(message.id) != find_code(message.string)
    ] == []


@pytest.mark.parametrize(
    ("tag", "check", "expected_message"),
    [
        (
            "es",
            "run().shape('circle')",
            "Se esperaba un círculo en el lienzo, pero hay varios cuadrados y un rectángulo.",
        ),
        (
            "de",
            "run().shape('circle')",
            "Die Prüfung hat einen Kreis auf dem Canvas erwartet, aber mehrere Quadrate und ein "
            "Rechteck gefunden.",
        ),
        (
            "es",
            "assert 100 < run(fps=1).shape().x, 'Muévelo'",
            "Muévelo. Se esperaba un valor mayor que 100, pero el resultado fue 30. La "
            "comprobación se ejecutó a 1 fotograma por segundo.",
        ),
        (
            "de",
            "top = run().shape()\nassert top is None",
            "`top` sollte `None` sein, war aber das Rechteck bei (30, 60).",
        ),
    ],
)
def test_a_failed_check_is_explained_in_the_language(
    install_language, tag, check, expected_message
):
    install_language(tag)
    verdict = run_check(check, FakeDriver(PROGRAM))
    assert (verdict.code, verdict.message) == ("failed", expected_message)


def test_a_program_failure_names_its_location_in_the_language(install_language):
    install_language("es")
    locations = [("main.py", None), ("main.py", 3), ("ball.py", 3)]
    assert [format_failure("KeyError: 1", *location) for location in locations] == [
        "Tu programa falló: KeyError: 1",
        "Tu programa falló en la línea 3: KeyError: 1",
        "Tu programa falló en la línea 3 de ball.py: KeyError: 1",
    ]


def test_advice_is_translated_and_pythons_message_is_not(install_language):
    install_language("de")
    source = "print([1, 2)"
    with pytest.raises(SyntaxError) as caught:
        compile(source, "main.py", "exec")
    problem = explain_error(caught.value, ProgramContext(source, {}, [], []))
    assert problem.message.startswith("SyntaxError: closing parenthesis")
    assert problem.advice.startswith("Eine Klammer `[` ist noch offen, wenn diese `)` kommt.")


def test_lists_and_counts_follow_the_language(install_language):
    assert (join_with_and("abc"), join_with_or("a"), format_integer(20_000)) == (
        "a, b and c",
        "a",
        "20,000",
    )
    install_language("es")
    assert (join_with_and("abc"), join_with_or("ab"), format_integer(20_000)) == (
        "a, b y c",
        "a o b",
        "20.000",
    )
