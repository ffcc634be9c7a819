import sys
from pathlib import Path
from typing import Annotated

import typer

from framelab.builder.resolver import DirectoryResolver
from framelab.builder.text import read_text
from framelab.cli.options import Verbose
from framelab.cli.project_directory import REQUIREMENTS_FILE, read_project, read_requirements
from framelab.core.problem import Problem
from framelab.core.project import MAIN_FILE, STAGE_FILE, Project
from framelab.errors import FramelabError
from framelab.labs import Block, Course, Lab
from framelab.labs.references import ReferenceCollector
lazy from framelab.headless.pool import RunnerPool

DEFAULT_FRAME_COUNT = 60


def run_program(
    program: Annotated[
        Path, typer.Argument(help="A Python file, or a directory that holds main.py.")
    ],
    frames: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=100_000,
            help="At 60 a second.",
            show_default=f"{DEFAULT_FRAME_COUNT}, or until a turtle has finished",
        ),
    ] = None,
    stage: Annotated[Path | None, typer.Option(help="HTML in place of the canvas.")] = None,
    png: Annotated[Path | None, typer.Option(help="Save the last picture here.")] = None,
    file: Annotated[
        list[str] | None, typer.Option(help="A file beside the program that it uses. Repeatable.")
    ] = None,
    package: Annotated[list[str] | None, typer.Option(help="Such as numpy. Repeatable.")] = None,
    inputs: Annotated[
        list[str] | None,
        typer.Option("--input", metavar="TEXT", help="The answer to one input(). Repeatable."),
    ] = None,
    _verbose: Verbose = False,
) -> None:
    """Run a program in a headless browser, and print its output."""
    project, lab = _load_program(program, file or [], package or [])
    if stage:
        project[STAGE_FILE] = read_text(stage)
    course = Course([lab])
    pool = RunnerPool(course)
    course.raise_errors()
    [outcome] = pool.map(
        lambda runner, slug: runner.run_frames(
            slug,
            project,
            None,
            DEFAULT_FRAME_COUNT if frames is None else frames,
            screenshot=bool(png),
            inputs=inputs or (),
            waits_for_drawing=frames is None,
        ),
        [lab.slug],
    )
    print(outcome.output, end="", flush=True)
    for problem in outcome.problems:
        print(format_problem(problem, program), file=sys.stderr)
    if png and outcome.png:
        png.parent.mkdir(parents=True, exist_ok=True)
        png.write_bytes(outcome.png)
    elif png and not outcome.error:
        raise FramelabError("There is no canvas on the stage to take a picture of.")
    raise typer.Exit(bool(outcome.error))


def _load_program(program: Path, file_names: list[str], packages: list[str]) -> tuple[Project, Lab]:
    """The lab holds what `--file` and `--package` add. Its path locates an error in them."""
    lab = Lab(program, program.name, [])
    if program.is_dir():
        project = read_project(program, [program / name for name in file_names])
        lab.path = program / REQUIREMENTS_FILE
        lab.settings.packages = read_requirements(program / REQUIREMENTS_FILE)
        if not lab.settings.packages:
            lab.path = program / MAIN_FILE
    elif program.suffix.lower() == ".zip":
        raise FramelabError(f"{program} is a zip file. Unpack it, and run its directory.")
    else:
        project = {MAIN_FILE: read_text(program)}
    references = ReferenceCollector(lab.path, DirectoryResolver(Path(lab.path.parent)))
    lab.files = [references.load_asset(Block(name, 1)) for name in file_names]
    lab.settings.packages += [Block(name, 1) for name in packages]
    return project, lab


def format_problem(problem: Problem, program: Path) -> str:
    def get_path(file: str) -> Path:
        if program.is_dir():
            return program / file
        return program if file == MAIN_FILE else program.parent / file

    location = f"{get_path(problem.file)}:{problem.line or 1}"
    if problem.kind == "hint":
        lines = [f"{location}: hint: {problem.message}"]
    elif problem.frames:
        lines = ["Traceback (most recent call last):"]
        for frame in problem.frames:
            lines.append(f'  File "{get_path(frame.file)}", line {frame.line}, in {frame.function}')
            lines.append(f"    {frame.source.strip()}")
        lines.append(problem.message)
    else:
        lines = [f"{location}: {problem.message}" if problem.line else problem.message]
    is_unanswered = problem.code == "input-unavailable"
    advice = "Give one --input TEXT for each question." if is_unanswered else problem.advice
    return "\n".join([*lines, advice]).rstrip()
