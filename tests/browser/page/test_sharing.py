import json

import pytest

from pages.browsers import INSECURE_HOST
from pages.sample import BLUE, RED, SOLUTION, STARTER
from pages.work import encode_payload


@pytest.mark.firefox
def test_shared_code_does_not_autorun_or_change_the_recipients_draft(sample_lab):
    sample_lab.set_code(SOLUTION)
    link = sample_lab.create_share_link()
    sample_lab.set_code("print('my draft')")
    sample_lab.open(link).wait_for_status("ready")
    assert (sample_lab.code, sample_lab.log) == (SOLUTION, "")
    assert "This is shared code" in sample_lab.get_text()
    sample_lab.type_code("# tried")
    sample_lab.run_code()
    sample_lab.wait_for_pixel(50, 50, BLUE)
    sample_lab.click("Back to my code")
    sample_lab.wait_for_log("my draft")
    assert sample_lab.code == "print('my draft')"


def test_edits_to_shared_code_survive_a_reload_and_can_be_kept(sample_lab):
    sample_lab.set_code("theirs = 1")
    link = sample_lab.create_share_link()
    sample_lab.set_code("mine = 1")
    sample_lab.open(link).type_code("0")
    sample_lab.wait_until(lambda: sample_lab.driver.current_url != link)
    sample_lab.reload().click("Keep a copy")
    assert sample_lab.driver.current_url.endswith("#paint-it")
    assert sample_lab.reload().code == "theirs = 10"
    sample_lab.click("History")
    sample_lab.click("Go back to this version")
    assert sample_lab.code == "mine = 1"


def test_shared_code_records_no_progress_and_cannot_read_the_labs_storage(sample_lab):
    storage = "from js import localStorage\n"
    sample_lab.run_to_end(f"{storage}localStorage.setItem('secret', 1)")
    sample_lab.set_code(f"{SOLUTION}{storage}print('items:', localStorage.length)")
    sample_lab.open(sample_lab.create_share_link()).run_code()
    sample_lab.wait_for_log("items: 0")
    assert sample_lab.run_check()
    assert not sample_lab.find_by_name("1. Paint it (done)")
    assert "Passed" not in sample_lab.get_text()
    assert "does not count" in sample_lab.get_text(".verdict")
    sample_lab.click("Keep it as my answer")
    sample_lab.wait_for_text("Passed", ".verdict")
    assert sample_lab.find_by_name("1. Paint it (done)")
    sample_lab.click("Undo")
    sample_lab.wait_until(lambda: not sample_lab.find_by_name("1. Paint it (done)"))


def test_unrun_edits_to_shared_code_are_in_history_and_the_export(sample_lab, site_url):
    url = f"{site_url}squares/#paint-it"
    sample_lab.set_code("mine = 1")
    sample_lab.open(f"{url}?code={encode_payload('first = 1')}").type_code("0")
    sample_lab.open(f"{url}?code={encode_payload('second = 2')}").type_code("0")
    sample_lab.click("My work")
    export_path = sample_lab.export_work()
    step = json.loads(export_path.read_bytes())["labs"]["squares"]["steps"]["paint-it"]
    assert (step["code"], step["shared"]["code"]) == ("mine = 1", "second = 20")
    sample_lab.click("Back to my code")
    assert sample_lab.get_history_titles() == ["Your changes to shared code"] * 2
    assert sample_lab.restore_version(1) == "first = 10"

    sample_lab.clear_storage()
    sample_lab.open(url).import_work(export_path)
    sample_lab.close_dialog()
    assert sample_lab.code == "mine = 1"
    assert sample_lab.get_history_titles() == ["Your changes to shared code"]
    assert sample_lab.restore_version(0) == "second = 20"


@pytest.mark.parametrize(
    ("step_id", "expected"),
    [("old-name", "“old-name”, which has been renamed"), ("think", "“think” no longer has any")],
)
def test_a_link_to_a_missing_step_names_the_fallback_step(lab, site_url, step_id, expected):
    lab.open(f"{site_url}squares/#{step_id}?code={encode_payload('x = 1')}")
    assert lab.code == "x = 1"
    assert expected in lab.get_text(".toast")
    assert "shown on “Paint it”" in lab.get_text(".toast")


def test_a_truncated_link_is_reported(sample_lab):
    sample_lab.set_code(SOLUTION)
    link = sample_lab.create_share_link()
    sample_lab.set_code("mine = 1")
    sample_lab.open(link[:-9]).wait_for_text("This link is cut short or damaged")
    assert sample_lab.code == "mine = 1"


def test_share_offers_a_link_without_code_and_warns_only_on_loopback(sample_lab, site_url):
    sample_lab.type_code("# mine")
    sample_lab.click("Share")
    assert "?code=" in sample_lab.find_field("Link").get_property("value")
    qr_path_with_code = sample_lab.find_element(".qr path").get_attribute("d")
    sample_lab.find_field("This step").click()
    assert sample_lab.find_field("Link").get_property("value") == f"{site_url}squares/#paint-it"
    assert sample_lab.find_element(".qr path").get_attribute("d") != qr_path_with_code
    assert "works only on this computer" in sample_lab.get_text("dialog")
    assert "fullscreen" in sample_lab.find_field("Embed code").get_property("value")

    sample_lab.open(f"{site_url.replace('127.0.0.1', INSECURE_HOST)}squares/").click("Share")
    sample_lab.click("Copy the link")
    sample_lab.wait_for_text("Copied")
    assert "works only on this computer" not in sample_lab.get_text("dialog")
    assert not sample_lab.find_by_name("Embed code", "input")
    assert "needs an https:// address" in sample_lab.get_text("dialog")


def test_the_embed_works_on_another_site_with_storage_blocked(
    start_own_chromium, site_url, tmp_path, run_static_server
):
    lab = start_own_chromium(preferences={"profile.default_content_setting_values.cookies": 2})
    lab.open(f"{site_url}squares/").wait_for_text("storage is blocked")
    lab.click("Share")
    (tmp_path / "index.html").write_text(lab.find_field("Embed code").get_property("value"))
    with run_static_server(tmp_path) as url:
        lab.load_url(url.replace("127.0.0.1", INSECURE_HOST))
        lab.driver.switch_to.frame(lab.find_element("iframe"))
        lab.wait_for_pixel(50, 50, RED)
        lab.find_element(".cm-content")
        assert lab.code == STARTER
        assert "Make the square" not in lab.get_text()
        assert "storage is blocked" not in lab.get_text()
        lab.run_code(SOLUTION)
        lab.wait_for_pixel(50, 50, BLUE)
        assert "storage is blocked" in lab.get_text()
        assert (
            lab.find_by_name("Open the full lab").get_attribute("href")
            == f"{site_url}squares/#paint-it"
        )
