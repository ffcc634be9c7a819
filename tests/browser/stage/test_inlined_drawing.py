"""Inlined drawing statements behave on the stage as the calls that they replace."""

import pytest

# A run's first calls are never inlined, because their source lines are being recorded.
WARM_UP = """
        import js
        ctx = js.canvas.getContext("2d")
        for _ in range(1000):
            ctx.beginPath()
"""


def test_a_method_that_the_program_replaces_is_the_one_that_is_called(playground):
    log = playground.run_to_end(f"""{WARM_UP}
        def draw():
            ctx.save()
            ctx.rotate(1)
            ctx.restore()
        draw()
        setattr(ctx, "rotate", print)
        draw()
        ctx.count = 2
        print(ctx.count, ctx.getTransform().isIdentity)
    """)
    assert log.splitlines()[:2] == ["1", "2 True"]


def test_an_argument_may_draw_on_another_canvas_or_read_this_one(playground):
    log = playground.run_to_end(f"""{WARM_UP}
        other = js.document.createElement("canvas").getContext("2d")
        def draw_on_other():
            other.translate(100, 0)
            other.save()
            return ctx.getTransform().e + 1
        def draw():
            ctx.save()
            ctx.translate(draw_on_other(), 0)
            other.translate(5, 0)
            other.restore()
            ctx.translate(draw_on_other(), 0)
            print(ctx.getTransform().e, other.getTransform().e)
            ctx.restore()
            print(ctx.getTransform().e, other.getTransform().e)
        draw()
    """)
    assert log.splitlines() == ["3 200", "0 200"]


def test_inlined_drawing_traces_the_same_lines_as_a_call(playground):
    log = playground.run_to_end(f"""{WARM_UP}
        import sys
        def draw(size, color):
            ctx.fillStyle = color
            ctx.arc(0, 0, size, 0, 1)
            js.canvas.getContext("2d").fill()
        def trace_lines(frame, event, _):
            if frame.f_code is draw.__code__:
                if event == "line":
                    print(frame.f_lineno - draw.__code__.co_firstlineno, *frame.f_locals)
                return trace_lines
        sys.settrace(trace_lines)
        draw(2, "red")
        sys.settrace(None)
    """)
    assert log.splitlines() == ["1 size color", "2 size color", "3 size color"]


@pytest.mark.firefox
@pytest.mark.parametrize("branch_count", [500, 2000])
def test_a_very_long_chain_of_elif_runs_and_gets_its_hints(playground, branch_count):
    chain = "".join(f"    elif n == {n}: ctx.lineWidth = n\n" for n in range(1, branch_count))
    playground.run_code(
        f"import js\nctx = js.canvas.getContext('2d')\ndef draw(n):\n    if not n: pass\n{chain}"
        "draw(480)\nprint(ctx.lineWidth)\nctx.fillStyle = 'reddish'"
    )
    assert playground.wait_for_log("reddish").split()[0] == "480"
    assert "Error" not in playground.log
