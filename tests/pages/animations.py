"""One animation, driven by each scheduling mechanism."""

RED, BLUE, CLEAR = (255, 0, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)

# A red square that moves a pixel a frame, and a blue one that stays at (300, 300).
SQUARES = """\
import time
from js import document, requestAnimationFrame, setInterval
ctx = document.getElementById("canvas").getContext("2d")
frames = gap = last = 0
blue = {"x": 300}

def square(x, y, color):
    ctx.fillStyle = color
    ctx.fillRect(x, y, 50, 50)

def draw(ms):
    global frames, gap, last
    frames, gap, last = frames + 1, ms - last, ms
    ctx.clearRect(0, 0, 600, 600)
    square(frames % 500, 0, "red")
    square(blue["x"], 300, "blue")
"""
FRAME_PROGRAM = f"""{SQUARES}
def frame(ms):
    draw(ms)
    requestAnimationFrame(frame)

requestAnimationFrame(frame)
"""
TIMER_PROGRAM = f"""{SQUARES}
setInterval(lambda: draw(time.monotonic() * 1000), 50)
"""
SLEEP_PROGRAM = f"""{SQUARES}
while True:
    draw(time.monotonic() * 1000)
    time.sleep(0.05)
"""
ASYNCIO_PROGRAM = f"""{SQUARES}
import asyncio
while True:
    draw(time.monotonic() * 1000)
    await asyncio.sleep(0.05)
"""
ANIMATION_PROGRAMS = {
    "frames": FRAME_PROGRAM,
    "timer": TIMER_PROGRAM,
    "sleep": SLEEP_PROGRAM,
    "asyncio": ASYNCIO_PROGRAM,
}


def find_line_number(text, program=FRAME_PROGRAM):
    return program[: program.index(text)].count("\n") + 1
