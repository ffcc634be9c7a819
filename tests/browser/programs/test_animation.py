import pytest

STEP = """
    from pyodide.ffi import create_proxy
    x = 0
    def step():
        global x
        x = (x + 3) % 200
        ctx.clearRect(0, 0, 200, 200)
        ctx.fillRect(x, 90, 20, 20)
    async def main():
        while True:
            step()
            await asyncio.sleep(1 / 60)
"""
SCHEDULERS = {
    "frames": "def frame():\n        step()\n        requestAnimationFrame(frame)\n    frame()",
    "a new proxy on each frame": "def frame(now):\n        step()\n"
    "        requestAnimationFrame(create_proxy(frame))\n    frame(0)",
    "interval": "setInterval(step, 1000 / 60)",
    "timeouts": "def again():\n        step()\n        setTimeout(again, 10)\n    again()",
    "top-level await": "await main()",
    "asyncio.run": "asyncio.run(main())",
    "ensure_future": "asyncio.ensure_future(main())",
    "create_task": "task = asyncio.create_task(main())",
    "run_until_complete": "asyncio.get_event_loop().run_until_complete(main())",
    "awaited frames": "while True:\n        await js.Promise.new(requestAnimationFrame)\n"
    "        step()",
}


@pytest.mark.parametrize("scheduler", SCHEDULERS)
def test_every_scheduling_mechanism_animates_the_canvas(any_harness, scheduler):
    any_harness.start_program(f"{STEP}    {SCHEDULERS[scheduler]}")
    any_harness.lab.wait_for_animation()
    assert (any_harness.problem_cards, any_harness.lab.status) == ([], "running")
    any_harness.lab.stop_program()


def test_tasks_run_concurrently(any_harness):
    program = """
        order = []
        async def after(seconds):
            await asyncio.sleep(seconds)
            order.append(seconds)
        async def main():
            await asyncio.gather(after(0.06), after(0.01))
            try:
                await asyncio.wait_for(after(60), 0.01)
            except TimeoutError:
                print("RESULT", order)
        asyncio.run(main())
    """
    assert any_harness.get_result(program) == "[0.01, 0.06]"


def test_asyncio_run_waits_for_its_result(harness):
    assert harness.get_result("print('RESULT', asyncio.run(asyncio.sleep(0.01, 7)))") == "7"


def test_a_sleeping_loop_animates_and_receives_keys_and_timers(harness):
    harness.start_program(f"""{STEP}
    keys, ticks = [], []
    document.addEventListener("keydown", lambda event: keys.append(event.key))
    setInterval(lambda: ticks.append(1), 5)
    while not keys:
        step()
        time.sleep(0.01)
    print("RESULT", keys, bool(ticks))
    """)
    harness.lab.wait_for_animation()
    harness.lab.press_keys("q")
    assert harness.get_result() == "['q'] True"


def test_a_callback_can_sleep(harness):
    program = """
        def later():
            before = time.time()
            time.sleep(0.05)
            print("RESULT", time.time() - before >= 0.049)
        requestAnimationFrame(later)
    """
    assert harness.get_result(program) == "True"


def test_input_prompts_in_the_output_panel(harness):
    harness.start_program("print('RESULT', int(input('Age? ')) + 1, input('Name? '))")
    for question, answer in [("Age?", "11"), ("Name?", "Zoë")]:
        harness.wait_for_output(question)
        harness.lab.submit_input(answer)
    assert harness.get_result() == "12 Zoë"


def test_a_long_computation_shows_its_progress_until_it_is_stopped(harness):
    harness.start_program("""
        ctx.fillStyle = "red"
        ctx.fillRect(0, 0, 9, 9)
        print("working", end="")
        while True:
            sum(n * n for n in range(1000))
    """)
    harness.wait_for_output("working")
    harness.lab.wait_for_pixel(4, 4, (255, 0, 0, 255))
    harness.lab.stop_program()


def test_a_slow_program_has_no_timeout(harness):
    program = """
        end = time.monotonic() + 8
        while time.monotonic() < end:
            pass
        print("RESULT done")
    """
    assert harness.get_result(program) == "done"


def test_without_jspi_a_short_sleep_works(harness_without_jspi):
    assert harness_without_jspi.get_result("time.sleep(0.05); print('RESULT woke')") == "woke"


@pytest.mark.parametrize(
    ("program", "advice"),
    [("input('Name? ')", "too old"), ("while True: time.sleep(0.01)", "requestAnimationFrame")],
)
def test_without_jspi_a_blocking_call_is_explained(harness_without_jspi, program, advice):
    assert advice in harness_without_jspi.get_first_problem(program)
    assert harness_without_jspi.get_result("print('RESULT again')") == "again"
