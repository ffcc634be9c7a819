"""Opens headless Chrome, Chromium or Edge, for the commands and for the tests."""

import logging
import os
import shutil
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path

from selenium.common import WebDriverException
from selenium.webdriver import Chrome, ChromeOptions, ChromeService, Edge, EdgeOptions, EdgeService
from selenium.webdriver.chromium.webdriver import ChromiumDriver
from selenium.webdriver.common.options import BaseOptions
from urllib3.exceptions import HTTPError

from framelab.errors import FramelabError

CHROME_NAMES = ("google-chrome", "google-chrome-stable", "chrome")
CHROMIUM_NAMES = ("chromium", "chromium-browser")
EDGE_NAMES = ("microsoft-edge", "microsoft-edge-stable", "msedge")
SNAP_DRIVER_NAMES = ("chromium.chromedriver", "/snap/bin/chromium.chromedriver")
ARGUMENTS = (
    "--headless",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-dev-shm-usage",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
)
# Selenium does not wrap the connection errors that it gets once the driver process has died.
DRIVER_ERRORS = (WebDriverException, HTTPError, OSError)

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Installation:
    """A browser and its driver. Selenium locates a path that is None, or downloads the driver."""

    name: str
    browser_path: str | None
    driver_path: str | None
    is_edge: bool = False


def open_chromium(*arguments: str, options: ChromeOptions | None = None) -> ChromiumDriver:
    """Start the first installation that works. Call `quit` on the result, or use it in a `with`."""
    options = options or ChromeOptions()
    for argument in (*ARGUMENTS, *arguments):
        options.add_argument(argument)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # Chromium will not start as root without it.
    os.environ.setdefault("SE_AVOID_STATS", "true")
    os.environ.setdefault("SE_AVOID_BROWSER_DOWNLOAD", "true")
    errors = []
    for installation in find_installations():
        logger.debug("Starting %s", installation)
        try:
            return _start_browser(installation, options)
        except DRIVER_ERRORS as error:
            logger.debug("%s did not start: %s", installation.name, describe_driver_error(error))
            errors.append(f"  {installation.name}: {describe_driver_error(error)}\n")
    raise FramelabError(
        f"Could not start Chromium:\n{''.join(errors)}"
        "Install Chrome, Edge, or Chromium and its driver. If they are not on PATH, put their "
        "paths in FRAMELAB_CHROMIUM and FRAMELAB_CHROMEDRIVER."
    )


def describe_driver_error(error: Exception) -> str:
    return str(error.msg if isinstance(error, WebDriverException) else error)


def find_installations() -> list[Installation]:
    """In order of preference. FRAMELAB_CHROMIUM and FRAMELAB_CHROMEDRIVER exclude all others."""
    browser = _get_configured_path("FRAMELAB_CHROMIUM")
    driver = _get_configured_path("FRAMELAB_CHROMEDRIVER")
    chrome_driver = driver or _find_executable("chromedriver")
    edge_driver = driver or _find_executable("msedgedriver")
    if any(path and "edge" in Path(path).name.lower() for path in (browser, driver)):
        return [Installation("Edge", browser, edge_driver, is_edge=True)]
    # Snap confines its Chromium: only the driver in the same snap can start it, given no path.
    snap = Installation("Chromium (Snap)", None, _find_executable(*SNAP_DRIVER_NAMES))
    if browser:
        if snap.driver_path and not driver and Path(browser).is_relative_to("/snap"):
            return [snap]
        return [Installation(browser, browser, chrome_driver)]
    # Chrome is first, as Ubuntu's AppArmor policy denies a sandbox to an unpackaged Chromium.
    chrome, chromium = _find_executable(*CHROME_NAMES), _find_executable(*CHROMIUM_NAMES)
    installations = []
    if chrome:
        installations.append(Installation(chrome, chrome, chrome_driver))
    if snap.driver_path and not driver:
        installations.append(snap)
    if chromium:
        installations.append(Installation(chromium, chromium, chrome_driver))
    if not chrome:  # On Windows and macOS it is not on PATH.
        installations.append(Installation("Chrome", None, chrome_driver))
    if not driver:
        edge = _find_executable(*EDGE_NAMES)
        installations.append(Installation("Edge", edge, edge_driver, is_edge=True))
    return installations


def _start_browser(installation: Installation, requested: ChromeOptions) -> ChromiumDriver:
    options = _copy_for_edge(requested) if installation.is_edge else deepcopy(requested)
    options.binary_location = installation.browser_path or ""
    # A school's HTTP_PROXY cannot reach a driver on this machine.
    BaseOptions.ignore_local_proxy_environment_variables(options)
    if isinstance(options, EdgeOptions):
        return Edge(options, EdgeService(installation.driver_path))
    return Chrome(options, ChromeService(installation.driver_path))


def _copy_for_edge(requested: ChromeOptions) -> EdgeOptions:
    options = EdgeOptions()
    options.arguments.extend(requested.arguments)
    options.experimental_options.update(requested.experimental_options)
    return options


def _get_configured_path(variable: str) -> str | None:
    if not (value := os.environ.get(variable)):
        return None
    if path := shutil.which(value):
        return path
    raise FramelabError(f"{variable} is {value}, and there is no such program.")


def _find_executable(*names: str) -> str | None:
    return next(filter(None, map(shutil.which, names)), None)
