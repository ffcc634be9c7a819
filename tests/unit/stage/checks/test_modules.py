"""A check gives the same verdict whichever file the code is in."""

import pytest

from fake_driver import FakeDriver
from framelab.stage.checks import run_check

SHIP = """
speed = 1
size = 7
class Ship:
    def crash(self):
        return 1 / 0
def accelerate():
    global speed
    speed += 1
"""


def get_verdict(main, check):
    return run_check(f"program = run()\n{check}", FakeDriver(main, ship=SHIP))


@pytest.mark.parametrize(
    "main",
    [
        "import ship",
        "from ship import *",
        "from ship import speed, accelerate\ndef draw():\n    speed = 0",
    ],
)
def test_a_variable_is_read_and_set_in_the_module_that_defines_it(main):
    check = """
program.call("accelerate")
assert program["speed"] == program["ship.speed"] == 2
program["speed"] = 10
program.call("ship.accelerate")
assert program["speed"] == 11
assert "ship.size" in program and "ship.color" not in program and "boat.size" not in program
"""
    assert get_verdict(main, check).message == ""


def test_an_assignment_also_reaches_an_imported_copy():
    main = "from ship import size\ndef get_size():\n    return size"
    assert get_verdict(main, "program['size'] = 9\nassert program.call('get_size') == 9").passed


def test_main_has_priority_for_a_name_that_two_files_define():
    check = "program['size'] += 1\nassert (program['main.size'], program['ship.size']) == (8, 7)"
    assert get_verdict("import ship\nsize = 7", check).message == ""


def test_source_and_files_have_every_file():
    check = "assert source == files['main.py'] + '\\n' + files['ship.py']"
    assert get_verdict("import ship", check).message == ""


@pytest.mark.parametrize(
    ("check", "expected"),
    [
        ("program['Ship']().crash()", "division by zero` on line 6 of ship.py."),
        ("program['Ship']().fuel", "Expected your `Ship` to have `fuel`, but it does not."),
        ("program['ship.fuel']", "Expected your program to define `ship.fuel`, but it does not."),
        ("assert len(files) == 3, 'Add a file.'", "Add a file. The check got 2."),
    ],
)
def test_a_failure_in_a_module_is_the_students(check, expected):
    verdict = get_verdict("import ship", check)
    assert verdict.code == "failed" and verdict.message.endswith(expected)
