from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from framelab.builder.course import load_course, load_lab
from framelab.errors import LabError

STARTER = "```python starter\nx = 1\n```\n"
MINIMAL_LAB = f"# Title\n{STARTER}"
FULL_LAB = """---
order: 4   # a comment
summary: No
minutes: 20
packages: [numpy]
network: [Example.org, "http://localhost:9000/"]
---
# Spinning `square`

Welcome.

```html stage
<canvas id="wide"></canvas>
```

## What's a turn, café?

```python
shown = True
```

```python starter broken
start
```

```hint
Try **this**.
```

```python solution
first
```

```python check
assert True
```

```python mistake
wrong
```

## Reading

## Faster {#speed}

```html stage
<p>own</p>
```

```python solution
second
```
"""


@pytest.fixture
def parse_text(write_labs):
    return lambda text, files=(): load_lab(write_labs({"lab.md": text, **dict(files)}) / "lab.md")


def test_the_minimal_lab_is_a_title_and_a_starter(parse_text):
    [step] = parse_text(MINIMAL_LAB).steps
    assert (step.id, step.title, step.starter.text) == ("start", "Title", "x = 1\n")


def test_front_matter_is_read_as_it_was_typed(parse_text):
    actual = parse_text(FULL_LAB).settings
    assert (actual.order, actual.summary, actual.minutes) == (4, "No", 20)
    assert actual.network == ["https://example.org", "http://localhost:9000"]
    assert [package.text for package in actual.packages] == ["numpy"]


def test_each_heading_is_a_step_that_takes_its_blocks_out_of_the_prose(parse_text):
    lab = parse_text(FULL_LAB)
    first = lab.steps[0]
    assert (lab.title, lab.intro) == ("Spinning square", "<p>Welcome.</p>\n")
    assert [step.id for step in lab.steps] == ["whats-a-turn-café", "reading", "speed"]
    assert first.html.startswith('<pre class="highlight">') and "wrong" not in first.html
    assert first.hints == ["<p>Try <strong>this</strong>.</p>\n"]
    assert first.broken and first.mistakes[0].line == 38


def test_a_step_without_a_starter_starts_from_the_last_solution(parse_text):
    _, reading, last = parse_text(FULL_LAB).steps
    assert reading.starter is None
    assert (last.starter.text, last.inherits_starter, last.broken) == ("first\n", True, False)


def test_a_steps_own_stage_replaces_the_labs(parse_text):
    first, _, last = parse_text(FULL_LAB).steps
    assert (first.stage, last.stage) == ('<canvas id="wide"></canvas>\n', "<p>own</p>\n")


@pytest.mark.parametrize(
    "transform",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("```python s", "``` Python  S"),
        lambda text: text.replace("```python", "```py"),
        lambda text: text.replace("```", "~~~"),
        lambda text: text.replace("order:", "Order:").replace("---\n", "--- \n"),
        lambda text: text.rstrip(),
    ],
)
def test_a_lab_is_the_same_however_it_was_saved(parse_text, transform):
    expected = parse_text(FULL_LAB)
    assert replace(parse_text(transform(FULL_LAB)), path=expected.path) == expected


def test_raw_html_stays_text_but_for_allowed_tags(parse_text):
    html = (
        parse_text(f"{MINIMAL_LAB}<kbd>A</kbd> <img src=x onerror=go()><!-- private -->")
        .steps[0]
        .html
    )
    assert html == "<p><kbd>A</kbd> &lt;img src=x onerror=go()&gt;</p>\n"


@pytest.mark.parametrize("language", ["shell", "latex", "ini", "html", "css", "console", "stan"])
def test_a_block_in_another_language_is_only_shown(parse_text, language):
    assert "shown" in parse_text(f"{MINIMAL_LAB}```{language}\nshown\n```").steps[0].html


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (f"---\nsumary: x\n---\n{MINIMAL_LAB}", 2, "Did you mean `summary`?"),
        (f"\n\n---\norder: 1\norder: 2\n---\n{MINIMAL_LAB}", 5, "given twice"),
        (f"---\norder: 1\nsummary: a: b\n---\n{MINIMAL_LAB}", 3, "Put quotes"),
        (f"---\nminutes: soon\n---\n{MINIMAL_LAB}", 2, "a whole number, not `soon`"),
        (f"---\norder: 1\n{MINIMAL_LAB}", 1, "closing `---`"),
        (f"---\nsolutions: hide\n---\n{MINIMAL_LAB}", 2, "`hidden` or `shown`"),
        (f"---\nnetwork: ['a.org; script-src *']\n---\n{MINIMAL_LAB}", 2, "hosts"),
        (f"---\npackages: ['--index-url=x']\n---\n{MINIMAL_LAB}", 2, "names of packages"),
        (f"---\nfiles:\n  - ship.png\n  - shp.png\n---\n{MINIMAL_LAB}", 4, "mean `ship.png`?"),
        (f"---\nfiles: [../secret.txt]\n---\n{MINIMAL_LAB}", 2, "outside the labs folder"),
        (f"---\nfiles: ship.png, a b.png\n---\n{MINIMAL_LAB}", 2, "A list needs brackets"),
        (f"---\nfiles: [art]\n---\n{MINIMAL_LAB}", 2, "is a folder"),
        (f"{MINIMAL_LAB}![](C:\\art\\ship.png)", 5, "outside the labs folder"),
        (f"{MINIMAL_LAB}![A ship](art/my ship.png)", 5, "`(<art/my ship.png>)`"),
        (f"{MINIMAL_LAB}Words\n##Next", 6, "ordinary space"),
        (f"{MINIMAL_LAB}##\u00a0Next", 5, "ordinary space"),
        (f"---\nfiles: {'[' * 5000}\n---\n{MINIMAL_LAB}", 1, "cannot be read"),
        (f"{MINIMAL_LAB}```python soluton\n```", 5, "Did you mean `python solution`?"),
        (f"{MINIMAL_LAB}```pyhton solution\n```", 5, "Did you mean `python solution`?"),
        (f"{MINIMAL_LAB}```solution\n```", 5, "Did you mean `python solution`?"),
        (f"{MINIMAL_LAB}```hints\n```", 5, "Did you mean `hint`?"),
        (f"{MINIMAL_LAB}\n    ```python solution\n    y\n    ```", 6, "at the margin"),
        (f"{MINIMAL_LAB}<details>\n```python solution\ny\n```", 6, "after a blank line"),
        (f"# T\n```python starter\nx\n## Next\n{STARTER}", 2, "never closed"),
        ("# T\n```python starter\nx\n", 2, "never closed"),
        (f"{MINIMAL_LAB}<!-- to do\n\n## Next", 5, "comment is never closed"),
        (MINIMAL_LAB + STARTER, 5, "already has a `starter`"),
        (f"# T\n## A\n{STARTER}## B {{#a}}", 6, "taken by the step on line 2"),
        ("# T\n## ???", 2, "needs a title, and an id"),
        (STARTER, 1, "no title"),
        (f"{MINIMAL_LAB}# Again", 5, "one `#` title"),
        ("# Only a title", 1, "no steps"),
        ("# T\n## A\n```python solution\n```", 2, "needs a `python starter`"),
        (f"{MINIMAL_LAB}```python mistake\n```", 5, "no `python check`"),
        (f"{MINIMAL_LAB}One,\ntwo ![](gone.png)", 6, "no file `gone.png`"),
        (f"{MINIMAL_LAB}```hint\n\n[see](gone.py)\n```", 7, "no file `gone.py`"),
        (f"{MINIMAL_LAB}[see](gone.md)", 5, "there is no lab `gone`"),
        (f"{MINIMAL_LAB}[see](#strat)", 5, "no step `strat`. Did you mean `start`?"),
        (f"{MINIMAL_LAB}café".encode("latin-1"), 5, "UTF-8"),
        pytest.param(MINIMAL_LAB + "x" * 1_000_000, 1, "over the limit", id="huge"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_error_gives_file_line_and_cause(write_labs, text, line, cause):
    images = dict.fromkeys(["ship.png", "art/my ship.png"], b"png")
    directory = write_labs({"bad.md": text, "good.md": MINIMAL_LAB, **images})
    course = load_course(directory)
    [error] = course.errors
    assert str(error).startswith(f"{directory / 'bad.md'}:{line}: ")
    assert cause in error.cause
    assert [lab.slug for lab in course.labs] == ["good"]


def test_links_and_images_point_into_the_site(write_labs):
    prose = "[a](<mon été.md#start>) [b](../playground/) [c](https://example.org) ![](art/ship.png)"
    directory = write_labs(
        {"a.md": MINIMAL_LAB + prose, "mon été.md": MINIMAL_LAB, "art/ship.png": b"png"}
    )
    lab = load_course(directory).labs[0]
    targets = ["../mon%20%C3%A9t%C3%A9/#start", "../playground/", "https://example.org"]
    for target in [*targets, f"../{lab.attachments[0].location}"]:
        assert f'"{target}"' in lab.steps[0].html


def test_labs_come_by_order_and_then_by_name_and_a_readme_is_not_one(write_labs):
    names = ["lab-10.md", "Lab-2.MD", "README.md", "_draft.md", ".#lock.md", "notes.txt"]
    directory = write_labs(
        {**dict.fromkeys(names, MINIMAL_LAB), "z.md": f"---\norder: 1\n---\n{MINIMAL_LAB}"}
    )
    assert [lab.slug for lab in load_course(directory).labs] == ["z", "Lab-2", "lab-10"]


def test_a_lab_cannot_take_a_url_that_is_in_use(write_labs):
    course = load_course(
        write_labs(dict.fromkeys(["Assets.md", "a.md", "A.markdown"], MINIMAL_LAB))
    )
    assert [error.path.name for error in course.errors] == ["Assets.md", "a.md"]


FRAGMENTS = [
    *FULL_LAB.splitlines(),
    "[x](",
    "![](\0)",
    "[x](//[)",
    "> ",
    "- ",
    "<!--",
    "files: [",
    "&a *a",
]


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.lists(st.sampled_from(FRAGMENTS) | st.text(st.characters(codec="utf-8"), max_size=8)))
def test_any_text_is_a_lab_or_an_error_at_one_of_its_lines(tmp_path_factory, lines):
    path = tmp_path_factory.getbasetemp() / "any.md"
    path.write_bytes("\n".join(lines).encode())
    try:
        assert load_lab(path).steps
    except LabError as error:
        assert 1 <= error.line <= len(path.read_bytes().splitlines()) + 1
