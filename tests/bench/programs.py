"""The program text that every Python runs: a scene, and the loop that animates it."""

import ast
import re
from dataclasses import dataclass
from pathlib import Path

SCENES_DIRECTORY = Path(__file__).parent / "scenes"
COMPUTATION = "computation"
SOURCES = {path.stem: path.read_text() for path in sorted(SCENES_DIRECTORY.glob("*.py"))}
TITLES = {name: ast.get_docstring(ast.parse(source)) for name, source in SOURCES.items()}
SCENES = [name for name in SOURCES if name != COMPUTATION]
IDLE_SOURCE = (SCENES_DIRECTORY.parent / "peers/idle.py").read_text()

# Stock Pyodide needs `create_proxy`, and is at its fastest with a single one.
PROGRAM_TEMPLATE = """\
import random
from js import probe, requestAnimationFrame
from pyodide.ffi import create_proxy

random.seed(1)

{source}

def frame(time):
    probe.enter()
    draw()
    if probe.leave():
        requestAnimationFrame(next_frame)


next_frame = create_proxy(frame)
probe.begin({warm_up}, {seconds})
requestAnimationFrame(next_frame)
"""


@dataclass(frozen=True)
class Program:
    step: str
    """Its id in the Framelab lab."""
    scene: str
    warm_up: int
    """Frames that are not timed."""
    seconds: float
    """The duration of the measurement. At 0, the program ends after its first frame."""
    is_idle: bool = False
    """Whether it draws on Python objects that do nothing."""

    @property
    def code(self):
        source = SOURCES[self.scene]
        if self.is_idle:
            source = re.sub("from js import .*", IDLE_SOURCE, source)
        return PROGRAM_TEMPLATE.format(source=source, warm_up=self.warm_up, seconds=self.seconds)

    def to_dict(self):
        return {**vars(self), "code": self.code}


INITIAL_PROGRAM = Program("opening", "balls", 0, 0)
NEXT_STEP_PROGRAM = Program("next", "balls", 0, 0)


def create_timed_program(scene, seconds):
    return Program(scene, scene, 3 if scene == COMPUTATION else 8, seconds)
