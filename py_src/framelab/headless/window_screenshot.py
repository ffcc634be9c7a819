"""Takes a screenshot of a tkinter program's windows. The stage can capture only a canvas."""

from selenium.webdriver.chromium.webdriver import ChromiumDriver
from selenium.webdriver.common.by import By

from framelab.core.project import Project

# The browser's window must be large enough to show this.
MAX_WIDTH, MAX_HEIGHT = 1450, 1000

_MEASURE_SCRIPT = """
const desktop = document.querySelector(".tk-desktop:has(.tk-window)");
const rect = desktop?.getBoundingClientRect();
return rect ? [Math.ceil(rect.right + scrollX), Math.ceil(rect.bottom + scrollY)] : null;
"""
_SET_STYLE_SCRIPT = "arguments[0].style.cssText = arguments[1]"
_WAIT_FOR_PAINT_SCRIPT = """
scrollTo(0, 0);
requestAnimationFrame(() => requestAnimationFrame(arguments[0]));
"""


def uses_tkinter(project: Project) -> bool:
    return any(isinstance(content, str) and "tkinter" in content for content in project.values())


def capture_windows(browser: ChromiumDriver) -> str | None:
    """Return a PNG as a data URL, or None if the stage has no tkinter window."""
    iframe = browser.find_element(By.TAG_NAME, "iframe")
    browser.switch_to.frame(iframe)
    size = browser.execute_script(_MEASURE_SCRIPT)
    browser.switch_to.default_content()
    match size:
        case [int(width), int(height)] if width > 0 and height > 0:
            width, height = min(width, MAX_WIDTH), min(height, MAX_HEIGHT)
        case _:
            return None
    # On the virtual clock the iframe does not grow with its content.
    style = iframe.get_dom_attribute("style")
    enlarged_style = f"position: fixed; inset: 0; border: 0; width: {width}px; height: {height}px"
    browser.execute_script(_SET_STYLE_SCRIPT, iframe, enlarged_style)
    browser.switch_to.frame(iframe)
    browser.execute_async_script(_WAIT_FOR_PAINT_SCRIPT)
    browser.switch_to.default_content()
    png = iframe.screenshot_as_base64
    browser.execute_script(_SET_STYLE_SCRIPT, iframe, style)
    return f"data:image/png;base64,{png}"
