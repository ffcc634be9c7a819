"""Each step's task is visible without scrolling, in the viewport of a 1366x768 laptop."""

import pytest

from framelab.builder.course import load_course

TASK_LABEL = "Your turn."
# Opens each step by its id, and returns how many pixels of its task are below the lesson pane.
MEASURE_TASK_OVERFLOW = """
const [steps, taskLabel] = arguments;
const findAll = (selector) => [...document.querySelectorAll(`.lesson-page ${selector}`)];
const findTask = () => findAll("blockquote").find((it) => it.textContent.includes(taskLabel));
const isAboveTask = (element) =>
  element.compareDocumentPosition(findTask()) & Node.DOCUMENT_POSITION_FOLLOWING;
const isRendered = (title) =>
  findAll("h2")[0]?.textContent === title &&
  findAll("img, [data-question], [data-cell]")
    .filter(isAboveTask)
    .every((element) => element.complete ?? element.querySelector("button"));
return (async () => {
  const overflows = {};
  for (const [id, title] of steps) {
    location.hash = id;
    while (!isRendered(title)) await new Promise((resolve) => setTimeout(resolve));
    const pane = document.querySelector(".lesson-page");
    const taskBottom = findTask().getBoundingClientRect().bottom + pane.scrollTop;
    overflows[id] = Math.ceil(taskBottom - pane.getBoundingClientRect().bottom);
  }
  return overflows;
})();
"""


@pytest.fixture
def course_url(lab, examples, build_site, serve_directory):
    """The course without its runtime, because booting Python for each lab is slow."""
    site_directory = build_site(examples)
    for path in [site_directory / "sw.js", *site_directory.glob("assets/py*")]:
        path.write_bytes(b"")
    # A `fetch` that never settles keeps the page loading, with no error notice above the lesson.
    source = {"source": "window.fetch = () => new Promise(() => {});"}
    handle = lab.driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", source)
    yield serve_directory(site_directory)
    lab.driver.execute_cdp_cmd("Page.removeScriptToEvaluateOnNewDocument", handle)
    lab.load_url("about:blank")


def test_every_task_is_visible_without_scrolling(lab, examples, course_url, set_emulation):
    set_emulation(
        "setDeviceMetricsOverride", width=1366, height=668, deviceScaleFactor=1, mobile=False
    )
    overflows = {}
    for course_lab in load_course(examples).labs:
        steps = [(step.id, step.title) for step in course_lab.steps if TASK_LABEL in step.html]
        lab.load_url(f"{course_url}{course_lab.slug}/")
        for step_id, pixels in lab.run_script(MEASURE_TASK_OVERFLOW, steps, TASK_LABEL).items():
            overflows[f"{course_lab.slug}#{step_id}"] = pixels
    assert overflows
    assert {step: pixels for step, pixels in overflows.items() if pixels > 0} == {}
