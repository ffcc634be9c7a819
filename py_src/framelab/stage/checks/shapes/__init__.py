"""Converts recorded drawing calls to shapes in canvas coordinates."""

from framelab.stage.checks.shapes.canvas_reader import CanvasReader, parse_color
from framelab.stage.checks.shapes.color import Color
from framelab.stage.checks.shapes.shape import KINDS, RIGHT_ANGLE, Shape

__all__ = ["KINDS", "RIGHT_ANGLE", "CanvasReader", "Color", "Shape", "parse_color"]
