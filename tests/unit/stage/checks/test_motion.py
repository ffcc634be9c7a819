import pytest

from fake_driver import FakeDriver
from framelab.stage.checks import run_check
from framelab.stage.checks.motion import Motion
from framelab.stage.checks.shapes import Shape

PRELUDE = """
def draw_square(x, y, size):
    paint("fill", create_path(("rect", -size / 2, -size / 2, size, size), at=(x, y)))

def frame(t):
    paint("clear", create_path(("rect", 0, 0, 600, 600)))
    draw(t)
"""
BALL_UNDER_TRAIL = """
from collections import deque
trail = deque([(50, 100)], maxlen=TRAIL_LENGTH)

def draw(t):
    x, y = 50 + 80 * t, 100 + 150 * t**2
    draw_square(x, y, 30)
    for dot in trail:
        draw_square(*dot, 4)
    trail.append((x, y))
"""
BALL_AMONG_OBSTACLES = """
def draw(t):
    draw_square(100, 300, 90)
    draw_square(50 + 200 * t, 100, 20)
    draw_square(500, 50 + 30 * t, 20)
    draw_square(300, 500, 5)
"""


def create_motion(xs):
    """One square for each of `xs`, at 10 frames a second."""
    shapes = [
        Shape([(x - 5, 0), (x + 5, 0), (x + 5, 10), (x - 5, 10)], closed=True, time=index / 10)
        for index, x in enumerate(xs)
    ]
    return Motion(shapes, 600, 600)


def assert_check_passes(check, source):
    verdict = run_check(check, FakeDriver(PRELUDE + source))
    assert verdict.passed, verdict.message


@pytest.mark.parametrize(
    ("xs", "expected_vx", "expected_wraps"),
    [
        pytest.param([0, 400, 800, 1200], 4000, 0, id="fast"),
        pytest.param([0, -5000, -10000], -50000, 0, id="several canvases a frame"),
        pytest.param([0, 100, 400, 900, 1600], 4000, 0, id="accelerating"),
        pytest.param([10, 310, 10, 310, 10], 3000, 2, id="half the canvas a frame"),
        pytest.param([100, 100, 500, 500, 500], 1000, 0, id="jump from rest"),
        pytest.param([580, 590, 0, 10], 100, 1, id="wrap"),
        pytest.param([590, 0, 10], 100, 1, id="wrap on the first step"),
        pytest.param([580, 590, 0], 100, 1, id="wrap on the last step"),
        pytest.param([590, 0], 0, 1, id="wrap on the only step"),
        pytest.param([0, 5, 595, 590], 0, 1, id="wrap on reversing"),
        pytest.param([630, 640, 300, 310], 100, 1, id="restart from the center"),
    ],
)
def test_only_a_wrap_is_excluded_from_the_velocity(xs, expected_vx, expected_wraps):
    motion = create_motion(xs)
    assert (motion.vx, motion.wraps) == (pytest.approx(expected_vx), expected_wraps)


@pytest.mark.parametrize("xs", [[5], [5, 9], [5, 9, 13, 17], [580, 590, 0, 10]])
def test_acceleration_is_zero_without_a_change_of_velocity(xs):
    assert create_motion(xs).acceleration == 0


@pytest.mark.parametrize("fps", [10, 144, [60, 20, 144]])
def test_acceleration_is_independent_of_frame_rate_and_wraps(fps):
    check = f"""
ball = run(fps={fps}).follow(seconds=2)
assert (ball.ax, ball.ay, ball.acceleration, ball.wraps) == about((-30, 40, 50, 1), within=0.01)
"""
    assert_check_passes(
        check, "def draw(t): draw_square(300 - 15 * t**2, (550 + 20 * t**2) % 600, 9)"
    )


@pytest.mark.parametrize("trail_length", [None, 10])
@pytest.mark.parametrize("select", ["largest", "fastest"])
def test_follow_selects_the_ball_under_its_trail(select, trail_length):
    check = f"""
program = run(fps=30)
program.wait(0.5)
ball = program.follow("square", select={select!r})
assert {{round(shape.width) for shape in ball.shapes}} == {{30}}
assert (ball.vx, ball.ay) == about((80, 300), within=0.01)
"""
    assert_check_passes(check, f"TRAIL_LENGTH = {trail_length}\n{BALL_UNDER_TRAIL}")


@pytest.mark.parametrize(
    ("select", "expected"),
    [
        ("top", (5, 0)),
        ("smallest", (5, 0)),
        ("largest", (90, 0)),
        ("fastest", (20, 200)),
        ("slowest", (90, 0)),
    ],
)
def test_follow_selects_by_size_or_speed(select, expected):
    check = f"""
motion = run().follow(select={select!r})
assert (motion.shapes[-1].width, motion.speed) == about({expected})
"""
    assert_check_passes(check, BALL_AMONG_OBSTACLES)


def test_shape_selects_by_size():
    assert_check_passes("assert run().shape(select='largest').width == 90", BALL_AMONG_OBSTACLES)


def test_follow_all_tracks_shapes_whose_drawing_order_changes():
    source = """
def draw(t):
    for x, y in sorted([(100 + 90 * t, 100), (150 - 40 * t, 200)]):
        draw_square(x, y, 20)
"""
    assert_check_passes("assert [each.vx for each in run().follow_all()] == [90, -40]", source)


def test_follow_all_tracks_a_large_group_in_drawing_order():
    source = "def draw(t):\n    for row in range(150): draw_square(row * t, 4 * row, 2)"
    check = "assert [round(each.vx) for each in run().follow_all(seconds=0.05)] == list(range(150))"
    assert_check_passes(check, source)


@pytest.mark.parametrize("call", ["shape(select='fastest')", "follow(select='biggest')"])
def test_invalid_selector_is_an_error_in_the_check(call):
    message = run_check(f"run().{call}", FakeDriver(PRELUDE + BALL_AMONG_OBSTACLES)).message
    assert message.startswith("The check itself has a fault")
    assert "use top, largest, smallest" in message
