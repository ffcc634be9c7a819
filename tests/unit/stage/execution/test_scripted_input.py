import pytest

from framelab.stage.execution.scripted_input import InputScript
from framelab.stage.platform.errors import classify_exception


def test_each_kind_of_question_takes_the_next_answer():
    echoed = []
    script = InputScript(["Ada", None, " YES", None], echoed.append)
    assert script.read_line("Name? ") == "Ada"
    assert script.read_answer("Age?") is None
    assert script.read_choice("Saved.", ["ok"]) == "ok"
    assert script.read_choice("Again?", ["yes", "no"]) == "yes"
    assert script.read_choice("Quit?", ["ok", "cancel"]) == "cancel"
    assert script.prompts == ["Name? ", "Age?", "Saved.", "Again?", "Quit?"]
    assert "".join(echoed) == "Name? Ada\nAge? \nSaved.\nAgain?  YES\nQuit? \n"


def test_an_answer_that_is_no_button_names_the_buttons():
    with pytest.raises(ValueError, match="'maybe', but its buttons are: yes, no"):
        InputScript(["maybe"]).read_choice("Again?", ["yes", "no"])


def test_the_end_of_the_answers_raises_once_and_then_aborts():
    aborts = []
    script = InputScript([], abort=aborts.append)
    with pytest.raises(
        EOFError, match=r"asked for input with 'Name\? ', but .* given no"
    ) as raised:
        script.read_line("Name? ")
    assert (classify_exception(raised.value)[0], aborts) == ("input-unavailable", [])
    with pytest.raises(EOFError):
        script.read_answer("Age?")
    assert aborts == [raised.value]
