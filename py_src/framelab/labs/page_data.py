"""A lab as the page receives it, in the shapes that site/src/protocol/page-data.ts declares."""

from typing import Any

from framelab.labs.model import Lab, Question, Step

JsonObject = dict[str, Any]


def create_lab_data(lab: Lab, resources: JsonObject, next_lab: Lab | None) -> JsonObject:
    return {
        "slug": lab.slug,
        "title": lab.title,
        "summary": lab.settings.summary,
        "minutes": lab.settings.minutes,
        "intro": lab.intro,
        "steps": [_create_step_data(step, lab.settings.hide_solutions) for step in lab.steps],
        "resources": resources,
        "next": {"slug": next_lab.slug, "title": next_lab.title} if next_lab else None,
    }


def _create_step_data(step: Step, hide_solutions: bool) -> JsonObject:
    # An inherited starter is the last step's solution.
    continues = step.inherits_starter and hide_solutions
    return {
        "id": step.id,
        "title": step.title,
        "html": step.html,
        "starter": step.starter.project if step.starter and not continues else None,
        "continues": continues,
        "hints": step.hints,
        "solution": step.solution.project if step.solution and not hide_solutions else None,
        "check": step.check.text if step.check else None,
        "stage": step.stage,
        "cells": [{"code": cell.code, "isBroken": cell.is_broken} for cell in step.cells],
        "questions": [_create_question_data(question) for question in step.questions],
    }


def _create_question_data(question: Question) -> JsonObject:
    return {
        "id": question.id,
        "kind": question.kind,
        "text": question.text,
        "html": question.html,
        "options": [
            {
                "text": option.text,
                "html": option.html,
                "isCorrect": option.is_correct,
                "feedback": option.feedback,
            }
            for option in question.options
        ],
        "answers": [
            {
                "text": answer.text,
                "feedback": answer.feedback,
                "isCaseSensitive": answer.is_case_sensitive,
                "value": answer.value,
                "tolerance": answer.tolerance,
                "unit": answer.unit,
            }
            for answer in question.answers
        ],
    }
