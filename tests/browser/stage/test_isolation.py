"""Code from a link reaches neither the page, its storage nor the network.

Every URL here belongs to a loopback server that the test starts.
"""

import select
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from textwrap import dedent

import pytest
from selenium.webdriver import Keys

from pages.work import encode_payload


@pytest.fixture
def recorder():
    """A server that records the path of every request."""
    paths = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            paths.append(self.path)
            self.send_response(200)
            self.send_header("Access-Control-Allow-Origin", "*")
            self.end_headers()
            self.wfile.write(b"recorded")

        do_POST = do_GET

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever).start()
        server.url, server.paths = f"http://127.0.0.1:{server.server_port}", paths
        yield server
        server.shutdown()


@pytest.fixture
def run_from_link(lab, playground_url):
    def run_shared_code(code):
        lab.open(f"{playground_url}#?code={encode_payload(dedent(code))}")
        lab.run_script("localStorage.secret = 'mine'")
        lab.run_code()
        return lab

    return run_shared_code


@pytest.mark.firefox
def test_shared_code_cannot_reach_the_page_or_its_storage(run_from_link):
    lab = run_from_link("""
        import js
        for attempt in [
            "parent.document.title", "top.localStorage.secret",
            "Reflect.get(Document.prototype, 'cookie', document)",
            "indexedDB.open('framelab')", "frameElement.removeAttribute('sandbox')",
            "top.location = 'about:blank'", "new RTCPeerConnection()", "open('about:blank').name",
            "document.body.appendChild(document.createElement('iframe')).contentWindow.localStorage",
        ]:
            try:
                print("reached", attempt, js.eval(attempt))
            except Exception:
                print("refused")
        print("done", js.origin, js.localStorage.length)
    """)
    assert lab.wait_for_log("done").split() == ["refused"] * 9 + ["done", "null", "0"]


@pytest.mark.firefox
def test_shared_code_cannot_reach_the_network(run_from_link, recorder):
    lab = run_from_link(f"""
        import js, time
        js.window.base = "{recorder.url}/"
        for attempt in [
            "fetch(base + 'fetch').catch(() => 0)", "new Image().src = base + 'image'",
            "navigator.sendBeacon(base + 'beacon')", "new EventSource(base + 'events')",
            "new WebSocket(base.replace('http', 'ws') + 'socket')", "new Audio(base + 'sound')",
            "import(base + 'module').catch(() => 0)", "new Worker(base + 'worker')",
        ]:
            try:
                js.eval(attempt)
            except Exception:
                pass
        js.document.body.innerHTML = '''
            <link rel="stylesheet" href="BASE/style"><link rel="prefetch" href="BASE/prefetch">
            <p style="background: url(BASE/background)">.</p><iframe src="BASE/frame"></iframe>
            <iframe srcdoc="<img src='BASE/nested'>"></iframe><object data="BASE/object"></object>
            <form action="BASE/form"></form>'''.replace("BASE/", js.base)
        try:
            js.document.forms[0].submit()
        except Exception:
            pass
        time.sleep(0.5)
        js.location.href = js.base + "navigation"
        time.sleep(1)
        print("stayed")
    """)
    # Chromium shows an error page in the frame, and Firefox ignores the attempt.
    lab.wait_for_log("tried to leave" if lab.is_chromium else "stayed")
    # The control: an unsandboxed request is recorded.
    lab.driver.get(f"{recorder.url}/control")
    assert [path for path in recorder.paths if "favicon" not in path] == ["/control"]


NESTED_WEBRTC = """
    import js, time
    source = (
        "parent.postMessage('ran', '*');"
        "c = new RTCPeerConnection({iceServers: [{urls: 'stun:127.0.0.1:PORT'}]});"
        "c.createDataChannel('x'); c.setLocalDescription()"
    )
    url = js.URL.createObjectURL(js.Blob.new([source], {"type": "text/javascript"}))
    loads, messages = [], []
    js.window.addEventListener("message", messages.append)
    for name, value in [
        ("src", f"javascript:{source}"),
        ("srcdoc", f"<script>{source}</script>"),
        ("srcdoc", f'<body onload="{source}">'),
        ("srcdoc", f'<script src="{url}"></script>'),
    ]:
        iframe = js.document.createElement("iframe")
        iframe.setAttribute(name, value)
        if name == "srcdoc":
            iframe.onload = lambda event: loads.append(event)
        js.document.body.append(iframe)
    while len(loads) < 3:
        time.sleep(0.02)
    time.sleep(0.5)
    print("scripts run:", len(messages))
"""


@pytest.mark.firefox
def test_shared_code_cannot_use_webrtc_in_a_nested_iframe(run_from_link):
    with socket.socket(type=socket.SOCK_DGRAM) as server:
        server.bind(("127.0.0.1", 0))
        lab = run_from_link(NESTED_WEBRTC.replace("PORT", str(server.getsockname()[1])))
        assert "scripts run: 0" in lab.wait_for_log("scripts run")
        assert select.select([server], [], [], 0)[0] == []
        # The control: the same code, once it is the student's own.
        lab.click("Keep")
        lab.run_code()
        assert "scripts run: 0" not in lab.wait_for_log("scripts run")
        if lab.is_chromium:
            lab.wait_until(lambda: select.select([server], [], [], 0)[0])


@pytest.mark.firefox
def test_shared_code_can_run_its_own_scripts_and_handler_attributes(run_from_link):
    lab = run_from_link("""
        import js
        script = js.document.createElement("script")
        script.text = "var count = (window.count ?? 0) + 1"
        js.document.head.append(script)
        js.window.show = lambda *values: print("clicked", *values)
        js.document.body.innerHTML = '<button id="go" onclick="show(id, event.type, count)">Go'
        print("count", js.count)
    """)
    lab.wait_for_log("count 1")
    with lab.switch_to_stage():
        lab.find_element("button").click()
    assert lab.wait_for_log("clicked go click 1").count("clicked") == 1


FETCH = """\
import js
try:
    print(await (await js.fetch("{url}")).text())
except Exception:
    print("refused")
"""


@pytest.fixture
def network_lab_url(recorder, write_labs, build_site, serve_directory):
    text = (
        f"---\nnetwork: ['{recorder.url}']\n---\n# Open\n\n"
        f"```python starter\n{FETCH.format(url=f'{recorder.url}/data')}```\n"
        "```python check\nrun()\n```\n"
    )
    return serve_directory(build_site(write_labs({"open.md": text}))) + "open/"


def test_only_the_students_own_code_reaches_the_origins_that_a_lab_lists(
    lab, recorder, network_lab_url
):
    lab.open(network_lab_url)
    lab.wait_for_log("recorded")
    assert recorder.paths == ["/data"]
    lab.set_code(FETCH.format(url=f"{recorder.url}/link"))
    link = lab.create_share_link()
    lab.set_code(FETCH.format(url=f"{recorder.url}/own"))

    # A new page boots an iframe that has the hosts, before it has parsed the link.
    lab.open(link).run_code()
    lab.wait_for_log("refused")
    assert lab.run_check()
    lab.wait_for_log("refused")
    lab.run_code(FETCH.format(url=f"{recorder.url}/edited") + "js.location.reload()")
    lab.wait_for_log("tried to leave")
    lab.run_code(FETCH.format(url=f"{recorder.url}/after-replacement"))
    lab.wait_for_log("refused")

    lab.run_script("location.hash = location.hash.split('?')[0]")
    lab.wait_for_log("recorded")
    assert recorder.paths == ["/data", "/own"]


@pytest.mark.firefox
def test_a_form_fires_submit_and_sends_nothing(lab, recorder, network_lab_url):
    """The form's target is a host that the lab lists, and the listener does not prevent it."""
    lab.open(network_lab_url).wait_for_log("recorded")
    lab.run_code(f"""
        import js, time
        js.document.body.innerHTML = '<form action="{recorder.url}/form"><input name=guess></form>'
        form, submit_count = js.document.forms[0], 0
        def on_submit(event):
            global submit_count
            submit_count += 1
            print("submitted", form.guess.value)
        form.addEventListener("submit", on_submit)
        print("listening")
        while not submit_count:
            time.sleep(0.02)
        time.sleep(0.3)  # A navigation would replace the stage during this.
        for form.method in ("get", "post"):
            for form.target in ("_self", "_top", "_parent", "_blank"):
                form.submit()
                time.sleep(0.02)
        print("still here", await (await js.fetch("{recorder.url}/control")).text())
    """)
    lab.wait_for_log("listening")
    with lab.switch_to_stage():
        lab.find_element("input").send_keys("42", Keys.ENTER)
    assert "submitted 42" in lab.wait_for_log("still here recorded")
    assert recorder.paths == ["/data", "/control"]
    assert len(lab.driver.window_handles) == 1

    # In a shadow tree, `submit` does not reach the window, so only the policy blocks the request.
    lab.run_code(f"""
        import js, time
        root = js.document.body.attachShadow({{"mode": "open"}})
        root.innerHTML = '<form action="{recorder.url}/shadow"><button></button></form>'
        root.querySelector("button").click()
        time.sleep(0.3)
        print("stayed")
    """)
    lab.wait_until(lambda: "stayed" in lab.log or "tried to leave" in lab.log)
    assert recorder.paths == ["/data", "/control"]


def test_shared_code_gets_a_new_iframe_for_each_run(run_from_link):
    lab = run_from_link("print('first')")
    lab.wait_for_log("first")
    original_iframe = lab.find_element("iframe")
    lab.run_code()
    lab.wait_until(lambda: lab.find_element("iframe") != original_iframe)
    permissions = lab.find_element("iframe").get_attribute("sandbox").split()
    assert permissions == ["allow-scripts", "allow-forms", "allow-pointer-lock"]


def test_messages_that_a_program_forges_are_ignored(playground):
    log = playground.run_to_end("""
        import _framelab_host as host
        host.sendReportJson('{"type": "output", "stream": "out", "text": {"not": "text"}}')
        host.sendReportJson('{"type": "size", "width": "100vw", "height": -1}')
        print("<b>still text</b>")
    """)
    assert log.strip() == "<b>still text</b>"
