"""One lab with files, open in two browsers: one that can switch stacks (JSPI), one that cannot."""

import io
import wave
from functools import cache
from textwrap import dedent

import pytest

LAB = """\
---
files: [square.svg, beep.wav, words.txt, vectors.py]
---
# Programs

```html stage
<canvas id="canvas" width="200" height="200"></canvas>
<button id="go">Go</button> <input id="slider" type="range" value="30"> <p id="score"></p>
```

## Try it

```python starter
pass
```

```python check
assert run().pixel(4, 4) == "lime"
```
"""
SQUARE = """<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20">
<rect width="20" height="20" fill="lime"/></svg>"""
VECTORS = "def length(x, y):\n    return (x * x + y * y) ** 0.5\n"

# On one line, so that a program's own first line is line 2.
PRELUDE = (
    "import asyncio, math, time, js; from js import document, window, requestAnimationFrame, "
    "setTimeout, setInterval; canvas = document.getElementById('canvas'); "
    "ctx = canvas.getContext('2d'); button = document.getElementById('go'); "
    "pixel = lambda x, y: list(ctx.getImageData(x, y, 1, 1).data)\n"
)

GET_PROBLEM_CARDS = (
    "return [...document.querySelectorAll('[role=log] .card-message')].map((it) => it.innerText)"
)


class ProgramHarness:
    def __init__(self, lab):
        self.lab = lab

    def start_program(self, code):
        self.lab.run_code(PRELUDE + dedent(code).lstrip("\n"))

    @property
    def problem_cards(self):
        """The text of each error and hint."""
        return self.lab.run_script(GET_PROBLEM_CARDS)

    def wait_for_output(self, text):
        """Waits until the log contains `text`, and fails on an error or a hint."""
        self.lab.wait_until(
            lambda: text in self.lab.log or self.lab.find_all(".card-message.error")
        )
        assert self.problem_cards == []

    def get_result(self, code=None):
        """Returns the output after "RESULT". The program must cause no error and no hint."""
        if code:
            self.start_program(code)
        self.wait_for_output("RESULT")
        return self.lab.log.partition("RESULT")[2].strip()

    def get_first_problem(self, code):
        self.start_program(code)
        return self.lab.wait_until(lambda: self.problem_cards)[0]


def create_beep_wav():
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 1, 8000, 0, "NONE", ""))
        sound.writeframes(bytes([64, 192]) * 1000)
    return file.getvalue()


@pytest.fixture(scope="module")
def get_harness(programs_url, shared_browser):
    @cache
    def open_harness(lab, has_jspi):
        lab.clear_storage()
        lab.open(programs_url).wait_for_status("finished")
        with lab.switch_to_stage():
            assert lab.run_script("return 'Suspending' in WebAssembly") == has_jspi
        return ProgramHarness(lab)

    def get_harness(has_jspi):
        name = "chromium" if has_jspi else "chromium-without-jspi"
        return open_harness(shared_browser.get_page(name), has_jspi)

    return get_harness


@pytest.fixture(scope="session")
def programs_url(write_labs, build_site, serve_directory):
    files = {
        "square.svg": SQUARE,
        "beep.wav": create_beep_wav(),
        "words.txt": "sun moon",
        "vectors.py": VECTORS,
    }
    return f"{serve_directory(build_site(write_labs({'programs.md': LAB, **files})))}programs/"


def yield_and_check_errors(harness):
    yield harness
    harness.start_program("pass")
    assert harness.lab.drain_errors() == []


@pytest.fixture
def harness(get_harness):
    yield from yield_and_check_errors(get_harness(True))


@pytest.fixture
def harness_without_jspi(get_harness):
    yield from yield_and_check_errors(get_harness(False))


@pytest.fixture(params=["harness", "harness_without_jspi"])
def any_harness(request, get_harness):
    return request.getfixturevalue(request.param)
