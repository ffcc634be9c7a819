LAB = (
    "---\nfiles: [word.txt]\n---\n# Lab\n"
    "```python starter\nprint('read', open('word.txt').read())\n```"
)


def test_retry_replaces_a_substitute_page_in_the_offline_cache(
    start_own_chromium, write_labs, build_site, run_static_server
):
    lab = start_own_chromium()
    site_directory = build_site(write_labs({"a.md": LAB, "word.txt": "original"}))
    [asset] = (site_directory / "assets").rglob("word.txt")
    asset.write_text("<h1>Blocked by the web filter</h1>")
    with run_static_server(site_directory.parent) as url:
        lab.load_url(f"{url}site/")
        lab.wait_until(lambda: lab.run_script("return Boolean(navigator.serviceWorker.controller)"))
        asset.write_text("original")
        lab.driver.execute_cdp_cmd("Network.clearBrowserCache", {})
        lab.load_url(f"{url}site/a/")
        lab.wait_for_text("Could not load word.txt")
        lab.click("Retry")
        lab.wait_for_log("read original")

    # With no server and no HTTP cache, only the service worker's cache has the file.
    lab.driver.execute_cdp_cmd("Network.clearBrowserCache", {})
    lab.load_url(f"{url}site/a/")
    lab.wait_for_log("read original")
