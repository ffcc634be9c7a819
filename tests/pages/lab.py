"""A lab's page, or the playground."""

from contextlib import contextmanager
from textwrap import dedent
from urllib.parse import urljoin

from selenium.webdriver import Keys

from pages.page import Page

EDITOR = ".code .cm-content"
FILE_TAB = ".file-tabs [role=tab]"
STAGE = 'iframe[title="Stage"]'
# The editor renders only the visible lines, so its text is read from CodeMirror's state.
VIEW = f'document.querySelector("{EDITOR}").cmTile.root.view'

IS_LINE_COMPLETE = """
const isRunning = document.querySelector(".status")?.dataset.status === "running";
return !isRunning || !document.querySelector("[role=log] > .out:last-child");
"""
CLEAR_STORAGE = """
localStorage.clear();
return new Promise((resolve) => {
  indexedDB.deleteDatabase("framelab").onsuccess = () => resolve();
});
"""


class LabPage(Page):
    def __init__(self, driver, download_directory):
        super().__init__(driver, download_directory)
        self._site_urls = set()

    def open(self, url, code=None):
        """Opens a lab and waits for its editor, not for Python. Runs `code` if it is given."""
        self._site_urls.add(urljoin(url, ".."))
        self.load_url(url)
        self.find_element(EDITOR)
        if code is not None:
            self.run_code(code)
        return self

    def open_lab_list(self, site_url):
        """Opens the list of labs, which has My work and does not load Python."""
        self._site_urls.add(site_url)
        self.load_url(site_url)
        return self

    def reload(self):
        return self.open(self.driver.current_url)

    def clear_storage(self):
        """Navigates away, and clears the storage of every site that was opened."""
        self.driver.get("about:blank")
        for site_url in self._site_urls:
            if self.is_chromium:
                origin = urljoin(site_url, "/").rstrip("/")
                parameters = {"origin": origin, "storageTypes": "local_storage,indexeddb"}
                self.driver.execute_cdp_cmd("Storage.clearDataForOrigin", parameters)
            else:
                # This page opens no database connection, which would block the deletion.
                self.driver.get(urljoin(site_url, "third-party-notices/"))
                self.run_script(CLEAR_STORAGE)
        self._site_urls.clear()

    @property
    def code(self):
        return self.run_script(f"return {VIEW}.state.doc.toString()")

    def set_code(self, code):
        """Replaces all the code at once, as pasting would. Common indentation is removed."""
        change = "{ from: 0, to: view.state.doc.length, insert: arguments[0] }"
        source = f"const view = {VIEW}; view.dispatch({{ changes: {change} }})"
        self.run_script(source, dedent(code).lstrip("\n"))

    def type_code(self, *keys):
        """Sends real key events at the end of the code."""
        self.run_script(f"{VIEW}.focus()")
        self.press_keys(Keys.END, modifier=Keys.CONTROL)
        self.press_keys(*keys)

    @property
    def file_names(self):
        """The name of each file's tab. Empty on a lab's step that has only main.py."""
        source = "return [...document.querySelectorAll(arguments[0])].map((tab) => tab.textContent)"
        return self.run_script(source, FILE_TAB)

    @property
    def active_file(self):
        return self.get_text(f"{FILE_TAB}[aria-selected=true]") or "main.py"

    def open_file(self, path):
        self.wait_until(lambda: path in self.file_names)
        self.find_all(FILE_TAB)[self.file_names.index(path)].click()
        self.wait_until(lambda: self.active_file == path)

    def submit_file_name(self, path):
        """Replaces the text of the open `File name` input, and presses Enter."""
        field = self.find_field("File name")
        field.send_keys(Keys.CONTROL, "a")
        field.send_keys(path, Keys.ENTER)

    def create_file(self, path, code=None):
        """Creates a text file, and leaves its tab selected."""
        self.click("New file")
        self.submit_file_name(path)
        self.wait_until(lambda: self.active_file == path)
        if code is not None:
            self.set_code(code)

    def rename_file(self, old_path, new_path):
        self.open_file(old_path)
        self.click("Rename")
        self.submit_file_name(new_path)
        self.wait_until(lambda: self.active_file == new_path)

    def delete_file(self, path):
        self.open_file(path)
        self.click("Delete")
        self.wait_until(lambda: path not in self.file_names)

    def add_files(self, *paths):
        """Uploads files from disk to the project. The caller waits for their tabs or a refusal."""
        self.find_element("input[type=file][aria-label=Upload]").send_keys(
            "\n".join(map(str, paths))
        )

    def run_code(self, code=None):
        if code is not None:
            self.set_code(code)
        self.click("Run")

    def stop_program(self):
        self.click("Stop")
        self.wait_for_status("stopped")

    def run_check(self, code=None):
        """Returns whether the check passed. The reason is in `log`."""
        if code is not None:
            self.set_code(code)
        self.click("Check")
        return "passed" in self.find_element(".verdict").get_attribute("class")

    def submit_input(self, text):
        self.find_element(".input-form input").send_keys(text, Keys.ENTER)

    def go_to_step(self, number):
        self.click(f"{number}. ")
        self.find_element(f'.steps [aria-current][aria-label^="{number}. "]')

    @property
    def status(self):
        """loading, ready, running, paused, waiting, checking, recording, finished or stopped."""
        return self.find_element(".status").get_attribute("data-status")

    def wait_for_status(self, *statuses):
        self.wait_until(lambda: self.status in statuses)

    @property
    def log(self):
        return self.get_text("[role=log]")

    def wait_for_log(self, text, *, allows_partial_line=False):
        """Returns the whole log, once it contains `text` and no `print` is half shown."""

        def read_log():
            log = self.log
            is_settled = (
                allows_partial_line
                or "\n" in log.partition(text)[2] + text[-1]
                or self.run_script(IS_LINE_COMPLETE)
            )
            return text in log and is_settled and self.log

        return self.wait_until(read_log)

    def run_to_end(self, code):
        """Runs `code`, waits until it finishes or stops, and returns the log."""
        self.run_code(code)
        self.wait_for_status("finished", "stopped")
        return self.log

    @contextmanager
    def switch_to_stage(self):
        """Within the block, element lookups and scripts target the stage's document."""
        self.driver.switch_to.frame(self.find_element(STAGE))
        try:
            yield self
        finally:
            self.driver.switch_to.parent_frame()

    def _run_on_canvas_copy(self, source, *arguments):
        # Reading a copy neither creates the program's context nor disables its acceleration.
        copy_canvas = """
            const canvas = document.querySelector("canvas");
            if (!canvas) return null;
            const copy = document.createElement("canvas");
            [copy.width, copy.height] = [canvas.width, canvas.height];
            copy.getContext("2d").drawImage(canvas, 0, 0);
        """
        with self.switch_to_stage():
            return self.run_script(copy_canvas + source, *arguments)

    def get_pixel(self, x, y):
        """Returns (red, green, blue, alpha) from the stage's first canvas."""
        read_pixel = "return [...copy.getContext('2d').getImageData(...arguments, 1, 1).data]"
        return tuple(self._run_on_canvas_copy(read_pixel, x, y) or ())

    def wait_for_pixel(self, x, y, color):
        self.wait_until(lambda: self.get_pixel(x, y) == color)

    def capture_canvas(self):
        """Returns the stage's first canvas as a PNG data URL."""
        return self._run_on_canvas_copy("return copy.toDataURL()")

    def wait_for_animation(self):
        captures = set()
        self.wait_until(lambda: captures.add(self.capture_canvas()) or len(captures - {None}) >= 3)

    def create_share_link(self):
        self.click("Share")
        link = self.find_field("Link").get_property("value")
        self.close_dialog()
        return link

    def export_work(self, student="Student A"):
        """Exports from the open dialog, closes it, and returns the file's path."""
        self.find_field("Your name").clear()
        self.find_field("Your name").send_keys(student)
        path = self.download_file("Export")
        self.close_dialog()
        return path

    def import_work(self, path):
        """Leaves My work open, and returns the text of the outcome."""
        self.click("My work")
        self.wait_for_text("Import a file")
        self.upload_file(path)
        return self.wait_until(lambda: self.get_text(".with-action + .outcome"))

    def get_history_titles(self):
        """Opens History, and returns the title of each version, newest first."""
        self.click("History")
        self.find_element("dialog[open]")
        return [title.text for title in self.find_all("dialog .choices strong")]

    def restore_version(self, index):
        """Restores a version from the open History dialog, and returns its code."""
        self.find_all("dialog input")[index].click()
        self.click("Go back to this version")
        self.wait_until(lambda: not self.find_all("dialog"))
        return self.code

    def close_dialog(self):
        self.click("Close")
        self.wait_until(lambda: not self.find_all("dialog"))
