"""Validates a step's cells: each one runs, and each `broken` one raises."""

from collections.abc import Callable, Iterator, Sequence

from framelab.core.cells import parse_cell_path
from framelab.core.problem import Problem
from framelab.headless.diagnostic import Diagnostic
from framelab.headless.outcome import CellOutcome, Outcome
from framelab.labs.model import Cell

# One run for each, until every cell has behaved as expected in some run.
SAMPLE_ANSWERS = ("7", "Ada", "yes", "0", "2.5", "3 4")
SAMPLE_REPEAT_COUNT = 10
# These follow the sample, to end a loop that asks until it gets a particular answer.
LOOP_ANSWERS = (*map(str, range(101)), "", "no", "n", "yes", "y", "quit", "q", "stop", "done")
# The errors that an unsuitable answer causes in correct code.
ANSWER_ERRORS = ("ValueError", "KeyError", "IndexError", "ZeroDivisionError", "EOFError")


def validate_cells(
    cells: Sequence[Cell], run_cells: Callable[[list[str]], Outcome]
) -> Iterator[Diagnostic]:
    """`run_cells` runs all of `cells`, and gives each the answers in its argument."""
    outcomes: list[Outcome] = []
    invalid_indexes = list(range(len(cells)))
    for answer in SAMPLE_ANSWERS:
        outcome = run_cells([*[answer] * SAMPLE_REPEAT_COUNT, *LOOP_ANSWERS])
        outcomes.append(outcome)
        invalid_indexes = [
            index for index in invalid_indexes if not _is_expected(cells, index, outcome)
        ]
        if not any(_has_input(outcome, index) for index in invalid_indexes):
            break
    yield from _list_hints(cells, outcomes[0])
    has_failure = False
    for index in invalid_indexes:
        results = [each.cells[index] for each in outcomes if index < len(each.cells)]
        if not results:
            if not has_failure:
                reason = outcomes[0].reason or "A cell above it does not end."
                yield Diagnostic(cells[index].line, f"The cell could not be run. {reason}")
            return
        errors = [result.error for result in results if result.error]
        # A cell that has failed has not defined its names.
        if has_failure and errors and _get_error_type(errors[0]) == "NameError":
            continue
        yield _describe_result(cells, index, results, _has_input(outcomes[0], index))
        has_failure |= not cells[index].is_broken or results[0].state == "running"


def _is_expected(cells: Sequence[Cell], index: int, outcome: Outcome) -> bool:
    if index >= len(outcome.cells):
        return False
    result = outcome.cells[index]
    if cells[index].is_broken:
        # A hang or a timeout ends the run, and an exhausted input is not the author's error.
        is_survivable = result.state != "running"
        return is_survivable and bool(result.error and result.error.code != "input-unavailable")
    return not result.error and (result.state == "finished" or index == len(cells) - 1)


def _has_input(outcome: Outcome, index: int) -> bool:
    """Whether an answer can have affected the cell at `index`."""
    return any(
        result.has_read_input or (result.error and result.error.code == "input-unavailable")
        for result in outcome.cells[: index + 1]
    )


def _describe_result(
    cells: Sequence[Cell], index: int, results: list[CellOutcome], has_input: bool
) -> Diagnostic:
    cell = cells[index]
    errors = [result.error for result in results if result.error]
    if cell.is_broken and results[0].state != "running":
        return Diagnostic(cell.line, "The cell is marked `broken`, but it raises no error.")
    if not errors:
        return Diagnostic(cell.line, "The cell does not end, so the cells below it cannot run.")
    own_errors = [each for each in errors if _get_error_type(each) not in ANSWER_ERRORS]
    if has_input and not own_errors:
        note = "The cell was not run to its end: no sample answer to `input()` suits it."
        return Diagnostic(cell.line, note, severity="note")
    error = (own_errors or errors)[0]
    line = _locate_problem(cells, error) or cell.line
    is_elsewhere = parse_cell_path(error.file) not in (index, None)
    subject = f"The cell on line {cell.line}" if is_elsewhere else "The cell"
    lines = [f"{subject} fails: {error.message.rstrip('.')}.", error.advice]
    if results[0].state == "failed":
        lines.append("If it is meant to fail, mark it `python cell broken`.")
    return Diagnostic(line, "\n  ".join(filter(None, lines)))


def _list_hints(cells: Sequence[Cell], outcome: Outcome) -> Iterator[Diagnostic]:
    for hint in outcome.problems:
        index = parse_cell_path(hint.file)
        if hint.kind == "hint" and index is not None and not cells[index].is_broken:
            note = f"The cell gets a hint: {hint.message.rstrip('.')}."
            yield Diagnostic(cells[index].line + (hint.line or 0), note, severity="note")


def _locate_problem(cells: Sequence[Cell], problem: Problem) -> int | None:
    """Return the lab's line, or None if `problem` is in no cell."""
    index = parse_cell_path(problem.file)
    return None if index is None else cells[index].line + (problem.line or 0)


def _get_error_type(error: Problem) -> str:
    return str(error.parameters.get("type"))
