"""Marking and matching, on the fixture that site/tests/features/marking.test.ts also reads."""

import json
from pathlib import Path, PurePath

import pytest

from framelab.core.work_file import EPOCH, SavedAnswer
from framelab.grading.marking import mark_response
from framelab.grading.matching import differs_only_by_typos, match_answers, resolve_response
from framelab.labs.model import Block, Option, Question
from framelab.labs.questions import parse_question

FIXTURE = json.loads((Path(__file__).parents[3] / "fixtures/answers.json").read_bytes())
ANSWER_DEFAULTS = {"kind": "text", "options": [], "siblingIds": [], "attemptCount": 1}
ANSWER_DEFAULTS |= {"isSubmitted": True, "isDone": False, "edited": EPOCH}


@pytest.mark.parametrize("case", FIXTURE["marking"], ids=lambda case: case["source"])
def test_a_response_has_the_expected_outcome(case):
    question = parse_question(PurePath("lab.md"), Block(f"Q\n{case['source']}", 1), "", str)
    # The page is tested on `case["question"]`, so that must be what the parser gives.
    assert case["question"] == {
        "kind": question.kind,
        "options": [{"text": item.text, "isCorrect": item.is_correct} for item in question.options],
        "answers": [
            {"text": item.text, "isCaseSensitive": item.is_case_sensitive, "value": item.value}
            | {"tolerance": item.tolerance, "unit": item.unit}
            for item in question.answers
        ],
    }
    for expected, responses in case["outcomes"].items():
        for response in responses:
            texts = response if isinstance(response, list) else [response]
            assert mark_response(question, texts) == expected, response


@pytest.mark.parametrize("group", ["same", "different"])
def test_only_a_typo_leaves_a_text_the_same(group):
    for old_text, new_text in FIXTURE["typos"][group]:
        assert differs_only_by_typos(old_text, new_text) == (group == "same"), old_text
        assert differs_only_by_typos(new_text, old_text) == (group == "same"), old_text


@pytest.mark.parametrize("case", FIXTURE["matching"], ids=lambda case: case["name"])
def test_an_answer_matches_only_its_own_question(case):
    questions = {}
    for item in case["questions"]:
        options = [Option(text, "", False, "") for text in item.get("options", [])]
        questions[item["id"]] = Question(item["id"], 1, item["kind"], item["text"], "", options)
    answers = {key: SavedAnswer(**ANSWER_DEFAULTS | item) for key, item in case["answers"].items()}
    assert case["expected"] == {
        question_id: resolve_response(questions[question_id], answers[key], answers[key].response)
        for question_id, key in match_answers(list(questions.values()), answers).items()
    }
