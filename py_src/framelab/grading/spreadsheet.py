"""Reads and updates grades.csv, which the teacher edits too.

An update is a three-way merge: `Entry.cells` is the base, so a cell that differs from it is the
teacher's. Rows and columns are only appended, because formulas refer to them by position.
"""

import csv
import io
import re
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from framelab.builder.text import read_text
from framelab.errors import FramelabError, LabError
from framelab.grading.gradebook import Entry, Gradebook, format_export_time
from framelab.grading.work import normalize_name

SPREADSHEET_FILE = "grades.csv"
MAX_SPREADSHEET_BYTES = 50_000_000
PAGE_COLUMN = "report page"
FIXED_COLUMNS = (
    "student",
    "file",
    "exported",
    "passed",
    "checks",
    "note",
    "directory",
    PAGE_COLUMN,
)
IDENTITY_COLUMNS = ("student", "file", "exported")
MIN_IDENTITY_SCORE = 2
DELIMITERS = ",;\t"
MAX_TITLE_LINES = 100
# The page's limit. An Excel cell holds 32,767 characters.
MAX_ANSWER_LENGTH = 20_000


@dataclass
class Spreadsheet:
    path: Path
    preamble: str = ""
    """The lines above the header, verbatim."""
    delimiter: str = ","
    header: list[str] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)

    def find_column(self, name: str) -> int | None:
        key = _get_column_key(name)
        indexes = [index for index, cell in enumerate(self.header) if _get_column_key(cell) == key]
        if len(indexes) > 1:
            raise self.create_error(-1, f"{len(indexes)} columns are named `{name}`. Rename yours.")
        return indexes[0] if indexes else None

    def create_error(self, row_index: int, cause: str) -> FramelabError:
        """`row_index` -1 is the header."""
        row_number = self.preamble.count("\n") + row_index + 2
        return FramelabError(f"{self.path}, row {row_number}: {cause} Nothing was changed.")

    def serialize(self) -> bytes:
        text = io.StringIO()
        text.write(self.preamble.replace("\n", "\r\n"))
        # Quoted throughout, or a spreadsheet that splits at `;` would start a cell inside a name.
        writer = csv.writer(text, delimiter=self.delimiter, quoting=csv.QUOTE_ALL)
        writer.writerows([self.header, *self.rows])
        return text.getvalue().encode("utf-8-sig", errors="replace")  # Excel needs the BOM.


def read_spreadsheet(path: Path) -> Spreadsheet:
    """Raise FramelabError for a file that is in use, or that cannot be rewritten without loss."""
    if not path.exists():
        return Spreadsheet(path)
    _require_unlocked(path)
    try:
        lines = io.StringIO(read_text(path, MAX_SPREADSHEET_BYTES)).readlines()
    except LabError as error:
        advice = 'In Excel, that type is "CSV UTF-8".'
        is_encoding_error = isinstance(error.__context__, UnicodeDecodeError)
        message = [str(error), advice * is_encoding_error, "Nothing was changed."]
        raise FramelabError(" ".join(filter(None, message))) from None
    if not "".join(lines).strip():
        return Spreadsheet(path)
    header_index, delimiter = _find_header(path, lines)
    sheet = Spreadsheet(path, "".join(lines[:header_index]), delimiter)
    rows: list[list[str]] = []
    try:
        rows.extend(csv.reader(lines[header_index:], delimiter=delimiter, strict=True))
    except csv.Error as error:
        raise sheet.create_error(len(rows) - 1, f"This is not valid CSV: {error}.") from None
    while not any(rows[-1]):
        rows.pop()
    width = max(map(len, rows))
    sheet.header, *sheet.rows = (row + [""] * (width - len(row)) for row in rows)
    return sheet


def _require_unlocked(path: Path) -> None:
    """A program that has the file open would overwrite the new results at its next save."""
    advice = "Save and close it, then run this again. Nothing was changed."
    for lock in (path.with_name(f".~lock.{path.name}#"), path.with_name(f"~${path.name}")):
        if lock.exists():
            raise FramelabError(
                f"{path} is open in a spreadsheet program. {advice} If it is closed, delete {lock}."
            )
    try:
        path.open("r+b").close()
    except PermissionError:
        raise FramelabError(f"{path} is open in another program, or read-only. {advice}") from None


def _find_header(path: Path, lines: list[str]) -> tuple[int, str]:
    """Return the line index of the first row that names two fixed columns, and its delimiter."""
    for delimiter in DELIMITERS:
        reader, line_index = csv.reader(lines[:MAX_TITLE_LINES], delimiter=delimiter), 0
        with suppress(csv.Error):
            for row in reader:
                if len(set(map(_get_column_key, row)).intersection(FIXED_COLUMNS)) >= 2:
                    return line_index, delimiter
                line_index = reader.line_num
    raise FramelabError(
        f"{path} has no header row with the columns `student` and `file`, separated by commas, "
        "semicolons or tabs. Restore that row, or rename the file. If your spreadsheet program "
        "shows each row in one cell, use its Text to Columns, and save. Nothing was changed."
    )


def _get_column_key(name: str) -> str:
    return name.strip().casefold()


def generate_cells(gradebook: Gradebook) -> dict[int, dict[str, str]]:
    """Return each entry's row, by entry number and then by column name."""
    notes = gradebook.format_notes()
    rows = {}
    for entry in gradebook.entries:
        cells = {
            "student": entry.student,
            "file": entry.file_name,
            "exported": entry.exported,
            "passed": "" if entry.read_error else str(entry.count_passed()),
            "checks": str(entry.count_checks()),
            "note": notes[entry.number],
            "directory": entry.directory,
            PAGE_COLUMN: entry.page,
        }
        for slug in gradebook.labs:
            cells[f"{slug} passed"] = str(entry.count_passed(slug)) if entry.has_lab(slug) else ""
        for lab in gradebook.labs.values():
            for name in lab.step_titles:
                is_graded = name in entry.steps and not entry.read_error
                cells[name] = entry.steps[name].best_grade.status if is_graded else ""
        cells |= _generate_answer_cells(gradebook, entry)
        rows[entry.number] = {
            _escape_formula(name): _escape_formula(cell) for name, cell in cells.items()
        }
    return rows


def _generate_answer_cells(gradebook: Gradebook, entry: Entry) -> dict[str, str]:
    totals, cells = {}, {}
    for slug, lab in gradebook.labs.items():
        results = {} if entry.read_error else entry.answer_results.get(slug, {})
        if lab.count_marked_questions():
            totals[f"{slug} questions right"] = str(entry.count_right(slug)) if results else ""
        for name, question in lab.questions.items():
            result = results.get(name)
            cells[question.column] = result.last.status if result else ""
            cells[f"{name} answer"] = _format_answer(result.last.text) if result else ""
            if question.is_marked:
                cells[f"{name} first answer"] = _format_answer(result.first.text) if result else ""
    if not totals:
        return cells
    course_totals = {
        "questions right": "" if entry.read_error else str(entry.count_right()),
        "right first time": "" if entry.read_error else str(entry.count_right(is_first=True)),
        "questions": str(gradebook.count_marked_questions(entry)),
    }
    return course_totals | totals | cells


def _format_answer(text: str) -> str:
    return normalize_name(text[:MAX_ANSWER_LENGTH] + "…" * (len(text) > MAX_ANSWER_LENGTH))


def _escape_formula(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def find_last_page_number(sheet: Spreadsheet) -> int:
    """A new entry must not take a number that a row still refers to."""
    column = sheet.find_column(PAGE_COLUMN)
    cells = [] if column is None else [row[column] for row in sheet.rows]
    return max(map(int, re.findall(r"students/(\d{1,9})\.html", " ".join(cells))), default=0)


def match_rows(sheet: Spreadsheet, entries: list[Entry]) -> dict[int, list[int]]:
    """Return the indexes of each entry's rows, by entry number. Other rows are the teacher's."""
    names = dict.fromkeys(name for entry in entries for name in entry.cells)
    columns = {name: index for name in names if (index := sheet.find_column(name)) is not None}
    rows = [
        {name: normalize_name(row[index].strip()) for name, index in columns.items()}
        for row in sheet.rows
    ]
    scores = _score_rows(rows, entries)
    entries_by_page = {entry.page: entry for entry in entries}
    matches = defaultdict(list)
    unmatched = []
    for index, (row, score) in enumerate(zip(rows, scores, strict=True)):
        if (page := row.get(PAGE_COLUMN, "")) not in entries_by_page:
            unmatched.append(index)
            continue
        for best_page, best_score in score.most_common(1):
            if best_score >= MIN_IDENTITY_SCORE and best_score > score[page]:
                raise sheet.create_error(
                    index,
                    f"`{PAGE_COLUMN}` is {page}, but the other cells are those of {best_page}. "
                    "Undo any sort of only some columns.",
                )
        matches[page].append(index)
    for page, indexes in matches.items():  # A row pasted from another class may share a page.
        best_score = max(scores[index][page] for index in indexes)
        matches[page] = [index for index in indexes if scores[index][page] == best_score]
    # Legacy entries of one name are numbered in order of export.
    unmatched.sort(key=lambda i: (-max(scores[i].values(), default=0), rows[i].get("exported", "")))
    for index in unmatched:
        candidates = [
            entries_by_page[page]
            for page, score in scores[index].items()
            if score >= MIN_IDENTITY_SCORE and page not in matches
        ]
        if closest := _find_closest_entries(rows[index], candidates, scores[index]):
            if len(closest) > 1:
                raise sheet.create_error(
                    index,
                    f"This row could be {' or '.join(entry.page for entry in closest)}. "
                    f"Put the right one in a column named `{PAGE_COLUMN}`.",
                )
            matches[closest[0].page].append(index)
    return {entries_by_page[page].number: indexes for page, indexes in matches.items()}


def _score_rows(rows: list[dict[str, str]], entries: list[Entry]) -> list[Counter[str]]:
    """For each row, count the identity cells that it shares with each entry, by page."""
    pages_by_cell = defaultdict(list)
    for entry in entries:
        for name in filter(entry.cells.get, IDENTITY_COLUMNS):
            pages_by_cell[name, entry.cells[name]].append(entry.page)
    scores = []
    for row in rows:
        # A legacy report has the export time only as it displays it.
        cells = {*row.items(), ("exported", format_export_time(row.get("exported", "")))}
        scores.append(Counter(*pages_by_cell.get(cell, ()) for cell in cells))
    return scores


def _find_closest_entries(
    row: dict[str, str], candidates: list[Entry], scores: Counter[str]
) -> list[Entry]:
    """The best matches for `row`. Of those with equal cells, only the first is returned."""

    def get_rank(entry: Entry) -> tuple[int, int]:
        return scores[entry.page], len(row.items() & entry.cells.items())

    best_rank = max(map(get_rank, candidates), default=None)
    distinct: dict[object, Entry] = {}
    for entry in sorted(candidates, key=lambda entry: entry.number):
        if get_rank(entry) == best_rank:
            distinct.setdefault(frozenset((entry.cells | {PAGE_COLUMN: ""}).items()), entry)
    return list(distinct.values())


def update_spreadsheet(sheet: Spreadsheet, gradebook: Gradebook, graded: list[Entry]) -> list[str]:
    """Merge the results into `sheet`, and return a message for each edited cell that conflicts.

    A row that the teacher deleted returns only if its entry is in `graded`.
    """
    matches = match_rows(sheet, gradebook.entries)
    generated = generate_cells(gradebook)
    graded_numbers = {entry.number for entry in graded} if sheet.header else generated.keys()
    columns, added_columns = {}, set()
    for name in next(iter(generated.values()), {}):
        if (column := sheet.find_column(name)) is None:
            column = len(sheet.header)
            added_columns.add(name)
            sheet.header.append(name)
            for row in sheet.rows:
                row.append("")
        columns[name] = column
    conflicts = []
    for entry in gradebook.get_sorted_entries():
        cells = generated[entry.number]
        for row in (sheet.rows[index] for index in matches.get(entry.number, [])):
            for name, value in cells.items():
                base, current = entry.cells.get(name, ""), row[columns[name]]
                if value == base and name not in added_columns:
                    continue
                if normalize_name(current.strip()) in (base.strip(), ""):
                    row[columns[name]] = value
                elif current != value:
                    conflicts.append(
                        f'{sheet.path}: kept your "{current}" under `{name}` for {entry.student} '
                        f'({entry.location}). Framelab now has "{value}".'
                    )
        if entry.number not in matches and entry.number in graded_numbers:
            values = {columns[name]: value for name, value in cells.items()}
            sheet.rows.append([values.get(index, "") for index in range(len(sheet.header))])
        entry.cells = cells
    return conflicts
