"""Validates a lab: its starters run, its solutions pass, and its checks reject wrong code."""

from collections.abc import Iterator
from functools import partial

from framelab.core.project import MAIN_FILE
from framelab.headless.cell_validation import validate_cells
from framelab.headless.diagnostic import Diagnostic as Diagnostic
from framelab.headless.outcome import Outcome
from framelab.headless.runner import Runner
from framelab.labs import Block, Lab, ProjectBlock, Step

FRAME_COUNT = 30


def validate_lab(runner: Runner, lab: Lab) -> list[Diagnostic]:
    validator = _LabValidator(runner, lab.slug)
    return [*validator.validate_step(step) for step in lab.steps]


class _LabValidator:
    def __init__(self, runner: Runner, slug: str) -> None:
        self.runner, self.slug = runner, slug
        self.executed_programs: set[tuple[frozenset[tuple[str, str]], str | None]] = set()

    def validate_step(self, step: Step) -> Iterator[Diagnostic]:
        if step.cells:
            yield from validate_cells(step.cells, partial(self._run_cells, step))
        if not step.starter:
            return
        if not step.broken:
            yield from self._validate_run(step, step.starter, "starter")
        diagnostics = (
            list(self._validate_run(step, step.solution, "solution")) if step.solution else []
        )
        yield from diagnostics
        # A solution that does not run would only fail its check for the same reason.
        if step.check and not any(diagnostic.severity == "error" for diagnostic in diagnostics):
            yield from self._validate_check(step, step.starter, step.check)

    def _run_cells(self, step: Step, inputs: list[str]) -> Outcome:
        codes = [cell.code for cell in step.cells]
        return self.runner.run_cells(self.slug, codes, step.stage, FRAME_COUNT, inputs)

    def _validate_check(
        self, step: Step, starter: ProjectBlock, check: Block
    ) -> Iterator[Diagnostic]:
        if not step.solution:
            yield Diagnostic(
                check.line, "No solution shows that this can be passed.", severity="note"
            )
        cases = [("solution", step.solution)] if step.solution else []
        cases += [("starter", starter), *(("mistake", mistake) for mistake in step.mistakes)]
        for role, code in cases:
            outcome = self.runner.run_check(self.slug, {**code.project}, step.stage, check.text)
            line = step.line if role == "starter" and step.inherits_starter else code.line
            if outcome.check_error:
                message = f"The check crashes on the {role} (line {line}). {outcome.check_error}"
                yield Diagnostic(check.line, message)
                return
            if outcome.is_inconclusive:
                yield Diagnostic(line, f"The check gave no verdict on the {role}. {outcome.reason}")
            elif role == "solution" and not outcome.passed:
                yield Diagnostic(line, f"The solution fails its check: {outcome.reason}")
            elif role != "solution" and outcome.passed:
                yield Diagnostic(line, f"The {role} passes the check, and should fail it.")

    def _validate_run(self, step: Step, code: ProjectBlock, role: str) -> Iterator[Diagnostic]:
        if (key := (frozenset(code.project.items()), step.stage)) in self.executed_programs:
            return
        self.executed_programs.add(key)
        outcome = self.runner.run_frames(
            self.slug, {**code.project}, step.stage, FRAME_COUNT, waits_for_drawing=True
        )
        for problem in outcome.problems:
            line, location = locate_line(code, problem.file, problem.line)
            summary = problem.message.rstrip(".")
            if problem.kind == "hint":
                if role == "solution":
                    note = f"The solution gets a hint{location}: {summary}."
                    yield Diagnostic(line, note, severity="note")
            elif problem.code == "input-unavailable":
                # The check runs the rest of the program, with its own answers.
                if not step.check:
                    note = f"The {role} was run only as far as its `input()`."
                    yield Diagnostic(line, note, severity="note")
            else:
                lines = [f"The {role} fails{location}: {summary}.", problem.advice]
                if role == "starter" and not step.inherits_starter:
                    lines.append("If it is meant to fail, mark it `python starter broken`.")
                yield Diagnostic(line, "\n  ".join(filter(None, lines)))


def locate_line(code: ProjectBlock, path: str, line: int | None) -> tuple[int, str]:
    """Return the lab's line for `line` of `path`, and a phrase for what that leaves unsaid."""
    if path in code.file_lines or line is None:
        lab_line = code.file_lines.get(path, code.line) + (line or 0)
        return lab_line, "" if path == MAIN_FILE else f" in {path}"
    return code.line, f" on line {line} of {path}"
