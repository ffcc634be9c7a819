import pytest
from selenium.webdriver import ActionChains, Keys

from framelab.builder.course import load_course
from pages.lab import EDITOR, STAGE
from pages.sample import KEY_LOGGER, SOLUTION
from pages.tools import ToolsPanel

# Omits axe's best-practice rules, which require a main landmark and a heading in the iframe.
AUDIT_STAGE = """
return axe.run({ runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"] })
  .then(({ violations }) => violations.map(({ id, nodes }) => `${id} ${nodes[0].html}`));
"""


def resize_viewport(set_emulation, width, height):
    set_emulation(
        "setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False
    )


def test_a_lab_and_its_dialogs_have_no_axe_violations(sample_lab, assert_accessible):
    sample_lab.click("Show a hint")
    sample_lab.run_code("def draw():\n    ball = 1 / 0  # comment\ndraw('text')")
    sample_lab.wait_for_log("TypeError")
    assert_accessible()
    assert sample_lab.run_check(SOLUTION.replace("100", "90"))
    assert_accessible()
    for button in ("Show the solution", "History", "Share", "My work"):
        sample_lab.click(button)
        sample_lab.find_element("dialog[open]")
        assert_accessible()
        sample_lab.close_dialog()
    sample_lab.go_to_step(2)
    sample_lab.click("Display settings")
    assert_accessible()
    sample_lab.go_to_step(3)
    sample_lab.click("Finish")
    sample_lab.find_element("dialog[open]")
    assert_accessible()


def test_the_other_pages_have_no_axe_violations(
    lab, site_url, sample_site_directory, assert_accessible
):
    lab.open(f"{site_url}playground/", "input('Name?')").wait_for_status("waiting")
    assert_accessible()
    link = lab.create_share_link()
    for url in (link, link.replace("?", "?embed&")):
        lab.open(url)
        assert_accessible()
    for url in (site_url, (sample_site_directory / "index.html").as_uri()):
        lab.load_url(url)
        assert_accessible()
    lab.drain_errors()


def test_the_default_stage_and_the_course_stages_have_no_axe_violations(
    lab, examples, write_labs, serve_labs
):
    axe = (examples.parent / "site/node_modules/axe-core/axe.min.js").read_text(encoding="utf-8")
    steps = [step for course_lab in load_course(examples).labs for step in course_lab.steps]
    blocks = ["", *sorted({f"```html stage\n{step.stage}\n```\n" for step in steps if step.stage})]
    text = "# Stages\n" + "".join(
        f"## Stage {number}\n{block}```python starter\nprint('stage {number}.')\n```\n"
        for number, block in enumerate(blocks, 1)
    )
    lab.open(f"{serve_labs(write_labs({'stages.md': text}))}stages/")
    for number in range(1, len(blocks) + 1):
        lab.go_to_step(number)
        lab.wait_for_log(f"stage {number}.")
        with lab.switch_to_stage():
            if not lab.run_script("return 'axe' in window"):
                lab.run_script(axe)
            assert lab.run_script(AUDIT_STAGE) == []


def test_a_lab_can_be_completed_by_keyboard(lab, site_url):
    def activate_control(name, backwards=False):
        target = lab.wait_until(lambda: lab.find_by_name(name))
        for _ in range(40):
            if lab.driver.switch_to.active_element == target:
                return lab.press_keys(Keys.ENTER)
            if lab.has_focus(EDITOR):
                lab.press_keys(Keys.ESCAPE)
            lab.press_keys(Keys.TAB, modifier=Keys.SHIFT if backwards else None)
        pytest.fail(f"Tab never reaches {name}")

    lab.open(f"{site_url}squares/")
    activate_control("Skip to the code")
    lab.press_keys("a", modifier=Keys.CONTROL)
    lab.press_keys("colour = 'blue'")
    activate_control("Check")
    lab.wait_for_text("The check passed.", "[role=status]")
    activate_control("Next", backwards=True)
    lab.wait_until(lambda: lab.has_focus(".lesson h2"))
    activate_control("Next")
    activate_control("Finish")
    lab.wait_for_text("You have finished Squares")


def test_an_error_is_announced_and_printed_text_is_not(playground):
    playground.run_to_end("print('chatter')\n1 / 0")
    announced = playground.get_text("[role=status]")
    assert "line 2: ZeroDivisionError" in announced
    assert "chatter" not in announced
    assert playground.find_element("[role=log]").get_attribute("aria-live") == "off"


def test_with_reduced_motion_a_lab_opens_paused_on_its_first_frame(lab, site_url, set_emulation):
    set_emulation(
        "setEmulatedMedia", features=[{"name": "prefers-reduced-motion", "value": "reduce"}]
    )
    lab.open(f"{site_url}playground/").wait_for_status("paused")
    assert any(lab.get_pixel(x, 300)[3] for x in range(0, 600, 30))
    lab.click("Play")
    lab.wait_for_animation()


@pytest.mark.parametrize(
    ("width", "height", "text_size"),
    [(1366, 768, "Projector"), (683, 384, "Normal"), (390, 844, "Large"), (320, 640, "Normal")],
)
def test_nothing_overflows_horizontally_and_run_scrolls_to_the_stage(
    sample_lab, set_emulation, width, height, text_size
):
    resize_viewport(set_emulation, width, height)
    sample_lab.click("Display settings")
    sample_lab.find_field(text_size).click()
    sample_lab.press_keys(Keys.ESCAPE)
    sample_lab.run_code()
    page = "document.documentElement"
    assert sample_lab.run_script(f"return {page}.scrollWidth - {page}.clientWidth") == 0
    sample_lab.wait_for_log("painted")
    box = sample_lab.run_script(
        "return arguments[0].getBoundingClientRect().toJSON()", sample_lab.find_element(STAGE)
    )
    assert 0 <= box["top"] < box["bottom"] - 150 < height - 150


def test_the_console_transcript_is_visible_in_a_small_viewport(sample_lab, set_emulation):
    resize_viewport(set_emulation, 683, 384)
    sample_lab.wait_for_log("painted")
    tools = ToolsPanel(sample_lab)
    tools.open_tab("Console")
    assert "42" in tools.submit_to_console("6 * 7")
    assert (
        sample_lab.find_element(".transcript").rect["height"]
        > sample_lab.find_element(".prompt").rect["height"]
    )


def test_a_touch_screen_gets_arrow_keys_when_a_program_listens_for_them(
    lab, site_url, set_emulation
):
    resize_viewport(set_emulation, 390, 844)
    set_emulation("setTouchEmulationEnabled", enabled=True)
    lab.open(f"{site_url}squares/").wait_for_log("painted")
    assert not lab.find_by_name("Left arrow")
    lab.run_code(KEY_LOGGER)
    ActionChains(lab.driver).click_and_hold(
        lab.wait_until(lambda: lab.find_by_name("Left arrow"))
    ).perform()
    assert "up" not in lab.wait_for_log("down ArrowLeft")
    ActionChains(lab.driver).release().perform()
    lab.wait_for_log("up ArrowLeft")
