"""Reads user-written UTF-8 files: labs, programs, stages and spreadsheets."""

from pathlib import Path

from framelab.errors import LabError

MAX_TEXT_BYTES = 1_000_000


def read_text(path: Path, limit: int = MAX_TEXT_BYTES) -> str:
    try:
        if path.stat().st_size > limit:
            raise LabError(path, 1, f"The file is over the limit of {limit:,} bytes.")
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise LabError(path, line, "This is not UTF-8 text. Save the file as UTF-8.") from None
    except OSError as error:
        raise LabError(path, 1, f"The file cannot be read: {error.strerror}.") from None
