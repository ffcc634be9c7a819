import json
import shutil

import pytest
from selenium.webdriver import Keys

from pages.browsers import INSECURE_HOST
from pages.sample import RED, SOLUTION

FIRST_LABS = ["first-frames", "moving-box", "game-loop"]
# The first stage gets an infinite loop instead of Pyodide, and the watchdog ticks 25 times as fast.
HANG_FIRST_BOOT = """
const [nativeSetInterval, post] = [setInterval, MessagePort.prototype.postMessage];
window.setInterval = (callback, ms) => nativeSetInterval(callback, ms / 25);
MessagePort.prototype.postMessage = function (message) {
  if (message?.part !== "module") return post.call(this, message);
  [window.setInterval, MessagePort.prototype.postMessage] = [nativeSetInterval, post];
  post.call(this, { ...message, content: new Blob(["for (;;);"]) });
};
"""


@pytest.fixture(scope="module")
def host_urls(examples, tmp_path_factory, serve_labs, build_site, serve_directory):
    labs = tmp_path_factory.mktemp("first") / "labs"

    def list_other_labs(_, names):
        other_labs = [
            name for name in names if name.endswith(".md") and name[:-3] not in FIRST_LABS
        ]
        return [*other_labs, "course.yml"]

    shutil.copytree(examples, labs, ignore=list_other_labs)
    server_url = serve_labs(labs, use_launcher=True)
    return {
        "serve.py": server_url,
        "sub-path": f"{serve_directory(build_site(labs).parent)}site/",
        "not secure": server_url.replace("127.0.0.1", INSECURE_HOST),
    }


@pytest.mark.parametrize("slug", FIRST_LABS)
@pytest.mark.parametrize("host", ["serve.py", "sub-path", "not secure"])
def test_the_first_labs_run_on_every_kind_of_host(lab, host_urls, host, slug):
    lab.open(f"{host_urls[host]}{slug}/")
    assert lab.run_script("return isSecureContext") == (host != "not secure")
    lab.go_to_step(len(lab.find_all(".steps a")))
    lab.wait_for_animation()
    lab.type_code(Keys.ENTER, "print(6 * 7)")
    lab.run_code()
    assert lab.wait_for_log("42").endswith("42\n")
    lab.wait_for_animation()
    lab.stop_program()
    assert lab.capture_canvas() == lab.capture_canvas()
    requested_urls = lab.run_script(
        "return performance.getEntriesByType('resource').map((it) => it.name)"
    )
    assert [url for url in requested_urls if not url.startswith(host_urls[host])] == []


@pytest.fixture
def site_copy(sample_site_directory, tmp_path, run_static_server):
    """The directory and the lab URL of a copy of the sample site, which the test may modify."""
    directory = shutil.copytree(sample_site_directory, tmp_path / "site")
    with run_static_server(directory) as url:
        yield directory, f"{url}squares/"


def test_a_file_that_fails_to_load_is_named_and_can_be_retried(lab, site_copy):
    directory, url = site_copy
    [wasm] = directory.glob("assets/*.wasm")
    content = wasm.read_bytes()
    wasm.unlink()
    lab.open(url)
    runtime = json.loads(lab.run_script("return document.getElementById('page-data').text"))[
        "runtime"
    ]
    lab.wait_for_text(f"Could not load {runtime['wasm']['name']}")
    lab.run_code(SOLUTION)
    wasm.write_bytes(content)
    lab.click("Retry")
    lab.wait_for_log("painted blue")


@pytest.mark.parametrize("newline", [b"\r\n", b"\n"], ids=["CRLF", "LF"])
def test_a_site_with_converted_line_endings_runs_on_the_original_bytes(
    lab, write_labs, build_site, run_static_server, newline
):
    files = {"lf.py": b"a\nb\n", "crlf.csv": b"a\r\nb\r\n", "mixed.dat": b"a\r\nb\n", "empty": b""}
    code = f"print([open(name, 'rb').read() for name in {list(files)}])"
    source = f"---\nfiles: {list(files)}\n---\n# A\n```python starter\n{code}\n```"
    site_directory = build_site(write_labs({"a.md": source, **files}))
    for path in site_directory.rglob("*"):
        if path.is_file() and b"\0" not in (content := path.read_bytes()):
            path.write_bytes(content.replace(b"\r\n", b"\n").replace(b"\n", newline))
    with run_static_server(site_directory) as url:
        lab.open(f"{url}a/").wait_for_log(str(list((files | {"mixed.dat": b"a\nb\n"}).values())))


def test_a_web_filters_block_page_is_detected(lab, site_copy):
    site_directory, url = site_copy
    [script] = site_directory.glob("assets/stage-*.js")
    script.write_bytes(b"<html>\r\nBlocked by the school's filter\r\n</html>\r\n")
    lab.open(url).wait_for_text("Could not load stage.js")


def test_a_boot_that_hangs_is_reported_and_can_be_retried(start_own_chromium, site_url):
    lab = start_own_chromium()
    top_frame_script = {"source": f"if (window === top) {{ {HANG_FIRST_BOOT} }}"}
    lab.driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", top_frame_script)
    lab.open(f"{site_url}squares/", SOLUTION)
    lab.wait_for_text("It stopped responding as it started.")
    lab.click("Retry")
    lab.wait_for_log("painted blue")


def test_the_first_run_does_not_need_the_editor(lab, site_copy):
    directory, url = site_copy
    for chunk in directory.glob("assets/*.js"):
        if "cm-content" in chunk.read_text(encoding="utf-8"):
            chunk.unlink()
    lab.load_url(url)
    lab.wait_for_pixel(50, 50, RED)
    lab.wait_for_text("Could not load")
    assert "ctx.fillRect" in lab.get_text(".code")


def test_a_missing_page_script_is_reported(lab, site_copy):
    directory, url = site_copy
    [script] = directory.glob("assets/lab-*.js")
    script.unlink()
    lab.load_url(url)
    lab.wait_for_text(f"The file {script.name}")


@pytest.mark.parametrize("page", ["index.html", "squares/index.html"])
def test_a_file_url_shows_how_to_serve_the_site(lab, sample_site_directory, page):
    lab.load_url((sample_site_directory / page).as_uri())
    assert lab.get_text().startswith("This site has to be opened through a web server")
    lab.drain_errors()


def test_a_browser_without_webassembly_gets_an_unsupported_message(start_own_chromium, site_url):
    lab = start_own_chromium()
    removal_script = {"source": "delete window.WebAssembly"}
    lab.driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", removal_script)
    lab.load_url(f"{site_url}squares/")
    assert lab.get_text().startswith("This browser cannot run Framelab")
    assert "WebAssembly" in lab.get_text()
    lab.drain_errors()


@pytest.mark.firefox
def test_the_wasm_is_requested_once_and_before_the_editor(sample_lab):
    sample_lab.wait_for_log("painted")
    requests = sample_lab.run_script(
        "return performance.getEntriesByType('resource').map((it) => it.name)"
    )
    [wasm_index] = [index for index, url in enumerate(requests) if url.endswith(".wasm")]
    [editor_index] = [index for index, url in enumerate(requests) if "/editor-" in url]
    assert wasm_index < editor_index
