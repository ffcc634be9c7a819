import pytest
from selenium.webdriver import Keys

from pages.animations import BLUE, CLEAR, FRAME_PROGRAM, RED, TIMER_PROGRAM

# It never clears, translates its context in each frame, prints, and uses `random`.
ACCUMULATING_PROGRAM = """\
import random
from js import document, requestAnimationFrame
ctx = document.getElementById("canvas").getContext("2d")
SIZE = 9
frames = 0
def frame():
    global frames
    frames += 1
    print(frames)
    ctx.translate(0.25, 0)
    ctx.fillRect(random.randrange(300), random.randrange(590), SIZE, SIZE)
    requestAnimationFrame(frame)
requestAnimationFrame(frame)
"""


def start_program(tools, program):
    tools.open_tab()
    tools.lab.run_code(program)
    tools.lab.wait_for_animation()


def evaluate(tools, expression):
    tools.open_tab("Console")
    return tools.submit_to_console(expression).splitlines()[-1]


def step_number(tools, text, key):
    tools.set_cursor(text, 1)
    tools.lab.press_keys(key, modifier=Keys.ALT)


@pytest.mark.parametrize("program", [FRAME_PROGRAM, TIMER_PROGRAM], ids=["frames", "timer"])
def test_a_tweak_while_paused_redraws_the_same_frame(page, tools, program):
    page.run_code(program)
    page.wait_for_animation()
    tools.pause_program()
    frame_count = int(evaluate(tools, "frames"))
    for bottom in (350, 351, 352):
        step_number(tools, f'{bottom - 50}, "blue"', Keys.UP)
        page.wait_for_pixel(310, bottom, BLUE)
    x = frame_count % 500
    assert (page.get_pixel(x, 10), page.get_pixel(x + 50, 10)) == (RED, CLEAR)
    assert (int(evaluate(tools, "frames")), page.status) == (frame_count, "paused")
    page.click("Step")
    page.wait_for_pixel(x + 50, 10, RED)
    assert (int(evaluate(tools, "frames")), page.get_pixel(310, 352)) == (frame_count + 1, BLUE)


@pytest.mark.firefox
def test_undo_of_a_paused_tweak_restores_the_exact_pixels(page, tools):
    start_program(tools, ACCUMULATING_PROGRAM)
    tools.pause_program()
    data_url, log = page.capture_canvas(), page.log
    tools.move_pointer_to_code("9\n").click_and_hold().move_by_offset(160, 0).release().perform()
    page.wait_until(lambda: page.capture_canvas() != data_url)
    page.press_keys("z", modifier=Keys.CONTROL)
    page.wait_until(lambda: page.capture_canvas() == data_url)
    assert (evaluate(tools, "SIZE"), page.log) == ("9", log)


def test_a_negative_setting_follows_a_drag_with_shift_then_undo_and_redo(page, tools):
    start_program(tools, "DROP = -20\n" + FRAME_PROGRAM.replace(', 300, "', ', 300 + DROP, "'))
    # A restart would lose this assignment.
    evaluate(tools, "blue['x'] = 100")
    drag = tools.move_pointer_to_code("20").key_down(Keys.SHIFT).click_and_hold()
    drag.move_by_offset(40, 0).release().key_up(Keys.SHIFT).perform()
    assert page.code.startswith("DROP = 80\n")
    page.wait_for_pixel(110, 425, BLUE)
    page.press_keys("z", modifier=Keys.CONTROL)
    page.wait_for_pixel(110, 285, BLUE)
    page.press_keys("y", modifier=Keys.CONTROL)
    page.wait_for_pixel(110, 425, BLUE)


def test_a_number_that_only_the_first_frame_read_restarts_the_program(page, tools):
    first_frame = "    if frames == 1:\n        blue['x'] = 200\n    ctx.clearRect"
    start_program(tools, FRAME_PROGRAM.replace("    ctx.clearRect", first_frame))
    step_number(tools, "200", Keys.UP)
    page.wait_for_pixel(250, 310, BLUE)


@pytest.mark.parametrize("start", ["frame()", "js.setInterval(frame, 50)"])
def test_live_mode_restarts_a_program_that_is_in_an_infinite_loop(page, tools, start):
    program = f"""\
import js
def frame():
    js.requestAnimationFrame(frame)
    print("looping")
    q = 3
    while q > 0: q -= 0
    print("done")
{start}
"""
    tools.open_tab()
    page.run_code(program)
    page.wait_for_log("looping")
    page.find_field("Live").click()
    page.set_code(program.replace("-= 0", "-= 1"))
    page.wait_for_log("done")
