"""Lint rules for valid statements that do not have their apparent effect."""

import ast
import re
from collections.abc import Iterator

from framelab.core.i18n import gettext
from framelab.core.problem import Problem
from framelab.stage.diagnostics.callbacks import find_callbacks, find_invoked_callbacks
from framelab.stage.diagnostics.formatting import (
    describe_invoked_callback,
    format_node,
    join_sentences,
)
from framelab.stage.diagnostics.program_context import ProgramContext, get_last_name
from framelab.stage.diagnostics.scopes import find_bindings

_ZERO_ARGUMENT_METHODS = {
    *("beginPath", "closePath", "fill", "stroke", "clip", "save", "restore", "resetTransform"),
    *("preventDefault", "stopPropagation", "play", "pause", "focus", "click", "remove", "clear"),
    *("penup", "pendown", "begin_fill", "end_fill", "hideturtle", "showturtle", "stamp", "listen"),
    *("done", "exitonclick", "mainloop", "update", "pack", "grid", "focus_set", "destroy"),
}


def find_no_effect_statements(program: ProgramContext) -> Iterator[Problem]:
    # `try: thing.method` tests whether the attribute exists.
    probes = {statement for block in program.find_nodes(ast.Try) for statement in block.body[:1]}
    for statement in program.find_nodes(ast.Expr):
        if statement not in probes and (advice := _get_statement_advice(statement.value, program)):
            expression = format_node(statement.value)
            message = gettext("`{expression}` does nothing.", expression=expression)
            yield program.create_hint(
                "no-effect-statement", statement.lineno, message, advice, expression=expression
            )


def _get_statement_advice(value: ast.expr, program: ProgramContext) -> str | None:
    function = program.find_function(get_last_name(value))
    is_method = isinstance(value, ast.Attribute) and value.attr in _ZERO_ARGUMENT_METHODS
    if isinstance(value, ast.Name) and value.id in _ZERO_ARGUMENT_METHODS:
        is_method = getattr(program.namespace.get(value.id), "__module__", None) == "turtle"
    if (not function.decorator_list) if function else is_method:
        return gettext(
            "It takes brackets to call a function: write `{value}()`.", value=format_node(value)
        )
    if get_last_name(value) == "requestAnimationFrame":
        return gettext(
            "Say in brackets which function is to be called: `{value}(function)`.",
            value=format_node(value),
        )
    match value:
        case ast.Compare(left=ast.Name() | ast.Attribute() as name, ops=[ast.Eq()]):
            corrected = f"{format_node(name)} = {format_node(value.comparators[0])}"
            return gettext(
                "`==` only compares. To set the value, write `{corrected}`.", corrected=corrected
            )
        case ast.UnaryOp(operand=ast.UnaryOp(op=ast.UAdd() | ast.USub() as sign, operand=name)):
            operator = "+=" if isinstance(sign, ast.UAdd) else "-="
            return gettext(
                "Python has no `++` or `--`. Write `{name} {operator} 1`.",
                name=format_node(name),
                operator=operator,
            )
        case ast.BinOp(left=ast.Name() | ast.Attribute() as name, op=ast.Add() | ast.Sub()):
            corrected = format_node(ast.AugAssign(name, value.op, value.right))
            return gettext(
                "The result is worked out and thrown away. To keep it, write `{corrected}`.",
                corrected=corrected,
            )
    return None


def find_swapped_operators(program: ProgramContext) -> Iterator[Problem]:
    for assignment in program.find_nodes(ast.Assign):
        name, value = format_node(assignment.targets[0]), assignment.value
        if re.match(rf"{re.escape(name)} ?=\+ ", program.get_line(assignment.lineno)):
            yield program.create_hint(
                "swapped-operator",
                assignment.lineno,
                gettext("`=+` sets `{name}`, and does not add to it.", name=name),
                gettext(
                    "Put the `+` first: `{name} += {value}`.",
                    name=name,
                    value=format_node(value).removeprefix("+"),
                ),
                name=name,
            )


def find_invoked_callback_arguments(program: ProgramContext) -> Iterator[Problem]:
    for call in find_invoked_callbacks(program):
        function = format_node(call.func)
        message = gettext(
            "`{function}` is called at once, and nothing is left to call later.", function=function
        )
        yield program.create_hint(
            "invoked-callback",
            call.lineno,
            message,
            describe_invoked_callback(call),
            function=function,
        )


def find_missing_globals(program: ProgramContext) -> Iterator[Problem]:
    """A missing `global` raises nothing in a function that only sets the variable."""
    global_names = {name for name, _ in find_bindings(program.tree)}
    read_names = {
        node.id for node in program.find_nodes(ast.Name) if isinstance(node.ctx, ast.Load)
    }
    read_globals = global_names & read_names
    for function in program.functions.values():
        function_nodes = list(ast.walk(function))
        used_names = {arg.arg for arg in function_nodes if isinstance(arg, ast.arg)}
        for node in function_nodes:
            match node:
                case ast.Global(names=names) | ast.Nonlocal(names=names):
                    used_names.update(names)
                case ast.Name(id=name, ctx=ast.Load()):
                    used_names.add(name)
        simple_targets = {
            target
            for node in function_nodes
            if isinstance(node, ast.Assign)
            for target in node.targets
        }
        for name, target in find_bindings(function):
            if target in simple_targets and name in read_globals and name not in used_names:
                yield program.create_hint(
                    "missing-global",
                    target.lineno,
                    gettext(
                        "This does not change the `{name}` outside `{function}`.",
                        name=name,
                        function=function.name,
                    ),
                    gettext(
                        "It makes a new `{name}`, which is gone when `{function}` ends. Add "
                        "`global {name}` as the first line of `{function}`.",
                        name=name,
                        function=function.name,
                    ),
                    name=name,
                    function=function.name,
                )


def find_missing_awaits(program: ProgramContext) -> Iterator[Problem]:
    for statement in program.find_nodes(ast.Expr):
        if not isinstance(call := statement.value, ast.Call):
            continue
        function = program.functions.get(call.func.id) if isinstance(call.func, ast.Name) else None
        is_async = isinstance(function, ast.AsyncFunctionDef) and not function.decorator_list
        if is_async or format_node(call.func) == "asyncio.sleep":
            yield program.create_hint(
                "missing-await",
                call.lineno,
                gettext("`{call}` never runs.", call=format_node(call)),
                gettext(
                    "An `async` function runs only when it is awaited: write `await {call}`.",
                    call=format_node(call),
                ),
                call=format_node(call),
            )


def find_unstarted_callbacks(program: ProgramContext) -> Iterator[Problem]:
    """The program's only callback is a function that is scheduled only from its own body."""
    requests = list(find_callbacks(program))
    function = program.functions.get(get_last_name(requests[0])) if requests else None
    if not function or function.decorator_list or program.is_mentioned_elsewhere(function.name):
        return
    references = {node for node in program.find_nodes(ast.Name) if node.id == function.name}
    if references != set(requests) or not references <= set(ast.walk(function)):
        return
    last_line = requests[-1].lineno
    fix = gettext(
        "Add `{statement}` at the end of the program, not indented.",
        statement=program.get_line(last_line),
    )
    if len(requests) > 1 and last_line == function.end_lineno:
        fix = gettext(
            "If line {last_line} is meant to do that, take its indentation away.",
            last_line=last_line,
        )
    yield program.create_hint(
        "unstarted-callback",
        function.lineno,
        gettext("Nothing starts `{function}`.", function=function.name),
        join_sentences(
            gettext(
                "`{function}` asks to be called again, but something has to call it first.",
                function=function.name,
            ),
            fix,
        ),
        function=function.name,
    )
