from contextlib import closing

import pytest

from framelab.stage.canvas.inlining import compile_program
from framelab.stage.tools.read_monitor import ReadMonitor
from framelab.stage.tools.tweaks import apply_tweak

PROGRAM = """
SPEED = 3
SIZE = 40
HALF = SIZE / 2
x = 100

class Dot:
    def __init__(self):
        self.mass = 7

    def color(self):
        return "red"

def gap():
    return 11

def start(ms):
    global begun
    begun = 13

def frame(ms, margin=17):
    global x, seen
    x += SPEED
    seen = (x, SIZE, dot.color(), gap(), 0.5, (lambda: 19)())
    requestAnimationFrame(frame)

dot = Dot()
first_gap = gap()
requestAnimationFrame(start)
requestAnimationFrame(frame)
"""


def start_program(source=PROGRAM):
    namespace = {"requestAnimationFrame": id, "setInterval": lambda *_: None}
    exec(compile_program(source), namespace)
    namespace["frame"](0)
    return namespace


def tweak_script(old_source, new_source, namespace):
    return apply_tweak({"main.py": old_source}, {"main.py": namespace}, "main.py", new_source)


def run_next_frame(namespace):
    namespace["frame"](0)
    return namespace["seen"]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("SPEED = 3", "SPEED = 30", (133, 40, "red", 11, 0.5, 19)),
        ('"red"', '"#0000ff"', (106, 40, "#0000ff", 11, 0.5, 19)),
        ("0.5", "0.25", (106, 40, "red", 11, 0.25, 19)),
        ("19", "20", (106, 40, "red", 11, 0.5, 20)),
    ],
)
def test_a_value_that_each_frame_reads_changes_without_a_new_run(old, new, expected):
    namespace = start_program()
    assert tweak_script(PROGRAM, PROGRAM.replace(old, new), namespace)
    assert run_next_frame(namespace) == expected


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("SIZE = 40", "SIZE = 41"),
        ("x = 100", "x = 101"),
        ("mass = 7", "mass = 8"),
        ("11", "12"),
        ("13", "14"),
        ("17", "18"),
        ("x += SPEED", "x -= SPEED"),
        ("SPEED = 3", "\nSPEED = 4"),
        ("SPEED = 3", "SPEED = "),
    ],
)
def test_any_other_change_needs_a_new_run_and_modifies_nothing(old, new):
    namespace = start_program()
    changed = PROGRAM.replace(old, new).replace("0.5", "0.25")
    assert not tweak_script(PROGRAM, changed, namespace)
    assert run_next_frame(namespace) == (106, 40, "red", 11, 0.5, 19)


def test_consecutive_tweaks_apply_to_a_timer_callback():
    sources = [
        f"def frame(_):\n global seen\n seen = {n}\nsetInterval(frame, 9)" for n in (1, 2, 3)
    ]
    namespace = start_program(sources[0])
    assert tweak_script(sources[0], sources[1], namespace)
    assert tweak_script(sources[1], sources[2], namespace)
    assert run_next_frame(namespace) == 3


def test_a_value_in_a_drawing_call_changes_too():
    source = """
from types import SimpleNamespace
seen = []
ctx = SimpleNamespace(rotate=seen.append)
def frame(ms):
    ctx.rotate(1)
    requestAnimationFrame(frame)
requestAnimationFrame(frame)
"""
    namespace = start_program(source)
    assert tweak_script(source, source.replace("(1)", "(2)"), namespace)
    assert run_next_frame(namespace) == [1, 2]


@pytest.mark.parametrize(("old", "new"), [(-3, -4), (-1, 0), (1, -1), (-0.5, 0.5)])
def test_a_negative_number_changes_without_a_new_run(old, new):
    template = PROGRAM.replace("SPEED = 3", "SPEED = {0}").replace("0.5", "{0}")
    namespace = start_program(template.format(old))
    assert tweak_script(template.format(old), template.format(new), namespace)
    x, _, _, _, literal, _ = run_next_frame(namespace)
    assert (x, literal) == (100 + old + new, new)


BRANCHING_PROGRAM = """
from functools import cache
COUNT = 21
RADIUS = 22
SPEED = 23
x, y, keys, dots = 300, None, set(), []

@cache
def get_size():
    return 24

def frame(ms):
    global x, y, seen
    if not dots:
        dots.extend(range(COUNT))
    if y is None:
        y = 25
    x = x or 26
    if x < RADIUS:
        x = RADIUS
    if "ArrowLeft" in keys:
        x -= SPEED
    seen = (COUNT, get_size(), 2 * 27, -28, f"{29}")
    requestAnimationFrame(frame)

requestAnimationFrame(frame)
"""


@pytest.mark.parametrize("number", range(21, 30))
def test_a_number_that_was_read_only_once_is_reported_as_skipped(number):
    namespace = start_program(BRANCHING_PROGRAM)
    changed = BRANCHING_PROGRAM.replace(str(number), "7")
    tweak = tweak_script(BRANCHING_PROGRAM, changed, namespace)
    with closing(ReadMonitor([tweak.code], tweak.reads)) as monitor:
        assert not monitor.has_skipped_read()
        run_next_frame(namespace)
    is_read_once = number in (21, 24, 25, 26)
    assert (monitor.has_skipped_read(), monitor.has_read_all()) == (is_read_once, not is_read_once)
