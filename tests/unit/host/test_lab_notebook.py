"""Cells and questions in a lab's Markdown."""

from pathlib import PurePosixPath

import pytest

from framelab.errors import LabError
from framelab.labs import Cell, parse_lab
from framelab.labs.model import Answer, Option

CHOICE = "Which way does *y* grow?\n\n- [x] Down\n- [ ] Up\n  > Only in\n  > maths.\n"


def parse_step(body):
    [step] = parse_lab(PurePosixPath("lab.md"), f"# Title\n{body}", None).steps
    return step


def create_question(text, info="question"):
    return f"````{info}\n{text}\n````\n"


def parse_question(text):
    return parse_step(create_question(text)).questions[0]


def test_cells_and_questions_keep_their_place_in_the_prose():
    step = parse_step(
        f"A\n```python cell\nx = 1\n```\n{create_question('Why?')}B\n```PY cell broken\ny\n```\n"
        "```html stage\n<p></p>\n```\n"
    )
    assert step.cells == [Cell("x = 1\n", 3), Cell("y\n", 10, is_broken=True)]
    markers = ["<p>A", '<div data-cell="0"><pre', '<div data-question="0">', "<p>B", 'cell="1"']
    assert sorted(markers, key=step.html.index) == markers
    assert (step.starter, step.stage, step.questions[0].kind) == (None, "<p></p>\n", "written")


@pytest.mark.parametrize(
    ("old", "new"),
    [("", ""), ("- [x]", "* [X]"), ("- [ ]", "\n–\u00a0[]"), ("  >", ">"), ("- [", "  - [")],
)
def test_a_choice_is_the_same_however_it_is_typed(old, new):
    question = parse_question(CHOICE.replace(old, new))
    assert (question.kind, question.html) == ("choice", "<p>Which way does <em>y</em> grow?</p>\n")
    assert question.options == [
        Option("Down", "<p>Down</p>\n", True, ""),
        Option("Up", "<p>Up</p>\n", False, "<p>Only in\nmaths.</p>\n"),
    ]


def test_two_right_options_make_several_choices():
    assert parse_question(CHOICE.replace("[ ]", "[x]")).kind == "choices"


@pytest.mark.parametrize(
    ("text", "kind", "fields"),
    [
        ("9.81 ± 0.05", "number", {"value": 9.81, "tolerance": 0.05}),
        ("−9,81+-0,05 m/s²", "number", {"value": -9.81, "tolerance": 0.05, "unit": "m/s²"}),
        ("200 +/- 5%", "number", {"value": 200, "tolerance": 10}),
        ("42", "number", {"value": 42}),
        ("3 apples", "text", {}),
    ],
)
def test_a_short_answer_is_a_number_or_text(text, kind, fields):
    question = parse_question(f"How much?\n= {text}\n> Yes.")
    assert (question.kind, question.answers) == (kind, [Answer(text, "<p>Yes.</p>\n", **fields)])


def test_answers_are_alternatives_and_code_in_the_prompt_is_not_one():
    question = parse_question("What?\n```text\n= 1\n- [x] a\n```\n= `True`\n= 1")
    assert question.kind == "text" and "- [x] a" in question.html
    assert question.answers == [Answer("True", "", True), Answer("1", "", value=1)]


def test_an_id_depends_only_on_the_prompts_words():
    blocks = [create_question(text) for text in ("Other?", "Why\n  not?\n= 1", "Why not?")]
    step = parse_step("".join(blocks) + create_question("Why not?", "question {#Mine}"))
    expected = parse_question("Why not?").id
    assert [question.id for question in step.questions[1:]] == [expected, f"{expected}-2", "Mine"]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("- [x] a", 2, "has no text"),
        ("Q\n- [ ] a\n- [ ] b", 4, "No option is right"),
        ("Q\n- [x] a\n- [ ] a", 5, "given twice"),
        ("Q\n- [x] a\n= 1", 5, "not both"),
        ("Q\n- [✓] a", 4, "as `- [x]` if it is right"),
        ("Q\n- (x) a", 4, "as `- [x]` if it is right"),
        ("Q\n= 1\nBecause.", 5, "follows the answers"),
        ("Q\n=", 4, "is empty"),
        ("Q\n= 1,000", 4, "`1000` or `1.000`"),
        ("Q\n= 9 m ± 1", 4, "`= 9.81 ± 0.05`"),
        ("Q\n= 1e999", 4, "too large"),
        ("Q\n- [x] a\n  > $x^$", 5, "formula"),
        ("Q\n- [x] a\n- [ ] $x^$", 5, "formula"),
    ],
)
def test_an_invalid_question_is_an_error_with_line_and_cause(text, line, cause):
    with pytest.raises(LabError) as raised:
        parse_question(text)
    assert cause in raised.value.cause
    assert raised.value.line == line


@pytest.mark.parametrize("info", ["qestion", "python cel", "cell", "Frage"])
def test_a_misspelt_block_is_never_shown(info):
    with pytest.raises(LabError, match="is not a kind of block"):
        parse_step(create_question("Q\n= SECRET", info))
