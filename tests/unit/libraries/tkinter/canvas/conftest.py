from textwrap import dedent

import pytest

PRELUDE = """
import tkinter
from tkinter import font
root = tkinter.Tk()

def evaluate(expression):
    try:
        return repr(eval(expression))
    except Exception as error:
        return f"{type(error).__name__}: {error}"
"""


@pytest.fixture
def assert_same_as_tk(real_tk, framelab_tk):
    """assert_same_as_tk(source) compares the list that the program assigns to `result`."""

    def compare_results(source, **variables):
        expected = real_tk.run(PRELUDE + dedent(source), **variables)
        assert expected
        actual = framelab_tk.run(PRELUDE + dedent(source), **variables)
        assert [pair for pair in zip(actual, expected, strict=False) if pair[0] != pair[1]] == []
        assert len(actual) == len(expected)

    return compare_results


@pytest.fixture
def assert_expressions_match_tk(assert_same_as_tk):
    """Runs `setup`, then compares the value or the exception of each line of `expressions`."""

    def compare_expressions(setup, expressions, **variables):
        source = f"{dedent(setup)}\nresult = [(line, evaluate(line)) for line in lines]"
        assert_same_as_tk(source, lines=dedent(expressions).strip().splitlines(), **variables)

    return compare_expressions
