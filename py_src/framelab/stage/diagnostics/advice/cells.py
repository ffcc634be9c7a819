"""Advice for a name that another cell of the step defines."""

import ast

from framelab.core.cells import parse_cell_path
from framelab.core.i18n import gettext
from framelab.stage.diagnostics.exception_context import ExceptionContext
from framelab.stage.diagnostics.scopes import find_bindings


def explain_name_from_other_cell(name: str, context: ExceptionContext) -> str | None:
    files = {parse_cell_path(path): file for path, file in context.program.files.items()}
    cells = {index: file for index, file in files.items() if index is not None}
    for index, file in cells.items():
        binding = dict(find_bindings(file.tree)).get(name) if name in file.source else None
        if binding is None or isinstance(binding, ast.alias) or file is context.file:
            continue
        # Only a cell that has started has the shared namespace.
        if file.namespace:
            return gettext(
                "`{name}` gets its value in cell {number}, but that line has not run. "
                "Look for an error there, or for an `if` that skips it.",
                name=name,
                number=index + 1,
            )
        return gettext(
            "`{name}` gets its value in cell {number}, further down. Cells run from the top, "
            "so give it a value here or in a cell above.",
            name=name,
            number=index + 1,
        )
    return None
