"""Checks on programs that have several files, or that ask questions."""

FILES = {
    "game/state.py": "score = 0\ndef add(points):\n    global score\n    score += 10 // points\n",
    "level.bin": b"\x00\xff",
}


def test_a_check_reads_modules_and_assets(assert_check_passes, run_check):
    check = r"""
assert files["level.bin"] == b"\x00\xff" and "def add" in source
program = run()
program.call("add", 2)
assert program["score"] == program["game.state.score"] == 5
"""
    assert_check_passes("from game.state import *", check, files=FILES)
    outcome = run_check("import game.state", "run().call('add', 0)", files=FILES)
    assert "failed on line 4 of game/state.py: ZeroDivisionError" in outcome.reason


def test_a_check_answers_questions_and_reads_them_in_order(assert_check_passes):
    code = """
import sys
print("🚀 Welcome")
name = input("Name? ")
print("Hello", name, end="! ")
print(int(sys.stdin.readline()) + 1, js.confirm("Again?"))
"""
    check = r"""
for name in ("Zoë", "Bo"):
    program = run(inputs=[name, 41, "y"])
    assert program.prompts == ["Name? ", "", "Again? (y/n) "]
    assert program.output == f"🚀 Welcome\nHello {name}! 42 True\n"
    assert program.transcript.splitlines() == [
        "🚀 Welcome", f"Name? {name}", f"Hello {name}! 41", "Again? (y/n) y", "42 True"
    ]
"""
    assert_check_passes(code, check)


def test_running_out_of_answers_fails_the_check_even_in_a_loop_that_retries(run_check):
    code = """
while True:
    try:
        age = int(input("Age? "))
        break
    except:
        print("A number, please.")
"""
    outcome = run_check(code, "run(inputs=['a', 'b'])", prelude="")
    assert outcome.reason == (
        "Your program failed on line 4: EOFError: "
        "The program asked for input with 'Age? ', but all 2 answers of this run were already used"
    )
