"""a recursive tree of 1,023 branches"""

import math

from js import document

canvas = document.getElementById("canvas")
ctx = canvas.getContext("2d")
wind = 0


def branch(length, depth):
    ctx.lineWidth = depth
    ctx.strokeStyle = "saddlebrown" if depth > 3 else "seagreen"
    ctx.beginPath()
    ctx.moveTo(0, 0)
    ctx.lineTo(0, -length)
    ctx.stroke()
    if depth > 1:
        for side in (-1, 1):
            ctx.save()
            ctx.translate(0, -length)
            ctx.rotate(side * 0.4 + 0.1 * math.sin(wind))
            branch(length * 0.75, depth - 1)
            ctx.restore()


def draw():
    global wind
    wind += 0.05
    ctx.clearRect(0, 0, 600, 600)
    ctx.save()
    ctx.translate(300, 600)
    branch(130, 10)
    ctx.restore()
