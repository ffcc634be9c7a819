"""What course.yml changes in a built site, and in one that is being served."""

import asyncio
import json
import re

from aiohttp.test_utils import TestClient, TestServer

from framelab.server.live_site import LiveSite

LABS = {f"{slug}.md": f"# {slug}\n\n## Step\n" for slug in ("alpha", "course")}
UNITS = "units:\n- title: Unit\n  labs: [course, alpha]\n"


def test_every_page_has_the_title_as_text_the_logo_and_the_language(write_labs, build_site):
    settings = f"title: A <b>&\nlogo: my logo.png\nlanguage: de\n{UNITS}"
    site = build_site(write_labs(LABS | {"course.yml": settings, "my logo.png": b"png"}))
    pages = {path.parent.name: path.read_text(encoding="utf-8") for path in site.rglob("*.html")}
    assert len(pages) == 5
    for html in pages.values():
        assert "· A &lt;b&gt;&amp;</title>" in html
        assert re.search(r'my%20logo\.png" alt=""><span>A &lt;b&gt;&amp;</span>', html)
        assert '<html lang="de">' in html and "A <b>" not in html
    page_data = json.loads(re.search(r'id="page-data">(.*?)</script>', pages["course"])[1])
    assert page_data["lab"]["next"]["slug"] == "alpha"


def test_serve_follows_the_file_and_keeps_its_last_valid_settings(write_labs):
    directory, messages = write_labs(LABS | {"course.yml": "titel: First"}), []

    async def get_page(client, path, host="localhost"):
        return await (await client.get(path, headers={"Host": host})).text()

    async def save_and_wait(client, settings, expected_text):
        (directory / "course.yml").write_text(settings)
        async with asyncio.timeout(30), client.ws_connect("/.live?page=index.html") as socket:
            async for _ in socket:
                if expected_text in await get_page(client, "/"):
                    return

    async def run_scenario():
        site = LiveSite(directory, messages.append)
        async with TestClient(TestServer(site.create_application())) as client:
            await site.downloaded.wait()
            assert "course.yml, line 1" in await get_page(client, "/")
            await save_and_wait(client, f"title: Second\n{UNITS}", "<h1>Second</h1>")
            await save_and_wait(client, "title: Third\nlogo: [", "course.yml, line 2")
            student_list = await get_page(client, "/", host="classroom.test")
            assert "<h2>Unit</h2>" in student_list and "course.yml" not in student_list
            assert student_list.index('href="course/"') < student_list.index('href="alpha/"')
            assert "<title>course · Second</title>" in await get_page(client, "/course/")

    asyncio.run(run_scenario())
    assert "course.yml:1: `titel` is not a key. Did you mean `title`?" in messages[0]
