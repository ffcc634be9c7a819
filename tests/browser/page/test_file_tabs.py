"""The code pane of a project: tabs, uploads, previews, written files and comparisons."""

import base64
import wave

import pytest
from selenium.webdriver import Keys

from pages.lab import EDITOR, FILE_TAB, VIEW

LAB = """\
---
files: [engine.py]
---
# Fleet

## Speed up

```python starter
import engine
from fleet import ship
print("speed", engine.boost(ship.speed))
```

```python starter fleet/ship.py
speed = 0
```

```python solution fleet/ship.py
from fleet.limits import speed
```

```python solution fleet/limits.py
speed = 60
```
"""
ENGINE = "def boost(speed):\n    return speed * 2\n"
# One red pixel.
PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR4nGP4z8DwHwAFAAH/iZk9HQAAAABJRU5ErkJggg=="
)
SCRIPTED_SVG = """<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30"
  onload="top.hasScriptRun = true"><script>top.hasScriptRun = true</script></svg>"""

GET_POSITION = f"return [{VIEW}.state.selection.main.head, Math.round({VIEW}.scrollDOM.scrollTop)]"
IS_INSIDE = """
const [inner, outer] = [...arguments].map((selector) =>
  document.querySelector(selector)?.getBoundingClientRect());
return inner?.left >= outer.left - 1 && inner.right <= outer.right + 1
  && inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1;
"""
COPY_IMAGE = """
const image = new Blob([new Uint8Array(arguments[0])], { type: "image/png" });
return navigator.clipboard.write([new ClipboardItem({ "image/png": image })]);
"""


@pytest.fixture(scope="module")
def fleet_url(write_labs, build_site, serve_directory):
    site_directory = build_site(write_labs({"fleet.md": LAB, "engine.py": ENGINE}))
    return f"{serve_directory(site_directory)}fleet/"


def drag_files(lab, event_type, *paths, x=300):
    data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
    event = {"type": event_type, "x": x, "y": 300, "data": data}
    lab.driver.execute_cdp_cmd("Input.dispatchDragEvent", event)


def get_snippet(lab, path):
    lab.open_file(path)
    lab.wait_for_text(f'"{path}"', ".snippet pre")
    return lab.get_text(".snippet pre")


def get_image_width(lab):
    source = "return document.querySelector('.image-preview img')?.naturalWidth"
    return lab.wait_until(lambda: lab.run_script(source))


def test_a_one_file_step_gets_tabs_with_its_second_file(sample_lab, assert_accessible):
    lab = sample_lab
    assert lab.find_all("[role=tab]") == []
    lab.click("New file")
    lab.submit_file_name("MAIN.py")
    lab.wait_for_text("MAIN.py", "dialog [role=alert]")
    assert_accessible()
    lab.submit_file_name("ship")
    lab.wait_until(lambda: lab.file_names == ["main.py", "ship.py"] and lab.has_focus(EDITOR))
    ship_code = "speed = 1\n" * 150
    lab.set_code(ship_code)
    lab.type_code("1 / 0")
    position = lab.wait_until(lambda: (value := lab.run_script(GET_POSITION))[1] > 2000 and value)

    lab.rename_file("ship.py", "fleet/boat.py")
    lab.open_file("main.py")
    lab.run_code("from fleet import boat")
    assert lab.find_element(f"{FILE_TAB}[data-mark=error]").text == "fleet/boat.py"
    assert (lab.active_file, lab.find_all(".cm-marked-error")) == ("main.py", [])
    assert_accessible()
    lab.open_file("fleet/boat.py")
    assert lab.find_element(".cm-marked-error").text == "1 / 0"
    lab.wait_until(lambda: lab.run_script(IS_INSIDE, ".cm-marked-error", ".code .cm-scroller"))
    assert lab.run_script(GET_POSITION)[0] == position[0]

    lab.run_script(f"{VIEW}.scrollDOM.scrollTop = 1000")
    top_line = f"return {VIEW}.lineBlockAtHeight({VIEW}.scrollDOM.scrollTop + 5).from"
    expected_offset = lab.run_script(top_line)
    lab.delete_file("fleet/boat.py")
    assert lab.file_names == []
    lab.click("Undo")
    assert lab.active_file == "fleet/boat.py"
    lab.wait_until(lambda: lab.run_script(top_line) == expected_offset)
    lab.type_code()
    lab.press_keys("z", modifier=Keys.CONTROL)
    assert lab.code.startswith(ship_code)
    assert "1 / 0" not in lab.code
    lab.open_file("main.py")
    assert lab.code == "from fleet import boat"


def test_lab_files_are_read_only_and_the_solution_is_a_project(lab, fleet_url, assert_accessible):
    lab.open(fleet_url).wait_for_log("speed 0")
    assert lab.file_names == ["main.py", "fleet/ship.py", "engine.py"]
    lab.open_file("engine.py")
    lab.wait_for_text("Read-only", ".file-bar")
    lab.type_code("x", Keys.BACKSPACE, Keys.BACKSPACE)
    assert (lab.code, lab.find_by_name("Delete")) == (ENGINE, None)

    lab.open_file("fleet/ship.py")
    lab.run_code("speed = None")
    lab.wait_for_log("TypeError")
    lab.click("engine.py, line 2")
    lab.wait_until(lambda: lab.active_file == "engine.py" and lab.has_focus(EDITOR))
    assert lab.run_script(GET_POSITION)[0] == len(ENGINE) - 1

    lab.click("Show the solution")
    lab.wait_for_text("speed = 60", "dialog")
    assert [summary.text for summary in lab.find_all("dialog summary")] == [
        "fleet/ship.py Different from yours",
        "fleet/limits.py You do not have this file",
        "main.py The same as yours",
    ]
    assert_accessible()
    lab.click("Use the solution")
    lab.run_code()
    lab.wait_for_log("speed 120")
    titles = lab.get_history_titles()
    lab.restore_version(titles.index("Before it was replaced"))
    lab.open_file("fleet/ship.py")
    assert (lab.code, "fleet/limits.py" in lab.file_names) == ("speed = None", False)


def test_assets_preview_with_code_that_loads_them(lab, playground_url, tmp_path, assert_accessible):
    lab.open(playground_url)
    assert lab.file_names == ["main.py"]
    (tmp_path / "Mon Café.PNG").write_bytes(PNG)
    (tmp_path / "star.svg").write_text(SCRIPTED_SVG)
    (tmp_path / "page.html").write_text("<img src=x onerror='top.hasScriptRun = true'>")
    (tmp_path / "scores.csv").write_text("name,score\nif,3\n")
    with wave.open(str(tmp_path / "beep.wav"), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(16_000))
    lab.add_files(*sorted(tmp_path.iterdir()))

    image_snippet = get_snippet(lab, "Mon Café.PNG")
    assert get_image_width(lab) == 1
    assert_accessible()
    assert lab.download_file("Download this file").read_bytes() == PNG
    sound_snippet = get_snippet(lab, "beep.wav").removesuffix("sound.play()")
    lab.wait_until(lambda: lab.run_script("return document.querySelector('audio')?.duration") == 1)
    get_snippet(lab, "page.html")
    get_snippet(lab, "star.svg")
    assert get_image_width(lab) == 40
    assert lab.find_element(".image-preview img").get_attribute("src").startswith("data:")
    assert lab.run_script("return window.hasScriptRun") is None
    csv_snippet = get_snippet(lab, "scores.csv")
    assert lab.find_all(".code .cm-line span") == []

    lab.open_file("main.py")
    report = (
        "picture.onload = lambda event: print('width', picture.width)\n"
        "sound.onloadedmetadata = lambda event: print('duration', sound.duration)\n"
        "open('best.txt', 'w', buffering=1).write(f'<b>{rows[1]}</b>\\n')"
    )
    lab.run_code(f"{image_snippet}\n{sound_snippet}\n{csv_snippet}\n{report}")
    lab.wait_for_log("width 1")
    lab.wait_for_log("duration 1")
    lab.click("View the file")
    written_text = "<b>['if', '3']</b>\n"
    lab.wait_for_text(written_text.strip(), "dialog pre")
    assert_accessible()
    download = lab.download_file("Download")
    assert (download.name, download.read_text()) == ("best.txt", written_text)
    lab.click("Add to the project")
    lab.wait_until(lambda: lab.active_file == "best.txt")
    assert lab.code == written_text

    lab.type_code()
    lab.run_script(COPY_IMAGE, list(PNG))
    lab.press_keys("v", modifier=Keys.CONTROL)
    lab.wait_until(lambda: lab.active_file == "image.png")
    assert get_image_width(lab) == 1


def test_a_dropped_directory_of_199_files_is_usable_by_keyboard_on_a_phone(
    lab, playground_url, tmp_path, set_emulation, assert_accessible
):
    lab.open(playground_url)
    directory = tmp_path / "levels"
    directory.mkdir()
    (directory / ".DS_Store").write_bytes(b"\0")
    paths = [f"levels/level_{number:03}.py" for number in range(199)]
    for path in paths:
        (tmp_path / path).write_text(f"# {path}")
    drag_files(lab, "dragEnter", directory)
    lab.wait_for_text("Drop files")
    # This position is over the stage's iframe.
    drag_files(lab, "dragOver", directory, x=1100)
    drag_files(lab, "drop", directory, x=1100)
    lab.wait_until(lambda: lab.file_names == ["main.py", *paths])
    lab.click("New file")
    lab.submit_file_name("extra.py")
    lab.wait_for_text("200", "dialog [role=alert]")
    lab.close_dialog()

    set_emulation(
        "setDeviceMetricsOverride", width=360, height=700, deviceScaleFactor=1, mobile=True
    )
    lab.click("All files")
    lab.find_field("Find a file").send_keys("_15")
    assert_accessible()
    lab.press_keys("7", Keys.ENTER)
    lab.wait_until(lambda: lab.code == "# levels/level_157.py" and lab.has_focus(EDITOR))
    selected_tab = f"{FILE_TAB}[aria-selected=true]"
    assert lab.run_script(IS_INSIDE, selected_tab, ".file-tabs")
    assert lab.run_script("return document.documentElement.scrollWidth") == 360
    lab.find_element(selected_tab).send_keys(Keys.END, Keys.ARROW_LEFT, Keys.DELETE)
    lab.wait_until(lambda: paths[-2] not in lab.file_names)
    assert (lab.active_file, lab.has_focus(selected_tab)) == (paths[-1], True)
    lab.press_keys(Keys.ARROW_RIGHT)
    lab.wait_until(lambda: lab.active_file == "main.py" and lab.has_focus(selected_tab))

    lab.click("All files")
    lab.click("Rename levels")
    lab.find_field("Folder name").send_keys("maps", Keys.ENTER)
    lab.wait_until(lambda: lab.file_names[1] == "maps/level_000.py")
    lab.click("All files")
    assert_accessible()
    lab.click("Delete maps")
    lab.wait_until(lambda: lab.file_names == ["main.py"])
