"""The cells of the open step."""

from textwrap import dedent

from selenium.webdriver import Keys
from selenium.webdriver.common.by import By


def format_cells(*codes):
    """Returns Markdown. A code that starts with `broken ` is a `python cell broken`."""
    blocks = []
    for code in codes:
        info = "python cell broken" if code.startswith("broken ") else "python cell"
        blocks.append(f"```{info}\n{dedent(code.removeprefix('broken ')).strip()}\n```\n")
    return "\nSome prose.\n\n".join(blocks)


class Cell:
    def __init__(self, lab, number):
        self.lab = lab
        self.selector = f'[data-cell="{number - 1}"] .cell'

    def find_element(self, selector):
        return self.lab.find_element(f"{self.selector} {selector}")

    def get_text(self, selector):
        return self.lab.get_text(f"{self.selector} {selector}").strip()

    def _run_on_view(self, source, *arguments):
        # A cell has no editor until it is near the viewport.
        self.lab.run_script("arguments[0].scrollIntoView()", self.find_element(".editor"))
        content = self.find_element(".cm-content")
        prefix = "const { view } = arguments[0].cmTile.root;"
        return self.lab.run_script(prefix + source, content, *arguments)

    @property
    def code(self):
        return self._run_on_view("return view.state.doc.toString()")

    def set_code(self, code):
        change = "{ from: 0, to: view.state.doc.length, insert: arguments[1] }"
        self._run_on_view(f"view.dispatch({{ changes: {change} }})", code)

    def type_code(self, *keys):
        """Sends real key events at the end of the code."""
        self._run_on_view("view.focus()")
        self.lab.press_keys(Keys.END, modifier=Keys.CONTROL)
        self.lab.press_keys(*keys)

    def click(self, name):
        def find_button():
            buttons = self.lab.find_element(self.selector).find_elements(By.TAG_NAME, "button")
            return next((each for each in buttons if each.text.startswith(name)), None)

        self.lab.wait_until(find_button).click()

    @property
    def status(self):
        """idle, queued, running, stopped or blocked."""
        return self.lab.find_element(self.selector).get_attribute("data-status")

    @property
    def log(self):
        # `innerText` has a blank line between printed text and the value.
        return self.get_text("[role=log]").replace("\n\n", "\n")

    def wait_for_end(self):
        """Returns the log."""
        self.lab.wait_until(lambda: self.status not in ("queued", "running"))
        return self.log

    def run_to_end(self, code=None):
        if code is not None:
            self.set_code(code)
        self.click("Run cell")
        return self.wait_for_end()

    def submit_input(self, text):
        self.find_element(".input-form input").send_keys(text, Keys.ENTER)
