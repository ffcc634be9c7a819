"""Compiles a program so that it queues its drawing without calling the recorder.

Calling a Python method costs more than the recorder's whole body. So in functions and loops,
`ctx.translate(x, y)` is compiled as if it read:

    if ctx is queue.context:
        queue.calls.append((ctx, TRANSLATE, x, y))
    else:
        ctx.translate(x, y)

Each operand is still evaluated once, in order, and keeps its source location. An operand that is
read twice is stored until the statement ends in a temporary, whose name is not a valid identifier.
"""

import ast
from contextlib import suppress
from functools import cache
from types import CodeType
from typing import Any

from framelab.stage.canvas import queue
from framelab.stage.canvas.operations import (
    ARGUMENT_TYPES,
    CONTEXT,
    OPCODES,
    ArgumentType,
    Operation,
    get_target_name,
    is_code_only,
)
from framelab.stage.platform.student_code import MAIN_FILE, compile_source, parse_source

# A node's line and column attributes, which tracebacks and the debugger use.
SourceLocation = dict[str, Any]

# Replaced by the queue module in `co_consts`. A program could shadow any name for the module.
QUEUE_PLACEHOLDER = "\0the queue\0"
# Inlining makes compiling five times as slow.
MAX_LINE_COUNT = 1000
LOAD, STORE, DELETE = ast.Load(), ast.Store(), ast.Del()
FUNCTION_NODES = (ast.FunctionDef, ast.AsyncFunctionDef)
LOOP_NODES = (ast.For, ast.AsyncFor, ast.While)

# Keyed by name and argument count (None for a property). The last row for a key is the common one.
INLINED_OPERATIONS = {
    (operation.name, None if operation.is_property else len(operation.signature)): operation
    for operation in CONTEXT
    if operation.role not in ("query", "create-gradient") and "l" not in operation.signature
}


def compile_program(source: str, path: str = MAIN_FILE) -> CodeType:
    return bind_queue(compile_inlined(source, path))


def compile_inlined(source: str, path: str) -> CodeType:
    """The result can run only after `bind_queue`."""
    program: Any = source
    if source.count("\n") <= MAX_LINE_COUNT:
        with suppress(RecursionError):
            tree = parse_source(source, path)
            _inline_module(tree)
            program = tree
    code: CodeType = compile_source(program, path)
    return code


def _inline_module(tree: ast.Module) -> None:
    # Iterative, because each `elif` adds one level to the tree's depth.
    pending: list[tuple[Any, bool, bool]] = [(tree, False, False)]
    while pending:
        node, has_locals, is_repeated = pending.pop()
        if isinstance(node, (*FUNCTION_NODES, ast.ClassDef)):
            has_locals = is_repeated = isinstance(node, FUNCTION_NODES)
        is_repeated = is_repeated or isinstance(node, LOOP_NODES)
        for field in ("body", "orelse", "finalbody", "handlers", "cases"):
            block = getattr(node, field, [])
            pending += [(each, has_locals, is_repeated) for each in block if _has_blocks(each)]
            if is_repeated:
                block[:] = [
                    new for old in block for new in _inline_statement(old, has_locals) or [old]
                ]


def _has_blocks(node: ast.AST) -> bool:
    return "body" in node._fields or "cases" in node._fields


def bind_queue(code: CodeType) -> CodeType:
    def bind_constant(constant: object) -> object:
        if type(constant) is CodeType:
            return bind_queue(constant)
        return queue if type(constant) is str and constant == QUEUE_PLACEHOLDER else constant

    return code.replace(co_consts=tuple(map(bind_constant, code.co_consts)))


def _inline_statement(statement: ast.AST, has_locals: bool) -> list[ast.stmt] | None:
    match statement:
        case ast.Expr(ast.Call(ast.Attribute() as member, arguments, keywords=[])):
            operation = INLINED_OPERATIONS.get((member.attr, len(arguments)))
        case ast.Assign([ast.Attribute() as member], value):
            operation, arguments = INLINED_OPERATIONS.get((member.attr, None)), [value]
        case _:
            return None
    if not operation or any(type(each) is ast.Starred for each in arguments):
        return None

    # Operand 0 is the call's target, and the arguments follow.
    operands = [member.value, *arguments]
    argument_types = [ARGUMENT_TYPES[letter] for letter in operation.signature]
    guarded = {
        index: argument_type
        for index, argument_type in enumerate(argument_types, 1)
        if argument_type.guard and not _passes_guard_statically(argument_type, operands[index])
    }
    temporaries = _find_temporaries(operation, operands, max(guarded, default=0))
    if temporaries and not has_locals:
        return None
    statements: list[ast.stmt] = []
    for index in temporaries:
        location = _get_location(operands[index])
        statements.append(
            ast.Assign([ast.Name(f".{index}", STORE, **location)], operands[index], **location)
        )
        operands[index] = ast.Name(f".{index}", LOAD, **location)

    member.value = operands[0]
    if isinstance(statement, ast.Assign):
        statement.value = operands[1]
    else:
        arguments[:] = operands[1:]
    location = _get_location(member.value)
    # The `else` branch is two instructions faster, so it holds the queued call.
    condition = _build_condition(operation, operands[0], guarded, location)
    needs_fallback = ast.UnaryOp(ast.Not(), condition, **location)
    append = _build_append(operation, operands, location)
    statements.append(ast.If(needs_fallback, [statement], [append], **location))
    if temporaries:
        names: list[ast.expr] = [ast.Name(f".{each}", DELETE, **location) for each in temporaries]
        statements.append(ast.Delete(names, **location))
    return statements


def _passes_guard_statically(argument_type: ArgumentType, operand: ast.expr) -> bool:
    if argument_type.type_name == "object" or not isinstance(operand, ast.Constant | ast.JoinedStr):
        return False
    # An f-string is tested as "": a guard that accepts "" accepts every string.
    value = operand.value if isinstance(operand, ast.Constant) else ""
    return bool(eval(_compile_guard(argument_type), vars(queue), {"value": value}))


@cache
def _parse_guard(argument_type: ArgumentType) -> ast.expr:
    return ast.parse(argument_type.guard.format("value"), mode="eval").body


@cache
def _compile_guard(argument_type: ArgumentType) -> CodeType:
    return compile(argument_type.guard.format("value"), __file__, "eval")


def _find_temporaries(
    operation: Operation, operands: list[ast.expr], last_guarded_index: int
) -> list[int]:
    """Return the indexes of operands that are read twice, and of those evaluated before them."""
    target = [] if type(operands[0]) is ast.Name else [0]
    if operation.is_property:
        is_unguarded_constant = type(operands[1]) is ast.Constant and not last_guarded_index
        return target if is_unguarded_constant else [1, *target]
    return list(range(last_guarded_index + 1)) if last_guarded_index else target


def _build_condition(
    operation: Operation,
    target: ast.expr,
    guarded: dict[int, ArgumentType],
    location: SourceLocation,
) -> ast.expr:
    current_target = _build_queue_attribute(get_target_name(operation), location)
    test = ast.Compare(target, [ast.Is()], [current_target], **location)
    guards = [
        _instantiate_guard(_parse_guard(argument_type), index, location)
        for index, argument_type in guarded.items()
    ]
    return ast.BoolOp(ast.And(), [test, *guards], **location) if guards else test


def _build_append(
    operation: Operation, operands: list[ast.expr], location: SourceLocation
) -> ast.stmt:
    code = ast.Constant(OPCODES[operation], **location)
    target, *arguments = operands
    call = (
        code if is_code_only(operation) else ast.Tuple([target, code, *arguments], LOAD, **location)
    )
    append = ast.Attribute(_build_queue_attribute("calls", location), "append", LOAD, **location)
    return ast.Expr(ast.Call(append, [call], [], **location), **location)


def _instantiate_guard(node: Any, index: int, location: SourceLocation) -> Any:
    """Copy a guard's `node`, replacing `value` with the temporary for operand `index`."""
    if type(node) is list:
        return [_instantiate_guard(each, index, location) for each in node]
    if type(node) is ast.Name:
        if node.id == "value":
            return ast.Name(f".{index}", LOAD, **location)
        return _build_queue_attribute(node.id, location)
    if not isinstance(node, ast.expr):
        return node
    fields = [_instantiate_guard(getattr(node, name), index, location) for name in node._fields]
    return type(node)(*fields, **location)


def _build_queue_attribute(name: str, location: SourceLocation) -> ast.expr:
    return ast.Attribute(ast.Constant(QUEUE_PLACEHOLDER, **location), name, LOAD, **location)


def _get_location(node: ast.expr) -> SourceLocation:
    return {name: getattr(node, name) for name in node._attributes}
