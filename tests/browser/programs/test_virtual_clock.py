"""Programs on the virtual clock, as `framelab run` and checks run them."""

import json
from contextlib import closing
from textwrap import dedent

import pytest

from framelab.builder.course import load_course
from framelab.headless.pool import RunnerPool

CLOCKS = """
    import datetime, js, json, time
    from js import Date, Intl, Temporal, document, performance
    def read_clocks():
        formatter = Intl.DateTimeFormat.new("en-GB", minute="numeric", timeZone="UTC")
        return {
            "datetime.now": datetime.datetime.now().timestamp(),
            "datetime.today": datetime.datetime.today().timestamp(),
            "localtime": time.mktime(time.localtime()),
            "strftime": time.mktime(time.strptime(time.strftime("%Y %j %X"), "%Y %j %X")),
            "time": time.time(),
            "process_time": time.process_time(),
            "clock_gettime": time.clock_gettime_ns(time.CLOCK_MONOTONIC) / 1e9,
            "Date.new": Date.new().getTime() / 1000,
            "Date": Date.parse(Date()) / 1000,
            "Temporal": Temporal.Now.instant().epochMilliseconds / 1000,
            "Intl": int(formatter.format()) * 60,
            "timeStamp": js.Event.new("tick").timeStamp / 1000,
            "timeline": document.timeline.currentTime / 1000,
            "mark": performance.mark("now").startTime / 1000,
            "measure": performance.measure("run").duration / 1000,
        }
    before = read_clocks()
    time.sleep(600)
    elapsed = {name: (value - before[name]) % 3600 for name, value in read_clocks().items()}
    offsets = [performance.timeOrigin + performance.now(), Date.new().getTime(), time.time() * 1000]
    print(json.dumps([elapsed, max(offsets) - min(offsets)]))
"""
WAITS = {
    "Queue": "with suppress(queue.Empty): queue.Queue().get(timeout=0.5)",
    "SimpleQueue": "with suppress(queue.Empty): queue.SimpleQueue().get(timeout=0.5)",
    "Event": "threading.Event().wait(0.5)",
    "Semaphore": "threading.Semaphore(0).acquire(timeout=0.5)",
    "Lock": "lock = threading.Lock(); lock.acquire(); lock.acquire(timeout=0.5)",
    "Future": "with suppress(TimeoutError): futures.Future().result(0.5)",
    "select": "select.select([], [], [], 0.5)",
}
CALLBACKS = {
    "toBlob": "js.canvas.toBlob(report)",
    "FileReader": "file = js.FileReader.new(); file.onload = report; file.readAsText(blob)",
    "XMLHttpRequest": "request = js.XMLHttpRequest.new(); request.onload = report\n"
    "request.open('GET', js.URL.createObjectURL(blob)); request.send()",
    "postMessage": "js.addEventListener('message', report); js.postMessage('hello', '*')",
    "MessageChannel": "channel = js.MessageChannel.new(); channel.port1.onmessage = report\n"
    "channel.port2.postMessage(1)",
    "requestIdleCallback": "js.requestIdleCallback(report, timeout=50)",
}


@pytest.fixture(scope="module")
def runner(write_labs):
    course = load_course(write_labs({"lab.md": "# Lab\n\n```python starter\npass\n```\n"}))
    with closing(
        RunnerPool(course).map(lambda runner, _: runner, [None], browser_count=1)
    ) as runners:
        yield next(runners)


def run_program(runner, code, frame_count=60):
    outcome = runner.run_frames("lab", dedent(code), None, frame_count)
    assert outcome.error is None
    return outcome.output


def test_every_clock_follows_the_virtual_clock(runner):
    outcome = runner.run_check("lab", dedent(CLOCKS), None, "run(fps=0.01).step(6)")
    assert outcome.passed, outcome.reason
    elapsed, spread_ms = json.loads(outcome.output)
    assert elapsed == pytest.approx(dict.fromkeys(elapsed, 600), abs=0.002)
    assert spread_ms <= 1


def test_a_busy_wait_on_the_date_ends_and_advances_the_other_clocks(runner):
    program = """
        import datetime, time
        end = datetime.datetime.now() + datetime.timedelta(seconds=0.1)
        while datetime.datetime.now() < end:
            pass
        print(round(time.monotonic(), 2))
    """
    assert run_program(runner, program) == "0.1\n"


@pytest.mark.parametrize("wait", WAITS.values(), ids=WAITS)
def test_a_blocking_wait_times_out_on_the_virtual_clock(runner, wait):
    imports = "import queue, select, threading, time; from concurrent import futures"
    program = (
        f"{imports}; from contextlib import suppress\n{wait}\nprint(f'{{time.monotonic():.2f}}')"
    )
    assert run_program(runner, program) == "0.50\n"


@pytest.mark.parametrize("request_callback", CALLBACKS.values(), ids=CALLBACKS)
def test_a_run_waits_for_a_pending_callback(runner, request_callback):
    prelude = "import js; blob = js.Blob.new(['text']); report = lambda: print('called')"
    assert run_program(runner, f"{prelude}\n{request_callback}", frame_count=0) == "called\n"


def test_a_failed_task_that_is_never_awaited_fails_the_run(runner):
    program = """
        import asyncio
        async def fail():
            raise KeyError("level")
        task = asyncio.create_task(fail())
        await asyncio.sleep(3600)
        await task
    """
    assert runner.run_frames("lab", dedent(program), None, 5).error.message == "KeyError: 'level'"
