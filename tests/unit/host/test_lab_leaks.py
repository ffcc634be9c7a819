"""However a lab is mistyped, it gives the clean file's result or an error. It never leaks."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from framelab.builder.course import load_lab
from framelab.errors import LabError

NBSP = "\u00a0"
FRONT_MATTER = "---\nsummary: Go.\nsolutions: hidden\n---\n"
STARTER = "```python starter\nx = 1\n```\n"
BLOCKS = {"hint": "SECRET_HINT", "python solution": "SECRET_ANSWER", "python check": "SECRET_TEST"}
BODY = "## One\n\nText.\n\n" + STARTER + "".join(f"\n```{k}\n{v}\n```\n" for k, v in BLOCKS.items())
CLEAN = f"{FRONT_MATTER}# Title\n\n{BODY}"


@pytest.fixture(scope="module")
def parse_text(tmp_path_factory):
    path = tmp_path_factory.mktemp("labs") / "lab.md"

    def parse_source(text):
        path.write_text(text, encoding="utf-8")
        return load_lab(path)

    return parse_source


@pytest.mark.parametrize(
    ("old", "new"),
    [
        *(("---", dashes) for dashes in ("—", "–", "—-", "-–", "–––", f"---{NBSP}", "\u200b---")),
        ("hidden\n---", "hidden\n…"),
        ("solutions: ", f"solutions:{NBSP}"),
        ("solutions: ", f"solutions{NBSP}: "),
        ("solutions", "solu\u00adtions"),
        ("hidden", f"hidden{NBSP}"),
        ("python ", f"python{NBSP}"),
        ("```", f"```{NBSP}"),
        ("```", "\u200b```"),
        ("```hint", "```hint\u200b"),
        ("```", "~~~"),
    ],
)
def test_typographic_substitutions_give_the_clean_result(parse_text, old, new):
    actual = parse_text(CLEAN.replace(old, new))
    assert actual == parse_text(CLEAN)
    assert actual.settings.hide_solutions


def test_a_summary_keeps_its_own_typography(parse_text):
    summary = f"Un carré{NBSP}! Il tourne — vite"
    assert parse_text(CLEAN.replace("Go.", summary)).settings.summary == summary


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (f"# Title\n{FRONT_MATTER}{BODY}", 3, "not in the front matter"),
        (f"My lab\n\n{FRONT_MATTER}# Title\n{BODY}", 4, "above the title"),
        (f"# Title\n\n—\npackages: [numpy]\n—\n\n{BODY}", 4, "`packages: [numpy]`"),
        (f"solutions: hidden\n# Title\n{BODY}", 1, "not in the front matter"),
        (f"+++\nsolutions = 'hidden'\n+++\n# Title\n{BODY}", 2, "not in the front matter"),
        (f"--- solutions: hidden ---\n# Title\n{BODY}", 1, "not in the front matter"),
        (f"---\norder: 1\n---\nSolutions:{NBSP}Hidden\n---\n# Title\n{BODY}", 4, "front matter"),
        (f"```yaml\nsolutions: hidden\n```\n# Title\n{BODY}", 2, "not in the front matter"),
        (f"---\nsummary: >\n  Go.\n  solutions: hidden\n---\n# T\n{BODY}", 2, "part of `summary`"),
        (f"# T\n{STARTER}\n    ~~~python solution\n    y\n    ~~~", 6, "at the margin"),
        (f"# T\n{STARTER}\n\t```hint\n\ty\n\t```", 6, "at the margin"),
        (f"# T\n{STARTER}Text\n    ```python check\n    y\n    ```", 6, "at the margin"),
        (f"# T\n{STARTER}'''python solution\ny\n'''", 5, "not with '''"),
        (f"# T\n{STARTER}‘‘‘hinweis\ny\n’’’", 5, "three backticks"),
        (f"# T\n{STARTER}\\`\\`\\`hint\ny\n\\`\\`\\`", 5, "three backticks"),
        (f"# T\n{STARTER}``python check\ny\n``", 5, "three backticks"),
        (f"# T\n{STARTER}Here: '''python solution\ny\n'''", 5, "three backticks"),
        (f"# T\n{STARTER}```hinweis\ny\n```", 5, "`hinweis` is not a kind of block"),
        (f"# T\n{STARTER}```Lösung\ny\n```", 5, "Use `text`"),
        (f"# T\n{STARTER}```\npython solution\ny\n```", 5, "on the same line"),
        ("# T\n```python starter\nx\n~~~python solution\ny\n~~~\n```", 4, "inside another"),
        (f"# T\n{STARTER}````hint\n```python solution\ny\n```\n````", 6, "inside another"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_misplaced_syntax_is_an_error_with_line_and_cause(parse_text, text, line, cause):
    with pytest.raises(LabError) as raised:
        parse_text(text)
    assert cause in raised.value.cause
    assert raised.value.line == line


@pytest.mark.parametrize(
    "prose",
    [
        "```plaintext\nshown\n```",
        "```mermaid\nshown\n```",
        '```js title="shown"\nshown\n```',
        "```python\ndef f():\n    '''Check\n    shown'''\n```",
        '    """Draw\n    shown"""',
        "````markdown\n```python solution\nshown\n```\n````",
        "<!--\n```python solution\nold\n```\nsolutions: hidden\n-->\nshown",
        "---\n\nSummary: shown",
        "Write `solutions: hidden` to have none shown.",
        "~~Hint~~ is shown",
    ],
)
def test_text_that_only_resembles_syntax_is_shown(parse_text, prose):
    assert "shown" in parse_text(f"# T\n## One\n{STARTER}\n{prose}\n").steps[0].html


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(
    info=st.sampled_from(list(BLOCKS)),
    indent=st.sampled_from(["", " ", "   ", "    ", "\t", NBSP, NBSP * 4, "> ", "      "]),
    marker=st.sampled_from(["```", "~~~", "'''", '"""', "´´´", "’’’", "``", "````"]),
    space=st.sampled_from([" ", NBSP, "\t", "  ", "\u202f"]),
    before=st.sampled_from(["\n", "Text\n", "- Item\n\n", "<details>\n", "<div>\n"]),
    is_upper=st.booleans(),
)
def test_a_mistyped_block_keeps_its_role_or_is_an_error(
    parse_text, info, indent, marker, space, before, is_upper
):
    label = (info.upper() if is_upper else info).replace(" ", space)
    lines = [f"{marker}{label}{space}", "SECRET", marker]
    block = "".join(f"{indent}{line}\n" for line in lines)
    try:
        [step] = parse_text(f"# T\n{STARTER}{before}{block}").steps
    except LabError as error:
        assert error.line >= 5
    else:
        assert "SECRET" not in step.html + step.starter.text
        assert "SECRET" in repr(replace(step, html=""))
