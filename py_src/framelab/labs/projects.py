"""Assembles each step's starter, solution and mistakes from its blocks and the steps before it."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePath

from framelab.core.project import MAIN_FILE
from framelab.core.project_rules import ProjectError, validate_project
from framelab.errors import LabError, format_suggestion
from framelab.labs.diffs import apply_diff
from framelab.labs.fences import Role
from framelab.labs.model import Block, ProjectBlock, Settings, Step

EMPTY_PROJECT = ProjectBlock({}, 1)


@dataclass(frozen=True)
class CodeBlock:
    """One file of a starter, a solution or a mistake."""

    role: Role
    block: Block
    end_line: int


class ProjectAssembler:
    """Takes a lab's steps in order."""

    def __init__(self, path: PurePath, settings: Settings) -> None:
        self._path = path
        self._hides_inherited_code = settings.hide_solutions and not settings.has_public_starters
        self._previous_exercise: Step | None = None
        self._solved_step: Step | None = None
        """The step whose solution the next step would inherit."""

    def assemble_step(self, step: Step, blocks: list[CodeBlock]) -> None:
        starters, solutions, mistakes = (
            [code for code in blocks if code.role.kind == kind]
            for kind in ("starter", "solution", "mistake")
        )
        if mistakes and not step.check:
            cause = "A `mistake` is there to prove a check, and this step has no `python check`."
            raise LabError(self._path, mistakes[0].block.line, cause)
        if starters:
            step.starter = self._create_starter(starters)
            step.broken = any(code.role.is_broken for code in starters)
        elif solutions or step.check or (step.stage is not None and not step.cells):
            previous = self._get_previous_exercise(step.line)
            step.starter, step.inherits_starter = previous.solution or previous.starter, True
            step.broken = previous.broken and not previous.solution
        if not step.starter:
            return
        if solutions:
            step.solution = self._apply_blocks(step.starter, "the starter", solutions)
            self._solved_step = step
        base_name = "the solution" if step.solution else "the starter"
        step.mistakes = [
            self._apply_blocks(step.solution or step.starter, base_name, group)
            for group in _group_mistakes(mistakes)
        ]
        self._previous_exercise = step

    def _get_previous_exercise(self, line: int) -> Step:
        if not self._previous_exercise:
            cause = "This step needs a `python starter`, as no step before it has code."
            raise LabError(self._path, line, cause)
        return self._previous_exercise

    def _create_starter(self, blocks: list[CodeBlock]) -> ProjectBlock:
        has_main_file = any(code.role.file == MAIN_FILE for code in blocks)
        if has_main_file and not any(code.role.is_diff for code in blocks):
            self._solved_step = None
            return self._apply_blocks(EMPTY_PROJECT, "", blocks)
        line = next((code for code in blocks if code.role.is_diff), blocks[0]).block.line
        previous = self._get_previous_exercise(line)
        if self._solved_step and self._hides_inherited_code:
            cause = (
                f"This starter is built on the solution of `{self._solved_step.title}`, so it would"
                " publish a hidden solution. Write the whole starter, or allow that with"
                " `starters: public` in the front matter."
            )
            raise LabError(self._path, line, cause)
        base = previous.solution or previous.starter
        assert base
        return self._apply_blocks(base, f"the final code of `{previous.title}`", blocks)

    def _apply_blocks(
        self, base: ProjectBlock, base_name: str, blocks: list[CodeBlock]
    ) -> ProjectBlock:
        project, file_lines = dict(base.project), dict(base.file_lines)
        changed_files: set[str] = set()
        for code in blocks:
            file, line = code.role.file, code.block.line
            if file in changed_files:
                cause = f"This step already has a `{code.role.kind}` for `{file}`."
                raise LabError(self._path, line, f"{cause} Is a `##` heading missing?")
            changed_files.add(file)
            if not code.role.is_diff:
                project[file], file_lines[file] = code.block.text, line
            elif file in project:
                name = f"`{file}` in {base_name}"
                project[file] = apply_diff(self._path, code.block, project[file], name)
                file_lines.pop(file, None)
            else:
                advice = (
                    format_suggestion(file, project) or " Give a new file whole, not as a diff."
                )
                raise LabError(self._path, line, f"There is no `{file}` in {base_name}.{advice}")
        try:
            validate_project(project)
        except ProjectError as error:
            line = file_lines.get(error.path, blocks[0].block.line)
            raise LabError(self._path, line, str(error)) from None
        return ProjectBlock(project, blocks[0].block.line, file_lines)


def _group_mistakes(blocks: Iterable[CodeBlock]) -> list[list[CodeBlock]]:
    """Blocks for different files, with no line between them, are one mistake."""
    groups: list[list[CodeBlock]] = []
    for code in blocks:
        group = groups[-1] if groups else []
        is_adjacent = group and group[-1].end_line + 1 == code.block.line
        if is_adjacent and all(other.role.file != code.role.file for other in group):
            group.append(code)
        else:
            groups.append([code])
    return groups
