"""The rules for paths and sizes, on the fixture that is shared with the TypeScript tests."""

import json
from pathlib import Path

import pytest

from framelab.core import project_rules
from framelab.core.project_rules import (
    ProjectError,
    normalize_path,
    validate_paths,
    validate_project,
    validate_sizes,
)

FIXTURE = json.loads((Path(__file__).parents[2] / "fixtures/project-paths.json").read_bytes())


def capture_error(validate, value):
    with pytest.raises(ProjectError) as raised:
        validate(value)
    assert f"`{raised.value.path}`" in str(raised.value)
    return raised.value


def test_the_limits_are_the_shared_ones():
    assert FIXTURE["limits"] == {
        "fileCount": project_rules.MAX_FILE_COUNT,
        "fileBytes": project_rules.MAX_FILE_BYTES,
        "projectBytes": project_rules.MAX_PROJECT_BYTES,
        "pathBytes": project_rules.MAX_PATH_BYTES,
    }


def test_a_valid_path_is_normalized():
    assert {path: normalize_path(path) for path in FIXTURE["valid"]} == FIXTURE["valid"]


def test_an_invalid_path_gives_its_error_code():
    actual = {path: capture_error(normalize_path, path).code for path in FIXTURE["invalid"]}
    assert actual == FIXTURE["invalid"]


def test_only_paths_that_a_file_system_cannot_hold_together_conflict():
    for paths in FIXTURE["compatible"]:
        validate_paths(paths)
    for paths in FIXTURE["conflicting"]:
        assert capture_error(validate_paths, paths).code == "path-conflict"


@pytest.mark.parametrize(
    ("sizes", "extra_size", "expected_code"),
    [
        ([0] * 200, 0, "too-many-files"),
        ([10_000_000], 10_000_001, "file-too-large"),
        ([10_000_000] * 5, 1, "project-too-large"),
    ],
)
def test_a_limit_is_inclusive_and_names_the_file_past_it(sizes, extra_size, expected_code):
    files = {str(index): size for index, size in enumerate(sizes)}
    validate_sizes(files)
    error = capture_error(validate_sizes, files | {"extra": extra_size})
    assert (error.code, error.path) == (expected_code, "extra")


def test_text_is_measured_in_utf8():
    validate_project({"main.py": "é" * 5_000_000, "a.txt": "\ud800"})
    assert capture_error(validate_project, {"main.py": "é" * 5_000_001}).code == "file-too-large"
