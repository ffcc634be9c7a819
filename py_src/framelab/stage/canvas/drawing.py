"""The wrappers whose calls are queued: the 2D context, paths and gradients."""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

from framelab.stage.canvas import operations, queue
from framelab.stage.canvas.colors import is_valid_color, valid_colors
from framelab.stage.canvas.element import is_drawable
from framelab.stage.canvas.operations import OPCODES, Operation
from framelab.stage.canvas.pixels import ImageData
from framelab.stage.canvas.wrapper import CanvasWrapper
from framelab.stage.platform.browser import host

NEW_PATH_CODE, NEW_SVG_PATH_CODE = OPCODES[operations.NEW_PATH], OPCODES[operations.NEW_SVG_PATH]
READ_CODE = OPCODES[operations.READ]

_flush_queue = host.flushQueue


def _create_builders(table: list[Operation], *, for_properties: bool = False) -> dict[str, Any]:
    overloads = defaultdict(list)
    for operation in table:
        if operation.is_property == for_properties:
            overloads[operation.name].append(operation)
    return {name: partial(queue.build_recorder, each) for name, each in overloads.items()}


_setter_builders = _create_builders(operations.CONTEXT, for_properties=True)
_setters: dict[str, Callable[[CanvasWrapper, object], None]] = {}


def bypass_setter(name: str) -> None:
    """Stop queueing assignments to the context's property `name`."""
    if name in _setter_builders:
        _setters[name] = lambda context, value: setattr(context._synced_proxy, name, value)


class Path2D(CanvasWrapper):
    _method_builders = _create_builders(operations.PATH_BUILDING)
    _is_path = True
    _has_overrides = False


class Path2DConstructor(CanvasWrapper):
    def new(self, *source: object) -> Any:
        if source and type(source[0]) is not str:
            return self._synced_proxy.new(*source)
        path = Path2D()
        queue.calls.append(
            (path, NEW_SVG_PATH_CODE, source[0]) if source else (path, NEW_PATH_CODE)
        )
        return path


class CanvasGradient(CanvasWrapper):
    _method_builders = _create_builders(operations.GRADIENT)


class CanvasPattern(CanvasWrapper):
    """Wrapped so that its assignment to `fillStyle` or `strokeStyle` can be queued."""


class CanvasRenderingContext2D(CanvasWrapper):
    _method_builders = _create_builders(operations.CONTEXT)
    _is_path = False
    # True once the program has replaced a method. Inlined calls must then use the fallback.
    _has_overrides = False

    def __setattr__(self, name: str, value: object) -> None:
        if name in _setters:
            _setters[name](self, value)
        elif name in _setter_builders:
            _setters[name] = _setter_builders[name]()
            _setters[name](self, value)
        elif host.warnIfMethodOverwritten(name):
            # The replay needs the native method, so the replacement is stored on the wrapper.
            vars(self).update({name: value, "_has_overrides": True})
            queue.clear_targets()
        else:
            super().__setattr__(name, value)

    @cached_property
    def canvas(self) -> Any:
        return self._proxy.canvas

    def putImageData(self, *arguments: Any) -> None:
        unwrapped = [
            each._get_proxy_for_put() if type(each) is ImageData else each for each in arguments
        ]
        self._synced_proxy.putImageData(*unwrapped)


def _create_property(name: str) -> property:
    def read_property(context: CanvasWrapper) -> Any:
        queue.calls.append((context, READ_CODE, name))
        return _flush_queue()

    return property(read_property)


for _name in _setter_builders:
    setattr(CanvasRenderingContext2D, _name, _create_property(_name))

queue.STYLE_TYPES.update((CanvasGradient, CanvasPattern))
# Globals for the generated guards and recorders. `queue.py` cannot import them without a cycle.
vars(queue).update(
    Path2D=Path2D,
    CanvasGradient=CanvasGradient,
    is_drawable=is_drawable,
    is_valid_color=is_valid_color,
    valid_colors=valid_colors,
    flush_queue=_flush_queue,
)
