"""3,000 dots"""

import math
import turtle

pen = turtle.Turtle()
pen.penup()
for index in range(3000):
    radius, angle = 5 * math.sqrt(index), 2.4 * index
    pen.goto(radius * math.cos(angle), radius * math.sin(angle))
    pen.dot(6, "purple" if index % 2 else "orange")
