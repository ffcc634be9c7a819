"""The files that stand for cells in a project. site/src/protocol/cells.ts has the same paths.

A cell's file is not on disk, and runs in the script's namespace.
"""

# No path of a student's project contains a colon.
_PREFIX = "cell:"


def get_cell_path(index: int) -> str:
    return f"{_PREFIX}{index + 1}.py"


def is_cell_path(path: str) -> bool:
    return path.startswith(_PREFIX)


def parse_cell_path(path: str) -> int | None:
    """Return the cell's index, or None for another file."""
    return int(path.removeprefix(_PREFIX).removesuffix(".py")) - 1 if is_cell_path(path) else None
