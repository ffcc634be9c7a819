import shutil
from pathlib import Path

import pytest

from grade_workspace import FAILING_CODE, LAB, PASSING_CODE


def test_a_late_file_keeps_the_earlier_pages_and_screenshots(graded):
    screenshots = {
        path: data for path, data in graded.read_output().items() if path.suffix == ".png"
    }
    shutil.rmtree("class")
    graded.run_grade("late")
    assert len(screenshots) == 2 and screenshots.items() <= graded.read_output().items()
    assert all(path.name in graded.read_page(1) + graded.read_page(2) for path in screenshots)
    overview = Path("grades/index.html").read_text(encoding="utf-8")
    assert all(f"<bdi>{name}</bdi>" in overview for name in ("Ada", "Bo", "Zoë"))


@pytest.mark.parametrize("labs", ["labs", "labs/other.md"])
def test_a_late_file_for_another_lab_changes_no_earlier_cell(graded, labs):
    before = graded.add_grade_column()
    graded.write_work("late/Bo.framelab.json", "Bo", slug="other")
    graded.run_grade("late", labs=labs)
    assert [row[: len(before[0])] for row in graded.read_table()[:3]] == before
    assert graded.read_columns("other/two") == [("",), ("",), ("passed",)]


def test_a_second_submission_updates_its_row_and_keeps_the_better_result(graded):
    graded.add_grade_column()
    graded.write_work("class/Ada.framelab.json", "Ada", "x = 7", second=5)
    graded.write_work("class/Zoë.framelab.json", "Zoë", PASSING_CODE, second=6)
    graded.run_grade("class")
    assert graded.read_columns("student", "lab/two", "mark", "note") == [
        ("Ada", "passed", "1", "Handed in 2 times."),
        ("Zoë", "passed", "2", "Handed in 2 times."),
    ]
    assert all("Code from an earlier hand-in" in graded.read_page(number) for number in (1, 2))


def test_a_second_submission_for_another_lab_keeps_the_first_lab(graded):
    graded.write_work("class/Ada.framelab.json", "Ada", slug="other", second=5)
    graded.run_grade("class/Ada.framelab.json", labs="labs/other.md")
    assert graded.read_columns("passed", "lab/two", "other/two")[0] == ("2", "passed", "passed")


def test_the_same_name_in_another_directory_gets_its_own_row(graded):
    graded.write_work("late/Ada.framelab.json", "Ada", FAILING_CODE, second=5)
    Path("lms/Kim_7").mkdir(parents=True)
    shutil.copy("class/Ada.framelab.json", "lms/Kim_7")
    graded.run_grade("late/Ada.framelab.json", "lms")
    assert graded.read_columns("student", "directory", "lab/two") == [
        ("Ada", "class", "passed"),
        ("Zoë", "class", "failed"),
        ("Ada", "Kim_7", "passed"),
        ("Ada", "late", "failed"),
    ]
    assert graded.read_columns("note")[0] == ("3 files give this name.",)


def test_a_renamed_directory_adds_no_row(graded):
    graded.run_grade(Path("class").rename("9b"))
    assert graded.read_columns("student", "directory") == [("Ada", "9b"), ("Zoë", "9b")]


def test_a_corrupt_file_replaces_no_result_and_a_repaired_one_takes_its_row(graded):
    Path("class/Ada.framelab.json").write_text("{")
    Path("class/Kim.framelab.json").write_text("{")
    graded.run_grade("class")
    graded.write_work("class/Kim.framelab.json", "Kim Lee")
    graded.run_grade("class")
    expected = [("Ada", "1"), ("Zoë", "0"), ("Ada", ""), ("Kim Lee", "1")]
    assert graded.read_columns("student", "passed") == expected


def test_a_changed_check_updates_results_but_not_an_edited_cell(graded, capsys):
    header, ada, zoe = graded.read_table()
    zoe[header.index("passed")] = "0.5"
    graded.write_table([header, ada, zoe])
    graded.pool.passing = {FAILING_CODE}
    graded.run_grade("class")
    assert graded.read_columns("passed", "lab/two") == [("0", "failed"), ("0.5", "passed")]
    assert 'kept your "0.5" under `passed` for Zoë' in capsys.readouterr().err


def test_a_browser_crash_replaces_no_earlier_verdict(graded):
    graded.pool.crashing = {PASSING_CODE, FAILING_CODE}
    graded.run_grade("class", "late")
    assert graded.read_columns("lab/two") == [("passed",), ("failed",), ("undecided",)]


def test_a_renamed_step_keeps_its_results_outside_the_totals(graded):
    Path("labs/lab.md").write_text(LAB.replace("## Two", "## Second"))
    graded.run_grade("class")
    columns = ("passed", "checks", "lab/two", "lab/second")
    assert graded.read_columns(*columns)[0] == ("0", "1", "passed", "not started")
