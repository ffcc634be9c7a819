"""Converts a code cell from IPython's syntax to Python."""

import ast
import re
import textwrap
import warnings
from dataclasses import dataclass

from framelab.importing.blocks import AddNote, abbreviate_text, format_fence, select_language
from framelab.importing.notebook import NotebookCell

BROWSER_PYTHON_VERSION = (3, 14)
CELL_MAGIC = re.compile(r"(?:\s*#.*\n)*\s*(%%(\w+).*)\n?")
PYTHON_CELL_MAGICS = ("time", "timeit", "capture", "prun", "python", "python3")
TIMING_MAGIC = re.compile(r"%(?:time|timeit|prun)(?: +-[nr] *\d+| +-\w)* +(?=\S)")
LINE_KINDS = {
    "shell command": re.compile(
        r"(?:[\w, ]+= *)?!|(?:pip3?|conda) install |(?:cd|ls|cat) +[\w./~-]"
    ),
    "magic": re.compile(r"(?:[\w, ]+= *)?%"),
    "help request": re.compile(r"\?|[\w.*()\[\]]+\?\??$"),
}
DISPLAY_IMPORT = re.compile(r"^(from IPython[\w.]* import )([\w, ]+)$\n?", re.MULTILINE)
WIDGET_MIME_TYPE = "application/vnd.jupyter.widget-view+json"
COLAB_FORM_FIELD = re.compile(r"# ?@param\b")
# nbgrader's markers, in the teacher's version of an assignment.
SECRET_REGION = re.compile(
    r"^([ \t]*)(?:#+|=+) *BEGIN (SOLUTION|HIDDEN TESTS|MARK SCHEME)\b.*?(?:END \2[^\n]*|\Z)",
    re.MULTILINE | re.DOTALL,
)


@dataclass(frozen=True)
class CodeCell:
    code: str
    tree: ast.Module | None
    """None if `code` has a syntax error."""
    is_broken: bool


def remove_secret_regions(cell: NotebookCell, add_note: AddNote) -> str:
    def replace_region(region: re.Match[str]) -> str:
        add_note(f"Left out the lines from `BEGIN {region[2]}` to `END {region[2]}`.")
        is_exercise = cell.cell_type == "code" and region[2] == "SOLUTION"
        return f"{region[1]}...  # Write your code here." if is_exercise else ""

    return SECRET_REGION.sub(replace_region, cell.source)


def convert_code(cell: NotebookCell, add_note: AddNote) -> CodeCell | str | None:
    """Return a cell, or the Markdown of a block that is only shown, or None if nothing remains."""
    code = cell.source
    if any(WIDGET_MIME_TYPE in output.data for output in cell.outputs):
        add_note("Its output is a widget, which a lab cannot show.")
    if COLAB_FORM_FIELD.search(code):
        add_note("Colab's form fields (`@param`) are plain assignments.")
    if magic := CELL_MAGIC.match(code):
        if magic[2] not in PYTHON_CELL_MAGICS:
            add_note(
                f"The magic `{abbreviate_text(magic[1])}` cannot run, so its cell is only shown."
            )
            return format_fence(select_language(magic[2]), code)
        add_note(f"Left out the magic `{abbreviate_text(magic[1])}`.")
        code = code[: magic.start(1)] + code[magic.end() :]
    code = DISPLAY_IMPORT.sub(_remove_display_import, code)
    lines = textwrap.dedent(code).strip("\n").rstrip().split("\n")
    result = _parse_lines(lines)
    while isinstance(result, SyntaxError) and _remove_ipython_line(lines, result, add_note):
        result = _parse_lines(lines)
    code = "\n".join(lines).strip("\n")
    # An interrupt was the author's doing, and running the cell does not repeat it.
    has_error = any(
        output.output_type == "error" and output.ename not in ("KeyboardInterrupt", "UsageError")
        for output in cell.outputs
    )
    if isinstance(result, ast.Module):
        return CodeCell(code, result, has_error) if code.strip() else None
    if not has_error:
        add_note(f"It is marked `broken`, as it is not valid Python 3: {result.msg}")
    return CodeCell(code, None, is_broken=True)


def _remove_display_import(statement: re.Match[str]) -> str:
    """Outside Jupyter, IPython's `display` prints a `repr`. The stage has its own as a builtin."""
    names = [name.strip() for name in statement[2].split(",") if name.strip() != "display"]
    return f"{statement[1]}{', '.join(names)}\n" if names else ""


def _parse_lines(lines: list[str]) -> ast.Module | SyntaxError:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse("\n".join(lines), feature_version=BROWSER_PYTHON_VERSION)
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError) as error:
        return SyntaxError(str(error))


def _remove_ipython_line(lines: list[str], error: SyntaxError, add_note: AddNote) -> bool:
    """Return whether the line of `error` was IPython's. A `%` in a string causes no error."""
    index = min(error.lineno or 1, len(lines)) - 1
    line = lines[index].strip() if lines else ""
    kind = next((kind for kind, pattern in LINE_KINDS.items() if pattern.match(line)), None)
    if not kind:
        return False
    indentation = lines[index].removesuffix(lines[index].lstrip())
    if timing := TIMING_MAGIC.search(line):
        add_note(f"Left out the magic `{timing[0].strip()}`, and kept its statement.")
        lines[index] = indentation + line[: timing.start()] + line[timing.end() :]
        return True
    add_note(f"Left out the {kind} `{abbreviate_text(line)}`.")
    end = next((i for i in range(index, len(lines)) if not lines[i].endswith("\\")), index)
    lines[index : end + 1] = [f"{indentation}pass"] if indentation else []
    return True
