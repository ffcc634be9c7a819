"""Runs a step's check on the mutants of its solution, and classifies each result."""

from dataclasses import dataclass, field, replace

from framelab.core.project import Project
from framelab.headless.outcome import Outcome
from framelab.headless.runner import Runner
from framelab.headless.validation import Diagnostic, locate_line, validate_lab
from framelab.labs import Lab, Step
from framelab.mutation.behavior import BehaviorComparator, Sources
from framelab.mutation.mutants import add_loop_guards, generate_mutants


@dataclass(frozen=True)
class MutationJob:
    """The mutants of either the changed or the inherited lines of one step."""

    lab: Lab
    step: Step
    is_inherited: bool


@dataclass(frozen=True)
class Survivor:
    line: int
    """The line in the lab's file."""
    description: str


@dataclass
class MutationResult:
    diagnostics: list[Diagnostic] = field(default_factory=list)
    mutant_count: int = 0
    equivalent_count: int = 0
    survivors: list[Survivor] = field(default_factory=list)


def create_jobs(labs: list[Lab], *, changed_only: bool) -> list[MutationJob]:
    return [
        MutationJob(lab, step, is_inherited)
        for lab in labs
        for step in lab.steps
        for is_inherited in (False, True)
        if not is_inherited or (step.check and step.solution and not changed_only)
    ]


def run_job(runner: Runner, job: MutationJob) -> MutationResult:
    """The job for a step's changed lines also validates the step, as plain `check` does."""
    step = job.step
    result = MutationResult(
        [] if job.is_inherited else validate_lab(runner, replace(job.lab, steps=[step]))
    )
    if not (step.starter and step.solution and step.check):
        return result
    starter, solution, check = step.starter, step.solution, step.check.text
    sources = {path: text for path, text in solution.project.items() if path.endswith(".py")}

    def run_check(edited_sources: Sources, check_source: str) -> Outcome:
        project: Project = {**solution.project, **edited_sources}
        return runner.run_check(job.lab.slug, project, step.stage, check_source)

    mutants = [
        (path, mutant)
        for path, text in sources.items()
        for mutant in generate_mutants(
            text, starter.project.get(path, ""), is_inherited=job.is_inherited
        )
    ]
    if not mutants:
        return result
    # A solution may need more iterations than a guard allows. Its mutants then run unguarded.
    guarded_sources = {path: add_loop_guards(text) for path, text in sources.items()}
    uses_guards = run_check(guarded_sources, check).passed
    if not uses_guards and not (outcome := run_check(sources, check)).passed:
        if outcome.is_inconclusive:
            result.diagnostics.append(
                Diagnostic(solution.line, f"No mutant was run. {outcome.reason}")
            )
        return result
    prepare_source = add_loop_guards if uses_guards else str
    baseline = guarded_sources if uses_guards else sources
    comparator = BehaviorComparator(run_check, baseline, check)

    result.mutant_count = len(mutants)
    for path, mutant in mutants:
        mutated_sources = baseline | {path: prepare_source(mutant.source)}
        outcome = run_check(mutated_sources, check)
        effect = None
        if outcome.is_inconclusive:
            effect = f"undecided: {outcome.reason}"
        elif outcome.check_error:
            effect = f"crashes the check: {outcome.check_error}"
        elif outcome.passed and not (effect := comparator.find_difference(mutated_sources)):
            result.equivalent_count += 1
        if effect:
            line, location = locate_line(solution, path, mutant.line)
            result.survivors.append(Survivor(line, f"{mutant.description}{location} ({effect})"))
    return result
