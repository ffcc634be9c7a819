"""a spiral that changes colour at each segment"""

import turtle

COUNT = 5_000

pen = turtle.Turtle()
colors = ["red", "orange", "gold", "green", "blue", "purple"]
for index in range(COUNT):
    pen.pencolor(colors[index % 6])
    pen.forward(5 + 250 * index / COUNT)
    pen.left(59)
