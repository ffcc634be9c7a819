"""Static data-flow analysis of a check: which expressions depend on the student's program.

The analysis is by name and ignores scope and order, so it can only overestimate a dependency.
"""

import ast
from collections import defaultdict
from collections.abc import Iterator

# Members that return a value which a student could type into the program as a literal.
_ANSWER_MEMBERS = {"output", "prompts", "transcript", "text", "call", "element", "widget"}
_MUTATING_METHODS = {"append", "extend", "insert", "add", "update", "setdefault"}


class Provenance:
    def __init__(self, tree: ast.Module) -> None:
        self._definitions: dict[str, list[ast.AST]] = defaultdict(list)
        for name, value in _find_definitions(tree):
            self._definitions[name].append(value)

    def depends_on_program(self, expression: ast.expr) -> bool:
        return any(
            _is_name(node, "run", "source", "files") for node in self._walk_dependencies(expression)
        )

    def depends_on_answer(self, expression: ast.expr) -> bool:
        """Whether `expression` derives from output, text, source, a variable or a return value."""
        return any(map(self._is_answer, self._walk_dependencies(expression)))

    def _is_answer(self, node: ast.AST) -> bool:
        match node:
            case ast.Attribute(attr=member):
                return member in _ANSWER_MEMBERS
            case ast.Subscript(slice=ast.Constant(value=str()), ctx=ast.Load()):
                return True
            case ast.Subscript(value=container, ctx=ast.Load()):
                return self._is_program(container)
        return _is_name(node, "source", "files")

    def _is_program(self, node: ast.AST, visited: frozenset[str] = frozenset()) -> bool:
        """Whether `node` can evaluate to the result of `run()`."""
        match node:
            case ast.Name(id=name) if name not in visited:
                values = self._definitions[name]
                return name == "run" or any(self._is_program(v, visited | {name}) for v in values)
            case ast.Call(func=inner) | ast.Return(value=ast.expr() as inner):
                return self._is_program(inner, visited)
        return False

    def _walk_dependencies(self, expression: ast.expr) -> Iterator[ast.AST]:
        pending: list[ast.AST] = [expression]
        visited: set[str] = set()
        while pending:
            for node in ast.walk(pending.pop()):
                yield node
                if isinstance(node, ast.Name) and node.id not in visited:
                    visited.add(node.id)
                    pending += self._definitions[node.id]


def _find_definitions(tree: ast.Module) -> Iterator[tuple[str, ast.AST]]:
    """Each name, paired with each node whose value can flow into it."""
    functions = {node.name: node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
    for node in ast.walk(tree):
        match node:
            case ast.Assign(targets=targets, value=value):
                for target in targets:
                    yield from _bind_target(target, value)
            case (
                ast.AugAssign(target=target, value=value)
                | ast.AnnAssign(target=target, value=ast.expr() as value)
                | ast.NamedExpr(target=target, value=value)
                | ast.For(target=target, iter=value)
            ):
                yield from _bind_target(target, value)
            case ast.FunctionDef(name=name):
                results = (n for n in ast.walk(node) if isinstance(n, ast.Return | ast.Yield))
                yield from ((name, result) for result in results)
            case ast.Call(func=ast.Attribute(value=target, attr=method), args=arguments):
                for argument in arguments if method in _MUTATING_METHODS else []:
                    yield from _bind_target(target, argument)
            case ast.Call(func=ast.Name(id=name)) if name in functions:
                signature = functions[name].args
                parameters = [each.arg for each in (*signature.posonlyargs, *signature.args)]
                yield from zip(parameters, node.args, strict=False)
                yield from ((each.arg, each.value) for each in node.keywords if each.arg)


def _bind_target(target: ast.expr, value: ast.expr) -> Iterator[tuple[str, ast.AST]]:
    match target, value:
        case ast.Name(id=name), _:
            yield name, value
        case ast.Tuple(elts=targets), ast.Tuple(elts=values) if len(targets) == len(values):
            for pair in zip(targets, values, strict=True):
                yield from _bind_target(*pair)
        case ast.Tuple(elts=targets) | ast.List(elts=targets), _:
            for element in targets:
                yield from _bind_target(element, value)
        case ast.Subscript(slice=ast.Constant(value=str())), _:
            pass  # `program["x"] = value` must not taint `program`. A read of it is an answer.
        case ast.Starred(value=inner) | ast.Subscript(value=inner), _:
            yield from _bind_target(inner, value)


def _is_name(node: ast.AST, *names: str) -> bool:
    return isinstance(node, ast.Name) and node.id in names
