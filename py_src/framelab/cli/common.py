"""Parameters and helper functions that the commands share."""

from pathlib import Path
from typing import Annotated

import typer

from framelab.builder.course import load_course
from framelab.errors import FramelabError, format_suggestion
from framelab.labs import Course

Labs = Annotated[
    Path | None,
    typer.Argument(help="The folder of labs.", show_default="examples, or the included course"),
]
BrowserCount = Annotated[
    int | None,
    typer.Option(
        "--browsers",
        min=1,
        max=32,
        help="How many to run at once.",
        show_default="one a core, up to 6",
    ),
]


def print_error(message: str) -> None:
    typer.secho(message, fg="red", err=True)


def format_count(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def require_course(directory: Path) -> Course:
    course = load_course(directory)
    if not course.labs and not course.list_lab_errors():
        raise FramelabError(
            f"There are no labs (.md files) in {directory}. `framelab new` writes one."
        )
    return course


def require_course_or_lab(path: Path) -> Course:
    if path.is_dir():
        return require_course(path)
    if not path.exists():
        suggestion = format_suggestion(
            path.name, (sibling.name for sibling in path.parent.glob("*"))
        )
        raise FramelabError(f"There is no folder {path}. Nor is it a lab's file.{suggestion}")
    full_course = load_course(path.parent)  # Link validation needs the other labs.
    course = Course(
        [lab for lab in full_course.labs if path.samefile(lab.path)],
        [error for error in full_course.errors if path.samefile(error.path)],
    )
    if not course.labs and not course.errors:
        raise FramelabError(f"{path} is not a lab. A lab is a .md file, other than a README.")
    return course
