"""Answers `input()` and dialogs on the virtual clock, where there is no user to do so."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence

from framelab.core.i18n import gettext, ngettext
from framelab.stage.platform.errors import tag_exception


class InputScript:
    def __init__(
        self,
        answers: Iterable[str | None],
        echo: Callable[[str], None] = lambda _: None,
        abort: Callable[[EOFError], None] = lambda _: None,
    ) -> None:
        """An answer of None cancels a dialog. `echo` receives each prompt, with its answer.

        `abort` is called if the program catches the end of its input and asks again, as a loop
        that validates an answer would do forever.
        """
        self._answers = deque(answers)
        self._answer_count = len(self._answers)
        self._echo, self._abort = echo, abort
        self._exhaustion_error: EOFError | None = None
        self.prompts: list[str] = []

    def replace_answers(self, answers: Iterable[str]) -> None:
        """Start again with `answers`, and with no prompts."""
        self._answers = deque(answers)
        self._answer_count = len(self._answers)
        self._exhaustion_error = None
        self.prompts.clear()

    def read_line(self, prompt: str) -> str:
        """Answer `input()`, for which None is the end of the input."""
        answer = self._pop_answer(prompt, "")
        if answer is None:
            raise EOFError("EOF when reading a line")
        return answer

    def read_answer(self, prompt: str) -> str | None:
        """Answer a dialog that has a text field. None is its Cancel button."""
        return self._pop_answer(prompt, " ")

    def read_choice(self, prompt: str, choices: Sequence[str]) -> str:
        """Answer a message box whose buttons are `choices`. A single button uses no answer."""
        if len(choices) == 1:
            self.prompts.append(prompt)
            self._echo(f"{prompt}\n")
            return choices[0]
        answer = self._pop_answer(prompt, " ")
        choice = "cancel" if answer is None else answer.strip().lower()
        if choice in choices:
            return choice
        message = gettext(
            "The answer to {prompt} is {answer}, but its buttons are: {buttons}",
            prompt=repr(prompt),
            answer=repr(choice),
            buttons=", ".join(choices),
        )
        raise tag_exception(ValueError(message), "input-invalid")

    def _pop_answer(self, prompt: str, separator: str) -> str | None:
        self.prompts.append(prompt)
        if not self._answers:
            if self._exhaustion_error:
                self._abort(self._exhaustion_error)
            self._exhaustion_error = EOFError(self._format_exhaustion(prompt))
            raise tag_exception(self._exhaustion_error, "input-unavailable")
        answer = self._answers.popleft()
        self._echo(f"{prompt}{separator}{answer or ''}\n")
        return answer

    def _format_exhaustion(self, prompt: str) -> str:
        count = self._answer_count
        if prompt and count:
            return ngettext(
                "The program asked for input with {prompt}, but the only answer of this run was "
                "already used",
                "The program asked for input with {prompt}, but all {count} answers of this run "
                "were already used",
                count,
                prompt=repr(prompt),
            )
        if prompt:
            return gettext(
                "The program asked for input with {prompt}, but this run was given no answers",
                prompt=repr(prompt),
            )
        if count:
            return ngettext(
                "The program asked for input, but the only answer of this run was already used",
                "The program asked for input, but all {count} answers of this run were already "
                "used",
                count,
            )
        return gettext("The program asked for input, but this run was given no answers")


_script: InputScript | None = None


def get_script() -> InputScript | None:
    """Return the script of the current run, or None if a user answers."""
    return _script


def set_script(script: InputScript | None) -> None:
    global _script
    _script = script
