"""Real errors in the browser produce the diagnostics whose text is unit-tested on CPython."""

import pytest

LOOP = "def frame(now):\n    {}\n    requestAnimationFrame(frame)\nrequestAnimationFrame(frame)"

# The program, which starts on line 2; the error's line; Python's message; the fix.
ERRORS = [
    ("turn = 0\n" + LOOP.format("turn += 1"), 4, "UnboundLocalError", "global turn"),
    ("going = false", 2, "NameError", "False"),
    ("const size = 20;", 2, "SyntaxError", "size = 20"),
    ("// the ball's speed", 2, "SyntaxError", "# the ball's speed"),
    ("function draw() {\n}", 2, "SyntaxError", "def draw():"),
    ("ship = new Image()", 2, "SyntaxError", "Image.new()"),
    ("ship = js.Image()", 2, "TypeError", "js.Image.new(...)"),
    ("shape = js.Path2D()", 2, "TypeError", "js.Path2D.new(...)"),
    ("ctx.fillStyle = ‘red’", 2, "SyntaxError", "straight quotes"),
    ("ctx.begin_path()", 2, "AttributeError", "ctx.beginPath"),
    ("document.get_element_by_id('go')", 2, "AttributeError", "document.getElementById"),
    ("ctx.fillStyle('red')", 2, "TypeError", 'ctx.fillStyle = "red"'),
    ("canvas.fillRect(0, 0, 9, 9)", 2, "AttributeError", 'getContext("2d")'),
    (
        "pen = document.querySelector('#game')\npen.getContext('2d')",
        3,
        "AttributeError",
        '"canvas"',
    ),
    ("document.getElementById('scores').textContent = 1", 2, "AttributeError", '("score")'),
    ("def draw(): pass\nrequestAnimationFrame(draw())", 3, "TypeError", "write just draw"),
    ("def draw():\n    setTimeout(draw(), 9)\ndraw()", 3, "RecursionError", "write just draw"),
    ("setInterval('draw()', 9)", 2, "TypeError", "no brackets or quotes"),
    ("requestAnimationFrame()", 2, "TypeError", "requestAnimationFrame(function)"),
    ("from pyodide import create_proxy", 2, "ImportError", "from pyodide.ffi import"),
    ("from pyscript import document", 2, "ModuleNotFoundError", "from js import"),
    ("import numpy as np", 2, "ModuleNotFoundError", "packages: [numpy]"),
    ("Image.new()", 2, "NameError", "from js import Image"),
    ("ctx.arc(9, 9, 5)", 2, "5 arguments required", "start_angle, end_angle"),
    ("ctx.drawImage('square.svg', 0, 0)", 2, "TypeError", "Image.new()"),
    ("ctx.arc(9, 9, -5, 0, 1)", 2, "IndexSizeError", "max(0, radius)"),
    ("js.ImageData.new(bytes(12), 2, 2)", 2, "ImageData", "width * height * 4"),
    ("open('word.txt')", 2, "FileNotFoundError", '"words.txt"'),
    ("import vectors\nvectors.length(1, '2')", 3, "vectors.py, line 2", "not a number"),
    ("async def main():\n    1 / 0\nasyncio.ensure_future(main())", 3, "ZeroDivision", "is zero"),
    ("js.Promise.resolve(0).then(lambda n: 1 / n)", 2, "ZeroDivisionError", "is zero"),
    ("def tick(speed): pass\nsetInterval(tick, 9)", 2, "TypeError", "no value for speed"),
    ("g = 9,81\nprint(g * 0.5)", 3, "TypeError", "write 9.81"),
    ("ctx.createLinearGradient(0, 0, 9, 9).addColorStop(0, 'pink28')", 2, "pink28", "six digits"),
    ("time.sleep(0,5)", 2, "TypeError", "write 0.5"),
    ("float('9,81')", 2, "ValueError", 'text.replace(",", ".")'),
    (
        "class Rock:\n    def move(self): pass\nrocks = []\nfor body in [rocks]: body.move()",
        5,
        "AttributeError",
        "*rocks",
    ),
    ("n = js.localStorage.getItem('n')\nif n is not None: int(n)", 3, "JsNull", "if not n:"),
]

HINTS = [
    ("ctx.linewidth = 4", 2, "lineWidth"),
    ("button.innerHtml = 'Stop'", 2, "innerHTML"),
    ("canvas.style.backgroundColour = 'red'", 2, "backgroundColor"),
    ("window.onLoad = print", 2, "onload"),
    ("ctx.fillStyle = 'red'\nctx.fillStyle = 'bleu'", 3, "not a colour"),
    ("ctx.strokeStyle = (255, 0, 0)", 2, "three numbers"),
    ("class Colour: pass\nctx.fillStyle = Colour()", 3, "__str__"),
    ("class Colour:\n    __str__ = lambda self: 'bleu'\nctx.fillStyle = Colour()", 4, '"bleu"'),
    ("t = 3\nheight = 5 * t^2", 3, "t ** 2"),
    ("x = 0\ncanvas.addEventListener('keydown', print)", 3, "document.addEventListener"),
    ("canvas.onkeyup = print", 2, "tabIndex"),
    ("ctx.font = '30px'", 2, "family"),
    ("ctx.fillRect(0, 0, 9, 9)\nctx.fillRect(math.nan, 0, 9, 9)", 3, "NaN"),
    ("ctx.fillRect('left', 0, 9, 9)", 2, "NaN"),
    ("ctx.rect(0, 0, 9, 9)\nctx.fill", 3, "ctx.fill()"),
    ("ship = js.Image.new(); ship.src = 'square.svg'\nctx.drawImage(ship, 0, 0)", 3, "decode()"),
    ("ctx.fill = 'red'", 2, "fillStyle"),
    ("js.Image.new().src = 'Square.svg'", 2, '"square.svg"'),
    (LOOP.format("ctx.save()"), 3, "restore()"),
    (
        LOOP.format("ctx.clearRect(0, 0, 200, 200); ctx.rect(now, 0, 9, 9); ctx.fill()"),
        3,
        "beginPath",
    ),
    (LOOP.format("if now % 3 < 1: requestAnimationFrame(frame)"), 4, "Call it once"),
]

VALID_STATEMENTS = {
    "values kept on browser objects": "canvas.dragging = False; ctx.owner = canvas.dragging",
    "a fade that ends at nothing": "ctx.globalAlpha = ctx.lineWidth = max(0, 1 - frames / 20)",
    "colours of every kind": "for c in ['Red', '#f008', 'hsl(9 9% 9%)', 'rgba(1.5, 2, 300, .5)', "
    "'transparent', ctx.createLinearGradient(0, 0, 9, 9)]: ctx.fillStyle = c",
    "reachable key listeners": "document.body.onkeyup = button.onkeyup = canvas.onkeyup = print; "
    "canvas.tabIndex = 0",
    "a restore at the start of the next frame": "ctx.restore(); ctx.save(); ctx.rotate(1)",
    "a path that is started afresh": "ctx.beginPath(); ctx.lineTo(0, 0); ctx.lineTo(9, frames); "
    "ctx.stroke()",
    "a trail kept in a Path2D": "trail.lineTo(frames, 9); ctx.stroke(trail)",
}


@pytest.mark.parametrize(("program", "line", "message", "fix"), ERRORS)
def test_an_error_shows_its_line_pythons_message_and_the_fix(harness, program, line, message, fix):
    card = harness.get_first_problem(program)
    assert message in card
    assert fix in card
    assert f"main.py, line {line}" in card
    assert "framelab/" not in card


@pytest.mark.parametrize(("program", "line", "fix"), HINTS)
def test_a_silently_ignored_mistake_gets_a_hint_and_the_program_continues(
    harness, program, line, fix
):
    card = harness.get_first_problem(program + "\nprint('went on')")
    assert fix in card
    assert f"main.py, line {line}" in card
    assert "went on" in harness.lab.log
    assert len(harness.problem_cards) == 1


def test_a_valid_program_gets_no_hint(harness):
    drawing = "".join(f"    {line}\n" for line in VALID_STATEMENTS.values())
    program = (
        "frames, trail = 0, js.Path2D.new()\ndef frame():\n    global frames\n    frames += 1\n"
        f"{drawing}    requestAnimationFrame(frame)\n    if frames == 90: print('RESULT')\nframe()"
    )
    assert harness.get_result(program) == ""


def test_an_object_is_converted_to_text_once_and_gets_no_hint(harness):
    result = harness.get_result("""
        import collections, enum
        conversions = []
        class Text:
            def __init__(self, text): self.text = text
            def __str__(self): conversions.append(self.text); return self.text
        class Rgb(collections.namedtuple("Rgb", "r g b")):
            def __str__(self): return f"rgb({self.r} {self.g} {self.b})"
        class Named(str, enum.Enum):
            BLUE = "blue"
        def draw():
            ctx.fillStyle, ctx.shadowColor = Text("red"), Named.BLUE
            ctx.strokeStyle = Rgb(0, 255, 0)
            ctx.font = Text("20px serif")
        draw()
        time.sleep(0.3)  # Hints are delivered during this.
        print("RESULT", ctx.fillStyle, ctx.strokeStyle, ctx.shadowColor, ctx.font, len(conversions))
    """)
    assert result == "#ff0000 #00ff00 #0000ff 20px serif 2"


def test_an_infinite_loop_gets_a_hint_and_a_long_computation_does_not(harness):
    card = harness.get_first_problem("""
        deadline = time.perf_counter() + 2.5
        while time.perf_counter() < deadline:
            pass
        x = 0
        while x < canvas.width:
            x -= 1
    """)
    assert "The loop on line 6 never ends" in card
    assert harness.lab.status == "running"
    harness.lab.stop_program()
    assert len(harness.problem_cards) == 1


def test_an_invalid_color_is_detected_after_a_thousand_valid_ones(harness):
    card = harness.get_first_problem("""
        frames = 0
        def frame():
            global frames
            frames += 1
            for n in range(1000 if frames == 1 else 2):
                ctx.fillStyle = f"hsl({frames}.{n}, 80%, 50%)"
            if frames == 5:
                ctx.fillStyle = "hsl(5, 80%; 50%)"
            requestAnimationFrame(frame)
        frame()
    """)
    assert "80%; 50%" in card


def test_an_error_or_a_hint_in_a_callback_is_shown_once(any_harness):
    any_harness.start_program("""
        frames = 0
        def frame():
            global frames
            requestAnimationFrame(frame)
            frames += 1
            if frames == 40:
                print("forty frames")
            ctx.strokeStyle = f"shade {frames}"
            [][frames]
        requestAnimationFrame(frame)
    """)
    any_harness.lab.wait_for_log("forty frames")
    assert len(any_harness.problem_cards) == 2


@pytest.mark.parametrize(
    ("program", "message"),
    [
        ("class Box:\n    def __str__(self):\n        return f'{self}'\nprint(Box())", "Recursion"),
        (
            "class Box:\n    def __getattr__(self, name):\n        return self.inner\nBox().x",
            "Recursion",
        ),
        ("grid = [0] * 40_000**2", "out of memory"),
    ],
)
def test_stack_or_memory_exhaustion_is_explained_and_the_next_run_works(
    any_harness, program, message
):
    assert message in any_harness.get_first_problem(program)
    assert any_harness.get_result("print('RESULT again')") == "again"
