import base64
import csv
import json
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from zipfile import ZipFile

import pytest

pytestmark = pytest.mark.own_then_shared_browser

LAB = """# Lab
## Two
```python starter
x = 1
```
```python check
assert run()["x"] == 2, "Make x two."
```
## Three
```python check
assert run()["x"] == 3
```
## Free
```python starter
pass
```
"""
DRAWING = """from js import document
document.getElementById("canvas").getContext("2d").fillRect(0, 0, 50, 50)  # </pre><b id="code">
print("<b id='printed'>")
"""
MARKUP = '=1+1;<b id="name">'


FETCH = """from js import XMLHttpRequest
request = XMLHttpRequest.new()
request.open("GET", "{url}", False)
request.send()
x = int(request.responseText)
"""
STACK_OVERFLOW = "class A:\n    def __repr__(self): return repr(self)\nrepr(A())"


def create_work_file(student, passed=None, **steps):
    """`passed` is the code that passed in the page, by step. By default it is the draft."""
    passed = steps | (passed or {})
    labs = {
        "lab": {
            "steps": {
                step_id: {"code": steps[step_id], "passed": passed[step_id]} for step_id in steps
            }
        }
    }
    return json.dumps({"format": "framelab-work", "version": 1, "student": student, "labs": labs})


def add_projects(work_file):
    """Move the last passed code of `three` to a module, and add a playground project."""
    image = Path(__file__).parents[2].joinpath("bench/scenes/gem.png").read_bytes()
    asset = {"hash": sha256(image).hexdigest(), "size": len(image)}
    work = json.loads(work_file) | {"version": 2}
    work["assets"] = {asset["hash"]: base64.b64encode(image).decode()}
    step = work["labs"]["lab"]["steps"]["three"]
    step["passedFiles"] = {"notes.html": "<b id='text'>"}
    step["passedFiles"] |= {"answer.py": step["passed"]}
    step["passed"] = "from answer import x"
    code = f"print(len(open('Gem 1.png', 'rb').read()) == {len(image)})\nimport art"
    project = {"name": MARKUP, "code": code, "files": {"art.py": DRAWING, "Gem 1.png": asset}}
    work["labs"]["playground"] = {"steps": {"a1": project}}
    return json.dumps(work)


class NumberHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requested_hosts.append(self.headers["Host"].partition(":")[0])
        self.send_response(200)
        self.send_header("Access-Control-Allow-Origin", "*")
        self.end_headers()
        self.wfile.write(b"2")

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), NumberHandler) as server:
        server.requested_hosts = []
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def grades_directory(cli, write_labs, tmp_path_factory, server):
    """The output directory after grading a class from a zip file, and then one late file."""
    listed_origin, unlisted_origin = (
        f"http://{host}:{server.server_port}" for host in ("127.0.0.1", "localhost")
    )
    labs = write_labs({"lab.md": f"---\nnetwork: [{listed_origin}]\n---\n{LAB}", "later.md": LAB})
    files = {
        "1.framelab.json": create_work_file("Hangs", two="sum(range(10**12))", three="x = 3"),
        "2.framelab.json": create_work_file(
            "Right", two=FETCH.format(url=listed_origin), three="x = 3"
        ),
        "3.framelab.json": create_work_file("Wrong", two="x = 5", three="x = 1", gone="x = 9"),
        "4.framelab.json": create_work_file(MARKUP, two="x = 4 // 2", free=DRAWING),
        "Owner_7/cut.framelab.json": create_work_file("Cut", two="x = 2")[:-9],
    }
    archive_path, output_directory = write_labs({}) / "class.zip", tmp_path_factory.mktemp("grades")
    with ZipFile(archive_path, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    result = cli("grade", labs, archive_path, "-o", output_directory, "--browsers", 1)
    assert result.returncode == 0, result.stderr
    assert "Running programs: 7/7" in result.stderr
    passed = {"two": FETCH.format(url=unlisted_origin), "three": "x = 1 + 2"}
    late_work_file = create_work_file("Late", passed, two=STACK_OVERFLOW, three="x = 30  # \ud83d")
    result = cli(
        "grade",
        labs,
        write_labs({"late.json": add_projects(late_work_file)}),
        "-o",
        output_directory,
    )
    assert result.returncode == 0, result.stderr
    return output_directory


def test_each_row_is_regraded_and_a_damaged_file_affects_only_its_own(grades_directory):
    with (grades_directory / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["student"]: row for row in csv.DictReader(file)}
    columns = ("passed", "lab/two", "lab/three", "lab/free")
    assert {name: tuple(row[column] for column in columns) for name, row in rows.items()} == {
        "Hangs": ("1", "failed", "passed", "not started"),
        "Right": ("2", "passed", "passed", "not started"),
        "Wrong": ("0", "failed", "not started", "not started"),
        f"'{MARKUP}": ("1", "passed", "not started", "handed in"),
        "Late": ("1", "failed", "passed", "not started"),
        "cut": ("", "", "", ""),
    }
    assert (rows["Right"]["checks"], rows["Right"]["lab passed"]) == ("2", "2")
    assert not any(column.startswith("later") for column in rows["Right"])
    assert "cut short" in rows["cut"]["note"] and "do not have" in rows["Wrong"]["note"]


def test_a_submission_reaches_only_the_hosts_that_its_lab_lists(grades_directory, server):
    assert server.requested_hosts == ["127.0.0.1"]


def test_a_student_page_shows_the_code_that_passed_and_the_draft(grades_directory, lab):
    lab.load_url((grades_directory / "index.html").as_uri())
    lab.click("Late")
    lab.wait_for_text("Late", "h1")
    graded_text, _, draft_text = lab.get_text("[id$=three]").partition("The draft")
    assert "x = 1 + 2" in graded_text and "passed in the student's browser" in graded_text
    assert "x = 30" in draft_text and "failed" in draft_text
    assert "answer.py" in graded_text and "<b id='text'>" in graded_text


def test_a_playground_project_is_shown_with_its_files_and_its_picture(grades_directory, lab):
    lab.load_url((grades_directory / "index.html").as_uri())
    lab.find_element(".gallery a").click()
    lab.wait_for_text(MARKUP, "#project-1 h3")
    captions = [caption.text for caption in lab.find_all("#project-1 figcaption")]
    assert captions == ["main.py", "art.py", "Gem 1.png"]
    assert lab.find_element("#project-1 details pre").get_property("textContent")[:4] == "True"
    asset, picture = lab.find_all("#project-1 img")
    lab.wait_until(lambda: asset.get_property("naturalWidth"))
    assert lab.wait_until(lambda: picture.get_property("naturalWidth")) == 600
    assert not lab.find_all("#name, #text")


def test_the_overview_links_to_code_and_screenshots_and_escapes_markup(grades_directory, lab):
    lab.load_url((grades_directory / "index.html").as_uri())
    assert not lab.find_all("#name")
    lab.click(MARKUP)
    lab.wait_for_text('</pre><b id="code">')
    lab.find_element("summary").click()
    lab.wait_for_text("<b id='printed'>", "details")
    assert not lab.find_all("#name, #code, #printed")
    assert (
        lab.wait_until(lambda: lab.find_element("[id$=free] img").get_property("naturalWidth"))
        == 600
    )
    lab.click("All students")
    lab.click("Wrong")
    lab.wait_for_text("Make x two.")
    assert "x = 9" in lab.get_text()
    lab.click("Previous")
    lab.wait_for_text("Right", "h1")


def test_the_grade_report_has_no_axe_violations(
    grades_directory, lab, assert_accessible, serve_directory
):
    url = serve_directory(
        grades_directory
    )  # axe fetches the style sheet, which it cannot do from disk.
    for page in ("index.html", "students/6.html"):
        lab.load_url(url + page)
        assert_accessible()


def test_the_overview_counts_passes_per_step_and_names_a_damaged_file(grades_directory, lab):
    lab.load_url((grades_directory / "index.html").as_uri())
    assert [" ".join(cell.text.split()) for cell in lab.find_all("tfoot td")] == [
        "2 / 5",
        "3 / 5",
        "no check",
    ]
    assert "Owner_7/cut.framelab.json): The file is cut short" in lab.get_text(".notice")
