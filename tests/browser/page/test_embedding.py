"""A lab in a page of another site, where the browser partitions or blocks its storage."""

import json
import random
from contextlib import contextmanager
from html import escape

import pytest
from selenium.webdriver import ActionChains
from selenium.webdriver.common.actions.mouse_button import MouseButton

from pages.browsers import INSECURE_HOST
from pages.lab import EDITOR
from pages.sample import SOLUTION, STARTER
from pages.work import KEY_PREFIX, create_work_file, encode_payload, read_record, write_storage

# The restrictions that a course site may put on an embed.
SANDBOX = "allow-scripts allow-same-origin allow-forms allow-popups allow-downloads"
FORGED_WORK = create_work_file(
    {
        "paint-it": {"code": "print('forged')", "passed": "x", "edited": "2099-01-01T00:00:00Z"},
        "play": {"code": "print('forged')"},
    }
)


@pytest.fixture
def load_course_page(tmp_path, run_static_server):
    """load_course_page(lab, html) opens `html` on a site other than the lab's."""
    with run_static_server(tmp_path) as url:

        def load_page(lab, html):
            name = f"{len(list(tmp_path.iterdir()))}.html"
            (tmp_path / name).write_text(f"<!doctype html>{html}")
            lab.load_url(url.replace("127.0.0.1", INSECURE_HOST) + name)

        yield load_page


@pytest.fixture
def open_embed(load_course_page, site_url):
    def open_step(lab, step_id):
        source = f"{site_url}squares/#{step_id}?embed"
        load_course_page(lab, f'<iframe src="{source}" sandbox="{SANDBOX}" width=1100 height=560>')
        lab.driver.switch_to.frame(lab.find_element("iframe"))
        lab.find_element(EDITOR)

    return open_step


@contextmanager
def switch_to_new_tab(lab, open_tab):
    driver = lab.driver
    original_handle, known_handles = driver.current_window_handle, set(driver.window_handles)
    open_tab()
    driver.switch_to.window(
        lab.wait_until(lambda: set(driver.window_handles) - known_handles).pop()
    )
    try:
        lab.find_element(EDITOR)
        yield
    finally:
        driver.close()
        driver.switch_to.window(original_handle)


@pytest.mark.firefox
def test_an_embed_transfers_all_its_work_to_the_full_lab_and_no_draft_is_lost(
    lab, site_url, open_embed
):
    lab.open(f"{site_url}squares/").set_code("older_in_full_lab = 1")
    open_embed(lab, "play")
    lab.set_code("older_in_embed = 1")
    lab.open(f"{site_url}squares/#play").set_code("newer_in_full_lab = 1")
    open_embed(lab, "paint-it")
    assert lab.code == STARTER, "The embed's storage is expected to be partitioned."
    assert lab.run_check(SOLUTION)

    with switch_to_new_tab(lab, lambda: lab.click("Open the full lab")):
        assert lab.code == SOLUTION
        assert lab.find_by_name("1. Paint it (done)")
        assert "In 2 steps you had other code here" in lab.get_text(".toast")
        assert lab.driver.current_url == f"{site_url}squares/#paint-it"
        assert lab.get_history_titles()[0] == "Before it was replaced"
        assert lab.restore_version(0) == "older_in_full_lab = 1"
        lab.go_to_step(3)
        assert lab.code == "newer_in_full_lab = 1"
        assert lab.get_history_titles() == ["Imported, but older"]
        assert lab.restore_version(0) == "older_in_embed = 1"


def test_an_embed_with_blocked_storage_exports_and_transfers_by_middle_click(
    start_own_chromium, site_url, open_embed
):
    lab = start_own_chromium(preferences={"profile.default_content_setting_values.cookies": 2})
    open_embed(lab, "play")
    lab.set_code("in_embed = 1")
    lab.wait_for_text("storage is blocked")
    lab.click("Export")
    work = json.loads(lab.export_work().read_bytes())
    assert work["labs"]["squares"]["steps"]["play"]["code"] == "in_embed = 1"

    link = lab.find_by_name("Open the full lab")
    ActionChains(lab.driver).move_to_element(link).perform()
    lab.wait_until(lambda: "work=" in link.get_attribute("href"))
    middle_click = ActionChains(lab.driver)
    middle_click.w3c_actions.pointer_action.click(button=MouseButton.MIDDLE)
    with switch_to_new_tab(lab, middle_click.perform):
        assert lab.code == "in_embed = 1"


def test_work_that_is_too_large_for_a_link_suggests_export(lab, site_url):
    record = json.dumps({"code": random.Random(0).randbytes(800_000).hex()})
    write_storage(lab.open_lab_list(site_url), {f"{KEY_PREFIX}steps/squares/play": record})
    lab.open(f"{site_url}squares/#paint-it?embed").click("Open the full lab")
    lab.wait_for_text("too large to come along in a link. Press Export")
    with switch_to_new_tab(lab, lambda: lab.click("Open without it")):
        assert lab.driver.current_url == f"{site_url}squares/#paint-it"


def test_a_forged_link_writes_no_draft_and_runs_nothing(lab, site_url, load_course_page):
    def assert_no_draft_is_written():
        lab.wait_for_text("was not added to yours")
        lab.wait_for_text("This code came from a link")
        lab.wait_until(lambda: lab.code == "print('forged')")
        assert read_record(lab, "steps/squares/paint-it") is None
        assert read_record(lab, "steps/squares/play") is None

    url = f"{site_url}squares/"
    fragment = f"#paint-it?work={encode_payload(FORGED_WORK)}"
    lab.open_lab_list(site_url)
    load_course_page(lab, f'<a href="{escape(url + fragment)}">Homework</a>')
    lab.click("Homework")
    lab.find_element(EDITOR)
    assert_no_draft_is_written()

    # The lab is its own referrer in both cases below, but did not choose the fragment.
    lab.run_script("window.isStale = true; location.assign(arguments[0])", f"{url}?again")
    lab.wait_until(lambda: lab.run_script("return !window.isStale") and lab.find_all(EDITOR))
    assert lab.run_script("return document.referrer") == url
    lab.run_script("location.hash = arguments[0]", fragment)
    assert_no_draft_is_written()

    reload = (
        "window.isStale = true; history.replaceState(null, '', arguments[0]); location.reload()"
    )
    lab.run_script(reload, fragment)
    lab.wait_until(lambda: lab.run_script("return !window.isStale") and lab.find_all(EDITOR))
    assert_no_draft_is_written()
