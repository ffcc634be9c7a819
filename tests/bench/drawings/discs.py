"""500 filled circles"""

import turtle

pen = turtle.Turtle()
colors = ["tomato", "gold", "skyblue"]
for index in range(500):
    pen.fillcolor(colors[index % 3])
    pen.begin_fill()
    pen.circle(130 - index / 4)
    pen.end_fill()
    pen.left(37)
