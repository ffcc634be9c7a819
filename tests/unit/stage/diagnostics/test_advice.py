import pytest

JAVASCRIPT_SYNTAX = [
    ('const pen = canvas.getContext("2d");', 'Write `pen = canvas.getContext("2d")`'),
    ("let going = true;", "Write `going = True`"),
    ("var url = 'http://a'; // it's here", "Write `url = 'http://a'  # it's here`"),
    ("// draw the ball", "Write `# draw the ball`"),
    ("x = 3 // pixels a frame", "Write `x = 3  # pixels a frame`"),
    ("def f():\n    // nothing yet\n    pass", "Write `# nothing yet`"),
    ("/* the ball */", "start each line of a comment with `#`"),
    ("function draw(time) {\n}", "Write `def draw(time):`"),
    ("if (x > 1) {\n    x = 0\n}", "starts on line 1"),
    ("if x > 1 {\n    x = 0\n}", "Write `if x > 1:`"),
    ("def draw() {\n    pass\n}", "Write `def draw():`"),
    ("if x:\n    pass\n}", "delete the closing `}`"),
    ("if x:\n    pass\nelse if y:\n    pass", "Write `elif y:`"),
    ("for (let i = 1; i <= n; i++) {\n}", "Write `for i in range(1, n + 1):`"),
    ("for (const ball of balls) {\n}", "Write `for ball in balls:`"),
    ("class Ball:\n    constructor(x) {\n    }", "Write `def __init__(self, x):`"),
    ("shape = new Path2D()", "Write `shape = Path2D.new()`"),
    ("class Ball: pass\nball = new Ball()", "Write `ball = Ball()`"),
    ("score++", "Write `score += 1`"),
    ("if a === 1 && !b:\n    pass", "Write `if a == 1 and not b:`"),
    ("label = `Score: ${score}`", 'Write `label = f"Score: {score}"`'),
    ("setTimeout(() => {\n}, 5)", "lambda"),
    ("size = big ? 2 : 1", "`a if test else b`"),
    ('<script type="py">', "is HTML"),
]

OTHER_SYNTAX = [
    ("print(‘hello’)", "straight quotes"),
    ('print("hello”)', "straight quotes"),
    ("x = 3 − 1", "minus sign"),
    ("if 1:\n\u00a0\u00a0pass", "invisible character"),
    ("ctx.fillStyle = #ff0000", "needs quotes"),
    (">>> print(1)", "prompts"),
    ("def f()\n    pass", "ends with a colon"),
    ("\n    x = 1\n    y = 2\n", "Shift+Tab"),
    ('print(f"{x")', "each `{` needs"),
    ("def f():\npass", "must be indented"),
    ("if x = 1:\n    pass", "write `==`"),
    ("if x => 1:\n    pass", "`>=`"),
    ("print((1, 2)\nx = 1", "`(` on this line has no partner"),
    ("colours = {\n    'a': 1,\nx = 2", "`{` on this line has no partner"),
    ("half = (width // 2", "`(` on this line has no partner"),
    ("def f():\n    x = 1\n    global x", "Move `global x` up"),
    ("def f():\n    await g()", "`async def`"),
]

NAMES = [
    ("x = 0\ndef move():\n    x += 1\nmove()", "add `global x` as the first line of `move`"),
    ("x = 0\ndef move():\n    print(x)\n    x = 1\nmove()", "`global x`"),
    ("def a():\n    n = 0\n    def b():\n        n += 1\n    b()\na()", "`nonlocal n`"),
    ("def f():\n    n += 1\nf()", "before giving it a value"),
    ("def setup():\n    size = 1\nsetup()\nprint(size)", "`global size` in `setup`"),
    ("draw()\ndef draw(): pass", "on line 2, which has not run yet"),
    ("going = true", "`True`"),
    ("target = null", "`None`"),
    ("Math.sin(1)", "`import math`"),
    ("class A:\n    def f(self): this.x\nA().f()", "`self`"),
    ("class A:\n    x = 1\n    def f(self): return x\nA().f()", "`self.x`"),
    ("ball = {x: 1}", '`"x"`'),
    ("speed = 3 // pixels", "start it with `#`"),
    ("document.title", "`from js import document`"),
    ("import js\nrequestAnimationFrame(print)", "`from js import requestAnimationFrame`"),
    ("request_animation_frame(print)", "`from js import requestAnimationFrame`"),
    ("random.random()", "`import random`"),
    ("import math\nsin(1)", "`math.sin`"),
    ("create_proxy(print)", "`from pyodide.ffi import create_proxy`"),
    ("Element('x')", "PyScript"),
    ("fillRect(0, 0, 1, 1)", "`ctx.fillRect`"),
    ("radius = 1\nprint(raduis)", "there is `radius`"),
    ("ctx.fillStyle = red", 'in quotes: `"red"`'),
    ("print(name)", "Nothing is called `name` yet"),
]

IMPORTS = [
    ("from pyodide import create_proxy", "`from pyodide.ffi import create_proxy`"),
    ("import pyodide\npyodide.to_js([])", "`from pyodide.ffi import to_js`"),
    ("from pyscript import document, when", "addEventListener"),
    ("from pyscript.ffi import create_proxy", "`from js import document, window`"),
    ("from js import Document", "calls it `document`"),
    ("from js import canvas", '`document.getElementById("canvas")`'),
    ("import document", "`from js import document`"),
    ("import shapely", "`packages: [shapely]`"),
    ("from sklearn import svm", "`packages: [scikit-learn]`"),
    ("import micropip", "does not install packages"),
    ("import pgzrun", "desktop window"),
    ("import maths", "there is `math`"),
    ("from math import PI", "`from math import pi`"),
]

PRELUDE = "from js import *\n"
BROWSER = [
    ("ctx.fill_rect(0, 0, 1, 1)", "not underscores: write `ctx.fillRect`"),
    ("ctx.fillrect(0, 0, 1, 1)", "Write `ctx.fillRect`"),
    ("print(ctx.width)", "`ctx.canvas.width`"),
    ("ctx.circle(1, 1, 1)", "`ctx.arc("),
    ("ctx.fillStyle('red')", '`ctx.fillStyle = "red"`'),
    ("ctx.fillRect(0, 0)", "`ctx.fillRect(x, y, width, height)`"),
    ("ctx.arc(0, 0, -1, 0, 1)", "`max(0, radius)`"),
    (PRELUDE + "setTimeout(print)", "`setTimeout(function, milliseconds)`"),
    (PRELUDE + "def f(): event.key\nwindow.onkeyup = f\nf()", "a parameter `event`"),
    ("place = (1, 2)\nctx.fillRect(place, 9, 9)", "`*place`"),
    (PRELUDE + "p = document.getElementById('p')\nif p is not None:\n    p.id", "`if p:`"),
    (PRELUDE + "int(document.getElementById('p'))", "`(... or 0)`"),
    (PRELUDE + "Path2D()", "`Path2D.new(...)`"),
    (PRELUDE + "document.getElementById('canvas').fillRect(0, 0, 1, 1)", "getContext"),
    (PRELUDE + "document.getElementById('game').getContext('2d')", '`"canvas"` and `"score"`'),
    (PRELUDE + "c = document.getElementById('#canvas')\nc.width", 'getElementById("canvas")'),
    (PRELUDE + "c = (document\n  .getElementById('Score')\n  .value)", 'getElementById("score")'),
    (PRELUDE + "c = document.getElementById('canvas').getContext('2D')\nc.fill()", "small d"),
    (PRELUDE + "def f(t): pass\nrequestAnimationFrame(f())", "write just `f`"),
    (PRELUDE + "def f():\n    requestAnimationFrame(f())\nf()", "write just `f`"),
    (PRELUDE + "def f(t):\n    setTimeout(f(t + 1), 5)\nf(0)", "`lambda: f(t + 1)`"),
    (PRELUDE + "def f(t):\n    requestAnimationFrame(f)\nf()", "as in `f(0)`"),
]

CALLS_AND_VALUES = [
    ("def f(x, y): pass\nf(1)", "no value for `y`. It is called like this: `f(x, y)`"),
    ("def f(x): pass\nf(1, 2)", "`f(x)`"),
    ("class A:\n    def move(step): pass\nA().move(1)", "`def move(self, step):`"),
    ("class A:\n    def __init__(self, x): pass\nA()", "`A(x)`"),
    ("class A:\n    def _init_(self, x): pass\nA(1)", "two underscores"),
    ("class A:\n    def f(self): pass\nA.f()", "`A()`"),
    ("class A: pass\nA.new()", "Call your own directly"),
    ("class A: pass\nA().speed += 1", "`self.speed = ...`"),
    ("def f(): f()\nf()", "`requestAnimationFrame(f)`"),
    ("max = 3\nmax(1, 2)", "Line 1 sets `max`"),
    ("x = 1\n(x + 1)(2)", "`*`"),
    ("balls = []\nballs.length", "`len(balls)`"),
    ("ball = {'x': 1}\nball.x += 1", '`ball["x"]`'),
    ("def make(): pass\nball = make()\nball.x", "end it with `return`"),
    ("import math\nmath.random()", "`random.random()`"),
    ("from random import random\nrandom.randint(1, 2)", "`import random`"),
    ("held = {'a': 1}\nkey = 'b'\nheld[key]", '`"a"`. To get `None`'),
    ("'Score: ' + 1", "f-string"),
    ("range(600 / 2)", "`//`"),
    ("1.5 ^ 2", "`**`"),
    ("import random\nrandom.random * 2", "with brackets"),
    ("1000 / 0", "first frame"),
    ("[1][1]", "start at 0"),
    ("def f():\n    Global x", "write `global`"),
    ("if True:\n    pass\nElse:\n    pass", "write `else`"),
    ("x = 0\nx + = 2", "no space inside"),
    ("bytearray(2**60)", "out of memory"),
    ("raise TypeError('only 0-dimensional arrays can be converted')", "`np.sin`"),
    ("raise TypeError(\"ufunc 'divide' not supported for the input types\")", "`float(...)`"),
    ("open('words.txt')", "`files: [words.txt]`"),
]


@pytest.mark.parametrize(
    ("source", "expected_advice"),
    [*JAVASCRIPT_SYNTAX, *OTHER_SYNTAX, *NAMES, *IMPORTS, *BROWSER, *CALLS_AND_VALUES],
)
def test_the_advice_gives_the_fix(explain_failure, source, expected_advice):
    assert expected_advice in explain_failure(source).advice


@pytest.mark.parametrize(
    "requested_path", ["Words.txt", "data/words.txt", r"C:\\Users\\me\\words.txt"]
)
def test_a_missing_file_is_matched_with_one_that_the_lab_has(
    explain_failure, tmp_path, requested_path
):
    (tmp_path / "words.txt").touch()
    if (tmp_path / requested_path).exists():
        pytest.skip("this file system ignores letter case")
    assert 'it has `"words.txt"`' in explain_failure(f"open('{requested_path}')").advice
