import pytest


@pytest.mark.firefox
def test_dates_do_not_advance_during_a_pause(playground):
    playground.run_code("""
        import datetime, js
        def report(event):
            print(datetime.datetime.now(), js.Date.new().getTime(), event.timeStamp)
        js.document.body.addEventListener("click", report)
        js.setInterval(lambda: None, 20)
    """)
    playground.wait_for_status("running")
    playground.click("Pause")
    playground.wait_for_status("paused")
    for line_count in (1, 2):
        with playground.switch_to_stage():
            playground.run_script("document.body.click()")
        playground.wait_until(lambda count=line_count: len(playground.log.splitlines()) == count)
    first, second = playground.log.splitlines()
    assert first == second
