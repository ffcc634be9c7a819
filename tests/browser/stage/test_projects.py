"""A project of several files on the stage. Its files are made and uploaded as a student would."""

import base64
import io
import wave
from pathlib import Path

import pytest

LAB = """\
---
files: [words.txt]
---
# Project

```python starter
import ship, game.level
print(ship.SPEED, game.level.NAME, open("words.txt").read())
```
```python starter ship.py
SPEED = 1
```
```python starter game/level.py
from .rules import NAME
```
```python starter game/rules.py
NAME = "cave"
```

```python check
program = run()
program.wait(1)
assert program.output.split() == ["fetch", "audio", "html", "css", "font", "open"], program.output
assert program.pixel(1, 1) == "lime"
```

```python solution
pass
```
"""
ENDLESS_MODULE = """\
SPEED = 2
def fly():
    while True:
        try:
            sum(n for n in range(1000))
        except BaseException:
            pass
def draw(ctx):
    ctx.fillRect(0, 0, 1, 1)
"""
IMAGE_NAME, SOUND_NAME = "Zoë's Ship (1).PNG", "Big Bang.wav"
LIME_PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAQAAAAECAIAAAAmkwkpAAAAEklEQVR42mNk+M8AB0wMDMRwADLSAQcVOOeVAAAAAElFTkSuQmCC"
)
STAGE_HTML = f"""\
<link rel="stylesheet" href="look/style.css">
<canvas id="board" width="40" height="40"></canvas><img id="logo" src="{IMAGE_NAME}">
"""
ASSET_PROGRAM = f"""
import asyncio
from js import Audio, FontFace, Image, document, fetch, getComputedStyle
NAME = {IMAGE_NAME!r}
image = Image.new()
image.src = NAME
await image.decode()
document.getElementById("board").getContext("2d").drawImage(image, 0, 0)
content = (await (await fetch(NAME)).arrayBuffer()).to_bytes()
assert content.startswith(b"\\x89PNG")
print("fetch")
sound, is_loaded = Audio.new({SOUND_NAME!r}), asyncio.Event()
sound.onloadedmetadata = is_loaded.set
await is_loaded.wait()
print("audio")
await document.getElementById("logo").decode()
print("html")
document.body.style.backgroundImage = f'url("{{NAME}}")'
for element in (document.body, document.getElementById("board")):
    assert "blob:" in getComputedStyle(element).backgroundImage
print("css")
await FontFace.new("Mine", "url(Café Font.ttf)").load()
print("font")
assert open(NAME, "rb").read() == content
open(NAME, "wb").close()
print("open")
"""
COUNT_WHEEL_REQUESTS = """
return performance.getEntriesByType("resource").filter(({ name }) => /\\.whl$/.test(name)).length;
"""
COUNT_SENT_ASSETS = """
window.sentAssetCount = 0;
const { postMessage } = MessagePort.prototype;
MessagePort.prototype.postMessage = function (message) {
  if (message?.type === "assets") window.sentAssetCount += message.contents.size;
  postMessage.call(this, message);
};
"""


@pytest.fixture(scope="module")
def project_url(write_labs, build_site, serve_directory):
    site = build_site(write_labs({"project.md": LAB, "words.txt": "lab"}))
    return f"{serve_directory(site)}project/"


def run_main_file(lab, code=None):
    lab.open_file("main.py")
    return lab.run_to_end(code).strip()


def test_modules_follow_edits_renames_and_deletions(lab, project_url, tmp_path):
    lab.open(project_url).wait_for_log("1 cave lab")
    lab.open_file("ship.py")
    lab.set_code(ENDLESS_MODULE)
    (tmp_path / "words.txt").write_text("mine")
    lab.add_files(tmp_path / "words.txt")
    lab.wait_until(lambda: lab.active_file == "words.txt")
    assert run_main_file(lab) == "2 cave mine"
    source = run_main_file(lab, "import inspect, ship; print(inspect.getsource(ship.fly))")
    assert source.startswith("def fly():")
    # An inlined drawing statement appends to the queue's `calls`.
    assert "'calls'" in run_main_file(lab, "import ship; print(ship.draw.__code__.co_names)")

    lab.run_code("import ship; print('flying'); ship.fly()")
    lab.wait_for_log("flying")
    lab.stop_program()

    # The program gets its own `random`, and `statistics` gets the library's.
    lab.rename_file("ship.py", "random.py")
    assert "2 4" in run_main_file(
        lab, "import random, statistics; print(random.SPEED, statistics.NormalDist(4, 0).mean)"
    )
    assert "No module named 'ship'" in run_main_file(lab, "import ship")
    for path in ("random.py", "game/level.py", "game/rules.py"):
        lab.delete_file(path)
    # The lab's file of that name returns, so the tab stays.
    lab.open_file("words.txt")
    lab.click("Delete")
    lab.open_file("main.py")
    program = """
        import os, random
        print(random.randint(7, 7), sorted(os.listdir()), open("words.txt").read())
    """
    assert lab.run_to_end(program).strip() == "7 ['main.py', 'words.txt'] lab"


def write_assets(directory):
    font = next(Path("/usr/share/fonts").rglob("*.ttf"), None) or pytest.skip("No font file")
    with wave.open(sound := io.BytesIO(), "wb") as writer:
        writer.setparams((1, 1, 8000, 0, "NONE", ""))
        writer.writeframes(bytes([64, 192]) * 1000)
    files = {IMAGE_NAME: LIME_PNG, SOUND_NAME: sound.getvalue(), "Café Font.ttf": font.read_bytes()}
    for name, content in files.items():
        (directory / name).write_bytes(content)
    return [directory / name for name in files]


@pytest.mark.firefox
def test_assets_load_by_name_and_are_sent_to_the_stage_once(lab, project_url, tmp_path):
    lab.open(project_url).wait_for_log("1 cave lab")
    lab.run_script(COUNT_SENT_ASSETS)
    lab.add_files(*write_assets(tmp_path))
    lab.wait_until(lambda: {IMAGE_NAME, SOUND_NAME, "Café Font.ttf"} <= set(lab.file_names))
    lab.create_file("look/style.css", f'#board {{ background: url("../{IMAGE_NAME}") }}')
    lab.create_file("stage.html", STAGE_HTML)
    lab.open_file("main.py")
    lab.run_code(ASSET_PROGRAM)
    lab.wait_until(lambda: "open" in lab.log or lab.find_all(".card-message"))
    assert lab.log.split()[:6] == ["fetch", "audio", "html", "css", "font", "open"]
    assert lab.get_pixel(1, 1) == (0, 255, 0, 255)
    # The run has emptied its copy of the image. The check needs the original, on the virtual clock.
    assert lab.run_check(), lab.log
    assert lab.run_script("return sentAssetCount") == 3


def test_written_files_are_reported_while_the_program_runs(playground):
    playground.run_code("""
        import time
        open("scores.txt", "w").close()
        while True:
            time.sleep(1)
    """)
    playground.wait_for_text("scores.txt")
    assert playground.status == "running"
    playground.run_to_end("""
        import os
        os.mkdir("out")
        unclosed = open("out/log.txt", "w")
        unclosed.write(f"scores: {os.path.exists('scores.txt')}")
    """)
    playground.click("View the file")
    playground.wait_for_text("scores: False")
    playground.close_dialog()
    playground.run_to_end("for n in range(300): open(f'{n}.txt', 'w').close()")
    playground.wait_for_text("wrote 200 files")
    playground.run_to_end("pass")
    assert not playground.find_all(".written-files")


def test_the_playground_downloads_a_package_only_once_it_is_imported(lab, numpy_lab_url):
    lab.open(numpy_lab_url.replace("arrays/", "playground/"))
    assert "plain" in lab.run_to_end("print('plain')")
    assert lab.run_script(COUNT_WHEEL_REQUESTS) == 0
    lab.run_code("import numpy\nprint('sum', numpy.arange(5).sum())")
    lab.wait_for_log("sum 10")
    assert lab.run_script(COUNT_WHEEL_REQUESTS) == 2
