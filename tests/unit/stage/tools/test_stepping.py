from sys import monitoring

import pytest

from debugger_oracle import PROGRAMS, get_integer_variables, record_session
from framelab.stage.canvas.inlining import compile_program
from framelab.stage.tools.stepping import TOOL_ID, Stepper

SEEDS = range(40)


@pytest.fixture(autouse=True)
def _free_tool_id():
    yield
    monitoring.free_tool_id(TOOL_ID)


def replay_session(source, breakpoints, commands):
    """Each command is (breakpoints, action). Returns the (line, variables) of each pause."""
    pauses = []
    remaining_commands = iter(commands)

    def pause_at_frame(frame):
        pauses.append((frame.f_lineno, get_integer_variables(frame)))
        lines, action = next(remaining_commands, ([], "continue"))
        stepper.set_breakpoints({"main.py": lines})
        stepper.set_action(action, frame)

    stepper = Stepper({"main.py": source}, pause_at_frame)
    stepper.set_breakpoints({"main.py": breakpoints})
    code = compile_program(source)
    stepper.add_code(code)
    exec(code, {"print": id})
    return pauses


@pytest.mark.parametrize("source", PROGRAMS.values(), ids=PROGRAMS)
def test_random_commands_pause_where_bdb_pauses(source):
    pause_count = 0
    for seed in SEEDS:
        breakpoints, pauses = record_session(source, seed)
        commands = [(pause.breakpoints, pause.action) for pause in pauses]
        expected = [(pause.line, pause.variables) for pause in pauses]
        assert replay_session(source, breakpoints, commands) == expected, f"seed {seed}"
        pause_count += len(pauses)
    assert pause_count > 3 * len(SEEDS)


def test_next_line_runs_a_whole_comprehension():
    source = "squares = [n * n for n in range(9)]\nprint(squares)\n"
    assert replay_session(source, [1], [([1], "over")]) == [(1, {}), (2, {})]


def test_steps_cross_files_and_a_breakpoint_belongs_to_one_file():
    sources = {
        "main.py": "a = 1\nb = move(a)\nc = move(b)\n",
        "game/ship.py": "def move(x):\n    x += 1\n    return x\n",
    }
    actions = iter(["into", "over", "over", "continue", "continue", "continue"])
    pauses = []

    def pause_at_frame(frame):
        pauses.append((frame.f_code.co_filename, frame.f_lineno))
        stepper.set_action(next(actions), frame)

    stepper = Stepper(sources, pause_at_frame)
    stepper.set_breakpoints({"main.py": [2], "game/ship.py": [3], "deleted.py": [1]})
    namespace = {}
    for path in reversed(sources):
        code = compile_program(sources[path], path)
        stepper.add_code(code)
        exec(code, namespace)
    ship = "/lab/game/ship.py"
    assert pauses == [("main.py", 2), (ship, 2), (ship, 3), ("main.py", 3), (ship, 3)]
