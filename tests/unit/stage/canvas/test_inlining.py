"""Inlining changes neither a program's effects nor their order."""

import ast
import traceback
from textwrap import dedent, indent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from framelab.stage.canvas import queue
from framelab.stage.canvas.inlining import compile_program
from framelab.stage.canvas.operations import OPERATIONS


class FakeContext:
    """Logs its calls in the queue, in order with the inlined ones, as the recorder would."""

    def __getattr__(self, name):
        return lambda *arguments: queue.calls.append(["called", self, name, *arguments])

    def __setattr__(self, name, value):
        queue.calls.append(["called", self, name, value])


CONTEXT, PATH, OTHER = FakeContext(), FakeContext(), FakeContext()


def normalize_entry(entry):
    if isinstance(entry, list):
        return entry
    wrapper, code, *arguments = entry if isinstance(entry, tuple) else (CONTEXT, entry)
    return ["called", wrapper, OPERATIONS[code].name, *arguments]


def log_value(value):
    queue.calls.append(["evaluated", value])
    return value


def run_code(code):
    """Return the logged events, and the number of calls that were inlined."""
    namespace = {"ctx": CONTEXT, "path": PATH, "other": OTHER, "log_value": log_value, "size": 3}
    queue.context, queue.path = CONTEXT, PATH
    try:
        exec(code, namespace)
    except Exception as error:
        location = traceback.extract_tb(error.__traceback__)[-1]
        queue.calls.append([repr(error), location.lineno, location.colno, location.end_colno])
    entries = queue.calls[:]
    queue.discard_calls()
    return list(map(normalize_entry, entries)), sum(not isinstance(each, list) for each in entries)


def count_inlined_calls(source):
    events, count = run_code(compile_program(source))
    assert events == run_code(compile(source, "main.py", "exec"))[0]
    return count


def wrap_in_function(body):
    return f"def draw():\n{indent(dedent(body), '    ')}\ndraw()"


values = st.sampled_from(
    [
        *("1", "-1", "2.5", "None", "True", "'red'", "f'{size}px'", "size", "-size", "size / 2"),
        *(
            "log_value(4)",
            "log_value(-4.0)",
            "log_value('x')",
            "(size := size + 1)",
            "[n for n in (1, 2)]",
        ),
        *("log_value(other).save()", "1 / 0", "missing"),
    ]
)
targets = st.sampled_from(
    ["ctx", "path", "other", "log_value(ctx)", "log_value(path)", "[ctx, path][size % 2]"]
)
MEMBERS = {
    "save": 0,
    "closePath": 0,
    "lineTo": 2,
    "arc": 5,
    "ellipse": 7,
    "fillText": 3,
    "unknown": 1,
}
calls = st.sampled_from([*MEMBERS.items(), ("lineTo", 1), ("arc", 6)]).flatmap(
    lambda call: st.lists(values, min_size=call[1], max_size=call[1]).map(
        lambda arguments: f"{call[0]}({', '.join(arguments)})"
    )
)
assignments = st.builds(
    "{} = {}".format, st.sampled_from(["fillStyle", "lineWidth", "font"]), values
)
statements = st.builds("{}.{}".format, targets, calls | assignments)


@settings(max_examples=400, derandomize=True)
@given(st.lists(statements, min_size=1, max_size=5), st.booleans())
def test_inlined_code_has_the_same_effects_in_the_same_order(lines, is_function):
    body = "\n".join(lines)
    if is_function:
        count_inlined_calls(wrap_in_function(f"global size\n{body}\nseen(locals())"))
    else:
        count_inlined_calls(f"for _ in (1, 2):\n{indent(body, '    ')}\nseen(sorted(globals()))")


@pytest.mark.parametrize(
    ("body", "count"),
    [
        ("ctx.save(); ctx.fillRect(0, 0, size, size); path.lineTo(1, 2)", 3),
        ("ctx.fillStyle = log_value('red'); path.arc(0, 0, size, 0, 1); [ctx][0].fill()", 3),
        ("path.arc(0, 0, -size, 0, 1); ctx.fillStyle = size; ctx.fillText(None, 0, 0)", 0),
        ("other.save(); path.fill(); ctx.lineTo(*[1, 2]); ctx.font = other.font = 'x'", 0),
        ("type = float = str = int = calls = queue = 1\npath.arc(0, 0, size, 0, 1)", 1),
        ("try:\n  1 / 0\nexcept Exception:\n  ctx.save()\nfinally:\n  ctx.restore()", 2),
        ("match size:\n  case 3:\n    if not size: pass\n    else: ctx.save()", 1),
        ("class Ship:\n  ctx.save()\n  def show(self): ctx.fill()\nShip().show()", 1),
    ],
)
def test_only_calls_that_pass_their_guards_are_inlined(body, count):
    assert count_inlined_calls(wrap_in_function(body)) == count


def test_none_does_not_match_an_unset_target():
    with pytest.raises(AttributeError, match="'NoneType' object has no attribute 'save'"):
        exec(compile_program(wrap_in_function("ctx = None\nctx.save()")), {})


def test_a_long_chain_of_elif_compiles():
    chain = "".join(f"elif size == {n}:\n  ctx.rotate({n})\n" for n in range(400))
    assert count_inlined_calls(wrap_in_function(f"if not size:\n  pass\n{chain}")) == 1


@pytest.mark.parametrize("source", ["def f(:", "def f():\n  ctx.rotate(await x)", "return 1", "\0"])
def test_syntax_error_matches_the_builtin_compiler(source):
    with pytest.raises((SyntaxError, ValueError)) as expected:
        compile(source, "main.py", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    with pytest.raises(expected.type) as actual:
        compile_program(source)
    assert actual.value.args == expected.value.args
