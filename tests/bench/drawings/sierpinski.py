"""a Sierpinski triangle of 1,093 filled triangles"""

import turtle

COLORS = ["blue", "red", "green", "gray", "yellow", "violet", "orange"]


def get_midpoint(start, end):
    return (start[0] + end[0]) / 2, (start[1] + end[1]) / 2


def draw_triangles(corners, depth):
    pen.fillcolor(COLORS[depth])
    pen.up()
    pen.goto(corners[2][0], corners[2][1])
    pen.down()
    pen.begin_fill()
    for x, y in corners:
        pen.goto(x, y)
    pen.end_fill()
    if depth > 0:
        for corner in corners:
            draw_triangles([get_midpoint(corner, other) for other in corners], depth - 1)


pen = turtle.Turtle()
draw_triangles([(-280, -240), (0, 260), (280, -240)], 6)
