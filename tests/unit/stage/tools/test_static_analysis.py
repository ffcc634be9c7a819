import pytest

from framelab.stage.tools.static_analysis import find_syntax_error, resolve_breakpoints


def test_a_syntax_error_has_its_location_and_advice():
    error = find_syntax_error("x = 1\nif x = 3:\n    pass\n")
    assert (error["line"], error["from"], error["to"]) == (2, 3, 8)
    assert "`==`" in error["advice"]


@pytest.mark.parametrize(
    "source", ["return 1", "x = '\0'", "x = " + "(" * 500, "-" * 100_000 + "1"], ids=range(4)
)
def test_every_compile_failure_is_a_syntax_error(source):
    assert find_syntax_error(source)["line"] == 1


def test_top_level_await_and_warnings_are_not_errors(recwarn):
    assert find_syntax_error("await f()\nprint(x is 1)") is None
    assert not recwarn


def test_a_breakpoint_on_a_line_without_bytecode_moves_to_the_next_line():
    source = "def frame():\n    global x\n\n    # move\n    x += 1\n\n"
    assert resolve_breakpoints(source, [2]) == resolve_breakpoints(source, [4, 5]) == {5}
    assert resolve_breakpoints(source, [6]) == resolve_breakpoints("if", [1]) == set()
