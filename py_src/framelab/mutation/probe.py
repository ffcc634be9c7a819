"""Drives a program through a fixed scenario, and records a checksum of its state at checkpoints.

This module's source is sent to the stage as a check, so it must run on Python 3.14.
"""

import json
from binascii import crc32
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

type Program = Any
"""What `run` returns in a check. docs/checks.md specifies it, and the host cannot import it."""

type Checksums = list[tuple[str, int]]
"""The label and the checksum of each checkpoint, in order."""

REPORT_PREFIX = "probe-report:"
ERROR_CHECKSUM = -1

_IDLE_FRAME_COUNTS = (1, 7, 23, 29, 61, 59, 61, 59, 61, 59, 61, 119)
_KEY_FRAME_COUNTS = (2, 15, 70)
# The last rate gives a frame long enough to reach a program's cap on elapsed time.
_UNEVEN_FPS = [144, 30, 60, 20, 2]
_POINTER_POSITIONS = ((0.5, 0.5), (0.2, 0.7), (0.85, 0.15))
_MAX_CLICKED_SHAPES = 4
_MAX_DRAWING_SECONDS = 120


def report_checksums(
    run: Callable[..., Program], keys: list[str], uses_pointer: bool, expected: dict[str, int]
) -> None:
    """Raises the checksums as the verdict's message, up to the first that is not as `expected`."""
    checksums: Checksums = []
    try:
        for label, program in _run_scenario(run, keys, uses_pointer):
            checksum = _compute_checksum(program)
            checksums.append((label, checksum))
            if expected.get(label, checksum) != checksum:
                break
    except Exception as error:
        checksums.append((str(error), ERROR_CHECKSUM))
    raise AssertionError(REPORT_PREFIX + json.dumps(checksums))


def _compute_checksum(program: Program) -> int:
    body = program.element("body")
    images = [canvas.toDataURL() for canvas in body.querySelectorAll("canvas")]
    return crc32(ascii([images, body.innerHTML, program.transcript]).encode())


def _run_scenario(
    run: Callable[..., Program], keys: list[str], uses_pointer: bool
) -> Iterator[tuple[str, Program]]:
    """Input comes first and on a new run, because an idle game may end and then ignore it."""
    program = run()
    yield "in the first frame", program
    if program.turtles:
        with suppress(AssertionError):  # A game never finishes.
            program.wait_for_drawing(_MAX_DRAWING_SECONDS)
        yield "once the turtle has drawn", program
    for label in _send_keys(program, keys):
        yield label, program
    if uses_pointer:
        for label in _send_pointer_events(program):
            yield label, program
    frame_count = 0
    for step_count in _IDLE_FRAME_COUNTS:
        program.step(step_count)
        frame_count += step_count
        yield f"within {frame_count + 1} frames", program
    for label in _operate_controls(program):
        yield label, program
    program = run(fps=_UNEVEN_FPS, seed=1)
    for frame_count in (3, 30):
        program.step(frame_count)
        yield f"at an uneven frame rate ({frame_count} frames)", program


def _send_keys(program: Program, keys: list[str]) -> Iterator[str]:
    if keys:
        program.step(10)
        yield "before any key"
    for key in keys:
        program.hold(key)
        for frame_count in _KEY_FRAME_COUNTS:
            program.step(frame_count)
            yield f"with {key!r} held for {frame_count} frames"
        program.release(key)
        program.step(10)
        yield f"after {key!r} is released"


def _send_pointer_events(program: Program) -> Iterator[str]:
    program.step(10)
    yield "before any pointer input"
    if not program.element("body").querySelector("canvas"):
        return
    width, height = program.width, program.height
    positions = [(x * width, y * height) for x, y in _POINTER_POSITIONS]
    shapes = [shape for shape in program.drawn() if 0 < shape.x < width and 0 < shape.y < height]
    targets = [(shape.x, shape.y) for shape in shapes[-_MAX_CLICKED_SHAPES:]] + positions
    # An even click count leaves a program that toggles a pause running.
    if len(targets) % 2:
        targets.append(positions[0])
    for index, (x, y) in enumerate(targets, 1):
        program.click(x, y)
        program.step(3)
        yield f"after click {index}"
    for index, (start, end) in enumerate([positions[:2], positions[1:]], 1):
        program.drag(start, end)
        yield f"after drag {index}"


def _operate_controls(program: Program) -> Iterator[str]:
    controls: list[Any] = list(program.element("body").querySelectorAll("button, input, select"))
    for index, control in enumerate(controls, 1):
        control.setAttribute("data-probe", str(index))
        selector = f'[data-probe="{index}"]'
        if control.type in ("range", "number"):
            program.enter(selector, control.max or 100)
        elif control.type == "text":
            program.enter(selector, "12")
        elif control.tagName == "SELECT" and control.length:
            program.enter(selector, control.options.item(control.length - 1).value)
        else:
            program.click(selector)
        program.step(10)
        yield f"after control {index} is used"
