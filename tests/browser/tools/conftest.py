import pytest
from selenium.webdriver import Keys

from pages.tools import ToolsPanel


@pytest.fixture
def tools(playground):
    """The playground's tools. Teardown closes the drawer, which resets their settings."""
    tools = ToolsPanel(playground)
    yield tools
    playground.press_keys(Keys.ESCAPE)
    if playground.find_all(".drawer"):
        tools.close_drawer()
    playground.run_code("")
    playground.wait_for_status("finished")


@pytest.fixture
def page(tools):
    return tools.lab
