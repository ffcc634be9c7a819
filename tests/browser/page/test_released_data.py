"""A link, a work file and browser storage that the first release wrote for the sample lab."""

import json
from pathlib import Path

from pages.sample import SOLUTION
from pages.work import read_history_code, read_record, write_storage

FIXTURES = Path(__file__).parents[2] / "fixtures" / "released"
WORK_FILE = FIXTURES / "work.framelab.json"
DRAFT = f"{SOLUTION}# größe ✓\n"


def load_released_storage(lab, site_url):
    dump = json.loads((FIXTURES / "storage.json").read_bytes())
    write_storage(lab.open_lab_list(site_url), dump["localStorage"], dump["history"])


def test_a_released_link_opens(lab, site_url):
    fragment = (FIXTURES / "link.txt").read_text(encoding="utf-8").strip()
    assert lab.open(f"{site_url}squares/{fragment}").code == DRAFT
    assert "This is shared code" in lab.get_text()


def test_a_released_work_file_round_trips_without_loss(lab, site_url):
    assert lab.open_lab_list(site_url).import_work(WORK_FILE) == "Imported the code of 2 steps."
    assert lab.find_field("Your name").get_property("value") == "Student A"
    actual = json.loads(lab.export_work().read_bytes())["labs"]
    expected = json.loads(WORK_FILE.read_bytes())
    for step in actual["squares"]["steps"].values():
        assert step.pop("edited") == expected["exported"]
    assert actual == expected["labs"]


def test_released_storage_loads_without_loss(lab, site_url):
    load_released_storage(lab, site_url)
    assert lab.open(f"{site_url}squares/").code == DRAFT
    assert lab.find_by_name("1. Paint it (done)")
    assert lab.find_by_name("2. Think (done)")
    assert "Hint 1 of 2" in lab.get_text()
    titles = lab.get_history_titles()
    assert titles == ["You ran this", "Before it was replaced", "Passed the check"]
    assert lab.restore_version(1) == "abandoned = True\n"
    lab.go_to_step(3)
    lab.wait_for_log("best 12")

    lab.run_code(f"{lab.code}localStorage.setItem('level', 2)")
    lab.wait_until(lambda: read_record(lab, "storage/squares") is None)
    lab.reload().wait_for_log("best 12")


def test_a_released_export_does_not_replace_a_later_released_draft(lab, site_url):
    load_released_storage(lab, site_url)
    assert "In 1 step, the code here is newer" in lab.import_work(WORK_FILE)
    assert read_record(lab, "steps/squares/play")["code"].endswith("# typed after the export\n")
    exported = json.loads(WORK_FILE.read_bytes())["labs"]["squares"]["steps"]["play"]["code"]
    assert read_history_code(lab, "play")[0] == exported
