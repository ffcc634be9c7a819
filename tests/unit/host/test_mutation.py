import ast
import json
from types import SimpleNamespace

import pytest

from framelab.builder.course import load_course
from framelab.headless.outcome import Failure, Outcome, Verdict
from framelab.headless.validation import validate_lab
from framelab.mutation import probe
from framelab.mutation.analysis import create_jobs, run_job
from framelab.mutation.behavior import BehaviorComparator, find_inputs, find_keys
from framelab.mutation.mutants import MAX_LOOP_ITERATIONS, add_loop_guards, generate_mutants

LAB = """\
# Lab
```python starter
x = 1
```
```python solution
x = 2
```
```python check
assert run()["x"] == 2
```
"""


def generate_sources(solution):
    return [mutant.source for mutant in generate_mutants(solution, "", is_inherited=False)]


def create_outcome(passed=False, message=""):
    return Outcome(verdict=Verdict("passed" if passed else "failed", message))


@pytest.mark.parametrize(
    ("solution", "expected"),
    [
        ("x += y", ["x -= y"]),
        ("é = (a)-(b)", ["é = (a)+(b)"]),
        ("x = (a  # a + b\n  + b)", ["x = (a  # a + b\n  - b)"]),
        ("x = -a * b", ["x = a * b"]),
        ("x = not a", ["x = a"]),
        ("x = a < b >= c", ["x = a > b >= c", "x = a < b <= c"]),
        ("x = a is not b", ["x = a is b"]),
        ("x = a in b", ["x = a not in b"]),
        ("x = True", ["x = False"]),
        ("x = 5", ["x = 10", "x = 2"]),
        ("x = .5", ["x = 1.0", "x = 0.25"]),
        ("x = 0", ["x = 10"]),
        ("f'é{a == b:.1f}'", ["f'é{a != b:.1f}'"]),
        ("@d\ndef f(): 'Docstring.'", []),
    ],
)
def test_statement_is_deleted_and_each_operator_and_number_is_mutated(solution, expected):
    assert generate_sources(solution) == ["pass", *expected]


def test_elif_is_deleted_without_its_if():
    assert "if a:\n    b\nelse: pass" in generate_sources("if a:\n    b\nelif c:\n    d")


def test_mutant_that_does_not_compile_or_equals_the_solution_is_dropped():
    solution = "def f():\n    x = y\n    def g():\n        nonlocal x\n        pass"
    mutants = generate_mutants(solution, "", is_inherited=False)
    assert [mutant.line for mutant in mutants] == [1, 3, 4]
    assert generate_sources("x = (") == []


def test_changed_and_inherited_lines_are_mutated_separately():
    def describe_mutants(is_inherited):
        mutants = generate_mutants("a()\nb(-c)\nd()", "a()\nd()", is_inherited=is_inherited)
        return [(mutant.line, mutant.description) for mutant in mutants]

    assert describe_mutants(False) == [(2, "deleted `b(-c)`"), (2, "`b(-c)` -> `b(c)`")]
    assert describe_mutants(True) == [(1, "deleted `a()`"), (3, "deleted `d()`")]


def test_loop_guard_stops_an_infinite_loop():
    namespace = {}
    with pytest.raises(StopIteration):
        exec(add_loop_guards("count = 0\nwhile(True): count += 1"), namespace)
    assert namespace["count"] == MAX_LOOP_ITERATIONS - 1


def test_loop_guard_counts_each_entry_separately():
    source = f"""\
total = 0
for _ in range(3):
    remaining = {MAX_LOOP_ITERATIONS // 2}
    while remaining := remaining - 1:
        total += 1
    else:
        total += 1
"""
    namespace = {}
    exec(add_loop_guards(source), namespace)
    assert namespace["total"] == 3 * (MAX_LOOP_ITERATIONS // 2)


def test_keys_come_from_the_literals_of_a_program_that_handles_keys():
    literals = '["ArrowUp", "Space", " ", "KeyW", "p", "red", ":"]'
    assert find_keys(f'listen("keydown", {literals})') == ["ArrowUp", " ", "w", "p", "q"]
    assert find_keys(literals) == []


def test_probe_is_valid_for_the_stage():
    with open(probe.__file__, encoding="utf-8") as file:
        assert ast.parse(file.read(), feature_version=(3, 14)).body


def create_comparator(*reports):
    """The first two of `reports` are the solution's."""
    messages = (probe.REPORT_PREFIX + json.dumps(report) + " Suffix." for report in reports)
    return BehaviorComparator(
        lambda *_: create_outcome(message=next(messages)), {"main.py": "pass"}
    )


@pytest.mark.parametrize(
    ("report", "expected"),
    [
        ([("early", 1), ("unstable", 7), ("late", 4)], None),
        ([("early", 1), ("unstable", 2), ("late", 5)], "differs late"),
        ([("NameError", probe.ERROR_CHECKSUM)], "stops the comparison: NameError"),
    ],
)
def test_comparison_uses_only_reproducible_checkpoints(report, expected):
    baselines = [[("early", 1), ("unstable", checksum), ("late", 4)] for checksum in (2, 3)]
    assert create_comparator(*baselines, report).find_difference({"main.py": "pass"}) == expected


def test_mutant_is_not_equivalent_if_the_solution_cannot_be_probed():
    report = [("NameError", probe.ERROR_CHECKSUM)]
    assert "not compared" in create_comparator(report, report).find_difference({"main.py": "pass"})


def create_runner(outcomes, path="main.py"):
    """`outcomes` is by the source of `path`. Any other source fails the check."""
    return SimpleNamespace(
        run_frames=lambda *_, **options: Outcome(),
        run_check=lambda _slug, project, *_: outcomes.get(project[path].strip(), create_outcome()),
    )


def test_mutant_without_a_verdict_is_listed_and_not_killed(write_labs):
    (job,) = create_jobs(load_course(write_labs({"lab.md": LAB})).labs, changed_only=True)
    outcomes = {
        "x = 2": create_outcome(passed=True),
        "pass": Outcome(verdict=Verdict("check-error", "", {"detail": "KeyError"})),
        "x = 4": Outcome.from_failure(Failure.BROWSER_CRASHED, "Crashed."),
    }
    result = run_job(create_runner(outcomes), job)
    assert (result.diagnostics, result.mutant_count, result.equivalent_count) == ([], 3, 0)
    assert [(survivor.line, survivor.description) for survivor in result.survivors] == [
        (6, "deleted `x = 2` (crashes the check: KeyError)"),
        (6, "`x = 2` -> `x = 4` (undecided: Crashed.)"),
    ]


def test_solution_that_fails_its_check_is_an_error_and_is_not_mutated(write_labs):
    (job,) = create_jobs(load_course(write_labs({"lab.md": LAB})).labs, changed_only=True)
    result = run_job(create_runner({}), job)
    assert result.mutant_count == 0
    assert [diagnostic.severity for diagnostic in result.diagnostics] == ["error"]


def test_starter_without_a_verdict_does_not_count_as_failing(write_labs):
    (lab,) = load_course(write_labs({"lab.md": LAB})).labs
    outcomes = {
        "x = 2": create_outcome(passed=True),
        "x = 1": Outcome.from_failure(Failure.BROWSER_CRASHED, "Crashed."),
    }
    (diagnostic,) = validate_lab(create_runner(outcomes), lab)
    assert diagnostic.severity == "error"
    assert diagnostic.message == "The check gave no verdict on the starter. Crashed."


@pytest.mark.parametrize(
    ("solution_block", "expected_location"),
    [
        ("```python solution ship.py\nx = 2\n```", (9, "")),
        ("```diff solution ship.py\n-x = 1\n+x = 2\n```", (8, " on line 1")),
    ],
)
def test_a_module_is_mutated_and_its_survivor_names_the_file(
    write_labs, solution_block, expected_location
):
    starter = "```python starter\nimport ship\n```\n```python starter ship.py\nx = 1\n```"
    text = f"# Lab\n{starter}\n{solution_block}\n```python check\nassert run()\n```"
    (job,) = create_jobs(load_course(write_labs({"lab.md": text})).labs, changed_only=True)
    outcomes = {
        "x = 2": create_outcome(passed=True),
        "x = 4": Outcome.from_failure(Failure.BROWSER_CRASHED, "Crashed."),
    }
    [survivor] = run_job(create_runner(outcomes, "ship.py"), job).survivors
    line, phrase = expected_location
    location = f"{phrase} of ship.py" if phrase else " in ship.py"
    assert survivor.line == line
    assert survivor.description == f"`x = 2` -> `x = 4`{location} (undecided: Crashed.)"


def test_keys_come_from_every_file_and_from_turtle_and_tkinter_names():
    sources = ('screen.onkey(jump, KEY)\nroot.bind("<KeyPress-Left>", f)', 'KEY = "space"')
    assert find_keys(*sources) == ["ArrowLeft", " ", "q"]


def test_inputs_are_the_first_literal_ones_of_the_check():
    assert find_inputs("run(inputs=[name])\nrun(inputs=['Ada', 3])") == ["Ada", 3]
    assert find_inputs("run()") == []
