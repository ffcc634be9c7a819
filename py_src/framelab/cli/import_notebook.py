from pathlib import Path
from typing import Annotated

import typer

from framelab.builder.bundle import load_bundle
from framelab.builder.course import list_lab_paths
from framelab.builder.pyodide_distribution import PyodideDistribution
from framelab.cli.new import print_next_commands
from framelab.cli.options import Verbose
from framelab.errors import FramelabError
from framelab.labs.model import get_slug
lazy from framelab.importing.conversion import convert_notebook
lazy from framelab.importing.files import write_new_files
lazy from framelab.importing.requirements import map_import_names


def import_notebook(
    notebook: Annotated[Path, typer.Argument(help="A Jupyter notebook (.ipynb).")],
    output_directory: Annotated[
        Path, typer.Option("--output", "-o", help="The folder of labs, which may be new.")
    ],
    _verbose: Verbose = False,
) -> None:
    """Turn a Jupyter notebook into a lab."""
    if not notebook.is_file():
        raise FramelabError(f"There is no file {notebook}. Give a Jupyter notebook (.ipynb).")
    lab = convert_notebook(notebook, map_import_names(PyodideDistribution(load_bundle())))
    lab_path = output_directory / lab.file_name
    for path in list_lab_paths(output_directory) if output_directory.exists() else ():
        if get_slug(path).casefold() == lab_path.stem.casefold():
            raise FramelabError(f"{path} already exists, and was left alone. Rename the notebook.")
    # The lab is last, so that `framelab serve` never finds it without its files.
    paths = write_new_files(output_directory, lab.files | {lab.file_name: lab.text.encode()})
    for cell_number, message in lab.notes:
        print(f"{notebook.name}{f', cell {cell_number}' if cell_number else ''}: {message}")
    for path in paths:
        print(f"Wrote {path}")
    print_next_commands(lab_path)
