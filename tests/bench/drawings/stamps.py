"""1,500 stamps of the turtle shape"""

import turtle

pen = turtle.Turtle()
pen.shape("turtle")
pen.penup()
for index in range(1500):
    pen.color("green" if index % 3 else "brown")
    pen.forward(20 + index / 6)
    pen.stamp()
    pen.backward(20 + index / 6)
    pen.right(137.5)
