from pathlib import Path

import pytest

from grade_workspace import FAILING_CODE, LAB, PASSING_CODE


@pytest.mark.parametrize(
    ("draft", "passed", "expected"),
    [
        (FAILING_CODE, PASSING_CODE, "passed"),
        (PASSING_CODE, FAILING_CODE, "passed"),
        ("x = 1", PASSING_CODE, "passed"),
        ("", PASSING_CODE, "passed"),
        (FAILING_CODE, "x = 6", "failed"),
        (FAILING_CODE, "crash", "undecided"),
        ("crash", PASSING_CODE, "passed"),
    ],
)
def test_the_better_of_the_draft_and_the_passed_code_is_graded(workspace, draft, passed, expected):
    workspace.pool.crashing = {"crash"}
    workspace.write_work("class/a.json", "Ada", draft, passed=passed)
    workspace.run_grade("class")
    assert workspace.read_columns("lab/two") == [(expected,)]
    assert workspace.read_page(1).count('<pre class="highlight"') == 1 + (
        draft not in ("", "x = 1")
    )


@pytest.mark.parametrize(("is_reachable", "expected"), [(True, "failed"), (False, "undecided")])
def test_a_failure_is_undecided_if_the_network_solution_fails(workspace, is_reachable, expected):
    lab = LAB.replace("## Free", "```python solution\nfetch()\n```\n## Free")
    Path("labs/lab.md").write_text(f"---\nnetwork: [example.org]\n---\n{lab}")
    workspace.pool.passing = {"fetch()"} if is_reachable else set()
    workspace.run_grade("late")
    assert workspace.read_columns("lab/two") == [(expected,)]
