"""The table of queued operations. The recorder, the inliner and the replay loop derive from it.

An opcode is an index into `OPERATIONS`. Only calls that cannot raise are queued: a call that
matches no row goes directly to the browser. A method's longest signature must also be the browser's
longest, because further arguments are dropped.
"""

from typing import NamedTuple


class Operation(NamedTuple):
    name: str
    # One key of `ARGUMENT_TYPES` for each argument.
    signature: str
    # Selects the replay loop's handling and bookkeeping for the call.
    role: str
    # Assigned, rather than called.
    is_property: bool = False
    # For a string property, the syntax used to detect a value that the browser ignores.
    syntax: str = ""


class ArgumentType(NamedTuple):
    # A key of `argumentReaders` in site/src/stage/canvas/argument-readers.ts.
    type_name: str
    # Python expressions, in which {0} is the argument and other names are those of `queue.py`.
    guard: str = ""
    expression: str = "{0}"


# Only a gradient's guards may raise, as its calls are never inlined.
ARGUMENT_TYPES = {
    "n": ArgumentType("number"),
    "r": ArgumentType(
        "number",
        # A comparison is three times as fast when both operands have the same type.
        "({0}.__class__ is float and {0} >= 0.0 or {0}.__class__ is int and {0} >= 0"
        " or is_valid_radius({0}))",
    ),
    "f": ArgumentType("number", "-1e30 < {0} < 1e30"),
    "u": ArgumentType("number", "0 <= {0} < 1e30"),
    "o": ArgumentType("number", "0 <= {0} <= 1"),
    "b": ArgumentType("boolean", "({0}.__class__ is bool or {0}.__class__ in NUMBER_TYPES)"),
    "s": ArgumentType("string", "{0}.__class__ is str"),
    "t": ArgumentType("string", "({0}.__class__ is str or {0}.__class__ in NUMBER_TYPES)"),
    "w": ArgumentType("string", "{0}.__class__ is str and {0} in ('nonzero', 'evenodd')"),
    "c": ArgumentType(
        "string", "{0}.__class__ is str and ({0} in valid_colors or is_valid_color({0}))"
    ),
    "y": ArgumentType("style", "({0}.__class__ is str or {0}.__class__ in STYLE_TYPES)"),
    "l": ArgumentType(
        "list", "type({0}) is list and NUMBER_TYPES.issuperset(map(type, {0}))", "str({0})"
    ),
    "p": ArgumentType("object", "{0}.__class__ is Path2D"),
    "i": ArgumentType("object", "(id({0}) in images or is_drawable({0}))"),
}


def _define_methods(role: str, **signatures: str) -> list[Operation]:
    """Overloads are separated by `|`."""
    return [
        Operation(name, signature, role)
        for name, overloads in signatures.items()
        for signature in overloads.split("|")
    ]


def _define_properties(signature: str, names: str, syntax: str = "") -> list[Operation]:
    return [Operation(name, signature, "other", True, syntax) for name in names.split()]


PATH_BUILDING = _define_methods(
    "extend-path",
    moveTo="nn",
    lineTo="nn",
    closePath="",
    rect="nnnn",
    roundRect="nnnnr",
    arc="nnrnn|nnrnnb",
    arcTo="nnnnr",
    ellipse="nnrrnnn|nnrrnnnb",
    quadraticCurveTo="nnnn",
    bezierCurveTo="nnnnnn",
)

CONTEXT = [
    *PATH_BUILDING,
    *_define_methods("begin-path", beginPath=""),
    *_define_methods("paint-path", fill="|w", stroke=""),
    *_define_methods("other", fill="p|pw", stroke="p", fillRect="nnnn", strokeRect="nnnn"),
    *_define_methods("other", clearRect="nnnn", fillText="tnn|tnnr", strokeText="tnn|tnnr"),
    *_define_methods("other", drawImage="inn|innnn|innnnnnnn"),
    *_define_methods("other", translate="nn", rotate="n", scale="nn", transform="nnnnnn"),
    *_define_methods("other", setTransform="nnnnnn", resetTransform=""),
    *_define_methods("save", save=""),
    *_define_methods("restore", restore=""),
    *_define_methods("reset", reset=""),
    *_define_methods("other", clip="|w|p|pw"),
    *_define_methods("other", setLineDash="l"),
    *_define_methods("create-gradient", createLinearGradient="ffff", createRadialGradient="ffuffu"),
    *_define_methods("create-gradient", createConicGradient="fff"),
    # A query flushes the queue, which returns its result. A separate call takes twice as long.
    *_define_methods(
        "query", measureText="t", isPointInPath="nn|nnw|pnn|pnnw", isPointInStroke="nn|pnn"
    ),
    *_define_properties("y", "fillStyle strokeStyle", "color"),
    *_define_properties("s", "shadowColor", "color"),
    *_define_properties("s", "lineCap lineJoin textAlign textBaseline", "keyword"),
    *_define_properties("s", "globalCompositeOperation", "keyword"),
    *_define_properties("n", "globalAlpha lineWidth miterLimit lineDashOffset"),
    *_define_properties("n", "shadowBlur shadowOffsetX shadowOffsetY"),
    *_define_properties("b", "imageSmoothingEnabled"),
    *_define_properties("s", "font", "font"),
    *_define_properties("s", "filter direction letterSpacing wordSpacing imageSmoothingQuality"),
]
GRADIENT = _define_methods("extend-gradient", addColorStop="oc")

# Sets the student's line (or 0) for later calls. A context becomes the target of code-only calls.
SWITCH = Operation("", "n", "switch")
NEW_PATH = Operation("", "", "create-path")
NEW_SVG_PATH = Operation("", "s", "create-path")
# Returns the value of the property that its argument names.
READ = Operation("", "s", "read")

OPERATIONS = [SWITCH, NEW_PATH, NEW_SVG_PATH, READ, *CONTEXT, *GRADIENT]
OPCODES = {operation: code for code, operation in enumerate(OPERATIONS)}


def get_target_name(operation: Operation) -> str:
    """Return the global of `queue.py` whose wrapper can queue `operation` without a `SWITCH`."""
    return "path" if operation in PATH_BUILDING else "context"


def is_code_only(operation: Operation) -> bool:
    """Whether `operation` is queued as its opcode alone, which is faster than a tuple."""
    return not operation.signature and operation not in PATH_BUILDING


def describe_operations() -> list[dict[str, object]]:
    """Return the table in the format that site/src/stage/canvas/operations.ts reads."""
    return [
        {
            "name": operation.name,
            "role": operation.role,
            "isProperty": operation.is_property,
            "syntax": operation.syntax,
            "argumentTypes": [ARGUMENT_TYPES[letter].type_name for letter in operation.signature],
        }
        for operation in OPERATIONS
    ]
