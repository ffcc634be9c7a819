"""100 new gradients"""

import math

from js import document

canvas = document.getElementById("canvas")
ctx = canvas.getContext("2d")
phase = 0


def draw():
    global phase
    phase += 0.05
    ctx.clearRect(0, 0, 600, 600)
    for i in range(100):
        height = 300 + 200 * math.sin(phase + i / 10)
        gradient = ctx.createLinearGradient(0, 600 - height, 0, 600)
        gradient.addColorStop(0, f"hsl({i * 3}, 90%, 60%)")
        gradient.addColorStop(1, "navy")
        ctx.fillStyle = gradient
        ctx.fillRect(i * 6, 600 - height, 5, height)
