import sys
from contextlib import closing
from types import ModuleType

import pytest

from framelab.stage.canvas.inlining import compile_program
from framelab.stage.tools.read_monitor import ReadMonitor
from framelab.stage.tools.tweaks import apply_tweak

SOURCES = {
    "game_settings.py": "SPEED = 3\nSIZE = 4\nWIDTH = 5\nGAP = 6\nLIVES = 7\n",
    "game_ship.py": """\
from game_settings import SPEED, GAP as SPACING
def move():
    return SPEED + 10, SPACING
def measure():
    return 20
""",
    "main.py": """\
import game_settings
from game_ship import move, measure as get_size
half = game_settings.WIDTH / 2
size = get_size()
def frame(now):
    global seen
    game_settings.LIVES -= 0
    seen = (*move(), game_settings.SIZE, game_settings.WIDTH, game_ship.measure())
    requestAnimationFrame(frame)
import game_ship
""",
}


@pytest.fixture
def program(monkeypatch):
    """The code and the globals of each file, after one frame."""
    codes, namespaces = {}, {}
    for path, source in SOURCES.items():
        module = ModuleType(path.removesuffix(".py"))
        monkeypatch.setitem(sys.modules, module.__name__, module)
        module.requestAnimationFrame = id
        codes[path], namespaces[path] = compile_program(source, path), vars(module)
        exec(codes[path], vars(module))
    namespaces["main.py"]["frame"](0)
    return codes, namespaces


@pytest.mark.parametrize(
    ("path", "old", "new", "expected"),
    [
        ("game_ship.py", "10", "30", (33, 6, 4, 5, 20)),
        ("game_settings.py", "3", "8", (18, 6, 4, 5, 20)),
        ("game_settings.py", "4", "9", (13, 6, 9, 5, 20)),
    ],
)
def test_a_number_in_a_module_changes_in_the_next_frame(program, path, old, new, expected):
    codes, namespaces = program
    tweak = apply_tweak(SOURCES, namespaces, path, SOURCES[path].replace(old, new))
    with closing(ReadMonitor((codes | {path: tweak.code}).values(), tweak.reads)) as monitor:
        assert not monitor.has_read_all()
        namespaces["main.py"]["frame"](0)
        assert monitor.has_read_all()
    assert namespaces["main.py"]["seen"] == expected


@pytest.mark.parametrize(
    ("path", "old"),
    [
        pytest.param("game_settings.py", "5", id="read during initialization"),
        pytest.param("game_settings.py", "6", id="imported under another name"),
        pytest.param("game_settings.py", "7", id="assigned by another file"),
        pytest.param("game_ship.py", "20", id="called under another name"),
    ],
)
def test_a_number_that_another_file_has_used_needs_a_new_run(program, path, old):
    assert apply_tweak(SOURCES, program[1], path, SOURCES[path].replace(old, "1")) is None


def test_a_module_that_is_not_imported_needs_a_new_run(program):
    assert apply_tweak({**SOURCES, "late.py": "A = 1"}, program[1], "late.py", "A = 2") is None
