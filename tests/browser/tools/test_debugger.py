from base64 import b64encode

import pytest
from selenium.webdriver import Keys

from debugger_oracle import PROGRAMS, record_session
from pages.animations import ANIMATION_PROGRAMS, BLUE, CLEAR, FRAME_PROGRAM, RED, find_line_number
from pages.tools import ToolsPanel

FIRST_SQUARE_LINE = find_line_number("square(frames")


def run_to_breakpoint(tools, text, program=FRAME_PROGRAM):
    tools.lab.set_code(program)
    tools.load_editor_assist()
    tools.set_cursor(text)
    tools.lab.press_keys(Keys.F9)
    tools.lab.find_element(".debugger")
    tools.lab.run_code()
    tools.wait_for_marked_line("paused", find_line_number(text, program))


def step_to_line(tools, button, line):
    tools.lab.click(button)
    tools.wait_for_marked_line("paused", line)


@pytest.mark.firefox
def test_stepping_draws_the_canvas_call_by_call_and_shows_locals(page, tools):
    run_to_breakpoint(tools, "square(frames")
    assert page.status == "paused"
    assert (page.get_pixel(20, 20), page.get_pixel(310, 310)) == (CLEAR, CLEAR)
    step_to_line(tools, "Next line", FIRST_SQUARE_LINE + 1)
    assert (page.get_pixel(20, 20), page.get_pixel(310, 310)) == (RED, CLEAR)
    step_to_line(tools, "Into call", find_line_number("ctx.fillStyle"))
    assert tools.get_variables(".locals") == {"x": "300", "y": "300", "color": "'blue'"}
    assert "in square, called by draw, called by frame" in page.get_text(".place")
    step_to_line(tools, "Next line", find_line_number("ctx.fillRect"))
    step_to_line(tools, "Next line", find_line_number("requestAnimationFrame(frame)"))
    assert page.get_pixel(310, 310) == BLUE
    step_to_line(tools, "Next line", find_line_number("    draw(ms)"))


def test_breakpoints_work_in_a_function_that_was_preempted_while_drawing(tools):
    program = """\
import js, time
ctx = js.canvas.getContext("2d")
def draw():
    end = time.time() + 0.5
    while time.time() < end:
        ctx.setLineDash([1] * 20_000)
    print("drawn")
draw()
draw()
print("twice")
"""
    run_to_breakpoint(tools, 'print("drawn")', program)
    step_to_line(tools, "Next line", find_line_number("draw()\nprint", program))
    step_to_line(tools, "Continue", find_line_number('print("drawn")', program))
    step_to_line(tools, "Next line", find_line_number('print("twice")', program))


@pytest.mark.parametrize("program", ANIMATION_PROGRAMS.values(), ids=ANIMATION_PROGRAMS)
def test_a_gutter_breakpoint_pauses_each_frame_until_it_is_removed(page, tools, program):
    page.run_code(program)
    page.wait_for_animation()
    tools.toggle_breakpoint(find_line_number("ctx.fillRect"))
    tools.wait_for_marked_line("paused", find_line_number("ctx.fillRect"))
    color = tools.get_variables(".locals")["color"]
    page.click("Continue")
    page.wait_until(lambda: tools.get_variables(".locals").get("color", color) != color)
    tools.toggle_breakpoint(find_line_number("ctx.fillRect"))
    page.click("Resume")
    page.wait_for_status("running")
    page.wait_for_animation()


def test_the_console_sees_the_paused_calls_locals_and_a_frozen_clock(page, tools):
    run_to_breakpoint(tools, "ctx.fillStyle")
    tools.open_tab("Console")
    tools.submit_to_console("color, before = 'blue', time.time()")
    assert tools.submit_to_console("time.time() - before").endswith("0.0")
    page.click("Step")
    page.wait_for_pixel(310, 310, BLUE)
    tools.wait_for_marked_line("paused", None)
    assert (page.get_pixel(20, 20), page.status) == (BLUE, "paused")


def test_a_breakpoint_moves_with_its_line_and_pauses_top_level_code(page, tools):
    run_to_breakpoint(tools, "print(2)", "print(1)\nprint(2)\n")
    assert page.wait_for_log("1").split() == ["1"]
    tools.set_cursor("print(1)")
    page.press_keys("pass", Keys.ENTER)
    page.wait_for_text("The code has changed")
    page.run_code()
    page.wait_for_text("Paused before line 3")


def test_stop_ends_a_paused_program_that_catches_everything(page, tools):
    program = "while True:\n    try:\n        x = 1\n    except:\n        pass\n"
    run_to_breakpoint(tools, "x = 1", program)
    page.stop_program()
    tools.wait_for_marked_line("paused", None)
    tools.close_drawer()
    assert page.run_to_end("print(1)\nprint(2)\nprint(3)").split() == ["1", "2", "3"]


def test_closing_the_tools_finishes_a_paused_frame(page, tools):
    run_to_breakpoint(tools, "square(frames")
    tools.close_drawer()
    page.wait_for_pixel(310, 310, BLUE)
    assert not page.find_all(".cm-breakpoint")
    page.click("Resume")
    page.wait_for_animation()


def wait_for_pause(tools, line, variables):
    expected = {name: str(value) for name, value in variables.items()}
    tools.lab.wait_until(
        lambda: (
            tools.get_marked_line("paused") == line
            and expected.items() <= tools.get_variables().items()
        )
    )


def test_next_line_and_new_breakpoints_work_after_continue_in_a_loop(page, tools):
    run_to_breakpoint(tools, "a = i", PROGRAMS["loop"])
    page.click("Continue")
    wait_for_pause(tools, 3, {"i": 1})
    page.click("Next line")
    wait_for_pause(tools, 4, {"i": 1})
    page.click("Continue")
    wait_for_pause(tools, 3, {"i": 2})
    tools.toggle_breakpoint(4)
    page.click("Continue")
    wait_for_pause(tools, 4, {"i": 2})


def test_random_commands_pause_where_bdb_pauses(page, tools):
    buttons = {"over": "Next line", "into": "Into call", "continue": "Continue"}
    breakpoints, pauses = record_session(PROGRAMS["exceptions"], seed=1)
    assert {pause.action for pause in pauses[:15]} == buttons.keys()
    page.set_code(PROGRAMS["exceptions"])
    tools.toggle_breakpoint(*breakpoints)
    page.find_element(".debugger")
    page.run_code()
    for pause in pauses[:15]:
        wait_for_pause(tools, pause.line, pause.variables)
        for line in set(breakpoints) ^ set(pause.breakpoints):
            tools.toggle_breakpoint(line)
        breakpoints = pause.breakpoints
        page.click(buttons[pause.action])


@pytest.mark.parametrize("wait", ["time.sleep(0.01)", "pass"])
def test_a_breakpoint_that_is_set_in_a_running_loop_pauses_it(page, tools, wait):
    page.run_code(f"import time\nprint('started')\nwhile True:\n    x = 1\n    {wait}\n")
    page.wait_for_log("started")
    tools.toggle_breakpoint(4)
    tools.wait_for_marked_line("paused", 4)
    step_to_line(tools, "Next line", 5)


@pytest.mark.parametrize("wait", ["time.sleep(0.1)", "await asyncio.sleep(0.1)"])
def test_next_line_over_a_wait_skips_other_callbacks(tools, wait):
    program = f"import asyncio, js, time\njs.setInterval(lambda: 1, 10)\n{wait}\nx = 1\n"
    run_to_breakpoint(tools, wait, program)
    step_to_line(tools, "Next line", 4)


def test_a_generator_expression_at_the_console_sees_the_locals(tools):
    run_to_breakpoint(tools, "return", "def move(pos):\n    return pos\nmove(7)\n")
    tools.open_tab("Console")
    assert tools.submit_to_console("sum(pos * i for i in range(3))").endswith("21")


READ_VIDEO_PIXEL = """
const video = document.createElement("video");
video.src = URL.createObjectURL(new Blob([Uint8Array.fromBase64(arguments[0])]));
await new Promise((resolve) => { video.onloadeddata = resolve; });
await new Promise((resolve) => { video.onseeked = resolve; video.currentTime = 2; });
const context = new OffscreenCanvas(600, 600).getContext("2d");
context.drawImage(video, 0, 0);
return [...context.getImageData(325, 325, 1, 1).data];
"""


def test_record_at_a_breakpoint_records_the_animation_and_then_pauses_again(page, tools):
    run_to_breakpoint(tools, "square(frames")
    video = page.download_file("Record")
    page.wait_until(
        lambda: (
            tools.get_marked_line("paused") == FIRST_SQUARE_LINE
            and int(tools.get_variable("frames")) > 2
        )
    )
    with page.switch_to_stage():
        pixel = page.run_script(READ_VIDEO_PIXEL, b64encode(video.read_bytes()).decode())
    assert pixel == pytest.approx(BLUE, abs=40)


def test_a_check_ignores_breakpoints(lab, write_labs, build_site, serve_directory):
    text = "# Lab\n\n```python starter\nx = 1\n```\n```python check\npass\n```\n"
    lab.open(f"{serve_directory(build_site(write_labs({'lab.md': text})))}lab/")
    run_to_breakpoint(ToolsPanel(lab), "x = 1", "x = 1\n")
    assert lab.run_check()
