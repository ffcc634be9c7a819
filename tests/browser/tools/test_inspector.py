import pytest
from selenium.webdriver import Keys

from pages.animations import BLUE, FRAME_PROGRAM, SLEEP_PROGRAM, SQUARES, find_line_number


@pytest.mark.firefox
@pytest.mark.parametrize("program", [FRAME_PROGRAM, SLEEP_PROGRAM], ids=["frames", "sleep"])
def test_an_assignment_at_the_console_moves_the_object(page, tools, program):
    page.run_code(program)
    tools.open_tab("Console")
    tools.submit_to_console("blue['x'] = 400")
    page.wait_for_pixel(440, 310, BLUE)
    assert tools.submit_to_console("blue").endswith("{'x': 400}")


def test_the_console_has_history_completion_and_blocks(page, tools):
    page.run_to_end("velocity = 20")
    tools.open_tab("Console")
    page.find_element(".prompt .cm-content").send_keys("velo")
    page.wait_for_text("velocity", ".cm-tooltip-autocomplete")
    assert tools.submit_to_console(Keys.TAB, " += 1").endswith("velocity += 1")
    tools.submit_to_console("for n in (1, 2):", Keys.ENTER, "print(n * velocity)", Keys.ENTER)
    page.wait_for_log("21\n42")
    tools.submit_to_console(Keys.UP, Keys.UP, Keys.UP)
    assert tools.submit_to_console("velocity").endswith("22")


def test_a_console_error_is_explained_and_the_program_continues(page, tools):
    page.run_code(FRAME_PROGRAM)
    tools.open_tab("Console")
    assert "Did you mean: 'frames'?" in tools.submit_to_console("framez")
    assert "SyntaxError" in tools.submit_to_console("x = = 3")
    page.wait_for_animation()
    assert page.log == ""


def test_stop_ends_an_infinite_loop_at_the_console(page, tools):
    page.run_code(FRAME_PROGRAM)
    tools.open_tab("Console")
    page.find_element(".prompt .cm-content").send_keys(
        "while not print('on', end=''): pass", Keys.ENTER
    )
    page.wait_for_log("onon", allows_partial_line=True)
    page.stop_program()
    assert tools.submit_to_console("1").endswith("Press Run, and try again.")
    assert page.run_to_end("print('again')").strip() == "again"


def test_variables_update_and_expand_and_a_number_is_plotted(page, tools):
    page.run_code(FRAME_PROGRAM + "trail = [[1.5, '<b>']]\n")
    tools.open_tab()
    first = tools.get_variable("frames")
    assert list(tools.get_variables()) == ["frames", "gap", "last", "blue", "trail"]
    page.wait_until(lambda: tools.get_variable("frames") != first)
    page.click("Inside trail")
    page.click("Inside trail[0]")
    tools.wait_for_variable("[1]", "'<b>'")
    page.click("Plot frames")
    page.wait_until(lambda: page.find_element(".plot path").get_attribute("d").count("L") > 5)
    page.click("Plot frames")
    page.click("Inside trail")


def test_a_recursive_repr_does_not_break_the_variables_view(page, tools):
    page.run_to_end("class Odd:\n    def __repr__(self): return repr(self)\nodd = Odd(); odd.x = 1")
    tools.open_tab()
    assert tools.get_variable("odd") == "Odd(x=1)"


def test_stop_is_safe_while_a_frame_is_being_recorded(page, tools):
    tools.open_tab()
    page.run_code("""
        import builtins, js, time
        # The tools call this as they record the variables.
        def slow_once(*arguments, original=issubclass):
            builtins.issubclass = original
            print("recording")
            end = time.time() + 0.7  # well within the timeout for Stop
            while time.time() < end:
                pass
            return original(*arguments)
        js.setInterval(lambda: None, 100)
        builtins.issubclass = slow_once
    """)
    page.wait_for_log("recording")
    page.stop_program()
    assert page.log.strip() == "recording"


SHAPES = """\
from js import Path2D, document, requestAnimationFrame
ctx = document.getElementById("canvas").getContext("2d")
ctx.canvas.onclick = lambda: print("clicked")
disc = Path2D.new()
disc.arc(0, 0, 60, 0, 7)
def frame():
    ctx.fillRect(0, 0, 600, 400)
    ctx.save()
    ctx.translate(200, 200)
    ctx.fill(disc)
    ctx.rotate(0.8)
    ctx.strokeRect(-100, -100, 200, 200)
    ctx.restore()
    requestAnimationFrame(frame)
frame()
"""


@pytest.mark.firefox
def test_a_click_on_a_paused_shape_marks_the_line_that_drew_it(page, tools):
    page.run_code(SHAPES)
    page.wait_for_pixel(0, 0, (0, 0, 0, 255))
    tools.open_tab()
    page.wait_for_text("frames a second", ".rewind-bar")
    tools.pause_program()
    page.wait_for_text("Click a shape")
    for x, y, call in [(200, 220, "fill(disc"), (270, 272, "strokeRect"), (500, 50, "fillRect")]:
        tools.move_pointer_to_canvas(x, y).click().perform()
        tools.wait_for_marked_line("picked", find_line_number(call, SHAPES))
    tools.move_pointer_to_canvas(300, 550).click().perform()
    page.wait_for_text("No shape known there")
    page.click("Resume")
    page.wait_for_text("frames a second", ".rewind-bar")
    tools.move_pointer_to_canvas(300, 550).click().perform()
    assert page.wait_for_log("clicked").split() == ["clicked"]


def test_pixels_of_a_finished_program_map_to_their_line(page, tools):
    tools.open_tab()
    page.run_to_end(SQUARES + "ctx.putImageData(ctx.createImageData(200, 200), 0, 0)\n")
    page.wait_for_text("Click a shape")
    tools.move_pointer_to_canvas(100, 100).click().perform()
    tools.wait_for_marked_line("picked", len(SQUARES.splitlines()) + 1)


def test_a_shape_of_a_slow_program_is_picked_by_keyboard(page, tools):
    tools.open_tab("Debugger")
    page.run_code(
        FRAME_PROGRAM.replace("    draw(ms)\n", "    draw(ms)\n    sum(range(300_000))\n")
    )
    page.wait_until(lambda: int(page.find_field("Rewind").get_attribute("max")) > 10)
    tools.pause_program()
    page.find_field("x").send_keys(Keys.UP, Keys.TAB, Keys.UP, Keys.ENTER)
    tools.wait_for_marked_line("picked", find_line_number("ctx.fillRect"))


# Each frame's square is elsewhere, and is drawn by another line than the previous frame's.
ALTERNATING_SHAPES = """\
from js import document, requestAnimationFrame
ctx = document.getElementById("canvas").getContext("2d")
frames = 0
def frame():
    global frames
    frames += 1
    ctx.clearRect(0, 0, 600, 600)
    if frames % 2:
        ctx.fillRect(0, 0, 100, 100)
    else:
        ctx.fillRect(200, 0, 100, 100)
    requestAnimationFrame(frame)
frame()
"""
MANY_SHAPES = """\
    for x in range(50):
        ctx.fillRect(x, 500, 1, 1)
    sum(range(400_000))
    if frames"""


def assert_shown_square_is_picked(tools, program):
    x = 0 if tools.lab.get_pixel(50, 50)[3] else 200
    tools.move_pointer_to_canvas(x + 50, 50).click().perform()
    line = find_line_number(f"fillRect({x}, 0", program)
    tools.wait_for_marked_line("picked", line)
    tools.lab.wait_for_text(f"Drawn by line {line}", ".rewind-bar")


def test_a_shape_drawn_before_the_tools_opened_maps_to_its_line(page, tools):
    page.run_code(ALTERNATING_SHAPES)
    page.wait_for_pixel(50, 50, (0, 0, 0, 255))
    tools.pause_program()
    data_url = page.capture_canvas()
    tools.open_tab()
    page.wait_for_text("Click a shape")
    assert_shown_square_is_picked(tools, ALTERNATING_SHAPES)
    assert page.capture_canvas() == data_url


@pytest.mark.parametrize(
    "program",
    [ALTERNATING_SHAPES, ALTERNATING_SHAPES.replace("    if frames", MANY_SHAPES)],
    ids=["traced", "sampled"],
)
def test_a_shape_in_a_rewound_frame_maps_to_its_line(page, tools, program):
    tools.open_tab("Time")
    page.run_code(program)
    page.wait_until(lambda: int(page.find_field("Rewind").get_attribute("max")) > 8)
    tools.open_tab()
    tools.pause_program()
    page.wait_for_text("Click a shape")
    tools.open_tab("Console")
    last_frame = tools.submit_to_console("frames").split()[-1]
    tools.open_tab()
    tools.wait_for_variable("frames", last_frame)
    for _ in range(3):
        frame_count = tools.get_variable("frames")
        page.find_field("Rewind").send_keys(Keys.LEFT)
        page.wait_until(lambda shown=frame_count: tools.get_variable("frames") != shown)
        page.wait_for_text("as they were", ".rewind-bar")
        assert_shown_square_is_picked(tools, program)
