"""Paints on a fake context, whose canvases hold the colors of their fills and strokes in order."""

import pytest

from tk_oracle import start_framelab_tk

PRELUDE = """
import random, tkinter
from fake_browser import FakeElement
from tkinter import browser, graphics

class FakeContext(FakeElement):
    call_count = 0
    def __init__(self, width, height):
        super().__init__("canvas", None)
        self.colors = []
    def getContext(self, kind):
        return self
    def __getattr__(self, name):
        def count_call(*arguments):
            FakeContext.call_count += 1
        return count_call
    def fillRect(self, *box):
        self.colors = []
    def drawImage(self, layer, x, y):
        FakeContext.call_count += 1
        self.colors += layer.colors if is_recording else []
    def stroke(self):
        self.colors.append(self.strokeStyle)

graphics.is_available, graphics.create_canvas = True, FakeContext
browser.window.devicePixelRatio = 1
is_recording = True
root = tkinter.Tk()
canvas = tkinter.Canvas(root)
canvas.pack()
root.update()
"""


@pytest.fixture(scope="module")
def run_painting():
    with start_framelab_tk() as process:
        yield lambda source, **variables: process.run(PRELUDE + source, **variables)


RANDOM_EDITS = """
generator = random.Random(seed)
def create_color():
    return f"#{generator.randrange(1 << 24):06x}"
result = 0
for _ in range(120):
    for _ in range(generator.choice([0, 1, 12])):
        canvas.create_line(list(range(generator.choice([4, 90, 500]))), fill=create_color())
    if items := canvas.find_all():
        item = generator.choice(items)
        edits = [
            lambda: canvas.itemconfig(item, fill=create_color()),
            lambda: canvas.itemconfig(item, state=generator.choice(["hidden", "normal"])),
            lambda: canvas.tag_raise(item),
            lambda: canvas.delete(item),
            lambda: [canvas.move(each, 1, 0) for each in items[::25]],
            lambda: canvas.tag_lower(item, generator.choice(items)),
        ]
        generator.choices(edits, [4, 4, 4, 4, 8, 1])[0]()
    shown = [item for item in canvas.find_all() if canvas.itemcget(item, "state") != "hidden"]
    assert canvas._get_element().colors == [canvas.itemcget(item, "fill") for item in shown]
    result = max(result, len(canvas._tk_peer.display_list.cache.layers))
"""


@pytest.mark.parametrize("seed", range(2))
def test_cached_layers_never_change_what_is_painted(seed, run_painting):
    max_layer_count = run_painting(RANDOM_EDITS, seed=seed)
    assert 3 <= max_layer_count <= 8


# As `turtle` does: a line grows to 42 points, while an image below and a cursor above it move.
GROWING_DRAWING = """
is_recording = False
below, cursor = canvas.create_oval(0, 0, 9, 9), canvas.create_line(0, 0, 9, 9)
result = []
for line_index in range(400):
    fill = canvas.create_polygon(0, 0, 0, 0, 0, 0, fill="")
    line = canvas.create_line(0, 0, 0, 0)
    for point_count in (14, 28, 42):
        canvas.coords(line, *range(2 * point_count))
        canvas.move(below, 1, 1)
        canvas.tag_raise(cursor)
        canvas._get_element()
    canvas.itemconfig(fill, fill="red")
    if line_index % 100 == 99:
        result.append(FakeContext.call_count)
"""


def test_drawing_calls_grow_linearly_with_an_animated_drawing(run_painting):
    first_quarter, _, _, total = run_painting(GROWING_DRAWING)
    # Repainting everything in each frame would take 16 times as many.
    assert total < 5.5 * first_quarter


def test_an_unchanged_canvas_is_not_painted(run_painting):
    source = """
line = canvas.create_line(0, 0, 9, 9, fill="red")
canvas._get_element()
start = FakeContext.call_count
canvas.itemconfig(line, fill="red"), canvas.coords(line, 0, 0, 9, 9), canvas.move(line, 0, 0)
canvas.tag_raise(line), canvas.addtag_all("tag"), root.update()
result = canvas._get_element().colors, FakeContext.call_count - start
"""
    assert run_painting(source) == (["#ff0000"], 0)


def test_erasing_after_an_update_is_not_shown_during_a_sleep(run_painting):
    source = """
element = canvas._get_element()
browser.hooks.sleep(50)
canvas.create_line(0, 0, 9, 9, fill="red")
root.update()
canvas.delete("all")
browser.hooks.sleep(50)
result = [element.colors]
root.update()
result.append(element.colors)
"""
    assert run_painting(source) == [["#ff0000"], []]


def test_a_first_paint_computes_no_bounds(run_painting):
    source = """
canvas = tkinter.Canvas(root, scrollregion=(-500, -500, 500, 500))
canvas.pack()
canvas.xview_moveto(0.2)
line = canvas.create_line(0, 0, 9, 9, fill="red")
root.update()
result = canvas._get_element().colors, canvas._tk_peer.display_list.items[line].bounds
"""
    assert run_painting(source) == (["#ff0000"], None)
