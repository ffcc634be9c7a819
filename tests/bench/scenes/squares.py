"""1,000 rotated, coloured squares"""

import random

from js import document

canvas = document.getElementById("canvas")
ctx = canvas.getContext("2d")
squares = [
    {
        "x": random.uniform(0, 600),
        "y": random.uniform(0, 600),
        "size": random.uniform(5, 20),
        "angle": random.uniform(0, 6),
        "hue": random.randint(0, 359),
    }
    for _ in range(1000)
]


def draw():
    ctx.clearRect(0, 0, canvas.width, canvas.height)
    for square in squares:
        square["x"] = (square["x"] + 1) % canvas.width
        square["angle"] += 0.02
        square["hue"] = (square["hue"] + 1) % 360
        size = square["size"]
        ctx.save()
        ctx.translate(square["x"], square["y"])
        ctx.rotate(square["angle"])
        ctx.fillStyle = f"hsl({square['hue']}, 80%, 55%)"
        ctx.fillRect(-size / 2, -size / 2, size, size)
        ctx.restore()
