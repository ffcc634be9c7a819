"""10,000 pixels written to ImageData.data"""

from js import document

canvas = document.getElementById("canvas")
ctx = canvas.getContext("2d")
image = ctx.createImageData(100, 100)
step = 0


def draw():
    global step
    step += 1
    data = image.data
    for y in range(100):
        for x in range(100):
            i = (y * 100 + x) * 4
            data[i] = (x * 2 + step) % 256
            data[i + 1] = (y * 2 + step) % 256
            data[i + 2] = x ^ y
            data[i + 3] = 255
    ctx.putImageData(image, 250, 250)
