"""Members that a program replaces on the prototypes whose calls are normally queued."""

from textwrap import dedent

import pytest

# The first 300 calls of a run are never inlined, so `draw` is called more often than that.
PRELUDE = """\
import js
from pyodide.code import run_js
from pyodide.ffi import create_proxy
ctx = js.canvas.getContext("2d")
prototype = js.CanvasRenderingContext2D.prototype
path, log = js.Path2D.new(), []
def draw():
    ctx.fillStyle = "red"
    ctx.fillRect(0, 0, 9, 9)
    path.lineTo(1, 2)
    log.append("drawn")
for _ in range(200):
    draw()
log.clear()
"""
EPILOGUE = """
draw()
draw()
print(*log, "|", *ctx.getImageData(4, 4, 1, 1).data)
"""
RED, BLUE = "255 0 0 255", "0 0 255 255"

# The override, what one `draw()` logs, and the resulting pixel.
OVERRIDES = {
    "method": ("prototype.fillRect = lambda *box: log.append(box[2])", "9 drawn", RED),
    "method with this": (
        """
        original = prototype.fillRect
        def fill_blue(this, *box):
            log.append(this is ctx)
            this.fillStyle = "blue"
            original.call(this, *box)
        prototype.fillRect = create_proxy(fill_blue, capture_this=True)
        """,
        "True drawn",
        BLUE,
    ),
    "accessor": (
        """
        original = js.Object.getOwnPropertyDescriptor(prototype, "fillStyle")
        def set_blue(value):
            log.append(value)
            original.set.call(ctx, "blue")
        js.Object.defineProperty(prototype, "fillStyle", {"set": set_blue, "get": lambda: "mine"})
        assert ctx.fillStyle == "mine"
        """,
        "red drawn",
        BLUE,
    ),
    "script": (
        """
        js.window.record = lambda value: log.append(value)
        run_js("CanvasRenderingContext2D.prototype.fillRect = (...box) => record(box.length)")
        """,
        "4 drawn",
        RED,
    ),
    "script function": (
        """
        patch = run_js("(record) => { CanvasRenderingContext2D.prototype.fillRect = record }")
        patch(lambda *box: log.append(box[0]))
        """,
        "0 drawn",
        RED,
    ),
    "path": ("js.Path2D.prototype.lineTo = lambda x, y: log.append(y)", "2 drawn", RED),
}


@pytest.mark.parametrize("name", OVERRIDES)
def test_an_override_is_called_in_order(playground, name):
    source, expected_log, expected_pixel = OVERRIDES[name]
    playground.run_code(PRELUDE + dedent(source) + EPILOGUE)
    playground.wait_until(lambda: "|" in playground.log or playground.find_all(".card-message"))
    assert playground.log.strip() == f"{expected_log} {expected_log} | {expected_pixel}"


def test_an_override_can_return_and_raise_and_the_next_run_is_clean(playground):
    override = """
        prototype.fillRect = lambda *box: 1 / box[0]
        try:
            draw()
        except Exception:
            print("raised", log, ctx.fillRect(4, 0, 0, 0))
    """
    playground.run_code(PRELUDE + dedent(override))
    assert playground.wait_for_log("raised").strip() == "raised [] 0.25"
    assert playground.run_to_end(PRELUDE + EPILOGUE).strip() == f"drawn drawn | {RED}"
