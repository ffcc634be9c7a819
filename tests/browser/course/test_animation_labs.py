"""The checks of the first five labs, on edited solutions: each edit is either right or wrong."""

from contextlib import closing

import pytest

from framelab.builder.course import load_course
from framelab.headless.pool import RunnerPool

CLEAR_600 = "ctx.clearRect(0, 0, 600, 600)"
CLEAR_CANVAS = "ctx.clearRect(0, 0, canvas.width, canvas.height)"
LOAD_LISTENER = 'window.addEventListener("load", start)\n'
FIRST_REQUEST = "\nrequestAnimationFrame(loop)"
NEXT_REQUEST = "    requestAnimationFrame(loop)\n"
CENTERED_RECT = "ctx.rect(-SIZE / 2, -SIZE / 2, SIZE, SIZE)"
RADIANS_FORMULA = "TURNS_PER_SECOND * math.tau / ASSUMED_FPS"
RANDOM_HEIGHT = "random.uniform(0, canvas.height - SIZE)"

# By step id: replacements in the solution.
RIGHT_ANSWERS = {
    "where-things-are": [{"fillRect(0, 500, 100, 100)": "fillRect(0, 600, 100, -100)"}],
    "a-circle": [{"120, 0, math.tau": "300, 0, 2 * math.pi"}],
    "ask-for-a-frame": [{"\nrequestAnimationFrame(frame)": "\nframe(0)"}],
    "wipe-the-canvas": [
        {CLEAR_600: "canvas.width = canvas.width"},
        {CLEAR_600: 'ctx.fillStyle = "navy"; ctx.fillRect(0, 0, 600, 600)', "x += 2": "x += 5"},
    ],
    "round-and-round": [
        {"x += 2": "x += 1"},
        {"x += 2": "x += 23", "radius = 40": "radius = 15"},
        {"x > 600 + radius": "x - radius >= canvas.width", "x = -radius": "x = -100"},
    ],
    "two-ways-to-start": [{"x += 2": "x += 5"}, {"frames": "frame_count"}],
    "start-when-the-page-is-ready": [{LOAD_LISTENER: "window.onload = start\n"}],
    "the-smear": [{CLEAR_CANVAS: "ctx.clearRect(box.x - 2, box.y, box.width, box.height)"}],
    "bounce": [
        {"dx=4, dy=5": "dx=2, dy=0"},
        {"dx=4": "dx=-17"},
        {"box.dx = abs(box.dx)": "box.x = 0; box.dx *= -1"},
    ],
    "faster-with-the-score": [
        {"1 + score / 10": "0.1 * (score + 10)", "dx=4": "dx=7"},
        {"y=260": "y=520"},
    ],
    "act-then-paint": [{"x + 3": "x + 7", "paint": "draw"}],
    "ask-first": [{"x + 3": "x + 1"}],
    "leave-and-come-back": [
        {"x += 3": "x += 1.5", RANDOM_HEIGHT: "random.choice([100, 400])"},
        {"x += 3": "x += 11", "x > canvas.width": "x > canvas.width + SIZE"},
    ],
    "a-background-for-free": [
        {'background = "#073b4c"': 'backgroundColor = "teal"'},
        {'"#073b4c"': '"linear-gradient(navy, teal)"'},
    ],
    "why-not-a-timer": [{"x += 3": "x += 5", FIRST_REQUEST: "\nloop(0)"}],
    "move-the-origin": [
        {
            "ctx.translate": "ctx.save(); ctx.translate",
            "ctx.stroke()": "ctx.stroke(); ctx.restore()",
        }
    ],
    "put-it-back": [{"20, 40": "40, 60", "0.02": "0.1"}],
    "no-magic-numbers": [{CLEAR_CANVAS: "ctx.reset()", "width / 2": "width // 2"}],
    "name-the-rest": [
        {"SIZE = 280": "SIZE = 40\nHALF = SIZE / 2", "-SIZE / 2": "-HALF", "0.05": "0.2"}
    ],
    "mind-the-units": [
        {"FRAME = 2": "FRAME = 5", "math.radians(DEGREES_PER_FRAME)": "DEGREES_PER_FRAME / 57.3"}
    ],
    "one-turn-a-second": [
        {"SECOND = 1": "SECOND = 0.5", "FPS = 60": "FPS = 120"},
        {RADIANS_FORMULA: "math.radians(360 / ASSUMED_FPS) * TURNS_PER_SECOND"},
    ],
    "what-is-your-rate": [{"FPS = 60": "FPS = 30"}],
    "elapsed-time": [{"{elapsed * 1000:.1f} ms": "Frame: {round(elapsed * 1000)} ms"}],
    "the-first-frame": [{"elapsed > 0": "elapsed", "{fps:.0f}": "{int(fps)}"}],
    "a-tidy-read-out": [{'"right"': '"end"'}],
    "draw-a-chart": [{"x += 2": "x += 1"}],
    "start-again-at-the-edge": [{"x += 2": "x += 1"}, {"x += 2": "x += 9", "x > ": "x >= "}],
    "time-along-the-bottom": [
        {
            "    x += 100 * elapsed\n": "",
            "    chart.lineTo": "    x += elapsed * 100\n    chart.lineTo",
        }
    ],
    "plot-a-wave": [{"math.sin(math.tau": "math.cos(6.28"}],
}

# By step id: replacements in the solution, and a part of the expected message.
WRONG_ANSWERS = {
    "a-run-of-pictures": [({"frame, 1000 /": "frame, 500 /"}, "counted the frames")],
    "where-things-are": [({"ctx.fillRect(500, 0, 100, 100)": ""}, "500, 0 has gone")],
    "a-circle": [({"arc(300": "arc(600"}, "off the canvas")],
    "wipe-the-canvas": [
        ({CLEAR_600: "ctx.clearRect(0, 0, 400, 400)"}, "a dot at 598, 1"),
        ({CLEAR_600: "ctx.clearRect(0, 0, 600, 300)"}, "a dot at 1, 598"),
    ],
    "round-and-round": [
        ({"x += 2": "x += 1", "600 + radius": "600"}, "still showing"),
        ({"x = -radius": "x = -600"}, "only just out of sight"),
        ({CLEAR_600: ""}, "Old moons"),
    ],
    "two-ways-to-start": [
        ({"x += 2": "x += 1", "\nframe(0)": "\nframe(0)\nframe(0)"}, "one chain"),
        ({'print("End of the script")': ""}, "printed second"),
    ],
    "keep-it-together": [({"(box.x, box.y,": "(40, 60,"}, "`box.x` and `box.y`")],
    "start-when-the-page-is-ready": [
        ({LOAD_LISTENER: "", 'for the page")': 'for the page")\nstart(None)'}, "listens")
    ],
    "the-smear": [({CLEAR_CANVAS: "ctx.clearRect(0, 0, 400, 400)"}, "full width")],
    "the-step-is-the-speed": [({"dy=0": "dy=4"}, "stay on the canvas")],
    "bounce": [
        ({"box.dx = abs(box.dx)": "box.dx = 0"}, "both walls"),
        ({"box.dy = abs(box.dy)": "pass"}, "ceiling"),
    ],
    "faster-with-the-score": [
        ({"box.x += ": "box.x -= "}, "left the canvas"),
        ({"box.y += box.dy * boost": ""}, "move by `box.dy`"),
        ({"1 + score / 10": "min(1 + score / 10, 1.5)"}, "should be 2.0 times"),
    ],
    "act-then-paint": [
        ({"(x + 3) % canvas.width": "x + 3"}, "left for good"),
        ({'ctx.fillStyle = "aquamarine"': ""}, "same colour"),
        (
            {"        act()": "        pass", "def paint():": "def paint():\n    paused or act()"},
            "Only `act`",
        ),
    ],
    "leave-and-come-back": [
        ({"x > canvas.width": "x + SIZE > canvas.width"}, "still showing"),
        ({RANDOM_HEIGHT: "(y + 70) % 500"}, "should be random"),
    ],
    "a-background-for-free": [
        ({CLEAR_CANVAS: "ctx.clearRect(0, 0, 600, 400)"}, "whole canvas"),
        ({'"#073b4c"': '"transparent"'}, "Set a colour"),
    ],
    "why-not-a-timer": [
        ({NEXT_REQUEST: "", "    paint()\n": "    paint()\n" + NEXT_REQUEST}, "second click"),
        ({FIRST_REQUEST: FIRST_REQUEST * 2}, "exactly one step"),
        ({"import random": ""}, "NameError"),
    ],
    "move-the-origin": [({"ctx.translate(300, 300)": "", "-100": "200"}, "Move the origin")],
    "put-it-back": [
        ({"ctx.save()": "", "ctx.restore()": "ctx.resetTransform()"}, "never calls `save`")
    ],
    "no-magic-numbers": [
        ({CLEAR_CANVAS: "ctx.clearRect(0, 0, 1000, 1000)"}, "not fully wiped"),
        ({"canvas.width, canvas.height)": "canvas.width, canvas.width)"}, "500 by 1300"),
    ],
    "name-the-rest": [
        ({CENTERED_RECT: "ctx.rect(-140, -140, SIZE, SIZE)"}, "magic number -140"),
        ({"+= ROTATION_SPEED": "+= 0.05"}, "Nothing uses `ROTATION_SPEED`"),
    ],
    "mind-the-units": [
        ({"FRAME = 2": "FRAME = 0.035", "math.radians(": "("}, "should turn by"),
        ({"radians(DEGREES_PER_FRAME)": "radians(2)"}, "Nothing uses"),
    ],
    "one-turn-a-second": [
        ({RADIANS_FORMULA: "math.tau / 60"}, "both settings"),
        ({RADIANS_FORMULA: "math.tau / TURNS_PER_SECOND / ASSUMED_FPS"}, "both settings"),
    ],
    "what-is-your-rate": [({"real_fps(3, seconds)": "real_fps(6, seconds)"}, "the output")],
    "the-timestamp": [({CLEAR_CANVAS: ""}, "Old numbers")],
    "elapsed-time": [({"now - previous": "previous - now"}, "says `-16.7 ms`")],
    "the-first-frame": [({"1 / elapsed": "-1 / elapsed"}, "says `-60 fps`")],
    "a-tidy-read-out": [({"{fps:.0f}": "60"}, "frame rate, 144")],
    "draw-a-chart": [({"x += 2": "x -= 2"}, "grow to the right")],
    "start-again-at-the-edge": [
        ({"        x = 0": "        x = 10"}, "start at `x = 0`"),
        ({"x > canvas.width": "x > 550"}, "all the way across"),
    ],
    "plot-a-wave": [({"math.tau * seconds": "5 * seconds"}, "one wave takes")],
}
LAB_SLUGS = {"first-frames", "moving-box", "game-loop", "spinning-square", "frame-rates"}


@pytest.fixture(scope="module")
def check_edited_solution(examples):
    course = load_course(examples)
    course.labs[:] = [lab for lab in course.labs if lab.slug in LAB_SLUGS]
    steps = {step.id: (lab.slug, step) for lab in course.labs for step in lab.steps}

    def run_check(step_id, replacements):
        slug, step = steps[step_id]
        source = step.solution.text
        for old, new in replacements.items():
            assert old in source
            source = source.replace(old, new)
        return runner.run_check(slug, source, step.stage, step.check.text)

    with closing(
        RunnerPool(course).map(lambda runner, _: runner, [None], browser_count=1)
    ) as runners:
        runner = next(runners)
        yield run_check


@pytest.mark.parametrize(
    ("step_id", "replacements"),
    [(step_id, answer) for step_id, answers in RIGHT_ANSWERS.items() for answer in answers],
)
def test_right_answer_passes(check_edited_solution, step_id, replacements):
    outcome = check_edited_solution(step_id, replacements)
    assert outcome.passed, outcome.reason


@pytest.mark.parametrize(
    ("step_id", "replacements", "expected_message"),
    [(step_id, *answer) for step_id, answers in WRONG_ANSWERS.items() for answer in answers],
)
def test_wrong_answer_fails_with_its_cause(
    check_edited_solution, step_id, replacements, expected_message
):
    outcome = check_edited_solution(step_id, replacements)
    assert not outcome.passed
    assert expected_message in outcome.reason
