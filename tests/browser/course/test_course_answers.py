"""Variants of the course's solutions: wrong ones fail with useful advice, and right ones pass.

A case is a step's id, then pairs of old and new text to replace in the step's solution.
"""

import re
from contextlib import closing

import pytest

from framelab.builder.course import load_course
from framelab.headless.pool import RunnerPool

ACCELERATE = "vx += direction * ACCELERATION * elapsed"
MOVE = "x += vx * elapsed"
CLEAR = "ctx.clearRect(0, 0, canvas.width, canvas.height)"
MOUTH = "0.6, math.tau - 0.6"
ALPHA = "ctx.globalAlpha = 2 / math.sqrt(COUNT)"
WRAP = "square.x %= canvas.width"
HUE = "square.y / 3 + seconds * 40"
DRAW_SPRITE = "ctx.drawImage(sprite, x - radius, y - radius, size, size)"
WATER = 'water="#4a0d2e"'
BUBBLE = 'bubble="#ff9ecb"'
CONTAINS = "math.dist((x, y), (self.x, self.y)) <= self.radius"
RECYCLE = "self.x = random.uniform(0, canvas.width)\n        self.y = canvas.height + self.radius"
NEW_SHIP = "    ship = Ship(300, 300, radius=16)"
RESET_SHIP = "    ship.x, ship.y, ship.vx, ship.vy, ship.alive = 300, 300, 0, 0, True"
NEW_ROCKS = "    rocks = [Rock() for _ in range(5)]"
READ_SLIDER = "float(slider.value)"

# The last item of each case is text that the failure message must contain.
WRONG_ANSWERS = {
    "speed-and-keys": [
        ("pixels-a-second", MOVE, "x += 150 * elapsed", "set `vx` to -90"),
        ("a-shape-to-keep", "translate(x, y)", "translate(x, 300)", "should be at `x, y`"),
        ("give-it-a-mouth", MOUTH, "0.6, math.tau - 0.2", "as far before"),
        ("acceleration", "direction -= 1", "pass", "`ArrowLeft` should brake"),
        ("acceleration", "direction -= 1", "direction += 1", "`ArrowLeft` should brake"),
        ("acceleration", ACCELERATE, "vx += direction * ACCELERATION", "far too fast"),
        ("update-and-draw", ACCELERATE, "pass", "should handle the keys"),
        ("update-and-draw", CLEAR, "pass", "`ctx.clearRect`"),
        ("update-and-draw", "x %= canvas.width", "pass", "should still wrap"),
        ("update-and-draw", 'ctx.fillStyle = "gold"', "pass", "`ctx.fillStyle`"),
        ("update-and-draw", "    update(elapsed)", "    update(1 / 60)", "30 frames a second"),
    ],
    "many-objects": [
        ("no-two-alike", "uniform(20, 120)", "uniform(20, 60)", "from 20 to 120"),
        ("no-two-alike", "uniform(-2, 2)", "uniform(-1, 1)", "from -2 to 2"),
        ("ten-a-hundred-a-thousand", ALPHA, "ctx.globalAlpha = 0.06", "from `COUNT`"),
        ("a-gust-of-wind", "square.angle += square.spin * elapsed", "pass", "still turn"),
        ("wrap-both-ways", WRAP, "square.x %= 500", "come back on the left"),
        ("hide-the-join", "square.x + canvas.width)", "square.x)", "[5, 605]"),
        ("all-the-colours", HUE, "square.x / 3 + seconds * 40", "`square.y`"),
        ("all-the-colours", HUE, "random.uniform(0, 360)", "the same `y`"),
    ],
    "bubbles": [
        (
            "paint-it-once",
            DRAW_SPRITE,
            f"{DRAW_SPRITE}; ctx.beginPath(); ctx.arc(x, y, radius, 0, 7); ctx.stroke()",
            "ring is still drawn",
        ),
        ("settings-in-one-place", WATER, 'water="4a0d2e"', "`'4a0d2e'`, is not a colour"),
        ("settings-in-one-place", WATER, 'water="#06406B"', "its own `water`"),
        ("settings-in-one-place", BUBBLE, 'bubble="#ff9e"', 'six digits, such as `"#ff9ecb"`'),
        ("how-long-not-how-fast", "/ config.seconds_on_screen", "/ 6", "from the config"),
        ("a-class-of-bubbles", "uniform(0.5, 1.5)", "uniform(0.7, 1.3)", "0.7 to 1.3 times"),
        ("recycle", RECYCLE, "self.x, self.y = 300, 600 + self.radius", "from 300 to 300"),
        ("pop", CONTAINS, "math.dist((y, x), (self.x, self.y)) <= self.radius", "is inside"),
    ],
    "spaceship": [
        ("the-diagonal-cheat", "if across or down:", "if across:", "held ArrowDown,"),
        ("a-ship-that-thrusts", "cos(self.angle) * elapsed", "cos(self.angle)", "far too fast"),
        ("rocks", "[ship, *shots, *rocks]", "[ship, *rocks]", "shots should still move"),
        ("rocks", "[ship, *shots, *rocks]", "[ship, *shots, rocks[-1]]", "Every rock should move"),
        ("collisions", "self.radius + other.radius", "self.radius + 20", "should return `True`"),
        ("play-again", NEW_SHIP, RESET_SHIP, "`angle` should be 0"),
        ("play-again", NEW_ROCKS, "    rocks = [Rock()] * 5", "once for each rock"),
    ],
    "pixels": [
        (
            "all-at-once-with-numpy",
            "    distance = np.",
            "    return plain_plasma(seconds)\n    distance = np.",
            "not call `plain_plasma`",
        ),
        ("time-them", "(perf_counter() - started) * 1000", "25", "takes 140 milliseconds"),
        ("a-slider", READ_SLIDER, f"2 * {READ_SLIDER}", "`zoom` was 5.0"),
    ],
}

RIGHT_ANSWERS = {
    "speed-and-keys": [
        ("pixels-a-second", "vx = 150", "vx = -900", MOVE, "x = x + elapsed * vx"),
        ("a-shape-to-keep", "ctx.save()", "pass", "ctx.restore()", "ctx.resetTransform()"),
        ("give-it-a-mouth", MOUTH, "-0.2, 0.2, True", "0, 0, 40", "0, 0, 25"),
        ("give-it-a-mouth", MOUTH, "math.pi / 3, 5 * math.pi / 3", "muncher.closePath()", ""),
        ("reach-inside", "vx = 300", "vx = -290", '"gold"', '"lime"'),
        ("down-and-up", 'if event.key in ("ArrowLeft", "ArrowRight"):', "if True:"),
        ("two-keys-at-once", "SPEED = 300", "SPEED = 80", "] = False", "] = 0"),
        ("acceleration", "ACCELERATION = 600", "ACCELERATION = 3000"),
        ("acceleration", ACCELERATE, "pass", MOVE, f"{MOVE}; {ACCELERATE}"),
        ("update-and-draw", "ACCELERATION = 600", "ACCELERATION = 90", CLEAR, "ctx.reset()"),
        (
            "update-and-draw",
            "    update(elapsed)\n    draw(ctx)",
            "    draw(ctx)\n    update(elapsed)",
        ),
    ],
    "many-objects": [
        (
            "a-list-of-squares",
            "random_square() for",
            "Square(random.randint(60, 540), random.randint(60, 540)) for",
        ),
        ("see-through-them", "ctx.globalAlpha = 0.5", 'ctx.fillStyle = "rgb(0 191 255 / 50%)"'),
        (
            "no-two-alike",
            "uniform(20, 120)",
            "randint(20, 120)",
            "uniform(0, math.tau)",
            "uniform(0, 360)",
            "uniform(-2, 2)",
            "random() * 4 - 2",
        ),
        ("ten-a-hundred-a-thousand", ALPHA, "ctx.globalAlpha = len(squares) ** -0.5"),
        (
            "ten-a-hundred-a-thousand",
            ALPHA,
            "ctx.globalAlpha = ALPHA",
            "COUNT = 1000",
            "COUNT = 1000\nALPHA = 2 / COUNT**0.5",
        ),
        (
            "a-gust-of-wind",
            "square.x += square.vx * elapsed",
            "square.x = (square.x + square.vx * elapsed) % 600",
        ),
        (
            "wrap-both-ways",
            WRAP,
            "square.x = 0 if square.x > 600 else 600 if square.x < 0 else square.x",
        ),
        ("hide-the-join", "square.size * math.sqrt(2) / 2", "600"),
        (
            "hide-the-join",
            "math.sqrt(2) / 2",
            "0.71",
            "if square.x > canvas",
            "elif square.x > canvas",
        ),
        ("all-the-colours", HUE, "int(square.y + seconds * 5) % 360"),
    ],
    "bubbles": [
        (
            "paint-it-once",
            DRAW_SPRITE,
            "ctx.drawImage(sprite, 0, 0, 128, 128, x - size / 2, y - size / 2, size, size)",
        ),
        (
            "a-steady-counter",
            "len(self.times) / sum(self.times)",
            "round(1 / (sum(self.times) / len(self.times)))",
        ),
        ("settings-in-one-place", WATER, 'water="darkgreen"', BUBBLE, 'bubble="#FFAA00"'),
        ("settings-in-one-place", WATER, 'water="linear-gradient(red, black)"'),
        ("how-long-not-how-fast", "float = 6\n", "float = 2.5\n", "float = 60", "float = 25"),
        ("a-class-of-bubbles", "random.uniform(0.5, 1.5)", "random.randint(5, 15) / 10"),
        (
            "recycle",
            RECYCLE,
            "self.__init__(); self.y = 650 + self.radius",
            "< -self.radius",
            "< -2 * self.radius",
        ),
        ("pop", CONTAINS, "(x - self.x) ** 2 + (y - self.y) ** 2 < self.radius**2"),
    ],
    "spaceship": [
        (
            "the-diagonal-cheat",
            "math.cos(angle)",
            "across / math.hypot(across, down)",
            "SPEED = 200",
            "SPEED = 500",
        ),
        ("a-ship-that-thrusts", "THRUST = 300", "THRUST = 1500"),
        (
            "fire",
            "Shot(ship.x, ship.y,",
            "Shot(ship.x + 24 * math.cos(ship.angle), ship.y + 24 * math.sin(ship.angle),",
            "shot.vx = ",
            "shot.vx = ship.vx + ",
        ),
        (
            "rocks",
            "[*rocks, *shots, ship]",
            "[ship] + shots + rocks[::-1]",
            "range(5)",
            "range(12)",
        ),
        (
            "collisions",
            "distance < self.radius + other.radius",
            "distance - self.radius <= other.radius",
        ),
        ("keep-score", "textContent = str(score)", "innerText = points"),
        (
            "play-again",
            NEW_SHIP,
            f"{RESET_SHIP}; ship.angle = 0",
            "    shots = []",
            "    shots.clear()",
        ),
        (
            "a-proper-ship",
            "ctx.drawImage(sprite, -28, -28,",
            "ctx.translate(-28, -28); ctx.drawImage(sprite, 0, 0,",
        ),
    ],
    "pixels": [
        ("four-bytes-a-pixel", "255 * y // SIZE", "round(y / (SIZE - 1) * 255)"),
        ("plasma", "x / 16 + seconds", "seconds + x * 0.0625"),
        (
            "all-at-once-with-numpy",
            "np.hypot(XS - SIZE / 2, YS - SIZE / 2)",
            "np.sqrt((XS - 60) ** 2 + (YS - 60) ** 2)",
        ),
        (
            "time-them",
            "from time import perf_counter",
            "import time",
            "= perf_counter()",
            "= time.perf_counter()",
            "(perf_counter()",
            "(time.perf_counter()",
        ),
        ("a-slider", READ_SLIDER, "slider.valueAsNumber"),
    ],
}


def list_cases(cases_by_lab):
    return [
        pytest.param(slug, step_id, rest, id=f"{slug}/{step_id}")
        for slug, cases in cases_by_lab.items()
        for step_id, *rest in cases
    ]


@pytest.fixture(scope="module")
def check_variant(examples):
    course = load_course(examples)
    steps = {(lab.slug, step.id): step for lab in course.labs for step in lab.steps}

    def run_check(slug, step_id, replacements):
        step = steps[slug, step_id]
        code = step.solution.text
        for old, new in zip(replacements[::2], replacements[1::2], strict=True):
            assert code.count(old) == 1, f"{old!r} must occur once in the solution"
            code = code.replace(old, new)
        return runner.run_check(slug, code, step.stage, step.check.text)

    with closing(
        RunnerPool(course).map(lambda runner, _: runner, [None], browser_count=1)
    ) as runners:
        runner = next(runners)
        yield run_check


@pytest.mark.parametrize(("slug", "step_id", "case"), list_cases(WRONG_ANSWERS))
def test_wrong_answer_fails_with_advice(check_variant, slug, step_id, case):
    *replacements, expected_advice = case
    outcome = check_variant(slug, step_id, replacements)
    assert not outcome.passed
    assert not outcome.check_error
    assert expected_advice in outcome.reason


@pytest.mark.parametrize(("slug", "step_id", "replacements"), list_cases(RIGHT_ANSWERS))
def test_right_answer_passes(check_variant, slug, step_id, replacements):
    outcome = check_variant(slug, step_id, replacements)
    assert outcome.passed, outcome.reason


def test_advice_for_a_named_bubble_color_passes_the_check(check_variant):
    def check_color(color):
        return check_variant("bubbles", "settings-in-one-place", [BUBBLE, f"bubble={color}"])

    (problem,) = check_color('"pink"').problems
    advised_colors = re.findall(r'`("[^"]+")`', problem.advice)
    assert advised_colors
    for color in advised_colors:
        assert check_color(color).passed, color
