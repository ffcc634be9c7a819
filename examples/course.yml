title: Python in motion
description: From your first line of Python to a game of your own, with nothing to install.
units:
  - title: Getting started
    labs: [first-python, turtle-patterns]
  - title: Making things move
    labs: [first-frames, moving-box, game-loop, spinning-square]
  - title: Time, keys and gravity
    labs: [frame-rates, speed-and-keys, throwing-a-ball]
  - title: Many things at once
    labs: [many-objects, bubbles, pixels]
  - title: Making a game
    labs: [spaceship, your-own-game]
