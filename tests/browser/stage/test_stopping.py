"""Stop ends any program, and a stage that hangs or crashes is replaced."""

import pytest

RED = (255, 0, 0, 255)
PAINT = """
import js
ctx = js.canvas.getContext("2d")
ctx.fillStyle = "red"
ctx.fillRect(0, 0, 50, 50)
print("painted")
"""
INFINITE_PROGRAMS = {
    "loop": "while True: pass",
    "loop under bare excepts": (
        "while True:\n try:\n  while True:\n   try:\n    while True: pass\n   except: pass\n"
        " except: pass"
    ),
    "sleep under a bare except": "import time\nwhile True:\n try: time.sleep(9)\n except: pass",
    "finally": "try:\n while True: pass\nfinally:\n while True: pass",
    "arithmetic": "7 ** 10 ** 8",
    "regex": "import re; re.match('(a+)+$', 'a' * 60 + 'b')",
    "task": "async def spin():\n while True: pass\nawait spin()",
    "frame that clears": (
        "def frame():\n ctx.clearRect(0, 0, 600, 600)\n ctx.fillRect(0, 0, 50, 50)\n"
        " while True: pass\njs.requestAnimationFrame(frame)"
    ),
    "drawing": "while True: ctx.fillRect(0, 0, 5, 5)",
    "costly drawing": "while True: ctx.beginPath(); ctx.arc(9, 9, 500, 0, 7); ctx.fill()",
    "costly drawing in a frame": (
        "def frame():\n while True: ctx.fillRect(0.5, 0.5, 598, 598)\n"
        "js.requestAnimationFrame(frame)"
    ),
    "drawing text": "while True: ctx.font = '9px serif'; ctx.fillText('a', 99, 99); ctx.fillStyle",
    "measuring": "while True: ctx.measureText('a')",
    "looking up the canvas": "del ctx\nwhile True: js.canvas.title = 'a'",
    # Nearly all of these two is spent where Python cannot be suspended.
    "long dashes": "dashes = [1] * 20_000\nwhile True: ctx.setLineDash(dashes)",
    "long callbacks": (
        "def count(*_):\n for _ in range(20_000): pass\nwhile True: js.Array.of(1).forEach(count)"
    ),
    "printing": "while True: print('painted', 'again ' * 9)",
}


@pytest.mark.parametrize("program", INFINITE_PROGRAMS.values(), ids=INFINITE_PROGRAMS)
def test_stop_ends_an_infinite_program_and_keeps_the_canvas(playground, program):
    playground.run_code(PAINT + program)
    playground.wait_for_log("painted")
    playground.stop_program()
    assert playground.get_pixel(9, 9) == RED
    assert playground.run_to_end("print('next')").strip() == "next"


def test_run_also_ends_an_infinite_loop(playground):
    playground.run_code(PAINT + INFINITE_PROGRAMS["loop under bare excepts"])
    playground.wait_for_log("painted")
    assert playground.run_to_end("print('next')").strip() == "next"


def test_stop_replaces_a_stage_that_is_blocked_in_c(playground):
    playground.run_code("print('summing'); sum(range(10**11))")
    playground.wait_for_log("summing")
    playground.stop_program()
    assert "stopped responding" in playground.log
    assert playground.run_to_end("print('next')").strip() == "next"


def test_run_replaces_a_stage_that_is_blocked_in_c(playground):
    playground.run_code("print('summing'); sum(range(10**11))")
    playground.wait_for_log("summing")
    assert playground.run_to_end("print('next')").strip() == "next"


@pytest.mark.firefox
@pytest.mark.parametrize(
    ("program", "explanation"),
    [
        ("class A:\n def __repr__(self): return repr([self])\nprint(A())", "RecursionError"),
        ("buffers = []\nwhile True: buffers.append(bytearray(10**7))", "MemoryError"),
        ("import js; js.location.reload()", "reload"),
    ],
    ids=["recursion through C", "out of memory", "reloading"],
)
def test_a_fatal_error_is_explained_and_the_next_run_works(playground, program, explanation):
    playground.run_code(program)
    playground.wait_for_log(explanation)
    playground.run_code("print('next')")
    assert playground.wait_for_log("next").strip() == "next"


def test_run_during_the_import_of_numpy_leaves_it_usable(lab, numpy_lab_url):
    lab.open(numpy_lab_url)
    lab.set_code("import numpy\nprint('total', numpy.ones(3).sum())")
    lab.wait_for_log("importing")
    lab.run_code()
    assert lab.wait_for_log("total").strip() == "total 3.0"


def test_stop_in_library_generated_code_lets_the_import_complete(lab, playground_url):
    lab.open(playground_url).run_to_end("""
        import pathlib, sys
        pathlib.Path(sys.path[-1], "slow.py").write_text('''
        import time
        print("importing")
        end = time.time() + 1.5
        exec("while time.time() < end:\\\\n for _ in range(9999): pass")
        ''')
    """)
    lab.run_code("import slow\nwhile True: pass")
    lab.wait_for_log("importing")
    lab.stop_program()
    assert lab.run_to_end("import slow; print('next')").strip() == "next"


def test_stop_in_a_librarys_dataclass_leaves_it_usable(lab, playground_url):
    lab.open(playground_url).run_code("""
        from pstats import StatsProfile as Pair
        class Blocking:
            def __eq__(self, other):
                print("comparing")
                while True: pass
        Pair(Blocking(), 2) == Pair(1, 2)
    """)
    lab.wait_for_log("comparing")
    lab.stop_program()
    log = lab.run_to_end("from pstats import StatsProfile as Pair; print(Pair(1, 2) == Pair(1, 2))")
    assert log.strip() == "True"


def test_stop_is_safe_while_a_program_is_being_suspended(playground):
    playground.run_code("""
        import asyncio, time
        # Pyodide calls this as it suspends Python.
        def slow_once(future, original=asyncio.ensure_future):
            asyncio.ensure_future = original
            print("suspending")
            end = time.time() + 0.7  # well within the timeout for Stop
            while time.time() < end:
                pass
            return future
        asyncio.ensure_future = slow_once
        time.sleep(99)
    """)
    playground.wait_for_log("suspending")
    playground.stop_program()
    assert playground.run_to_end("print('next')").strip() == "next"
