"""`grid`: children in rows and columns."""

from bisect import bisect_left
from itertools import accumulate
from typing import Any
from weakref import WeakKeyDictionary

from ..errors import TclError
from ..peer import Peer
from ..tcl_values import parse_int, parse_pixels, split_list, to_string
from .grid_tracks import Span, Track, measure_tracks, resize_tracks
from .layout import (
    DEFAULT_PADDING,
    PADDING_PARSERS,
    Layout,
    get_anchor_fractions,
    measure_child,
    resolve_option_names,
    show_child,
)

MAX_TRACK_COUNT = 10_000
_OPTION_NAMES = "column columnspan in ipadx ipady padx pady row rowspan sticky"
_DEFAULTS = {"column": 0, "row": 0, "columnspan": 1, "rowspan": 1, **DEFAULT_PADDING, "sticky": ""}
_TRACK_NAMES = {"x": "column", "y": "row"}

# The container and the options of each child that `grid_remove` has hidden.
_removed_children: WeakKeyDictionary[Peer, tuple[Peer, dict[str, Any]]] = WeakKeyDictionary()


def _parse_option(name: str, value: object) -> object:
    if name in PADDING_PARSERS:
        return PADDING_PARSERS[name](value)
    text = to_string(value)
    if name == "sticky":
        if set(text.lower()) - set("nesw ,\t\r\n"):
            message = "must be a string containing n, e, s, and/or w"
            raise TclError(f'bad stickyness value "{text}": {message}')
        return "".join(side for side in "nesw" if side in text.lower())
    minimum, adjective = (1, "positive") if name.endswith("span") else (0, "non-negative")
    if not text.strip().isdecimal() or int(text) < minimum:
        raise TclError(f'bad {name} value "{text}": must be a {adjective} integer')
    if int(text) >= MAX_TRACK_COUNT:
        raise TclError(f"{name.removesuffix('span')} out of bounds")
    return int(text)


def _parse_track_option(name: str, value: object) -> object:
    if name == "uniform":
        return to_string(value) or None
    number = parse_int(value) if name == "weight" else parse_pixels(value)
    if number < 0 and name != "minsize":
        raise TclError(f'invalid arg "-{name}": should be non-negative')
    return number


class GridLayout(Layout):
    name = "grid"

    def __init__(self, container: Peer) -> None:
        super().__init__(container)
        self.anchor = "nw"
        self.tracks: dict[str, dict[int, Track]] = {"x": {}, "y": {}}
        self._boundaries = {"x": [0], "y": [0]}

    @classmethod
    def configure_child(cls, child: Peer, arguments: dict[str, Any]) -> None:
        arguments = resolve_option_names(arguments, _OPTION_NAMES.split())
        container = arguments.pop("in", None)
        changes = {name: _parse_option(name, value) for name, value in arguments.items()}
        layout = cls.resolve_layout(child, container)
        if owner := cls.find_owner(child):
            options = owner.children[child]
        elif child in _removed_children:
            old_container, options = _removed_children.pop(child)
            if container is None and not old_container.is_destroyed:
                layout = cls.get_instance(old_container)
        else:
            options = _DEFAULTS | {"row": 0 if "row" in changes else layout._count_occupied("y")}
        layout.add_child(child, options | changes)

    @classmethod
    def forget_child(cls, child: Peer) -> None:
        _removed_children.pop(child, None)
        super().forget_child(child)

    @classmethod
    def hide_child(cls, child: Peer) -> None:
        if owner := cls.find_owner(child):
            _removed_children[child] = (owner.container, owner.children[child])
            child.set_manager(None)

    def get_track_range(self, child: Peer, axis: str) -> range:
        options, name = self.children[child], _TRACK_NAMES[axis]
        return range(options[name], options[name] + options[f"{name}span"])

    def _count_occupied(self, axis: str) -> int:
        return max((self.get_track_range(child, axis).stop for child in self.children), default=0)

    def count_tracks(self, axis: str) -> int:
        configured = [index + 1 for index, track in self.tracks[axis].items() if track != Track()]
        return max([self._count_occupied(axis), *configured])

    def describe_track(self, axis: str, index: object) -> dict[str, Any]:
        return self.tracks[axis].get(parse_int(index), Track())._asdict()

    def configure_tracks(self, axis: str, indices: object, arguments: dict[str, Any]) -> None:
        resolved_indices = [i for word in split_list(indices) for i in self._resolve(axis, word)]
        arguments = resolve_option_names(arguments, Track._fields)
        changes: Any = {name: _parse_track_option(name, value) for name, value in arguments.items()}
        for index in resolved_indices:
            self.tracks[axis][index] = self.tracks[axis].get(index, Track())._replace(**changes)
        self.schedule_update()

    def _resolve(self, axis: str, index: object) -> list[int]:
        """`index` is a number, a child or `all`."""
        text = to_string(index)
        if text.removeprefix("-").isdecimal():
            if not 0 <= int(text) < MAX_TRACK_COUNT:
                raise TclError(f'"{text}" is out of range')
            return [int(text)]
        children = [child for child in self.children if text in ("all", child.path)]
        if not children and text != "all":
            raise TclError(f'illegal index "{text}"')
        return [index for child in children for index in self.get_track_range(child, axis)]

    def _measure_tracks(self, axis: str) -> tuple[list[Track], list[int]]:
        tracks = [self.tracks[axis].get(index, Track()) for index in range(self.count_tracks(axis))]
        spans = []
        for child, options in self.children.items():
            indices = self.get_track_range(child, axis)
            spans.append(Span(indices.start, indices.stop, measure_child(child, options, axis)))
        return tracks, measure_tracks(tracks, spans)

    def measure_content(self) -> tuple[int, int]:
        return sum(self._measure_tracks("x")[1]), sum(self._measure_tracks("y")[1])

    def arrange_children(self, left: int, top: int, width: int, height: int) -> None:
        fractions = get_anchor_fractions(self.anchor)
        for axis, start, length, fraction in zip(
            "xy", (left, top), (width, height), fractions, strict=True
        ):
            sizes = resize_tracks(*self._measure_tracks(axis), length)
            offset = start + int((length - sum(sizes)) * fraction)
            self._boundaries[axis] = list(accumulate(sizes, initial=offset))
        for child in list(self.children):
            (x, child_width), (y, child_height) = (self._fit_child(child, axis) for axis in "xy")
            show_child(child, x, y, child_width, child_height)

    def _fit_child(self, child: Peer, axis: str) -> tuple[int, int]:
        """Return the child's start and length along `axis`, inside its cell."""
        options, indices = self.children[child], self.get_track_range(child, axis)
        before, after = options[f"pad{axis}"]
        start = self._boundaries[axis][indices.start] + before
        available = self._boundaries[axis][indices.stop] - after - start
        length = min(measure_child(child, options, axis) - before - after, available)
        sticks_to_start, sticks_to_end = (
            side in options["sticky"] for side in ("we" if axis == "x" else "ns")
        )
        if sticks_to_start:
            return start, available if sticks_to_end else length
        return start + (available - length) // (1 if sticks_to_end else 2), length

    def get_extent(self, axis: str, first: int, last: int) -> tuple[int, int]:
        """Return the start and the length of the tracks from `first` to `last`, inclusive."""
        boundaries = self._boundaries[axis]
        first, last = sorted((first, last))
        start, end = (boundaries[min(max(i, 0), len(boundaries) - 1)] for i in (first, last + 1))
        return start, end - start

    def find_track(self, axis: str, position: int) -> int:
        boundaries = self._boundaries[axis]
        return -1 if position < boundaries[0] else max(bisect_left(boundaries, position) - 1, 0)
