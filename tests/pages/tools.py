"""The tools of a lab's page: the drawer under the editor, and the strip under the stage."""

from selenium.webdriver import ActionChains, Keys

from pages.lab import STAGE, VIEW

GET_VARIABLE_ROWS = """
return [...document.querySelectorAll(arguments[0] + " .variables li")].map(
  (row) => [row.querySelector(".name").textContent, row.querySelector(".value").textContent]);
"""
GET_TEXT_COORDINATES = f"""
const view = {VIEW};
const offset = view.state.doc.toString().indexOf(arguments[0]) + arguments[1];
view.scrollDOM.scrollTop = view.lineBlockAt(offset).top - 60;
const {{ left, top, bottom }} = view.coordsAtPos(offset);
return [left + 3, (top + bottom) / 2];
"""
GET_BOUNDING_RECT = "return arguments[0].getBoundingClientRect().toJSON()"
GET_MARKED_LINE = f"""
const view = {VIEW};
const line = document.querySelector(".cm-marked-" + arguments[0]);
return line && view.state.doc.lineAt(view.posAtDOM(line)).number;
"""


class ToolsPanel:
    def __init__(self, lab):
        self.lab = lab

    def open_tab(self, tab="Variables"):
        if not self.lab.find_all(".drawer"):
            self.lab.click("Tools")
        self.lab.click(tab)

    def close_drawer(self):
        self.lab.click("Close the tools")
        self.lab.wait_until(lambda: not self.lab.find_all(".drawer"))

    def pause_program(self):
        self.lab.click("Pause")
        self.lab.wait_for_status("paused")

    def select_time_option(self, label):
        """Selects a speed or a frame rate by its `label`."""
        self.open_tab("Time")
        self.lab.find_field(label).click()

    def get_variables(self, container_selector=".drawer"):
        return dict(self.lab.run_script(GET_VARIABLE_ROWS, container_selector))

    def get_variable(self, name):
        return self.lab.wait_until(lambda: self.get_variables().get(name))

    def wait_for_variable(self, name, text):
        self.lab.wait_until(lambda: self.get_variables().get(name) == text)

    def submit_to_console(self, *keys):
        """Types at the console's prompt, and returns the transcript once it has the result."""
        self.lab.find_element(".prompt .cm-content").click()
        self.lab.press_keys(*keys, Keys.ENTER)
        self.lab.wait_until(lambda: not self.lab.get_text(".prompt .cm-content").strip())
        self.lab.wait_until(lambda: not self.lab.find_all(".transcript .pending"))
        return self.lab.get_text(".transcript").strip()

    def get_marked_line(self, kind):
        return self.lab.run_script(GET_MARKED_LINE, kind)

    def wait_for_marked_line(self, kind, line):
        self.lab.wait_until(lambda: self.get_marked_line(kind) == line)

    def toggle_breakpoint(self, line):
        self.load_editor_assist()

        def click_gutter():
            cells = self.lab.find_all(".code > .editor .cm-lineNumbers .cm-gutterElement")
            next(cell for cell in cells if cell.text == str(line)).click()
            return True

        # CodeMirror replaces the gutter's elements as extensions and marks change.
        self.lab.wait_until(click_gutter)

    def load_editor_assist(self):
        """Focuses the editor, which then lazily loads completion, hover help and linting."""
        self.lab.run_script(f"{VIEW}.focus()")
        self.lab.find_element(".code > .editor [aria-autocomplete]")

    def set_cursor(self, text, offset=0):
        """Sets the editor's cursor `offset` characters into the first occurrence of `text`."""
        anchor = self.lab.code.index(text) + offset
        self.lab.run_script(f"{VIEW}.focus(); {VIEW}.dispatch({{selection: {{anchor: {anchor}}}}})")

    def move_pointer_to_code(self, text, offset=0):
        return self._move_pointer_to(*self.lab.run_script(GET_TEXT_COORDINATES, text, offset))

    def move_pointer_to_canvas(self, x, y):
        """Assumes that the canvas has its intrinsic size in the stage, which may be scaled."""
        stage = self.lab.run_script(GET_BOUNDING_RECT, self.lab.find_element(STAGE))
        with self.lab.switch_to_stage():
            canvas = self.lab.run_script(GET_BOUNDING_RECT, self.lab.find_element("canvas"))
        scale = stage["width"] / self.lab.find_element(STAGE).get_property("offsetWidth")
        return self._move_pointer_to(
            stage["left"] + (canvas["left"] + x) * scale, stage["top"] + (canvas["top"] + y) * scale
        )

    def _move_pointer_to(self, x, y):
        """Returns an action chain that starts with a move to (x, y). The caller performs it."""
        actions = ActionChains(self.lab.driver, 0)
        actions.w3c_actions.pointer_action.move_to_location(round(x), round(y))
        actions.w3c_actions.key_action.pause()
        return actions
