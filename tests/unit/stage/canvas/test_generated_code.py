"""Names that generated code holds in strings, which no type checker follows, must resolve."""

import ast
import builtins
import dis
import importlib
import pkgutil
import sys
from types import CodeType, SimpleNamespace
from unittest.mock import MagicMock

import pytest

from framelab.stage import canvas
from framelab.stage.canvas import queue
from framelab.stage.canvas.inlining import INLINED_OPERATIONS, compile_program
from framelab.stage.canvas.operations import ARGUMENT_TYPES, CONTEXT, GRADIENT, OPCODES
from framelab.stage.canvas.recorder import generate_recorder_source

MEMBER_NAMES = sorted({operation.name for operation in (*CONTEXT, *GRADIENT)})


@pytest.fixture(scope="module")
def modules():
    """Every module of the canvas package, imported with a mock browser."""
    names = [module.name for module in pkgutil.iter_modules(canvas.__path__)]
    loaded_before = set(sys.modules)
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, "framelab.stage.platform.browser", MagicMock())
        yield SimpleNamespace(
            **{name: importlib.import_module(f"{canvas.__name__}.{name}") for name in names}
        )
    for name in set(sys.modules) - loaded_before:
        if name.startswith("framelab."):
            package, _, attribute = name.rpartition(".")
            vars(sys.modules.get(package, sys)).pop(attribute, None)
            del sys.modules[name]


@pytest.fixture
def context(modules):
    queue.trace_call_lines(0)
    yield modules.drawing.CanvasRenderingContext2D()
    queue.discard_calls()


def list_instructions(code):
    nested = [constant for constant in code.co_consts if isinstance(constant, CodeType)]
    return [*dis.get_instructions(code), *(i for each in nested for i in list_instructions(each))]


def get_overloads(name):
    return [operation for operation in (*CONTEXT, *GRADIENT) if operation.name == name]


@pytest.mark.parametrize("name", MEMBER_NAMES)
def test_recorder_names_resolve_in_every_branch(modules, name):
    source = generate_recorder_source(get_overloads(name))
    instructions = list_instructions(compile(source, "<recorder>", "exec"))
    global_names = {each.argval for each in instructions if each.opname == "LOAD_GLOBAL"}
    assert global_names
    assert global_names - vars(queue).keys() - vars(builtins).keys() == set()
    owners = {"self": modules.wrapper.CanvasWrapper, **vars(queue)}
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Attribute):
            assert hasattr(owners.get(node.value.id, object), node.attr), ast.unparse(node)


@pytest.mark.parametrize(
    "operation", INLINED_OPERATIONS.values(), ids=lambda each: each.name + each.signature
)
def test_inlined_names_resolve_in_every_branch(modules, operation):
    arguments = ", ".join("value" for _ in operation.signature)
    suffix = " = value" if operation.is_property else f"({arguments})"
    code = compile_program(f"def draw(ctx, value):\n    ctx.{operation.name}{suffix}")
    instructions = list_instructions(code)
    attributes = {each.argval for each in instructions if each.opname == "LOAD_ATTR"}
    assert "append" in attributes
    # An inlined guard reads even the builtins from the queue module.
    assert attributes - {operation.name, "append", "__class__"} - vars(queue).keys() == set()
    assert not any(each.opname == "LOAD_GLOBAL" for each in instructions)


def test_every_argument_type_is_used_by_an_operation():
    assert {
        letter for operation in OPCODES for letter in operation.signature
    } == ARGUMENT_TYPES.keys()


def test_method_replaced_on_a_context_overrides_an_inlined_call(context):
    program = "for _ in range(2):\n    ctx.rotate(1)\n    ctx.save()"
    context.rotate(1)
    assert queue.context is context
    replacement = MagicMock()
    context.save = replacement
    exec(compile_program(program), {"ctx": context})
    assert replacement.call_count == 2


def test_preemption_is_blocked_in_every_module_that_queues_calls(modules):
    """`is_recording` compares `__package__`, so moving a module would allow preemption in it."""
    probe = "is_recording(get_frame())"
    names = {"is_recording": queue.is_recording, "get_frame": sys._getframe}
    for name in ("colors", "drawing", "element", "pixels", "queue", "wrapper"):
        assert eval(probe, vars(getattr(modules, name)), names), name
    assert queue.build_recorder(get_overloads("save")).__globals__ is vars(queue)
    assert not eval(probe, {}, names)
