"""Idioms from JavaScript, Pyodide and PyScript tutorials."""

import pytest

IDIOMS = {
    "the requestAnimationFrame shim": """
        request = window.requestAnimationFrame or window.mozRequestAnimationFrame
        window.requestAnimationFrame = request
        window.requestAnimationFrame(lambda: print("RESULT yes"))
    """,
    "importing everything": """
        import builtins
        from js import *
        builtins.print("RESULT", "yes" if Path2D.new() else "no")
    """,
    "to_js for options": """
        from pyodide.ffi import create_proxy, to_js
        options = to_js({"once": True}, dict_converter=js.Object.fromEntries)
        proxy = create_proxy(lambda event: print("RESULT yes"))
        button.addEventListener("click", proxy, options)
        button.click()
        button.click()
        proxy.destroy()
    """,
    "open_url": """
        from pyodide.http import open_url
        print("RESULT", open_url("words.txt").read().replace("sun moon", "yes"))
    """,
    "run_js": """
        from pyodide.code import run_js
        ask = run_js("(answer, items) => answer(items.length)")
        print("RESULT", ask(lambda count: "yes" * count, [0]))
    """,
    "a loop that runs for ever": """
        async def main():
            await asyncio.sleep(0.01)
            print("RESULT yes")
        loop = asyncio.get_event_loop()
        loop.create_task(main())
        loop.run_forever()
    """,
    "a main function that exits": """
        import sys
        if __name__ == "__main__":
            print("RESULT yes")
            sys.exit()
        print("no")
    """,
    "a canvas of its own, with a pattern from an OffscreenCanvas": """
        tile = js.OffscreenCanvas.new(4, 4)
        tile.getContext("2d").fillRect(0, 0, 4, 4)
        ctx = document.body.appendChild(document.createElement("canvas")).getContext("2d")
        ctx.fillStyle = ctx.createPattern(tile, "repeat")
        ctx.fillRect(0, 0, 99, 99)
        print("RESULT", "yes" if pixel(50, 50) == [0, 0, 0, 255] else "no")
    """,
}


@pytest.mark.parametrize("idiom", IDIOMS)
def test_a_tutorials_idiom_works(harness, idiom):
    assert harness.get_result(IDIOMS[idiom]) == "yes"


def test_the_run_after_document_write_starts_clean(harness):
    harness.get_result("document.write('<b>hello</b>'); print('RESULT')")
    assert (
        harness.get_result("print('RESULT', canvas.width, not document.querySelector('b'))")
        == "200 True"
    )
