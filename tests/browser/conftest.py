"""Each test process has one browser open at a time. An uncaught error in a page fails its test.

A test runs in Chromium. Marked `@pytest.mark.firefox`, it runs in Firefox as well.
"""

from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from pages import LabPage
from pages.browsers import SharedBrowser, start_chromium

RUN_AXE = """
const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
return axe.run({ runOnly: tags, iframes: false }).then(({ violations }) =>
  violations.flatMap(({ nodes }) => nodes.map((node) => `${node.html} ${node.failureSummary}`)));
"""


def pytest_configure(config):
    config.addinivalue_line("markers", "firefox: runs in Firefox as well as in Chromium")
    config.addinivalue_line(
        "markers", "own_then_shared_browser: keeps a module with a costly fixture in one process"
    )


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("firefox"):
        metafunc.parametrize("browser_name", ["chromium", "firefox"])


def get_browser_group(item):
    """Return the browser that `item` needs: a shared one by name, its "own", or "none"."""
    if not item.path.is_relative_to(Path(__file__).parent):
        return "none"
    if item.get_closest_marker("own_then_shared_browser"):
        return "own-then-chromium"
    if "shared_browser" not in item.fixturenames:
        return "own"
    parameters = item.callspec.params if hasattr(item, "callspec") else {}
    if "harness_without_jspi" in (*item.fixturenames, parameters.get("any_harness")):
        return "chromium-without-jspi"
    return parameters.get("browser_name", "chromium")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Each kind of browser starts once a process, and each module's tests share their fixtures."""
    # The short tests come last, so that parallel processes finish together.
    order = ["own", "own-then-chromium", "chromium", "chromium-without-jspi", "firefox", "none"]
    items.sort(key=lambda item: order.index(get_browser_group(item)))
    for item in items:
        name = f"{get_browser_group(item)}-{item.path.parent.name}-{item.path.stem}"
        item.add_marker(pytest.mark.xdist_group(name))


@pytest.fixture
def browser_name():
    return "chromium"


@pytest.fixture(scope="session")
def shared_browser(tmp_path_factory):
    with closing(SharedBrowser(tmp_path_factory)) as browser:
        yield browser


@pytest.fixture
def _error_checked_page(shared_browser, browser_name):
    lab = shared_browser.get_page(browser_name)
    yield lab
    assert lab.drain_errors() == []


@pytest.fixture
def lab(_error_checked_page):
    """A blank tab with no saved work: `lab.open(url)`."""
    _error_checked_page.clear_storage()
    return _error_checked_page


@pytest.fixture(scope="session")
def minimal_site_directory(write_labs, build_site):
    return build_site(write_labs({"only.md": "# Only\n\n```python starter\npass\n```\n"}))


@pytest.fixture(scope="session")
def playground_url(minimal_site_directory, serve_directory):
    return f"{serve_directory(minimal_site_directory)}playground/"


@pytest.fixture
def playground(_error_checked_page, playground_url):
    """The playground with Python loaded. It stays open between tests, which saves a boot."""
    first_project_url = f"{playground_url}#playground"
    if _error_checked_page.driver.current_url != first_project_url or _error_checked_page.find_all(
        "dialog"
    ):
        _error_checked_page.clear_storage()
        _error_checked_page.open(playground_url)
    _error_checked_page.wait_until(lambda: _error_checked_page.status != "loading")
    return _error_checked_page


@pytest.fixture
def start_own_chromium(tmp_path_factory):
    """start_own_chromium("--flag", preferences={}) returns a `LabPage` in a new browser."""
    labs = []
    with ExitStack() as stack:

        def start_browser(*arguments, preferences=None):
            download_directory = tmp_path_factory.mktemp("downloads")
            driver = start_chromium(download_directory, *arguments, preferences=preferences)
            labs.append(LabPage(stack.enter_context(driver), download_directory))
            return labs[-1]

        yield start_browser
        assert [error for lab in labs for error in lab.drain_errors()] == []


@pytest.fixture
def set_emulation(lab):
    """set_emulation("setEmulatedMedia", ...) applies until the test ends."""

    def send_command(name, **settings):
        lab.driver.execute_cdp_cmd(f"Emulation.{name}", settings)

    yield send_command
    send_command("clearDeviceMetricsOverride")
    send_command("setTouchEmulationEnabled", enabled=False)
    send_command("setEmulatedMedia", features=[])


@pytest.fixture
def assert_accessible(lab, set_emulation, examples):
    """assert_accessible() fails if axe-core reports a violation in either theme."""
    source = (examples.parent / "site/node_modules/axe-core/axe.min.js").read_text(encoding="utf-8")

    def run_axe():
        if not lab.run_script("return 'axe' in window"):
            lab.run_script(source)
        for theme in ("light", "dark"):
            set_emulation(
                "setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": theme}]
            )
            assert lab.run_script(RUN_AXE) == []

    return run_axe


@pytest.fixture(scope="session")
def numpy_lab_url(write_labs, build_site, serve_directory):
    starter = "print('importing')\nimport numpy, numpy.random, numpy.linalg"
    text = f"---\npackages: [numpy]\n---\n# Arrays\n\n```python starter\n{starter}\n```\n"
    return serve_directory(build_site(write_labs({"arrays.md": text}))) + "arrays/"
