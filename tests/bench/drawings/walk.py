"""a walk of 3,000 steps, with RGB colours and the module's functions"""

import turtle

turtle.colormode(255)
turtle.width(4)
seed = 1
for index in range(3000):
    seed = seed * 75 % 65537
    turtle.color(seed % 180, index % 180, 120)
    turtle.setheading(seed % 4 * 90)
    turtle.forward(14)
    if abs(turtle.xcor()) > 250 or abs(turtle.ycor()) > 250:
        turtle.backward(14)
