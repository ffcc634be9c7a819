"""Random debugger sessions, recorded with `bdb`, for Framelab's debugger to reproduce."""

import bdb
import dis
import inspect
import random
from dataclasses import dataclass

MAX_PAUSES = 40

PROGRAMS = {
    "loop": """\
total = 0
for i in range(5):
    a = i * 2
    total += a
print(total)
""",
    "calls": """\
def double(n):
    result = n * 2
    return result
def add_doubles(n):
    total = double(n) + double(n + 1)
    if total % 3:
        total += double(total)
    return total
i = 0
while i < 6:
    i += 1
    if i == 2:
        continue
    last = add_doubles(i)
print(last)
""",
    "recursion": """\
def fibonacci(n):
    if n < 2:
        return n
    first = fibonacci(n - 1)
    return first + fibonacci(n - 2)
for i in range(5):
    last = fibonacci(i)
print(last)
""",
    "exceptions": """\
def divide(n):
    try:
        return 12 // n
    finally:
        n += 1
def divide_twice(n):
    first = divide(n)
    return first + divide(n - 2)
total = 0
for i in range(5):
    try:
        total += divide_twice(i)
    except ZeroDivisionError:
        total -= 1
print(total)
""",
    "classes": """\
class Ball:
    def __init__(self, x):
        self.x = x
    def rotate(self, step):
        self.x += step
    def get_x(self):
        return self.x
balls = [Ball(3), Ball(1), Ball(2)]
for i in range(3):
    for ball in balls:
        ball.rotate(i)
    balls.sort(key=Ball.get_x)
print(balls[0].x)
""",
    "one-line loops": """\
total = 0
def halve(n): return n // 2
for n in range(3):
    q = halve(6)
    while q > 0: q -= 1
    for i in range(3): total += halve(i)
    total *= 2
print(total)
""",
    "generators": """\
def count_down(n):
    while n:
        yield n
        n -= 1
total = 0
for i in range(1, 4):
    for value in count_down(i):
        total += value
print(total)
""",
}


@dataclass
class Pause:
    """Where the debugger paused, and the commands that it was then given."""

    line: int
    variables: dict[str, int]
    breakpoints: list[int]
    action: str


def get_integer_variables(frame):
    return {name: value for name, value in frame.f_locals.items() if type(value) is int}


def record_session(source, seed):
    """Returns the initial breakpoints and the pauses. The last pause's action ends the program."""
    recorder = _SessionRecorder(source, seed)
    initial_breakpoints = recorder.toggle_breakpoint()
    recorder.run(compile(source, _SessionRecorder.FILENAME, "exec"), {"print": id})
    return initial_breakpoints, recorder.pauses


class _SessionRecorder(bdb.Bdb):
    FILENAME = "<oracle>"

    def __init__(self, source, seed):
        super().__init__()
        self._random = random.Random(seed)
        self._source_lines = source.splitlines()
        self._breakpoints = set()
        self._has_started = False
        self.pauses = []

    def toggle_breakpoint(self):
        # `finally:` has no instruction, so Framelab moves its breakpoint down, and `bdb` does not.
        lines = [n for n, text in enumerate(self._source_lines, 1) if "finally:" not in text]
        self._breakpoints ^= {self._random.choice(lines)}
        return sorted(self._breakpoints)

    # `set_break` needs a source file, and keeps its breakpoints in a class attribute.
    def break_here(self, frame):
        return frame.f_lineno in self._breakpoints

    def break_anywhere(self, frame):
        return frame.f_code.co_filename == self.FILENAME

    def set_continue(self):
        self._set_stopinfo(self.botframe, None, -1)

    def user_line(self, frame):
        is_first_line, self._has_started = not self._has_started, True
        if is_first_line and not self.break_here(frame):
            return self.set_continue()
        if self._random.random() < 0.4:
            self.toggle_breakpoint()
        action = self._random.choice(["over", "over", "into", "continue"])
        if len(self.pauses) == MAX_PAUSES or (action == "continue" and not self._breakpoints):
            action = "continue" if len(self.pauses) == MAX_PAUSES else "over"
            self._breakpoints.clear()
        variables = get_integer_variables(frame)
        self.pauses.append(Pause(frame.f_lineno, variables, sorted(self._breakpoints), action))
        if action == "over":
            return self.set_next(frame)
        return self.set_step() if action == "into" else self.set_continue()

    def dispatch_return(self, frame, arg):
        # `bdb` misses the end of a generator that it steps through, and runs on to a breakpoint.
        is_return = dis.opname[frame.f_code.co_code[frame.f_lasti]] == "RETURN_VALUE"
        is_generator = frame.f_code.co_flags & inspect.CO_GENERATOR
        if is_generator and is_return and frame is self.stopframe and self.stoplineno != -1:
            self._set_stopinfo(None, None)
        return super().dispatch_return(frame, arg)
