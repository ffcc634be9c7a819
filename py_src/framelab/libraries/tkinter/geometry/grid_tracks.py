"""Computes the sizes of a grid's tracks, which are its rows or its columns."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple


class Track(NamedTuple):
    minsize: int = 0
    pad: int = 0
    uniform: str | None = None
    weight: int = 0


class Span(NamedTuple):
    """A child that needs `length` pixels from the tracks in `range(start, end)`."""

    start: int
    end: int
    length: int


def measure_tracks(tracks: Sequence[Track], spans: Sequence[Span]) -> list[int]:
    """Return the least size of each track with which every span fits."""
    sizes = [track.minsize for track in tracks]
    for start, end, length in spans:
        if end - start == 1:
            sizes[start] = max(sizes[start], length + tracks[start].pad)
    for group in {track.uniform for track in tracks} - {None}:
        weights = {i: track.weight or 1 for i, track in enumerate(tracks) if track.uniform == group}
        unit = max(-(-sizes[index] // weight) for index, weight in weights.items())
        for index, weight in weights.items():
            sizes[index] = unit * weight
    wide_spans = [span for span in spans if span.end - span.start > 1]
    return _fit_wide_spans(tracks, sizes, wide_spans) if wide_spans else sizes


def _fit_wide_spans(tracks: Sequence[Track], sizes: list[int], spans: list[Span]) -> list[int]:
    """Find the range in which each boundary may lie, then share out the slack by weight."""
    count = len(sizes)
    lowest = [0] * (count + 1)
    for index in range(1, count + 1):
        span_ends = [lowest[span.start] + span.length for span in spans if span.end == index]
        lowest[index] = max([lowest[index - 1] + sizes[index - 1], *span_ends])
    highest = [lowest[count]] * (count + 1)
    for index in reversed(range(count)):
        span_starts = [highest[span.end] - span.length for span in spans if span.start == index]
        highest[index] = min([highest[index + 1] - sizes[index], *span_starts])
    start = 0
    while start < count:
        if lowest[start + 1] >= highest[start + 1]:
            start += 1
            continue
        end = next(
            index for index in range(start + 2, count + 1) if lowest[index] >= highest[index]
        )
        weights = [track.weight for track in tracks[start:end]]
        weights = weights if any(weights) else [1] * len(weights)
        slack = highest[end] - lowest[start] - sum(sizes[start:end])
        slack = _limit_slack(slack, weights, sizes[start:end], lowest[start:], highest[start:])
        for index, growth in enumerate(_share_by_weight(slack, weights), start):
            sizes[index] += growth
            lowest[index + 1] = max(lowest[index + 1], lowest[index] + sizes[index])
        for index in reversed(range(start + 1, end)):
            highest[index] = min(highest[index], highest[index + 1] - sizes[index])
    return [end - start for start, end in pairwise(lowest)]


def _limit_slack(
    slack: int, weights: list[int], sizes: list[int], lowest: list[int], highest: list[int]
) -> int:
    """Reduce `slack` until sharing it moves no boundary above its entry in `highest`."""
    total_weight, boundary = sum(weights), lowest[0]
    for index, growth in enumerate(_share_by_weight(slack, weights)):
        room = highest[index + 1] - boundary - sizes[index]
        if weights[index] and growth > room and slack > 1:
            limit = room * total_weight // weights[index]
            limit = limit if 0 < limit < slack else slack - 1
            limit -= limit % total_weight if limit > total_weight else 0
            return _limit_slack(limit, weights, sizes, lowest, highest)
        boundary = max(boundary + sizes[index] + growth, lowest[index + 1])
    return slack


def _share_by_weight(amount: int, weights: Sequence[int]) -> list[int]:
    """Split `amount`, which may be negative, into whole parts that sum to it."""
    total_weight = sum(weights)
    totals = [int(amount * weight / total_weight) for weight in accumulate(weights, initial=0)]
    return [after - before for before, after in pairwise(totals)]


def resize_tracks(tracks: Sequence[Track], sizes: list[int], length: int) -> list[int]:
    """Grow or shrink the tracks that have a weight, so that `sizes` sum to `length` if they can."""
    while difference := length - sum(sizes):
        weights = [
            track.weight if difference > 0 or size > track.minsize else 0
            for track, size in zip(tracks, sizes, strict=True)
        ]
        if not any(weights):
            break
        for track, size, weight in zip(tracks, sizes, weights, strict=True):
            if weight and difference < 0:
                # Shrink only until the first track reaches its `minsize`.
                difference = max(difference, int(sum(weights) * (track.minsize - size) / weight))
        changes = _share_by_weight(difference, weights)
        sizes = [size + change for size, change in zip(sizes, changes, strict=True)]
    return sizes
