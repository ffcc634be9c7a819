"""A lab with the largest number of steps that the format allows."""

import json

from selenium.webdriver import Keys

from pages.work import KEY_PREFIX, write_storage

STEP_COUNT = 500
LONG_LAB = "# Long\n" + "".join(
    f"\n## Topic {number}\n\n```python starter\nprint('step', {number})\n```\n"
    for number in range(1, STEP_COUNT + 1)
)
COUNT_STORAGE_READS = """
window.readCount = 0;
const { getItem } = Storage.prototype;
Storage.prototype.getItem = function (key) { readCount++; return getItem.call(this, key); };
"""
IS_IN_VIEWPORT = "return arguments[0].getBoundingClientRect().bottom <= innerHeight"


def test_a_lab_of_500_steps_is_usable(
    lab, assert_accessible, write_labs, build_site, serve_directory
):
    site_url = serve_directory(build_site(write_labs({"long.md": LONG_LAB})))
    drafts = {
        f"{KEY_PREFIX}steps/long/topic-{number}": json.dumps({"code": f"mine = {number}"})
        for number in range(1, STEP_COUNT + 1)
    }
    write_storage(lab.open_lab_list(site_url), drafts)
    lab.open(f"{site_url}long/")
    assert lab.find_element(".top").rect["height"] < 70

    lab.click("All 500 steps")
    query = lab.find_field("Find a step")
    assert len(lab.find_all("dialog li")) == STEP_COUNT
    query.send_keys("topic 25")
    assert_accessible()
    query.send_keys("0", Keys.ENTER)
    lab.wait_until(lambda: lab.code == "mine = 250")
    lab.go_to_step(253)
    lab.wait_for_status("finished")

    lab.run_script(COUNT_STORAGE_READS)
    lab.type_code("0")
    assert lab.code == "mine = 2530"
    assert 0 < lab.run_script("return readCount") < 50

    lab.run_script("location.hash = 'topic-500'")
    lab.click("Finish")
    lab.wait_for_text("499 steps still to do")
    assert lab.run_script(IS_IN_VIEWPORT, lab.find_by_name("Export"))
