"""Recognizes a program's use of `turtle` and `tkinter`, without importing either."""

import ast
import sys
from types import ModuleType

from framelab.stage.diagnostics.formatting import find_closest_name
from framelab.stage.diagnostics.program_context import ProgramContext

TURTLE_KEY_FUNCTIONS = ("onkey", "onkeypress", "onkeyrelease")
TURTLE_CLICK_FUNCTIONS = ("onclick", "onscreenclick", "ondrag", "onrelease")
# The methods of a turtle that act on it and return nothing.
TURTLE_COMMANDS = frozenset(
    """forward fd back backward bk left lt right rt goto setpos setposition setx sety setheading
    seth home circle dot write penup pu pendown pd begin_fill end_fill hideturtle ht showturtle st
    teleport""".split()  # noqa: SIM905
)
WIDGET_CLASSES = frozenset(
    """Button Canvas Checkbutton Combobox Entry Frame Label LabelFrame Listbox Message OptionMenu
    Radiobutton Scale Spinbox Text""".split()  # noqa: SIM905
)
GEOMETRY_METHODS = ("pack", "grid", "place")

_KEYSYMS = (
    *("Up", "Down", "Left", "Right", "space", "Return", "Escape", "BackSpace", "Tab", "Delete"),
    *("Home", "End", "Shift_L", "Control_L", "Alt_L", "plus", "minus", "equal", "comma", "period"),
)
_KEYSYM_ALIASES = {
    **{f"arrow{name.lower()}": name for name in _KEYSYMS[:4]},
    **{f"{name.lower()}arrow": name for name in _KEYSYMS[:4]},
    **{"": "space", "spacebar": "space", "enter": "Return", "esc": "Escape"},
    **{"shift": "Shift_L", "ctrl": "Control_L", "control": "Control_L", "alt": "Alt_L"},
    **{"+": "plus", "-": "minus", "=": "equal", ",": "comma", ".": "period"},
}


def list_imported_packages(file: ProgramContext) -> set[str]:
    names = [alias.name for node in file.find_nodes(ast.Import) for alias in node.names]
    names += [node.module or "" for node in file.find_nodes(ast.ImportFrom) if not node.level]
    return {name.partition(".")[0] for name in names}


def imports_toolkit(program: ProgramContext, *names: str) -> bool:
    """Whether any file of the project imports one of `names`, by default either toolkit."""
    names = names or ("turtle", "tkinter")
    files = program.find_mentions(*names)
    return any(not list_imported_packages(file).isdisjoint(names) for file in files)


def may_use(program: ProgramContext, *names: str) -> bool:
    """Whether the project refers to one of `names`, or imports unknown code that might."""
    for file in program.find_mentions(*names):
        if any(node.attr in names for node in file.find_nodes(ast.Attribute)) or any(
            node.id in names for node in file.find_nodes(ast.Name)
        ):
            return True
    return imports_unknown_code(program)


def imports_unknown_code(program: ProgramContext) -> bool:
    """Whether the project imports a package, or a file of the lab."""
    own_packages = {path.removesuffix(".py").partition("/")[0] for path in program.files}
    packages = set().union(*map(list_imported_packages, program.files.values()))
    return not packages <= {*sys.stdlib_module_names, *own_packages}


def is_toolkit_object(value: object, package: str, class_name: str) -> bool:
    return any(
        cls.__name__ == class_name and cls.__module__.partition(".")[0] == package
        for cls in type(value).__mro__
    )


def is_turtle(value: object) -> bool:
    return is_toolkit_object(value, "turtle", "RawTurtle")


def is_screen(value: object) -> bool:
    return is_toolkit_object(value, "turtle", "TurtleScreen")


def is_module(value: object, name: str) -> bool:
    return isinstance(value, ModuleType) and value.__name__ == name


def suggest_keysym(name: str) -> str | None:
    """Tk's name for the key that `name` probably means."""
    letters = name.lower().replace(" ", "").replace("_", "")
    return _KEYSYM_ALIASES.get(letters) or find_closest_name(name, _KEYSYMS, 0.75)


def is_named_key(name: str) -> bool:
    return name in _KEYSYMS
