"""tkinter's `Canvas` in the browser: its pixels, its item events, and the tools on it."""

import pytest
from selenium.webdriver import Keys

from framelab.libraries.tkinter.images.png import decode_png
from png_files import create_png

WHITE, RED, BLUE = (255, 255, 255, 255), (255, 0, 0, 255), (0, 0, 255, 255)
PNG = create_png(10, 10, 2, 8)
SCENE = f"""\
import tkinter
from tkinter import font
root = tkinter.Tk()
canvas = tkinter.Canvas(root, width=400, height=300, bg="white")
canvas.pack()
canvas.create_image(10, 10, image=tkinter.PhotoImage(data={PNG!r}).zoom(4), anchor="nw")
canvas.create_rectangle(60, 10, 80, 30, outline="red")
box = canvas.create_rectangle(100, 100, 160, 160, fill="red", activefill="blue")
title = font.Font(size=10)
text = canvas.create_text(200, 10, text="\\u2588", font=title, anchor="nw", fill="red")
canvas.tag_bind(box, "<ButtonRelease-1>", lambda event: title.config(size=60))
root.mainloop()
"""


@pytest.mark.firefox
def test_items_are_painted_and_respond_to_the_pointer(page, tools):
    page.run_code(SCENE)
    page.wait_for_pixel(130, 130, RED)
    # The browser unfilters a PNG with other code than CPython does.
    assert page.get_pixel(48, 48) == tuple(decode_png(PNG).data[-4:])
    assert [page.get_pixel(x, 20) for x in (59, 60, 61)] == [WHITE, RED, WHITE]
    assert page.get_pixel(225, 60) == WHITE
    tools.move_pointer_to_canvas(130, 130).click().perform()
    page.wait_for_pixel(130, 130, BLUE)
    page.wait_for_pixel(225, 60, RED)


# The background has enough items to be cached in a layer.
ANIMATION = """\
import tkinter
canvas = tkinter.Canvas(width=400, height=300, bg="white")
canvas.pack()
for x in range(0, 400, 4):
    canvas.create_rectangle(x, 0, x + 4, 50, fill="red", outline="")
line = canvas.create_line(20, 100, 100, 100, width=9, capstyle="round")
canvas.coords(line, 20, 100, 100, 100, 200, 100)
ball = canvas.create_oval(0, 200, 80, 280, fill="blue")
def animate(step):
    canvas.moveto(ball, step % 40, 200)
    canvas.after(16, animate, step + 1)
animate(0)
"""


def test_pause_rewind_and_pixel_to_line_see_through_cached_layers(page, tools):
    page.run_code(ANIMATION)
    page.wait_for_pixel(200, 20, RED)
    tools.open_tab()
    page.wait_until(lambda: int(page.find_field("Rewind").get_attribute("max")) > 5)
    tools.pause_program()
    page.wait_for_text("Click a shape")
    paused_picture = page.capture_canvas()
    for x, y, line in [(200, 20, 5), (50, 100, 6), (160, 100, 7), (60, 240, 8)]:
        tools.move_pointer_to_canvas(x, y).click().perform()
        tools.wait_for_marked_line("picked", line)
    page.find_field("Rewind").send_keys(Keys.LEFT, Keys.LEFT, Keys.LEFT)
    page.wait_until(lambda: page.capture_canvas() != paused_picture)
    tools.move_pointer_to_canvas(200, 20).click().perform()
    tools.wait_for_marked_line("picked", 5)


TURTLE_DRAWING = """\
import turtle
turtle.speed(0)
turtle.pensize(9)
turtle.forward(100)
turtle.left(90)
turtle.forward(100)
canvas = turtle.getcanvas()
print("center", -int(canvas.canvasx(0)), -int(canvas.canvasy(0)))
"""


def test_each_segment_that_a_turtle_drew_before_the_tools_opened_maps_to_its_line(page, tools):
    page.run_code(TURTLE_DRAWING)
    center_x, center_y = map(int, page.wait_for_log("center").split()[1:])
    tools.open_tab()
    tools.pause_program()
    page.wait_for_text("Click a shape")
    for x, y, line in [(50, 0, 4), (100, -50, 6)]:
        tools.move_pointer_to_canvas(center_x + x, center_y + y).click().perform()
        tools.wait_for_marked_line("picked", line)
