"""A student answers a lab's questions, and the teacher edits the lab and grades the work."""

import csv
from pathlib import Path

import pytest
from selenium.webdriver import Keys

LAB = (Path(__file__).parents[2] / "fixtures/questions/falling.md").read_text(encoding="utf-8")
WRITTEN_ANSWER = "=Gravity pulls <b>it</b>.\nEvery frame."


def get_form_selector(index):
    return f'[data-question="{index}"]'


def open_questions(lab, site_url):
    lab.open_lab_list(site_url).load_url(f"{site_url}falling/#predict")
    lab.find_element(".quiz")


def submit_options(lab, index, *option_indexes):
    form = get_form_selector(index)
    for option_index in option_indexes:
        lab.find_all(f"{form} label")[option_index].click()
    lab.find_element(f"{form} button").click()
    return lab.find_element(f"{form} .quiz-feedback").text


def submit_text(lab, index, text):
    field = lab.find_element(f"{get_form_selector(index)} input")
    field.clear()
    field.send_keys(text, Keys.ENTER)
    return lab.find_element(f"{get_form_selector(index)} .quiz-feedback").text


def list_done_steps(lab):
    return [link.get_attribute("title") for link in lab.find_all(".steps a.done")]


@pytest.fixture(scope="module")
def falling_labs(write_labs):
    return write_labs({"falling.md": LAB})


def test_answers_count_in_progress_travel_in_the_work_file_and_are_graded(
    lab, falling_labs, build_site, serve_directory, assert_accessible, cli, tmp_path
):
    site_url = serve_directory(build_site(falling_labs))
    open_questions(lab, site_url)
    lab.find_all(".quiz input")[1].send_keys(Keys.SPACE, Keys.TAB)
    lab.press_keys(Keys.ENTER)
    lab.wait_for_text("Not quite. You can try again.\n\nThat is how it goes in maths.", ".quiz")
    assert submit_options(lab, 0, 0) == "That’s right.\nRow 0 is at the top."
    assert submit_text(lab, 1, "9.8 kg").startswith("Give your answer in m/s².")
    assert submit_text(lab, 1, "9,86") == "That’s right."
    assert submit_options(lab, 2, 0).startswith("Right so far")
    assert submit_text(lab, 3, " Print ( )") == "That’s right."
    lab.find_element(".quiz textarea").send_keys(WRITTEN_ANSWER)
    assert_accessible()

    lab.click("Next")
    lab.wait_for_text("What does the starter print?")
    assert list_done_steps(lab) == []
    lab.click("Finish")
    lab.wait_for_text("Predict (has a question for you)", "dialog")
    work_file = lab.export_work().copy_into(tmp_path)

    lab.clear_storage()
    lab.open_lab_list(site_url)
    assert "Imported 5 answers." in lab.import_work(work_file)
    lab.wait_for_text("0 of 2 done")
    open_questions(lab, site_url)
    assert lab.find_element(".quiz textarea").get_property("value") == WRITTEN_ANSWER
    assert submit_options(lab, 2, 2) == "That’s right."
    assert list_done_steps(lab) == ["Predict"]

    result = cli("grade", falling_labs, work_file, "-o", tmp_path / "grades")
    assert result.returncode == 0, result.stderr
    with (tmp_path / "grades/grades.csv").open(encoding="utf-8-sig", newline="") as file:
        (row,) = csv.DictReader(file)
    assert (row["passed"], row["checks"]) == ("0", "1")
    assert (row["questions right"], row["right first time"], row["questions"]) == ("3", "2", "5")
    assert row["falling/predict/why answer"] == f"'{WRITTEN_ANSWER}"
    report_url = serve_directory(tmp_path / "grades")
    for page in ("questions/1.html", "students/1.html"):
        lab.load_url(report_url + page)
        assert_accessible()
    assert WRITTEN_ANSWER in lab.get_text()


@pytest.mark.firefox
def test_answers_and_progress_survive_the_teachers_edits(
    lab, write_labs, build_site, serve_directory, tmp_path
):
    header = "# Falling\n\n## Predict\n\n"
    footer = "\n## End\n\nThe end.\n"
    direction = "```question\nWhich way does teh ball move?\n\n- [x] Down\n- [ ] Up\n```\n"
    total = "```question\nWhat is `2 + 3`?\n\n= 5\n```\n"
    output_directory = tmp_path / "site"
    build_site(write_labs({"falling.md": header + direction + total + footer}), output_directory)
    site_url = serve_directory(output_directory)
    open_questions(lab, site_url)
    submit_options(lab, 0, 0)
    submit_text(lab, 1, "5")
    assert list_done_steps(lab) == ["Predict"]

    direction = "```question\nWhich way does the ball move?\n\n- [ ] Up\n- [x] Down\n```\n"
    total = "```question\nWhat is `2 + 4`?\n\n= 6\n```\n"
    build_site(write_labs({"falling.md": header + total + direction + footer}), output_directory)
    open_questions(lab, site_url)
    assert lab.find_element(".quiz input").get_property("value") == ""
    assert lab.get_text(".quiz label:has(:checked)").strip() == "Down"
    assert list_done_steps(lab) == ["Predict"]
    lab.find_element(".quiz-earlier summary").click()
    assert lab.get_text(".quiz-earlier").endswith("What is 2 + 3?\n\n5")
