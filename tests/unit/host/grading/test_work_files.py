import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from framelab.grading import sources
from framelab.grading.snapshot import Snapshot
from framelab.grading.work import read_works

WORK = {
    "format": "framelab-work",
    "version": 1,
    "student": " Zoë\n",
    "labs": {"a": {"steps": {"one": {"code": "x = 1", "passed": True}}}},
}


def read_work(path):
    [work] = read_works([path], pytest.fail)
    return work


def test_a_work_file_gives_its_name_and_code_even_with_a_bom(write_labs):
    work = read_work(write_labs({"w.json": "\ufeff" + json.dumps(WORK)}) / "w.json")
    assert (work.student, work.read_error) == ("Zoë", "")
    assert work.drafts == {("a", "one"): Snapshot("x = 1")}


@pytest.mark.parametrize(
    ("text", "read_error"),
    [
        (json.dumps(WORK)[:-9], "cut short"),
        ("", "cut short"),
        ("[" * 100_000, "damaged"),
        ("[]", "not a file that Framelab exported"),
        (json.dumps({**WORK, "version": 3}), "newer Framelab"),
        (json.dumps(WORK).replace('"x = 1"', "7"), "at labs/a/steps/one/code"),
        (b"\xff\xfe", "UTF-8"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_corrupt_file_has_a_read_error_and_is_named_after_itself(write_labs, text, read_error):
    work = read_work(write_labs({"sam.framelab.json": text}) / "sam.framelab.json")
    assert work.student == "sam" and read_error in work.read_error


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.integers(0, len(json.dumps(WORK))), st.binary(max_size=4))
def test_no_change_of_bytes_stops_the_grading(tmp_path_factory, offset, replacement):
    path, content = tmp_path_factory.getbasetemp() / "any.json", json.dumps(WORK).encode()
    path.write_bytes(content[:offset] + replacement + content[offset + 2 :])
    assert read_work(path).student


def test_a_lone_surrogate_and_unknown_fields_cause_no_read_error(write_labs):
    step = {"code": "# \ud83d", "passed": "# \udc00", "edited": "today", "shared": {"code": ""}}
    text = json.dumps(WORK | {"student": "Zo\ud83d", "labs": {"a": {"steps": {"one": step}}}})
    work = read_work(write_labs({"w.json": text}) / "w.json")
    assert (work.student, work.read_error) == ("Zo?", "")
    assert work.drafts["a", "one"].code == "# \ud83d"
    assert work.passed_versions["a", "one"].code == "# \udc00"


def test_the_size_limit_is_inclusive(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "MAX_WORK_BYTES", 5000)
    path = tmp_path / "w.json"
    path.write_text(json.dumps(WORK).ljust(5000))
    assert read_work(path).student == "Zoë"
    path.write_text(json.dumps(WORK).ljust(5000 + 1))
    assert "limit of 5,000 bytes" in read_work(path).read_error
