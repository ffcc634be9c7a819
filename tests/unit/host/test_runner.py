import json

import pytest
from selenium.common import WebDriverException
from urllib3.exceptions import ProtocolError

from framelab.errors import FramelabError
from framelab.headless import runner

PASSED = {"verdict": {"code": "passed", "message": ""}}
FAILED = {"verdict": {"code": "failed", "message": "The browser crashed."}}
HUNG = FAILED | {"failure": "hung"}
STACK_OVERFLOW = FAILED | {
    "failure": "stage-crashed",
    "problems": [{"kind": "error", "message": "", "code": "stack-overflow"}],
}
INFRASTRUCTURE_FAILURES = [
    WebDriverException("tab crashed"),
    ProtocolError("Connection aborted."),
    ConnectionResetError(),
    *(FAILED | {"failure": code} for code in ("stage-crashed", "load-failed", "timeout")),
]


class FakeBrowser:
    """Gives every job `result`, or raises it."""

    def __init__(self, result):
        self.result = result

    def execute_async_script(self, script, name, values):
        if name != "open" and isinstance(self.result, Exception):
            raise self.result
        return json.dumps({} if name == "open" else {"value": self.result})

    def get(self, *_):
        pass

    set_script_timeout = quit = get


@pytest.fixture
def run_check(monkeypatch):
    """run_check(*results) expects one browser start for each result. None is a failed start."""

    def run(*results):
        remaining = list(results)

        def open_browser(*_):
            if (result := remaining.pop(0)) is None:
                raise FramelabError("Could not start Chromium")
            return FakeBrowser(result)

        monkeypatch.setattr(runner, "open_chromium", open_browser)
        outcome = runner.Runner("", {}, {"lab": {}}).run_check("lab", "", None, "")
        assert not remaining
        return outcome

    return run


@pytest.mark.parametrize("results", [[PASSED], [HUNG, PASSED], [HUNG, HUNG]])
def test_a_hang_counts_only_if_it_happens_again_in_a_new_browser(run_check, results):
    outcome = run_check(*results)
    assert (outcome.passed, outcome.is_inconclusive) == (PASSED in results, False)


@pytest.mark.parametrize("failure", INFRASTRUCTURE_FAILURES, ids=str)
def test_an_infrastructure_failure_is_retried_and_then_inconclusive(run_check, failure):
    assert run_check(failure, PASSED).passed
    assert run_check(failure, failure).is_inconclusive
    assert run_check(failure, None).is_inconclusive


@pytest.mark.parametrize("result", [FAILED, STACK_OVERFLOW])
def test_a_failure_of_the_program_is_conclusive_whatever_its_message(run_check, result):
    outcome = run_check(result)
    assert (outcome.passed, outcome.is_inconclusive) == (False, False)


def test_a_browser_that_never_starts_is_an_error_after_one_retry(run_check):
    assert run_check(None, PASSED).passed
    with pytest.raises(FramelabError, match="Could not start"):
        run_check(None, None)


def test_a_retry_is_logged_with_its_cause(run_check, caplog):
    with caplog.at_level("DEBUG", "framelab"):
        run_check(HUNG, PASSED)
    assert "Retrying check of lab in a new browser after hung" in caplog.text
