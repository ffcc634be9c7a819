"""The check API's `Program`. docs/checks.md documents each member, so their names are stable."""

import inspect
from collections import Counter
from collections.abc import Callable, Iterator
from functools import reduce
from itertools import islice, takewhile
from numbers import Real
from typing import Any

from framelab.core.i18n import gettext, ngettext, pgettext
from framelab.core.phrases import join_with_and
from framelab.stage.checks import widgets
from framelab.stage.checks.assertions import format_value
from framelab.stage.checks.check_run import CheckRun
from framelab.stage.checks.fast_forward import skip_until_idle
from framelab.stage.checks.input_devices import Mouse, click_element
from framelab.stage.checks.motion import Motion
from framelab.stage.checks.shapes import KINDS, Color, Shape
from framelab.stage.checks.shapes.names import get_kind_names
from framelab.stage.checks.surfaces import HtmlSurface, Surface, TkSurface, find_main_tk_canvas
from framelab.stage.checks.tracking import (
    SIZE_SELECTORS,
    SPEED_SELECTORS,
    Track,
    extend_tracks,
    select_by_size,
    select_by_speed,
)
from framelab.stage.checks.variables import Namespace, find_bindings
from framelab.stage.platform import tk_internals

# The time allowed for the first draw, for a program that draws from a timer or after a sleep.
_FIRST_DRAW_TIMEOUT_SECONDS = 1
_DEFAULT_CANVAS = "canvas"
_DRAG_FRAME_COUNT = 10
_MAX_DESCRIBED_SHAPES = 200


class Program:
    def __init__(self, check_run: CheckRun) -> None:
        self._check_run = check_run
        self._has_waited_for_draw = False
        self._tk_surface: TkSurface | None = None
        self.canvas: Any = _DEFAULT_CANVAS
        """The canvas that is read and clicked: a CSS selector, or a tkinter `Canvas`."""

    # Time

    @property
    def time(self) -> float:
        return self._check_run.driver.now / 1000

    def step(self, frames: int = 1) -> None:
        for _ in range(frames):
            self._check_run.step_frame()

    def wait(self, seconds: float) -> None:
        for _ in self._run_frames(seconds):
            pass

    def wait_until(self, condition: Callable[[], Any], seconds: float = 10) -> bool:
        return bool(condition()) or any(condition() for _ in self._run_frames(seconds))

    def wait_for_drawing(self, seconds: float = 600) -> None:
        if not skip_until_idle(self._check_run.driver, seconds * 1000):
            raise AssertionError(
                ngettext(
                    "Expected the drawing to finish, but it was still going after {count} second.",
                    "Expected the drawing to finish, but it was still going after {count} seconds.",
                    seconds,
                    count=f"{seconds:g}",
                )
            )

    # Canvas

    @property
    def width(self) -> int:
        return self._get_surface().width

    @property
    def height(self) -> int:
        return self._get_surface().height

    @property
    def background(self) -> Color:
        return self._get_drawn_surface().background

    def pixel(self, x: float, y: float) -> Color:
        return self._get_drawn_surface().read_pixel(x, y)

    def segments(self, color: str | None = None) -> list[Shape]:
        segments = (segment for shape in self.shapes() for segment in shape.list_segments())
        return list(_filter_shapes(segments, None, color))

    def shapes(self, kind: str | None = None, color: str | None = None) -> list[Shape]:
        return list(_filter_shapes(self._get_drawn_surface().iter_shapes(), kind, color))[::-1]

    def drawn(self, kind: str | None = None, color: str | None = None) -> list[Shape]:
        surface = self._get_drawn_surface()
        newest = next(surface.iter_shapes(), None)
        latest = takewhile(
            lambda shape: newest and shape.time == newest.time, surface.iter_shapes()
        )
        return list(_filter_shapes(latest, kind, color))[::-1]

    def shape(
        self, kind: str | None = None, color: str | None = None, *, select: str = "top"
    ) -> Shape:
        _validate_selector(select, SIZE_SELECTORS)
        surface = self._get_drawn_surface()
        if shape := select_by_size(_filter_shapes(surface.iter_shapes(), kind, color), select):
            return shape
        raise AssertionError(_describe_missing_shape(surface, kind, color))

    def follow(
        self,
        kind: str | None = None,
        color: str | None = None,
        *,
        seconds: float = 1,
        select: str = "top",
    ) -> Motion:
        _validate_selector(select, SIZE_SELECTORS + SPEED_SELECTORS)
        if select in SPEED_SELECTORS:
            track = select_by_speed(self._record_tracks(kind, color, seconds), select)
            return self._create_motion(track)
        shapes = [self.shape(kind, color, select=select)]
        surface = self._get_drawn_surface()
        for _ in self._run_frames(seconds):
            newer = takewhile(lambda shape: shape.time > shapes[-1].time, surface.iter_shapes())
            if shape := select_by_size(_filter_shapes(newer, kind, color), select):
                shapes.append(shape)
        return self._create_motion(shapes)

    def follow_all(
        self, kind: str | None = None, color: str | None = None, *, seconds: float = 1
    ) -> list[Motion]:
        tracks = self._record_tracks(kind, color, seconds)
        return list(map(self._create_motion, tracks))

    # Input

    def hold(self, *keys: str) -> None:
        for key in keys:
            self._check_run.keyboard.press_key(key)

    def release(self, *keys: str) -> None:
        for key in keys or self._check_run.keyboard.pressed_keys:
            self._check_run.keyboard.release_key(key)

    def press(self, key: str) -> None:
        self.hold(key)
        self.step()
        self.release(key)

    def click(self, x: Any, y: float | None = None) -> None:
        if y is not None:
            mouse = self._create_mouse(x, y)
            mouse.press_button()
            mouse.release_button()
        elif isinstance(x, Real):
            raise TypeError("click() takes x and y, a selector or a widget")
        else:
            element = self.element(x) if isinstance(x, str) else widgets.get_element(x)
            click_element(self._check_run.driver, element)
        self.step()

    def point(self, x: float, y: float) -> None:
        self._create_mouse(x, y)
        self.step()

    def drag(self, start: tuple[float, float], end: tuple[float, float]) -> None:
        mouse = self._create_mouse(*start)
        mouse.press_button()
        for frame in range(1, _DRAG_FRAME_COUNT + 1):
            x, y = (
                a + (b - a) * frame / _DRAG_FRAME_COUNT for a, b in zip(start, end, strict=True)
            )
            mouse.move_to(x, y)
            self.step()
        mouse.release_button()
        self.step()

    def enter(self, selector: Any, value: object) -> None:
        if isinstance(selector, str):
            element = self.element(selector)
            element.value = str(value)
            self._check_run.send_change_events(element)
        else:
            widgets.enter_value(self._check_run, selector, value)
        self.step()

    # turtle and tkinter

    @property
    def turtles(self) -> list[Any]:
        return [
            turtle for screen in tk_internals.list_turtle_screens() for turtle in screen.turtles()
        ]

    @property
    def turtle(self) -> Any:
        if not (turtles := self.turtles):
            raise AssertionError(gettext("Expected a turtle, but your program has not made one."))
        return turtles[-1]

    def widgets(self, kind: str | None = None, text: str | None = None) -> list[Any]:
        return widgets.find_widgets(kind, text)

    def widget(self, kind: str | None = None, text: str | None = None) -> Any:
        return widgets.require_widget(kind, text)

    # Variables, output and elements

    @property
    def output(self) -> str:
        return self._check_run.driver.output

    @property
    def transcript(self) -> str:
        return self._check_run.driver.transcript

    @property
    def prompts(self) -> list[str]:
        return list(self._check_run.driver.prompts)

    def element(self, selector: str) -> Any:
        return self._check_run.find_element(selector)

    def text(self, selector: Any = None) -> str:
        if isinstance(selector, str):
            return " ".join(self.element(selector).textContent.split())
        targets = tk_internals.list_roots() if selector is None else [selector]
        return " ".join(map(widgets.read_text, targets))

    def __contains__(self, name: str) -> bool:
        return bool(find_bindings(self._check_run.driver, name)[1])

    def __getitem__(self, name: str) -> Any:
        key, namespaces = self._require_bindings(name)
        return namespaces[0][key]

    def __setitem__(self, name: str, value: Any) -> None:
        key, namespaces = self._require_bindings(name)
        for namespace in namespaces:
            namespace[key] = value

    def call(self, function: str | Callable[..., Any], *args: Any) -> Any:
        target = self[function] if isinstance(function, str) else function
        try:
            inspect.signature(target).bind(*args)
        except TypeError as error:
            name = function if isinstance(function, str) else getattr(target, "__name__", target)
            if callable(target):
                message = ngettext(
                    "Expected to call `{name}` with {count} argument, but: {error}.",
                    "Expected to call `{name}` with {count} arguments, but: {error}.",
                    len(args),
                    name=name,
                    error=error,
                )
            else:
                message = ngettext(
                    "Expected to call `{name}` with {count} argument, but: it is {value}.",
                    "Expected to call `{name}` with {count} arguments, but: it is {value}.",
                    len(args),
                    name=name,
                    value=format_value(target),
                )
            raise AssertionError(message) from None
        return self._check_run.driver.call(target, *args)

    def _run_frames(self, seconds: float) -> Iterator[None]:
        """Run frames, yielding after each, until the one that ends nearest `seconds` from now."""
        check_run = self._check_run
        end = check_run.driver.now + seconds * 1000
        while check_run.driver.now + check_run.next_frame_ms / 2 < end:
            check_run.step_frame()
            yield

    def _record_tracks(self, kind: str | None, color: str | None, seconds: float) -> list[Track]:
        """One track for each matching shape of the latest frame that drew one, bottom first."""
        latest_time = self.shape(kind, color).time
        surface = self._get_drawn_surface()
        latest = takewhile(lambda shape: shape.time >= latest_time, surface.iter_shapes())
        tracks = [[shape] for shape in _filter_shapes(latest, kind, color)][::-1]
        for _ in self._run_frames(seconds):
            newer = takewhile(lambda shape: shape.time > latest_time, surface.iter_shapes())  # noqa: B023
            if shapes := list(_filter_shapes(newer, kind, color))[::-1]:
                latest_time = shapes[-1].time
                extend_tracks(tracks, shapes)
        return tracks

    def _require_bindings(self, name: str) -> tuple[str, list[Namespace]]:
        key, namespaces = find_bindings(self._check_run.driver, name)
        if not namespaces:
            raise AssertionError(
                gettext("Expected your program to define `{name}`, but it does not.", name=name)
            )
        return key, namespaces

    def _get_surface(self) -> Surface:
        driver, canvas = self._check_run.driver, self.canvas
        if canvas == _DEFAULT_CANVAS:
            canvas = find_main_tk_canvas() or canvas
        if isinstance(canvas, str):
            return HtmlSurface(driver, canvas, self.element(canvas))
        if not self._tk_surface or self._tk_surface.canvas is not canvas:
            self._tk_surface = TkSurface(driver, canvas)
        return self._tk_surface

    def _get_drawn_surface(self) -> Surface:
        if not self._has_waited_for_draw:
            self._has_waited_for_draw = True
            self.wait_until(self._has_drawn, _FIRST_DRAW_TIMEOUT_SECONDS - self.time)
        return self._get_surface()

    def _has_drawn(self) -> bool:
        if isinstance(self.canvas, str) and not tk_internals.list_canvases():
            return self._check_run.driver.trace.getRecord(self.canvas, 0) != "null"
        return any(self._get_surface().iter_shapes())

    def _create_motion(self, track: Track) -> Motion:
        surface = self._get_surface()
        # An item may have been at its first position since before it was first read.
        has_unknown_start = isinstance(surface, TkSurface) and len(track) > 2
        return Motion(track[1:] if has_unknown_start else track, surface.width, surface.height)

    def _create_mouse(self, x: float, y: float) -> Mouse:
        mouse = self._get_surface().create_mouse()
        mouse.move_to(x, y)
        return mouse


def _validate_selector(select: str, selectors: tuple[str, ...]) -> None:
    if select != "top" and select not in selectors:
        raise ValueError(f"select={select!r} is not valid here: use top, {', '.join(selectors)}")


def _filter_shapes(shapes: Iterator[Shape], kind: str | None, color: str | None) -> Iterator[Shape]:
    if kind is not None and kind not in KINDS:
        raise ValueError(f"{kind!r} is not a kind of shape: use one of {', '.join(KINDS)}")
    return (
        shape
        for shape in shapes
        if (kind is None or shape.is_a(kind))
        and (color is None or color in (shape.fill, shape.stroke))
    )


def _describe_missing_shape(surface: Surface, kind: str | None, color: str | None) -> str:
    expected = (
        get_kind_names(kind).singular_object if kind else pgettext("direct object", "a shape")
    )
    if color:
        expected = gettext("{shape} in the colour `{color}`", shape=expected, color=color)
    shapes = islice(surface.iter_shapes(), _MAX_DESCRIBED_SHAPES)
    groups = Counter((shape.kind, str(shape.color or "") if color else "") for shape in shapes)
    if not groups:
        return gettext(
            "Expected {expected} on the canvas, but found no shapes at all.", expected=expected
        )
    descriptions = [_describe_group(*group, count) for group, count in groups.most_common(4)]
    found = reduce(lambda first, second: join_with_and([first, second]), descriptions)
    return gettext(
        "Expected {expected} on the canvas, but found {found}.", expected=expected, found=found
    )


def _describe_group(kind: str, color: str, shape_count: int) -> str:
    names = get_kind_names(kind)
    shapes = names.singular_object if shape_count == 1 else names.plural_object
    return gettext("{shapes} in `{color}`", shapes=shapes, color=color) if color else shapes
