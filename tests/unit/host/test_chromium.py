from pathlib import Path

import pytest
from selenium.common import SessionNotCreatedException

from framelab.errors import FramelabError
from framelab.headless import chromium


@pytest.fixture
def open_browser(monkeypatch):
    """Opens a fake browser, given the `installed` paths, of which `working` is the usable pair."""
    for variable in ("FRAMELAB_CHROMIUM", "FRAMELAB_CHROMEDRIVER"):
        monkeypatch.delenv(variable, raising=False)

    def open_fake(installed, working):
        attempts = []

        def start_browser(options, service):
            assert "--headless" in options.arguments
            pair = (options.binary_location, service.path)
            attempts.append((options.capabilities["browserName"], *pair))
            if pair != working:
                raise SessionNotCreatedException("No usable sandbox")

        def find_path(name):
            return next((path for path in installed if name in (path, Path(path).name)), None)

        monkeypatch.setattr(chromium.shutil, "which", find_path)
        monkeypatch.setattr(chromium, "Chrome", start_browser)
        monkeypatch.setattr(chromium, "Edge", start_browser)
        chromium.open_chromium()
        return attempts

    return open_fake


def test_chrome_is_preferred_and_chromium_is_the_fallback(open_browser):
    installed = ["/bin/chromium", "/bin/google-chrome", "/bin/chromedriver"]
    first, second = (installed[1], installed[2]), (installed[0], installed[2])
    assert open_browser(installed, first) == [("chrome", *first)]
    assert open_browser(installed, second) == [("chrome", *first), ("chrome", *second)]


@pytest.mark.parametrize("configured", ["", "/snap/bin/chromium"])
def test_snap_uses_its_own_driver_and_no_browser_path(open_browser, monkeypatch, configured):
    monkeypatch.setenv("FRAMELAB_CHROMIUM", configured)
    installed = ["/snap/bin/chromium", "/snap/bin/chromium.chromedriver", "/bin/chromedriver"]
    assert open_browser(installed, ("", installed[1])) == [("chrome", "", installed[1])]


def test_edge_is_used_where_chrome_does_not_start(open_browser):
    attempts = open_browser(["/bin/msedgedriver"], ("", "/bin/msedgedriver"))
    assert [name for name, *_ in attempts] == ["chrome", "MicrosoftEdge"]


def test_a_configured_browser_excludes_the_others(open_browser, monkeypatch):
    monkeypatch.setenv("FRAMELAB_CHROMIUM", "/opt/msedge")
    installed = ["/opt/msedge", "/bin/google-chrome", "/bin/chromedriver"]
    assert open_browser(installed, ("/opt/msedge", "")) == [("MicrosoftEdge", "/opt/msedge", "")]
    with pytest.raises(FramelabError, match="Edge: No usable sandbox"):
        open_browser(installed, (installed[1], installed[2]))
