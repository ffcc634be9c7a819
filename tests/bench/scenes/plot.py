"""a Path2D plot of 5,000 points"""

import math

from js import Path2D, document

canvas = document.getElementById("canvas")
ctx = canvas.getContext("2d")
phase = 0


def draw():
    global phase
    phase += 0.05
    path = Path2D.new()
    path.moveTo(0, 300)
    for i in range(5000):
        x = i * 0.12
        path.lineTo(x, 300 + 200 * math.sin(x / 30 + phase))
    ctx.clearRect(0, 0, 600, 600)
    ctx.strokeStyle = "royalblue"
    ctx.stroke(path)
