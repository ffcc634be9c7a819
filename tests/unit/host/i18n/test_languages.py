"""A site's language, and the .po files that teachers write."""

import json

import pytest
from markupsafe import Markup

from framelab.builder.languages import load_language
from framelab.cli.translate import write_translation_file
from framelab.errors import FramelabError, LabError
from framelab.i18n.template_functions import create_template_functions

POLISH_RULE = (
    "nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);"
)
RUN = 'msgid "Run"\nmsgstr "Exécuter"\n'
STEPS = ("{count} step", "{count} steps")


def create_header(plural_forms):
    return f'msgid ""\nmsgstr "Plural-Forms: {plural_forms}\\n"\n'


def create_plural_entry(*forms):
    lines = [f'msgstr[{index}] "{form}"\n' for index, form in enumerate(forms)]
    return f'msgid "{STEPS[0]}"\nmsgid_plural "{STEPS[1]}"\n{"".join(lines)}'


def create_step_entry(translation):
    return f'msgid "Step {{number}} of {{total}}"\nmsgstr "{translation}"\n'


@pytest.mark.parametrize(("code", "tag"), [("en", "en"), ("en_gb", "en-GB")])
def test_english_has_no_catalog(write_labs, code, tag):
    language = load_language(code, write_labs({"fr.po": RUN}))
    assert (language.tag, language.page_catalog, language.stage_catalog) == (tag, None, None)


def test_the_page_and_the_stage_get_only_their_own_messages(tmp_path):
    language = load_language("es", tmp_path)
    page, stage = map(json.loads, (language.page_catalog, language.stage_catalog))
    assert page["messages"]["Show a hint"] == "Mostrar una pista"
    assert "Show a hint" not in stage["messages"]
    assert stage["messages"]["Python has crashed: {reason}"] == "Python ha fallado: {reason}"
    assert "Python has crashed: {reason}" not in page["messages"]


def test_a_regional_file_overrides_the_general_one_and_the_shipped_catalogs(write_labs):
    files = {
        "de.po": 'msgid "Run"\nmsgstr "Los"\nmsgid "Stop"\nmsgstr "Halt"\n',
        "de_AT.PO": 'msgid "Run"\nmsgstr "Gemma"\nmsgid "Check"\nmsgstr ""\n',
    }
    translator = load_language("de-AT", write_labs(files)).translator
    assert list(map(translator.translate, ["Run", "Stop", "Check"])) == ["Gemma", "Halt", "Prüfen"]


@pytest.mark.parametrize(
    ("code", "expected"),
    [("fr", "no translation for the language `fr`"), ("German", "not a language code")],
)
def test_an_unknown_language_is_an_error(tmp_path, code, expected):
    with pytest.raises(FramelabError, match=expected):
        load_language(code, tmp_path)


@pytest.mark.parametrize(
    "text",
    [
        f"\ufeff{RUN}",
        RUN.replace("\n", "\r\n"),
        RUN.strip(),
        '  msgid  "R"\n"un"\nmsgstr ""\n\t"Exécuter"  \n',
        f'#, fuzzy\nmsgid ""\nmsgstr "Content-Type: text/plain; charset=CHARSET\\n"\n\n{RUN}',
        f'msgid "No longer used"\nmsgstr "x"\n#~ msgid "Stop"\n#~ msgstr "x"\n\n{RUN}',
        f'#, fuzzy\nmsgid "Stop"\nmsgstr "{{x}}"\n\n{RUN}',
    ],
)
def test_a_file_as_editors_save_it_gives_the_same_catalog(write_labs, text):
    language = load_language("fr", write_labs({"fr.po": text}))
    assert json.loads(language.page_catalog)["messages"] == {"Run": "Exécuter"}


@pytest.mark.parametrize(
    ("text", "line", "expected"),
    [
        ('msgid "Run"\nmsgstr "Lancer\n', 2, "not valid"),
        ('msgid "Run"\nmsgstr “Lancer”\n', 2, "not valid"),
        ('msgid "Run"\nmsgstr "Le "bouton""\n', 2, "not valid"),
        ('\nmsgid "Run"\n', 2, "missing msgstr"),
        ('msgid "Run"\nmsgstr "Lancer"\nmsgstr "Exécuter"\n', 3, "out of order"),
        ('msgid "Run"\nmsgstr ""\nmsgstr[0] "Lancer"\n', 3, "out of order"),
        (f'msgstr "Lancer"\n{RUN}', 1, "out of order"),
        (RUN * 2, 3, "already on line 1"),
        (RUN.encode("cp1252"), 2, "not UTF-8"),
        (RUN + create_step_entry("Étape {number}"), 3, "lacks the placeholder {total}"),
        (create_step_entry("{numéro} sur {total}"), 1, "has {numéro}"),
        (create_step_entry("{number}\\n{total}"), 1, "line break"),
        (create_plural_entry("une étape"), 1, "msgstr[1] of “{count} step” is empty"),
        (
            create_plural_entry("une étape", "un million", "des étapes"),
            1,
            "lacks the placeholder {count}",
        ),
        (create_plural_entry(*["{count}"] * 4), 1, "more translations"),
        (create_header("nplurals=INTEGER; plural=EXPRESSION;"), 1, "header"),
        (create_header("nplurals=2; plural=n;"), 1, "Plural-Forms"),
        (create_header("nplurals=2; plural=alert(1);"), 1, "Plural-Forms"),
        (create_header("nplurals=2; plural=n%0;"), 1, "Plural-Forms"),
    ],
)
def test_an_invalid_file_is_reported_with_its_line(write_labs, text, line, expected):
    with pytest.raises(LabError) as caught:
        load_language("fr", write_labs({"fr.po": text}))
    assert (caught.value.path.name, caught.value.line) == ("fr.po", line)
    assert expected in caught.value.cause


@pytest.mark.parametrize("header", [create_header(POLISH_RULE), ""])
def test_the_plural_rule_comes_from_the_header_or_the_language(write_labs, header):
    forms = ["jeden krok", "{count} kroki", "{count} kroków"]
    translator = load_language(
        "pl", write_labs({"pl.po": header + create_plural_entry(*forms)})
    ).translator
    actual = [translator.translate_plural(*STEPS, count) for count in (1, 22, 112, 1001, 1002)]
    assert actual == [forms[index] for index in (0, 1, 2, 2, 1)]


def test_shipped_plurals_adapt_to_the_rule_of_a_correction(write_labs):
    header = create_header("nplurals=3; plural=n == 1 ? 0 : n != 0 && n % 1000000 == 0 ? 1 : 2;")
    text = header + create_plural_entry("un paso", "{count} de pasos", "{count} pasitos")
    translator = load_language("es", write_labs({"es.po": text})).translator
    assert translator.translate_plural(*STEPS, 5) == "{count} pasitos"

    assert translator.translate_plural("{count} step still to do", "", 5).startswith("Quedan")


def test_a_template_escapes_translations_and_values(write_labs):
    text = create_step_entry('<b onclick=\\"x\\">{number}</b> {total} {0} {a.b} %s')
    translator = load_language("fr", write_labs({"fr.po": text})).translator
    gettext = create_template_functions(translator)["gettext"]
    assert gettext("Step {number} of {total}", number="<i>", total=Markup("<br>")) == (
        "&lt;b onclick=&#34;x&#34;&gt;&lt;i&gt;&lt;/b&gt; <br> {0} {a.b} %s"
    )


def test_a_new_language_starts_from_an_empty_template(tmp_path, capsys):
    write_translation_file("pl", tmp_path)
    assert "pl.po: 0 of " in capsys.readouterr().out
    path = tmp_path / "pl.po"
    text = path.read_text(encoding="utf-8")
    assert 'msgstr[2] ""' in text
    assert "msgstr[1] is for counts such as 2, 3, 4, 22" in text
    path.write_text(text.replace('"Run"\nmsgstr ""', '"Run"\nmsgstr "Start"'), encoding="utf-8")
    assert json.loads(load_language("pl", tmp_path).page_catalog)["messages"] == {"Run": "Start"}


def test_an_update_keeps_all_of_the_teachers_work(write_labs):
    entries = [
        ("# Shorter.\n", 'msgid "Run"\nmsgstr "Los"\n'),
        ("#, fuzzy\n", 'msgid "Stop"\nmsgstr "Halt"\n'),
        ("", 'msgid "No longer used"\nmsgstr "Alt"\n'),
    ]
    directory = write_labs({"de.po": "\n".join(map("".join, entries))})
    write_translation_file("de", directory)
    text = (directory / "de.po").read_text(encoding="utf-8")
    assert "# Shorter.\n" in text
    assert entries[0][1] in text
    assert "".join(entries[1]) in text
    assert '#~ msgstr "Alt"' in text
    assert 'msgid "Check"\nmsgstr "Prüfen"' in text
    write_translation_file("de", directory)
    assert (directory / "de.po").read_text(encoding="utf-8") == text
