"""Starts the browsers that the tests drive."""

import os
import shutil

import pytest
from selenium.webdriver import ChromeOptions, Firefox, FirefoxOptions, FirefoxService

from framelab.headless.chromium import open_chromium
from pages.lab import LabPage

# Resolves to loopback, but is not a secure context, like a classroom server on plain HTTP.
INSECURE_HOST = "classroom.test"
WINDOW_SIZE = (1366, 768)
# Each saves about 15% of a page load's CPU time: no emulated GPU, and no idle renderer processes.
CPU_SAVING_FLAGS = (
    "--disable-gpu",
    "--disable-features=SpareRendererForSitePerProcess,WebUIOmniboxPopup,WebUIOmniboxAimPopup,BackForwardCache",
)
# Chromium has no switch for JSPI any more, so it is deleted before the stage's scripts run.
REMOVE_JSPI = """
const srcdoc = Object.getOwnPropertyDescriptor(HTMLIFrameElement.prototype, "srcdoc");
const removal = "<script>delete WebAssembly.Suspending; delete WebAssembly.promising</script>";
Object.defineProperty(HTMLIFrameElement.prototype, "srcdoc", {
  set(html) { srcdoc.set.call(this, html.replace("<script", removal + "<script")); },
});
"""


def start_chromium(download_directory, *arguments, preferences=None):
    options = ChromeOptions()
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    options.add_experimental_option("prefs", preferences or {})
    resolver_rules = f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1"
    flags = (resolver_rules, "--no-proxy-server", *CPU_SAVING_FLAGS, *arguments)
    driver = open_chromium(*flags, options=options)
    download_behavior = {"behavior": "allow", "downloadPath": str(download_directory)}
    driver.execute_cdp_cmd("Browser.setDownloadBehavior", download_behavior)
    driver.set_window_size(*WINDOW_SIZE)
    return driver


def start_shared_chromium(download_directory):
    # Most pages are closed before optimizing their WebAssembly pays off. Own browsers still do it.
    return start_chromium(download_directory, "--js-flags=--wasm-tiering-budget=2000000000")


def start_chromium_without_jspi(download_directory):
    driver = start_shared_chromium(download_directory)
    driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": REMOVE_JSPI})
    return driver


def start_firefox(download_directory):
    firefox_path = shutil.which("firefox-esr") or shutil.which("firefox")
    geckodriver = shutil.which("geckodriver")
    if not (firefox_path and geckodriver):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs Firefox and geckodriver")
    options = FirefoxOptions()
    options.binary_location = firefox_path
    options.add_argument("-headless")
    options.set_preference("network.dns.localDomains", INSECURE_HOST)
    options.set_preference("network.proxy.type", 0)
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(download_directory))
    driver = Firefox(options, FirefoxService(geckodriver))
    driver.set_window_size(*WINDOW_SIZE)
    return driver


START_FUNCTIONS = {
    "chromium": start_shared_chromium,
    "chromium-without-jspi": start_chromium_without_jspi,
    "firefox": start_firefox,
}


class SharedBrowser:
    """The browser that consecutive tests reuse. Asking for another kind closes it."""

    def __init__(self, tmp_path_factory):
        self._tmp_path_factory = tmp_path_factory
        self._name = self._page = None

    def get_page(self, name):
        if name != self._name:
            self.close()
            download_directory = self._tmp_path_factory.mktemp("downloads")
            self._page = LabPage(START_FUNCTIONS[name](download_directory), download_directory)
            self._name = name
        return self._page

    def close(self):
        page, self._name, self._page = self._page, None, None
        if page:
            page.driver.quit()
