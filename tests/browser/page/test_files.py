import json
import struct

import pytest

from pages.sample import SOLUTION, STARTER

# Returns the size, the duration, the number of distinct frames, and the two commonest colors.
DESCRIBE_GIF = """
const decoder = new ImageDecoder({ data: Uint8Array.from(arguments[0]), type: "image/gif" });
return Promise.all([decoder.tracks.ready, decoder.completed]).then(async () => {
  const context = new OffscreenCanvas(600, 600).getContext("2d", { willReadFrequently: true });
  const rows = new Set();
  let [size, durationMs, colors] = [[], 0, []];
  for (let frameIndex = 0; frameIndex < decoder.tracks.selectedTrack.frameCount; frameIndex++) {
    const { image } = await decoder.decode({ frameIndex });
    context.drawImage(image, 0, 0);
    const { data } = context.getImageData(0, 300, 600, 1);
    colors.push(...Array.from({ length: 600 }, (_, x) => data.slice(4 * x, 4 * x + 3).join()));
    rows.add(data.join());
    size = [image.displayWidth, image.displayHeight];
    durationMs += image.duration / 1000;
    image.close();
  }
  const groups = Object.values(Object.groupBy(colors, String)).sort((a, b) => b.length - a.length);
  return [size, durationMs, rows.size, groups.slice(0, 2).map(([color]) => color)];
});
"""


def test_code_is_downloaded_and_opened_as_a_py_file(sample_lab, tmp_path):
    file = sample_lab.download_file("Download as a .py file")
    assert (file.name, file.read_text()) == ("squares-paint-it.py", STARTER)
    (tmp_path / "notepad.py").write_bytes("\ufeffname = 'Zoë'\r\nprint(name)\r\n".encode())
    sample_lab.upload_file(tmp_path / "notepad.py")
    sample_lab.wait_until(lambda: sample_lab.code == "name = 'Zoë'\nprint(name)\n")
    sample_lab.click("Undo")
    assert sample_lab.code == STARTER


@pytest.mark.parametrize(
    ("content", "reason"),
    [(b"\x89PNG\r\n", "is not UTF-8 text"), (b"#" * 200_001, "is too large")],
    ids=["binary", "large"],
)
def test_an_invalid_source_file_is_rejected_with_its_name(playground, tmp_path, content, reason):
    original_code = playground.code
    (tmp_path / "odd.py").write_bytes(content)
    playground.upload_file(tmp_path / "odd.py")
    playground.wait_for_text(f"odd.py {reason}")
    assert playground.code == original_code
    playground.click("Dismiss")


def test_the_canvas_is_saved_as_a_screenshot_a_video_and_a_gif(lab, playground_url):
    lab.open(playground_url).wait_for_animation()
    screenshot = lab.download_file("Save a picture")
    assert screenshot.name == "playground.png"
    assert struct.unpack(">4sII", screenshot.read_bytes()[12:24]) == (b"IHDR", 600, 600)
    video = lab.download_file("Record")
    assert video.suffix in (".webm", ".mp4")
    assert video.stat().st_size > 1000
    gif = lab.download_file("Record a 5-second GIF")
    assert gif.name == "playground.gif"
    size, duration_ms, image_count, colors = lab.run_script(DESCRIBE_GIF, list(gif.read_bytes()))
    assert (size, colors) == ([600, 600], ["255,255,255", "255,99,71"])
    assert duration_ms >= 5000
    assert image_count > 1


def test_work_is_exported_under_a_name_and_imported_elsewhere(sample_lab, site_url, tmp_path):
    assert sample_lab.run_check(SOLUTION)
    sample_lab.click("My work")
    sample_lab.find_field("Your name").send_keys("Zoë 7/B")
    export_path = sample_lab.download_file("Export")
    assert export_path.name == "Zoë 7-B.framelab.json"
    work = json.loads(export_path.read_bytes())
    assert (work["format"], work["version"], work["student"]) == ("framelab-work", 1, "Zoë 7/B")
    assert work["labs"]["squares"]["steps"]["paint-it"]["code"] == SOLUTION

    sample_lab.clear_storage()
    sample_lab.open(f"{site_url}squares/").set_code("was_here = True")
    sample_lab.click("My work")
    sample_lab.wait_for_text("Import a file")
    (tmp_path / "cut.json").write_bytes(export_path.read_bytes()[:-20])
    sample_lab.upload_file(tmp_path / "cut.json")
    sample_lab.wait_for_text("cut.json is cut short or damaged")
    sample_lab.upload_file(export_path)
    sample_lab.wait_for_text("the code here is newer, so it stays")
    assert sample_lab.code == "was_here = True"
    sample_lab.click("Use the file\u2019s code instead")
    sample_lab.wait_for_text("Imported the code of 1 step.")
    sample_lab.close_dialog()
    assert sample_lab.code == SOLUTION
    assert sample_lab.find_by_name("1. Paint it (done)")
    sample_lab.click("History")
    sample_lab.click("Go back to this version")
    assert sample_lab.code == "was_here = True"
