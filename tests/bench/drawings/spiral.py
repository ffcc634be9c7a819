"""a spiral in one colour"""

import turtle

COUNT = 10_000

pen = turtle.Turtle()
for index in range(COUNT):
    pen.forward(5 + 400 * index / COUNT)
    pen.left(121)
