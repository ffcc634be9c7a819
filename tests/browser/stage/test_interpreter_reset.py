"""No side effect of one run is visible to the next."""

import pytest

CHANGES = {
    "variable": ("secret = 1", "'secret' in globals()"),
    "module value": ("import math; math.pi = 3", "__import__('math').pi == 3"),
    "module imported by the run": (
        "import fractions; fractions.Fraction = None",
        "__import__('fractions').Fraction is None",
    ),
    "library class": (
        "import json; json.JSONEncoder.item_separator = '!'",
        "'!' in __import__('json').JSONEncoder().encode([1, 2])",
    ),
    "builtin": ("import builtins; builtins.abs = str; builtins.extra = 1", "abs(-1) != 1"),
    "builtin that the stage uses": ("import builtins; builtins.len = None", "len is None"),
    "made-up module": ("import sys; sys.modules['mine'] = sys", "'mine' in sys.modules"),
    "import path": ("import sys; sys.path.append('/x')", "'/x' in sys.path"),
    "recursion limit": ("import sys; sys.setrecursionlimit(99)", "sys.getrecursionlimit() == 99"),
    "standard output": ("import sys; sys.stdout.close()", "sys.stdout.closed"),
    "random seed": (
        "import random; random.seed(1)",
        "__import__('random').random() == __import__('random').Random(1).random()",
    ),
    "private container": (
        "import logging; logging.addLevelName(5, 'MINE')",
        "__import__('logging').getLevelName(5) == 'MINE'",
    ),
    "private instance": (
        "import json; json._default_encoder.sort_keys = True",
        """__import__('json').dumps({'b': 0, 'a': 0}).startswith('{"a')""",
    ),
    "instance in a module imported by the run": (
        "import calendar; calendar.setfirstweekday(6)",
        "__import__('calendar').firstweekday() == 6",
    ),
    "logging threshold": (
        "import logging; logging.disable()",
        "not __import__('logging').getLogger().isEnabledFor(50)",
    ),
    "pickle registry": (
        "import copyreg; copyreg.pickle(range, repr)",
        "range in __import__('copyreg').dispatch_table",
    ),
    "csv dialect": (
        "import csv; csv.register_dialect('excel', delimiter=';')",
        "__import__('csv').get_dialect('excel').delimiter == ';'",
    ),
    "decimal defaults": (
        "import decimal; decimal.DefaultContext.prec = 2",
        "__import__('decimal').getcontext().prec == 2",
    ),
    "signal handler": (
        "import signal; signal.signal(signal.SIGTERM, print)",
        "__import__('signal').getsignal(15) is print",
    ),
    "virtual subclass": (
        "import numbers; numbers.Number.register(str)",
        "isinstance('', __import__('numbers').Number)",
    ),
    "output descriptor": ("import os; os.close(1)", "False is sys.stdout.writable()"),
    "session storage": ("js.sessionStorage.level = 2", "js.sessionStorage.length > 0"),
    "file": ("open('note.txt', 'w').close()", "__import__('os').path.exists('note.txt')"),
    "window property": ("js.window.score = 5", "hasattr(js.window, 'score')"),
    "window function": ("js.window.atob = lambda text: 'mine'", "js.atob('YQ==') != 'a'"),
    "handler": ("js.document.body.onresize = print", "bool(js.window.onresize)"),
    "browser object": ("js.Math.abs = lambda x: 7", "js.Math.abs(-1) == 7"),
    "prototype": ("js.Element.prototype.mine = 1", "hasattr(js.document.body, 'mine')"),
    "script's global": ("js.eval('Array.prototype.mine = 1')", "hasattr(js.Array.new(), 'mine')"),
    "element": (
        "js.document.body.append(js.document.createElement('p'))",
        "bool(js.document.querySelector('p'))",
    ),
    "canvas size": ("js.canvas.width = 50", "js.canvas.width != 600"),
    "canvas style": ("js.canvas.style.opacity = '0'", "js.canvas.style.opacity == '0'"),
    "drawing state": (
        "js.canvas.getContext('2d').scale(2, 2)",
        "not js.canvas.getContext('2d').getTransform().isIdentity",
    ),
}


@pytest.mark.parametrize(("change", "has_survived"), CHANGES.values(), ids=CHANGES)
def test_a_change_does_not_survive(playground, change, has_survived):
    playground.run_code(f"import js\nprint('changing')\n{change}")
    playground.wait_for_log("changing")
    playground.run_code(f"import js, sys\nprint('survived:', {has_survived})")
    assert playground.wait_for_log("survived:").strip() == "survived: False"


@pytest.mark.firefox
def test_no_callback_or_output_of_the_previous_run_reaches_the_next(playground):
    playground.run_code("""
        import asyncio, js, time
        def frame(ms):
            print("old frame")
            js.requestAnimationFrame(frame)
        async def task():
            try:
                while True:
                    await asyncio.sleep(0.01)
                    print("old task")
            finally:
                print("old finally")
        class Noisy:
            def __del__(self):
                print("old finalizer")
        noisy = Noisy()
        frame(0)
        asyncio.ensure_future(task())
        js.setInterval(lambda: print("old timer"), 5)
        js.document.addEventListener("click", lambda: print("old listener"))
        watch = js.MutationObserver.new(lambda: print("old observer"))
        watch.observe(js.document, {"childList": True, "subtree": True})
        try:
            while True:
                time.sleep(0.01)
                print("old loop")
        finally:
            print("old ending")
    """)
    playground.wait_for_log("old task")
    playground.run_code("""
        import gc, js, time
        js.document.body.click()
        js.document.body.append("text")
        time.sleep(0.2)
        gc.collect()
        print("new")
    """)
    assert playground.wait_for_log("new").strip() == "new"


def test_the_owner_of_the_last_frame_callback_is_not_finalized_in_the_next_run(playground):
    playground.run_to_end("""
        import js
        class Game:
            def frame(self): pass
            def __del__(self, js=js): js.canvas.title = "late"
        js.requestAnimationFrame(Game().frame)
    """)
    assert playground.run_to_end("import js; print([js.canvas.title])") == "['']\n"


def test_numpy_options_do_not_survive(lab, numpy_lab_url):
    lab.open(numpy_lab_url).wait_for_status("finished")
    report = "print(numpy.array([1 / 3]), numpy.geterr()['divide'])"
    change = "numpy.set_printoptions(precision=2); numpy.seterr(all='raise')"
    assert lab.run_to_end(f"import numpy; {change}; {report}") == "[0.33] raise\n"
    assert lab.run_to_end(f"import numpy; {report}") == "[0.33333333] warn\n"


def test_an_ordinary_program_does_not_require_a_new_interpreter(playground):
    playground.run_to_end("pass")
    stage = playground.find_element('iframe[title="Stage"]')
    playground.run_to_end("""
        import collections.abc, fractions, js, statistics
        js.Map.new(), js.Array.new(), js.Set.new(), js.Uint8Array.new(1), js.document.body.children
        collections.abc.Sequence.register(type("Path", (), {}))
    """)
    playground.run_to_end("pass")
    assert playground.find_element('iframe[title="Stage"]') == stage
