"""`--version`, and `--verbose`, which is accepted before or after a command's name."""

import logging
import sys
from typing import Annotated
lazy from importlib.metadata import version

import typer

LOG_FORMAT = "%(asctime)s %(name)s: %(message)s"


def configure_logging(is_verbose: bool) -> None:
    """Only Framelab's loggers are lowered to DEBUG: Selenium's would print every request."""
    if is_verbose:
        logging.basicConfig(format=LOG_FORMAT, stream=sys.stderr)
        logging.getLogger("framelab").setLevel(logging.DEBUG)


def print_version(is_requested: bool) -> None:
    if is_requested:
        print(f"framelab {version('framelab')}")
        raise typer.Exit


# The callbacks apply these options, so a command ignores the values.
Verbose = Annotated[
    bool,
    typer.Option("--verbose", callback=configure_logging, help="Log details to standard error."),
]
Version = Annotated[
    bool, typer.Option("--version", callback=print_version, is_eager=True, help="Show the version.")
]


def declare_global_options(_version: Version = False, _verbose: Verbose = False) -> None:
    """Typer reads the options that precede a command's name from this signature."""
