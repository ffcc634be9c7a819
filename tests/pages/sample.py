"""A small lab with every kind of step, for the tests of the page."""

STARTER = """\
from js import document

ctx = document.getElementById("canvas").getContext("2d")
colour = "red"
ctx.fillStyle = colour
ctx.fillRect(0, 0, 100, 100)
print("painted", colour)
"""
SOLUTION = STARTER.replace('"red"', '"blue"')

SAMPLE = f"""\
---
summary: Paint a square.
minutes: 5
---
# Squares

A lab about [squares](https://example.org/).

## Paint it

Make the square **blue**.

```python
colour = "green"  # for example
```

| Name | Looks like |
|---|---|
| `red` | a tomato |

```python starter
{STARTER}```

```hint
Look for `colour`.
```

```hint
Write `"blue"`.
```

```python solution
{SOLUTION}```

```python check
assert run()["colour"] == "blue"
```

## Think

There is nothing to type here.

## Play

```python starter
print("playing")
```
"""

RED, BLUE, CLEAR = (255, 0, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)

KEY_LOGGER = """
    from js import window
    window.addEventListener("keydown", lambda event: print("down", event.code))
    window.addEventListener("keyup", lambda event: print("up", event.code))
    print("listening")
"""
