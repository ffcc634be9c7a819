import pytest

DRAW = """
def draw(turns):
    ctx.reset(); ctx.translate(300, 300); ctx.rotate(turns * math.tau)
    ctx.fillRect(-50, -50, 100, 100)
"""
ROTATION_CHECK = """
for fps in (30, 144):
    square = run(fps=fps).follow("square", seconds=1)
    assert square.spin == about(1), "The square should turn once a second."
"""
ANIMATIONS = {
    "frames": """
def frame(ms):
    draw(ms / 1000); js.requestAnimationFrame(frame)
js.requestAnimationFrame(frame)
""",
    "setInterval": "js.setInterval(lambda: draw(js.performance.now() / 1000), 20)",
    "setTimeout": """
def tick(count):
    draw(count / 50); js.setTimeout(tick, 20, count + 1)
js.setTimeout(tick, 300, 0)
""",
    "sleep": "while True:\n    draw(time.time() % 1); time.sleep(0.02)",
    "top-level await": "while True:\n    draw(time.monotonic()); await asyncio.sleep(0.02)",
    "asyncio.run": """
async def main():
    for count in range(9999):
        draw(count / 40); await asyncio.sleep(1 / 40)
asyncio.run(main())
""",
}


@pytest.mark.parametrize("variant", ANIMATIONS)
def test_motion_is_detected_with_every_scheduling_mechanism(assert_check_passes, variant):
    assert_check_passes(DRAW + ANIMATIONS[variant], ROTATION_CHECK)


def test_frame_counting_fails_at_another_rate_and_the_reason_names_the_rate(run_check):
    code = """
def frame(ms, count=0):
    draw(count / 60); js.requestAnimationFrame(lambda ms: frame(ms, count + 1))
frame(0)
"""
    assert run_check(DRAW + code, ROTATION_CHECK).reason == (
        "The square should turn once a second. Expected about 1, but got 0.5. "
        "The check was running at 30 frames a second."
    )


def test_random_numbers_follow_the_seed(assert_check_passes):
    check = "assert run().output == run().output != run(seed=1).output"
    assert_check_passes("print(random.random())", check)


def test_variables_can_be_read_and_set_and_functions_called(assert_check_passes):
    check = """
program = run()
program["size"] *= 2
assert program.call("draw", 7) == "drawn"
assert (program.shape().left, program.shape().width) == (7, 20)
"""
    assert_check_passes(
        "size = 10\ndef draw(x):\n    ctx.fillRect(x, 0, size, size)\n    return 'drawn'", check
    )


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("x = (", "line 3: SyntaxError"),
        ("js.setTimeout(lambda: 1 / 0, 500)", "line 3: ZeroDivisionError"),
        ("def act(): assert False", "line 3: AssertionError"),
        ("input('Name?')", "input"),
        ("while True: pass", "line 3: The program ran for"),
        ("def act():\n    while True: pass", "line 4: The program ran for"),
    ],
)
def test_a_program_error_fails_the_check_with_its_reason(run_check, code, reason):
    outcome = run_check(code, "program = run()\nprogram.wait(1)\nprogram.call('act')")
    assert not outcome.passed
    assert not outcome.check_error
    assert reason in outcome.reason


def test_an_exception_in_the_check_is_reported_as_a_check_error(run_check):
    assert (
        "line 2 raised `IndexError"
        in run_check("", "program = run()\nprogram.shapes()[0]").check_error
    )


def test_a_failed_task_that_is_never_awaited_fails_the_check(run_check):
    code = """
async def divide():
    return 1 / 0
task = asyncio.ensure_future(divide())
await asyncio.sleep(3600)
await task
"""
    outcome = run_check(code, "run()")
    assert not outcome.passed
    assert "ZeroDivisionError" in outcome.reason


def test_preemption_distinguishes_the_frames_of_a_check_from_all_others(assert_check_passes):
    assert_check_passes(
        "import sys\nmain_frame = sys._getframe()",
        """
import sys
from framelab.stage.scheduling.time_slices import is_check_frame
assert is_check_frame(sys._getframe())
assert not is_check_frame(sys._getframe(1))
run()
assert not is_check_frame(sys.modules["__main__"].main_frame)
""",
    )
