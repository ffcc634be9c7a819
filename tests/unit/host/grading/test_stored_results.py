import json
import unicodedata
from pathlib import Path

from framelab.grading.gradebook import load_gradebook
from grade_workspace import FAILING_CODE, RELEASED


def test_a_corrupt_or_missing_gradebook_is_rejected(graded):
    path = Path("grades/.framelab-results.json")
    path.write_bytes(path.read_bytes()[:-9])
    graded.assert_rejected("damaged or from a newer Framelab")
    path.unlink()
    graded.assert_rejected("is missing")


def test_released_output_keeps_its_sorted_rows_and_its_pages(released):
    header, *rows = released.add_grade_column()
    rows[3][header.index("lab/two")] = "see me"
    rows[3][:2] = [unicodedata.normalize("NFD", cell) for cell in rows[3][:2]]
    released.write_table([header, *reversed(rows)], delimiter=";")
    released.run_grade("late")
    *retained_rows, added = released.read_table(";")
    assert [row[:-2] for row in retained_rows] == [header, *reversed(rows)]
    assert [row[-1] for row in retained_rows[1:]] == [
        f"students/{number}.html" for number in (4, 3, 2, 1)
    ]
    assert (added[0], added[-1]) == ("Bo", "students/5.html")
    for number in range(1, 5):
        original = (RELEASED / f"output/students/{number}.html").read_text(encoding="utf-8")
        expected, actual = (
            "".join(page.partition("<main")[2].split())
            for page in (original, released.read_page(number))
        )
        # The displayed time depends on the time zone.
        assert (
            actual.rpartition("exportedon")[2].partition(".</p>")[2]
            == (expected.rpartition("exportedon")[2].partition(".</p>")[2])
        )
    assert Path("grades/assets/7e65107f6fe99bac.png").exists()


def test_the_files_of_released_output_are_regraded_into_their_own_rows(released):
    released.add_grade_column()
    released.write_work("class/a/Sam.framelab.json", "Sam", "x = 2\n", second=1)
    released.write_work(
        "class/b/Sam.framelab.json", "Sam", FAILING_CODE, second=2, passed="x = 4 // 2"
    )
    released.write_work("class/cut.framelab.json", "cut")
    released.run_grade("class")
    assert released.read_columns("student", "directory", "passed", "checks", "mark") == [
        ("cut", "class", "1", "1", "1"),
        ("Sam", "a", "1", "1", "2"),
        ("Sam", "b", "1", "1", "3"),
        ("Zoë", "", "1", "1", "4"),
    ]


def test_a_released_row_that_fits_two_students_is_rejected(released):
    released.write_table([[*row[:2], "A"] for row in released.read_table()])
    released.assert_rejected(r"row 3: This row could be students/2\.html or students/3\.html")


def test_the_stored_results_keep_their_field_names(graded):
    path = Path("grades/.framelab-results.json")
    stored = json.loads(path.read_bytes())
    entry = stored["entries"][0]
    entry["damage"], entry["steps"]["lab/two"]["marks"][0]["printed"] = "unreadable", "text"
    path.write_text(json.dumps(stored))
    assert json.loads(load_gradebook(path).serialize()) == stored
