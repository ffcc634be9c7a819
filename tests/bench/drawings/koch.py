"""a Koch snowflake of 12,288 segments"""

import turtle


def draw_side(length, depth):
    if depth == 0:
        pen.forward(length)
        return
    for angle in (60, -120, 60, 0):
        draw_side(length / 3, depth - 1)
        pen.left(angle)


pen = turtle.Turtle()
pen.penup()
pen.goto(-220, 130)
pen.pendown()
for _ in range(3):
    draw_side(440, 6)
    pen.right(120)
