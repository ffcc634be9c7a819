import json

import pytest

from framelab.builder.course import load_course
from framelab.builder.page_data import group_list_entries
from framelab.builder.search_index import create_search_index

LAB = "# A lab\n\n## A step\n"
LABS = {
    "alpha.md": f"---\norder: 1\n---\n{LAB}",
    "beta.md": LAB,
    "cafe\u0301.md": LAB,
    "01.md": LAB,
}
COURSE_FILE = """\
title: No
description: >
  Two lines
  of text.
logo: logo.png
packages: numpy
units:
  - title: 2027
    labs: [Beta.md, café]
  - title: Second
    labs:
      - ./alpha
"""


@pytest.fixture
def load_files(write_labs):
    return lambda files: load_course(write_labs(LABS | {"logo.png": b"png"} | files))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("course.yml", COURSE_FILE),
        ("Course.YAML", COURSE_FILE),
        ("course.yml", "\ufeff" + COURSE_FILE.replace("\n", "\r\n")),
        ("course.yml", f"---\n{COURSE_FILE}---\n"),
        ("course.yml", COURSE_FILE.replace("  - ", "\u00a0\u00a0– ")),
    ],
)
def test_units_order_the_labs_and_a_lab_in_no_unit_is_last(load_files, name, text):
    course = load_files({name: text})
    settings = course.settings
    assert course.errors == []
    assert [lab.slug for lab in course.labs] == ["beta", "café", "alpha", "01"]
    assert (settings.title, settings.description) == ("No", "Two lines of text.")
    assert (settings.logo.content, settings.packages[0].text) == (b"png", "numpy")
    units = group_list_entries([{"slug": lab.slug} for lab in course.labs], settings)
    assert [(unit["title"], [lab["number"] for lab in unit["labs"]]) for unit in units] == [
        ("2027", [1, 2]),
        ("Second", [3]),
        (None, [4]),
    ]


def test_an_empty_file_changes_nothing(load_files):
    course = load_files({"course.yml": "# To do\ntitle:\nunits: []\n"})
    assert (course.errors, course.settings.title) == ([], "")
    assert [lab.slug for lab in course.labs] == ["alpha", "01", "beta", "café"]


@pytest.mark.parametrize(
    ("text", "line", "expected_cause"),
    [
        ("title: A\nunit: []", 2, "Did you mean `units`?"),
        ("title: A\ntitle: B", 2, "`title` is given twice."),
        ("logo: logo.png\ntitle: Python: a course", 2, "Put quotes around"),
        ("title: A\n\nlanguage: no", 3, "no translation for the language `no`"),
        ("logo: loog.png", 1, "Did you mean `logo.png`?"),
        ("logo: ../logo.png", 1, "outside the labs folder"),
        ("logo: alpha.md", 1, "takes an image file"),
        ("packages: [num py]", 1, "names of packages"),
        ("units: [alpha, beta]", 1, "a list of units"),
        ("units:\n- title: A", 2, "This unit has no `labs`."),
        ("units:\n- labs: [alpha]", 2, "This unit has no `title`."),
        ("units:\n- title: A\n  lab: [alpha]", 3, "Did you mean `labs`?"),
        ("units:\n- title: A\n  labs:\n  - alpah", 4, "Did you mean `alpha`?"),
        ("units:\n- title: A\n  labs: alpha, beta", 3, "A list needs brackets"),
        ("units:\n- title: A\n\tlabs: [alpha]", 3, "Use spaces in place of the tab."),
        ("title: A\nunits:\n  - title: A\n labs: [alpha]", 4, "indentation"),
        ("description: |\n  Text\n  logo: logo.png", 3, "is read as part of `description`"),
        (
            "units:\n- title: A\n  labs: [01]\n- title: B\n  labs: [01.md]",
            5,
            "`01` is already listed on line 3.",
        ),
    ],
)
def test_an_error_names_its_line_and_leaves_the_labs_usable(load_files, text, line, expected_cause):
    course = load_files({"course.yml": text})
    [error] = course.list_course_errors()
    assert (error.path.name, error.line) == ("course.yml", line)
    assert expected_cause in error.cause
    assert (len(course.labs), course.list_lab_errors()) == (len(LABS), [])


@pytest.mark.parametrize(
    ("names", "expected_cause"),
    [(["course.yml", "course.yaml"], "Keep one"), (["course.yml.txt"], "Remove `.txt`")],
)
def test_a_misnamed_or_second_file_is_reported(load_files, names, expected_cause):
    [error] = load_files(dict.fromkeys(names, "title: A")).errors
    assert expected_cause in error.cause


def test_the_search_index_has_the_lesson_and_no_help_or_answers(write_labs):
    text = """\
# Title

Intro &amp; more.

## Step

A *moving*
box, $x=1$ and $\\frac{s}{t}$.

<details>
<summary>Why?</summary>

SECRET

</details>

```python cell
sum(values)
```
```question
Which way?

- [x] SECRET
  > SECRET
- [ ] SECRET too
```
```python starter
SECRET = 0
```
```python solution
SECRET = 1
```
```hint
SECRET
```
"""
    index = create_search_index(load_course(write_labs({"lab.md": text})).labs)
    step_text = "A moving box, x=1 and …. Why? sum(values) Which way?"
    steps = [{"id": "step", "title": "Step", "text": step_text}]
    assert json.loads(index.content) == [
        {"slug": "lab", "title": "Title", "text": "Intro & more.", "steps": steps}
    ]
