"""Formulas become MathML, and every other dollar sign stays text."""

from pathlib import PurePosixPath
from xml.etree.ElementTree import fromstring

import pytest

from framelab.errors import LabError
from framelab.labs import parse_lab


def parse_step(prose, heading="Step"):
    text = f"# Title\n## {heading}\n{prose}\n\n```python starter\npass\n```\n"
    return parse_lab(PurePosixPath("lab.md"), text, None).steps[0]


def list_formulas(prose):
    root = fromstring(f"<div>{parse_step(prose).html}</div>")
    return [(math.get("display"), "".join(math.itertext())) for math in root.iterfind(".//{*}math")]


@pytest.mark.parametrize(
    ("prose", "expected"),
    [
        ("Speed is $v = s / t$, and a pen costs $5 or $10.", [("inline", "v=s/t")]),
        ("It costs $5, and the $n$th is $2^n$.", [("inline", "n"), ("inline", "2n")]),
        ("$$\ny = \\frac{g t^2}{2}\n$$", [("block", "y=gt22")]),
        ("So\n$$ a < b $$\nholds.", [("block", "a<b")]),
        ("> $$\n> \\theta\n> $$", [("block", "θ")]),
        ("$$\\begin{aligned} a &= 1 \\\\ b &= 2 \\end{aligned}$$", [("block", "a=1b=2")]),
        ("| $a_1 * b_2 * c$ |\n|---|", [("inline", "a1*b2*c")]),
        ("$50\\% \\{x\\}$", [("inline", "50%{x}")]),
    ],
)
def test_a_formula_becomes_mathml(prose, expected):
    assert list_formulas(prose) == expected


@pytest.mark.parametrize(
    "prose",
    [
        *("$5 or $10", "$5-$10", "5$ or 10$", "US$ 5 and A$ 7", "$HOME/$USER", "From $ to $$$"),
        *("Pay $5 for `a$b`", "`$x$`", "\\$x\\$", "A $, or a $.", "```sh\necho $a$b\n```"),
    ],
)
def test_prices_and_code_stay_text(prose):
    html = parse_step(prose).html
    assert "<math" not in html
    assert html.count("$") == prose.count("$")


@pytest.mark.parametrize(
    ("formula", "space_count"), [(r"s \cos\theta", 2), (r"\sin^2 x", 1), (r"1 + \sin(x)", 0)]
)
def test_a_function_name_is_spaced_from_its_operands(formula, space_count):
    assert parse_step(f"${formula}$").html.count("<mspace") == space_count


def test_a_formula_adds_no_markup_of_its_own():
    html = parse_step(r"$\text{<img src=x>} \href{javascript:go()}{a} \style{top:0}{b}$").html
    assert "&lt;img" in html
    assert not any(text in html for text in ("<img", "javascript", "top:0"))


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        (r"\frac{1}{2", "A `{` is never closed"),
        (r"a}", "A `}` has no `{`"),
        (r"\frac{1}", "lacks its argument"),
        (r"\thetta", r"`\thetta` is not a known command"),
        (r"x^", "Nothing follows"),
        (r"\left( x", r"has no `\right`"),
        (r"50% x", r"write `\%`"),
        (r"\begin{tabel}a\end{tabel}", "`tabel` is not a known environment"),
        ("x" * 5001, "longer than 5,000"),
        ("{" * 2000 + "}" * 2000, "not valid LaTeX"),
    ],
    ids=lambda value: value[:20],
)
@pytest.mark.parametrize("template", ["One $a +\nb$\nthen $%s$.", "\n```hint\n$$%s$$\n```"])
def test_a_bad_formula_is_an_error_at_its_line(template, formula, cause):
    with pytest.raises(LabError) as raised:
        parse_step(template % formula)
    assert cause in raised.value.cause
    assert raised.value.line == 5


def test_a_formula_in_a_heading_keeps_the_id_of_stored_work():
    step = parse_step("", heading="Find $v_0$ first")
    assert (step.id, step.title) == ("find-v_0-first", "Find v_0 first")
