import random

import pytest

from framelab.stage.pausing.checkpoint import MAX_OBJECT_COUNT, Checkpoint

PROGRAM = """
import array, collections, dataclasses, random, types

@dataclasses.dataclass(slots=True)
class Point:
    x: float

@dataclasses.dataclass
class Ball:
    position: Point
    trail: collections.deque
    count = 0

def create_counter():
    count = 0
    def increment():
        nonlocal count
        count += 1
        return count
    return increment

generator = random.Random(1)
balls = [Ball(Point(0), collections.deque(maxlen=3))]
pair = ([], {1})
scores = collections.Counter()
recent = collections.OrderedDict(a=1, b=2)
options = types.SimpleNamespace(size=1)
pixels, heights = bytearray(3), array.array("d", [0])
increment = create_counter()
frames = 0

def frame():
    global frames, late
    frames = late = frames + 1
    for ball in balls:
        ball.position.x += generator.random()
        ball.trail.append(ball.position.x)
    balls.append(Ball(Point(frames), collections.deque(maxlen=3)))
    Ball.count += 1
    pair[0].append(frames)
    pair[1].add(frames)
    scores[frames % 3] += 1
    recent.move_to_end(next(iter(recent)))
    options.size *= 2
    pixels[frames % 3] += 1
    heights.append(frames)
    state = balls, Ball.count, pair, scores, recent, options, pixels, heights, increment()
    return repr((frames, state))
"""


def start_program(source):
    namespace = {"__name__": "__main__"}
    exec(source, namespace)
    return namespace


@pytest.mark.parametrize("seed", range(5))
def test_a_restored_program_repeats_the_same_frames(seed):
    generator = random.Random(seed)
    namespace = start_program(PROGRAM)
    frame, balls = namespace["frame"], namespace["balls"]
    for _ in range(seed):
        frame()
    checkpoint = Checkpoint([namespace])
    assert checkpoint.is_complete
    frame_count = generator.randint(1, 5)
    expected = [frame() for _ in range(frame_count)]
    for _ in range(2):
        checkpoint.restore()
        assert ("late" in namespace) == bool(seed)
        assert [frame() for _ in range(frame_count)] == expected
    assert namespace["balls"] is balls


def test_an_excluded_object_keeps_its_changes():
    included, excluded = [], []
    checkpoint = Checkpoint([{"included": included, "excluded": excluded}], [excluded])
    included.append(1)
    excluded.append(1)
    checkpoint.restore()
    assert (included, excluded) == ([], [1])


@pytest.mark.parametrize(
    "source",
    [
        "steps = (n for n in range(9))",
        "import itertools; colors = itertools.cycle('ab')",
        f"cells = [[] for _ in range({MAX_OBJECT_COUNT})]",
    ],
)
def test_state_that_cannot_be_saved_makes_a_checkpoint_incomplete(source):
    namespace = start_program(f"x = 1\n{source}")
    checkpoint = Checkpoint([namespace])
    namespace["x"] = 2
    checkpoint.restore()
    assert (checkpoint.is_complete, namespace["x"]) == (False, 2)
