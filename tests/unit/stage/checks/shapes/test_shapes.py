import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fake_driver import FakeTrace, create_path
from framelab.stage.checks.shapes import CanvasReader

FULL_CANVAS = create_path(("rect", 0, 0, 600, 600))
BOX = create_path(("rect", 100, 100, 50, 50))


def create_line_calls(*points):
    return [("lineTo", *point) for point in points]


def create_regular_polygon(sides):
    angles = [math.tau * side / sides for side in range(sides)]
    return create_line_calls(*[(50 * math.cos(angle), 50 * math.sin(angle)) for angle in angles])


def create_reader(*records):
    trace = FakeTrace()
    for action, segments, *options in records:
        trace.paint(action, segments, **(options[0] if options else {}))
    return CanvasReader(trace, "canvas", 600, 600)


def read_shapes(*records):
    return list(create_reader(*records).iter_shapes())


SQUARES = {
    "rect": [("rect", -20, -20, 40, 40)],
    "negative sides": [("rect", 20, 20, -40, -40)],
    "rounded corners": [("roundRect", -20, -20, 40, 40)],
    "closed lines": [
        *create_line_calls((-20, -20), (-20, 20), (20, 20), (20, -20)),
        ("closePath",),
    ],
    "from the middle of a side": create_line_calls(
        (0, -20), (20, -20), (20, 20), (-20, 20), (-20, -20), (0, -20)
    ),
    "one subpath per side": [
        call
        for start, end in [
            ((-20, -20), (20, -20)),
            ((20, -20), (20, 20)),
            ((20, 20), (-20, 20)),
            ((-20, 20), (-20, -20)),
        ]
        for call in [("moveTo", *start), ("lineTo", *end)]
    ],
}


@pytest.mark.parametrize("variant", SQUARES)
@pytest.mark.parametrize("action", ["fill", "stroke"])
@settings(max_examples=20, derandomize=True, deadline=None)
@given(x=st.floats(-900, 900), angle=st.floats(-7, 7), scale=st.floats(0.1, 5))
def test_square_is_independent_of_its_drawing_calls(variant, action, x, angle, scale):
    [square] = read_shapes(
        (action, create_path(*SQUARES[variant], at=(x, 70), angle=angle, scale=scale))
    )
    assert square.kind == "square"
    assert (square.x, square.y, square.width) == pytest.approx((x, 70, 40 * scale), abs=1e-4)
    assert math.remainder(square.angle - angle, math.pi / 2) == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize(
    ("calls", "kind"),
    [
        ([("arc", 0, 0, 50, 0, math.tau)], "circle"),
        ([("arc", 0, 0, 50, 0, 360)], "circle"),
        ([("arc", 0, 0, 50, 0, 6.28)], "circle"),
        ([("arc", 0, 0, 50, 0, math.tau, 1)], "circle"),
        ([("arc", 0, 0, 0.5, 0, math.tau)], "circle"),
        ([("moveTo", 0, 0), ("arc", 0, 0, 50, 0, math.tau)], "circle"),
        ([("ellipse", 0, 0, 50, 50, 1, 0, math.tau)], "circle"),
        (create_regular_polygon(16), "circle"),
        (create_regular_polygon(12), "polygon"),
        (create_regular_polygon(3), "triangle"),
        ([("ellipse", 0, 0, 50, 30, 0, 0, math.tau)], "polygon"),
        ([("arc", 0, 0, 50, 0, math.pi)], "polygon"),
        ([("rect", 0, 0, 50, 20)], "rectangle"),
        (create_line_calls((0, 0), (50, 0), (70, 50), (20, 50)), "polygon"),
        (create_line_calls((0, 0), (50, 0), (40, 50), (10, 50)), "polygon"),
    ],
)
def test_kind_is_classified_by_geometry(calls, kind):
    assert [shape.kind for shape in read_shapes(("fill", create_path(*calls)))] == [kind]


@pytest.mark.parametrize("side", [("rect", 0, 0, 80, 20), None])
def test_rectangle_width_is_the_side_nearest_to_horizontal(side):
    calls = [side] if side else create_line_calls((0, 0), (0, 20), (80, 20), (80, 0))
    [shape] = read_shapes(("fill", create_path(*calls, angle=0.3)))
    assert (shape.width, shape.height, shape.angle) == pytest.approx((80, 20, 0.3))


def test_image_size_and_angle_are_not_normalized():
    [image] = read_shapes(("image", create_path(("rect", 0, 0, 80, 20), angle=2)))
    assert (image.kind, image.color) == ("image", None)
    assert (image.width, image.height, image.angle) == pytest.approx((80, 20, 2))


def test_each_subpath_is_a_shape():
    calls = [("rect", 0, 0, 9, 9), ("arc", 50, 50, 9, 0, 7), ("arc", 90, 50, 9, 0, 7)]
    assert [shape.kind for shape in read_shapes(("fill", create_path(*calls)))] == [
        "circle",
        "circle",
        "square",
    ]


def test_open_curve_contains_only_points_on_its_stroke():
    curve = create_path(("moveTo", 0, 0), ("quadraticCurveTo", 50, 100, 100, 0))
    [line] = read_shapes(("stroke", curve, {"lineWidth": 10}))
    assert (line.kind, line.bottom) == ("line", pytest.approx(50))
    assert line.contains(50, 54)
    assert not line.contains(50, 20)
    assert not line.contains(50, 0)


def test_sector_does_not_contain_its_gap():
    [sector] = read_shapes(("fill", create_path(("moveTo", 0, 0), ("arc", 0, 0, 40, 0.6, -0.6))))
    assert sector.contains(-20, 0)
    assert not sector.contains(20, 0)


@pytest.mark.parametrize("first", ["fill", "stroke"])
def test_filled_and_stroked_subpath_is_one_shape(first):
    records = [("fill", BOX), ("stroke", BOX, {"color": "blue", "lineWidth": 4})]
    [shape] = read_shapes(*(records if first == "fill" else records[::-1]))
    assert (shape.fill, shape.stroke, shape.line_width) == ("#f00", "blue", 4)
    assert shape.fill != "blue"


@pytest.mark.parametrize(
    ("next_record", "expected_count"),
    [
        (("clear", FULL_CANVAS), 0),
        (("clear", create_path(("rect", 100, 100, 50, 50))), 0),
        (("clear", create_path(("rect", 104, 100, 50, 50))), 1),
        (("clear", create_path(("rect", 0, 0, 600, 600), at=(300, 300))), 1),
        (("fill", FULL_CANVAS), 0),
        (("fill", FULL_CANVAS, {"alpha": 0.1}), 1),
        (("stroke", FULL_CANVAS), 2),
    ],
)
def test_shape_is_removed_only_when_fully_cleared(next_record, expected_count):
    assert len(read_shapes(("fill", BOX), next_record)) == expected_count


def test_clear_does_not_remove_later_shapes():
    assert len(read_shapes(("clear", BOX), ("fill", BOX))) == 1


def test_topmost_shape_is_found_without_reading_older_records():
    trace = FakeTrace()
    for _ in range(1000):
        trace.paint("fill", BOX)
    next(CanvasReader(trace, "canvas", 600, 600).iter_shapes())
    assert trace.read_count <= 2
