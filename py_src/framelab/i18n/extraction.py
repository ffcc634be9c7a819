"""Finds the marked messages in a checkout's Python, templates and TypeScript."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from jinja2 import Environment, nodes

from framelab.errors import LabError

# For each function, the role of each leading argument.
SIGNATURES = {
    "gettext": ("message",),
    "gettext_noop": ("message",),
    "gettextParts": ("message",),
    "ngettext": ("message", "plural"),
    "pgettext": ("context", "message"),
}
SOURCE_DIRECTORIES = ("site/src", "py_src/framelab")
DEFINING_MODULES = ("site/src/i18n/index.ts", "py_src/framelab/core/i18n.py")
# Each child of these directories has a catalog of its own.
SPLIT_DIRECTORIES = ("features", "stage", "diagnostics", "templates", "site", "host")
TYPESCRIPT_CALL = re.compile(rf"\b({'|'.join(SIGNATURES)})(?:<\w+>)?\(")

STRING_LITERAL = r""" "(?:[^"\\]|\\.)*" | '(?:[^'\\]|\\.)*' """
LITERAL_ARGUMENT = re.compile(rf"\s* (?: (?:{STRING_LITERAL}) \s* \+? \s* )+ [,)]", re.VERBOSE)

type Call = tuple[int, str, list[object]]
"""The line, the function's name, and the arguments. A non-literal argument is None."""


def get_area(path: str) -> str:
    """The name of the catalog for the source file `path`, such as `page-features-files`."""
    if path.startswith("site/src/stage/"):
        return "stage-browser"
    is_page = path.startswith("site/")
    names = ["page"] if is_page else []
    *directories, file_name = Path(path).parts[2:]
    for name in [*directories, Path(file_name).stem]:
        names.append(name)
        if name not in SPLIT_DIRECTORIES:
            break
    # A package's own modules share one catalog, whereas each template has one.
    if path.endswith(".py") and len(names) > len(directories):
        names.pop()
    return "-".join(names)


def extract_catalogs(checkout_directory: Path) -> dict[str, Catalog]:
    """The untranslated catalog of each area."""
    catalogs: dict[str, Catalog] = {}
    for path in _list_sources(checkout_directory):
        location = path.relative_to(checkout_directory).as_posix()
        source = path.read_text(encoding="utf-8")
        if "gettext" not in source or location in DEFINING_MODULES:
            continue
        for line, name, arguments in _FINDERS[path.suffix](source):
            roles = SIGNATURES[name]
            literals = {
                role: argument
                for role, argument in zip(roles, arguments, strict=False)
                if isinstance(argument, str)
            }
            if len(literals) < len(roles):
                raise LabError(path, line, f"{name}() needs a string literal for each message.")
            message, plural = literals["message"], literals.get("plural")
            catalogs.setdefault(get_area(location), Catalog()).add(
                (message, plural) if plural else message,
                context=literals.get("context"),
                locations=[(location, 0)],
            )
    return catalogs


def _list_sources(checkout_directory: Path) -> list[Path]:
    return sorted(
        path
        for directory in SOURCE_DIRECTORIES
        for path in (checkout_directory / directory).glob("*/**/*")
        if path.suffix in _FINDERS and not path.name.endswith(".d.ts")
    )


def _find_python_calls(source: str) -> Iterator[Call]:
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(ast.Name("gettext"), [ast.Name() | ast.Attribute() | ast.Subscript()]):
                pass  # A constant, which `gettext_noop` marks.
            case ast.Call(ast.Name(name), arguments) if name in SIGNATURES:
                values = [
                    each.value if isinstance(each, ast.Constant) else None for each in arguments
                ]
                yield node.lineno, name, list(values)


def _find_template_calls(source: str) -> Iterator[Call]:
    for call in Environment().parse(source).find_all(nodes.Call):
        if isinstance(call.node, nodes.Name) and call.node.name in SIGNATURES:
            values = [each.value if isinstance(each, nodes.Const) else None for each in call.args]
            yield call.lineno, call.node.name, values


def _find_typescript_calls(source: str) -> Iterator[Call]:
    """Babel's extractor skips a computed message silently, and has no grammar for TSX."""
    for call in TYPESCRIPT_CALL.finditer(source):
        arguments: list[object] = []
        offset = call.end()
        while argument := LITERAL_ARGUMENT.match(source, offset):
            literals = re.findall(STRING_LITERAL, argument[0], re.VERBOSE)
            arguments.append("".join(map(ast.literal_eval, literals)))
            offset = argument.end()
        yield source.count("\n", 0, call.start()) + 1, call[1], arguments


_FINDERS = {
    ".py": _find_python_calls,
    ".html": _find_template_calls,
    ".ts": _find_typescript_calls,
    ".tsx": _find_typescript_calls,
}
