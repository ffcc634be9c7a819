"""The loop and the table of held keys from the Speed and keys lab, for the Spaceship lab."""

from collections.abc import Callable
from typing import Any

from js import document, requestAnimationFrame

held: set[str] = set()


def play(update: Callable[[float], None], draw: Callable[[Any], None]) -> None:
    """Keep `held` up to date, and call `update(elapsed)` and `draw(ctx)` on every frame."""
    ctx = document.getElementById("canvas").getContext("2d")
    previous: float | None = None

    def loop(now: float) -> None:
        nonlocal previous
        requestAnimationFrame(loop)
        update(0 if previous is None else (now - previous) / 1000)
        previous = now
        draw(ctx)

    document.addEventListener("keydown", lambda event: held.add(event.key))
    document.addEventListener("keyup", lambda event: held.discard(event.key))
    requestAnimationFrame(loop)
