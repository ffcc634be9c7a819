"""a grid of 2,500 cells, each with a new colour string"""

from js import document

canvas = document.getElementById("canvas")
ctx = canvas.getContext("2d")
step = 0


def draw():
    global step
    step += 1
    for row in range(50):
        for column in range(50):
            red = (column * 5 + step) % 256
            green = (row * 5 + 2 * step) % 256
            blue = (row * column + 3 * step) % 256
            ctx.fillStyle = f"rgb({red}, {green}, {blue})"
            ctx.fillRect(column * 12, row * 12, 12, 12)
