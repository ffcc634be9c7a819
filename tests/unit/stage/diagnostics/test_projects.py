"""Diagnostics for programs of several files, which are imported with the stage's file names."""

import builtins
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType

import pytest

from framelab.stage.diagnostics import (
    EndlessLoopDetector,
    create_hint,
    create_project_context,
    explain_error,
    lint_program,
)
from framelab.stage.platform.student_code import SourceLocation, get_code_filename, get_module_name


class ProjectRun:
    """A project's modules shadow the library's for the project only, as on the stage."""

    def __init__(self, sources, monkeypatch):
        self.sources, self.monkeypatch = sources, monkeypatch
        self.modules = {}
        self.paths = {get_module_name(path): path for path in sources}
        self.builtins = vars(builtins) | {"__import__": self.import_module}

    def import_module(self, name, namespace=None, _locals=None, names=(), level=0):
        is_own = name in self.paths and name not in sys.builtin_module_names
        if is_own and name not in self.modules:
            self.modules[name] = module = ModuleType(name)
            module.__builtins__ = self.builtins
            if name not in sys.stdlib_module_names and name != "__main__":
                module.__spec__ = ModuleSpec(name, None)
                self.monkeypatch.setitem(sys.modules, name, module)
            path = self.paths[name]
            exec(compile(self.sources[path], get_code_filename(path), "exec"), vars(module))
        if not is_own and (parent := name.rpartition(".")[0]) in self.paths:
            self.import_module(parent)
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
        return self.modules[name] if is_own else __import__(name, namespace, None, names, level)

    def run(self):
        self.import_module("__main__")
        return self

    def create_context(self):
        namespaces = {self.paths[name]: vars(module) for name, module in self.modules.items()}
        return create_project_context(self.sources, namespaces.get, [], [])

    def explain_failure(self):
        with pytest.raises(Exception) as caught:
            self.run()
        return explain_error(caught.value, self.create_context())

    def lint(self):
        files = self.run().create_context().files.values()
        return [hint for file in files for hint in lint_program(file)]


@pytest.fixture
def create_project(create_program, monkeypatch):
    """create_project("import ship", ship="...") has the files main.py and ship.py."""
    monkeypatch.setattr("framelab.stage.diagnostics.lint._clean_sources", {})

    def create_run(main, **modules):
        sources = {f"{name}.py": source for name, source in modules.items()}
        return ProjectRun({**sources, "main.py": main}, monkeypatch)

    return create_run


SHIP = "class Ship:\n    def move(self, dx):\n        pass\ndef launch():\n    pass\n"

# The text of main.py; the other modules; the error's location; part of the advice.
FAILURES = [
    ("import ship\nship.go()", {"ship": "def go():\n\n    [].push(1)"}, "ship.py:3", ".append"),
    ("\nimport ship", {"ship": "x = 1\nx = 2\nif x\n    pass"}, "ship.py:3", "colon"),
    ("import shipp", {"ship": ""}, "main.py:1", "your project has `ship`"),
    ("import Ship", {"ship": ""}, "main.py:1", "your project has `ship`"),
    ("import ship.py", {"ship": ""}, "main.py:1", "Leave out the `.py`"),
    ("import ship.Ship", {"ship": SHIP}, "main.py:1", "`from ship import Ship`"),
    ("import ship", {"game/ship": ""}, "main.py:1", "`from game import ship`"),
    ("import my_ship", {"my-ship": ""}, "main.py:1", "Rename it to `my_ship.py`"),
    ("from . import ship", {"ship": ""}, "main.py:1", "no dot before it"),
    ("from ship import Shipp", {"ship": SHIP}, "main.py:1", "`from ship import Ship`"),
    ("ship.launch()", {"ship": SHIP}, "main.py:1", "add `import ship`"),
    ("launch()", {"ship": SHIP}, "main.py:1", "`from ship import launch`"),
    ("import ship\nlaunch()", {"ship": SHIP}, "main.py:2", "write `ship.launch`"),
    ("ctx = 1\nimport ship", {"ship": "ctx"}, "ship.py:1", "each file has its own names"),
    ("import ship\nship.Ship().move()", {"ship": SHIP}, "main.py:2", "`move(dx)`"),
    ("import ship\nship.Ship().fuel", {"ship": SHIP}, "main.py:2", "Set it in `__init__`"),
    ("import a", {"a": "import b\nx = 1", "b": "from a import x"}, "b.py:1", "import each other"),
    ("import a", {"a": "import b\nx = 1", "b": "import a\na.x"}, "b.py:2", "import each other"),
    (
        "import random\nrandom.randint(1, 2)",
        {"random": ""},
        "main.py:2",
        "`random.py` has the same",
    ),
    ("from random import choice", {"random": ""}, "main.py:1", "`random.py` has the same"),
    ("from random import *\nchoice([1])", {"random": ""}, "main.py:2", "`random.py` has the same"),
    ("import json.tool", {"json": ""}, "main.py:1", "`json.py` has the same"),
    ("import time\ntime.tick()", {"time": "def tick(): pass"}, "main.py:2", "so it is not used"),
    ("import queue\nqueue.pussh()", {"queue": "def push(): pass"}, "main.py:2", "`queue.push`"),
]


@pytest.mark.parametrize(("main", "modules", "expected_location", "expected_advice"), FAILURES)
def test_an_error_has_its_file_line_and_advice(
    create_project, main, modules, expected_location, expected_advice
):
    problem = create_project(main, **modules).explain_failure()
    assert f"{problem.file}:{problem.line}" == expected_location
    assert (problem.frames[-1].file, problem.frames[-1].line) == (problem.file, problem.line)
    assert expected_advice in problem.advice


def test_a_module_without_its_extension_is_named(create_project, tmp_path):
    (tmp_path / "ship.txt").touch()
    assert "`ship.txt` to `ship.py`" in create_project("import ship").explain_failure().advice


def test_a_mistyped_file_name_gets_the_projects_file(create_project, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "Levels.txt").touch()
    advice = create_project("open('data/level.txt')").explain_failure().advice
    assert '`"data/Levels.txt"`' in advice


LOOP = "from js import requestAnimationFrame\ndef frame(t):\n    requestAnimationFrame(frame)\n"
START = "import game\nfrom js import requestAnimationFrame\n"
LATE_RANDOM = "import random\ndef roll():\n    return random.randint(1, 6)"
HINTS = [
    ("import ship", {"ship": "x = 1\nx == 2"}, "no-effect-statement ship.py:2"),
    ("import ship\nship.launch", {"ship": SHIP}, "no-effect-statement main.py:2"),
    ("import game", {"game": LOOP}, "unstarted-callback game.py:2"),
    (START + "requestAnimationFrame(game.frame(0))", {"game": LOOP}, "invoked-callback main.py:3"),
    ("import dice", {"dice": "\n" + LATE_RANDOM, "random": ""}, "shadowed-module dice.py:2"),
    ("import random", {"random": "\nimport random"}, "shadowed-module random.py:2"),
    ("import time\nlambda: time.tick()", {"time": "def tick(): pass"}, "ignored-module main.py:1"),
]
CORRECT_PROJECTS = [
    (START + "requestAnimationFrame(game.frame)", {"game": LOOP}),
    ("import queue\nqueue.push()", {"queue": "def push(): pass"}),
    ("print", {"random": ""}),
    ("import time\ntime.time()", {"time": "def tick(): pass"}),
    (
        "import keys\nif 'left' in keys.held: pass",
        {"keys": "held = set()\ndef press(event):\n    held.add(event.key.lower())"},
    ),
]


@pytest.mark.parametrize(("main", "modules", "expected"), HINTS)
def test_a_lint_hint_has_its_file_and_line(create_project, main, modules, expected):
    [hint] = create_project(main, **modules).lint()
    assert f"{hint.code} {hint.file}:{hint.line}" == expected
    assert hint.frames[0].file == hint.file


@pytest.mark.parametrize(("main", "modules"), CORRECT_PROJECTS)
def test_a_correct_project_gets_no_hint(create_project, main, modules):
    assert create_project(main, **modules).lint() == []


def test_a_module_is_linted_again_once_it_changes(create_project):
    assert create_project("import ship", ship="x = 1").lint() == []
    for _ in range(2):
        assert len(create_project("import ship", ship="x = 1\nx == 2").lint()) == 1


@pytest.mark.parametrize("location", [None, SourceLocation("ship.py", 2)])
def test_a_warning_is_located_in_its_module(create_project, location):
    context = create_project("import ship", ship="\nctx.font = 'big'").create_context()
    hint = create_hint("ignored-value", location, context, name="font", value="big")
    assert (hint.file, hint.line, hint.frames[0].source) == ("ship.py", 2, "ctx.font = 'big'")


class SamplingFinished(BaseException):
    pass


def sample_loop(project):
    """Return the first endless-loop hint, or None after a fixed number of trace events."""
    detector, hints = EndlessLoopDetector(project.create_context()), []
    events = iter(range(900, -1, -1))

    def trace(frame, _event, _argument):
        if (remaining := next(events)) % 61 == 0:
            hints.append(detector.inspect_stack(frame))
        if any(hints) or not remaining:
            raise SamplingFinished
        return trace

    previous_trace = sys.gettrace()
    sys.settrace(trace)
    try:
        with pytest.raises(SamplingFinished):
            project.run()
    finally:
        sys.settrace(previous_trace)
    return hints[-1]


COUNTER = "count = 0\ndef step():\n    global count\n    count += 1\n"


@pytest.mark.parametrize(
    ("main", "game", "expected_location"),
    [
        ("import game\ngame.spin()", "def spin():\n\n    while True:\n        pass", "game.py:3"),
        ("import game\nwhile True:\n    game.step()", COUNTER, "main.py:2"),
        ("import game\nwhile game.count < 9999:\n    game.step()", COUNTER, None),
        (
            "import game\nfrom game import step as go\nwhile game.count < 9999:\n    go()",
            COUNTER,
            None,
        ),
        ("import game\nwhile True:\n    game.nap()", "import time\ndef nap(): time.sleep(0)", None),
    ],
)
def test_a_loop_is_judged_with_the_functions_of_other_files(
    create_project, main, game, expected_location
):
    hint = sample_loop(create_project(main, game=game))
    assert (hint and f"{hint.file}:{hint.line}") == expected_location
