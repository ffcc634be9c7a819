"""The last seconds of a run, in bounded memory: entries to rewind to, and samples to plot."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass

from framelab.stage.tools.value_summary import ValueSummary
from framelab.stage.tools.variables import get_number_at_path

RETENTION_MS = 5000
# This many entries are retained past `RETENTION_MS`, for a program with a low frame rate.
MIN_ENTRIES = 10
MAX_ENTRIES = 150
MAX_PLOT_SAMPLES = 300


@dataclass(frozen=True, slots=True)
class HistoryEntry:
    id: int
    time: float
    variables: ValueSummary


class History:
    def __init__(self) -> None:
        self.entries: list[HistoryEntry] = []
        self.plots: dict[str, deque[tuple[float, float | None]]] = {}

    def add_entry(self, entry: HistoryEntry, capacity: int) -> list[int]:
        """`capacity` is how many frame images fit in memory. Returns the evicted entries' ids."""
        entries = self.entries
        entries.append(entry)
        for path, samples in self.plots.items():
            samples.append((entry.time, get_number_at_path(entry.variables, path)))
        evicted_ids = []
        while len(entries) > MIN_ENTRIES and entry.time - entries[0].time > RETENTION_MS:
            evicted_ids.append(entries.pop(0).id)
        while len(entries) > max(min(capacity, MAX_ENTRIES), 2):
            evicted_ids.append(entries.pop(self._find_eviction_index()).id)
        return evicted_ids

    def find_entry(self, entry_id: int | None) -> HistoryEntry | None:
        return next((each for each in self.entries if each.id == entry_id), None)

    def set_plotted_paths(self, paths: Iterable[str]) -> None:
        """The plot of a new path is initialized from the existing entries."""
        self.plots = {path: self.plots.get(path) or self._get_past_samples(path) for path in paths}

    def _get_past_samples(self, path: str) -> deque[tuple[float, float | None]]:
        samples = ((each.time, get_number_at_path(each.variables, path)) for each in self.entries)
        return deque(samples, MAX_PLOT_SAMPLES)

    def _find_eviction_index(self) -> int:
        """Selects the entry that leaves the smallest gap for its age, so recent frames all stay."""
        times = [each.time for each in self.entries]
        now = times[-1] + 1
        return min(
            range(1, len(times) - 1),
            key=lambda index: (times[index + 1] - times[index - 1]) / (now - times[index]),
        )
