"""`framelab check` of cells. A comment `!text` marks an expected message's line."""

import re

from framelab.builder.course import load_course
from framelab.headless.pool import RunnerPool
from framelab.headless.validation import validate_lab
from pages.cells import format_cells

STEPS = [
    format_cells(
        "import random, time\nname = input('Name? ')\ntime.sleep(20)",
        "age = int(input('Age? '))\nsecret = random.randint(1, 100)",
        "while int(input('Guess? ')) != secret:\n    pass",
        "first, second = input('Two words? ').split()",
        "broken age + name",
        "broken int(input('A number? '))",
        "while True:\n    time.sleep(1)",
    ),
    format_cells(
        "def invert(x):\n    return 1 / x  # !fails: ZeroDivisionError",
        "result = invert(0)",
        "print(result)",
        "broken # !^raises no error\nprint('fine')",
        "print(1 +)  # !fails: SyntaxError",
    ),
    format_cells(
        "# !^no sample answer\n{'France': 'Paris'}[input('Country? ')]",
        "input() + 1  # !fails: TypeError",
    ),
    format_cells("# !^does not end\nimport time\nwhile True:\n    time.sleep(9)", "1"),
]
LAB = "# Cells\n\n" + "\n".join(f"## Step {index}\n\n{each}" for index, each in enumerate(STEPS))


def test_each_cell_is_run_and_each_fault_is_reported_at_its_line(write_labs):
    course = load_course(write_labs({"cells.md": LAB}))
    [diagnostics] = RunnerPool(course).map(validate_lab, course.labs, 1)
    # `!^` marks the line above, which is the fence.
    expected = [
        (number - len(match[1]), match[2])
        for number, line in enumerate(LAB.splitlines(), 1)
        if (match := re.search(r"# !(\^?)(.*)", line))
    ]
    assert [each.line for each in diagnostics] == [line for line, _ in expected], diagnostics
    for diagnostic, (_, text) in zip(diagnostics, expected, strict=True):
        assert text in diagnostic.message
        assert diagnostic.severity == ("note" if "sample" in text else "error")
