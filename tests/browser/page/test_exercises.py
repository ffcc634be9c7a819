import pytest

from pages.sample import SAMPLE, SOLUTION, STARTER


@pytest.mark.firefox
def test_a_check_fails_with_a_reason_and_then_passes(sample_lab):
    assert not sample_lab.run_check()
    assert "blue" in sample_lab.get_text(".verdict")
    assert not sample_lab.find_by_name("1. Paint it (done)")
    assert sample_lab.run_check(SOLUTION)
    assert sample_lab.reload().find_by_name("1. Paint it (done)")


def test_after_a_check_the_program_runs_again_under_its_verdict_and_hints(sample_lab):
    timer_source = "from js import setTimeout\nsetTimeout(lambda: print('later'), 400)\nctx.fill\n"
    assert sample_lab.run_check(SOLUTION + timer_source)
    log = sample_lab.wait_for_log("later")
    assert log.startswith("Passed")
    assert log.count("does nothing") == log.count("painted") == 1
    assert sample_lab.has_focus(".code .actions button")


def test_an_error_that_fails_a_check_is_visible_and_announced_with_its_advice(sample_lab):
    assert not sample_lab.run_check("print('line\\n' * 50)\ncolour = true")
    log, card = (
        sample_lab.find_element("[role=log]").rect,
        sample_lab.find_element(".card-message.error").rect,
    )
    assert log["y"] < card["y"] < log["y"] + log["height"] - 40
    assert sample_lab.log.count("NameError") == 1
    announcement = sample_lab.get_text("[role=status]")
    assert "Not yet" in announcement
    assert "Did you mean: 'True'? Python spells it True" in announcement


def test_a_verdict_is_cleared_when_its_code_is_replaced(sample_lab):
    assert sample_lab.run_check(SOLUTION)
    sample_lab.click("Reset")
    sample_lab.wait_until(lambda: "Passed" not in sample_lab.get_text())
    assert sample_lab.get_text(".step-label .tag").lower() == "solved earlier"
    assert sample_lab.find_by_name("1. Paint it (done)")

    assert sample_lab.run_check(SOLUTION)
    sample_lab.set_code("pasted = True")
    sample_lab.wait_until(lambda: "Passed" not in sample_lab.get_text())

    assert not sample_lab.run_check(STARTER)
    sample_lab.type_code("#")
    assert "Not yet" in sample_lab.log
    sample_lab.click("Show the solution")
    sample_lab.click("Use the solution")
    sample_lab.wait_until(lambda: "Not yet" not in sample_lab.log)


def test_hints_are_revealed_one_at_a_time_and_persist(sample_lab):
    assert "Look for" not in sample_lab.get_text()
    sample_lab.click("Show a hint")
    sample_lab.wait_for_text("Look for colour.")
    assert "Hint 2" not in sample_lab.reload().get_text()
    sample_lab.click("Show another hint")
    sample_lab.wait_for_text("Look for colour.")
    sample_lab.wait_for_text('Write "blue".')
    assert not sample_lab.find_by_name("Show another hint")


def test_the_solution_is_compared_with_the_students_code(sample_lab):
    sample_lab.set_code(STARTER.replace("red", "pink"))
    sample_lab.click("Show the solution")
    assert sample_lab.find_element(".cm-deletedLine").text == 'colour = "pink"'
    assert sample_lab.find_element(".cm-changedLine").text == 'colour = "blue"'
    sample_lab.click("Use the solution")
    sample_lab.wait_until(lambda: sample_lab.code == SOLUTION)
    sample_lab.click("Undo")
    sample_lab.wait_until(lambda: "pink" in sample_lab.code)


def test_the_list_shows_progress_and_finishing_offers_the_export(sample_lab, site_url):
    assert sample_lab.run_check(SOLUTION)
    sample_lab.click("Framelab")
    sample_lab.wait_for_text("1 of 3 done")
    sample_lab.click("Continue: Squares")
    sample_lab.wait_for_text("There is nothing to type here.")
    sample_lab.click("Next")
    sample_lab.click("Finish")
    sample_lab.wait_for_text("You have finished Squares")
    assert sample_lab.find_by_name("Export")
    sample_lab.click("All labs")
    sample_lab.wait_for_text("Finished", ".card")


def test_with_solutions_hidden_a_step_starts_from_the_students_previous_code(
    lab, write_labs, build_site, serve_directory
):
    text = SAMPLE.replace("minutes: 5", "solutions: hidden")
    text = text.replace('```python starter\nprint("playing")', '```python solution\nprint("done")')
    lab.open(f"{serve_directory(build_site(write_labs({'squares.md': text})))}squares/")
    assert not lab.find_by_name("Show the solution")
    lab.set_code("print('mine')")
    lab.go_to_step(3)
    assert lab.code == "print('mine')"
