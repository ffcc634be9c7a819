"""Work files of version 2: steps with several files, assets, and playground projects."""

import base64
import json
import shutil
from hashlib import sha256
from pathlib import Path

import pytest

from framelab.grading import playground
from grade_workspace import FAILING_CODE, LAB, PASSING_CODE, RELEASED

IMAGE = b"\x89PNG and so on"
ASSET = {"hash": sha256(IMAGE).hexdigest(), "size": len(IMAGE)}
ASSET_PATH = Path(f"grades/assets/{ASSET['hash']}.bin")


def grade_work(workspace, step=None, projects=None, *, has_assets=True, student="Ada"):
    labs = {
        "lab": {"steps": {"two": step} if step else {}},
        "playground": {"steps": projects or {}},
    }
    work = {"format": "framelab-work", "version": 2, "student": student, "labs": labs}
    work["assets"] = {ASSET["hash"]: base64.b64encode(IMAGE).decode()} if has_assets else {}
    Path("class").mkdir(exist_ok=True)
    Path(f"class/{student}.framelab.json").write_text(json.dumps(work))
    workspace.pool.runs.clear()
    workspace.run_grade("class")


def create_step(answer, **files):
    """Its main.py is the starter's, so only the other files show that it was started."""
    return {"code": "x = 1", "files": {"answer.py": answer, **files}}


def test_a_step_runs_and_is_shown_with_all_of_its_files(workspace):
    grade_work(workspace, create_step(PASSING_CODE, **{"cafe\u0301.png": ASSET, "a.html": "<b>"}))
    project = {"main.py": "x = 1", "answer.py": PASSING_CODE, "café.png": IMAGE, "a.html": "<b>"}
    assert workspace.pool.runs == [("lab", project)]
    assert workspace.read_columns("lab/two") == [("passed",)]
    page = workspace.read_page(1)
    assert all(f"<bdi>{path}</bdi>" in page for path in project) and "&lt;b&gt;" in page
    assert ASSET_PATH.read_bytes() == IMAGE and f'<img src="../assets/{ASSET_PATH.name}"' in page


def test_an_unchanged_starter_of_several_files_is_not_started(workspace):
    starter = "```python starter answer.py\npass\n```\n## Free"
    Path("labs/lab.md").write_text(LAB.replace("## Free", starter))
    grade_work(workspace, create_step(PASSING_CODE), student="Bo")
    grade_work(workspace, create_step("pass\r\n"))
    assert workspace.read_columns("lab/two") == [("passed",), ("not started",)]


def test_versions_that_differ_only_in_a_module_are_each_graded_and_kept(workspace):
    passed = {"passed": "x = 1", "passedFiles": {"answer.py": PASSING_CODE, "a.png": ASSET}}
    grade_work(workspace, create_step(FAILING_CODE) | passed)
    grade_work(workspace, create_step("x = 6"), has_assets=False)
    assert [(project["answer.py"], project.get("a.png")) for _, project in workspace.pool.runs] == [
        ("x = 6", None),
        (FAILING_CODE, None),
        (PASSING_CODE, IMAGE),
    ]
    assert workspace.read_columns("lab/two") == [("passed",)] and ASSET_PATH.exists()


def test_students_who_share_only_main_py_do_not_share_a_result(workspace):
    for index in range(8):
        files = {"answer.py": FAILING_CODE if index else PASSING_CODE}
        workspace.write_work(f"class/{index}.json", str(index), "import answer", files=files)
    workspace.run_grade("class")
    assert workspace.read_columns("lab/two") == [("passed",), *[("failed",)] * 7]
    assert len(workspace.pool.runs) == 2


@pytest.mark.parametrize(
    ("answer", "expected"), [(PASSING_CODE, "passed"), (FAILING_CODE, "undecided")]
)
def test_a_lost_asset_is_named_and_fails_no_step(workspace, answer, expected):
    grade_work(workspace, create_step(answer, **{"a.png": ASSET}), has_assets=False)
    assert workspace.read_columns("lab/two") == [(expected,)]
    assert "ran without <code>a.png</code>" in workspace.read_page(1)


def test_playground_projects_are_run_newest_first_and_earlier_ones_are_kept(workspace, monkeypatch):
    monkeypatch.setattr(playground, "MAX_RUN_PROJECTS", 1)
    grade_work(workspace, projects={"a": {"code": "old"}, "gone": {"code": "1", "name": "Gone"}})
    game = {"code": "new", "name": "<Game>", "edited": "2027-01-04T10:15:00.000Z"}
    grade_work(workspace, projects={"b": {"code": "2", "thumbnail": ASSET}, "a": game})
    assert workspace.pool.runs == [("playground", {"main.py": "new"})]
    page, overview = workspace.read_page(1), Path("grades/index.html").read_text(encoding="utf-8")
    for name in ("&lt;Game&gt;", "My first project", "Gone", ASSET_PATH.name):
        assert name in page and name in overview
    assert page.index(">new<") < page.index(">old<") < page.index("Not run, as only")
    assert workspace.read_columns("checks", "note") == [("0", "Handed in 2 times.")]


@pytest.mark.parametrize(
    ("code", "expected_labs"),
    [
        ("import math, answer\nfrom js import document, window\nfrom . import a", []),
        ("import math, numpy as np", ["playground", "lab", "other"]),
        ("if True:\n    from numpy.random import rand", ["playground", "lab", "other"]),
    ],
)
def test_only_a_project_that_imports_a_package_gets_the_labs_packages(
    workspace, code, expected_labs
):
    grade_work(workspace, projects={"a": {"code": code, "files": {"answer.py": ""}}})
    assert workspace.pool.environments == {"playground": expected_labs}


def test_the_stored_results_of_release_0_4_open_whole(workspace):
    shutil.copytree(RELEASED / "output-0.4", "grades")
    before = workspace.read_table()
    workspace.run_grade("late")
    assert workspace.read_table()[:-1] == before
    assert workspace.read_page(1).count('<pre class="highlight"') == 3
    assert workspace.read_page(1).count("<img") == 2 and "mine" in workspace.read_page(2)
    assert json.loads(Path("grades/.framelab-results.json").read_bytes())["version"] == 2
    grade_work(workspace, projects={"playground": {"code": "print('mine')"}}, student="Kim")
    assert workspace.read_page(2).count("mine") == 1 and "not run" not in workspace.read_page(2)
