"""Memory use is constant over many frames and many runs."""

import pytest

MEASURE = """
import gc, js, sys, pyodide_js
from pyodide.ffi import create_proxy

def measure_usage():
    gc.collect()
    return len(gc.get_objects()), pyodide_js._module.HEAPU8.length >> 20
"""
SCENE = """
ctx = js.canvas.getContext("2d")
retained_objects = [[n] for n in range(20_000)]
js.document.addEventListener("keydown", lambda event: retained_objects)

def draw(n):
    path = js.Path2D.new()
    path.rect(n % 600, 0, 5, 5)
    fade = ctx.createLinearGradient(0, 0, 9, 9)
    fade.addColorStop(0, f"rgb({n % 255}, {n // 255}, 0)")
    ctx.fillStyle = fade
    ctx.clearRect(0, 0, js.canvas.width, 600)
    ctx.fill(path)
"""


@pytest.mark.slow
def test_memory_is_constant_over_50_000_frames_with_a_new_proxy_on_each(cli, tmp_path):
    program = tmp_path / "frames.py"
    program.write_text(f"""{MEASURE}{SCENE}
count = 0
def frame(ms):
    global count
    count += 1
    draw(count)
    # Proxies wait for the browser's full collection, which large buffers trigger.
    if count % 40_000 in range(6_000, 10_000, 20):
        js.ArrayBuffer.new(50_000_000)
    if count in (10_000, 50_000):
        print(*measure_usage())
    js.requestAnimationFrame(create_proxy(lambda ms, count=count: frame(ms)))
frame(0)
""")
    result = cli("run", program, "--frames", "50000")
    assert result.returncode == 0, result.stderr
    (object_count, megabytes), later_usage = (
        map(int, line.split()) for line in result.stdout.splitlines()
    )
    # The most recent proxies are not yet collected. A leak would leave 40,000.
    assert list(later_usage) == [
        pytest.approx(object_count, abs=8000),
        pytest.approx(megabytes, abs=1),
    ]


RUN_AND_READ_USAGE = r"""
const [runButton] = arguments;
const log = document.querySelector("[role=log]");
const lastEntry = [...log.querySelectorAll("*")].at(-1);
runButton.click();
while (lastEntry?.isConnected || !log.textContent.includes("\n")) {
  await new Promise(requestAnimationFrame);
}
return log.textContent.match(/\d+/g).map(Number);
"""


@pytest.mark.slow
def test_memory_is_constant_over_200_runs(playground):
    playground.set_code(f"{MEASURE}{SCENE}\ndraw(1)\nprint('used', *measure_usage())")
    run_button = playground.find_by_name("Run")
    # One script for each run, as all 200 can exceed WebDriver's script timeout of 30 s.
    usages = [playground.run_script(RUN_AND_READ_USAGE, run_button) for _ in range(200)]
    object_count, megabytes = usages[20]
    assert usages[-1] == [pytest.approx(object_count, abs=500), pytest.approx(megabytes, abs=1)]
