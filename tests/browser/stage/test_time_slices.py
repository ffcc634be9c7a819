"""Preemption at any point leaves a program's behavior unchanged."""


def test_a_drawing_that_spans_many_time_slices_loses_no_call(playground):
    log = playground.run_to_end("""
        import js
        ctx = js.canvas.getContext("2d")
        for n in range(500_000):
            ctx.save()
            ctx.translate(5, 0)
            ctx.restore()
            ctx.translate(1, 0)
        print(ctx.getTransform().e)
    """)
    assert log.strip() == "500000"


def test_a_long_computation_deep_in_a_recursion_ends(playground):
    log = playground.run_to_end("""
        import sys, time
        sys.setrecursionlimit(200_000)
        def descend(depth):
            if depth:
                return descend(depth - 1)
            end = time.time() + 1
            while time.time() < end:
                pass
            return "bottom"
        print(descend(100_000))
    """)
    assert log.strip() == "bottom"


def test_callbacks_wait_for_one_that_was_preempted(playground):
    log = playground.run_to_end("""
        import js, time
        js.setTimeout(lambda: print("timer"), 1)
        end = time.time() + 0.6
        while time.time() < end:
            pass
        print("script")
    """)
    assert log.split() == ["script", "timer"]


def test_a_time_slice_may_end_while_a_new_kind_of_proxy_is_made(lab, playground_url):
    log = lab.open(playground_url).run_to_end("""
        import js, sys, time
        def busy_wait(seconds):
            end = time.time() + seconds
            while time.time() < end:
                pass
        busy_wait(0.25)
        sys.setprofile(lambda frame, event, _: event == "call" and busy_wait(0.04))
        js.Float32Array.new(1)
        sys.setprofile(None)
        print("done")
    """)
    assert log.strip() == "done"


def test_a_time_slice_may_end_while_drawing_is_replayed(playground):
    log = playground.run_to_end("""
        import js, time
        class Slow:
            def __float__(self):
                end = time.time() + 0.5
                while time.time() < end:
                    pass
                return 0.0
        ctx = js.canvas.getContext("2d")
        ctx.fillStyle = "red"
        ctx.fillRect(Slow(), 0, 50, 50)
        js.document.createElement("canvas")
        print("done")
    """)
    assert (log.strip(), playground.get_pixel(9, 9)) == ("done", (255, 0, 0, 255))


def test_garbage_collection_is_safe_while_callbacks_sleep(playground):
    log = playground.run_to_end("""
        import gc, js, time
        def sleep_at_depth(depth, seconds):
            # Each level leaves C frames on the stack that suspended calls share.
            if depth:
                return max(map(sleep_at_depth, [depth - 1], [seconds]))
            return time.sleep(seconds) or 0
        def sleep_and_collect(number):
            for _ in range(8):
                sleep_at_depth(number * 3, 0.003 * (number % 4 + 1))
                gc.collect(1)
            print("awake")
        for number in range(8):
            js.setTimeout(sleep_and_collect, number, number)
    """)
    assert log.split() == ["awake"] * 8
