from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import Annotated

import typer

from framelab.builder.course import find_default_directory
from framelab.cli.common import BrowserCount, Labs, format_count, print_error, require_course_or_lab
from framelab.cli.options import Verbose
from framelab.errors import FramelabError
from framelab.labs import Lab
lazy from framelab.headless.pool import RunnerPool
lazy from framelab.headless.validation import Diagnostic, validate_lab
lazy from framelab.mutation.analysis import create_jobs, run_job

StepIds = Annotated[
    list[str] | None,
    typer.Option("--step", metavar="ID", help="Check only this step. Repeat it for more."),
]
Mutate = Annotated[
    bool,
    typer.Option("--mutate", help="List the mutants of each solution that pass its check."),
]
ChangedOnly = Annotated[
    bool,
    typer.Option("--changed-only", help="Mutate only the lines that differ from the starter."),
]


def check_labs(
    labs: Labs = None,
    browser_count: BrowserCount = None,
    step_ids: StepIds = None,
    mutate: Mutate = False,
    changed_only: ChangedOnly = False,
    _verbose: Verbose = False,
) -> None:
    """Prove that starters and cells run, solutions pass and mistakes fail. Takes one lab too."""
    if changed_only and not mutate:
        raise typer.BadParameter("It requires --mutate.", param_hint="--changed-only")
    course = require_course_or_lab(labs or find_default_directory())
    pool = RunnerPool(course)
    for error in course.errors:
        print_error(str(error))
    failed_count = len(course.errors)
    selected_labs = _select_steps(course.labs, step_ids) if step_ids else course.labs
    if mutate:
        results = _mutate_labs(pool, selected_labs, browser_count, changed_only)
    else:
        results = _validate_labs(pool, selected_labs, browser_count)
    for is_valid, lab in zip(results, selected_labs, strict=True):
        failed_count += not is_valid
        checks = format_count(sum(bool(step.check) for step in lab.steps), "check")
        if cell_count := sum(len(step.cells) for step in lab.steps):
            checks += f", {format_count(cell_count, 'cell')}"
        print(f"{'ok    ' if is_valid else 'FAILED'} {lab.slug} ({checks})", flush=True)
    print(f"{len(selected_labs) + len(course.errors) - failed_count} passed, {failed_count} failed")
    raise typer.Exit(bool(failed_count))


def _select_steps(labs: list[Lab], step_ids: list[str]) -> list[Lab]:
    known_ids = dict.fromkeys(step.id for lab in labs for step in lab.steps)
    for step_id in step_ids:
        if step_id not in known_ids:
            raise FramelabError(
                f"No step has the id `{step_id}`. The ids are: {', '.join(known_ids) or 'none'}."
            )
    return [
        replace(lab, steps=steps)
        for lab in labs
        if (steps := [step for step in lab.steps if step.id in step_ids])
    ]


def _validate_labs(pool: RunnerPool, labs: list[Lab], browser_count: int | None) -> Iterator[bool]:
    """Prints each lab's diagnostics, and yields whether it is free of errors."""
    for diagnostics, lab in zip(pool.map(validate_lab, labs, browser_count), labs, strict=True):
        yield _print_diagnostics(lab, diagnostics)


def _mutate_labs(
    pool: RunnerPool, labs: list[Lab], browser_count: int | None, changed_only: bool
) -> Iterator[bool]:
    """As `_validate_labs`, and prints each step's survivors as soon as they are known."""
    jobs = create_jobs(labs, changed_only=changed_only)
    results = pool.map(run_job, jobs, browser_count)
    for _, lab_jobs in groupby(jobs, key=lambda job: job.lab.path):
        is_valid, totals = True, Counter[str]()
        for job in lab_jobs:
            result = next(results)
            is_valid &= _print_diagnostics(job.lab, result.diagnostics)
            if not result.mutant_count:
                continue
            counts = Counter(
                mutants=result.mutant_count,
                equivalent=result.equivalent_count,
                survived=len(result.survivors),
            )
            totals.update(counts)
            scope = "inherited" if job.is_inherited else "changed"
            lines = [f"{job.lab.slug}#{job.step.id}, {scope} lines: {_format_counts(counts)}"]
            lines += [
                f"  {job.lab.path}:{survivor.line}: {survivor.description}"
                for survivor in result.survivors
            ]
            print("\n".join(lines), flush=True)
        print(f"{job.lab.slug}, total: {_format_counts(totals)}")
        yield is_valid
    next(results, None)  # Exhausting the iterator closes the browsers.


def _format_counts(counts: Counter[str]) -> str:
    killed_count = counts["mutants"] - counts["equivalent"] - counts["survived"]
    return (
        f"{format_count(counts['mutants'], 'mutant')}, {killed_count} killed, "
        f"{counts['equivalent']} equivalent, {counts['survived']} survived"
    )


def _print_diagnostics(lab: Lab, diagnostics: list[Diagnostic]) -> bool:
    """Returns whether all of `diagnostics` are notes."""
    for diagnostic in diagnostics:
        color, label = ("red", "") if diagnostic.severity == "error" else ("yellow", "note: ")
        typer.secho(
            f"{lab.path}:{diagnostic.line}: {label}{diagnostic.message}", fg=color, err=True
        )
    return all(diagnostic.severity == "note" for diagnostic in diagnostics)
