"""turtle as a student uses it. tests/unit/libraries/turtle compares its drawing with real Tk."""

import base64

import pytest
from selenium.webdriver import ActionChains, Keys

# One red pixel.
GIF = base64.b64decode("R0lGODdhAQABAIAAAP8AAAAAACwAAAAAAQABAAACAkQBADs=")
LAB = "---\nfiles: [dot.gif]\n---\n# Turtle\n\n```python starter\nprint('ready')\n```\n"
LIST_MODULE_DOWNLOADS = """
const entries = performance.getEntriesByType("resource");
return entries.flatMap(({ name }) => name.match(/module-\\w+/) ?? []);
"""
READ_PIXEL = """
const context = document.querySelector(".tk-canvas")?.getContext("2d");
return context && [...context.getImageData(...arguments, 1, 1).data];
"""
GAME = """
import turtle

screen = turtle.Screen()
screen.setup(1200, 1000)
screen.register_shape("dot.gif")
screen.bgpic("dot.gif")
pen = turtle.Turtle("square")
pen.shapesize(5)
pen.color("blue")
pen.speed(0)
print("hello", screen.textinput("Name", "Who is playing?"))

def drag(x, y):
    pen.goto(x, y)
    print("dragged", round(x, -2), round(y, -2))

def finish():
    print("finishing")
    screen.exitonclick()
    print("closed")

screen.onkey(lambda: print("key"), "Up")
screen.onkey(lambda: screen.ontimer(finish, 10), "space")
screen.listen()
pen.ondrag(drag)
screen.onclick(lambda x, y: print("clicked", round(x, -2), round(y, -2)))
print("waiting")
screen.mainloop()
"""


@pytest.fixture(scope="module")
def turtle_url(write_labs, build_site, serve_directory):
    return f"{serve_directory(build_site(write_labs({'t.md': LAB, 'dot.gif': GIF})))}t/"


def move_pointer(lab, x, y):
    """Returns actions that go to the turtle's point (x, y) of `GAME`, as the page shows it."""
    stage = lab.find_element('iframe[title="Stage"]')
    with lab.switch_to_stage():
        box = lab.run_script("return document.querySelector('.tk-canvas').getBoundingClientRect()")
    frame = lab.run_script("return arguments[0].getBoundingClientRect()", stage)
    scale = frame["width"] / stage.get_property("offsetWidth")
    assert scale < 0.7
    actions = ActionChains(lab.driver, duration=0)
    actions.w3c_actions.pointer_action.move_to_location(
        frame["x"] + scale * (box["x"] + box["width"] / 2 + x),
        frame["y"] + scale * (box["y"] + box["height"] / 2 - y),
    )
    return actions


def test_turtle_is_downloaded_on_use_plays_a_game_and_starts_clean(lab, turtle_url):
    lab.open(turtle_url).wait_for_log("ready")
    assert lab.run_script(LIST_MODULE_DOWNLOADS) == []

    lab.run_code(GAME)
    with lab.switch_to_stage():
        lab.find_element(".tk-dialog input").send_keys("Ada", Keys.ENTER)
    assert "hello Ada" in lab.wait_for_log("waiting")
    move_pointer(lab, -400, 300).click().perform()
    lab.wait_for_log("clicked -400.0 300.0")
    move_pointer(lab, 0, 0).click_and_hold().perform()
    move_pointer(lab, 200, -100).release().perform()
    lab.wait_for_log("dragged 200.0 -100.0")
    lab.wait_for_pixel(800, 600, (0, 0, 255, 255))
    lab.press_keys(Keys.UP, Keys.SPACE)
    assert "key" in lab.wait_for_log("finishing")
    move_pointer(lab, -400, 300).click().perform()
    lab.wait_for_log("closed")
    with lab.switch_to_stage():
        lab.wait_until(lambda: not lab.find_all(".tk-window"))
    assert lab.find_all(".card-message") == []

    lab.run_code("import turtle\nturtle.Turtle.mark = 1\nturtle.tracer(0)\nturtle.forward(50)")
    lab.wait_for_log("turtle.update()")
    lab.run_code("import turtle as t\nprint(hasattr(t.Turtle, 'mark'), t.tracer(), t.pos())")
    lab.wait_for_log("False 1 (0.00,0.00)")
    assert sorted(lab.run_script(LIST_MODULE_DOWNLOADS)) == [
        *("module-_turtle_adapter", "module-tkinter", "module-turtle")
    ]

    lab.create_file("turtle.cfg", "shape = circle")
    lab.open_file("main.py")
    lab.run_code("import turtle\nprint('shape', turtle.shape())")
    lab.wait_for_log("shape circle")
    lab.delete_file("turtle.cfg")
    lab.run_code()
    lab.wait_for_log("shape classic")

    lab.create_file("pens.py", "import turtle\n\nturtle.color('purpel')")
    lab.open_file("main.py")
    lab.run_code("import pens")
    log = lab.wait_for_log('Write "purple"')
    assert "pens.py" in log and "turtle.color('purpel')" in log and "/lib" not in log
    lab.create_file("turtle.py", "pass")
    lab.run_code()
    lab.wait_for_log("Your file turtle.py has the same name")


def test_turtle_draws_without_stack_switching(harness_without_jspi):
    program = "import turtle\nturtle.dot(80, 'lime')\nturtle.fd(90)\nprint('RESULT', turtle.pos())"
    assert harness_without_jspi.get_result(program) == "(90.00,0.00)"
    lab = harness_without_jspi.lab
    with lab.switch_to_stage():
        lab.wait_until(lambda: lab.run_script(READ_PIXEL, 350, 320) == [0, 255, 0, 255])
