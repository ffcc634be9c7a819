"""Real keys and a real mouse on the stage."""

import pytest
from selenium.webdriver import ActionChains, Keys

LOG_KEYS = """
    import js
    for kind in ("keydown", "keyup"):
        js.window.addEventListener(kind, lambda event: print(event.type, event.key))
    print("listening")
"""


@pytest.mark.firefox
def test_a_held_key_is_released_when_focus_leaves(playground):
    playground.run_code(LOG_KEYS)
    playground.wait_for_log("listening")
    playground.hold_key(Keys.ARROW_LEFT)
    playground.wait_for_log("keydown ArrowLeft")
    playground.press_keys(Keys.ESCAPE)
    playground.wait_for_log("keyup ArrowLeft")
    playground.release_key(Keys.ARROW_LEFT)
    assert playground.run_script("return document.activeElement.matches('.cm-content')")


@pytest.mark.firefox
@pytest.mark.parametrize("event_type", ["mousedown", "pointerdown"])
def test_a_press_focuses_the_stage_though_its_default_is_prevented(playground, event_type):
    playground.run_code(f"""{LOG_KEYS}
    def cancel(event):
        event.preventDefault()
        event.stopImmediatePropagation()
        print("pressed")
    js.window.addEventListener("{event_type}", cancel, True)
    """)
    playground.wait_for_log("listening")
    playground.type_code("#")
    code = playground.code
    ActionChains(playground.driver).click(playground.find_element(".stage-window")).perform()
    playground.wait_for_log("pressed")
    playground.wait_until(lambda: playground.has_focus("iframe"))
    playground.press_keys("w")
    playground.wait_for_log("keydown w")
    assert playground.code == code


def test_arrows_and_space_do_not_scroll_a_stacked_page(playground):
    size = playground.driver.get_window_size()
    playground.driver.set_window_size(500, 500)
    try:
        playground.run_code(LOG_KEYS)
        playground.wait_for_log("listening")
        with playground.switch_to_stage():
            playground.run_script("""
                window.prevented = [];
                addEventListener("keydown", (event) => prevented.push(event.defaultPrevented));
            """)
        playground.press_keys(Keys.ARROW_DOWN, Keys.SPACE, "a")
        playground.wait_for_log("keyup a")
        with playground.switch_to_stage():
            assert playground.run_script("return prevented") == [True, True, False]
    finally:
        playground.driver.set_window_size(size["width"], size["height"])


@pytest.mark.parametrize(("width", "height"), [(600, 600), (1500, 900), (120, 80)])
def test_mouse_coordinates_are_correct_on_a_scaled_canvas(playground, width, height):
    playground.run_code(f"""
        import js
        js.canvas.width, js.canvas.height = {width}, {height}
        def show(event):
            box = js.canvas.getBoundingClientRect()
            print("at", event.offsetX, event.offsetY, event.clientX - box.left)
        js.canvas.addEventListener("click", show)
        print("listening")
    """)
    playground.wait_for_log("listening")
    stage_window = playground.find_element(".stage-window")
    playground.wait_until(
        lambda: (
            abs(stage_window.rect["width"] / stage_window.rect["height"] - width / height) < 0.02
        )
    )
    x_offset, y_offset = stage_window.rect["width"] // 4, -stage_window.rect["height"] // 4
    ActionChains(playground.driver).move_to_element_with_offset(
        stage_window, x_offset, y_offset
    ).click().perform()
    coordinates = [float(word) for word in playground.wait_for_log("at ").split()[-3:]]
    assert coordinates == pytest.approx(
        [width * 0.75, height * 0.25, width * 0.75], abs=width / 100
    )
