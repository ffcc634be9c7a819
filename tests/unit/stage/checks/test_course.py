"""The required parts of every lab in the course. `framelab check` validates their code."""

import json

import pytest

from framelab.builder.course import load_course
from framelab.core.project import MAIN_FILE
from framelab.labs.model import compute_digest

# Of each lab's step ids, starters and solutions in release 0.4.0. Students' drafts are keyed by
# step id, and a changed starter prompts every student who has a draft to update it.
RELEASED_DIGESTS = {
    "first-frames": "df33ff0c2d7ece3a",
    "moving-box": "8f6319c1466b4547",
    "game-loop": "ac30ddf323e68c1a",
    "spinning-square": "88a3e36aaf727cf9",
    "frame-rates": "3fbda9d837b0c3fe",
    "speed-and-keys": "8c84c69fa68834f1",
    "many-objects": "8cd0768b982f171a",
    "bubbles": "66a4e98022e0c409",
    "spaceship": "117cc8119da4672d",
    "pixels": "d600c4d086f75c88",
}


@pytest.fixture(scope="module")
def course(examples):
    course = load_course(examples)
    assert course.labs
    assert not course.errors
    return course


@pytest.fixture(scope="module")
def labs(course):
    return course.labs


def test_every_lab_has_summary_minutes_and_picture(labs):
    for lab in labs:
        assert lab.settings.summary and lab.settings.minutes and lab.picture, lab.slug


def test_every_exercise_has_a_hint_a_solution_a_check_and_a_mistake(labs):
    exercises = [step for lab in labs for step in lab.steps if step.check or step.solution]
    assert exercises
    for step in exercises:
        assert step.hints and step.solution and step.check and step.mistakes, step.title


def test_every_lab_ends_on_an_open_challenge(labs):
    for last in (lab.steps[-1] for lab in labs):
        assert last.title.startswith("Challenge") and last.starter and not last.check


@pytest.mark.parametrize("slug", RELEASED_DIGESTS)
def test_released_step_ids_starters_and_solutions_are_unchanged(labs, slug):
    [lab] = [lab for lab in labs if lab.slug == slug]
    records = []
    for step in lab.steps:
        projects = [block.project if block else {} for block in (step.starter, step.solution)]
        assert all(project.keys() <= {MAIN_FILE} for project in projects), step.id
        records.append([step.id, *(project.get(MAIN_FILE) for project in projects)])
    assert compute_digest(json.dumps(records).encode()) == RELEASED_DIGESTS[slug]


def test_every_lab_is_in_a_unit(course):
    unit_slugs = [*unit.slugs for unit in course.settings.units]
    assert [lab.slug for lab in course.labs] == unit_slugs


def test_every_wrong_option_has_feedback(labs):
    questions = [*step.questions for lab in labs for step in lab.steps]
    assert questions
    for question in questions:
        assert all(option.is_correct or option.feedback for option in question.options), (
            question.text
        )
