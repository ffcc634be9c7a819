"""1,000 sprites from an image"""

import random

from js import Image, document

canvas = document.getElementById("canvas")
ctx = canvas.getContext("2d")
gem = Image.new()
gem.src = "gem.png"
positions = [[random.uniform(0, 600), random.uniform(0, 600)] for _ in range(1000)]


def draw():
    ctx.clearRect(0, 0, 600, 600)
    for position in positions:
        position[1] = (position[1] + 2) % 600
        ctx.drawImage(gem, position[0], position[1])
