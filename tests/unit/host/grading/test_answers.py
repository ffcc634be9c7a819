"""Answers and cell edits in the spreadsheet and the report."""

import json
from pathlib import Path

import pytest

from framelab.labs.questions import compute_question_id

PROMPT = "What is teh total?"
QUIZ = f"""# Quiz
## Think
```question {{#way}}
Which way?
- [x] Down
- [ ] Up
```
```question
{PROMPT}
= 1000
```
```question {{#why}}
Why?
```
"""
TOTAL_ID = compute_question_id(PROMPT)
TOTALS = ("questions right", "right first time", "questions")


def create_answer(question, kind, response, first=None, second=0):
    time = f"2027-01-04T10:15:{second:02}.000Z"
    answer = {"question": question, "kind": kind, "options": [], "siblingIds": []}
    answer |= {"response": [response], "isSubmitted": True, "isDone": True}
    answer |= {"attemptCount": 2, "edited": time}
    return answer | ({"first": {"response": [first], "time": time}} if first else {})


def write_answers(student, answers, **fields):
    lab = {"steps": {}, "untouched": {"think": {"answers": answers, **fields}}}
    work = {"format": "framelab-work", "version": 2, "student": student, "labs": {"quiz": lab}}
    Path(f"class/{student}.framelab.json").write_text(json.dumps(work))


@pytest.fixture
def quiz(workspace):
    Path("labs/quiz.md").write_text(QUIZ)
    Path("class").mkdir()
    way = create_answer("Which way?", "choice", "Down", first="Up")
    write_answers("Ada", {"way": way, TOTAL_ID: create_answer(PROMPT, "number", "1 000,0")})
    way = create_answer("Which way?", "choice", "Up")
    write_answers("Cy", {"way": way, TOTAL_ID: create_answer(PROMPT, "number", "1,000")})
    return workspace


def test_answers_are_marked_from_the_lab_and_not_from_the_file(quiz):
    quiz.run_grade("class", "late")
    assert quiz.read_columns("student", "passed", "checks", *TOTALS) == [
        ("Ada", "0", "1", "2", "1", "2"),
        ("Bo", "1", "1", "0", "0", "2"),
        ("Cy", "0", "1", "0", "0", "2"),
    ]
    way, total = "quiz/think/way", f"quiz/think/{TOTAL_ID} ({PROMPT})"
    assert quiz.read_columns(way, f"{way} answer", f"{way} first answer", total) == [
        ("right", "Down", "Up", "right"),
        ("not answered", "", "", "not answered"),
        ("wrong", "Up", "Up", "unclear"),
    ]
    summary = Path("grades/questions/2.html").read_text(encoding="utf-8")
    assert "Right first time: <b>0</b>&nbsp;/&nbsp;3" in summary
    assert "Right in the end: <b>1</b>&nbsp;/&nbsp;3" in summary


def test_a_lab_without_questions_adds_no_column(graded):
    assert not [name for name in graded.read_table()[0] if "question" in name or "first" in name]


def test_written_answers_and_cells_are_shown_in_full_and_stay_text(quiz):
    text = '=1+1 <script>"a";\r\nb\0\ud800 `c`' + "d" * 150_000
    cell = {"original": "x = 1", "index": 2, "code": "print('<i>')", "edited": "2027-01-04"}
    write_answers("Ada", {"why": create_answer("Why?", "written", text)}, cells={"c": cell})
    quiz.run_grade("class")
    quiz.run_grade("class")
    ((status, answer), _) = quiz.read_columns("quiz/think/why", "quiz/think/why answer")
    assert status == "written"
    assert answer.startswith('\'=1+1 <script>"a";\nb\ufffd\ufffd `c`ddd')
    assert len(answer) == 20_002
    for page in (quiz.read_page(1), Path("grades/questions/1.html").read_text(encoding="utf-8")):
        assert "&lt;script&gt;" in page
        assert "`c`" + "d" * 150_000 in page
    assert "Cell 3" in quiz.read_page(1)
    assert "&lt;i&gt;" in quiz.read_page(1)


def test_earlier_rows_follow_the_teachers_edits(quiz):
    quiz.run_grade("class")
    edited = QUIZ.replace("teh", "the").replace("[x] Down\n- [ ] Up", "[x] Up\n- [ ] Left")
    Path("labs/quiz.md").write_text(edited)
    quiz.run_grade("late")
    total = f"quiz/think/{compute_question_id('What is the total?')} answer"
    assert quiz.read_columns("quiz/think/way", total, "note")[:2] == [
        ("not answered", "1 000,0", "Some answers are to questions that have changed."),
        ("right", "1,000", ""),
    ]
    assert "Down" in quiz.read_page(1).partition("Other answers, which were not marked")[2]
    assert f"it read: {PROMPT}" in quiz.read_page(1)


def test_a_second_hand_in_keeps_the_first_answer_and_the_earlier_text(quiz):
    quiz.run_grade("class")
    write_answers("Ada", {"why": create_answer("Why?", "written", "Gravity", second=1)})
    quiz.run_grade("class")
    way = create_answer("Which way?", "choice", "Down", first="Down", second=2)
    write_answers("Ada", {"way": way, "why": create_answer("Why?", "written", "Mass", second=2)})
    quiz.run_grade("class")
    assert quiz.read_columns(*TOTALS, "quiz/think/why answer")[0] == ("2", "1", "2", "Mass")
    assert "Gravity" in quiz.read_page(1)
