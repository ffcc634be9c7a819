"""Saved work under the browser's quota and eviction."""

from pages.sample import SOLUTION
from pages.work import FILL_LOCAL_STORAGE, KEY_PREFIX, read_record, write_storage

REMINDER = "Saved only here"
COUNT_PERSIST_CALLS = """
window.persistCallCount = 0;
navigator.storage.persist = async () => ++persistCallCount < 0;
"""
# 1,000,000 code points with the key, but more in UTF-16 code units and in JSON.
LARGEST_STORAGE = r"""
    from js import localStorage
    expected = '"\n\U0001f600' * 333_333
    print("restored:", localStorage.getItem("k") == expected)
    localStorage.setItem("k", expected)
"""


def test_persistent_storage_is_requested_once_there_is_work(sample_lab):
    sample_lab.run_script(COUNT_PERSIST_CALLS)
    assert read_record(sample_lab, "persistence-requested") is None
    sample_lab.type_code("# abc")
    assert sample_lab.run_script("return persistCallCount") == 1


def test_a_draft_that_exceeded_the_quota_is_saved_on_pagehide(sample_lab):
    sample_lab.wait_for_status("finished")
    sample_lab.run_script(FILL_LOCAL_STORAGE)
    sample_lab.set_code("precious = 1")
    sample_lab.wait_for_text("storage is full")
    sample_lab.run_script("localStorage.clear()")
    assert read_record(sample_lab, "steps/squares/paint-it") is None
    sample_lab.run_script("dispatchEvent(new PageTransitionEvent('pagehide'))")
    assert read_record(sample_lab, "steps/squares/paint-it")["code"] == "precious = 1"


def test_the_reminder_follows_a_pass_or_a_delay_and_ends_with_an_export(sample_lab):
    sample_lab.set_code(SOLUTION)
    sample_lab.wait_for_text("Saved")
    assert REMINDER not in sample_lab.get_text()
    assert sample_lab.run_check()
    sample_lab.wait_for_text(REMINDER)
    sample_lab.click("Export")
    sample_lab.export_work()
    sample_lab.type_code("#")
    assert REMINDER not in sample_lab.get_text()

    sample_lab.run_script("const now = Date.now; Date.now = () => now() + 10 * 60_000")
    sample_lab.type_code("#")
    sample_lab.wait_for_text(REMINDER)


def test_the_largest_program_storage_is_kept_outside_the_quota_of_drafts(sample_lab):
    assert sample_lab.run_to_end(LARGEST_STORAGE) == "restored: False\n"
    sample_lab.wait_until(lambda: read_record(sample_lab, "storage-revision/squares"))
    assert sample_lab.run_script("return JSON.stringify(localStorage).length") < 5000
    assert sample_lab.reload().wait_for_log("restored") == "restored: True\n"

    sample_lab.wait_for_status("finished")
    sample_lab.click("My work")
    sample_lab.click("Clear my work")
    sample_lab.click("Delete it all")
    sample_lab.wait_for_log("painted red")
    assert sample_lab.run_to_end(LARGEST_STORAGE) == "restored: False\n"


def test_program_storage_that_indexeddb_has_not_committed_is_saved_on_pagehide(sample_lab):
    sample_lab.run_script(
        "IDBObjectStore.prototype.put = () => { throw new DOMException('Full'); }"
    )
    sample_lab.run_code("""
        from js import localStorage
        print("best", localStorage.getItem("best"))
        localStorage.setItem("best", 7)
    """)
    sample_lab.wait_for_log("could not save what the program put in localStorage")
    sample_lab.reload().wait_for_log("best 7")


def test_program_storage_is_moved_out_of_local_storage_for_a_draft(lab, site_url):
    items = f'{{"level": "{"x" * 90_000}"}}'
    write_storage(lab.open_lab_list(site_url), {f"{KEY_PREFIX}storage/squares": items})
    lab.open(f"{site_url}squares/").run_script(FILL_LOCAL_STORAGE)
    code = "from js import localStorage\nprint('length', len(localStorage.getItem('level')))"
    lab.set_code(code)
    lab.wait_until(lambda: read_record(lab, "steps/squares/paint-it"))
    assert lab.reload().code == code
    lab.wait_for_log("length 90000")
