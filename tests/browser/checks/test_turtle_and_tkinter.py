"""Checks on turtle drawings, canvas items and widgets."""

import pytest

DRAWING = """
import turtle
{setup}
t = turtle.Turtle("turtle")
t.color("red", "blue")
for _ in range(3):
    for _ in range(4):
        t.forward(100)
        t.left(90)
    t.left(120)
t.teleport(-200, 150)
t.begin_fill()
t.circle(10)
t.end_fill()
t.teleport(200, -150)
t.dot(30, "lime")
t.penup()
t.goto(-200, -200)
t.write(turtle.textinput("Title", "Name?"))
t.goto(200, 200)
turtle.update()
turtle.onscreenclick(t.goto)
turtle.onkey(t.home, "Up")
turtle.listen()
turtle.done()
"""
DRAWING_CHECK = """
program = run(inputs=["Ada"])
program.wait_for_drawing()
assert [shape.kind for shape in program.shapes()] == ["square"] * 3 + ["circle", "circle", "text"]
square, *_, circle, dot, text = program.shapes()
bounds = square.left, square.top, square.right, square.bottom
assert bounds == about((0, 100, 100, 0), within=0.01)
assert square.sides == about([100] * 4) and square.stroke == "red" and square.fill is None
assert (circle.x, circle.y) == about((-200, 160), within=0.1)
assert circle.fill == "blue" and circle.stroke == "red"
assert (dot.x, dot.y) == about((200, -150), within=1) and program.pixel(200, -150) == "lime"
assert program.pixel(200, -100) == program.background == "white"
assert text.text == "Ada" and len(program.segments("red")) == 3 * 4 + 13
assert program.turtle.position() == (200, 200)
program.click(-120, 240)
program.wait_for_drawing()
assert program.turtle.position() == about((-120, 240), within=2)
program.press("ArrowUp")
program.wait_for_drawing()
assert program.turtle.position() == (0, 0)
"""


@pytest.mark.parametrize(
    "setup",
    [
        "",
        "turtle.tracer(0); turtle.setup(1200, 900)",
        "turtle.setup(500, 500); turtle.setworldcoordinates(-300, -400, 500, 400); turtle.delay(0)",
    ],
    ids=["animated", "instant and scaled", "world coordinates"],
)
def test_a_turtle_drawing_has_the_same_shapes_however_it_is_drawn(assert_check_passes, setup):
    assert_check_passes(DRAWING.format(setup=setup), DRAWING_CHECK, prelude="")


def test_a_drawing_that_never_ends_fails_the_wait(run_check):
    code = "import turtle\nwhile True:\n    turtle.left(1)"
    outcome = run_check(code, "run().wait_for_drawing(3)", prelude="")
    assert outcome.reason.endswith("it was still going after 3 seconds.")


def test_canvas_items_are_followed_and_clicked_in_a_scrolled_canvas(assert_check_passes):
    code = """
import tkinter as tk
root = tk.Tk()
canvas = tk.Canvas(root, width=300, height=200, scrollregion=(0, 0, 900, 900), bg="navy")
canvas.pack()
canvas.xview_moveto(0.5)
for line in [(500, 20, 560, 20), (500, 80, 560, 80), (500, 20, 500, 80), (560, 20, 560, 80)]:
    canvas.create_line(line)
canvas.create_rectangle(0, 0, 5, 5, state="hidden")
ball = canvas.create_oval(460, 120, 500, 160, fill="red")
canvas.tag_bind(ball, "<Button-1>", lambda event: canvas.delete(ball))
def move():
    canvas.move(ball, 10, 0)
    root.after(100, move)
move()
root.mainloop()
"""
    check = """
program = run()
assert [shape.kind for shape in program.shapes()] == ["square", "circle"]
assert (program.shape("square").x, program.shape("square").y) == (530, 50)
program.wait(0.07)
assert program.follow(select="fastest").vx == about(100, within=2)
ball = program.shape("circle", "red")
assert program.pixel(ball.x, ball.y) == "red" and program.background == "navy"
program.click(ball.x, ball.y)
assert not program.shapes("circle")
"""
    assert_check_passes(code, check, prelude="")


FORM = """
import tkinter as tk
from tkinter import messagebox, ttk
root = tk.Tk()
name, is_ticked, color = tk.StringVar(value="old"), tk.BooleanVar(), tk.StringVar(value="red")
keys, sizes = [], []
entry = ttk.Entry(root, textvariable=name)
entry.bind("<KeyRelease>", lambda event: keys.append(entry.get()))
notes, foods, label = tk.Text(root, height=2), tk.Listbox(root, height=2), tk.Label(root)
foods.insert("end", "tea", "egg", "pie", "jam")
def submit():
    if messagebox.askyesno("Title", "Sure?"):
        food = foods.get(foods.curselection()[0])
        label["text"] = f"{name.get()} {is_ticked.get()} {color.get()} {food} {sizes[-1]}"
for widget in (
    entry, notes, foods, label,
    tk.Checkbutton(root, text="Tick", variable=is_ticked),
    tk.OptionMenu(root, color, "red", "blue"),
    ttk.Combobox(root, values=["S", "L"], state="readonly"),
    tk.Scale(root, command=sizes.append),
    ttk.Button(root, text="Send", command=submit),
    tk.Button(root, text="Quit", command=root.destroy),
):
    widget.pack()
tk.Button(root, text="Unpacked")
root.mainloop()
"""


def test_a_check_fills_in_a_form_and_reads_it(assert_check_passes, run_check):
    check = r"""
program = run(inputs=["yes"])
program.enter(program.widget("Entry"), "Bo")
assert program["keys"] == ["B", "Bo"]
program.enter(program.widget("Text"), "one\ntwo")
assert program["notes"].get("1.0", "end") == "one\ntwo\n"
program.click(program.widget("Checkbutton", "tick"))
program.enter(program.widget("OptionMenu"), "blue")
program.enter(program.widget("Combobox"), "L")
program.enter(program.widget("Scale"), 30)
program.enter(program.widget("Listbox"), "jam")
program.click(program.widget("Button", "Send"))
assert program.text(program.widget("Label")) == "Bo True blue jam 30"
assert program.text() == "Bo one two tea egg pie jam Bo True blue jam 30 Tick blue L 30 Send Quit"
assert program.prompts == ["Sure?"]
program.click(program.widget("Button", "Quit"))
assert program.widgets() == []
"""
    assert_check_passes(FORM, check, prelude="")
    outcome = run_check(FORM, "run().widget('Button', 'Unpacked')", prelude="")
    assert outcome.reason.endswith("with the text `Unpacked`, but found `Send`, `Quit`.")
