"""The queue of drawing calls, shared by all canvases to preserve their order.

Its state is in module globals, which Python reads fastest. JavaScript reads the three containers
directly from Python's memory, and empties them in `host.flushQueue`. Generated code refers to this
module's globals by name; tests/unit/stage/canvas/test_generated_code.py resolves each one.
"""

import sys
from builtins import bool, float, id, int, str  # noqa: F401, UP029  (for inlined guards)
from types import FrameType
from typing import Any

from framelab.stage.canvas.operations import OPCODES, SWITCH, Operation
from framelab.stage.canvas.recorder import generate_recorder_source
from framelab.stage.platform.proxies import INTERNAL_PACKAGES
from framelab.stage.platform.student_code import find_location_id, walk_stack

MISSING = object()
NUMBER_TYPES = frozenset({int, float})
# The wrapper classes that are valid styles. `drawing.py` adds them.
STYLE_TYPES: set[type] = set()
# Instances of their classes have a JavaScript conversion of their own.
PYODIDE_CONVERTED_PACKAGES = INTERNAL_PACKAGES | {"builtins"}
SWITCH_CODE = OPCODES[SWITCH]
# A hint needs a line number. Finding one is slow, so only a run's first calls are traced, and a
# further batch after the replay loop reports a warning.
INITIAL_TRACED_CALLS = 300
TRACED_CALLS_AFTER_WARNING = 20_000

# Each is `(wrapper, opcode, *arguments)`, or an opcode alone for the target of the last `SWITCH`.
calls: list[Any] = []
# Wrappers that the program no longer references. JavaScript identifies a wrapper by its address, so
# this list keeps the address allocated until JavaScript has deleted its entry.
released_wrappers: list[object] = []
# The `id`s of the images in `calls`, none of which can raise as it is drawn.
images: set[int] = set()

# The current targets: the last context used, and the last context or Path2D used. A call on any
# other wrapper goes through `switch_target`.
context: object = MISSING
path: object = MISSING
remaining_traced_calls: float = 0
# While a library paints, the location of the student's call that created what it paints.
attributed_location_id: int | None = None


def build_recorder(overloads: list[Operation]) -> Any:
    namespace: dict[str, Any] = {}
    exec(compile(generate_recorder_source(overloads), __file__, "exec"), globals(), namespace)
    return namespace[overloads[0].name]


def switch_target(wrapper: Any) -> None:
    global context, path, remaining_traced_calls
    location_id = None
    if remaining_traced_calls:
        remaining_traced_calls -= 1
        location_id = find_drawing_location_id() if remaining_traced_calls else None
    elif wrapper._is_path:
        path = MISSING if wrapper._has_overrides else wrapper
        return
    else:
        context = path = MISSING if wrapper._has_overrides else wrapper
    calls.append((wrapper, SWITCH_CODE, location_id or 0))


def find_drawing_location_id() -> int:
    if attributed_location_id is not None:
        return attributed_location_id
    return find_location_id(sys._getframe(2))


def clear_targets() -> None:
    global context, path
    context = path = MISSING


def trace_call_lines(call_count: float) -> None:
    """Queue the student's line with each of the next `call_count` calls. `math.inf` means all."""
    global remaining_traced_calls
    remaining_traced_calls = call_count
    clear_targets()


def trace_lines_for_warning() -> None:
    trace_call_lines(max(remaining_traced_calls, TRACED_CALLS_AFTER_WARNING))


def is_valid_radius(value: Any) -> bool:
    try:
        return not value < 0
    except TypeError, ValueError:
        return False


def call_directly(wrapper: Any, name: str, *arguments: object) -> Any:
    return getattr(wrapper._synced_proxy, name)(
        *[each for each in arguments if each is not MISSING]
    )


def set_string_property(wrapper: Any, name: str, value: object) -> None:
    """For a `value` that is not exactly a `str`. The browser would convert it with `str()` too."""
    package = type(value).__module__.partition(".")[0]
    if package in PYODIDE_CONVERTED_PACKAGES:
        setattr(wrapper._synced_proxy, name, value)
    else:
        # Pyodide passes a `str` subclass's characters, whatever its `__str__` returns.
        setattr(wrapper, name, str.__str__(value if isinstance(value, str) else str(value)))


def discard_calls() -> None:
    global attributed_location_id
    attributed_location_id = None
    clear_targets()
    images.clear()
    calls.clear()


def is_recording(frame: FrameType | None) -> bool:
    """Whether `frame` or one of its callers is in this package, where preemption is unsafe.

    Preemption flushes the queue, which would lose a query's result or invalidate a guard's.
    """
    started_frames = (each for each in walk_stack(frame) if each.f_lasti > 0)
    return any(each.f_globals.get("__package__") == __package__ for each in started_frames)
