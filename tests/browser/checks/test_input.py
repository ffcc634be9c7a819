import pytest


@pytest.mark.parametrize(
    ("target", "condition"),
    [
        ("js.document", "event.key == 'ArrowRight'"),
        ("js.window", "event.code == 'ArrowRight'"),
        ("js.document.body", "event.keyCode == 39"),
    ],
)
def test_a_held_key_reaches_every_listener_target_and_event_property(
    assert_check_passes, target, condition
):
    code = f"""
x = speed = 0
def key(event):
    global speed
    if {condition}:
        speed = 100 * (event.type == "keydown")
{target}.onkeydown = {target}.onkeyup = key
while True:
    x += speed / 100
    ctx.reset(); ctx.fillRect(x, 0, 9, 9)
    time.sleep(0.01)
"""
    check = """
program = run()
program.hold("a")
assert program.follow(seconds=0.2).speed == 0
program.hold("ArrowRight")
assert program.follow(seconds=0.5).vx == about(100)
program.release()
assert program.follow(seconds=0.2).speed == 0
"""
    assert_check_passes(code, check)


@pytest.mark.parametrize("kind", ["click", "mousedown", "pointerdown", "pointerup"])
def test_a_click_maps_to_canvas_coordinates_on_an_offset_and_scaled_canvas(
    assert_check_passes, kind
):
    stage = """<h1>Title</h1><canvas id="canvas" width="200" height="100"
        style="width: 400px; margin: 30px; border: 5px solid"></canvas>"""
    code = f"""
def mark(event):
    ctx.fillRect(event.offsetX / 2 - 4, event.offsetY / 2 - 4, 8, 8)
canvas.addEventListener("{kind}", mark)
"""
    check = """
program = run()
program.click(150, 40)
[dot] = program.shapes()
assert (dot.x, dot.y) == about((150, 40), within=1)
"""
    assert_check_passes(code, check, stage)


def test_drag_moves_with_the_button_down_and_point_does_not(assert_check_passes):
    code = """
def move(event):
    if event.buttons:
        ctx.lineTo(event.offsetX, event.offsetY)
canvas.onpointerdown = lambda event: canvas.setPointerCapture(event.pointerId) or move(event)
canvas.onmousemove = move
js.document.onmouseup = lambda event: ctx.stroke()
"""
    check = """
program = run()
program.point(500, 500)
program.drag((100, 100), (300, 200))
assert tuple(program.shape("line").bounds) == about((100, 100, 300, 200), within=1)
"""
    assert_check_passes(code, check)


def test_a_check_can_operate_controls_and_read_elements(assert_check_passes):
    stage = '<canvas id="canvas"></canvas><input type="range"><button>Go</button><p></p>'
    code = """
find = js.document.querySelector
find("input").oninput = lambda event: find("p").append(event.target.value)
find("button").onclick = lambda event: find("p").append("  clicked ")
"""
    check = """
program = run()
program.enter("input", 42)
program.click("button")
assert program.text("p") == "42 clicked"
"""
    assert_check_passes(code, check, stage)
