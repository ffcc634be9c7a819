import getpass
import re
import shutil
import socket
import subprocess
from contextlib import suppress
from urllib.request import Request, urlopen

import pytest

from framelab.builder.bundle import load_bundle
from pages.browsers import INSECURE_HOST


def create_lab_files(version):
    """Returns a lab whose page and data file both contain `version`."""
    code = f"print('page {version},', open('word.txt').read())"
    lab = f"---\nfiles: [word.txt]\n---\n# Lab {version}\n```python starter\n{code}\n```"
    return {"l'été (1).md": lab, "word.txt": f"file {version}"}


def test_live_reload_shows_a_lab_error_and_recovers(lab, write_labs, serve_labs):
    directory = write_labs({"a.md": "# First\n```python starter\n```"})
    lab.open(f"{serve_labs(directory)}a/")
    (directory / "a.md").write_text("# First\n```python startr\n```")
    lab.wait_for_text("a.md, line 2")
    (directory / "a.md").write_text("# Second\n```python starter\n```")
    lab.wait_for_text("Second")


def test_the_not_found_page_links_to_the_lab_list(lab, write_labs, serve_labs):
    url = serve_labs(write_labs({"a.md": "# First\n```python starter\n```"}))
    lab.load_url(f"{url}no/such/lab")
    assert lab.find_element(".top").value_of_css_property("display") == "flex", (
        "It has lost its styles."
    )
    lab.click("See all the labs")
    lab.wait_for_text("First")


def test_live_reload_recovers_when_a_deleted_lab_is_restored(lab, write_labs, serve_labs):
    directory = write_labs({"l'été.md": "# First\n```python starter\n```"})
    lab.open(f"{serve_labs(directory)}l'été/")
    (directory / "l'été.md").unlink()
    lab.wait_for_text("There is nothing at this address")
    (directory / "l'été.md").write_text("# Second\n```python starter\n```")
    lab.wait_for_text("Second")


def test_the_licenses_are_linked_from_the_list_and_from_a_lab(
    lab, playground_url, assert_accessible
):
    root_url = playground_url.removesuffix("playground/")
    lab.load_url(playground_url)
    lab.click("Display settings")
    assert lab.find_by_name("Licences").get_property("href") == f"{root_url}third-party-notices/"
    lab.load_url(root_url)
    lab.find_element("footer a").click()
    lab.wait_for_text("Pyodide")
    lab.find_all("summary")[1].click()
    lab.wait_for_text("Mozilla Public License Version 2.0")
    assert_accessible()


def test_saving_a_lab_does_not_interrupt_a_student(lab, write_labs, serve_labs):
    directory = write_labs({"a.md": "# First\n```python starter\nprint('said', input())\n```"})
    lab.open(f"{serve_labs(directory).replace('127.0.0.1', INSECURE_HOST)}a/")
    lab.wait_for_status("waiting")
    lab.run_script("addEventListener('framelab:updated', () => { window.wasNotified = true; })")
    (directory / "a.md").write_text("# Second\n```python starter\n```")
    lab.wait_until(lambda: lab.run_script("return window.wasNotified"))
    lab.submit_input("still here")
    lab.wait_for_log("said still here")


def test_one_visit_caches_the_site_offline_and_a_new_build_replaces_it_atomically(
    start_own_chromium, write_labs, build_site, run_static_server
):
    lab = start_own_chromium()
    site_directory = build_site(write_labs(create_lab_files("one")))

    def open_lab(url, version):
        lab.driver.execute_cdp_cmd("Network.clearBrowserCache", {})
        lab.load_url(f"{url}site/")
        lab.find_element("a[href*='%C3%A9t']").click()
        lab.wait_for_log(f"page {version}, file {version}")

    with run_static_server(site_directory.parent) as url:
        lab.load_url(f"{url}site/")
        lab.wait_until(lambda: lab.run_script("return Boolean(navigator.serviceWorker.controller)"))
    lab.load_url(f"{url}site/third-party-notices/")
    lab.wait_for_text("Pyodide")
    open_lab(url, "one")

    build_site(write_labs(create_lab_files("two")), site_directory)
    with run_static_server(site_directory.parent, port=int(url.rstrip("/").rpartition(":")[2])):
        lab.run_script(
            "navigator.serviceWorker.oncontrollerchange = () => { window.isNew = true; }"
        )
        lab.run_script(
            "return navigator.serviceWorker.ready.then((it) => it.update()).then(() => 1)"
        )
        lab.wait_until(lambda: lab.run_script("return window.isNew"))
    open_lab(url, "two")


@pytest.mark.skipif(not shutil.which("nginx"), reason="needs nginx")
def test_the_documented_nginx_lines_serve_a_working_site(
    lab, examples, write_labs, build_site, tmp_path
):
    docs = (examples.parent / "docs/hosting.md").read_text(encoding="utf-8")
    directives = re.search(r"```nginx\n(.*?)```", docs, re.DOTALL)[1].replace(
        "/var/www", str(tmp_path)
    )
    build_site(write_labs(create_lab_files("one")), tmp_path / "labs")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    temp_path_directives = [
        f"{kind}_temp_path .;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    ]
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; pid nginx.pid; user {getpass.getuser()}; events {{}} http {{"
        f"include /etc/nginx/mime.types; access_log off; {' '.join(temp_path_directives)}"
        f"server {{ listen 127.0.0.1:{port}; {directives} }} }}"
    )
    url = f"http://127.0.0.1:{port}/labs/"

    def fetch_headers(path):
        request = Request(url + path, method="HEAD", headers={"Accept-Encoding": "gzip"})
        with suppress(OSError), urlopen(request) as response:
            return response.headers

    with subprocess.Popen(["nginx", "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
        try:
            assert lab.wait_until(lambda: fetch_headers(""))["Cache-Control"] == "no-cache"
            wasm = fetch_headers(load_bundle().manifest["runtime"]["wasm"]["url"])
            assert wasm["Content-Encoding"] == "gzip" and "immutable" in wasm["Cache-Control"]
            lab.open(f"{url}l'été (1)/").wait_for_log("page one, file one")
        finally:
            nginx.terminate()
