import pytest
from selenium.webdriver import Keys

from pages.animations import FRAME_PROGRAM
from pages.tools import ToolsPanel

LOAD_STATE_LOGGER = """
import sys
from js import CanvasRenderingContext2D
print("framelab.stage.tools" in sys.modules)
print("native" in CanvasRenderingContext2D.prototype.fill.toString())
"""
TRACING_LOGGER = """
import js
def frame():
    is_native = "native" in js.CanvasRenderingContext2D.prototype.fill.toString()
    print("native" if is_native else "traced")
    js.requestAnimationFrame(frame)
frame()
"""
GET_RESOURCE_NAMES = """
return performance.getEntriesByType("resource").map(({ name }) => name.split("/").at(-1));
"""


def test_the_tools_are_loaded_lazily(lab, playground_url):
    lab.open(playground_url)
    assert lab.run_to_end(LOAD_STATE_LOGGER).split() == ["False", "True"]
    assert not [
        name for name in lab.run_script(GET_RESOURCE_NAMES) if name.startswith(("drawer", "assist"))
    ]
    tools = ToolsPanel(lab)
    tools.open_tab()
    assert lab.run_to_end(LOAD_STATE_LOGGER).split() == ["True", "False"]
    assert [name for name in lab.run_script(GET_RESOURCE_NAMES) if name.startswith("drawer")]
    tools.close_drawer()
    assert lab.run_to_end(LOAD_STATE_LOGGER).split() == ["True", "True"]


@pytest.mark.parametrize("button", ["Resume", "Run"])
def test_tracing_ends_with_the_pause_when_the_tools_are_closed(page, tools, button):
    page.run_code(TRACING_LOGGER)
    page.wait_for_log("native")
    tools.pause_program()
    page.wait_until(lambda: page.log.split()[-1] == "traced")
    page.click(button)
    page.wait_until(lambda: page.log.split()[-2:] == ["native", "native"])


def test_the_drawer_works_by_keyboard(page, tools):
    page.run_code(FRAME_PROGRAM)
    page.find_by_name("Tools").send_keys(Keys.ENTER)
    page.wait_until(lambda: page.has_focus("[role=tab][aria-selected=true]"))
    while not page.has_focus("#fl-tab-Time"):
        page.press_keys(Keys.RIGHT)
    page.press_keys(Keys.TAB * 4, Keys.RIGHT)
    page.wait_for_text("budget of 100.0 ms", ".meter")
    page.press_keys(Keys.TAB * 2, modifier=Keys.SHIFT)
    page.press_keys(Keys.ENTER)
    page.wait_until(lambda: page.has_focus("#fl-tools-button[aria-expanded=false]"))


def test_live_mode_does_not_run_code_from_a_link(lab, playground_url):
    lab.open(playground_url, "print('from a link')")
    lab.open(lab.create_share_link())
    lab.wait_for_status("ready")
    ToolsPanel(lab).open_tab()
    lab.find_field("Live").click()
    lab.type_code("; print(1)")
    ToolsPanel(lab).set_cursor("1")
    lab.press_keys(Keys.UP, modifier=Keys.ALT)
    # The lint marker appears after live mode would have run the code.
    lab.type_code(" +")
    lab.find_element(".cm-lintRange-error")
    assert (lab.status, lab.log) == ("ready", "")


def test_the_tools_have_no_axe_violations(lab, playground_url, assert_accessible):
    lab.open(playground_url, FRAME_PROGRAM)
    tools = ToolsPanel(lab)
    tools.open_tab()
    lab.click("Plot frames")
    lab.click("Inside blue")
    tools.pause_program()
    assert_accessible()
    tools.open_tab("Time")
    assert_accessible()
    tools.open_tab("Console")
    tools.submit_to_console("frames")
    tools.submit_to_console("framez")
    lab.press_keys("ctx.fi")
    lab.find_element(".cm-tooltip-autocomplete")
    lab.press_keys(Keys.DOWN)
    lab.find_element(".help-card")
    assert_accessible()
    tools.open_tab("Debugger")
    assert_accessible()
    lab.click("Into call")
    lab.find_element(".locals")
    assert_accessible()
