import asyncio
import gzip
from http.client import HTTPConnection
from urllib.parse import urlsplit

import aiohttp
import pytest

from framelab.builder.bundle import load_bundle
from framelab.server.sockets import raise_open_file_limit

LAB = "# {}\n```python starter\n```\n"
CLASSROOM = {"Host": "classroom.test"}


@pytest.fixture(scope="module")
def labs(write_labs):
    names = ("mon été", "edited", "broken")
    return write_labs({"secret.txt": "secret", **{f"{n}.md": LAB.format("Old") for n in names}})


@pytest.fixture(scope="module")
def url(labs, serve_labs):
    return serve_labs(labs)


@pytest.fixture(scope="module")
def fetch(url):
    def fetch(path, headers=None):
        connection = HTTPConnection(urlsplit(url).netloc, timeout=30)
        connection.request("GET", path, headers=headers or {})
        response = connection.getresponse()
        response.body = response.read()
        connection.close()
        return response

    return fetch


def save_and_wait(url, path, text):
    """Returns once the server has sent the lab's page a new version."""

    async def save_lab():
        websocket_url = f"{url}.live?page={path.stem}/index.html"
        async with aiohttp.ClientSession() as session, session.ws_connect(websocket_url) as socket:
            previous_version = await socket.receive_str()
            # Atomically, or the server could report a partially written file.
            path.with_suffix(".new").write_text(text)
            path.with_suffix(".new").replace(path)
            while await socket.receive_str(timeout=30) == previous_version:
                pass

    asyncio.run(save_lab())


def test_hashed_assets_have_their_types_and_are_precompressed_and_immutable(fetch):
    runtime = load_bundle().manifest["runtime"]
    wasm = fetch(f"/{runtime['wasm']['url']}", {"Accept-Encoding": "gzip"})
    assert wasm.headers["Content-Type"] == "application/wasm"
    assert "immutable" in wasm.headers["Cache-Control"]
    assert len(gzip.decompress(wasm.body)) == runtime["wasm"]["size"]
    script = fetch(f"/{load_bundle().get_entry_path('lab.js')}", {"Accept-Encoding": "gzip, br"})
    assert script.headers["Content-Type"].startswith("text/javascript")
    assert script.headers["Content-Encoding"] == "br"


def test_pages_are_revalidated(fetch):
    page = fetch("/playground/")
    assert page.headers["Cache-Control"] == "no-cache"
    assert fetch("/playground/", {"If-None-Match": page.headers["ETag"]}).status == 304


def test_a_url_typed_without_its_slash_finds_the_lab(fetch):
    assert fetch(fetch("/mon%20%C3%A9t%C3%A9").headers["Location"]).status == 200


@pytest.mark.parametrize(
    "path",
    ["/secret.txt", "/edited.md", "/assets/", "/assets/../toolchain.py", "/assets/..%2ferrors.py"],
)
def test_nothing_outside_the_site_is_served(fetch, path):
    assert fetch(path).status == 404


def test_a_saved_lab_is_served_at_once(url, labs, fetch):
    save_and_wait(url, labs / "edited.md", LAB.format("Brand new"))
    assert b"Brand new" in fetch("/edited/").body


def test_an_error_shows_to_the_author_while_students_keep_the_last_valid_lab(url, labs, fetch):
    save_and_wait(url, labs / "broken.md", LAB.format("New") + "```python soluton\n```")
    assert b"broken.md, line 4" in fetch("/broken/").body
    assert b"broken.md, line 4" in fetch("/").body
    assert b'"Old"' in fetch("/broken/", CLASSROOM).body
    assert b"line 4" not in fetch("/", CLASSROOM).body


def test_a_busy_port_is_named(url, labs, cli):
    port = urlsplit(url).port
    result = cli("serve", labs, "--port", port, "--no-browser")
    assert result.returncode == 1 and result.stderr.startswith(f"Port {port} is in use")


def test_three_hundred_first_visits_at_once_all_get_complete_files(url, fetch):
    bundle = load_bundle()
    paths = ["playground/", bundle.get_entry_path("lab.js"), bundle.get_entry_path("lab.css")]
    paths += [f"assets/{chunk}" for chunk in bundle.manifest["preload"]["lab.js"]]
    paths += [download_file["url"] for download_file in bundle.manifest["runtime"].values()]
    headers = {"Accept-Encoding": "gzip"}
    sizes = [len(fetch(f"/{path}", headers).body) for path in paths]

    async def download_file(session, path):
        async with session.get(url + path, raise_for_status=True) as response:
            return sum([len(chunk) async for chunk in response.content.iter_any()])

    async def simulate_visit():
        # A browser opens six connections to a host.
        options = {"connector": aiohttp.TCPConnector(limit=6), "auto_decompress": False}
        async with aiohttp.ClientSession(headers=headers, **options) as session:
            return await asyncio.gather(*(download_file(session, path) for path in paths))

    async def simulate_visits():
        return await asyncio.wait_for(asyncio.gather(*(simulate_visit() for _ in range(300))), 180)

    raise_open_file_limit()
    assert asyncio.run(simulate_visits()) == [sizes] * 300
