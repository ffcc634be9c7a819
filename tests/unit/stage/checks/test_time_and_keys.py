import pytest

from fake_driver import FakeDriver
from framelab.stage.checks import run_check


def create_moving_square(x="300", angle="0", condition="True"):
    return f"""
def frame(t):
    if {condition}:
        paint("clear", create_path(("rect", 0, 0, 600, 600)))
        paint("fill", create_path(("rect", -9, -9, 18, 18), at=({x}, 300), angle={angle}))
"""


def assert_check_passes(check, source):
    verdict = run_check(check, FakeDriver(source))
    assert verdict.passed, verdict.message


@pytest.mark.parametrize("fps", [10, 30, 144, [60, 20, 144]])
def test_speed_and_spin_are_per_second_at_any_rate(fps):
    check = f"""
square = run(fps={fps}).follow("square", seconds=2)
assert (square.vx, square.vy, square.spin) == about((-50, 0, 1), within=0.001)
"""
    assert_check_passes(check, create_moving_square("300 - 50 * t", "6.2832 * t"))


def test_wrap_is_counted_and_excluded_from_the_speed():
    check = "box = run().follow(seconds=2)\nassert (box.vx, box.wraps) == about((500, 1))"
    assert_check_passes(check, create_moving_square("500 * t % 600"))


def test_bounce_does_not_reduce_the_speed():
    check = "box = run().follow(seconds=2)\nassert (box.vx, box.speed) == about((0, 100), within=2)"
    assert_check_passes(check, create_moving_square("100 * abs(t - 1)"))


def test_motion_is_measured_when_frames_are_skipped():
    check = "box = run().follow()\nassert (box.vx, len(box.shapes)) == about((80, 5))"
    assert_check_passes(check, create_moving_square("80 * t", condition="round(t * 60) % 15 == 0"))


def test_drawn_returns_the_latest_frame_and_shapes_returns_all_uncleared():
    check = """
program = run()
program.step(9)
assert [len(program.shapes()), len(program.drawn())] == [10, 1]
assert program.shapes()[-1].x == program.drawn()[0].x == program.shape().x
"""
    assert_check_passes(
        check, 'def frame(t): paint("fill", create_path(("rect", 600 * t, 0, 5, 5)))'
    )


def test_wait_ends_on_the_nearest_frame_or_when_the_condition_is_true():
    check = """
program = run(fps=10)
program.wait(0.26)
assert program.time == about(0.4, within=0.001)
assert program.wait_until(lambda: program.time > 0.95)
assert not program.wait_until(lambda: False, seconds=2)
assert program.time == about(3, within=0.001)
"""
    assert_check_passes(check, "")


def test_the_last_key_held_repeats_until_it_is_released():
    check = """
program = run()
program.hold("ArrowLeft", "a")
program.wait(0.4)
assert program["downs"] == [("ArrowLeft", 37), ("KeyA", 65)]
program.wait(0.6)
program.release()
count = len(program["downs"])
program.wait(1)
assert program["downs"][2:] == [("KeyA", 65)] * (count - 2)
assert count == about(19, within=2)
assert program["ups"] == ["ArrowLeft", "a"]
"""
    source = """
downs, ups = [], []
def on_event(event):
    if event.type == "keydown":
        downs.append((event.code, event.keyCode))
    if event.type == "keyup":
        ups.append(event.key)
"""
    assert_check_passes(check, source)
