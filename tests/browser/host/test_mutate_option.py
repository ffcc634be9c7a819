STARTER = """\
import js
canvas = js.document.getElementById("canvas")
def draw(*position): canvas.getContext("2d").fillRect(*position, *size)
size = [len("side")] * len("xy")
"""
ADDED_LINES = """\
unused = "never read"
def on_key(event):
    if event.key == "ArrowUp": draw(*size)
js.document.addEventListener("keydown", on_key)
canvas.addEventListener("click", lambda event: draw(event.offsetX, event.offsetY))
js.document.querySelector("button").addEventListener("click", lambda event: print("pressed"))
pending = ["item"]
while pending:
    pending.pop()
"""
LAB = f"""\
# Lab
## Input
```html stage
<canvas id="canvas" width="50" height="50"></canvas><button>Go</button>
```
```python starter
{STARTER}```
```python solution
{STARTER}{ADDED_LINES}```
```python check
assert run()["pending"] == []
```
## Unselected
```python starter
1 / 0
```
"""


def test_mutate_lists_the_passing_mutants_that_differ_under_input(cli, write_labs):
    path = write_labs({"lab.md": LAB}) / "lab.md"
    result = cli("check", path, "--mutate", "--step=input", "--browsers=1")
    assert (result.returncode, result.stderr) == (0, "")
    changed, inherited = result.stdout.split("lab#input, inherited lines: ")
    header, *survivors = changed.replace(f"  {path}:", "").splitlines()
    assert header == "lab#input, changed lines: 11 mutants, 4 killed, 1 equivalent, 6 survived"
    key_effect = "(differs with 'ArrowUp' held for 2 frames)"
    assert [(line.partition(":")[0], line[line.rindex("(differs") :]) for line in survivors] == [
        *[("19", key_effect)] * 3,
        ("20", key_effect),
        ("21", "(differs after click 1)"),
        ("22", "(differs after control 1 is used)"),
    ]
    assert '-> `if event.key != "ArrowUp": draw(*size)`' in changed
    assert "(stops the comparison: Your program failed on line 7: NameError" in inherited
    assert inherited.endswith("ok     lab (1 check)\n1 passed, 0 failed\n")
