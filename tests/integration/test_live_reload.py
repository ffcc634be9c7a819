import asyncio
import random
import shutil
import tracemalloc
from pathlib import Path

import pytest
from aiohttp.test_utils import TestClient, TestServer

from framelab.server import live_site
from framelab.server.live_site import LiveSite, retain_superseded_assets

LAB = "# {}\n```python starter\n```\n"
FILE_BYTES = 2_000_000


def write_course(directory, title):
    directory.mkdir(parents=True)
    (directory / "a.md").write_text(LAB.format(title))


async def wait_for_title(client, title):
    async with asyncio.timeout(30), client.ws_connect("/.live?page=a/index.html") as socket:
        async for _ in socket:
            if f"<h1>{title}</h1>" in await (await client.get("/a/")).text():
                return


async def delete_and_recreate(directory, _messages):
    shutil.rmtree(directory)
    write_course(directory, "Replaced")


async def recreate_after_error(directory, messages):
    shutil.rmtree(directory)
    async with asyncio.timeout(30):
        while not messages:
            await asyncio.sleep(0.01)
    assert str(directory) in messages[0]
    write_course(directory, "Replaced")


async def rename_parent(directory, _messages):
    directory.parent.rename(directory.parent.with_name("old"))
    write_course(directory, "Replaced")


async def replace_with_symlink(directory, _messages):
    write_course(directory.with_name("new"), "Replaced")
    directory.rename(directory.with_name("old"))
    directory.symlink_to("new")


@pytest.mark.parametrize(
    "replace", [delete_and_recreate, recreate_after_error, rename_parent, replace_with_symlink]
)
def test_live_reload_follows_a_replaced_directory(tmp_path, monkeypatch, replace):
    directory, messages = tmp_path / "course/labs", []
    write_course(directory, "Original")
    monkeypatch.chdir(directory)

    async def run_scenario():
        site = LiveSite(Path(), messages.append)
        async with TestClient(TestServer(site.create_application())) as client:
            await site.downloaded.wait()
            await replace(directory, messages)
            await wait_for_title(client, "Replaced")
            (directory / "a.md").write_text(LAB.format("Edited"))
            await wait_for_title(client, "Edited")

    asyncio.run(run_scenario())


def test_memory_grows_with_neither_the_lab_count_nor_the_save_count(write_labs, monkeypatch):
    monkeypatch.setattr(live_site, "MAX_SUPERSEDED_BYTES", FILE_BYTES)
    source = f"---\nfiles: [data.bin]\n---\n{LAB.format('A')}"
    directory = write_labs({"data.bin": b"", **{f"{index}.md": source for index in range(8)}})
    site = LiveSite(directory, pytest.fail)
    tracemalloc.start()
    try:
        for seed in range(5):
            (directory / "data.bin").write_bytes(random.Random(seed).randbytes(FILE_BYTES))
            asyncio.run(site._refresh_site())
        allocated_bytes, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    # The current version, one superseded version, and the pages.
    assert 2 * FILE_BYTES < allocated_bytes < 3 * FILE_BYTES


def test_the_newest_superseded_assets_that_fit_are_retained(monkeypatch):
    monkeypatch.setattr(live_site, "MAX_SUPERSEDED_BYTES", 9)
    files = {"assets/small": b"1", "old/index.html": b""}
    for version in range(5):
        previous_files, files = files, {f"assets/{version}": b"1234"}
        retain_superseded_assets(files, previous_files)
    assert list(files) == ["assets/4", "assets/3", "assets/2", "assets/small"]
