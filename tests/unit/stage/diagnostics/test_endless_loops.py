"""Each program runs on CPython, and a trace function samples it instead of the time slices."""

import sys
from contextlib import suppress

import pytest

from framelab.stage.diagnostics import EndlessLoopDetector

SAMPLE_INTERVAL = 61
SAMPLE_COUNT = 12
PRELUDE = "import math, random, time; from time import sleep as pause; N = 10**9\n"
BALL = "class Ball:\n    def __init__(self):\n        self.x = 0\n    def move(self):\n        self.x {}= 1\n"  # noqa: E501

# The program, which starts on line 2; the loop's line; part of the advice.
ENDLESS = [
    ("while True:\n    pass", 2, "time.sleep(0.02)"),
    ("x = 0\nwhile True:\n    x += random.random()\n    ctx.fillRect(x, 0, 9, 9)", 3, "no pause"),
    ("while True:\n    for i in range(9):\n        if i: break", 2, "never reaches"),
    ("from js import *\nwhile 1:\n    requestAnimationFrame(print)", 3, "no pause"),
    ("x = 0\nwhile x < 10:\n    print(x)", 3, "`x < 10` stays true, because nothing"),
    ("items, i = [1], 0\nt = 0\nwhile i < len(items):\n    t += items[i]", 4, "nothing inside"),
    ("q = 5\nwhile q > 0:\n    q -= 0", 3, "`q` is now 5"),
    ("x, v = 0, -2\nwhile x < 600:\n    x = x + v", 3, "the sign"),
    ("x = 0\nwhile x != 10:\n    x += 3", 3, "no closer"),
    ("on = True\ndef end(e):\n    global on\n    on = False\nwhile on:\n    abs(1)", 6, "keys"),
    ("over = False\nwhile True:\n    if over:\n        break", 3, "never reaches"),
    ("x = 0\ndef move():\n    x = 99\nwhile x < 9 and N:\n    move()", 5, "nothing inside"),
    ("i = 0\nwhile i < 9:\n    if i == 5:\n        continue\n    i += 1", 3, "`i = 5`"),
    ("n = 7\nwhile n >= 0:\n    n //= 2", 3, "`n = 0`"),
    ("def spin():\n    while not False:\n        pass\nspin()", 3, "stays true"),
    (BALL.format("-") + "b = Ball()\nwhile b.x < 600:\n    b.move()", 8, "`b.x` is now -"),
    ("try:\n    while True:\n        pass\nexcept KeyboardInterrupt:\n    pass", 3, "no pause"),
]

FINITE_OR_WAITING = [
    "for i in range(N):\n    pass",
    "i = 0\nwhile i < N:\n    i += 1",
    "i = N\nwhile i != 0:\n    i = i - 1",
    "i = 0\nwhile True:\n    i += 1\n    if i > N:\n        break",
    "i, found = 0, False\nwhile not found:\n    i += 1\n    found = i == N",
    "def find(i):\n    while True:\n        i += 1\n        if i == N: return i\nfind(0)",
    "i = 0\nwhile i < 2:\n    for j in range(N):\n        pass\n    i += 1",
    "def work():\n    for j in range(N): pass\ni = 0\nwhile i < 2:\n    work()\n    i += 1",
    "for _ in range(N):\n    i = 0\n    while i < 3:\n        i += 1",
    "def count():\n    i = 0\n    while i < 3:\n        i += 1\nfor _ in range(N): count()",
    "i = 0\nwhile i < 2:\n    sum([1 for _ in range(N)])\n    i += 1",
    "hit = 0\nwhile not hit:\n    hit = random.random() < 1e-12",
    "end = time.time() + N\nwhile time.time() < end:\n    pass",
    "items = [0] * 9999\nwhile items:\n    items.pop()",
    "items = []\nalias = items\nwhile len(items) < N:\n    alias += [0]",
    "x, v = 0, -1\nwhile x < N:\n    v += 1e-6\n    x += v",
    "a, b = 0, N\nwhile a < b:\n    a += 2\n    b += 1",
    "i = 0\ndef step():\n    global i\n    i += 1\nwhile i < N:\n    step()",
    "i = 0\ndef step():\n    global i\n    i += 1\njobs = [step]\nwhile i < N:\n    jobs[0]()",
    BALL.format("+") + "b = Ball()\nwhile b.x < N:\n    b.move()",
    "items = [0] * 9999\ntry:\n    while True:\n        items.pop()\nexcept IndexError:\n    pass",
    "while True:\n    for i in []:\n        pass\n    else:\n        if random.random() < 0: break",
    "def numbers():\n    while True:\n        yield 1\nfor n in numbers():\n    pass",
    "def stop(i):\n    if i > N: raise SystemExit\ni = 0\nwhile True:\n    i += 1\n    stop(i)",
    "while True:\n    time.sleep(0)",
    "while True:\n    pause(0)",
    "def wait_a_bit():\n    time.sleep(0)\nwhile True:\n    wait_a_bit()",
    "while True:\n    for i in range(N): pass\n    input()",
]


class SamplingFinished(BaseException):
    pass


def sample_program(program):
    """Return the first hint, or None after `SAMPLE_COUNT` samples without one."""
    detector = EndlessLoopDetector(program)
    results = []
    event_count = 0

    def trace(frame, _event, _argument):
        nonlocal event_count
        event_count += 1
        if event_count % SAMPLE_INTERVAL == 0:
            results.append(detector.inspect_stack(frame))
            if results[-1] or len(results) == SAMPLE_COUNT:
                raise SamplingFinished
        return trace

    code = compile(program.source, "main.py", "exec")
    previous_trace = sys.gettrace()
    sys.settrace(trace)
    try:
        with suppress(SamplingFinished):
            exec(code, program.namespace)
    finally:
        sys.settrace(previous_trace)
    assert results[-1] or len(results) == SAMPLE_COUNT
    return results[-1]


@pytest.mark.parametrize(("source", "line", "expected_advice"), ENDLESS)
def test_a_loop_that_cannot_end_gets_a_hint(create_program, source, line, expected_advice):
    problem = sample_program(create_program(PRELUDE + source))
    assert (problem.kind, problem.line) == ("hint", line)
    assert (problem.code, problem.parameters) == ("endless-loop", {"line": line})
    assert expected_advice in problem.advice


@pytest.mark.parametrize("source", FINITE_OR_WAITING)
def test_a_loop_that_can_end_or_waits_gets_no_hint(create_program, source):
    assert sample_program(create_program(PRELUDE + source)) is None
