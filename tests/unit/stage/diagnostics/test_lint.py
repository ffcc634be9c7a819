import pytest

from framelab.stage.diagnostics import lint_program
from framelab.stage.diagnostics.lint import RULES

PRELUDE = "import asyncio; from js import *\n"
ADD_LISTENER = "\ndocument.addEventListener('keydown', press)"

MISTAKES = [
    ("ship = window\nship.src = 'a.png'\nctx.drawImage(ship, 0, 0)", 4, "`await ship.decode()`"),
    ("ctx.fill", 2, "`ctx.fill()`"),
    ("def draw(): pass\ndraw", 3, "`draw()`"),
    ("class A:\n    def move(self): pass\nA().move", 4, "`A().move()`"),
    ("x = 0\nx == 5", 3, "`x = 5`"),
    ("x = 0\n++x", 3, "`x += 1`"),
    ("x = 0\nx + 2", 3, "`x += 2`"),
    ("def tick(): pass\nsetTimeout(tick(), 5)", 3, "write just `tick`"),
    ("def go(): pass\nwindow.onload = go()", 3, "write just `go`"),
    ("way = 0\ndef press(e):\n    way = 1\nprint(way)", 4, "`global way`"),
    ("async def main():\n    asyncio.sleep(1)", 3, "`await asyncio.sleep(1)`"),
    ("def f(t):\n    requestAnimationFrame(f)", 2, "`requestAnimationFrame(f)`"),
    ("def f(t):\n    requestAnimationFrame(f)\n\n    requestAnimationFrame(f)", 2, "If line 5"),
    ("def f(t):\n    requestAnimationFrame\nf(0)", 3, "`requestAnimationFrame(function)`"),
    ("x = 0\nx =+ 2", 3, "`x += 2`"),
    ("window.onKeyDown = print", 2, "`onkeydown`"),
    ("document.addEventListener('onclick', print)", 2, '`"click"`'),
    ("document.addEventListener('key_down', print)", 2, '`"keydown"`'),
    ("def press(e):\n    if e.key == 'left': pass" + ADD_LISTENER, 3, '`"ArrowLeft"`'),
    ("def press(e):\n    if e.key == 'Space': pass" + ADD_LISTENER, 3, '`" "`'),
    ("def press(e):\n    if e.code == 'w': pass" + ADD_LISTENER, 3, '`"KeyW"`'),
    ("def press(e):\n    if e.key in ('Up', 'w'): pass" + ADD_LISTENER, 3, '`"ArrowUp"`'),
    ("held = {}\nif held.get('left', False): pass", 3, '`"ArrowLeft"`'),
    ("held = set()\nif 'Arrowup' in held: pass", 3, '`"ArrowUp"`'),
    ("def turn():\n    ctx.rotate(-45)", 3, "`math.radians(-45)`"),
    ("ctx.arc(90, 90, 90, 0, 180)", 2, "`math.radians(180)`"),
    ("ctx.fillStyle = 'red'\nctx.arc(1, 1, 1, 0, 1)", 3, "`ctx.fill()`"),
]

CORRECT_PROGRAMS = [
    "ship = window\nship.src = 'a.png'\nasyncio.run(asyncio.sleep(0))\nctx.drawImage(ship, 0, 0)",
    "ctx.arc(1, 1, 1, 0, 1)",
    "ctx.arc(1, 1, 1, 0, 1)\nctx.fill()",
    "def f(t):\n    requestAnimationFrame(f)\nf(0)",
    "def f(t):\n    requestAnimationFrame(f)\nrequestAnimationFrame(f)",
    "def make():\n    return print\nsetTimeout(make(), 5)",
    "x = 0\ndef f():\n    x = 1\n    return x\nprint(x)",
    "x = 0\ndef f():\n    global x\n    x = 1\nprint(x)",
    "x = 0\ndef f():\n    for x in range(3): pass\n    x, y = 1, 2\nprint(x)",
    "try:\n    ctx.fill\nexcept AttributeError:\n    pass",
    "class A:\n    @property\n    def size(self): pass\nA().size",
    "class A: pass\na = A()\na.inner_text = a.on_click = 1",
    "window.my_game = 1",
    "way = +1\nway=+1",
    "document.addEventListener('visibilitychange', print)",
    "def press(e):\n    if e.key == 'Left' or e.key == 'ArrowLeft': pass" + ADD_LISTENER,
    "def press(e):\n    if e.key.lower() == 'arrowleft' or e.key == 'w': pass" + ADD_LISTENER,
    "held = set()\nif 'ArrowUp' in held or 'w' in held: pass",
    "held = set()\nif 'Up' in held or 'ArrowUp' in held: pass",
    "keys = {}\nnames = {37: 'left'}\nif keys.get('left'): pass",
    "held = set()\ndef press(e):\n    held.add(e.key.lower())\nif 'arrowup' in held: pass",
    "ctx.arc(90, 90, 90, 0, 360)",
    "from collections import deque\nqueue = deque()\nqueue.rotate(90)",
    "async def main():\n    await asyncio.sleep(1)",
    '"""A docstring."""\n...',
]


@pytest.mark.parametrize(("source", "line", "expected_advice"), MISTAKES)
def test_a_mistake_gets_one_hint_with_its_line(run_program, source, line, expected_advice):
    [problem] = lint_program(run_program(PRELUDE + source))
    assert (problem.kind, problem.line) == ("hint", line)
    assert expected_advice in problem.advice


# One program for each entry of `RULES`, in order.
CODES = [
    ("ctx.fill", "no-effect-statement", {"expression": "ctx.fill"}),
    ("x =+ 2", "swapped-operator", {"name": "x"}),
    ("def go(): pass\nsetTimeout(go(), 5)", "invoked-callback", {"function": "go"}),
    ("x = 0\ndef f():\n    x = 1\nprint(x)", "missing-global", {"name": "x", "function": "f"}),
    ("def f():\n    asyncio.sleep(1)", "missing-await", {"call": "asyncio.sleep(1)"}),
    ("def f(t):\n    requestAnimationFrame(f)", "unstarted-callback", {"function": "f"}),
    ("g = 9,81\nprint(g * 2)", "decimal-comma", {"text": "9,81"}),
    ("print(10^8)", "caret-power", {}),
    ("window.onKeyUp = print", "misspelled-handler", {"name": "onKeyUp"}),
    ("document.addEventListener('onclick', print)", "unknown-event", {"name": "onclick"}),
    ("def f(e): return e.key == 'up'", "unknown-key", {"attribute": "key", "name": "up"}),
    ("held = {}\nheld.get('left')", "unknown-held-key", {"name": "left"}),
    ("ctx.arc(9, 9, 9, 0, 180)", "degree-angle", {"method": "arc"}),
    ("ctx.fillStyle = 'red'\nctx.arc(1, 1, 1, 0, 1)", "unpainted-path", {}),
    ("a = window\na.src = 'a.png'\nctx.drawImage(a, 0, 0)", "unloaded-image", {"name": "a"}),
]


@pytest.mark.parametrize(("rule", "case"), list(zip(RULES, CODES, strict=True)))
def test_each_rule_has_its_own_code_and_parameters(run_program, rule, case):
    source, expected_code, expected_parameters = case
    [problem] = rule(run_program(PRELUDE + source))
    assert (problem.code, problem.parameters) == (expected_code, expected_parameters)


@pytest.mark.parametrize("source", CORRECT_PROGRAMS)
def test_a_correct_program_gets_no_hint(run_program, source):
    assert lint_program(run_program(PRELUDE + source)) == []


def test_hints_are_deduplicated_and_limited_in_number(run_program):
    assert len(lint_program(run_program("ctx.fill\n" * 9))) == 1
    assert len(lint_program(run_program("x = 0\n" + "".join(f"x == {n}\n" for n in range(9))))) == 5


def test_linting_executes_none_of_the_program(run_program):
    program = run_program(
        "touched = []\n"
        "class Spy:\n"
        "    def __getattribute__(self, name): touched.append(name); return print\n"
        "spy = Spy()\n"
        "def later():\n    spy.fill\n    spy.innerHtml = 1\n    spy.arc(1)"
    )
    lint_program(program)
    assert program.namespace["touched"] == []
