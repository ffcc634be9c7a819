"""10,000 snowflakes"""

import random

from js import document

canvas = document.getElementById("canvas")
ctx = canvas.getContext("2d")


class Flake:
    def __init__(self):
        self.x, self.y = random.uniform(0, 600), random.uniform(0, 600)
        self.speed = random.uniform(0.5, 2)


flakes = [Flake() for _ in range(10000)]


def draw():
    ctx.fillStyle = "midnightblue"
    ctx.fillRect(0, 0, 600, 600)
    ctx.fillStyle = "white"
    for flake in flakes:
        flake.y = (flake.y + flake.speed) % 600
        ctx.fillRect(flake.x, flake.y, 2, 2)
