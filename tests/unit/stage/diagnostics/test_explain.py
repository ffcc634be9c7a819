import linecache
from dataclasses import asdict

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from framelab.stage.diagnostics import StackFrame, explain_error
from framelab.stage.diagnostics.advice import find_advice
from framelab.stage.diagnostics.exception_context import ExceptionContext
from framelab.stage.platform.errors import tag_exception


def test_an_error_has_pythons_message_and_only_student_frames(explain_failure):
    problem = explain_failure("import json\ndef load():\n    json.loads('{')\nload()")
    assert problem.message.startswith("json.decoder.JSONDecodeError: Expecting property name")
    assert problem.line == 3
    assert problem.frames == [
        StackFrame("main.py", 4, "<module>", "load()"),
        StackFrame("main.py", 3, "load", "json.loads('{')"),
    ]
    assert asdict(problem)["kind"] == "error"


def test_a_syntax_error_has_its_line_and_no_source_excerpt_in_the_message(explain_failure):
    problem = explain_failure("x = 1\r\nif x\r\n    pass")
    assert problem.message == "SyntaxError: expected ':'"
    assert problem.frames == [StackFrame("main.py", 2, "<module>", "if x")]


def test_an_error_in_a_lab_module_has_the_calling_line_and_advice_from_the_module(
    create_program, monkeypatch
):
    module = "def grow(items):\n    items.push(1)\n"
    entry = (len(module), None, module.splitlines(keepends=True), "/lab/tools.py")
    monkeypatch.setitem(linecache.cache, "/lab/tools.py", entry)
    program = create_program("\n\ngrow([])")
    exec(compile(module, "/lab/tools.py", "exec"), program.namespace)
    with pytest.raises(AttributeError) as caught:
        exec(compile(program.source, "main.py", "exec"), program.namespace)
    problem = explain_error(caught.value, program)
    assert problem.line == 3
    assert problem.frames[-1] == StackFrame("tools.py", 2, "grow", "items.push(1)")
    assert "`items.append(item)`" in problem.advice


def test_recursion_is_collapsed_to_one_frame_per_call_site(explain_failure):
    problem = explain_failure("def ping():\n    pong()\ndef pong():\n    ping()\nping()")
    assert len(problem.frames) == 3
    assert all(frame.function.endswith("times)") for frame in problem.frames[1:])


def test_a_long_traceback_keeps_its_first_and_last_frames(explain_failure):
    chain = "".join(f"def f{n}(): f{n + 1}()\n" for n in range(200))
    problem = explain_failure(chain + "def f200(): 1 / 0\nf0()")
    assert len(problem.frames) == 20
    assert (problem.frames[0].function, problem.frames[-1].function) == ("<module>", "f200")


def test_a_long_message_is_truncated(explain_failure):
    assert len(explain_failure("raise ValueError('x' * 10**6)").message) <= 2000


def test_an_error_is_reported_when_inspecting_its_object_raises(explain_failure):
    problem = explain_failure("class Odd:\n    def __dir__(self): raise OSError\nOdd().size")
    assert problem.message.startswith("AttributeError")
    assert problem.line == 3


@pytest.mark.parametrize(
    ("error", "expected_advice"),
    [(RecursionError("deep"), "__repr__"), (MemoryError(), "out of memory")],
)
def test_a_crash_without_a_traceback_is_still_explained(create_program, error, expected_advice):
    problem = explain_error(error, create_program("pass"))
    assert expected_advice in problem.advice
    assert (problem.line, problem.frames) == (None, [])


def test_a_task_groups_error_is_the_one_that_its_task_raised(explain_failure):
    problem = explain_failure(
        "import asyncio\nasync def task(): 1 / 0\nasync def main():\n"
        "    async with asyncio.TaskGroup() as group: group.create_task(task())\n"
        "asyncio.run(main())"
    )
    assert (problem.message, problem.line) == ("ZeroDivisionError: division by zero", 2)


def test_a_callback_with_the_wrong_signature_is_reported_at_its_def(run_program):
    program = run_program("x = 1\ndef tick(speed): pass")
    with pytest.raises(TypeError) as caught:
        program.namespace["tick"]()
    problem = explain_error(caught.value, program)
    assert problem.line == 2
    assert "no value for `speed`" in problem.advice


@pytest.mark.parametrize(
    ("source", "expected_advice"),
    [
        ("setTimeout('go', 5)", "needs a function here"),
        ("set_timeout('go', 5)", "needs a function here"),
        ("def go(): pass\nsetTimeout(go(), 5)", "write just `go`"),
    ],
)
def test_advice_for_a_non_callable_callback_depends_on_the_code_not_the_message(
    create_program, source, expected_advice
):
    def reject_callback(*_):
        raise tag_exception(TypeError("translated text"), "callback-not-callable")

    program = create_program(source)
    program.namespace.update(setTimeout=reject_callback, set_timeout=reject_callback)
    with pytest.raises(TypeError) as caught:
        exec(compile(source, "main.py", "exec"), program.namespace)
    problem = explain_error(caught.value, program)
    assert problem.code == "callback-not-callable"
    assert expected_advice in problem.advice


def test_the_programs_own_exception_gets_no_advice(explain_failure):
    assert explain_failure("raise ValueError('no lives left')").advice == ""


TOKENS = [*"(){}[]:;,=!?`'\"#\\\n“ ", "//", "/*", "++", "=>", "&&", "    ", "x", "1", "\0"]
TOKENS += ["const ", "new ", "function ", "for ", "if ", "else ", "def ", "class ", "${"]


@settings(derandomize=True, max_examples=400, suppress_health_check=list(HealthCheck))
@given(st.lists(st.sampled_from(TOKENS), max_size=12).map("".join))
@pytest.mark.filterwarnings("ignore")
def test_any_syntax_error_gets_advice_with_balanced_backticks(create_program, source):
    try:
        compile(source, "main.py", "exec")
    except SyntaxError as error:
        advice = find_advice(
            ExceptionContext(error, f"SyntaxError: {error.msg}", create_program(source))
        )
        assert advice
        assert advice.count("`") % 2 == 0
