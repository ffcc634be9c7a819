"""The window's size, `resize`, pointer lock and full screen."""

import re

import pytest
from selenium.webdriver import ActionChains

LAB = """\
# Window

```python starter
pass
```

```python check
for _ in range(2):
    program = run()
    program.wait(0.1)
    assert program["sizes"] == [600] * 4, program["sizes"]
```
"""
FILL_WINDOW = """
    from js import canvas, document, window
    def fit(event=None):
        canvas.width, canvas.height = window.innerWidth, window.innerHeight
        print("size", canvas.width, canvas.height)
    window.addEventListener("resize", fit)
    fit()
"""
MEASURE_THEN_OVERFLOW = """
    from js import canvas, document, window
    canvas.style.cssText = "width: 100vw; height: 100vh"
    sizes = [window.innerWidth, window.innerHeight, canvas.offsetWidth, canvas.offsetHeight]
    window.onresize = lambda event: sizes.append("resized")
    canvas.style.cssText = "width: 1500px; height: 1200px"
    print("size", *sizes)
"""
REQUEST_ON_CLICK = """
    from js import canvas, document
    canvas.onclick = lambda event: canvas.{method}()
    def report(event):
        print("active" if document.{element} else "released")
    document.addEventListener("{event_type}", report)
    print("listening")
"""
POINTER_LOCK = {
    "method": "requestPointerLock",
    "element": "pointerLockElement",
    "event_type": "pointerlockchange",
}
FULL_SCREEN = {
    "method": "requestFullscreen",
    "element": "fullscreenElement",
    "event_type": "fullscreenchange",
}


@pytest.fixture(scope="module")
def window_lab_url(write_labs, build_site, serve_directory):
    return serve_directory(build_site(write_labs({"window.md": LAB}))) + "window/"


def read_sizes(lab):
    return [list(map(int, line.split())) for line in re.findall(r"size ([\d ]+)", lab.log)]


def is_pane_filled(lab):
    return lab.find_element(".stage-window").rect == pytest.approx(
        lab.find_element(".stage").rect, abs=2
    )


@pytest.mark.firefox
def test_a_window_sized_canvas_fills_the_pane_and_resizes_with_it(playground):
    playground.run_code(FILL_WINDOW)
    playground.wait_for_log("size")
    playground.wait_until(lambda: is_pane_filled(playground))
    set_style = "document.querySelector('.stage').style.cssText = arguments[0]"
    try:
        # A pane under 600 pixels shows a larger window of the same shape.
        for width, height, expected_size in [(900, 700, [900, 700]), (400, 200, [1200, 600])]:
            playground.run_script(set_style, f"width: {width}px; height: {height}px")
            playground.wait_until(lambda size=expected_size: read_sizes(playground)[-1] == size)
            playground.wait_until(lambda: is_pane_filled(playground))
        assert read_sizes(playground)[-2:] == [[900, 700], [1200, 600]]
    finally:
        playground.run_script(set_style, "")


def test_a_run_inherits_no_size_and_a_check_has_a_fixed_size(lab, window_lab_url):
    lab.open(window_lab_url)
    for _ in range(2):
        lab.run_code(MEASURE_THEN_OVERFLOW)
        [[inner_width, inner_height, *css_size]] = lab.wait_until(lambda: read_sizes(lab))
        assert [inner_width, inner_height] == css_size
        assert min(css_size) == 600
        lab.wait_until(
            lambda: lab.find_element("iframe").value_of_css_property("width") == "1500px"
        )
    assert lab.run_check(), lab.log


def test_the_last_runs_error_does_not_shrink_the_window(playground):
    source = "from js import window\nprint('size', window.innerWidth, window.innerHeight)"
    playground.run_to_end(source)
    playground.run_to_end(source)
    expected_sizes, pane_height = (
        read_sizes(playground),
        playground.find_element(".stage").rect["height"],
    )
    playground.run_to_end("def fail():\n    1 / 0\nfail()")
    playground.wait_until(lambda: playground.find_element(".stage").rect["height"] < pane_height)
    playground.run_to_end(source)
    assert read_sizes(playground) == expected_sizes


def test_an_overlay_is_positioned_on_the_default_canvas(playground):
    playground.run_to_end(FILL_WINDOW.replace("window.addEventListener", "#"))
    playground.wait_until(lambda: is_pane_filled(playground))
    log = playground.run_to_end("""
        from js import document
        document.body.innerHTML += "<div id=overlay style='position: absolute; inset: 0'></div>"
        box = document.getElementById("overlay").getBoundingClientRect()
        print(box.width, box.height)
    """)
    assert log.split() == ["600", "600"]


def test_content_that_overflows_the_window_fires_no_resize(playground):
    playground.run_code(f"""{FILL_WINDOW}
    import time
    document.body.insertAdjacentHTML("beforeend", "<p style='height: 200px'>Score</p>")
    while window.visualViewport.height <= canvas.height:
        time.sleep(0.02)
    time.sleep(0.1)
    print("grown", window.innerHeight == canvas.height, canvas.height < 1000)
    """)
    assert "grown True True" in playground.wait_for_log("grown")


def request_feature(lab, feature):
    lab.run_code(REQUEST_ON_CLICK.format(**feature))
    lab.wait_for_log("listening")
    ActionChains(lab.driver).click(lab.find_element(".stage-window")).perform()
    lab.wait_for_log("active")


def assert_lock_and_full_screen_work(lab):
    request_feature(lab, POINTER_LOCK)
    lab.run_script("arguments[0].click()", lab.find_by_name("Stop"))
    with lab.switch_to_stage():
        lab.wait_until(lambda: lab.run_script("return !document.pointerLockElement"))

    request_feature(lab, FULL_SCREEN)
    with lab.switch_to_stage():
        lab.wait_until(lambda: lab.run_script("return innerWidth === canvas.offsetWidth"))
    assert lab.run_script("return document.fullscreenElement.title") == "Stage"
    lab.run_script("arguments[0].click()", lab.find_by_name("Stop"))
    lab.wait_until(lambda: lab.run_script("return !document.fullscreenElement"))


@pytest.mark.firefox
def test_pointer_lock_and_full_screen_work_until_stop(lab, window_lab_url):
    lab.open(window_lab_url)
    assert_lock_and_full_screen_work(lab)


def test_pointer_lock_and_full_screen_work_in_a_cross_origin_embed(
    lab, window_lab_url, serve_directory, tmp_path
):
    lab.open(window_lab_url).click("Share")
    snippet = lab.find_field("Embed").get_property("value")
    (tmp_path / "index.html").write_text(f"<!doctype html>{snippet}", encoding="utf-8")
    lab.load_url(serve_directory(tmp_path))
    lab.driver.switch_to.frame(lab.find_element("iframe"))
    try:
        lab.find_element(".cm-content")
        assert_lock_and_full_screen_work(lab)
    finally:
        lab.driver.switch_to.default_content()
