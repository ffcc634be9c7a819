import pytest

PROGRAM = """\
from js import document, setInterval
canvas = document.getElementById("canvas")
ctx = canvas.getContext("2d")
ball = {"x": 0, "y": 0, "vx": 0}
canvas.onpointerdown = lambda event: ball.update(x=event.offsetX, y=event.offsetY)
document.onkeydown = lambda event: ball.update(vx=SPEED * (event.keyCode == 39))

def tick():
    ball["x"] += ball["vx"] / 50
    ctx.reset()
    ctx.fillStyle = "teal"
    ctx.arc(ball["x"], ball["y"], 20, 0, 7)
    ctx.fill()

setInterval(tick, 20)
"""
LAB = f"""\
# Ball

```python starter
{PROGRAM}```

```python check
program = run()
program.click(200, 450)
program.wait(0.1)
assert program.pixel(200, 450) == "teal"
program.hold("ArrowRight")
ball = program.follow("circle", "teal")
assert (ball.vx, ball.ys[0]) == about((100, 450))
```
"""


@pytest.mark.firefox
def test_a_check_sends_input_to_the_scaled_stage_of_a_lab_page(lab, write_labs, serve_labs):
    lab.open(serve_labs(write_labs({"ball.md": LAB})) + "ball/")
    assert lab.run_check(f"SPEED = 100\n{PROGRAM}"), lab.log
