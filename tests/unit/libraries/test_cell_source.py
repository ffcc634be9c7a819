import ast

import pytest

from framelab.libraries._cells.source import split_last_expression


@pytest.mark.parametrize(
    ("source", "prefix", "expression"),
    [
        ("x = 1\nx  # Shown\n\n", "x = 1\n", "x"),
        ("é = 'é'; é\n", "é = 'é'; ", "é"),
        ("x = 1\r\n(\r\n  x + 1\r\n)\r\n", "x = 1\n", "x + 1"),
        ("'\x0c\u2028'\nawait f()\n", "'\x0c\u2028'\n", "await f()"),
    ],
)
def test_the_last_expression_is_separated(source, prefix, expression):
    actual_prefix, node = split_last_expression(source, "cell:1.py")
    assert (actual_prefix, ast.unparse(node)) == (prefix, expression)


@pytest.mark.parametrize(
    "source",
    ["", "x = 1\n", "'é' ;  # Hidden\n", "if x:\n    x\n", "window.requestAnimationFrame(draw)\n"],
)
def test_a_cell_may_have_no_value_to_display(source):
    assert split_last_expression(source, "cell:1.py") == (source, None)
