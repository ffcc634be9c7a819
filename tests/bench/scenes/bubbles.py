"""500 sprites from an off-screen canvas"""

import random

from js import document

canvas = document.getElementById("canvas")
ctx = canvas.getContext("2d")

stamp = document.createElement("canvas")
stamp.width = stamp.height = 32
pen = stamp.getContext("2d")
shine = pen.createRadialGradient(12, 12, 1, 16, 16, 16)
shine.addColorStop(0, "white")
shine.addColorStop(0.9, "skyblue")
shine.addColorStop(1, "transparent")
pen.fillStyle = shine
pen.fillRect(0, 0, 32, 32)


class Bubble:
    def __init__(self):
        self.x, self.y = random.uniform(0, 600), random.uniform(0, 600)
        self.size = random.uniform(8, 32)


bubbles = [Bubble() for _ in range(500)]


def draw():
    ctx.clearRect(0, 0, canvas.width, canvas.height)
    for bubble in bubbles:
        bubble.y -= bubble.size / 16
        if bubble.y < -bubble.size:
            bubble.y = canvas.height
        ctx.drawImage(stamp, bubble.x, bubble.y, bubble.size, bubble.size)
