import linecache
import sys

import pytest

from framelab.stage.execution.code_cache import load_code
from framelab.stage.platform import student_code
from framelab.stage.platform.student_code import find_student_location, register_sources

SHIP = "def locate():\n    return call()\n"


@pytest.fixture(autouse=True)
def _register_project():
    register_sources({"main.py": "", "game/ship.py": SHIP})
    yield
    register_sources({"main.py": ""})


def test_the_location_is_the_innermost_frame_in_a_file_of_the_project():
    namespace = {"find": lambda: find_student_location(sys._getframe())}
    exec(load_code("def call():\n    return find()\n", "lab_file.py"), namespace)
    exec(load_code(SHIP, "game/ship.py"), namespace)
    exec(load_code("\n\nlocations = locate(), call()", "main.py"), namespace)
    assert namespace["locations"] == (("game/ship.py", 2), ("main.py", 3))
    assert namespace["find"]() is None


def test_tracebacks_get_the_current_text_of_each_file():
    register_sources({"main.py": "", "a.py": "x = '\f\u2028'\r\ny = 2"})
    assert linecache.getline("/lab/a.py", 2).strip() == "y = 2"
    assert linecache.getlines("/lab/game/ship.py") == []


def test_only_the_script_may_await_at_its_top_level():
    assert load_code("await x", "main.py")
    with pytest.raises(SyntaxError):
        load_code("await x", "game/ship.py")


def test_unchanged_text_is_not_compiled_again_but_still_warns(monkeypatch):
    source = "same = x is 1"
    with pytest.warns(SyntaxWarning):
        first = load_code(source, "game/ship.py")
    with monkeypatch.context() as patch, pytest.warns(SyntaxWarning):
        patch.setattr(student_code, "compile", None, raising=False)
        second = load_code(source, "game/ship.py")
    assert first == second
    assert first is not second
    assert load_code("same = x == 1", "game/ship.py") != first
