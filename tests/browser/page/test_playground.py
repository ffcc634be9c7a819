import random
import struct
import zipfile
import zlib

import pytest
from selenium.webdriver import Keys

from pages.browsers import INSECURE_HOST
from pages.sample import BLUE, RED, SOLUTION

WIDE_STAGE = '<canvas id="canvas" width="800" height="400"></canvas>'
GAME = """\
from js import Image, document, window
from ship import SIZE

canvas = document.getElementById("canvas")
ctx = canvas.getContext("2d")
image = Image.new()
image.onload = lambda event: ctx.drawImage(image, 0, 0, SIZE, SIZE)
image.src = "Größe 1.png"
ctx.fillStyle = "blue"
canvas.onpointerdown = lambda event: ctx.fillRect(event.offsetX - 4, event.offsetY - 4, 8, 8)
window.onkeydown = lambda event: event.code == "ArrowUp" and ctx.fillRect(0, 390, 10, 10)
"""
READ_THUMBNAIL_PIXEL = """
const image = document.querySelector("[aria-current] img.thumbnail");
if (!image?.naturalWidth) return null;
const context = document.createElement("canvas").getContext("2d");
context.drawImage(image, 0, 0);
return [image.naturalWidth, ...context.getImageData(10, 10, 1, 1).data];
"""
COUNT_WHEEL_REQUESTS = """
return performance.getEntriesByType("resource").filter(({ name }) => name.endsWith(".whl")).length;
"""


def create_red_png():
    def create_chunk(content):
        return (
            struct.pack(">I", len(content) - 4) + content + struct.pack(">I", zlib.crc32(content))
        )

    header = b"IHDR" + struct.pack(">IIBBBBB", 1, 1, 8, 2, 0, 0, 0)
    chunks = [header, b"IDAT" + zlib.compress(b"\0\xff\0\0"), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(create_chunk, chunks))


def get_project_names(lab):
    return sorted(name.text for name in lab.find_all(".project-card strong"))


def submit_project_name(lab, name):
    lab.find_field("Project name").send_keys(name, Keys.ENTER)


def wait_for_project(lab, name, code):
    lab.wait_until(lambda: lab.get_text(".project-name") == name and lab.code == code)


def get_box(lab, selector):
    source = "return document.querySelector(arguments[0]).getBoundingClientRect()"
    return lab.run_script(source, selector)


def tap(lab, x, y):
    for event_type, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
        event = {"type": event_type, "touchPoints": points}
        lab.driver.execute_cdp_cmd("Input.dispatchTouchEvent", event)


def test_projects_are_created_renamed_duplicated_and_deleted(lab, site_url, assert_accessible):
    lab.open(f"{site_url}playground/").set_code("first = 1")
    lab.click("Projects")
    lab.click("New project")
    submit_project_name(lab, "<b>Pong</b>")
    lab.wait_for_text("<b>Pong</b>", ".project-name")
    lab.run_to_end(SOLUTION)
    lab.click("Projects")
    lab.wait_until(lambda: lab.run_script(READ_THUMBNAIL_PIXEL) == [240, *BLUE])
    lab.click("Rename <b>Pong")
    submit_project_name(lab, "Pong")
    lab.click("Duplicate Pong")
    assert get_project_names(lab) == ["My first project", "Pong", "Pong 2"]
    lab.click("Delete My first project")
    lab.wait_until(lambda: get_project_names(lab) == ["Pong", "Pong 2"])
    lab.click("Rename Pong 2")
    assert_accessible()
    lab.close_dialog()
    lab.click("Undo")
    lab.driver.back()
    wait_for_project(lab, "My first project", "first = 1")
    lab.driver.forward()
    wait_for_project(lab, "Pong", SOLUTION)
    wait_for_project(lab.open(f"{site_url}playground/"), "Pong", SOLUTION)
    assert lab.driver.title.startswith("Pong")


def test_a_step_continues_as_a_project_whose_zip_runs(
    lab, write_labs, build_site, serve_directory, cli, tmp_path
):
    code = """\
from js import document
print(open("words.txt").read(), document.getElementById("canvas").width)
"""
    text = (
        "---\nfiles: [words.txt]\npackages: [numpy]\n---\n# Words\n"
        f"```html stage\n{WIDE_STAGE}\n```\n```python starter\n{code}```\n"
    )
    site_url = serve_directory(build_site(write_labs({"words.md": text, "words.txt": "hello"})))
    lab.open(f"{site_url}words/").click("Share")
    lab.click("Continue in the playground")
    lab.wait_for_text("Words", ".project-name")
    lab.wait_for_log("hello 800")
    assert lab.run_script(COUNT_WHEEL_REQUESTS) == 0
    lab.run_code(f"{code}import numpy\nprint('sum', numpy.add(1, 2))")
    lab.wait_for_log("sum 3")
    assert lab.run_script(COUNT_WHEEL_REQUESTS) == 2

    zip_path = lab.download_file("Download as a zip")
    assert zip_path.name == "Words.zip"
    with zipfile.ZipFile(zip_path) as archive:
        archive.extractall(tmp_path)
    result = cli("run", tmp_path, "--frames=1")
    assert (result.returncode, result.stdout) == (0, "hello 800\nsum 3\n")


def test_a_game_from_a_zip_is_shared_and_played_on_a_phone(
    lab, site_url, tmp_path, set_emulation, assert_accessible
):
    files = {"main.py": GAME, "ship.py": "SIZE = 99\r\n", "stage.html": WIDE_STAGE}
    with zipfile.ZipFile(tmp_path / "Ship.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in (files | {"Größe 1.png": create_red_png()}).items():
            archive.writestr(f"Ship/{path}", content)
    lab.open(f"{site_url}playground/").add_files(tmp_path / "Ship.zip")
    lab.wait_for_pixel(50, 50, RED)
    lab.click("Share")
    lab.find_field("Play link").click()
    link = lab.find_field("Link").get_property("value")
    assert_accessible()
    lab.close_dialog()
    (tmp_path / "noise.bin").write_bytes(random.Random(1).randbytes(300_000))
    lab.add_files(tmp_path / "noise.bin")
    lab.wait_until(lambda: "noise.bin" in lab.file_names)
    lab.click("Share")
    lab.wait_for_text("too large for a link", "dialog")
    assert not lab.find_field("Play link").is_enabled()
    assert not lab.find_by_name("Link", "input")
    assert_accessible()
    with zipfile.ZipFile(lab.download_file("Download as a zip")) as archive:
        assert archive.read("noise.bin") == (tmp_path / "noise.bin").read_bytes()

    def set_screen_size(width, height):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": True}
        set_emulation("setDeviceMetricsOverride", **metrics)

    set_screen_size(390, 844)
    set_emulation("setTouchEmulationEnabled", enabled=True)
    # Another origin has none of the sender's assets, and is not a secure context.
    friend_url = site_url.replace("127.0.0.1", INSECURE_HOST)
    lab.open_lab_list(friend_url).load_url(link.replace(site_url, friend_url))
    lab.wait_for_text("Ship", ".play-bar h1")
    lab.wait_for_status("ready")
    assert lab.get_pixel(50, 50) == ()
    assert not lab.find_all(".cm-editor")
    assert_accessible()
    lab.click("Run")
    lab.wait_for_pixel(50, 50, RED)
    for width, height, stage_width, x, y in [(390, 844, 390, 700, 300), (844, 390, 578, 300, 100)]:
        set_screen_size(width, height)
        box = lab.wait_until(
            lambda expected=stage_width: (
                round((box := get_box(lab, ".stage-window"))["width"]) == expected and box
            )
        )
        assert box["height"] == pytest.approx(stage_width / 2, abs=1)
        assert_accessible()
        tap(lab, box["x"] + x * stage_width / 800, box["y"] + y * stage_width / 800)
        lab.wait_for_pixel(x, y, BLUE)
    key_box = get_box(lab, ".ArrowUp")
    tap(lab, key_box["x"] + 20, key_box["y"] + 20)
    lab.wait_for_pixel(5, 395, BLUE)
    lab.click("Full screen")
    lab.wait_until(lambda: lab.find_by_name("Exit full screen"))

    lab.click("See the code")
    lab.find_element(".cm-editor")
    lab.wait_until(lambda: not lab.run_script("return document.fullscreenElement"))
    assert (lab.code, lab.get_pixel(700, 300)) == (GAME, BLUE)
    lab.click("Keep a copy")
    lab.reload().wait_for_pixel(50, 50, RED)
    assert lab.get_text(".project-name") == "Ship"
