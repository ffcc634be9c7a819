"""a tree of 4,095 branches, each with its own width"""

import turtle


def draw_branch(length, depth):
    if depth == 0:
        return
    pen.pensize(depth)
    pen.forward(length)
    pen.left(25)
    draw_branch(length * 0.75, depth - 1)
    pen.right(50)
    draw_branch(length * 0.75, depth - 1)
    pen.left(25)
    pen.penup()
    pen.backward(length)
    pen.pendown()


pen = turtle.Turtle()
pen.penup()
pen.goto(0, -250)
pen.left(90)
pen.pendown()
draw_branch(120, 12)
