import pytest

from framelab.stage.tools.console import MAX_RESULT_LENGTH, evaluate_input


def test_statements_run_and_the_last_expression_is_the_result():
    namespace = {"x": 1}
    assert evaluate_input("  x = 400", namespace) == ""
    assert evaluate_input("for step in (1, 2):\n    x += step\nstr(x)", namespace) == "'403'"
    assert evaluate_input("None", namespace) == evaluate_input("# nothing", namespace) == ""


def test_a_long_result_is_truncated():
    assert len(evaluate_input("list(range(10**5))", {})) == MAX_RESULT_LENGTH + 1


def test_in_a_paused_frame_a_name_resolves_to_the_local_before_the_global():
    namespace, frame_locals = {"x": 1, "y": 2}, {"x": 10}
    assert evaluate_input("x, y = x + 1, y + 1; abs(x + y)", namespace, frame_locals) == "14"
    assert (namespace["x"], namespace["y"], frame_locals) == (1, 3, {"x": 11})
    with pytest.raises(NameError):
        evaluate_input("z", namespace, frame_locals)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("sum(pos * i * scale for i in range(3))", "60"),
        ("[pos * i for i in range(scale)]", "[0, 10]"),
        ("(lambda: (lambda: pos + scale)())()", "12"),
        ("def add(n): return pos + n\nadd(1)", "11"),
        ("pos = 5; max(pos for _ in 'a')", "5"),
    ],
)
def test_nested_scopes_see_the_locals_of_a_paused_frame(source, expected):
    assert evaluate_input(source, {"pos": 1, "scale": 2}, {"pos": 10}) == expected


def test_nested_scopes_assign_to_the_real_variables():
    namespace, frame_locals = {"score": 1}, {"pos": 10}
    evaluate_input(
        "any((pos := pos + i, last := i) < () for i in range(3))", namespace, frame_locals
    )
    assert (frame_locals, namespace["last"], "pos" in namespace) == ({"pos": 13}, 2, False)
    evaluate_input("def reset():\n    global score\n    score = 0", namespace, frame_locals)
    namespace["reset"]()
    assert namespace["score"] == 0
