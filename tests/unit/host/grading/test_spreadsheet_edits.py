import csv
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    "dialect",
    [
        {},
        {"delimiter": ";", "encoding": "utf-8-sig"},
        {"delimiter": "\t", "lineterminator": "\n"},
        {"quoting": csv.QUOTE_ALL, "lineterminator": "\r"},
    ],
    ids=str,
)
def test_a_late_file_only_appends_a_row_to_an_edited_spreadsheet(graded, dialect):
    header, ada, zoe = graded.read_table()
    zoe[0], zoe[header.index("lab/two")], zoe[header.index("note")] = "Zoe Li", "passed", "Seen"
    table = [
        ["mark\n(of 10)", *header, "", "comment"],
        ["7,5", *zoe, "", 'Say "why";\nthen, more'],
        [""] * (len(header) + 3),
        ["9", *ada, "=A4*2", ""],
        ["=SUM(A2:A4)", "Total", *[""] * (len(header) + 1)],
    ]
    graded.write_table(table, **dialect)
    for arguments in (["late"], ["class", "late"]):
        graded.run_grade(*arguments)
        *retained_rows, added = graded.read_table(dialect.get("delimiter", ","))
        assert retained_rows == table
        assert (added[:2], added[1 + header.index("lab/two")]) == (["", "Bo"], "passed")


def test_a_title_above_the_header_and_short_rows_are_kept(graded):
    header, ada, zoe = graded.read_table()
    graded.write_table([["Class 9, spring"], [], header, [*ada, "unlabelled"], zoe, ["Absent"]])
    graded.run_grade("late")
    table = graded.read_table()
    assert table[:4] == [["Class 9, spring"], [], [*header, ""], [*ada, "unlabelled"]]
    assert [row[0] for row in table[4:]] == ["Zoë", "Absent", "Bo"]


def test_deleted_columns_return_and_a_deleted_row_only_when_graded_again(graded):
    graded.write_table([row[:3] for row in graded.read_table()[:2]])
    graded.run_grade("late")
    assert graded.read_columns("student", "lab/two") == [("Ada", "passed"), ("Bo", "passed")]
    graded.run_grade("class")
    assert graded.read_columns("student") == [("Ada",), ("Bo",), ("Zoë",)]


def test_a_deleted_spreadsheet_is_written_again_in_full(graded):
    graded.csv_path.unlink()
    graded.run_grade("late")
    assert graded.read_columns("student", "passed") == [("Ada", "1"), ("Bo", "1"), ("Zoë", "0")]


def test_grades_that_are_saved_during_a_run_are_kept(graded):
    graded.pool.on_run = graded.add_grade_column
    graded.run_grade("late")
    assert graded.read_columns("mark") == [("1",), ("2",), ("",)]


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda text: text.encode("cp1252"), r"grades.csv:3: This is not UTF-8.*CSV UTF-8"),
        (lambda text: text.encode("utf-16"), "not UTF-8"),
        (lambda text: ('"' + text.replace('"', '""') + '";7').encode(), "Text to Columns"),
        (lambda text: text.partition("\n")[2].encode(), "no header row"),
        (lambda text: text.replace('"checks"', "Passed").encode(), "2 columns are named `passed`"),
        (lambda text: f'{text}"unclosed'.encode(), "row 4: This is not valid CSV"),
        (lambda text: text.replace("students/1", "students/2").encode(), "row 2: `report page`"),
    ],
    ids=[
        "cp1252",
        "utf-16",
        "one column",
        "no header",
        "duplicate column",
        "open quote",
        "partial sort",
    ],
)
def test_an_ambiguous_spreadsheet_stops_the_run_before_it_starts(graded, edit, message):
    graded.csv_path.write_bytes(edit(graded.csv_path.read_text(encoding="utf-8-sig")))
    graded.pool.on_run = pytest.fail
    graded.assert_rejected(message)


@pytest.mark.parametrize("lock_name", [".~lock.grades.csv#", "~$grades.csv"])
def test_a_spreadsheet_with_a_lock_file_is_rejected(graded, lock_name):
    Path("grades", lock_name).touch()
    graded.assert_rejected("open in a spreadsheet program")


def test_a_spreadsheet_that_windows_locks_during_a_run_is_rejected(graded, monkeypatch):
    open_path = Path.open

    def open_locked(path, mode="r", *arguments, **options):
        if path == graded.csv_path and "+" in mode:
            raise PermissionError
        return open_path(path, mode, *arguments, **options)

    graded.pool.on_run = lambda: monkeypatch.setattr(Path, "open", open_locked)
    graded.assert_rejected("open in another program")
