"""The items of a tkinter canvas give the same shapes however they divide a drawing."""

import math
import random
from itertools import pairwise

import pytest

from framelab.stage.checks.shapes import Color
from framelab.stage.checks.shapes.figures import Figure, convert_figures

RED, BLUE = Color(255, 0, 0, 1, None), Color(0, 0, 255, 1, None)
SQUARE = [(100, 90)] * 4


def walk(moves, start=(0, 0)):
    """The points that a turtle visits for `moves`, each a distance and then a turn in degrees."""
    points, heading = [start], 0
    for distance, turn in moves:
        x, y = points[-1]
        angle = math.radians(heading)
        points.append((x + distance * math.cos(angle), y + distance * math.sin(angle)))
        heading += turn
    return points


def create_line(points, color=RED):
    return Figure("line", points, False, None, color, 1, None)


def create_fill(points):
    return Figure("polygon", points, True, BLUE, None, 1, None)


def list_kinds(*figures):
    return sorted(shape.kind for shape in convert_figures(figures))


@pytest.mark.parametrize(
    ("moves", "expected_kinds"),
    [
        (SQUARE, ["square"]),
        ([(50, 0), (50, 90)] * 4, ["square"]),
        ([(30, 45), *SQUARE], ["line", "square"]),
        ([*SQUARE[:3], (100, 100)] * 36, ["square"] * 36),
        (SQUARE * 2, ["square"] * 2),
        (SQUARE[:3], ["line"]),
        ([(100, 120)] * 3, ["triangle"]),
        ([(100, 51.4)] * 7, ["polygon"]),
        ([(100, 144)] * 5, ["polygon"]),
        ([(200, 170)] * 36, ["polygon"]),
        ([(1, 1)] * 360, ["circle"]),
        ([(5, 360 / 13)] * 13, ["circle"]),
        ([(50, 30)] * 12, ["polygon"]),
        ([(100, 0), (-100, 30)] * 12, ["line"] * 12),
        ([(0, 0), *((size, 91) for size in range(1, 100))], ["line"]),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_path_has_the_same_kinds_wherever_it_is_cut_into_items(moves, expected_kinds):
    points = walk(moves)
    for size in (1, 3, 41, len(points)):
        items = [points[index : index + size + 1] for index in range(0, len(points) - 1, size)]
        assert list_kinds(*map(create_line, items)) == expected_kinds


def test_separate_lines_form_a_polygon_in_any_order_and_direction():
    generator = random.Random(0)
    for side_count in range(3, 12):
        points = walk([(80, 360 / side_count)] * side_count, (generator.random(), 7))
        edges = [edge[:: generator.choice((1, -1))] for edge in pairwise(points)]
        generator.shuffle(edges)
        [shape] = convert_figures([create_line(edge) for edge in edges])
        assert shape.closed and shape.sides == pytest.approx([80] * side_count)


def test_a_fill_and_its_outline_are_one_shape_for_each_loop():
    points = walk([*SQUARE[:3], (100, 270), *[(50, 120)] * 3])
    shapes = convert_figures([create_fill(points), create_line(points)])
    assert [(shape.kind, shape.fill, shape.stroke) for shape in shapes] == [
        ("square", BLUE, RED),
        ("triangle", BLUE, RED),
    ]


def test_sides_of_several_colors_close_a_shape_and_keep_their_colors_as_segments():
    colors = [RED, BLUE, RED, BLUE]
    lines = list(map(create_line, pairwise(walk(SQUARE)), colors, strict=True))
    [square] = convert_figures(lines)
    assert square.kind == "square"
    assert [segment.stroke for segment in square.list_segments()] == colors
    assert [line.stroke for line in convert_figures(lines[:3])] == colors[:3]


def test_an_open_path_has_a_side_for_each_straight_run():
    [line] = convert_figures([create_line(walk([(10, 0), (20, 90), (40, 180), (5, 0)]))])
    assert line.sides == pytest.approx([30, 40, 5]) and line.length == pytest.approx(75)
    assert [segment.length for segment in line.list_segments()] == pytest.approx(line.sides)


def test_a_stroke_that_is_retraced_is_one_line():
    [line] = convert_figures([create_line(walk([(60, 0), (40, 0), (-100, 0)]))])
    assert (line.kind, line.sides) == ("line", [100])
