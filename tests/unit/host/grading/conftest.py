import shutil

import pytest

from framelab.cli import grade as grade_command
from grade_workspace import FAILING_CODE, RELEASED, Workspace


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    workspace = Workspace()
    monkeypatch.setattr(grade_command, "RunnerPool", lambda _: workspace.pool)
    workspace.write_work("late/Bo.framelab.json", "Bo", second=9)
    return workspace


@pytest.fixture
def graded(workspace):
    """Ada has passed, and Zoë has failed. Bo is late."""
    workspace.write_work("class/Ada.framelab.json", "Ada", second=1)
    workspace.write_work("class/Zoë.framelab.json", "Zoë", FAILING_CODE, second=2)
    workspace.run_grade("class")
    return workspace


@pytest.fixture
def released(workspace):
    """The output of Framelab 0.3, for a damaged file, two students named Sam, and Zoë."""
    shutil.copytree(RELEASED / "output", "grades")
    return workspace
