"""Errors and hints for turtle and tkinter programs, which run on Framelab's own `tkinter`."""

import turtledemo
from pathlib import Path

import pytest

from framelab.stage.diagnostics import create_project_context, lint_program

# Runs `code`, then clicks each canvas, and reports as the stage would.
HARNESS = """
import sys, tkinter
from tkinter.browser import hooks
from tkinter.canvas import list_canvases
from framelab.stage import diagnostics

sys.modules.pop("turtle", None)
if "turtle" in code:
    import turtle, _turtle_adapter
    _turtle_adapter.adapt_turtle(turtle)
    turtle.TurtleScreenBase.mainloop = lambda _: None
hooks.errors.clear(), hooks.warnings.clear()
namespace = {"__name__": "__main__"}
try:
    exec(compile(code, "main.py", "exec"), namespace)
    hooks.advance_clock(50)
    for canvas in list_canvases():
        canvas.event_generate("<Button-1>", x=5, y=5)
except Exception as error:
    hooks.errors.append(error.with_traceback(error.__traceback__.tb_next))
program = diagnostics.create_project_context({"main.py": code}, lambda _: namespace, [], [])
problems = [diagnostics.explain_error(error, program) for error in hooks.errors[:1]] or [
    *diagnostics.lint_program(program),
    *(diagnostics.create_hint(kind, None, program, **detail) for kind, detail in hooks.warnings),
]
result = [(each.kind, each.line, each.advice) for each in problems if each]
"""
# Each is one line, so that the program's own first line is line 2.
TURTLE = "import turtle; screen = turtle.Screen(); pen = turtle.Turtle(); pen.speed(0)\n"
TK = "import tkinter as tk; root = tk.Tk(); canvas = tk.Canvas(root); canvas.pack()\n"
GO = "def go(): pass\n"

ERRORS = [
    (TURTLE + "pen.color('purpel')", 2, '`"purple"`'),
    (TURTLE + "turtle.bgcolor('ff8800')", 2, '`"#ff8800"`'),
    (TURTLE + "pen.color(255, 0, 0)", 2, "colormode(255)"),
    (TURTLE + "turtle.colormode(255)\npen.color(0.5, 0, 0)", 3, "`int(...)`"),
    (TURTLE + "pen.shape('star')", 2, '`"circle"`'),
    (TURTLE + "pen.shape('ship.gif')", 2, 'register_shape("ship.gif")'),
    (TURTLE + "screen.bgpic('sky.gif')", 2, "Upload the file"),
    (TURTLE + "pen.goto(100)", 2, "two numbers"),
    (TURTLE + "pen.forward('100')", 2, "`float(...)`"),
    (TURTLE + "pen.foward(100)", 2, "`pen.forward`"),
    (TURTLE + "forward(100)", 2, "`pen.forward`"),
    (TURTLE + "pen.bgcolor('red')", 2, "`pen.screen.bgcolor`"),
    (TURTLE + "screen.forward(9)", 2, "belongs to a turtle"),
    (TURTLE + "t = turtle.Turtle\nt.forward(9)", 3, "`turtle.Turtle()`"),
    (TURTLE + "t = turtle.turtle()", 2, "`turtle.Turtle`"),
    ("from turtle import *\nturtle.forward(9)", 2, "`import turtle`"),
    (TURTLE + GO + "screen.onkey(go, 'up')", 3, "`Up`"),
    (TURTLE + GO + "screen.onkey(go, 'Enter')", 3, "`Return`"),
    (TURTLE + GO + "screen.onkey('Up', go)", 3, "The function comes first"),
    (TURTLE + GO + "screen.onclick(go)", 2, "`def go(x, y):`"),
    (TURTLE + "def go(x): pass\nscreen.ontimer(go, 1)", 2, "no parameters"),
    (TURTLE + "def go():\n    screen.ontimer(go(), 9)\ngo()", 3, "write just `go`"),
    (TURTLE + "screen.bye()\npen.forward(9)", 3, "has been closed"),
    ("import Tkinter", 1, "`import tkinter`"),
    (TK + "canvas.create_oval(0, 0, 9, 9, fill='gren')", 2, '`"green"`'),
    (TK + "canvas.create_oval(0, 0, 9, 9, outlne='red')", 2, "`outline`"),
    (TK + "canvas.create_image(0, 0, image='a.gif')", 2, "PhotoImage"),
    (TK + "frame = tk.Frame(root).pack()\nframe.config(bg='red')", 3, "line 2 does not keep"),
    (TK + "tk.Frame(root).grid()", 2, "all use `pack`"),
    (TK + GO + "canvas.bind('<Button-1>', go)", 2, "`def go(event):`"),
    (TK + "canvas.bind('<Button-1>', lambda: 1)", 2, "`lambda event: ...`"),
    (TK + GO + "root.after(0.5, go)", 3, "milliseconds"),
    (TK + "root.geometry('400 x 300')", 2, '`"400x300"`'),
    (TK + "messagebox.showinfo()", 2, "`from tkinter import messagebox`"),
    (TK + "Frame(root)", 2, "`tk.Frame`"),
    (TK + "tk.Button(root, command=root.destroy()).pack()", 2, "write just `root.destroy`"),
]
HINTS = [
    (TURTLE + GO + "screen.onkey(go(), 'Up')\nscreen.listen()", 3, "write just `go`"),
    (TURTLE + "screen.onkey(pen.fd(9), 'Up')\nscreen.listen()", 2, "`lambda: pen.fd(9)`"),
    (TURTLE + GO + "screen.onkeypress(go, 'Up')", 3, "`screen.listen()`"),
    (TURTLE + GO + "screen.onkeypress(go, 'Up')\nscreen.listen", 4, "`screen.listen()`"),
    (TURTLE + "screen.tracer(0)\npen.forward(9)", 2, "`screen.update()`"),
    (TURTLE + "pen.begin_fill()\npen.circle(9)", 2, "`pen.end_fill()`"),
    (TURTLE + "pen.penup", 2, "`pen.penup()`"),
    ("from turtle import *\npenup", 2, "`penup()`"),
    (TURTLE + "pen.color = 'red'", 2, '`pen.color("red")`'),
    (TURTLE + "turtle.done()\npen.forward(9)", 3, "to the end"),
    (TK + GO + "tk.Button(root, command=go()).pack()", 3, "write just `go`"),
    (TK + GO + "root.after(9, go())", 3, "write just `go`"),
    (TK + "label = tk.Label(root)\nlabel.config(text='a')", 2, "`label.pack()`"),
    (TK + "root.bind('Return', print)", 2, '`"<Return>"`'),
    (TK + "canvas.bind('<Left>', print)", 2, "`canvas.focus_set()`"),
    (TK + "root.mainloop", 2, "`root.mainloop()`"),
    (TK + "root.bell()", None, "not affected"),
]
CORRECT_PROGRAMS = [
    TURTLE + GO + "screen.onkey(go, 'Up')\nturtle.listen()",
    TURTLE + "def make(): return lambda: 1\nscreen.onkey(make(), 'Up')\nscreen.listen()",
    TURTLE + "screen.tracer(0)\npen.forward(9)\nscreen.update()",
    TURTLE + "screen.tracer(0)\npen.forward(9)\nscreen.tracer(1)",
    TURTLE + "screen.tracer(0)\npen.forward(9)\npen.penup()",
    TURTLE + "pen.circle(9)\npen.forward(9)",
    TURTLE + "pen.speed = 5\npen.forward(pen.speed)",
    TURTLE + "import io\nfile = io.StringIO()\nturtle.done()\nfile.write('score')",
    TK + "keys = set()\nroot.bind('<Key>', lambda event: keys.add(event.keysym))\n'Left' in keys",
    TK + "label = tk.Label(root)\ncanvas.create_window(9, 9, window=label)",
    TK + "for _ in 'ab':\n    label = tk.Label(root)\n    label.pack_configure()",
    TK + "canvas.bind('<Left>', print)\ncanvas.focus_set()\nroot.bind('a', print)",
    TK + "import functools\ntk.Button(root, command=functools.partial(print, 1)).pack()",
]


@pytest.mark.parametrize(
    ("kind", "source", "expected_line", "expected_advice"),
    [*(("error", *case) for case in ERRORS), *(("hint", *case) for case in HINTS)],
    ids=lambda value: str(value).rpartition("\n")[2],
)
def test_a_mistake_gets_its_line_and_advice(
    framelab_tk, kind, source, expected_line, expected_advice
):
    [(actual_kind, line, advice)] = framelab_tk.run(HARNESS, code=source)
    assert (actual_kind, line) == (kind, expected_line)
    assert expected_advice in advice


@pytest.mark.parametrize("source", CORRECT_PROGRAMS)
def test_a_correct_program_gets_no_problem(framelab_tk, source):
    assert framelab_tk.run(HARNESS, code=source) == []


def test_no_program_of_turtledemo_gets_a_hint():
    paths = sorted(Path(turtledemo.__file__).parent.glob("[a-z]*.py"))
    assert len(paths) > 15
    for path in paths:
        program = create_project_context({"main.py": path.read_text("utf-8")}, {}.get, [], [])
        assert lint_program(program) == [], path.name
