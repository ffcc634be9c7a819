"""Blocking waits, late awaits and timer ids in the page."""


def test_a_callback_ends_a_blocking_wait(harness):
    program = """
        import queue, threading
        items, simple, event = queue.Queue(), queue.SimpleQueue(), threading.Event()
        lock = threading.Lock()
        lock.acquire()
        setTimeout(lambda: items.put("first"))
        results = [items.get()]
        setTimeout(lambda: simple.put("second"))
        results.append(simple.get(timeout=600))
        setTimeout(lambda: event.set())
        results.append(event.wait(600))
        setTimeout(lambda: lock.release())
        print("RESULT", *results, lock.acquire(timeout=600), lock.locked())
    """
    assert harness.get_result(program) == "first second True True True"


def test_a_wait_times_out(any_harness):
    program = "import threading; print('RESULT', threading.Event().wait(0.01))"
    assert any_harness.get_result(program) == "False"


def test_stop_ends_a_wait_that_has_no_timeout(harness):
    harness.start_program("import queue; print('waiting'); queue.Queue().get()")
    harness.wait_for_output("waiting")
    harness.lab.stop_program()
    assert harness.problem_cards == []


def test_a_failed_task_is_an_error_only_if_nothing_awaits_it(any_harness):
    program = """
        async def divide():
            return 1 / 0
        first, second = asyncio.ensure_future(divide()), asyncio.ensure_future(divide())
        await asyncio.sleep(0.25)
        for task in [first, second][:COUNT]:
            try:
                await task
            except ZeroDivisionError:
                pass
    """
    any_harness.start_program(program.replace("COUNT", "2"))
    any_harness.lab.wait_for_status("finished")
    assert any_harness.problem_cards == []
    assert "ZeroDivisionError" in any_harness.get_first_problem(program.replace("COUNT", "1"))


def test_timer_and_frame_ids_are_converted_as_in_javascript(harness):
    program = """
        fired = []
        for convert in (str, lambda handle: handle + 0.5, lambda handle: f" {handle} "):
            js.clearTimeout(convert(setTimeout(lambda: fired.append("timeout"))))
            js.clearInterval(convert(setInterval(lambda: fired.append("interval"))), "extra")
            js.cancelAnimationFrame(convert(requestAnimationFrame(lambda: fired.append("frame"))))
        for ignored in (None, [], "none", math.nan):
            js.clearTimeout(ignored)
        requestAnimationFrame(lambda: setTimeout(lambda: print("RESULT", fired), "10"))
    """
    assert harness.get_result(program) == "[]"


def test_a_container_in_an_explicit_proxy_keeps_its_identity(harness):
    program = """
        from pyodide.ffi import create_proxy
        state, path = {"lives": 3}, [1, 2]
        kept = js.CustomEvent.new("hit", detail=create_proxy(state, roundtrip=False))
        copied = js.CustomEvent.new("hit", detail=state)
        array = js.Array.of(create_proxy(path, roundtrip=False))
        print("RESULT", kept.detail is state, array[0] is path, copied.detail.lives)
    """
    assert harness.get_result(program) == "True True 3"
