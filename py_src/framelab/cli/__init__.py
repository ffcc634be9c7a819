"""The `framelab` command. Each subcommand imports its large dependencies lazily."""

import io
import logging
import sys
from collections.abc import Callable

import typer

from framelab.cli.build import build_site
from framelab.cli.check import check_labs
from framelab.cli.common import print_error
from framelab.cli.grade import grade_work
from framelab.cli.import_notebook import import_notebook
from framelab.cli.new import create_lab
from framelab.cli.options import declare_global_options
from framelab.cli.run import run_program
from framelab.cli.serve import serve_labs
from framelab.cli.translate import write_translation_file
from framelab.errors import FramelabError

app = typer.Typer(
    help="Teach animation in Python, in the browser.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.callback()(declare_global_options)
COMMANDS: dict[str, Callable[..., None]] = {
    "serve": serve_labs,
    "build": build_site,
    "check": check_labs,
    "run": run_program,
    "new": create_lab,
    "import": import_notebook,
    "grade": grade_work,
    "translate": write_translation_file,
}
for command_name, command in COMMANDS.items():
    app.command(command_name)(command)

logger = logging.getLogger(__name__)


def main() -> None:
    # A pipe defaults to the locale's encoding, which may not cover a name or a program's output.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)
    try:
        app(prog_name="framelab")
    except (FramelabError, OSError) as error:
        logger.debug("The command failed", exc_info=True)
        print_error(str(error))
        sys.exit(1)
