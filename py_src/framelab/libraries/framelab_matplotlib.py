"""The matplotlib back end: Agg draws each figure, and the output shows it."""

import itertools
import time
from typing import Any

from matplotlib import pyplot
from matplotlib.backend_bases import FigureManagerBase, TimerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg

from framelab.stage.execution import hooks
from framelab.stage.web_api.rich_output import create_display_report

_display_ids = itertools.count(1)


class Timer(TimerBase):
    """Drives `FuncAnimation` on the stage's clock."""

    _handle: int | None = None

    def _timer_start(self) -> None:
        self._timer_stop()
        self._handle = hooks.set_timer(self._dispatch_tick, self.interval)

    def _timer_stop(self) -> None:
        if self._handle is not None:
            hooks.clear_timer(self._handle)
            self._handle = None

    def _dispatch_tick(self) -> None:
        if not self.single_shot:
            self._timer_start()
        try:
            self._on_timer()  # type: ignore[attr-defined]
        except BaseException:
            self._timer_stop()
            raise

    def __del__(self) -> None:
        """Timers end with their run, and a later run reuses their handles."""


class FigureManager(FigureManagerBase):
    canvas: FigureCanvas

    @classmethod
    def pyplot_show(cls, *, block: bool | None = None) -> None:
        for number in pyplot.get_fignums():
            figure = pyplot.figure(number)
            figure.show()
            # As when a desktop's windows are closed, the next plot starts a new figure.
            if block or (block is None and not pyplot.isinteractive()):
                pyplot.close(figure)

    def show(self) -> None:
        self.canvas.update_display()

    def destroy(self) -> None:
        """The figure keeps its canvas, so that its animation goes on in the output."""


class FigureCanvas(FigureCanvasAgg):
    manager_class = FigureManager
    # Blitting would change Agg's buffer with no call that shows it.
    supports_blit = False
    _timer_cls = Timer
    display_id: int | None = None
    """Set once the figure is shown. Each later image of it replaces the last."""

    def update_display(self) -> None:
        if self.display_id is None:
            self.display_id = next(_display_ids)
        elif not self.figure.stale:
            return
        # Animations start at the first draw that is not part of saving.
        self.draw()  # type: ignore[no-untyped-call]
        report = create_display_report(self.figure)
        assert report
        hooks.send_report(report | {"id": self.display_id})
        self.figure.stale = False

    def draw_idle(self, *_args: Any, **_kwargs: Any) -> None:
        if self.display_id is not None or pyplot.isinteractive():
            hooks.request_paint(self.update_display)

    def start_event_loop(self, timeout: float = 0) -> None:
        """`pyplot.pause` waits here."""
        time.sleep(timeout)
