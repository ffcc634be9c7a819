import struct

import pytest

CHECK = '```python check\nassert run()["x"] == 2, "Make x two."\n```'


def create_lab_source(starter="x = 1", solution="x = 2", mistake="x = 3", starter_flag=""):
    blocks = {f"starter{starter_flag}": starter, "solution": solution, "mistake": mistake}
    code = "".join(f"```python {role}\n{text}\n```\n" for role, text in blocks.items())
    return f"# Lab\n{code}{CHECK}"


def test_a_new_lab_passes_validation_and_is_never_overwritten(cli, tmp_path):
    assert cli("new", "labs/Balle élastique", cwd=tmp_path).returncode == 0
    result = cli("check", tmp_path / "labs/Balle élastique.md")
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout == "ok     Balle élastique (1 check)\n1 passed, 0 failed\n"
    assert "already exists" in cli("new", "labs/Balle élastique.md", cwd=tmp_path).stderr


def test_check_reports_the_line_of_every_diagnostic(cli, write_labs):
    labs = {
        "raises.md": create_lab_source(starter="x = 1\n1 / 0"),
        "on-purpose.md": create_lab_source(starter="1 / 0", starter_flag=" broken"),
        "done.md": create_lab_source(starter="x = 2"),
        "unsolved.md": create_lab_source(solution="x = 4"),
        "lenient.md": create_lab_source(mistake="x = 1 + 1"),
        "crashes.md": create_lab_source().replace("assert run()", "assert {}"),
        "untitled.md": "Words",
        "asks.md": "# Lab\n```python starter\nname = input()\n```",
        "module.md": create_lab_source(solution="from ship import x")
        + "\n```python solution ship.py\nx = 2\n1 / 0\n```",
        "unlisted.md": create_lab_source(solution="import numpy"),
    }
    result = cli("check", write_labs(labs), "--browsers=1")
    assert result.returncode == 1
    for diagnostic in [
        "raises.md:4: The starter fails: ZeroDivisionError",
        "done.md:2: The starter passes the check",
        "unsolved.md:5: The solution fails its check: Make x two.",
        "lenient.md:8: The mistake passes the check",
        "crashes.md:11: The check crashes on the solution (line 5). Its line 1 raised `KeyError",
        "untitled.md:1: The lab has no title.",
        "asks.md:3: note: The starter was run only as far as its `input()`.",
        "module.md:16: The solution fails in ship.py: ZeroDivisionError",
        "`packages: [numpy]`",
    ]:
        assert diagnostic in result.stderr
    assert "ok     on-purpose" in result.stdout and "2 passed, 8 failed" in result.stdout
    assert result.stderr.count("unlisted.md") == 1


def test_run_executes_frames_on_a_given_stage_and_saves_a_png(cli, write_labs):
    program = """\ufeffimport words
from js import document, requestAnimationFrame
def frame(ms):
    document.getElementById("small").getContext("2d").fillRect(0, 0, 5, 5)
    print(words.WORD)
    requestAnimationFrame(frame)
requestAnimationFrame(frame)
""".replace("\n", "\r\n")
    stage = '<canvas id="small" width="40" height="30"></canvas>'
    directory = write_labs({"p.py": program, "words.py": "WORD = 'tick'", "stage.html": stage})
    options = ["--frames=3", "--stage=stage.html", "--png=out/p.png", "--file=words.py"]
    result = cli("run", "p.py", *options, cwd=directory)
    assert (result.returncode, result.stdout, result.stderr) == (0, "tick\n" * 3, "")
    assert struct.unpack(">II", (directory / "out/p.png").read_bytes()[16:24]) == (40, 30)


def test_run_takes_a_directory_and_answers_and_names_the_file_of_an_error(cli, write_labs):
    files = {
        "game/main.py": "from parts import ship\nprint(ship.SIZE)\nship.greet()",
        "game/parts/ship.py": 'SIZE = len(open("Café 1.bin", "rb").read())\n'
        "def greet():\n"
        '    print("Hello", input("Name? "))\n'
        '    input("Age? ")',
        "game/Cafe\u0301 1.bin": bytes(range(256)),
        "game/stage.html": '<canvas width="40" height="30"></canvas>',
    }
    directory = write_labs(files)
    result = cli("run", "game", "--input", "Zoë", "--png=p.png", cwd=directory)
    assert (result.returncode, result.stdout) == (1, "256\nName? Zoë\nHello Zoë\n")
    assert 'File "game/parts/ship.py", line 4, in greet' in result.stderr
    assert (
        "asked for input with 'Age? ', but the only answer" in result.stderr
        and "--input" in result.stderr
    )
    assert struct.unpack(">II", (directory / "p.png").read_bytes()[16:24]) == (40, 30)


def test_run_finishes_a_turtle_and_saves_its_whole_window(cli, write_labs):
    program = """import tkinter, turtle
root = tkinter.Tk()
root.geometry("800x700")
canvas = tkinter.Canvas(root)
canvas.pack()
pen = turtle.RawTurtle(canvas)
pen.circle(50, 3600)
print("finished")
root.mainloop()
"""
    directory = write_labs({"p.py": program})
    result = cli("run", "p.py", "--png=p.png", cwd=directory)
    assert (result.returncode, result.stdout, result.stderr) == (0, "finished\n", "")
    width, height = struct.unpack(">II", (directory / "p.png").read_bytes()[16:24])
    assert 800 <= width < 850 and 700 <= height < 750


@pytest.mark.parametrize(
    ("program", "expected_stderr"),
    [
        ("def fail():\n    1 / 0\nfail()", 'File "p.py", line 2, in fail\n    1 / 0\nZeroDivision'),
        ("x = (", "SyntaxError"),
    ],
)
def test_run_fails_with_the_traceback(cli, write_labs, program, expected_stderr):
    result = cli("run", "p.py", cwd=write_labs({"p.py": program}))
    assert result.returncode == 1 and expected_stderr in result.stderr
