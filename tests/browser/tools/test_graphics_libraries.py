"""The tools, for programs that draw through turtle and tkinter."""

import pytest
from selenium.webdriver import Keys

from pages.animations import BLUE, RED

TURTLE_PROGRAM = """\
from turtle import *
setup(400, 400)
hideturtle()
dot(80, "red")
penup()
goto(100, 100)
dot(40, "blue")
turns = 0
while True:
    turns += 1
    left(90)
"""
TKINTER_PROGRAM = """\
import tkinter as tk
root = tk.Tk()
canvas = tk.Canvas(root, width=400, height=400, highlightthickness=0)
canvas.pack()
canvas.create_oval(160, 160, 240, 240, fill="red")
box = canvas.create_rectangle(280, 80, 320, 120, fill="blue")
ball = canvas.create_oval(0, 0, 20, 20, fill="black")
turns = 0
def tick():
    global turns; turns += 1
    canvas.moveto(ball, turns % 300, 0)
    root.after(20, tick)
tick()
root.mainloop()
"""


@pytest.mark.parametrize(
    ("program", "red_line", "blue_line", "typed", "completion"),
    [
        pytest.param(TURTLE_PROGRAM, 4, 7, "forw", "forward", id="turtle"),
        pytest.param(TKINTER_PROGRAM, 5, 6, "canvas.create_po", "create_polygon", id="tkinter"),
    ],
)
def test_each_tool_works(page, tools, program, red_line, blue_line, typed, completion):
    page.run_code(program)
    page.wait_for_pixel(300, 100, BLUE)
    assert page.get_pixel(200, 200) == RED

    # These shapes were drawn before anything was traced.
    tools.open_tab()
    page.wait_until(lambda: int(tools.get_variable("turns")) > 5)
    tools.pause_program()
    for (x, y), line in {(200, 200): red_line, (300, 100): blue_line}.items():
        tools.move_pointer_to_canvas(x, y).click().perform()
        tools.wait_for_marked_line("picked", line)

    turn_count = int(tools.get_variable("turns"))

    def rewind_one_frame():
        page.find_element(".rewind input").send_keys(Keys.LEFT)
        return int(tools.get_variable("turns")) < turn_count

    # The oldest frame may precede the drawing, if the tools were open from the start.
    page.wait_until(rewind_one_frame)
    assert page.get_pixel(200, 200) == RED
    page.click("Resume")

    tools.toggle_breakpoint(10)
    tools.wait_for_marked_line("paused", 10)
    page.click("Into call")
    tools.wait_for_marked_line("paused", 11)
    page.click("Into call")
    page.wait_until(lambda: tools.get_marked_line("paused") in (9, 12))
    page.stop_program()

    page.type_code(typed)
    assert page.find_element(".cm-tooltip-autocomplete li").text.startswith(completion)
