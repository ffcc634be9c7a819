"""site/tests/protocol/messages.test.ts tests the page's schemas on the same fixtures."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import get_args, get_type_hints

import pytest
from pydantic import ValidationError

from framelab.core.problem import Problem, StackFrame
from framelab.core.verdict import Verdict, VerdictCode
from framelab.headless.outcome import Outcome

FIXTURE_DIRECTORY = Path(__file__).parents[2] / "fixtures" / "protocol"
PROBLEMS = json.loads((FIXTURE_DIRECTORY / "problem.json").read_bytes())
VERDICTS = json.loads((FIXTURE_DIRECTORY / "verdict.json").read_bytes())


@pytest.mark.parametrize("name", PROBLEMS["valid"])
def test_a_valid_problem_round_trips(name):
    data = PROBLEMS["valid"][name]
    problem = Problem(**data | {"frames": [StackFrame(**frame) for frame in data["frames"]]})
    assert json.loads(json.dumps(asdict(problem))) == data
    assert Outcome.model_validate({"problems": [data]}).problems == [problem]


@pytest.mark.parametrize("name", VERDICTS["valid"])
def test_a_valid_verdict_round_trips(name):
    data = VERDICTS["valid"][name]
    verdict = Verdict(**data)
    assert json.loads(json.dumps(asdict(verdict))) == data
    assert Outcome.model_validate({"verdict": data}).verdict == verdict
    assert verdict.passed == (name == "a passed check")


@pytest.mark.parametrize("name", PROBLEMS["invalid"])
def test_an_outcome_rejects_an_invalid_problem(name):
    with pytest.raises(ValidationError):
        Outcome.model_validate({"problems": [PROBLEMS["invalid"][name]]})


@pytest.mark.parametrize("name", VERDICTS["invalid"])
def test_an_outcome_rejects_an_invalid_verdict(name):
    with pytest.raises(ValidationError):
        Outcome.model_validate({"verdict": VERDICTS["invalid"][name]})


def test_the_fixtures_cover_every_verdict_code_and_problem_kind():
    codes = {data["code"] for data in VERDICTS["valid"].values()}
    assert codes == set(get_args(VerdictCode.__value__))
    kinds = {data["kind"] for data in PROBLEMS["valid"].values()}
    assert kinds == set(get_args(get_type_hints(Problem)["kind"]))
