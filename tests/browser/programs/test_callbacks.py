import pytest
from selenium.webdriver import Keys

CALLBACK_FORMS_PROGRAM = """
    from functools import partial
    from pyodide.ffi import create_once_callable, create_proxy

    called = set()

    def record(form, *values):
        if form not in called and len(called) == len(forms) - 1:
            print("RESULT all")
        called.add(form)

    def plain(*values): record("plain")
    def no_parameters(): record("no parameters")
    async def coroutine():
        await asyncio.sleep(0)
        record("async")

    class Game:
        def method(self): record("method")
        async def waiting(self, *values): record("async method")
        def __call__(self): record("object")

    forms = [
        plain, no_parameters, coroutine, Game().method, Game().waiting, Game(),
        lambda: record("lambda"), partial(record, "partial"),
        create_proxy(lambda: record("proxy")), create_once_callable(lambda: record("once")),
    ]
    for callback in forms:
        {api}
"""
CREATE_ELEMENT = "element = document.body.appendChild(document.createElement('p')); "
CALLBACK_APIS = {
    "frame": "requestAnimationFrame(callback)",
    "timeout": "window.setTimeout(callback, 1, 'extra')",
    "interval": "setInterval(callback, 5)",
    "listener": CREATE_ELEMENT + "element.addEventListener('click', callback); element.click()",
    "property": CREATE_ELEMENT + "element.onclick = callback; element.click()",
    "resize observer": "js.ResizeObserver.new(callback).observe(canvas)",
    "mutation observer": CREATE_ELEMENT
    + "js.MutationObserver.new(callback).observe(element, childList=True); element.append('x')",
    "promise": "js.Promise.resolve(1).then(callback)",
    "microtask": "js.queueMicrotask(callback)",
    "load": "window.addEventListener('load', callback)",
    "content loaded": "document.addEventListener('DOMContentLoaded', callback)",
}


@pytest.mark.parametrize("api", CALLBACK_APIS)
def test_every_callback_form_works_with_every_callback_api(any_harness, api):
    assert any_harness.get_result(CALLBACK_FORMS_PROGRAM.format(api=CALLBACK_APIS[api])) == "all"


def test_onload_runs_once_the_script_has_ended(any_harness):
    program = """
        window.onload = lambda: print("RESULT", later)
        later = "defined"
    """
    assert any_harness.get_result(program) == "defined"


@pytest.mark.parametrize("listener", ["count", "tally.add", "proxy", "clicks.append"])
def test_a_listener_can_be_removed(any_harness, listener):
    program = f"""
        from pyodide.ffi import create_proxy
        clicks = []
        def count(event): clicks.append(event)
        class Tally:
            def add(self): clicks.append(self)
        tally, proxy = Tally(), create_proxy(count)
        for _ in range(2):
            button.addEventListener("click", {listener})
        button.click()
        button.removeEventListener("click", {listener})
        button.click()
        print("RESULT", len(clicks))
    """
    assert any_harness.get_result(program) == "1"


def test_frames_and_timers_can_be_cancelled(any_harness):
    program = """
        fired = []
        js.cancelAnimationFrame(requestAnimationFrame(fired.append))
        js.clearTimeout(setTimeout(fired.append, 0, "timeout"))
        js.clearInterval(None)
        def tick():
            fired.append("tick")
            js.clearInterval(timer)
            setTimeout(lambda: print("RESULT", fired), 60)
        timer = setInterval(tick, 5)
    """
    assert any_harness.get_result(program) == "['tick']"


def test_pyodides_wrappers_work(any_harness):
    program = """
        from pyodide.ffi import wrappers
        seen = []
        def click(event): seen.append(event.type)
        wrappers.add_event_listener(button, "click", click)
        button.click()
        wrappers.remove_event_listener(button, "click", click)
        button.click()
        wrappers.clear_timeout(wrappers.set_timeout(lambda: seen.append("cancelled"), 0))
        def tick():
            wrappers.clear_interval(timer)
            wrappers.set_timeout(lambda: print("RESULT", seen), 20)
        timer = wrappers.set_interval(tick, 5)
    """
    assert any_harness.get_result(program) == "['click']"


def test_a_callbacks_return_value_reaches_javascript(any_harness):
    program = """
        numbers = js.Array.of(3, 1, 2)
        ordered = numbers.toSorted(lambda a, b: a - b).map(lambda n: n * 10)
        made = await js.Promise.new(lambda resolve: setTimeout(resolve, 1, 4))
        chained = await js.Promise.resolve(made).then(lambda n: n + 1)
        print("RESULT", list(ordered), chained)
    """
    assert any_harness.get_result(program) == "[10, 20, 30] 5"


@pytest.mark.parametrize("kind", ["def", "async def"])
def test_prevent_default_cancels_a_real_key_press(any_harness, kind):
    any_harness.start_program(f"""
        box = document.body.appendChild(document.createElement("input"))
        {kind} press(event):
            if event.key == "a":
                event.preventDefault()
        def changed():
            if box.value.endswith("c"):
                print("RESULT", box.value)
        box.addEventListener("keydown", press)
        box.oninput = changed
        box.id = "box"
        print("ready")
    """)
    any_harness.wait_for_output("ready")
    with any_harness.lab.switch_to_stage() as stage:
        stage.find_element("#box").send_keys("abac")
    assert any_harness.get_result() == "bc"


def test_keys_reach_the_program_immediately_after_run(any_harness):
    any_harness.start_program("""
        document.onkeydown = lambda event: print("RESULT", event.key, event.keyCode)
        print("ready")
    """)
    any_harness.wait_for_output("ready")
    any_harness.lab.press_keys(Keys.ARROW_LEFT)
    assert any_harness.get_result() == "ArrowLeft 37"
