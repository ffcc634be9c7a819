import pytest
from selenium.webdriver import Keys

from pages.animations import BLUE, CLEAR, FRAME_PROGRAM
from pages.tools import ToolsPanel

COMPLETION_LIST = ".cm-tooltip-autocomplete"


def run_with_tools_open(tools, program):
    tools.open_tab()
    tools.lab.run_code(program)
    tools.lab.wait_for_animation()


@pytest.mark.firefox
def test_dragging_a_number_changes_the_running_program_and_is_one_undo(page, tools):
    run_with_tools_open(tools, FRAME_PROGRAM)
    tools.open_tab("Console")
    tools.submit_to_console("blue['x'] = 100")
    drag = tools.move_pointer_to_code('300, "blue"', 1).click_and_hold()
    drag.move_by_offset(40, 0).move_by_offset(60, 0).release().perform()
    assert '325, "blue"' in page.code
    # The console's assignment is kept, so the run was not restarted.
    page.wait_for_pixel(110, 370, BLUE)
    page.press_keys("z", modifier=Keys.CONTROL)
    assert page.code == FRAME_PROGRAM


def test_a_keyboard_tweak_of_an_initial_value_restarts_the_program(page, tools):
    run_with_tools_open(tools, FRAME_PROGRAM)
    tools.set_cursor("300}", 1)
    page.press_keys(Keys.DOWN * 3, modifier=Keys.ALT)
    page.wait_for_pixel(297, 310, BLUE)
    assert page.get_pixel(296, 310) == CLEAR
    assert page.has_focus(".cm-content")


def test_a_number_keeps_its_decimals_and_can_change_its_sign(page, tools):
    tools.open_tab()
    page.run_to_end("print(5 - 0.01, 7)")
    tools.set_cursor("0.01", 1)
    page.press_keys(Keys.DOWN * 3, modifier=Keys.ALT)
    assert page.code == "print(5 - -0.02, 7)"
    page.wait_for_log("5.02")


def test_picking_a_color_repaints_immediately(page, tools):
    run_with_tools_open(tools, FRAME_PROGRAM)
    tools.set_cursor('"blue")')
    page.find_all(".cm-swatch")[-1].click()
    picker = page.find_element(".color-picker")
    assert picker.get_property("value") == "#0000ff"
    select_color = "arguments[0].value = '#00ff00'; arguments[0].dispatchEvent(new Event('input'))"
    page.run_script(select_color, picker)
    page.wait_for_pixel(310, 310, (0, 255, 0, 255))
    assert '300, "#00ff00")' in page.code


def test_live_mode_runs_on_edit_and_survives_a_syntax_error(page, tools):
    run_with_tools_open(tools, FRAME_PROGRAM)
    page.find_field("Live").click()
    page.type_code("print(6 * 7)")
    page.wait_for_log("42")
    page.type_code(" +")
    page.find_element(".cm-lintRange-error")
    page.wait_for_animation()
    assert page.log.strip() == "42"
    page.type_code(Keys.BACKSPACE, "or print(43)")
    page.wait_for_log("43")


@pytest.mark.firefox
def test_completion_offers_the_canvas_with_signatures_and_mdn(page, tools):
    page.set_code('pen = document.getElementById("canvas").getContext("2d")\n')
    tools.load_editor_assist()
    page.type_code("pen.fillR")
    page.wait_for_text("fillRect(x, y, width, height)", COMPLETION_LIST)
    page.press_keys(Keys.DOWN)
    link = page.find_element(".help-card a").get_attribute("href")
    assert link.endswith("/Web/API/CanvasRenderingContext2D/fillRect")
    page.press_keys(Keys.ENTER)
    assert page.code.endswith("pen.fillRect")


def test_completion_offers_program_names_and_does_not_capture_enter(page, tools):
    page.run_to_end("import random\nspeed_x = 1\n")
    tools.load_editor_assist()
    page.type_code("speed")
    page.wait_for_text("speed_x", COMPLETION_LIST)
    page.press_keys(Keys.ENTER, "random.unif")
    page.wait_for_text("uniform(a, b)", COMPLETION_LIST)
    page.press_keys(Keys.TAB)
    assert page.code.endswith("speed\nrandom.uniform")


def test_modules_complete_and_built_ins_have_help_before_any_run(lab, playground_url):
    lab.open(playground_url).set_code("import math\nimport random as dice\nrange(3)\n")
    lab.wait_until(lambda: lab.status != "loading")
    tools = ToolsPanel(lab)
    tools.load_editor_assist()
    for typed, completed in [
        ("from js import doc", "from js import document"),
        ("from js import aler", "from js import alert"),
        ("from math import pi, sq", "from math import pi, sqrt"),
        ("import colo", "import colorsys"),
        ("math.hyp", "math.hypot"),
        ("dice.unif", "dice.uniform"),
    ]:
        lab.type_code(typed)
        lab.wait_for_text(completed.replace(".", " ").split()[-1], COMPLETION_LIST)
        lab.press_keys(Keys.TAB, Keys.ESCAPE, Keys.ENTER)
        assert lab.code.splitlines()[-1] == completed
    tools.move_pointer_to_code("range", 1).perform()
    lab.wait_for_text("sequence of integers", ".help-card")


def test_hover_and_f1_explain_a_name(page, tools):
    page.set_code('def bounce(ball, wall):\n    """Turns it round."""\nctx.arc()\nbounce()')
    tools.load_editor_assist()
    tools.move_pointer_to_code("arc", 1).perform()
    page.wait_for_text("arc on MDN", ".help-card")
    tools.move_pointer_to_code("def").perform()
    page.wait_until(lambda: not page.find_all(".help-card"))
    tools.set_cursor("bounce()", 2)
    page.press_keys(Keys.F1)
    page.wait_for_text("Turns it round.", ".help-card")
    assert "bounce(ball, wall)" in page.get_text(".help-card")


def test_a_syntax_error_is_marked_before_run(page, tools):
    page.set_code("x = 1\n")
    tools.load_editor_assist()
    page.type_code("if x = 3: pass")
    assert page.find_element(".cm-lintRange-error").text == "x = 3"
    tools.move_pointer_to_code("x = 3").perform()
    page.wait_for_text("==", ".cm-diagnostic")
    page.set_code("x = 1\n")
    page.wait_until(lambda: not page.find_all(".cm-lintRange-error"))


SLOW_IMPORT = """\
# Slow

```python starter
import pathlib, sys
# Checking the syntax takes this module too.
pathlib.Path("/lib/difflib.py").write_text('''
import time
print("importing")
end = time.time() + 4
while time.time() < end:
    pass
get_close_matches = SequenceMatcher = None
''')
sys.path.insert(0, "/lib")
import difflib
print("imported")
```
"""


def test_typing_is_safe_during_an_import(lab, write_labs, build_site, serve_directory):
    lab.open(serve_directory(build_site(write_labs({"slow.md": SLOW_IMPORT}))) + "slow/")
    lab.wait_for_log("importing")
    ToolsPanel(lab).load_editor_assist()
    lab.type_code(Keys.ENTER, "if x = 3: pass")
    lab.wait_until(lambda: "imported" in lab.log or "crashed" in lab.log)
    assert lab.log.split() == ["importing", "imported"]
    assert lab.find_element(".cm-lintRange-error").text == "x = 3"
