"""Compares turtle on Framelab's tkinter, as adapted, with plain turtle.py on real Tk.

With FRAMELAB_SLOW_TESTS=1 this includes the demos that take real Tk minutes.
"""

import os
import pkgutil
import random
import re
import turtledemo

import pytest

# Each program imports turtle afresh. Delays are skipped, as they change no item.
PRELUDE = """
import random, sys, tkinter

for name in [name for name in sys.modules if name.startswith("turtle")]:
    del sys.modules[name]
import turtle

if is_framelab:
    import _turtle_adapter
    _turtle_adapter.adapt_turtle(turtle)
turtle.TurtleScreenBase._delay = lambda *_: None
random.seed(1)
entries = []
log = lambda value: entries.append(repr(value))
"""
EPILOGUE = """
OPTIONS = {
    "line": ["fill", "width", "capstyle"],
    "polygon": ["fill", "outline", "width"],
    "text": ["fill", "text", "anchor", "font"],
    "image": ["anchor"],
}
screens = [*filter(None, [turtle.Turtle._screen]), *turtle.RawTurtle.screens]
result = [
    (
        item,
        canvas.type(item),
        *(canvas.itemcget(item, option) for option in OPTIONS[canvas.type(item)]),
        [round(value, 6) for value in canvas.coords(item)],
    )
    for canvas in (screen.getcanvas() for screen in screens)
    for item in canvas.find_all()
] + entries
"""


def assert_same_results(actual, expected):
    assert len(expected) > 3
    # A comparison of the whole lists would take pytest minutes to explain.
    for actual_item, expected_item in zip(actual, expected, strict=False):
        assert actual_item == expected_item
    assert len(actual) == len(expected)


@pytest.fixture(scope="module")
def assert_same_drawing(real_tk, framelab_tk):
    """assert_same_drawing(source) compares the ids, order, options and points of all items."""

    def compare_items(source):
        program = PRELUDE + source + EPILOGUE
        expected = real_tk.run(program, is_framelab=False)
        assert_same_results(framelab_tk.run(program, is_framelab=True), expected)

    return compare_items


SLOW_DEMOS = {"bytedesign", "fractalcurves", "lindenmayer", "penrose", "planet_and_moon"}
SLOW_DEMOS |= {"chaos", "forest", "rosette", "tree"}
# These never end: one shows the time, and the other dances until a key is pressed.
ENDLESS_DEMOS = {"clock", "round_dance"}
DEMOS = {module.name for module in pkgutil.iter_modules(turtledemo.__path__)} - {"__main__"}


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=[pytest.mark.slow] if name in SLOW_DEMOS else [])
        for name in sorted(DEMOS - ENDLESS_DEMOS)
    ],
)
def test_a_demo_leaves_the_same_items(assert_same_drawing, name):
    assert_same_drawing(f"import turtledemo.{name} as demo\ndemo.sleep = bool\ndemo.main()")


COMMANDS = [
    *["pen.forward({distance})", "pen.left({angle})", "pen.undo()"] * 4,
    *["pen.goto({distance}, {angle})", "pen.back({angle})", "pen.setheading({angle})"],
    *["pen.penup()", "pen.pendown()", "pen.pendown()", "pen.pensize({size})", "pen.speed({size})"],
    *["pen.pencolor({color})", "pen.fillcolor({color})", "pen.color({color}, {color})"],
    *["pen.begin_fill()", "pen.end_fill()", "pen.begin_poly()", "pen.end_poly()", "pen.stamp()"],
    *["pen.circle({distance})", "pen.circle({distance}, {angle}, 50)", "pen.circle(9, steps=3)"],
    *["pen.dot()", "pen.dot({size}, {color})", "pen.dot({color})", "pen.dot({size})"],
    *["pen.teleport({distance}, {angle})", "pen.write({size}, True, font='fixed')"],
    *["pen.hideturtle()", "pen.showturtle()", "pen.shapesize({size})", "pen.speed(0)"],
    *["pen = pen.clone()", "pen = random.choice(screen.turtles())", "screen.update()"],
    *["for _ in range({size}): pen.undo()", "pen.degrees({angle} + 400)"],
]
RARE_COMMANDS = [
    *["pen.clear()", "pen.reset()", "pen.setundobuffer(None)", "pen.setundobuffer(7)"],
    *["screen.tracer(0)", "screen.tracer(1)", "screen.tracer(7)", "screen.mode('logo')"],
    *["pen.resizemode('auto')", "pen.pen(pendown=False, pensize={size}, pencolor='blue')"],
]


def generate_program(seed, tracer, rare_commands=RARE_COMMANDS, rare_share=0.04):
    generator = random.Random(seed)
    lines = [f"screen = turtle.Screen(); screen.tracer({tracer}); pen = turtle.Turtle()"]
    for _ in range(120):
        command = generator.choice(rare_commands if generator.random() < rare_share else COMMANDS)
        values = {
            "distance": round(generator.uniform(-40, 40), 2),
            "angle": generator.randint(-60, 60),
            "size": generator.randint(1, 9),
            "color": generator.choice(["'red'", "'SkyBlue2'", "'#123456'", "(0.2, 0.4, 1)"]),
        }
        # Some sequences of `undo` raise in turtle.py itself. Those must raise alike.
        statement = command.format_map(values)
        lines += [f"try:\n    {statement}", "except Exception as error:\n    log(error)"]
    return "\n".join(lines)


RECORD_STATE = """
for pen in screen.turtles():
    log((pen.position(), pen.heading(), pen.pen(), pen.undobufferentries(), pen.get_poly()))
"""


@pytest.mark.parametrize("seed", range(int(os.environ.get("FRAMELAB_TURTLE_SEEDS", 9))))
def test_random_commands_leave_the_same_items_and_turtles(assert_same_drawing, seed):
    assert_same_drawing(generate_program(seed, seed % 3 * 4) + RECORD_STATE)


UNUSUAL_COMMANDS = """
pen.forward('9'); pen.back(None); pen.left('9'); pen.right(1j); pen.forward(True); pen.fd(1, 2)
pen.left(float('inf')); pen.lt(angle={angle}); pen.bk(distance={distance}); pen.left(10 ** 400)
pen.circle('9'); pen.circle(9, steps=0); pen.circle(9, 0); pen.circle(9, 90, 2.5); pen.circle(0)
pen.circle(9, float('nan')); pen.circle(9, steps=-1); pen.dot(-3); pen.dot(5, 'nocolor'); pen.dot(0)
pen.color('red'); pen.color(0.1, 0.2, 0.3); pen.color('red', 'nocolor'); pen.color(1, 1, 1, 1)
pen.color(''); pen.pencolor(2, 0, 0); pen.pensize(0); pen.pensize(2.5); pen.pensize('3')
pen.speed(11); pen.speed('fast'); pen.pen(pendown=1); pen.setundobuffer(7); pen.radians()
pen.setundobuffer(None); pen.clear(); pen.shape('turtle'); pen.resizemode('auto')
screen.getcanvas().itemconfig(pen.currentLineItem, capstyle='butt'); screen.getcanvas().delete(2)
"""
UNUSUAL_COMMANDS = re.split(r"; |\n", UNUSUAL_COMMANDS.strip())
# Each call of the override is logged, so a fast path that bypasses it gives another result.
SUBCLASS = """
class Pen(turtle.Turtle):
    def {name}(self, *args, **kwargs):
        log(("{name}", args, kwargs))
        return super().{name}(*args, **kwargs)
"""
OVERRIDDEN_METHODS = """
_colorstr _delay _go _goto _rotate _tracer _undo_sequence _update back circle forward goto left
pen pencolor pendown pensize penup resizemode speed
"""
UNDO_ALL = """
for _ in range(200):
    try:
        pen.undo()
    except Exception as error:
        log(error)
    log((pen.position(), pen.heading(), pen.pen(), len(pen.items)))
"""


@pytest.fixture(scope="module")
def assert_same_as_plain(framelab_tk):
    """assert_same_as_plain(source) compares turtle with and without the adapter."""

    def compare_items(source):
        program = PRELUDE + source + EPILOGUE
        expected = framelab_tk.run(program, is_framelab=False)
        assert_same_results(framelab_tk.run(program, is_framelab=True), expected)

    return compare_items


@pytest.mark.parametrize("seed", range(int(os.environ.get("FRAMELAB_TURTLE_SEEDS", 4))))
def test_fast_paths_match_plain_turtle_with_unusual_arguments(assert_same_as_plain, seed):
    program = generate_program(seed, 0, rare_commands=UNUSUAL_COMMANDS, rare_share=0.3)
    assert_same_as_plain(program + RECORD_STATE + UNDO_ALL * (seed % 2))


def test_fast_paths_call_the_methods_that_a_subclass_overrides(assert_same_as_plain):
    subclasses = "".join(
        SUBCLASS.format(name=name) + "classes.append(Pen)" for name in OVERRIDDEN_METHODS.split()
    )
    assert_same_as_plain(f"""
classes = []
{subclasses}
turtle.tracer(0)
for pen in (pen_class() for pen_class in classes):
    pen.forward(9), pen.left(9), pen.back(5), pen.right(4), pen.goto(1, 2), pen.dot(5, "red")
    pen.penup(), pen.dot(7), pen.pendown(), pen.pensize(3), pen.pencolor("blue"), pen.speed(5)
    pen.color("red", "gold"), pen.circle(9, 90), pen.undo(), pen.undo()
""")


def test_world_coordinates_and_an_embedded_screen_leave_the_same_items(assert_same_drawing):
    assert_same_drawing("""
canvas = tkinter.Canvas(width=300, height=200)
canvas.pack()
canvas.update()
screen = turtle.TurtleScreen(canvas)
screen.tracer(0)
screen.setworldcoordinates(-1, -2, 3, 4)
pen = turtle.RawTurtle(screen)
for index in range(50):
    pen.pencolor(index / 50, 0, 0)
    pen.goto(index / 20, index % 3)
pen.undo()
screen.setworldcoordinates(0, 0, 9, 9)
""")


def test_the_fast_paths_recognize_this_pythons_turtle(framelab_tk):
    source = """
from _turtle_adapter import compatibility, lines, moves, pens
del sys.modules["turtle"]
import turtle
modules = lines, moves, pens
result = [compatibility.has_expected_names(turtle, each.EXPECTED_NAMES) for each in modules]
del turtle.TPen.pensize
result.append(compatibility.has_expected_names(turtle, pens.EXPECTED_NAMES))
"""
    assert framelab_tk.run(PRELUDE + source, is_framelab=True) == [True, True, True, False]


@pytest.mark.parametrize(("work_ms", "expected_ms"), [(0, 500), (7, 500), (60, 3500)])
def test_the_time_of_a_step_counts_towards_its_delay(framelab_tk, work_ms, expected_ms):
    source = """
from tkinter.browser import hooks
turtle.TurtleScreenBase._delay = _turtle_adapter._wait_for_next_step
turtle.speed(0)
start_ms = hooks.get_time_ms()
for _ in range(50):
    hooks.sleep(work_ms)
    turtle.forward(1)
result = hooks.get_time_ms() - start_ms
"""
    assert framelab_tk.run(PRELUDE + source, is_framelab=True, work_ms=work_ms) == expected_ms


def test_a_move_copies_no_list_of_items(framelab_tk):
    source = """
import tracemalloc
turtle.tracer(0)
def measure_memory(move_count):
    tracemalloc.start()
    for index in range(move_count):
        turtle.pensize(1 + index % 2)
        turtle.forward(1)
    size, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return size
first_size = measure_memory(200)
turtle.getturtle().items.extend(turtle.getturtle().items[-1:] * 10_000)
result = measure_memory(200) / first_size
"""
    assert framelab_tk.run(PRELUDE + source, is_framelab=True) < 2


def test_setting_up_a_window_does_not_wait_but_a_loop_of_updates_does(framelab_tk):
    source = """
from tkinter.browser import hooks
start_ms = hooks.get_time_ms()
screen = turtle.Screen()
screen.setup(500, 400)
screen.bgcolor("black")
screen.bgcolor("navy")
screen.update()
result = [screen.window_width(), screen.window_height(), hooks.get_time_ms() - start_ms]
for _ in range(20):
    screen.update()
result.append(hooks.get_time_ms() > start_ms)
"""
    assert framelab_tk.run(PRELUDE + source, is_framelab=True) == [500, 400, 0, True]


@pytest.mark.parametrize("tracer", [0, 1])
def test_a_dot_at_the_origin_is_attributed_to_its_own_line(framelab_tk, tracer):
    source = """
from framelab.stage.platform.student_code import find_location_id
from tkinter.browser import hooks
from unittest.mock import patch
with patch.object(hooks, "find_location_id", lambda: find_location_id(sys._getframe(1))):
    turtle.tracer(tracer)
    pen = turtle.Turtle()
    pen.dot(9); expected = sys._getframe().f_lineno
result = pen.screen._display_list.items[pen.items[0]].list_pieces(), [(0, expected)]
"""
    actual, expected = framelab_tk.run(PRELUDE + source, is_framelab=True, tracer=tracer)
    assert actual == expected
