import pytest

from fake_driver import FakeDriver
from framelab.core.verdict import Verdict
from framelab.stage.checks import run_check
from framelab.stage.checks.driver import ProgramFailed

PROGRAM = """
score = 3
print("hello")
paint("fill", create_path(("rect", 10, 10, 20, 20)))

class Ball:
    def kick(self):
        return 1 / 0

ball = Ball()

def double(number):
    return 2 * number
"""


def get_failure_message(check):
    verdict = run_check(f"program = run()\n{check}", FakeDriver(PROGRAM))
    assert not verdict.passed
    return verdict.message


@pytest.mark.parametrize(
    "check",
    [
        "assert program['score'] == 3 and 'hello' in program.output",
        "assert 104 == about(100) != 106",
        "assert (1, 300) == about((0, 301), within=1)",
        "assert program.call('double', 4) == 8",
        "assert True, 1 / 0",
        "assert (found := program.shape('rectangle', 'red')) and found.x == 20",
        "assert 'def double' in source",
        "program['score'] = 9\nassert run()['score'] == 3",
    ],
)
def test_check_with_true_assertions_passes(check):
    assert run_check(f"program = run()\n{check}", FakeDriver(PROGRAM)) == Verdict("passed")


@pytest.mark.parametrize(
    ("check", "expected"),
    [
        ("x = 2\nassert x == 3", "Expected `x` to be 3, but it was 2."),
        ("x = 2\nassert 3 == x", "Expected `x` to be 3, but it was 2."),
        ("x = 2\nassert 3 < x", "Expected `x` to be more than 3, but it was 2."),
        ("x = 80\nassert 10 <= x <= 50", "Expected `x` to be at most 50, but it was 80."),
        ("x = 8\nassert 10 <= x <= 50", "Expected `x` to be at least 10, but it was 8."),
        ("x = 2 / 3\nassert x == about(1)", "Expected `x` to be about 1, but it was 0.667."),
        ("x = 1234.56\nassert x < 0", "Expected `x` to be less than 0, but it was 1234.6."),
        ("x = None\nassert x > 1", "Expected `x` to be more than 1, but it was `None`."),
        ("x = 2\nassert x > 1 and x > 5", "Expected `x` to be more than 5, but it was 2."),
        (
            "x = 'no'\nassert 'a' in x",
            "Expected `x` to be something with `'a'`, but it was `'no'`.",
        ),
        (
            "x, y = 'no', 'a'\nassert y in x",
            "Expected `x` to be something with `'a'`, but it was `'no'`.",
        ),
        ("x = -1e-14\nassert x > 1", "Expected `x` to be more than 1, but it was 0."),
        ("x = 4\nassert x in (1, 2)", "Expected `x` to be in (1, 2), but it was 4."),
        ("x = 61\nassert x == 1, 'Wipe it'", "Wipe it. Expected 1, but got 61."),
        ("assert [], 'Draw something.'", "Draw something."),
        ("x = []\nassert x", "Expected `x`, but it was not so."),
        ("program['speed']", "Expected your program to define `speed`, but it does not."),
        ("program['speed'] = 1", "Expected your program to define `speed`, but it does not."),
        ("program['ball'].x", "Expected your `Ball` to have `x`, but it does not."),
        ("program.text('#score')", "Expected `#score` on the stage, but it is not there."),
        ("program.shape('circle')", "Expected a circle on the canvas, but found a square."),
        ("program.call('score')", "Expected to call `score` with 0 arguments, but: it is 3."),
    ],
)
def test_failure_reports_the_expected_and_actual_values(check, expected):
    assert get_failure_message(check) == expected


def test_failure_describes_a_shape_of_another_color():
    assert get_failure_message("program.shape('square', 'blue')").endswith(
        "a square in `rgb(255 0 0)`."
    )


def test_a_failure_at_another_frame_rate_names_it():
    assert get_failure_message("run(fps=144)\nassert False").endswith(
        "running at 144 frames a second."
    )


def test_long_value_is_truncated():
    assert (
        len(get_failure_message("x = [['word ' * 9999]] + list(range(9999))\nassert x == 1")) < 400
    )


def test_exception_in_a_student_function_reports_its_line():
    assert "`ZeroDivisionError: division by zero` on line 8" in get_failure_message(
        "program['ball'].kick()"
    )


def test_signature_mismatch_is_a_student_error():
    assert get_failure_message("program.call('double', 1, 2)").startswith(
        "Expected to call `double` with 2"
    )


@pytest.mark.parametrize(
    ("check", "cause"),
    [
        ("programme.step()", "NameError"),
        ("program.wiat(1)", "wiat"),
        ("assert (1 == 2, 'Never.')", "always true"),
        ("program.shape().colour", "colour"),
        ("program.shape('sqaure')", "not a kind of shape"),
        ("assert program.shape().fill == 'rde'", "not a CSS colour"),
        ("program.hold('Left')", "ArrowLeft"),
        ("assert (", "SyntaxError"),
        ("run(); program.step()", "run() started another"),
        ("run(fps=0)", "above 0"),
    ],
)
def test_exception_in_the_check_is_a_check_error(check, cause):
    message = get_failure_message(check)
    assert message.startswith(
        "The check itself has a fault, so please tell your teacher. Its line 2 "
    )
    assert cause in message


def test_program_failure_reports_its_message_and_stops_the_trace():
    class FailingDriver(FakeDriver):
        def run_frame(self, ms):
            assert self.trace.is_started
            raise ProgramFailed("Line 3 never ends.")

    driver = FailingDriver("")
    assert run_check("run()", driver) == Verdict("failed", "Line 3 never ends.")
    assert not driver.trace.is_started


def test_endless_check_fails_at_the_frame_limit():
    assert "gave up waiting" in get_failure_message("while True: program.step()")
