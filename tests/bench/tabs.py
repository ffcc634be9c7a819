"""A peer's page in Chromium, with the probe in it."""

from pathlib import Path

from selenium.common import TimeoutException
from sites import get_page_path

from framelab.headless.chromium import open_chromium

PROBE = (Path(__file__).parent / "probe.js").read_text()

RUN_IN_FRAMELAB = """
const step = `#${arguments[0]}`;
const run = [...document.querySelectorAll("button")].find((it) => /^Run/.test(it.innerText));
expectRun();
const requestTime = Date.now();
if (location.hash === step) run.click();
else location.hash = step;
return probeResult.then((result) => ({ ...result, requestTime }));
"""
RUN_IN_PEER = """
expectRun();
const requestTime = Date.now();
run(arguments[0]);
return probeResult.then((result) => ({ ...result, requestTime }));
"""
GET_PAGE_LOG = "return (document.querySelector('[role=log]') ?? document.body).innerText"
WAIT_FOR_FIRST_RUN = (
    "return probeResult.then((result) => ({ ...result, requestTime: performance.timeOrigin }))"
)


def start_browser():
    """Starts Chromium with an empty profile, a microsecond clock, and only loopback access."""
    driver = open_chromium(
        "--enable-benchmarking-api",
        "--window-size=1600,1200",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    )
    driver.set_script_timeout(30)
    return driver


class Tab:
    """Its methods return the probe's result, with the run's `requestTime`."""

    def __init__(self, driver, peer):
        self.driver, self.peer = driver, peer
        driver.switch_to.new_window("tab")
        self._handle = driver.current_window_handle
        driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": PROBE})

    def open_page(self, url):
        self.driver.get(url + get_page_path(self.peer))
        return self._get_probe_result(WAIT_FOR_FIRST_RUN)

    def reload(self):
        self.driver.refresh()
        return self._get_probe_result(WAIT_FOR_FIRST_RUN)

    def run_program(self, program):
        self.driver.switch_to.window(self._handle)
        if self.peer == "framelab":
            return self._get_probe_result(RUN_IN_FRAMELAB, program.step)
        return self._get_probe_result(RUN_IN_PEER, program.to_dict())

    def _get_probe_result(self, script, *arguments):
        try:
            result = self.driver.execute_script(script, *arguments)
        except TimeoutException:
            result = {"error": self.driver.execute_script(GET_PAGE_LOG)}
        if "error" in result:
            raise SystemExit(f"{self.peer} did not finish: {result['error']}")
        return result
