"""10 bouncing balls"""

import math
import random

from js import document

canvas = document.getElementById("canvas")
ctx = canvas.getContext("2d")


class Ball:
    def __init__(self):
        self.x, self.y = random.uniform(30, 570), random.uniform(30, 570)
        self.dx, self.dy = random.uniform(-4, 4), random.uniform(-4, 4)
        self.color = random.choice(["tomato", "gold", "teal", "orchid"])

    def move(self):
        self.x += self.dx
        self.y += self.dy
        if not 20 < self.x < canvas.width - 20:
            self.dx = -self.dx
        if not 20 < self.y < canvas.height - 20:
            self.dy = -self.dy

    def paint(self):
        ctx.beginPath()
        ctx.arc(self.x, self.y, 20, 0, 2 * math.pi)
        ctx.fillStyle = self.color
        ctx.fill()


balls = [Ball() for _ in range(10)]


def draw():
    ctx.clearRect(0, 0, canvas.width, canvas.height)
    for ball in balls:
        ball.move()
        ball.paint()
