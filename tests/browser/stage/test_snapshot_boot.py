"""A later visit boots from a snapshot of Python's memory, if the browser has cached it."""

import pytest

from pages.browsers import INSECURE_HOST

PROGRAM = """
    import fractions, js, pyodide_js, random, time
    js.canvas.getContext("2d").fillRect(0, 0, 9, 9)
    time.sleep(0.01)
    from_snapshot = bool(getattr(pyodide_js._api.config, "_loadSnapshot", None))
    print(from_snapshot, fractions.Fraction(2, 4), random.random())
"""


@pytest.fixture(scope="module")
def url(minimal_site_directory, serve_directory):
    """A new origin, for which the browser has cached nothing."""
    return f"{serve_directory(minimal_site_directory)}only/"


def boot_stage(lab, url):
    """Returns whether Python booted from the snapshot, and its first random number."""
    lab.load_url("about:blank")
    lab.open(url)
    lab.wait_for_status("finished")
    from_snapshot, fraction, number = lab.run_to_end(PROGRAM).split()
    assert (fraction, lab.get_pixel(4, 4)) == ("1/2", (0, 0, 0, 255))
    lab.wait_until(
        lambda: lab.run_script("return localStorage['framelab-cached:python-memory.bin']")
    )
    return from_snapshot == "True", number


@pytest.mark.firefox
def test_later_visits_boot_from_the_snapshot_with_a_new_random_seed(lab, url):
    snapshots, numbers = zip(*(boot_stage(lab, url) for _ in range(3)), strict=True)
    assert snapshots[1:] == (True, True)
    assert len(set(numbers)) == 3


def test_files_evicted_from_the_http_cache_are_downloaded_again(lab, url):
    # With no service worker, which has a cache of its own.
    url = url.replace("127.0.0.1", INSECURE_HOST)
    assert [boot_stage(lab, url)[0] for _ in range(2)] == [False, True]
    lab.driver.execute_cdp_cmd("Network.clearBrowserCache", {})
    assert not boot_stage(lab, url)[0]
