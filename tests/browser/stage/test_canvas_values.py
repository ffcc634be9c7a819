"""Values reach a canvas, and are read back from it, as they would with no queue."""

import pytest


def test_a_list_or_dict_passed_as_text_uses_pythons_str(playground):
    log = playground.run_to_end("""
        import js
        from pyodide.ffi import JsProxy
        ctx = js.canvas.getContext("2d")
        js.document.body.title = {"at": (1, 2)}
        print(js.document.body.title, isinstance(ctx, JsProxy), ctx.canvas is js.canvas)
        print(ctx.measureText((1, 2)).width == ctx.measureText("(1, 2)").width)
    """)
    assert log.splitlines() == ["{'at': (1, 2)} True True", "True"]


def test_numbers_and_text_of_every_kind_reach_the_canvas_as_they_would_directly(playground):
    log = playground.run_to_end("""
        import js
        from decimal import Decimal
        from fractions import Fraction
        from pyodide.ffi import jsnull
        ctx = js.canvas.getContext("2d")

        class Metres(float): pass
        class Growing:
            def __float__(self):
                self.allocation = bytearray(80_000_000)
                return 7.0

        numbers = [0, -1, 256, 2**30 - 64, 2**30, -2**30, 2**53, -0.5, True, "12", jsnull]
        numbers += [Metres(3), Fraction(1, 2), Decimal("1.5"), Growing(), 9]
        for number in numbers:
            ctx.setTransform(1, 0, 0, 1, number, 5)
            print(ctx.getTransform().e * ctx.getTransform().f / 5, end=" ")

        # These exceed the replay's string cache, so some entries are evicted.
        many = [f"f{n}" for n in range(3000)]
        for family in [*many, *many, "é", "字", "😀", *("x" * n for n in range(56, 63))]:
            ctx.font = f"9px {family}"
            assert ctx.font == f"9px {family}", family
        ctx.moveTo((1, 2), (3, 4, 5))
        ctx.lineWidth = 4
        print(ctx.lineWidth)
    """)
    expected = [
        0,
        -1,
        256,
        2**30 - 64,
        2**30,
        -(2**30),
        2**53,
        -0.5,
        1,
        12,
        0,
        3,
        0.5,
        1.5,
        7,
        9,
        4,
    ]
    assert [float(word) for word in log.splitlines()[0].split()] == expected


@pytest.mark.parametrize(
    "intervening_statement",
    ["ctx.restore()", "ctx.reset()", "js.canvas.width = 50", "ctx = other", "ctx.font = '5px a'"],
)
def test_a_value_that_is_set_again_takes_effect_again(playground, intervening_statement):
    log = playground.run_to_end(f"""
        import js
        ctx = js.canvas.getContext("2d")
        other = js.document.createElement("canvas").getContext("2d")
        font = "30px serif"
        ctx.save()
        ctx.font = font
        {intervening_statement}
        ctx.font = font
        print(ctx.font)
    """)
    assert log.splitlines()[0] == "30px serif"


def test_the_canvas_size_is_current_after_every_kind_of_change(playground):
    playground.run_code("""
        import js, time
        canvas = js.canvas
        def show(*_):
            print(canvas.width, end=" ")
        show()
        canvas.width = 1; show()
        canvas.setAttribute("width", "2"); show()
        canvas.getAttributeNode("width").value = "3"; show()
        js.eval("(then) => { canvas.width = 4; then(); canvas.width = 5 }")(show); show()
        js.eval("setTimeout(() => { canvas.width = 6 })")
        while canvas.width == 5:
            time.sleep(0.01)
        show()
        canvas.removeAttribute("width"); show()
        print("done")
    """)
    *widths, _ = playground.wait_for_log("done").split()
    assert widths == [
        "600",
        "1",
        "2",
        "3",
        "4",
        "5",
        "6",
        "300",
    ]
