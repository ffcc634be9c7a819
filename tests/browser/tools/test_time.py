import pytest
from selenium.webdriver import Keys

from pages.animations import ANIMATION_PROGRAMS, CLEAR, FRAME_PROGRAM, RED

with_each_scheduler = pytest.mark.parametrize(
    "program", ANIMATION_PROGRAMS.values(), ids=ANIMATION_PROGRAMS
)

INTERVAL_LOGGER = FRAME_PROGRAM.replace("    draw(ms)\n", "    draw(ms)\n    print(f'{gap:.1f}')\n")


def get_frame_count(tools):
    return int(tools.get_variable("frames"))


def pause_after_frames(tools, count):
    """Returns the number of frames drawn. The console's result follows the last one."""
    tools.open_tab()
    tools.lab.wait_until(lambda: get_frame_count(tools) > count)
    tools.pause_program()
    tools.open_tab("Console")
    frame_count = tools.submit_to_console("frames").split()[-1]
    tools.open_tab()
    tools.wait_for_variable("frames", frame_count)
    return int(frame_count)


def is_red_square_at(page, frame):
    x = frame % 500
    return (page.get_pixel(x, 10), page.get_pixel(x + 50, 10)) == (RED, CLEAR)


def test_pause_and_step_work_with_the_tools_closed(page, tools):
    page.run_code(INTERVAL_LOGGER)
    page.wait_for_animation()
    tools.pause_program()
    frame_count = len(page.log.split())
    page.click("Step")
    page.wait_until(lambda: len(page.log.split()) == frame_count + 1)
    page.click("Step")
    page.wait_until(lambda: len(page.log.split()) == frame_count + 2)
    assert page.log.split()[-1] == "16.7"
    assert is_red_square_at(page, frame_count + 2)
    page.click("Resume")
    page.wait_for_animation()


@with_each_scheduler
def test_step_draws_exactly_one_more_frame(page, tools, program):
    page.run_code(program)
    frame_count = pause_after_frames(tools, 3)
    for step_count in (1, 2):
        page.click("Step")
        tools.wait_for_variable("frames", str(frame_count + step_count))
    assert is_red_square_at(page, frame_count + 2)


CLOCKS = """
import time
from js import Date, performance, setInterval
def read():
    return [time.time() * 1000, time.monotonic() * 1000, performance.now(), Date.now()]
setInterval(lambda: None, 20)
"""


def test_no_clock_advances_during_a_pause(page, tools):
    page.run_code(CLOCKS)
    page.wait_for_status("running")
    tools.open_tab("Console")
    tools.submit_to_console("pass")
    tools.pause_program()
    assert (
        tools.submit_to_console("read()").splitlines()[-1]
        == tools.submit_to_console("read()").splitlines()[-1]
    )


def test_time_does_not_advance_while_the_tab_is_hidden(page, tools):
    page.run_code(INTERVAL_LOGGER)
    page.wait_for_animation()
    # The page records how long it was hidden, which is longer than any frame takes.
    page.run_script("document.onvisibilitychange = () => (window.changes ??= []).push(Date.now())")
    lab_tab = page.driver.current_window_handle
    page.driver.switch_to.new_window("tab")
    page.wait_until(lambda: page.run_script("return performance.now() > 3000"))
    page.driver.close()
    page.driver.switch_to.window(lab_tab)
    page.wait_for_animation()
    hidden, shown = page.run_script("return changes")
    assert max(map(float, page.log.split()[1:])) < shown - hidden - 500


def test_a_simulated_frame_rate_sets_the_time_between_frames(page, tools):
    page.run_code(INTERVAL_LOGGER)
    for rate in (10, 30, 60, 144):
        tools.select_time_option(str(rate))
        page.wait_until(lambda rate=rate: page.log.split()[-9:].count(f"{1000 / rate:.1f}") >= 2)
    tools.select_time_option("Uneven")
    page.run_code()
    page.wait_until(lambda: {"8.0", "50.0", "100.0"} <= set(page.log.split()))


def test_slow_motion_slows_the_clock_and_keeps_the_frame_interval(page, tools):
    tools.select_time_option("⅒")
    started = page.run_script("return performance.now()")
    page.run_code(FRAME_PROGRAM)
    tools.open_tab()
    page.wait_until(lambda: get_frame_count(tools) > 5 and tools.get_variable("gap") == "16.6667")
    assert (
        float(tools.get_variable("last"))
        < (page.run_script("return performance.now()") - started) / 9
    )


def test_closing_the_tools_restores_the_default_frame_rate(page, tools):
    tools.select_time_option("10")
    page.run_code(INTERVAL_LOGGER)
    page.wait_for_log("100.0\n100.0")
    tools.close_drawer()
    page.wait_until(lambda: "100.0" not in page.log.split()[-5:])


@with_each_scheduler
def test_rewind_shows_an_earlier_frames_canvas_and_variables(page, tools, program):
    tools.open_tab()
    page.run_code(program)
    frame_count = pause_after_frames(tools, 8)
    page.find_field("Rewind").send_keys(Keys.LEFT * 3)
    tools.wait_for_variable("frames", str(frame_count - 3))
    assert is_red_square_at(page, frame_count - 3)
    page.click("Step")
    tools.wait_for_variable("frames", str(frame_count + 1))
    assert is_red_square_at(page, frame_count + 1)


def test_rewind_works_after_an_error(page, tools):
    tools.open_tab()
    page.run_code(FRAME_PROGRAM.replace("    draw(ms)\n", "    draw(ms)\n    1 / (9 - frames)\n"))
    page.wait_for_log("ZeroDivisionError")
    tools.wait_for_variable("frames", "9")
    page.find_field("Rewind").send_keys(Keys.LEFT * 2)
    tools.wait_for_variable("frames", "7")
    assert is_red_square_at(page, 7)


def test_a_large_canvas_keeps_fewer_history_entries(page, tools):
    tools.open_tab()
    page.run_code(FRAME_PROGRAM + "ctx.canvas.width = ctx.canvas.height = 2400\n")
    pause_after_frames(tools, 6)
    assert page.find_field("Rewind").get_attribute("max") == "3"


def test_the_meter_shows_the_rate_and_the_work_against_its_budget(page, tools):
    tools.select_time_option("144")
    page.run_code(FRAME_PROGRAM)
    page.wait_for_text("of work in a budget of 6.9 ms", ".meter")
    tools.select_time_option("10")
    page.wait_until(lambda: page.get_text(".meter .fps") == "10")
    busy = "    end = time.time() + 0.11\n    while time.time() < end: pass\n"
    page.run_code(FRAME_PROGRAM.replace("    draw(ms)\n", busy))
    page.find_element(".meter span.over")


def test_the_pointer_position_is_shown_in_canvas_coordinates(page, tools):
    page.run_code(FRAME_PROGRAM)
    tools.open_tab()
    tools.get_variable("frames")
    tools.move_pointer_to_canvas(450, 150).perform()
    _, x, _, y = page.find_element(".coordinates").text.replace(",", "").split()
    assert (int(x), int(y)) == pytest.approx((450, 150), abs=3)
