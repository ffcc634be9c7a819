"""Cells in a lesson, and the layouts of steps and programs that do not draw."""

import pytest
from selenium.webdriver import Keys

from pages.cells import Cell, format_cells

RED = (255, 0, 0, 255)
HAS_RED_PIXEL = """
return [...document.querySelectorAll("canvas")].some((canvas) => {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return new Uint32Array(data.buffer).includes(0xff0000ff);
});
"""
STEPS = {
    "state": format_cells(
        "import random\nname = input('Name? ')\nsecret = random.random()\nx = 1\nsecret",
        "def divide(a, b):\n    return a / b\n\nx += 1\nx",
        "broken divide(x, 0)",
        "print(name, secret)\nx == 2",
    ),
    "values": format_cells(
        """
        import asyncio, time
        class Badge:
            def _repr_html_(self):
                return "<b>Rich</b>"
        await asyncio.sleep(0)
        Badge()
        """,
        "time.sleep(0.2)\n'hidden';",
        "print(later)",
        "later = 1",
    ),
    "drawing": format_cells(
        "import turtle\npen = turtle.Turtle()\npen.forward(20)\nturtle.done()",
        "pen.dot(40, 'red')\npen.xcor()",
    ),
    "mixed": format_cells("print('cell')") + "\n```python starter\nprint('starter')\n```\n",
}
LAB = "# Cells\n\n" + "\n".join(f"## {title}\n\n{body}" for title, body in STEPS.items())
LATE_DRAWING = """
    {import_statement}
    input("Ready? ")
    context = document.querySelector("canvas").getContext("2d")
    context.fillStyle = "red"
    context.fillRect(0, 0, 9, 9)
"""


@pytest.fixture(scope="module")
def cells_site_url(write_labs, build_site, serve_directory):
    return serve_directory(build_site(write_labs({"cells.md": LAB})))


@pytest.fixture
def open_step(lab, cells_site_url):
    """open_step("state") returns that step's cells."""

    def open_cells(step_id):
        lab.open_lab_list(cells_site_url)
        lab.load_url(f"{cells_site_url}cells/#{step_id}")
        lab.find_element(".cell")
        return get_cells(lab)

    return open_cells


def get_cells(lab):
    return [Cell(lab, index + 1) for index in range(len(lab.find_all(".cell")))]


def go_to_step(lab, number):
    lab.go_to_step(number)
    lab.find_element(".cell")
    return get_cells(lab)


def get_rect(lab, selector):
    return lab.find_element(selector).rect


def is_stage_shown(lab):
    return lab.find_element("#fl-stage").value_of_css_property("opacity") == "1"


def test_cells_show_only_the_state_of_a_run_from_the_top(lab, open_step, assert_accessible):
    first, second, broken, last = open_step("state")
    lab.wait_for_status("ready")
    assert [cell.log for cell in (first, second, broken, last)] == [""] * 4
    assert get_rect(lab, ".lesson")["width"] == get_rect(lab, ".panes")["width"]

    last.type_code()
    lab.press_keys(Keys.ENTER, modifier=Keys.SHIFT)
    lab.wait_until(lambda: lab.has_focus(f"{first.selector} input"))
    lab.press_keys("Ada", Keys.ENTER)
    printed = last.wait_for_end()
    prompt, secret = first.log.splitlines()
    assert (prompt, second.log, printed) == ("Name? Ada", "2", f"Ada {secret}\nTrue")
    assert lab.has_focus(f"{last.selector} .log")
    assert "ZeroDivisionError" in broken.log
    assert "cell 2, line 2, in divide" in broken.log
    assert second.get_text(".cm-marked-error") == "return a / b"
    assert_accessible()

    # A replay asks nothing, draws the same random number, and increments only once.
    assert second.run_to_end() == "2"
    assert (broken.log, last.log) == ("", "")
    assert last.run_to_end() == printed

    second.type_code(" / 0")
    assert "Out of date" in last.get_text(".cell-status")
    assert (last.run_to_end(), last.status) == ("", "blocked")
    assert "cell 2, line 5" in second.log
    second.click("Reset")
    assert last.run_to_end() == printed

    first.click("Run cell")
    first.submit_input("Bo")
    assert secret not in first.wait_for_end()
    assert last.run_to_end().startswith("Bo ")


def test_values_hints_completion_and_stop(lab, open_step):
    rich, hidden, early, last = open_step("values")
    assert "gets its value in cell 4, further down" in early.run_to_end()
    rich.find_element(".rich-output b")
    assert hidden.log == ""

    early.run_to_end("import random\nrandom.seed(1)\n2 ^ 3")
    assert last.run_to_end("random.random()") == "0.13436424411240122"
    assert "**" in early.find_element(".hint").text

    last.set_code("")
    last.type_code()
    last.find_element("[aria-autocomplete]")
    last.type_code("Bad")
    lab.wait_for_text("Badge", ".cm-tooltip-autocomplete")
    lab.press_keys(Keys.TAB)
    assert last.code == "Badge"

    last.set_code("print('looping')\nwhile True: pass")
    last.click("Run cell")
    lab.wait_until(lambda: last.log == "looping")
    last.click("Stop")
    lab.wait_until(lambda: last.status == "stopped")
    assert last.run_to_end("6 * 7") == "42"

    early.run_to_end("exit()")
    assert (last.run_to_end(), last.status) == ("", "stopped")


def test_cells_draw_and_share_the_stage_with_a_starter(
    lab, open_step, set_emulation, assert_accessible
):
    _, dot = open_step("drawing")
    assert dot.run_to_end() == "20.0"
    assert dot.run_to_end() == "20.0"
    assert is_stage_shown(lab)
    with lab.switch_to_stage():
        lab.wait_until(lambda: lab.run_script(HAS_RED_PIXEL))
    assert_accessible()

    set_emulation(
        "setDeviceMetricsOverride", width=375, height=667, deviceScaleFactor=1, mobile=True
    )
    stage_bottom = "return document.querySelector('#fl-result').getBoundingClientRect().bottom"
    lab.run_script("scrollTo(0, 0)")
    assert lab.run_script(stage_bottom) == pytest.approx(667, abs=1)
    assert lab.run_script("return document.documentElement.scrollWidth") == 375
    assert_accessible()
    set_emulation("clearDeviceMetricsOverride")

    [cell] = go_to_step(lab, 4)
    lab.wait_for_text("starter", ".output")
    cell.type_code(" or 5")
    lab.press_keys(Keys.ENTER, modifier=Keys.CONTROL)
    assert cell.wait_for_end() == "cell\n5"
    lab.find_element(".code .actions button").click()
    lab.wait_for_text("starter", ".output")
    assert cell.log == "cell\n5"

    cell.set_code("sum(range(10**11))")
    cell.click("Run cell")
    lab.wait_until(lambda: cell.status == "running")
    cell.click("Stop")
    assert "stopped responding" in cell.wait_for_end()
    lab.click("My work")
    work_path = lab.export_work()
    lab.clear_storage()
    [cell] = open_step("mixed")
    lab.import_work(work_path)
    lab.close_dialog()
    assert cell.code == "sum(range(10**11))"


def test_a_program_that_only_prints_gives_its_output_the_space_of_the_stage(playground):
    playground.run_to_end("from js import console\nfor line in range(20): print(line)")
    assert not is_stage_shown(playground)
    assert get_rect(playground, ".log")["height"] > 0.8 * get_rect(playground, ".result")["height"]

    playground.set_code("print(input('Name? ') * 2)")
    playground.type_code()
    playground.press_keys(Keys.ENTER, modifier=Keys.CONTROL)
    playground.wait_until(lambda: playground.has_focus(".input-form input"))
    playground.press_keys("ab", Keys.ENTER)
    playground.wait_for_log("abab")

    imports = {"from js import document": True, "document = __import__('js').document": False}
    for import_statement, is_predicted in imports.items():
        playground.run_to_end("pass")
        playground.run_code(LATE_DRAWING.format(import_statement=import_statement))
        playground.wait_for_status("waiting")
        assert is_stage_shown(playground) == is_predicted
        playground.submit_input("")
        playground.wait_until(lambda: is_stage_shown(playground))
        playground.wait_for_pixel(4, 4, RED)
