"""The list's units and search, a lesson's formulas, and the printed worksheet."""

import pytest
from selenium.webdriver import Keys

COURSE_FILE = """\
title: Year 9 <b>Computing</b>
logo: logo.svg
units:
  - title: Warm-up
    labs: [reading]
  - title: Mechanics
    labs: [motion]
"""
LOGO = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="9"/></svg>'
WIDE_FORMULA = " + ".join(f"x_{{{index}}}" for index in range(20))
MOTION = rf"""# Motion

## Speed

```python starter
speed = 0
print(speed)
```
```python solution
speed = 120
print(speed)
```
```hint
Try the zebra.
```

## Rising

La aceleración is $\frac{{v}}{{t}}$.

$$\begin{{aligned}} v &= u + at \\ 2as + 1 &= \sqrt{{v^2}} \end{{aligned}}$$

$${WIDE_FORMULA}$$

![A figure](figure.svg)

```python cell
sum([3, 4])
```
```question
Which way does y grow?

- [x] Down
  > Quite so.
- [ ] Up
```
```question
How large is g?

= 9.81 ± 0.05
```
```diff starter
 print(speed)
+print("done")
```
"""
RESULTS = "#fl-search-results"
LIST_INDEX_REQUESTS = """
return performance.getEntriesByType("resource").filter(({ name }) => name.includes("search"));
"""
# The worksheet is in the document only during printing, so this listener records it.
RECORD_WORKSHEET = """
addEventListener("beforeprint", () => {
  window.printedHtml = document.querySelector(".worksheet").outerHTML;
});
"""
GET_RECTANGLES = """
return [...document.querySelectorAll(arguments[0])].map((node) => node.getBoundingClientRect());
"""


@pytest.fixture(scope="module")
def course_url(write_labs, build_site, serve_directory):
    files = {
        "course.yml": COURSE_FILE,
        "logo.svg": LOGO,
        "figure.svg": LOGO,
        "motion.md": MOTION,
        "reading.md": "# Reading\n\n## Only\n\nRead this.\n",
        "spare.md": "# Spare\n\n## Only\n\nAcelera.\n",
    }
    return serve_directory(build_site(write_labs(files)))


def test_a_student_sees_unit_progress_and_searches_by_keyboard(lab, course_url, assert_accessible):
    lab.open_lab_list(course_url).click("Start: Reading")
    lab.click("Finish")
    lab.find_element("dialog[open]")
    assert lab.get_text(".brand") == "Year 9 <b>Computing</b>"
    lab.open_lab_list(course_url).wait_for_text("1 of 1 lab finished", ".unit")
    assert [unit.text for unit in lab.find_all(".unit h2")] == ["Warm-up", "Mechanics", "More labs"]
    assert_accessible()
    assert lab.run_script(LIST_INDEX_REQUESTS) == []

    lab.find_field("Search").send_keys("zebra")
    lab.wait_for_text("No lesson has these words", RESULTS)
    lab.press_keys(Keys.ESCAPE)
    lab.wait_for_text("Warm-up")
    lab.press_keys("ACELERACION")
    lab.wait_for_text("1 result", RESULTS)
    assert lab.get_text(f"{RESULTS} mark") == "aceleración"
    assert "Warm-up" not in lab.get_text()
    assert_accessible()
    lab.press_keys(Keys.ARROW_DOWN, Keys.ENTER)
    lab.wait_for_text("Rising", ".lesson h2")


def test_a_lab_prints_every_step_in_black_without_answers(lab, course_url, set_emulation):
    lab.open(f"{course_url}motion/")
    lab.run_script(f"document.documentElement.dataset.theme = 'dark'; {RECORD_WORKSHEET}")
    lab.driver.print_page()
    assert lab.find_all(".worksheet") == []
    html = lab.run_script("return printedHtml")
    assert not [text for text in ("120", "zebra", "9.81", "Quite so") if text in html]

    lab.run_script("document.body.insertAdjacentHTML('beforeend', printedHtml)")
    set_emulation("setEmulatedMedia", media="print")
    text = lab.get_text()
    assert text == lab.get_text(".worksheet")
    expected_texts = ["1. Speed", "speed = 0", "2. Rising", "sum([3, 4])", "Down", "How large"]
    expected_texts += ["[your code from step 1]\nprint(speed)"]
    assert [expected for expected in expected_texts if expected not in text] == []
    assert len(lab.find_all(".worksheet .answer-line")) == 1
    colors = {node.value_of_css_property("color") for node in lab.find_all(".worksheet span")}
    assert colors == {"rgba(0, 0, 0, 1)"}
    assert lab.find_element("html").value_of_css_property("color-scheme") == "light"


@pytest.mark.firefox
def test_equations_align_and_a_wide_formula_scrolls(lab, course_url):
    lab.open(f"{course_url}motion/#rising")
    wide_formula = lab.find_all(".lesson .formula")[-1]
    first, second = lab.run_script(GET_RECTANGLES, ".lesson mtd:first-child > :last-child")
    assert first["right"] == pytest.approx(second["right"], abs=2)
    first, second = lab.run_script(GET_RECTANGLES, ".lesson mtd + mtd > :nth-child(2)")
    assert first["left"] == pytest.approx(second["left"], abs=2)
    [start] = lab.run_script(GET_RECTANGLES, ".lesson math > mrow > msub:first-child")
    assert start["left"] >= wide_formula.rect["x"]
    assert wide_formula.get_property("scrollWidth") > wide_formula.get_property("clientWidth")
    page = lab.find_element(".lesson-page")
    assert page.get_property("scrollWidth") == page.get_property("clientWidth")
