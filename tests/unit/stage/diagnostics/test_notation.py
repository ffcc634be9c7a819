"""Decimal commas, `^` for a power, and a list that is used as a number or as an instance."""

import pytest

from framelab.stage.diagnostics import lint_program

ROCK = """\
class Rock:
    def __init__(self):
        self.size = 1
    def move(self):
        pass
ship, shots, rocks = Rock(), [], [Rock()]
"""
MOVE_ALL = "for body in {}:\n    body.move()"

ERRORS = [
    ("g = 9,81\ng * 0.5", "On line 1, `9,81` makes a tuple"),
    ("g = 9,81\nv = 0\nv += g", "`9.81`"),
    ("é = 1; g = -9,81\n1 / g", "`9.81`"),
    ("g = 9,81\nv = g * 2\nv - 1", "`9.81`"),
    ("g = 9,81\ndef fall(a):\n    return a / 2\nfall(g)", "`9.81`"),
    ("x = 1\nx += 0,5", "`0.5`"),
    ("t = 2\nx = t * 0,5\nx > 1", "`0.5`"),
    ("class A:\n    def __init__(self):\n        self.v = 1,5\nA().v * 0.1", "`1.5`"),
    ("count = 1,000,000\nrange(count)", "`1000000`"),
    ("step = 0,05", "`0.05`"),
    ("x = 1\nif x < 0,5:\n    pass", "`0.5`"),
    ("import math\nmath.sqrt(2,5)", "`2.5`"),
    ("size = 600,400\nw, h = size\nsize * 0.5", "`size` is a tuple"),
    ("size = (600,400)\nsize / 2", "`size` is a tuple"),
    ("speeds = [1, 2]\nspeeds * 0.5", "`speeds[0]`"),
    ("speeds = [1, 2]\nspeeds + 1", "`speeds` is a list"),
    ("[1] + (2,)", "`list(...)`"),
    ("speed = '3'\nspeed * 0.5", "`input()`"),
    ("def get(): return [1]\nget() * 0.5", "text, a list or a tuple"),
    ("float('9,81')", '`float(text.replace(",", "."))`'),
    ("float(' -0,5\\n')", '`float(text.replace(",", "."))`'),
    ("int('2,5')", '`float(text.replace(",", "."))`'),
    ("int('12,000')", '`text.replace(",", "")`'),
    ("float('1,234.5')", '`text.replace(",", "")`'),
    ("float('3, 4')", '`text.split(",")`'),
    ("t = 0.5\n4 * t^2", "`**`"),
    ("from fractions import Fraction\nFraction(1) ^ 2", "`**`"),
    ("raise TypeError(\"ufunc 'bitwise_xor' not supported for the input types\")", "`**`"),
    (ROCK + MOVE_ALL.format("[ship, *shots, rocks]"), "on line 7, write `*rocks`"),
    (ROCK + MOVE_ALL.format("(ship, shots)"), "`*shots`"),
    (ROCK + "shots.append(rocks)\n" + MOVE_ALL.format("shots"), "`extend`"),
    (ROCK + "rocks.move()", "`for item in rocks:`"),
    (ROCK + "rocks.size += 1", "`item.size`"),
    (ROCK + "named = {'a': ship}\nnamed.move()", "`for item in named.values():`"),
    (ROCK + MOVE_ALL.format("{'a': ship}"), "`body` is text"),
    (ROCK + "rocks.remov(ship)", "Write `rocks.remove`"),
    (ROCK + "ball = {'size': 1}\nball.size", '`ball["size"]`'),
]

HINTS = [
    ("g = 9,81\nprint(g * 2)", 1, "`9.81`"),
    ("t = 3\nprint(t^2)", 2, "`t ** 2`"),
    ("t = 3\nprint(5 * t^2 + 1)", 2, "`t ** 2`"),
    ("t = 3\nprint((t + 1)^3)", 2, "`(t + 1) ** 3`"),
    ("print(3 * 10^8)", 1, "`10 ** 8`"),
    ("n = 3\nprint(2^n)", 2, "`2 ** n`"),
]

CORRECT = [
    "size = 600,400\nprint(size)",
    "size = 600,400\nprint(size[0] * 2, size * 2)",
    "x, y = 10,20\nprint(x * y)",
    "dash = 4, 2\nprint(dash * 2)",
    "x = y = 5\nprint(x ^ y, x ^ 1, x ^ 255, 5 ^ 3)",
    "flags = 6\nprint(flags & 1, flags ^ 2)",
    "print({1} ^ {2})",
]


@pytest.mark.parametrize(("source", "expected_advice"), ERRORS)
def test_the_advice_names_the_cause(explain_failure, source, expected_advice):
    advice = explain_failure(source).advice
    assert expected_advice in advice
    assert ("input()" in advice) == ("input()" in expected_advice)


@pytest.mark.parametrize(("source", "line", "expected_advice"), HINTS)
def test_notation_that_raises_nothing_gets_a_hint(run_program, source, line, expected_advice):
    [problem] = lint_program(run_program(source))
    assert problem.line == line
    assert expected_advice in problem.advice


@pytest.mark.parametrize("source", CORRECT)
def test_a_real_tuple_or_exclusive_or_gets_no_hint(run_program, source):
    assert lint_program(run_program(source)) == []
