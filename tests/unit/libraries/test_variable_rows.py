"""How the Variables panel displays turtle and tkinter objects."""

GET_ROWS = """
from framelab.stage.tools.variables import build_rows, summarize_scope
result = [row["text"] for row in build_rows(summarize_scope(variables), ())]
"""


def test_widgets_and_variables_display_their_content(framelab_tk):
    source = """
import tkinter as tk
root = tk.Tk()
root.geometry("300x200")
root.score = 5
name = tk.StringVar(value="Ana")
name.trace_add("read", lambda *_: name.set("traced"))
entry, scale = tk.Entry(), tk.Scale()
entry.insert(0, "12")
scale.set(7)
root.update()
variables = dict(
    root=root, name=name, entry=entry, scale=scale,
    label=tk.Label(textvariable=name), button=tk.Button(text="Go"),
)
"""
    assert framelab_tk.run(source + GET_ROWS) == [
        "Tk(width=300, height=200, score=5)",
        "StringVar(value='Ana')",
        "Entry(text='12')",
        "Scale(value=7.0)",
        "Label(text='Ana')",
        "Button(text='Go')",
    ]


def test_a_turtle_displays_its_pose_and_the_programs_attributes(framelab_tk):
    source = """
import sys
sys.modules.pop("turtle", None)
import turtle
turtle.tracer(0)
class Ball(turtle.Turtle):
    def heading(self):
        raise AssertionError("The program's method was called.")
ball = Ball()
ball.dx = 2
ball.left(90)
ball.forward(100)
variables = dict(ball=ball, unfinished=Ball.__new__(Ball))
"""
    members = """
from framelab.stage.tools.value_summary import summarize_value
result.append(list(summarize_value(ball).members))
"""
    assert framelab_tk.run(source + GET_ROWS + members) == [
        "Ball(x=0.0, y=100.0, heading=90.0, isdown=True, pencolor='black', fillcolor='black', …)",
        "<Ball>",
        ["x", "y", "heading", "isdown", "pencolor", "fillcolor", "pensize", "dx"],
    ]
