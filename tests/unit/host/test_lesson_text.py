"""A lesson shows what its author typed."""

import pytest

from framelab.builder.course import load_lab
from framelab.labs.markdown import render_html, tokenize_markdown

STARTER = "```python starter\nx = 1\n```\n"


def render_markdown(text):
    return render_html(tokenize_markdown(text, {})).strip()


@pytest.mark.parametrize(
    "text",
    [
        "v*t + a*t",
        "2*π*r and 0.5*g*t**2",
        "x**2 + y**2",
        "(a + b)*(c + d)*(e + f)",
        "a[0]*b[0] + a[1]*b[1]",
        "x*-1 and y*.5 and z*2",
        "def __init__ and __name__ is __main__",
    ],
)
def test_formulas_and_python_names_are_text(text):
    assert render_markdown(text) == f"<p>{text}</p>"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("*a* **b** __c__ (*d*)", "<em>a</em> <strong>b</strong> <strong>c</strong> (<em>d</em>)"),
        ("**R**ed **G**reen", "<strong>R</strong>ed <strong>G</strong>reen"),
        ("*so v*t grows*", "<em>so v*t grows</em>"),
        ("**Use x**2 here** now", "<strong>Use x**2 here</strong> now"),
        ("这是**重点**内容", "这是<strong>重点</strong>内容"),
        ("<body> holds **it**", "&lt;body&gt; holds <strong>it</strong>"),
        ("The <code> tag, <kbd>A</kbd><br>", "The &lt;code&gt; tag, <kbd>A</kbd><br>"),
        ("![A <canvas>](https://a.test/)", '<img src="https://a.test/" alt="A &lt;canvas&gt;" />'),
    ],
)
def test_emphasis_and_tags_are_distinguished_from_text(text, expected):
    assert render_markdown(text) == f"<p>{expected}</p>"


def test_details_fold_the_markdown_inside_them():
    html = render_markdown("<details>\n<summary>Why</summary>\n\n*So*\n\n</details>")
    assert html == "<details>\n<summary>Why</summary>\n<p><em>So</em></p>\n</details>"


def test_a_sentence_about_a_script_tag_does_not_absorb_the_next_step(write_labs):
    text = f"# T\n## One\n<script> runs code.\n\n## Two\n{STARTER}"
    lab = load_lab(write_labs({"lab.md": text}) / "lab.md")
    assert [step.id for step in lab.steps] == ["one", "two"]


@pytest.mark.parametrize(
    ("heading", "title", "step_id"),
    [
        ("The <canvas> element", "The <canvas> element", "the-element"),
        ("Write __init__", "Write __init__", "write-init"),
        ("v*t + a*t", "v*t + a*t", "vt-at"),
        ("Press <kbd>A</kbd> <!-- note -->", "Press A", "press-a"),
        ("<canvas>", "<canvas>", "canvas"),
    ],
)
def test_a_heading_keeps_its_text_and_the_id_of_stored_work(write_labs, heading, title, step_id):
    lab = load_lab(write_labs({"lab.md": f"# {heading}\n## {heading}\n{STARTER}"}) / "lab.md")
    assert (lab.title, lab.steps[0].title, lab.steps[0].id) == (title, title, step_id)
