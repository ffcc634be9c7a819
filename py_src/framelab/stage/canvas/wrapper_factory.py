"""Creates the wrapper for a canvas object that JavaScript passes to Python."""

from framelab.stage.canvas.drawing import (
    CanvasGradient,
    CanvasPattern,
    CanvasRenderingContext2D,
    Path2D,
    Path2DConstructor,
)
from framelab.stage.canvas.element import HTMLCanvasElement
from framelab.stage.canvas.pixels import ImageData, Uint8ClampedArray
from framelab.stage.canvas.wrapper import CanvasWrapper

WRAPPER_CLASSES = {
    wrapper_class.__name__: wrapper_class
    for wrapper_class in (
        CanvasGradient,
        CanvasPattern,
        CanvasRenderingContext2D,
        HTMLCanvasElement,
        ImageData,
        Path2D,
        Path2DConstructor,
        Uint8ClampedArray,
    )
}


def create_wrapper(class_name: str) -> CanvasWrapper:
    return WRAPPER_CLASSES[class_name]()
