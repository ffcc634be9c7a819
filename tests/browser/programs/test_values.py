import pytest

RED, BLUE, LIME, CLEAR = [255, 0, 0, 255], [0, 0, 255, 255], [0, 255, 0, 255], [0, 0, 0, 0]


def test_lists_tuples_and_dicts_convert_to_arrays_and_options(any_harness):
    program = """
        ctx.setLineDash((6, 3))
        ctx.setTransform({"a": 2, "d": 2})
        ctx.fillStyle = "red"
        ctx.beginPath()
        ctx.roundRect(0, 0, 50, 50, [{"x": 20, "y": 20}, 0, 0, 0])
        ctx.fill()
        event = js.KeyboardEvent.new("keydown", {"key": "k"})
        text = js.JSON.stringify({"a": [1, True, "x"]})
        print("RESULT", list(ctx.getLineDash()), pixel(1, 1), pixel(98, 1), event.key, text)
    """
    assert any_harness.get_result(program) == f'[6, 3] {CLEAR} {RED} k {{"a":[1,true,"x"]}}'


@pytest.mark.parametrize(
    "pixels", ["bytes(values)", "bytearray(values)", "values", "array('B', values)"]
)
def test_python_sequences_convert_to_pixel_data(harness, pixels):
    program = f"""
        from array import array
        values = {RED} + {BLUE}
        ctx.putImageData(js.ImageData.new({pixels}, 2, 1), 0, 0)
        image = ctx.createImageData(2, 1)
        image.data.set({pixels})
        ctx.putImageData(image, 0, 1)
        print("RESULT", pixel(1, 0), pixel(0, 1))
    """
    assert harness.get_result(program) == f"{BLUE} {RED}"


@pytest.mark.parametrize(
    "call", ["ctx.arc(5, 5, -2, 0, 1)", "ctx.ellipse(5, 5, 1, -1, 0, 0, 1)", "ctx.lineTo(1)"]
)
def test_a_call_that_the_browser_rejects_raises_at_the_call_site(harness, call):
    program = f"""
        from pyodide.ffi import JsException
        try:
            {call}
        except JsException:
            print("RESULT caught")
    """
    assert harness.get_result(program) == "caught"


def test_resizing_clears_the_canvas_and_its_state(harness):
    program = """
        ctx.lineWidth = 9
        ctx.translate(50, 50)
        ctx.fillRect(-50, -50, 9, 9)
        canvas.height = canvas.height
        wiped = pixel(4, 4)
        ctx.fillStyle = "blue"
        ctx.fillRect(0, 0, 9, 9)
        print("RESULT", wiped, pixel(4, 4), ctx.lineWidth)
    """
    assert harness.get_result(program) == f"{CLEAR} {BLUE} 1"


def test_a_draw_call_uses_its_source_as_it_was_at_call_time(harness):
    program = """
        path = js.Path2D.new()
        path.rect(0, 0, 9, 9)
        ctx.fillStyle = "red"
        ctx.fill(path)
        path.rect(20, 0, 9, 9)
        image = js.ImageData.new(bytes([0, 0, 255, 255]), 1, 1)
        ctx.putImageData(image, 40, 0)
        image.data[2] = 0
        print("RESULT", pixel(4, 4), pixel(24, 4), pixel(40, 0))
    """
    assert harness.get_result(program) == f"{RED} {CLEAR} {BLUE}"


@pytest.mark.parametrize(
    "loading",
    [
        "image = js.Image.new(); image.onload = show; image.src = 'square.svg'",
        "image = document.createElement('img'); image.src = './square.svg'; window.onload = show",
        "image = js.Image.new(); image.src = 'square.svg'; await image.decode(); show()",
    ],
)
def test_an_image_loads_by_its_name_and_its_pixels_can_be_read(any_harness, loading):
    program = f"""
        def show():
            ctx.drawImage(image, 0, 0)
            print("RESULT", pixel(4, 4))
        {loading}
    """
    assert any_harness.get_result(program) == str(LIME)


@pytest.mark.parametrize("owner", ["image", "js.window"])
def test_a_check_sees_an_image_that_is_drawn_once_it_has_loaded(any_harness, owner):
    assert any_harness.lab.run_check(f"""
        import js
        image = js.Image.new()
        {owner}.onload = lambda: js.canvas.getContext("2d").drawImage(image, 0, 0)
        image.src = "square.svg"
    """)


def test_a_sound_loads_by_its_name(harness):
    program = """
        sound = js.Audio.new("beep.wav")
        sound.oncanplaythrough = lambda: print("RESULT", sound.duration)
    """
    assert harness.get_result(program) == "0.25"


def test_a_labs_files_can_be_opened_fetched_and_imported(any_harness):
    program = """
        from pyodide.http import pyfetch
        from vectors import length
        fetched = await (await js.fetch("words.txt")).text()
        again = await (await pyfetch("words.txt")).string()
        print("RESULT", open("words.txt").read(), fetched, again, length(3, 4))
    """
    assert any_harness.get_result(program) == "sun moon sun moon sun moon 5.0"


def test_local_storage_persists_between_runs(harness):
    harness.get_result("js.localStorage.setItem('best', 12); print('RESULT')")
    program = (
        "print('RESULT', repr(js.localStorage.getItem('best')), not js.localStorage.getItem('x'))"
    )
    assert harness.get_result(program) == "'12' True"


def test_alert_and_the_console_write_to_the_output(any_harness):
    any_harness.get_result(
        "js.console.log('lives', 3, [1, 2]); js.alert('Game over'); print('RESULT')"
    )
    assert any_harness.lab.log.splitlines()[:2] == ["lives 3 [1, 2]", "Game over"]
