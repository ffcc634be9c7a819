import sys
from importlib import import_module

import pytest

from fake_browser import install_fake_browser

PACKAGE = "framelab.libraries.tkinter"

# Runs each line, and records its value or its exception. Tcl's own objects become strings.
LINE_RUNNER = """
import tkinter as tk
from tkinter import font, ttk
root = tk.Tk()
root.report_callback_exception = lambda kind, error, traceback: log.append(kind.__name__)
for name in ("TkDefaultFont", "TkTextFont", "TkFixedFont"):
    font.nametofont(name).configure(family="fixed")
log = []

def normalize(value):
    if isinstance(value, tuple | list):
        return [normalize(element) for element in value]
    if isinstance(value, dict):
        return {key: normalize(element) for key, element in value.items()}
    return value if value is None or type(value) in (bool, int, float) else str(value)

def take_log():
    root.update()
    return [log.pop(0) for _ in range(len(log))]

result = []
for line in lines:
    try:
        try:
            code = compile(line, "main.py", "eval")
        except SyntaxError:
            code = compile(line, "main.py", "exec")
        result.append((line, normalize(eval(code))))
    except Exception as error:
        result.append((line, f"{type(error).__name__}: {error}"))
"""


@pytest.fixture
def assert_matches_tk(real_tk, framelab_tk):
    """Each line of `source` must have the same value, or raise the same error, as on real Tk."""

    def compare_lines(source):
        lines = [line.strip() for line in source.strip().splitlines()]
        expected = real_tk.run(LINE_RUNNER, lines=lines)
        assert not [row for row in expected if str(row[1]).startswith(("NameError", "SyntaxError"))]
        actual = framelab_tk.run(LINE_RUNNER, lines=lines)
        differences = [
            f"{line}\n    expected {expected_value!r}\n    actual   {actual_value!r}"
            for (line, expected_value), (_, actual_value) in zip(expected, actual, strict=True)
            if expected_value != actual_value
        ]
        if differences:
            pytest.fail("\n".join(differences[:5]))

    return compare_lines


@pytest.fixture
def tk():
    """A newly imported package, as at the start of a run. Its `browser` module has the fakes."""

    def remove_modules():
        return {
            name: sys.modules.pop(name) for name in list(sys.modules) if name.startswith(PACKAGE)
        }

    saved_modules = remove_modules()
    install_fake_browser(PACKAGE)
    yield import_module(PACKAGE)
    remove_modules()
    sys.modules.update(saved_modules)


@pytest.fixture
def hooks(tk):
    return tk.browser.hooks
