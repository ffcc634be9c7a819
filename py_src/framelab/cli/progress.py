"""Shows a job's progress: as a bar in a terminal, and as a line every 5% in a log."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress


@contextmanager
def show_progress(title: str) -> Iterator[Callable[[int, int], None]]:
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    last_logged_step = -1

    def update_progress(completed_count: int, total: int) -> None:
        nonlocal last_logged_step
        bar.update(task, completed=completed_count, total=total)
        if bar.disable and (step := 20 * completed_count // max(total, 1)) > last_logged_step:
            last_logged_step = step
            console.print(f"{title}: {completed_count}/{total}")

    with Progress(*columns, console=console, disable=not console.is_terminal) as bar:
        task = bar.add_task(title, total=None)
        yield update_progress
