"""Matches saved answers to the questions of a lab that the teacher may have edited since.

site/src/features/questions/matching.ts has the same rules, and one fixture tests both.
"""

import re
from collections import Counter

from framelab.core.work_file import SavedAnswer, is_archived_id
from framelab.grading.marking import OPTION_KINDS
from framelab.grading.number_input import normalize_typography
from framelab.labs.model import Question

MAX_TYPO_COUNT = 2
# Code, a formula, a word or number with its trailing punctuation, or one symbol.
TOKEN = re.compile(r"((`++).*?\2|\$++[^$]*+\$+)|(\w+)(?:[.,;:?]+(?= |$))?|\S")
# Shorter words that are one edit apart are often different words, such as `cos` and `cot`.
MIN_LENGTHS = {"transposition": 3, "insertion": 4, "substitution": 6}


def match_answers(questions: list[Question], answers: dict[str, SavedAnswer]) -> dict[str, str]:
    """Map a question's id to the id of its entry in `answers`."""
    question_ids = {question.id for question in questions}

    def is_candidate(question: Question, answer_id: str, saved: SavedAnswer) -> bool:
        if question.id in answers:
            return answer_id == question.id
        return (
            not is_archived_id(answer_id)
            and answer_id not in question_ids
            and question.id not in saved.siblingIds
            and differs_only_by_typos(saved.question, question.text)
        )

    pairs = [
        (question.id, answer_id)
        for question in questions
        for answer_id, saved in answers.items()
        if is_candidate(question, answer_id, saved)
        and resolve_response(question, saved, saved.response) is not None
    ]
    question_counts = Counter(question_id for question_id, _ in pairs)
    answer_counts = Counter(answer_id for _, answer_id in pairs)
    return {
        question_id: answer_id
        for question_id, answer_id in pairs
        if question_counts[question_id] == answer_counts[answer_id] == 1
    }


def resolve_response(
    question: Question, saved: SavedAnswer, response: list[str]
) -> list[str] | None:
    """`response` in the question's current terms, or None if it no longer fits the question."""
    has_options = question.kind in OPTION_KINDS
    if has_options != (saved.kind in OPTION_KINDS):
        return None
    if not has_options:
        return response
    if question.kind == "choice" and len(response) > 1:
        return None
    current_texts = [option.text for option in question.options]
    added_texts = [text for text in current_texts if text not in saved.options]
    candidates = [
        [text]
        if text in current_texts
        else [added for added in added_texts if differs_only_by_typos(text, added)]
        for text in response
    ]
    is_resolved = all(len(texts) == 1 for texts in candidates)
    return [texts[0] for texts in candidates] if is_resolved else None


def differs_only_by_typos(old_text: str, new_text: str) -> bool:
    """Any change to code, a formula, a number or a symbol makes a different text."""
    old_tokens, new_tokens = _split_tokens(old_text), _split_tokens(new_text)
    if len(old_tokens) != len(new_tokens):
        return False
    changes = [(old, new) for old, new in zip(old_tokens, new_tokens, strict=True) if old != new]
    return len(changes) <= MAX_TYPO_COUNT and all(_is_typo(*change) for change in changes)


def _split_tokens(text: str) -> list[str]:
    return [match[3] or match[0] for match in TOKEN.finditer(normalize_typography(text))]


def _is_typo(old_token: str, new_token: str) -> bool:
    if not (old_token + new_token).isalpha():
        return False
    shorter, longer = sorted((old_token.lower(), new_token.lower()), key=len)
    if shorter == longer:
        return len(longer) > 1
    index = next(i for i, letter in enumerate(longer) if letter != shorter[i : i + 1])
    if len(shorter) < len(longer):
        is_insertion = shorter[index:] == longer[index + 1 :]
        return index > 0 and len(longer) >= MIN_LENGTHS["insertion"] and is_insertion
    if shorter[index : index + 2] == longer[index : index + 2][::-1]:
        is_transposition = shorter[index + 2 :] == longer[index + 2 :]
        return len(longer) >= MIN_LENGTHS["transposition"] and is_transposition
    is_substitution = shorter[index + 1 :] == longer[index + 1 :]
    return index > 0 and len(longer) >= MIN_LENGTHS["substitution"] and is_substitution
