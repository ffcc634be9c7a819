"""The tools, in a project whose frame callback is in main.py and whose drawing is in a module."""

import pytest
from selenium.webdriver import Keys

from pages.animations import BLUE
from pages.tools import ToolsPanel

LAB = '''\
# Modules

```python starter
from js import document, requestAnimationFrame
from game import ship
ctx = document.getElementById("canvas").getContext("2d")
frames = 0
def frame():
    global frames
    frames += 1
    ship.draw(ctx)
    requestAnimationFrame(frame)
requestAnimationFrame(frame)
print("started")
```
```python starter game/ship.py
SIZE = 50
def draw(ctx):
    """Draws the ship."""
    ctx.clearRect(0, 0, 600, 600)
    ctx.fillStyle = "blue"
    ctx.fillRect(0, 0, SIZE, SIZE)
```
'''


@pytest.fixture(scope="module")
def modules_url(write_labs, build_site, serve_directory):
    return f"{serve_directory(build_site(write_labs({'modules.md': LAB})))}modules/"


def wait_for_location(tools, kind, file, line):
    tools.lab.wait_until(
        lambda: (tools.lab.active_file, tools.get_marked_line(kind)) == (file, line)
    )


def test_each_tool_works_in_a_module(lab, modules_url):
    tools = ToolsPanel(lab.open(modules_url))
    lab.wait_for_pixel(10, 10, BLUE)

    lab.open_file("game/ship.py")
    tools.load_editor_assist()
    tools.toggle_breakpoint(5)
    wait_for_location(tools, "paused", "game/ship.py", 5)
    lab.wait_for_text("Paused before line 5 of game/ship.py, in draw, called by frame")
    tools.wait_for_variable("SIZE", "50")
    for file, line in [("game/ship.py", 6), ("main.py", 9)]:
        lab.click("Next line")
        wait_for_location(tools, "paused", file, line)
    assert not lab.find_all(".cm-breakpoint")
    lab.click("Continue")
    wait_for_location(tools, "paused", "game/ship.py", 5)
    tools.open_tab("Console")
    assert tools.submit_to_console("SIZE + 1").endswith("51")
    tools.toggle_breakpoint(5)
    lab.click("Step")
    tools.wait_for_marked_line("paused", None)

    # A tweak redraws the paused frame, and does not start the program again.
    tools.open_tab("Variables")
    frame_count = tools.get_variable("frames")
    tools.set_cursor("50", 1)
    lab.press_keys(Keys.UP, modifier=Keys.ALT)
    lab.wait_for_pixel(50, 50, BLUE)
    tools.wait_for_variable("game/ship.py", "module(SIZE=51)")
    assert tools.get_variable("frames") == frame_count

    lab.open_file("main.py")
    tools.move_pointer_to_canvas(20, 20).click().perform()
    wait_for_location(tools, "picked", "game/ship.py", 6)

    lab.open_file("main.py")
    lab.type_code(Keys.ENTER, "ship.dr")
    assert lab.find_element(".cm-tooltip-autocomplete li").text.startswith("draw")
    lab.press_keys(Keys.TAB, Keys.LEFT, Keys.F1)
    assert "Draws the ship." in lab.find_element(".help-card").text
