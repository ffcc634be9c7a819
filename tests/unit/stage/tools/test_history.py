from itertools import pairwise

from framelab.stage.tools.history import MAX_PLOT_SAMPLES, History, HistoryEntry
from framelab.stage.tools.variables import summarize_scope


def add_entries(history, frames, *, capacity=66, interval_ms=1000 / 60):
    """Returns the ids of the evicted entries."""
    entries = (
        HistoryEntry(frame, frame * interval_ms, summarize_scope({"x": frame})) for frame in frames
    )
    return [evicted for entry in entries for evicted in history.add_entry(entry, capacity)]


def test_history_spans_seconds_and_retains_every_recent_frame():
    history = History()
    evicted = add_entries(history, range(3000))
    retained = [entry.id for entry in history.entries]
    assert len(retained) <= 66
    assert sorted(evicted + retained) == list(range(3000))
    assert retained[-10:] == list(range(2990, 3000))
    assert 4000 < history.entries[-1].time - history.entries[0].time <= 5000
    assert max(later - earlier for earlier, later in pairwise(retained)) < 30


def test_a_slow_program_retains_the_minimum_entry_count():
    history = History()
    add_entries(history, range(30), interval_ms=4000)
    assert len(history.entries) == 10


def test_zero_capacity_retains_two_entries():
    history = History()
    add_entries(history, range(30), capacity=0)
    assert len(history.entries) == 2


def test_a_plot_starts_with_past_samples_and_stays_bounded():
    history = History()
    add_entries(history, range(5))
    history.set_plotted_paths(["\tx"])
    assert [value for _, value in history.plots["\tx"]] == [0, 1, 2, 3, 4]
    add_entries(history, range(5, 1000))
    assert [value for _, value in history.plots["\tx"]] == list(
        range(1000 - MAX_PLOT_SAMPLES, 1000)
    )
