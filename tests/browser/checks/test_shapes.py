import pytest

CORNERS = "[(100, 200), (180, 200), (180, 280), (100, 280)]"
SQUARES = {
    "fillRect": "ctx.fillRect(100, 200, 80, 80)",
    "rect": "ctx.rect(100, 200, 80, 80); ctx.fill()",
    "roundRect": "ctx.roundRect(100, 200, 80, 80, [8, 4]); ctx.fill()",
    "lineTo": f"for x, y in {CORNERS}: ctx.lineTo(x, y)\nctx.fill()",
    "Path2D": "p = js.Path2D.new(); p.rect(0, 0, 80, 80); ctx.translate(100, 200); ctx.fill(p)",
    "a copy": "p = js.Path2D.new(); p.rect(100, 200, 80, 80); ctx.fill(js.Path2D.new(p))",
    "addPath": """
p, q = js.Path2D.new(), js.Path2D.new()
p.rect(0, 0, 80, 80)
q.addPath(p, js.DOMMatrix.new().translate(100, 200))
ctx.fill(q)
""",
    "SVG": "ctx.fill(js.Path2D.new('M100 200h80v80h-80z'))",
    "transforms": """
ctx.save(); ctx.translate(140, 240); ctx.rotate(math.pi / 2); ctx.scale(40, 40)
ctx.rect(-1, -1, 2, 2)
ctx.restore(); ctx.fill()
""",
}


@pytest.mark.parametrize("variant", SQUARES)
def test_every_drawing_method_yields_the_same_square(assert_check_passes, variant):
    check = """
program = run()
[square] = program.shapes("square", "red")
assert (square.x, square.y, square.width) == about((140, 240, 80), within=0.1)
assert program.pixel(140, 240) == square.fill
"""
    assert_check_passes(f"ctx.fillStyle = 'hsl(0 100% 50%)'\n{SQUARES[variant]}", check)


@pytest.mark.parametrize(
    "clear_statement",
    [
        "ctx.clearRect(0, 0, 600, 600)",
        "ctx.fillRect(0, 0, 600, 600)",
        "ctx.rect(-5, -5, 900, 900); ctx.fill()",
        "canvas.width = 600",
        "ctx.reset()",
    ],
)
def test_every_clear_method_discards_earlier_shapes(assert_check_passes, clear_statement):
    code = (
        f"ctx.fillRect(5, 5, 9, 9); {clear_statement}; "
        "ctx.beginPath(); ctx.arc(50, 50, 9, 0, 7); ctx.fill()"
    )
    assert_check_passes(code, "assert [shape.kind for shape in run().shapes()] == ['circle']")


def test_text_bounds_match_its_glyphs(assert_check_passes):
    code = "ctx.font = '40px serif'; ctx.textAlign = 'right'; ctx.fillText(1234, 500, 100)"
    check = """
text = run().shape("text")
assert text.text == "1234"
assert (text.right, text.bottom) == about((500, 100), within=4)
"""
    assert_check_passes(code, check)


def test_a_sprite_is_one_image_and_its_own_shapes_are_not_reported(assert_check_passes):
    code = """
sprite = js.document.createElement("canvas")
sprite.width, sprite.height = 30, 20
sprite.getContext("2d").fillRect(0, 0, 5, 5)
ctx.drawImage(sprite, 10, 10)
ctx.drawImage(sprite, 0, 0, 5, 5, 100, 100, 60, 40)
"""
    check = """
found = [(shape.kind, shape.left, shape.width) for shape in run().shapes()]
assert found == [("image", 10, 30), ("image", 100, 60)]
"""
    assert_check_passes(code, check)


def test_colors_alpha_gradients_and_the_background_are_read(assert_check_passes):
    code = """
canvas.style.background = "navy"
ctx.globalAlpha, ctx.fillStyle = 0.5, "rgb(0 255 0 / 50%)"
ctx.fillRect(0, 0, 50, 50)
blend = ctx.createLinearGradient(0, 0, 9, 9)
blend.addColorStop(0, "red"); blend.addColorStop(1, "blue")
ctx.globalAlpha, ctx.fillStyle = 1, blend
ctx.fillRect(100, 0, 50, 50)
"""
    check = """
program = run()
glass, blend = program.shapes()
assert (glass.alpha, glass.fill.hue) == about((0.25, 120))
assert blend.gradient and blend.fill == "purple" and not glass.gradient
assert program.background == "navy"
assert program.pixel(300, 300) == "transparent" != program.pixel(5, 5)
"""
    assert_check_passes(code, check)


def test_a_call_that_the_browser_ignores_draws_no_shape(assert_check_passes):
    assert_check_passes(
        "ctx.fillRect(math.nan, 0, 9, 9); ctx.fillRect(0, 0, 0, 0)", "assert not run().shapes()"
    )


def test_a_check_can_replace_the_stage_and_select_a_second_canvas(assert_check_passes):
    code = "js.document.querySelector('#map').getContext('2d').fillRect(0, 0, canvas.width, 5)"
    check = """
program = run(stage='<canvas id="canvas" width="70"></canvas><canvas id="map"></canvas>')
assert not program.shapes()
program.canvas = "#map"
assert program.shape("rectangle").width == 70
"""
    assert_check_passes(code, check)
