"""The output directory of `framelab grade`: loads the earlier results, and writes the merged."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

from framelab.builder.bundle import Bundle
from framelab.builder.files import ASSET_PREFIX, Files
from framelab.builder.output import OutputDirectory
from framelab.errors import FramelabError
from framelab.grading.asset_store import AssetStore
from framelab.grading.gradebook import GRADEBOOK_FILE, Entry, Gradebook, load_gradebook
from framelab.grading.legacy_report import import_legacy_report
from framelab.grading.report import render_report
from framelab.grading.spreadsheet import (
    SPREADSHEET_FILE,
    Spreadsheet,
    find_last_page_number,
    generate_cells,
    match_rows,
    read_spreadsheet,
    update_spreadsheet,
)


class GradeStore:
    def __init__(self, directory: Path, staging_directory: Path) -> None:
        """Raise FramelabError, before any program runs, if `directory` cannot be updated."""
        self._directory = directory
        self.assets = AssetStore(staging_directory, directory / ASSET_PREFIX)
        self._output = OutputDirectory(directory, "grades")
        self._loaded_mtime = self._get_gradebook_mtime()
        sheet = read_spreadsheet(directory / SPREADSHEET_FILE)
        if self._loaded_mtime is None:
            self.gradebook = self._import_legacy_results(sheet)
        else:
            self.gradebook = load_gradebook(directory / GRADEBOOK_FILE)
            match_rows(sheet, self.gradebook.entries)
        numbers = [entry.number for entry in self.gradebook.entries]
        self.next_entry_number = max([find_last_page_number(sheet), *numbers]) + 1

    def save_results(self, graded: list[Entry], bundle: Bundle) -> list[str]:
        """Return a message for each edited cell that was kept instead of a new result."""
        if self._get_gradebook_mtime() != self._loaded_mtime:
            raise FramelabError(
                f"Another `framelab grade` wrote to {self._directory} during this one. "
                "Nothing was changed. Run this again."
            )
        pages = render_report(self.gradebook, bundle, self.assets)
        # Read again, as the teacher may have saved it while the programs ran.
        sheet = read_spreadsheet(self._directory / SPREADSHEET_FILE)
        conflicts = update_spreadsheet(sheet, self.gradebook, graded)
        # Files are replaced in this order, so a lock on the spreadsheet fails before any other.
        files: Files = {
            SPREADSHEET_FILE: sheet.serialize(),
            GRADEBOOK_FILE: self.gradebook.serialize(),
        }
        self._output.write_files(files | pages)
        return conflicts

    def _get_gradebook_mtime(self) -> int | None:
        path = self._directory / GRADEBOOK_FILE
        return path.stat().st_mtime_ns if path.exists() else None

    def _import_legacy_results(self, sheet: Spreadsheet) -> Gradebook:
        gradebook = import_legacy_report(self._directory, self._output.previous_files)
        generated = generate_cells(gradebook)
        for entry in gradebook.entries:
            entry.cells = generated[entry.number]
        matches = match_rows(sheet, gradebook.entries)
        column = sheet.find_column("exported")
        for entry in gradebook.entries:
            # The pages have the export time to the minute, and only the spreadsheet has it exactly.
            if column is not None and entry.number in matches:
                exported = sheet.rows[matches[entry.number][0]][column]
                with suppress(ValueError):
                    datetime.fromisoformat(exported)
                    entry.exported = entry.cells["exported"] = exported
        return gradebook
