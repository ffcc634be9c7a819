"""The base page object. Its methods wait for a condition, and never sleep."""

from selenium.common import StaleElementReferenceException, TimeoutException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

TIMEOUT_SECONDS = 60

FIND_BY_NAME = """
const [selector, name] = arguments;
const scope = document.querySelector("dialog[open]") ?? document;
const getName = (node) => node.ariaLabel ?? node.labels?.[0]?.textContent ?? node.textContent;
return [...scope.querySelectorAll(selector)].find((node) =>
  node.checkVisibility({ visibilityProperty: true }) && getName(node).trim().startsWith(name));
"""
# geckodriver does not expose the console log.
COLLECT_ERRORS = """
window.pageErrors ??= [];
addEventListener("error", (event) => pageErrors.push(event.message));
addEventListener("unhandledrejection", (event) => pageErrors.push(String(event.reason)));
"""


class Page:
    def __init__(self, driver, download_directory):
        self.driver = driver
        self.download_directory = download_directory
        self.is_chromium = driver.name != "firefox"

    def load_url(self, url):
        """Loads `url` as a new document, even if only its fragment differs from the current URL."""
        if self.driver.current_url.partition("#")[0] == url.partition("#")[0]:
            self.driver.get("about:blank")
        self.driver.get(url)
        if not self.is_chromium:
            self.run_script(COLLECT_ERRORS)

    def run_script(self, source, *arguments):
        """Runs JavaScript in the page. A returned promise is awaited."""
        return self.driver.execute_script(source, *arguments)

    def wait_until(self, condition, timeout=TIMEOUT_SECONDS):
        """Returns the first truthy value of `condition()`."""
        waiter = WebDriverWait(self.driver, timeout, 0.03, [StaleElementReferenceException])
        try:
            return waiter.until(lambda _: condition())
        except TimeoutException:
            message = f"Timed out after {timeout} s. Page text: {self.get_text()!r}"
            raise AssertionError(message) from None

    def find_all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def find_element(self, selector):
        return self.wait_until(lambda: self.find_all(selector))[0]

    def get_text(self, selector="body"):
        return self.run_script(
            "return document.querySelector(arguments[0])?.innerText ?? ''", selector
        )

    def wait_for_text(self, text, selector="body"):
        self.wait_until(lambda: text in self.get_text(selector))

    def find_by_name(self, name, selector="button, a"):
        """Returns the visible control whose name starts with `name`, or None.

        If a dialog is open, only that is searched.
        """
        return self.run_script(FIND_BY_NAME, selector, name)

    def find_field(self, label):
        return self.wait_until(lambda: self.find_by_name(label, "input"))

    def click(self, name):
        self.wait_until(lambda: self.find_by_name(name)).click()

    def press_keys(self, *keys, modifier=None):
        """Sends real key events to the focused element."""
        actions = ActionChains(self.driver)
        if modifier:
            actions.key_down(modifier).send_keys(*keys).key_up(modifier).perform()
        else:
            actions.send_keys(*keys).perform()

    def hold_key(self, key):
        ActionChains(self.driver).key_down(key).perform()

    def release_key(self, key):
        ActionChains(self.driver).key_up(key).perform()

    def has_focus(self, selector):
        return self.run_script("return document.activeElement.matches(arguments[0])", selector)

    def download_file(self, button_name):
        """Clicks the button, and returns the path of the downloaded file."""
        for old_path in self.download_directory.iterdir():
            old_path.unlink()
        self.click(button_name)

        def find_completed_file():
            files = list(self.download_directory.iterdir())
            is_complete = len(files) == 1 and files[0].suffix not in (".crdownload", ".part")
            return is_complete and not files[0].name.startswith(".") and files[0]

        return self.wait_until(find_completed_file)

    def upload_file(self, path):
        scope = "dialog " if self.find_all("dialog[open]") else ""
        self.find_element(f"{scope}input[type=file]").send_keys(str(path))

    def drain_errors(self):
        """Returns the uncaught JavaScript errors since the last call."""
        if not self.is_chromium:
            return self.run_script("return window.pageErrors?.splice(0) ?? []")
        log = self.driver.get_log("browser")
        return [entry["message"] for entry in log if entry["source"] == "javascript"]
