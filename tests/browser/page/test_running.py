import pytest
from selenium.webdriver import ActionChains, Keys

from pages.lab import EDITOR, STAGE
from pages.sample import BLUE, CLEAR, KEY_LOGGER, RED, SOLUTION


@pytest.mark.firefox
def test_a_step_autoruns_and_runs_again_after_an_edit(sample_lab):
    sample_lab.wait_for_pixel(50, 50, RED)
    assert not sample_lab.has_focus(STAGE)
    sample_lab.type_code("ctx.clearRect(0, 0, 60, 60)")
    sample_lab.press_keys(Keys.ENTER, modifier=Keys.CONTROL)
    sample_lab.wait_for_pixel(50, 50, CLEAR)
    assert sample_lab.get_pixel(80, 80) == RED
    assert sample_lab.code.endswith("60, 60)")


@pytest.mark.firefox
def test_stop_ends_an_infinite_loop_and_keeps_the_canvas(playground):
    playground.run_code(f"{SOLUTION}while True: pass")
    playground.wait_for_log("painted blue")
    playground.stop_program()
    assert playground.get_pixel(50, 50) == BLUE
    assert playground.run_to_end("print(6 * 7)") == "42\n"


@pytest.mark.firefox
def test_run_focuses_the_stage_and_escape_focuses_the_editor(playground):
    playground.run_code(KEY_LOGGER)
    playground.wait_for_log("listening")
    playground.press_keys(Keys.ARROW_LEFT)
    playground.wait_for_log("down ArrowLeft\nup ArrowLeft")
    playground.press_keys(Keys.ESCAPE)
    playground.wait_until(lambda: playground.has_focus(EDITOR))


@pytest.mark.firefox
def test_key_events_are_delivered_while_a_program_sleeps(playground):
    playground.run_code("""
        import time
        from js import window
        keys = []
        window.onkeydown = lambda event: keys.append(event.key)
        print("asleep")
        while not keys:
            time.sleep(0.02)
        print("woken by", keys[0])
    """)
    playground.wait_for_log("asleep")
    playground.press_keys("k")
    playground.wait_for_log("woken by k")


@pytest.mark.firefox
def test_input_prompts_in_the_output_panel(playground):
    playground.run_code("for _ in range(2): print('Hello', input('Name? '))")
    for name in ("Zoë", "<b>"):
        playground.wait_until(lambda: playground.has_focus("input[aria-label='Name?']"))
        playground.press_keys(name, Keys.ENTER)
        playground.wait_for_log(f"Name? {name}\nHello {name}\n")


def test_tab_indents_and_escape_then_tab_leaves_the_editor(playground):
    playground.set_code("x")
    playground.type_code(Keys.TAB)
    assert playground.code == "    x"
    playground.press_keys(Keys.ESCAPE, Keys.TAB)
    assert playground.driver.switch_to.active_element == playground.find_by_name("Run")


def test_an_error_shows_its_frames_and_marks_its_line_until_the_next_run(playground):
    playground.run_code("""
        def draw():
            return true

        draw()
    """)
    log = playground.wait_for_log("NameError: name 'true' is not defined")
    assert "True" in playground.get_text(".advice")
    assert "main.py, line 2, in draw" in log
    assert "return true" in log
    assert playground.get_text(".cm-marked-error").strip() == "return true"
    playground.click("main.py, line 4")
    playground.press_keys("  # here")
    assert "draw()  # here" in playground.code
    playground.run_to_end("pass")
    assert not playground.find_all(".cm-marked-error")


def test_a_marked_line_loses_its_mark_when_it_is_edited(playground):
    playground.run_to_end("x = 1\ny = x / 0")
    playground.find_element(".cm-marked-error")
    playground.type_code(".5")
    assert not playground.find_all(".cm-marked-error")


def test_an_autorun_with_key_listeners_shows_a_focus_prompt(sample_lab):
    sample_lab.set_code(KEY_LOGGER)
    sample_lab.go_to_step(2)
    sample_lab.go_to_step(1)
    sample_lab.wait_for_text("To use the keys, click the picture")
    sample_lab.find_element(STAGE).click()
    sample_lab.wait_for_text("Keys go to your program.")


def test_only_the_end_of_a_long_output_is_kept(playground):
    playground.run_code("print(*range(3000), sep='\\n')")
    log = playground.wait_for_log("2999\n")
    assert log.startswith("Earlier output is not shown.")
    assert log.count("\n") < 1010


def test_click_coordinates_are_correct_after_the_stage_is_resized(sample_lab):
    sample_lab.run_code("""
        from js import document
        document.getElementById("canvas").onclick = lambda e: print(e.offsetX, e.offsetY)
        print("ready")
    """)
    sample_lab.wait_for_log("ready")
    stage = sample_lab.find_element(STAGE)

    def get_stage_width():
        return sample_lab.run_script("return arguments[0].getBoundingClientRect().width", stage)

    original_width = get_stage_width()
    splitter = sample_lab.find_element(".splitter-result")
    ActionChains(sample_lab.driver).drag_and_drop_by_offset(splitter, 160, 0).perform()
    sample_lab.wait_until(lambda: get_stage_width() < original_width - 20)
    ActionChains(sample_lab.driver).move_to_element_with_offset(
        stage, get_stage_width() / 4, 0
    ).click().perform()
    x, y = map(float, sample_lab.wait_until(lambda: sample_lab.log.split()[1:]))
    assert (x, y) == pytest.approx((450, 300), abs=5)


def test_program_local_storage_is_scoped_to_its_lab(sample_lab, site_url):
    counter_program = """
        from js import localStorage
        localStorage.setItem("runs", int(localStorage.getItem("runs") or 0) + 1)
        print("run", localStorage.getItem("runs"))
    """
    assert sample_lab.run_to_end(counter_program) == "run 1\n"
    sample_lab.reload().wait_for_log("run 2")
    assert sample_lab.open(f"{site_url}playground/").run_to_end(counter_program) == "run 1\n"


def test_moving_to_another_step_runs_it_on_the_same_stage(sample_lab):
    sample_lab.wait_for_log("painted red")
    stage = sample_lab.find_element(STAGE)
    sample_lab.go_to_step(2)
    assert not sample_lab.find_by_name("Run")
    sample_lab.click("Next")
    assert sample_lab.wait_for_log("playing") == "playing\n"
    assert sample_lab.find_element(STAGE) == stage
    assert not sample_lab.has_focus(STAGE)
    sample_lab.driver.back()
    sample_lab.wait_for_text("There is nothing to type here.")


def test_code_that_hung_does_not_autorun_after_a_reload(sample_lab):
    sample_lab.wait_for_log("painted red")
    stage = sample_lab.find_element(STAGE)
    sample_lab.run_code("sum(range(10**13))")
    sample_lab.click("Stop")
    sample_lab.wait_until(lambda: sample_lab.find_all(STAGE) != [stage])
    sample_lab.wait_for_text("started again. One step", "[role=status]")
    sample_lab.reload().wait_for_status("ready")
    assert "froze when it last ran" in sample_lab.get_text()
    assert sample_lab.run_to_end("print('fixed')") == "fixed\n"
    sample_lab.reload().wait_for_log("fixed")


def test_code_that_blocked_the_tab_does_not_autorun_even_though_it_finished(sample_lab):
    sample_lab.wait_for_log("painted red")
    sample_lab.set_code("print('resumed')")
    advance_one_minute = "const later = performance.now() + 60_000; performance.now = () => later"
    sample_lab.run_script(
        f"arguments[0].click(); {advance_one_minute}", sample_lab.find_by_name("Run")
    )
    sample_lab.wait_for_status("finished")
    sample_lab.reload().wait_for_text("froze when it last ran")


def test_a_failed_run_returns_the_focus_to_the_editor(playground):
    playground.set_code("x = ")
    playground.type_code("y")
    playground.press_keys(Keys.ENTER, modifier=Keys.CONTROL)
    playground.wait_for_log("NameError")
    playground.wait_until(lambda: playground.has_focus(EDITOR))


def test_an_autorun_cannot_take_the_focus(sample_lab):
    sample_lab.set_code("""
        from js import document
        canvas = document.getElementById("canvas")
        canvas.tabIndex = 0
        canvas.onkeydown = lambda event: print("got", event.key)
        canvas.focus()
        print("asked for the focus")
    """)
    sample_lab.go_to_step(2)
    sample_lab.go_to_step(1)
    sample_lab.wait_for_log("asked for the focus")
    assert not sample_lab.has_focus(STAGE)
    sample_lab.run_code()
    sample_lab.wait_for_log("asked for the focus")
    sample_lab.press_keys("k")
    sample_lab.wait_for_log("got k")


def test_an_error_stays_visible_while_the_program_keeps_printing(playground):
    playground.run_code("""
        from itertools import count
        from js import setInterval, setTimeout
        numbers = count()
        setInterval(lambda: print("line", next(numbers)), 5)
        setTimeout(lambda: 1 / 0, 100)
    """)
    playground.wait_for_log("line 200")
    playground.stop_program()
    log, card = (
        playground.find_element("[role=log]").rect,
        playground.find_element(".card-message").rect,
    )
    assert log["y"] <= card["y"] < log["y"] + log["height"] - 20
