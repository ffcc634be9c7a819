from pathlib import Path

from framelab.headless.pool import RunnerPool
from framelab.labs import Course, Lab

PROGRAM = ("lab", "x = 2", None, 'assert run()["x"] == 2')


def test_a_check_passes_in_a_new_browser_after_the_driver_dies():
    def check_around_crash(runner, _):
        before = runner.run_check(*PROGRAM)
        runner._browser.service.process.kill()
        return before.passed, runner.run_check(*PROGRAM).passed

    pool = RunnerPool(Course([Lab(Path("lab.md"), "Lab", [])]))
    assert list(pool.map(check_around_crash, [None], browser_count=1)) == [(True, True)]
