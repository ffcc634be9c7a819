import base64
import json
import random
from contextlib import redirect_stdout
from io import StringIO

import pytest

from framelab.builder.course import load_course
from framelab.errors import FramelabError
from framelab.importing.conversion import convert_notebook
from framelab.importing.files import write_new_files

PACKAGES_BY_MODULE = {"numpy": "numpy", "PIL": "pillow"}


def create_markdown(source, **fields):
    return {"cell_type": "markdown", "metadata": {}, "source": source, **fields}


def create_code(source, *outputs):
    return {"cell_type": "code", "metadata": {}, "source": source, "outputs": outputs}


def create_notebook(cells, **metadata):
    return {"nbformat": 4, "nbformat_minor": 0, "metadata": metadata, "cells": cells}


@pytest.fixture
def import_cells(write_labs):
    """Returns the lab, as `framelab build` loads it from disk, and the notes."""

    def import_notebook(*cells, notebook=None, files=None, name="My notes.ipynb"):
        text = json.dumps(notebook or create_notebook(cells))
        source = write_labs(
            {f"source/{path}": content for path, content in (files or {}).items()}
            | {f"source/{name}": text}
        )
        imported = convert_notebook(source / "source" / name, PACKAGES_BY_MODULE)
        contents = imported.files | {imported.file_name: imported.text.encode()}
        write_new_files(source / "output", contents)
        course = load_course(source / "output")
        assert course.errors == []
        [lab] = course.labs
        return lab, imported.notes

    return import_notebook


@pytest.mark.parametrize(
    ("source", "expected_title", "expected_steps"),
    [
        ("Text", "My notes", ["start"]),
        ("# A\nx\n## B\nx\n### C\nx\n## D\nx", "A", ["b", "d"]),
        ("# A\nx\n# B\nx\n# C\n## D\nx", "A", ["b", "c-d"]),
        ("### Task\nx\n### Task\nx\n### Start\nx", "My notes", ["task", "task-2", "start-2"]),
        ("A\n===\n##B\nx\n<h2 id='c'>C</h2>\nx\n## 🙂\nx", "A", ["b", "c", "step"]),
        ("# A\n## B\n```\n## C\n```\n<!--\n## D\n-->\n$$\nx\n=\n1\n$$", "A", ["b"]),
    ],
)
def test_headings_become_the_title_and_steps(import_cells, source, expected_title, expected_steps):
    lab, notes = import_cells(create_markdown(source))
    assert (lab.title, [step.id for step in lab.steps]) == (expected_title, expected_steps)
    assert notes == []


def test_code_becomes_cells_with_a_note_for_each_line_that_is_not_python(import_cells):
    python = 'text = """\n%s\n```python\n!\n```\n"""\nrest = (7\n% 2)'
    lab, notes = import_cells(
        create_code(f"%matplotlib inline\n!pip install \\\n  numpy\n{python}"),
        create_code("%%time\nfor n in [1]:\n    names = !ls\n    %timeit -n 5 abs(n)\nabs?"),
        create_code("%%bash\nls"),
        create_code("1 / 0", {"output_type": "error", "ename": "ZeroDivisionError"}),
        create_code("input()", {"output_type": "error", "ename": "KeyboardInterrupt"}),
        create_code("print 'old'"),
        create_code("from IPython.display import display\n### BEGIN SOLUTION\n1\n### END SOLUTION"),
        create_code('text = """\n```python solution\n"""'),
    )
    assert [(cell.code.rstrip(), cell.is_broken) for cell in lab.steps[0].cells] == [
        (python, False),
        ("for n in [1]:\n    pass\n    abs(n)", False),
        ("1 / 0", True),
        ("input()", False),
        ("print 'old'", True),
        ("...  # Write your code here.", False),
        ("text = '\\n```python solution\\n'", False),
    ]
    assert [cell_number for cell_number, _ in notes] == [1, 1, 2, 2, 2, 2, 3, 6, 7]
    assert "Left out the magic `%matplotlib inline`." in dict.fromkeys(text for _, text in notes)


@pytest.mark.parametrize(
    ("earlier", "later", "expected_output"),
    [
        ("import math\nx = 1\nprint(x)\nx += 3", "print(math.sqrt(x))", "2.0"),
        ("a = [2]\na.append(1)\na[0] = 5\na.sort()\nprint(a)", "print(a)", "[1, 5]"),
        ("def f():\n    return n\nn = 1\nn = 2", "print(f())", "2"),
        ("n = 0\ndef f():\n    global n\n    n += 1\nf()\nf()", "print(n)", "2"),
        ("a = []\ndef add(b):\n    b.append(1)\nadd(a)", "print(a)", "[1]"),
        (
            "from math import *\nfor i in [1]:\n    print(i)",
            "print([floor(i) for i in [2]])",
            "[2]",
        ),
        ("import random\nrandom.seed(1)\n", "print(random.randrange(1000))", "137"),
        ("import functools\n@functools.cache\ndef f(): ...", "print(f.cache_info().hits)", "0"),
        ("x = 1\nif False:\n    x = 2", "print(x)", "1"),
        ("x = 1", "def f(n=x):\n    x = 2\n    return n\nprint(f())", "1"),
        ("x = 1", "for i in []:\n    x = 2\nprint(x)", "1"),
    ],
)
def test_a_step_repeats_the_earlier_code_that_it_needs(
    import_cells, earlier, later, expected_output
):
    cells = [create_markdown("## A"), create_code(earlier), create_markdown("## B")]
    lab, _ = import_cells(*cells, create_code(later))
    with redirect_stdout(StringIO()) as output:
        exec("\n".join(cell.code for cell in lab.steps[1].cells), {})
    assert output.getvalue() == f"{expected_output}\n"


def test_imports_become_packages_and_files(import_cells):
    source = "import os, helper, mystery\nfrom PIL import Image\nfrom google.colab import drive\n"
    source += "open('data/a.csv'), open('.env'), open('../secret.txt')"
    files = {"helper.py": "import numpy", "data/a.csv": "1", ".env": "", "../secret.txt": ""}
    lab, notes = import_cells(create_code(source), files=files)
    assert [package.text for package in lab.settings.packages] == ["numpy", "pillow"]
    assert [file.name for file in lab.files] == ["data/a.csv", "helper.py"]
    assert len(notes) == 4


def test_images_become_files_and_other_links_text(import_cells):
    def create_attachment_cell(content):
        attachments = {"image.png": {"image/png": base64.b64encode(content).decode()}}
        return create_markdown("![](attachment:image.png)", attachments=attachments)

    source = '![](my plot.png) <img src="data:image/gif;base64,Z2lm" width=3> ![](../up.png)\n'
    source += "[next](other.ipynb) [here](#The-End) [gone](#gone) `![](code.png)`\n## The end\nx"
    lab, notes = import_cells(
        create_attachment_cell(b"one"),
        create_attachment_cell(b"two"),
        create_markdown(source),
        files={"my plot.png": b"plot", "../up.png": b"private", "other.ipynb": "{}"},
    )
    assert [asset.content for asset in lab.attachments] == [b"one", b"two", b"plot", b"gif"]
    assert 'next <a href="#the-end">here</a> gone <code>![](code.png)</code>' in lab.intro
    assert len(notes) == 3


@pytest.mark.parametrize(
    ("source", "expected_html", "note_count"),
    [
        ("$ x^2 $", "<msup>", 0),
        ("It is $5 or $10.", "It is $5 or $10.", 0),
        ("\\begin{equation}\n\\frac{a}{b} \\label{e}\n\\end{equation}", "<mfrac>", 0),
        ("$$\\text{for all $t$}$$ and", "<mi>t</mi>", 0),
        ("$\\frac{1}{$", "<code>$\\frac{1}{$</code>", 1),
        ("$$\nx", "$$", 0),
        ("```python solution\nsecret\n```", "secret", 0),
        ("- a\n  ```question\n  b\n  ```", "<pre", 0),
        ("```hint\nnever closed", "never closed", 0),
        ("solutions: hidden", "solutions: hidden", 1),
        ("'''python check", "'''python check", 1),
        ('<div class="alert">\n    <b id="a">Note</b>\n</div>', "<p><b>Note</b></p>", 1),
        ("<script>alert(1)</script>Text", "<p>Text</p>", 1),
        ("<table><tr><th>a</th></tr><tr><td>b</td></tr></table>", "<td>b</td>", 0),
    ],
)
def test_jupyters_markdown_is_rewritten(import_cells, source, expected_html, note_count):
    lab, notes = import_cells(create_markdown(source), create_markdown("## Next\n$$y$$"))
    assert expected_html in lab.intro
    assert ([step.id for step in lab.steps], len(notes)) == (["next"], note_count)


def test_any_mixture_of_troublesome_lines_builds(import_cells):
    lines = [
        *("# A", "## A", "##", "## {#x y}", "---", "title: x", "order: 1", "solutions: hidden"),
        *("```", "````", "```python starter", "~~~hint", "> ```check", "    ```diff solution"),
        *("$$", "$\\bad$", "<!--", "-->", "<details>", "<pre>", "</pre>", "- item", "", "\u00a0"),
        *("[a]: gone.png", "![a]", "[b](c:\\d)", "[c](http://[)", "[d](../x/)", "%%", "!", "\0"),
    ]
    generator = random.Random(1)
    for _ in range(40):
        factories = generator.choices([create_markdown, create_markdown, create_code], k=4)
        sources = ["\n".join(generator.choices(lines, k=5)) for _ in factories]
        cells = [create(source) for create, source in zip(factories, sources, strict=True)]
        lab, _ = import_cells(*cells, create_code("last = 1"))
        assert lab.steps[-1].cells[-1].code == "last = 1\n"
        assert not any(step.starter or step.hints or step.check for step in lab.steps)


def test_an_nbformat_3_notebook_is_converted(import_cells):
    error = {"output_type": "pyerr", "ename": "NameError", "evalue": "", "traceback": []}
    cells = [
        {"cell_type": "heading", "level": 1, "metadata": {}, "source": ["Old"]},
        {"cell_type": "code", "metadata": {}, "input": ["x"], "outputs": [error]},
    ]
    notebook = {
        "nbformat": 3,
        "nbformat_minor": 0,
        "metadata": {},
        "worksheets": [{"cells": cells}],
    }
    lab, _ = import_cells(notebook=notebook, name="README.ipynb")
    assert (lab.slug, lab.title, lab.steps[0].cells[0].is_broken) == ("readme-lab", "Old", True)


def test_another_kernels_code_is_only_shown(import_cells):
    notebook = create_notebook([create_code("x <- 1")], kernelspec={"name": "ir"})
    lab, notes = import_cells(notebook=notebook)
    assert lab.steps[0].cells == [] and "&lt;-" in lab.steps[0].html
    assert notes == [(0, "The kernel is `r`, not Python, so the code is only shown.")]


@pytest.mark.parametrize("text", ["", "[]", "{}", '{"nbformat": 9}', '{"nbformat": 4, "cells": 1}'])
def test_a_file_that_is_not_a_notebook_is_refused(tmp_path, text):
    (tmp_path / "a.ipynb").write_text(text)
    with pytest.raises(FramelabError, match=r"a\.ipynb.*Jupyter notebook"):
        convert_notebook(tmp_path / "a.ipynb", {})


def test_nothing_is_written_if_a_path_is_taken_or_leads_outside(write_labs, tmp_path):
    directory = write_labs({"taken.csv": "mine"})
    (directory / "link").symlink_to(tmp_path)
    for name in ("taken.csv", "taken.csv/a", "link/a.png"):
        with pytest.raises(FramelabError, match="nothing was written"):
            write_new_files(directory, {"new.md": b"", name: b"other"})
    assert write_new_files(directory, {"taken.csv": b"mine"}) == []
    assert sorted(path.name for path in directory.iterdir()) == ["link", "taken.csv"]
    assert list(tmp_path.iterdir()) == []
