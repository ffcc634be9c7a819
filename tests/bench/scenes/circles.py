"""2,000 fading circles"""

import math
import random

from js import document

canvas = document.getElementById("canvas")
ctx = canvas.getContext("2d")


class Spark:
    def __init__(self):
        self.x, self.y = random.uniform(0, 600), random.uniform(0, 600)
        self.life = random.random()


sparks = [Spark() for _ in range(2000)]


def draw():
    ctx.globalAlpha = 1
    ctx.fillStyle = "#102030"
    ctx.fillRect(0, 0, 600, 600)
    ctx.fillStyle = "orange"
    for spark in sparks:
        spark.life -= 0.01
        if spark.life <= 0:
            spark.life = 1
        ctx.globalAlpha = spark.life
        ctx.beginPath()
        ctx.arc(spark.x, spark.y, 7 - 5 * spark.life, 0, 2 * math.pi)
        ctx.fill()
