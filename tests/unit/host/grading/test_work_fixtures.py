"""The Python reader of work files, on the fixtures that it shares with the TypeScript reader."""

import json
from base64 import b64encode
from dataclasses import asdict
from pathlib import Path

import pytest

from framelab.core.work_file import MAX_WORK_BYTES
from framelab.grading.work_parser import WorkFileError, parse_work_file

FIXTURES = Path(__file__).parents[3] / "fixtures/work-files"
EXPECTED = json.loads((FIXTURES / "expected.json").read_bytes())


def list_fixtures(directory_name):
    return sorted(f"{directory_name}/{path.name}" for path in (FIXTURES / directory_name).iterdir())


def omit_absent_fields(pairs):
    return {name: value for name, value in pairs if value is not None}


def test_every_fixture_has_an_expected_result():
    assert {*list_fixtures("valid"), *list_fixtures("invalid")} == EXPECTED["files"].keys()


def test_the_size_limit_is_the_shared_one():
    assert EXPECTED["maxBytes"] == MAX_WORK_BYTES


@pytest.mark.parametrize("name", list_fixtures("valid"))
def test_a_valid_file_gives_the_expected_fields(name):
    work_file = parse_work_file((FIXTURES / name).read_bytes())
    steps = {
        f"{slug}/{step_id}": asdict(step, dict_factory=omit_absent_fields)
        for slug, lab in work_file.labs.items()
        for step_id, step in (lab.untouched | lab.steps).items()
    }
    actual = {"student": work_file.student, "exported": work_file.exported, "steps": steps}
    actual["assets"] = {key: b64encode(data).decode() for key, data in work_file.assets.items()}
    assert actual == {"exported": "", "assets": {}} | EXPECTED["files"][name]


@pytest.mark.parametrize("name", list_fixtures("invalid"))
def test_an_invalid_file_gives_the_expected_error(name):
    with pytest.raises(WorkFileError) as raised:
        parse_work_file((FIXTURES / name).read_bytes())
    actual = {"error": raised.value.code, "path": raised.value.field_path}
    assert actual == {"path": ""} | EXPECTED["files"][name]
