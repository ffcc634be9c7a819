"""The text that follows an author's message must not contain an answer that can be copied."""

import pytest

from fake_driver import FakeDriver
from framelab.stage.checks import run_check

PROGRAM = """
total = 41
print(total)
paint("text", create_path(("rect", 0, 0, 40, 10)), text="41")
paint("fill", create_path(("rect", 10, 10, 20, 20)))

def get_total():
    return total
"""


def get_failure_message(check):
    verdict = run_check(f"program = run()\n{check}, 'Try again.'", FakeDriver(PROGRAM))
    assert not verdict.passed
    return verdict.message


@pytest.mark.parametrize(
    "check",
    [
        "assert program.output == '97'",
        "assert '97' in program.output",
        "assert program.output.split() == ['97']",
        "assert int(program.output) == 97",
        "assert float(program.output) == about(97)",
        "assert 97 <= int(program.output) <= 97.5",
        "assert program['total'] == 97",
        "assert program.call('get_total') == 97",
        "assert program.shape('text').text == '97'",
        "assert '97' in source",
        "expected = 97\nassert expected == program['total']",
        "accepted = [97, 97.5]\nassert program['total'] in accepted",
        "low, high = 1, 97\nassert low < high < program['total']",
        "name = 'total'\nassert program[name] == 97",
        "lines = program.output.split()\nfirst, *rest = lines\nassert int(first) == 97",
        "for line in program.output.split():\n    assert int(line) == 97",
        "totals = []\ntotals.append(program['total'])\nassert totals == [97]",
        "totals = {}\ntotals[0] = program['total']\nassert totals[0] == 97",
        "def read_total():\n    return int(run().output)\nassert read_total() == 97",
        "def start():\n    return run()\nname = 'total'\nassert start()[name] == 97",
        "def verify(actual):\n    assert actual == 97, 'Try again.'\nverify(program['total'])",
        "assert getattr(program, 'output') == '97'",
    ],
)
def test_message_is_followed_by_the_actual_value_only(check):
    message = get_failure_message(check)
    assert message.startswith("Try again. The check got ")
    assert "41" in message
    assert "97" not in message


@pytest.mark.parametrize(
    "check",
    [
        "assert program.shape().x == 41",
        "assert program.shape().x == program['total']",
        "program['total'] = program.call('get_total')\nassert program.shape().x == 41",
        "square, total = program.shape(), program['total']\nassert square.x == total",
        "squares = program.shapes('square')\nassert squares[0].x == 41",
        "expected = 41\nassert expected == program.shape().x",
    ],
)
def test_measurement_of_the_canvas_keeps_its_expected_value(check):
    assert get_failure_message(check) == "Try again. Expected 41, but got 20."


def test_comparison_inside_bool_adds_nothing():
    assert get_failure_message("assert bool(program.shape().x == 97)") == "Try again."
