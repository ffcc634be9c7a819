import pytest

from framelab.stage.diagnostics import create_hint
from framelab.stage.platform.student_code import SourceLocation

FIRST_LINE = SourceLocation("main.py", 1)
KNOWN_PROPERTIES = [
    "fillStyle",
    "strokeStyle",
    "lineWidth",
    "globalAlpha",
    "font",
    "canvas",
    "width",
]


def create_unknown_property_hint(program, name):
    return create_hint(
        "unknown-property", None, program, owner="Context", name=name, known=KNOWN_PROPERTIES
    )


@pytest.mark.parametrize(
    ("name", "expected_name"),
    [
        ("fillstyle", "fillStyle"),
        ("stroke_style", "strokeStyle"),
        ("lineWidht", "lineWidth"),
        ("fillColor", "fillStyle"),
        ("height", "canvas.height"),
        ("opacity", "globalAlpha"),
    ],
)
def test_a_misspelled_property_gets_a_suggestion_and_its_line(create_program, name, expected_name):
    problem = create_unknown_property_hint(create_program(f"x = 1\nctx.{name} = 1"), name)
    assert f"`{expected_name}`" in problem.advice
    assert (problem.line, problem.frames[0].source) == (2, f"ctx.{name} = 1")


@pytest.mark.parametrize("name", ["dragging", "oldFillStyle", "color"])
def test_a_custom_property_that_the_program_reads_gets_no_hint(create_program, name):
    assert (
        create_unknown_property_hint(create_program(f"ctx.{name} = 1\nprint(ctx.{name})"), name)
        is None
    )


@pytest.mark.parametrize(
    ("name", "value", "expected_advice"),
    [
        ("fillStyle", "light blue", "no spaces"),
        ("fillStyle", "ff0000", '`"#ff0000"`'),
        ("fillStyle", "#ff00000", "3 or 6 digits"),
        ("fillStyle", (255, 0, 0), "three numbers"),
        ("strokeStyle", "hsl({hue} 80% 50%)", "put an `f`"),
        ("strokeStyle", "hsl($120, 80%, 50%)", "no `$`"),
        ("strokeStyle", "hsl(120, 80, 50)", "`%`"),
        ("fillStyle", "rgb(np.int32(9), np.int32(0), np.int32(0))", "`int(...)`"),
        ("font", "20px", "then a family"),
        ("textAlign", "centre", '`"center"`'),
        ("globalAlpha", 50, "from 0"),
        ("lineWidth", "3px", "no unit"),
    ],
)
def test_an_ignored_value_gets_specific_advice(create_program, name, value, expected_advice):
    program = create_program(f"ctx.{name} = 'red'\nctx.{name} = {value!r}")
    problem = create_hint("ignored-value", None, program, name=name, value=value)
    assert expected_advice in problem.advice
    assert problem.line == 2


@pytest.mark.parametrize(
    ("name", "value"), [("lineWidth", 0), ("globalAlpha", -0.01), ("globalAlpha", 1.0000001)]
)
def test_a_value_slightly_out_of_range_gets_no_hint(create_program, name, value):
    assert (
        create_hint("ignored-value", FIRST_LINE, create_program("pass"), name=name, value=value)
        is None
    )


def test_a_hints_parameters_are_bounded_strings(create_program):
    program = create_program("ctx.fillstyle = 1")
    problem = create_unknown_property_hint(program, "fillstyle")
    assert problem.parameters == {"owner": "Context", "name": "fillstyle"}
    problem = create_hint("ignored-value", FIRST_LINE, program, name="fillStyle", value=[0] * 10**6)
    assert problem.parameters == {"name": "fillStyle", "value": "[" + "0, " * 99 + "0…"}


PROGRAM = """\
def frame(time):
    ctx.save()
    ctx.arc(x, y, 5, 0, 7)
    ctx.fill = "red"
    requestAnimationFrame(frame)
    requestAnimationFrame(frame)
image.src = "Ship.png"
"""


@pytest.mark.parametrize(
    ("kind", "detail", "line", "expected_advice"),
    [
        ("unrestored-save", {}, 2, "`restore()`"),
        ("growing-path", {}, 3, "`beginPath()`"),
        ("not-a-number", {"name": "arc"}, 3, "`nan`"),
        ("method-overwritten", {"name": "fill"}, 4, "`fillStyle = ...`"),
        ("multiplying-frames", {}, 6, "once"),
        ("missing-file", {"name": "Ship.png", "known": ["ship.png"]}, 7, '`"ship.png"`'),
    ],
)
def test_a_hint_finds_its_line_unless_it_is_given_one(
    create_program, kind, detail, line, expected_advice
):
    problem = create_hint(kind, None, create_program(PROGRAM), **detail)
    assert (problem.code, problem.line) == (kind, line)
    assert expected_advice in problem.advice
    assert create_hint(kind, FIRST_LINE, create_program(PROGRAM), **detail).line == 1


@pytest.mark.parametrize(
    ("tag", "later_line", "expects_hint"),
    [
        ("canvas", "pass  # tabindex", True),
        ("canvas", "box.tabindex = 0", True),
        ("canvas", "box.tabIndex = 0", False),
        ("canvas", "box.setAttribute('tabindex', '0')", False),
        ("div", "box.append(document.createElement('input'))", False),
    ],
)
def test_a_key_listener_gets_a_hint_unless_its_element_becomes_focusable(
    create_program, tag, later_line, expects_hint
):
    program = create_program(f"x = 1\nbox.addEventListener('keyup', print)\n{later_line}")
    problem = create_hint("unfocusable-listener", None, program, name=tag, event_type="keyup")
    assert (problem and problem.line) == (2 if expects_hint else None)
