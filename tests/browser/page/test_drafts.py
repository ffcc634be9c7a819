import shutil

import pytest
from selenium.webdriver import Keys

from pages.sample import SAMPLE, STARTER
from pages.work import FILL_LOCAL_STORAGE


@pytest.mark.firefox
def test_each_step_keeps_its_draft_as_it_is_typed(sample_lab):
    sample_lab.type_code("# first")
    sample_lab.go_to_step(3)
    sample_lab.type_code("# third")
    assert sample_lab.reload().code == 'print("playing")\n# third'
    sample_lab.go_to_step(1)
    assert sample_lab.code == f"{STARTER}# first"


def test_undo_never_restores_the_code_of_another_step(sample_lab):
    sample_lab.type_code("# first")
    sample_lab.go_to_step(3)
    sample_lab.type_code("#")
    sample_lab.press_keys("zzz", modifier=Keys.CONTROL)
    assert sample_lab.code == 'print("playing")\n'


def test_reset_can_be_undone_at_once_or_later_from_the_history(sample_lab):
    sample_lab.set_code("mine = 1")
    sample_lab.click("Reset")
    assert sample_lab.code == STARTER
    sample_lab.click("Undo")
    assert sample_lab.code == "mine = 1"
    sample_lab.click("Reset")
    sample_lab.click("History")
    sample_lab.wait_for_text("Before it was replaced")
    sample_lab.reload().click("History")
    sample_lab.click("Go back to this version")
    assert sample_lab.code == "mine = 1"


def test_the_history_contains_recent_runs(sample_lab):
    for number in range(3):
        sample_lab.run_code(f"print({number})")
    sample_lab.click("History")
    sample_lab.wait_until(lambda: len(sample_lab.find_all("dialog input")) == 3)
    sample_lab.find_all("dialog input")[2].click()
    sample_lab.click("Go back to this version")
    assert sample_lab.code == "print(0)"


@pytest.mark.firefox
def test_two_tabs_on_one_step_show_one_draft(sample_lab):
    driver, url = sample_lab.driver, sample_lab.driver.current_url
    first_tab = driver.current_window_handle
    sample_lab.type_code("# one")
    driver.switch_to.new_window("tab")
    try:
        sample_lab.open(url).type_code(" two")
    finally:
        driver.close()
        driver.switch_to.window(first_tab)
    sample_lab.wait_until(lambda: sample_lab.code.endswith("# one two"))
    sample_lab.type_code(" three")
    assert sample_lab.reload().code == f"{STARTER}# one two three"


def test_a_changed_lab_updates_unedited_steps_and_keeps_every_draft(
    lab, write_labs, build_site, serve_directory
):
    extra_step = "\n## Extra\n\n```python starter\nextra = 1\n```\n"
    directory = build_site(write_labs({"squares.md": SAMPLE + extra_step}))
    url = f"{serve_directory(directory)}squares/"
    lab.open(f"{url}#extra").set_code("extra = 'mine'")
    lab.go_to_step(1)
    lab.set_code("edited = True")

    changed_source = SAMPLE.replace("100, 100", "200, 200").replace("playing", "resting")
    build_site(write_labs({"squares.md": changed_source}), directory)
    lab.open(f"{url}?past-the-cache#play")
    assert lab.code == 'print("resting")\n'
    assert "has changed" not in lab.get_text()
    lab.go_to_step(1)
    assert lab.code == "edited = True"
    lab.click("See the new version")
    lab.click("Use the new version")
    assert "200, 200" in lab.code
    assert "has changed" not in lab.get_text()
    lab.click("Find it in My work")
    lab.find_element("dialog summary").click()
    assert lab.download_file("Download").read_text() == "extra = 'mine'"


def test_two_sites_on_one_origin_keep_and_clear_their_own_work(
    lab, sample_site_directory, tmp_path, run_static_server
):
    for name in ("a", "b"):
        shutil.copytree(sample_site_directory, tmp_path / name)
    with run_static_server(tmp_path) as origin:
        lab.open(f"{origin}a/squares/", "site = 'a'")
        assert lab.open(f"{origin}b/squares/").code == STARTER
        lab.run_code("site = 'b'")
        lab.click("My work")
        lab.click("Clear my work")
        lab.click("Delete it all")
        lab.wait_until(lambda: not lab.find_all("dialog") and "fillRect" in lab.get_text(".code"))
        lab.click("History")
        lab.wait_for_text("There is nothing here yet.")
        assert lab.open(f"{origin}a/squares/").code == "site = 'a'"


def test_a_quota_error_offers_a_download_until_a_save_succeeds(sample_lab):
    sample_lab.run_script(FILL_LOCAL_STORAGE)
    sample_lab.set_code("precious = 1")
    sample_lab.wait_for_text("storage is full")
    assert sample_lab.download_file("Download this code").read_text() == "precious = 1"
    sample_lab.run_script("localStorage.clear()")
    sample_lab.type_code("0")
    sample_lab.wait_until(lambda: "storage is full" not in sample_lab.get_text())
    assert sample_lab.reload().code == "precious = 10"


def test_a_draft_survives_a_tab_crash(start_own_chromium, site_url):
    lab = start_own_chromium()
    driver = lab.driver
    spare_tab = driver.current_window_handle
    driver.switch_to.new_window("tab")
    lab.open(f"{site_url}squares/").type_code("# last words")
    with pytest.raises(Exception, match="crash"):
        driver.execute_cdp_cmd("Page.crash", {})
    driver.switch_to.window(spare_tab)
    assert lab.open(f"{site_url}squares/").code.endswith("# last words")
