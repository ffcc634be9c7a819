"""The back end, on CPython's matplotlib and a stand-in for the stage's hooks."""

import base64
import io
import itertools
import sys

import pytest
from matplotlib import animation, pyplot
from PIL import Image

from framelab.stage import execution

BACKEND = "framelab.libraries.framelab_matplotlib"


class FakeHooks:
    def __init__(self):
        self.reports, self.timers, self.paints = [], {}, {}
        self.send_report, self.request_paint = self.reports.append, self.paints.setdefault
        self.handles = itertools.count()

    def set_timer(self, job, _delay_ms):
        self.timers[handle := next(self.handles)] = job
        return handle

    def clear_timer(self, handle):
        self.timers.pop(handle, None)

    def run_until_idle(self):
        while self.paints or self.timers:
            (self.paints.popitem()[0] if self.paints else self.timers.popitem()[1])()

    def list_images(self):
        """Each report's id and the color at the center of its image."""
        files = (io.BytesIO(base64.b64decode(report["content"])) for report in self.reports)
        images = (Image.open(file, formats=["PNG"]) for file in files)
        colors = (image.getpixel((image.width // 2, image.height // 2))[:3] for image in images)
        return [(report["id"], color) for report, color in zip(self.reports, colors, strict=True)]


@pytest.fixture
def hooks(monkeypatch):
    hooks = FakeHooks()
    monkeypatch.setattr(execution, "hooks", hooks, raising=False)
    with pyplot.rc_context({"figure.figsize": (1, 1), "interactive": False}):
        pyplot.switch_backend(f"module://{BACKEND}")
        yield hooks
        pyplot.close("all")
    del sys.modules[BACKEND]


RED, BLUE = (255, 0, 0), (0, 0, 255)


def test_show_sends_each_figure_once_and_the_next_plot_is_a_new_figure(hooks):
    pyplot.figure().gca().set_facecolor("red")
    pyplot.figure().gca().set_facecolor("blue")
    assert hooks.reports == []
    pyplot.show()
    pyplot.plot([])
    pyplot.show()
    hooks.run_until_idle()
    assert hooks.list_images() == [(1, RED), (2, BLUE), (3, (255, 255, 255))]


def test_pause_updates_one_image(hooks):
    for color in ("red", "blue"):
        pyplot.gca().set_facecolor(color)
        pyplot.pause(1e-6)
        hooks.run_until_idle()
    assert hooks.list_images() == [(1, RED), (1, BLUE)]


def test_interactive_mode_needs_no_show(hooks):
    with pyplot.ion():
        pyplot.gca().set_facecolor("red")
        hooks.run_until_idle()
    assert hooks.list_images() == [(1, RED)]


@pytest.mark.parametrize("blit", [False, True])
def test_an_animation_plays_in_one_image_after_show(hooks, blit):
    figure, axes = pyplot.subplots()

    def set_color(color):
        axes.set_facecolor(color)
        return [axes]

    _animation = animation.FuncAnimation(
        figure, set_color, ["red", "blue"], repeat=False, blit=blit
    )
    pyplot.show()
    hooks.run_until_idle()
    assert list(dict.fromkeys(hooks.list_images())) == [(1, RED), (1, BLUE)]
