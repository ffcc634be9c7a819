"""Frames and timers, on a fake real-time clock that the test advances."""

from itertools import pairwise

import pytest

from framelab.stage.scheduling.clock import Clock
from framelab.stage.scheduling.pacer import Pacer
from framelab.stage.scheduling.scheduler import MAX_FRAME_REQUESTS, Scheduler


class Simulation:
    def __init__(self):
        self.real_time = 5000.0
        self.clock = Clock(lambda: self.real_time)
        self.scheduler = Scheduler(self.clock)
        self.pacer = Pacer(self.scheduler)
        self.pacer.set_hold("paused", False)
        self.timestamps = []

    def start_animation(self):
        def on_frame(timestamp):
            self.timestamps.append(timestamp)
            self.scheduler.request_frame(on_frame)

        self.scheduler.request_frame(on_frame)

    def run_jobs(self):
        while job := self.pacer.pop_next_job():
            job()

    def advance_real_frames(self, frame_count):
        for _ in range(frame_count):
            self.real_time += 1000 / 60
            self.pacer.on_real_timer()
            self.pacer.on_real_frame(self.real_time)
            self.run_jobs()

    def step_frame(self, duration_ms=None):
        self.pacer.set_hold("paused")
        self.pacer.step_frame(duration_ms)
        self.run_jobs()


@pytest.fixture
def simulation():
    return Simulation()


@pytest.mark.parametrize(
    ("rate", "expected_count"), [(None, 120), (10, 20), (30, 60), (60, 120), (144, 288)]
)
def test_the_frame_count_in_two_seconds_matches_the_rate(simulation, rate, expected_count):
    simulation.pacer.set_pace(1, rate)
    simulation.start_animation()
    simulation.advance_real_frames(120)
    assert len(simulation.timestamps) == pytest.approx(expected_count, abs=1)
    assert simulation.timestamps[-1] == pytest.approx(2000, abs=100)


def test_an_uneven_rate_varies_frame_durations_without_drift(simulation):
    simulation.pacer.set_pace(1, "uneven")
    simulation.start_animation()
    simulation.advance_real_frames(120)
    assert len({round(b - a) for a, b in pairwise(simulation.timestamps)}) > 3
    assert simulation.timestamps[-1] == pytest.approx(2000, abs=100)


def test_slow_motion_slows_frames_and_the_clock_alike(simulation):
    simulation.pacer.set_pace(0.25, None)
    simulation.start_animation()
    simulation.advance_real_frames(120)
    assert len(simulation.timestamps) == pytest.approx(30, abs=1)
    assert simulation.clock.now() == pytest.approx(500)


def test_timestamps_and_timers_exclude_the_time_on_hold(simulation):
    fire_times = []
    simulation.scheduler.set_timer(lambda: fire_times.append(simulation.clock.now()), 100)
    simulation.start_animation()
    simulation.advance_real_frames(3)
    simulation.pacer.set_hold("hidden")
    simulation.advance_real_frames(600)
    assert (len(simulation.timestamps), fire_times) == (3, [])
    simulation.pacer.set_hold("hidden", False)
    simulation.advance_real_frames(4)
    assert [b - a for a, b in pairwise(simulation.timestamps)] == pytest.approx([1000 / 60] * 6)
    assert fire_times == [pytest.approx(100, abs=17)]


def test_a_step_fires_timers_in_order_at_their_own_times_and_then_the_frame(simulation):
    events = []
    for name, delay, repeat in [("late", 70, False), ("interval", 40, True), ("never", 101, False)]:
        simulation.scheduler.set_timer(
            lambda name=name: events.append((name, simulation.clock.now())), delay, repeat=repeat
        )
    simulation.scheduler.request_frame(lambda timestamp: events.append(("frame", timestamp)))
    simulation.step_frame(100)
    assert events == [("interval", 40), ("late", 70), ("interval", 80), ("frame", 100)]


def test_a_step_ends_despite_an_endless_chain_of_zero_delay_timers(simulation):
    def set_next_timer():
        simulation.scheduler.set_timer(set_next_timer, 0)

    set_next_timer()
    simulation.step_frame(50)
    assert simulation.clock.now() == 50


def test_a_callback_can_cancel_another_that_is_due_in_the_same_frame(simulation):
    simulation.scheduler.request_frame(lambda _: simulation.scheduler.cancel_frame(second))
    second = simulation.scheduler.request_frame(simulation.timestamps.append)
    simulation.step_frame()
    assert simulation.timestamps == []
    assert simulation.scheduler.is_idle


def test_a_late_interval_fires_once_and_keeps_its_phase(simulation):
    fire_times = []
    simulation.scheduler.set_timer(lambda: fire_times.append(1), 100, repeat=True)
    simulation.real_time += 1000
    simulation.advance_real_frames(1)
    assert (fire_times, simulation.scheduler.get_next_timer_due()) == ([1], 1100)


def test_busy_waiting_on_a_held_clock_terminates(simulation):
    simulation.step_frame(10)
    assert any(simulation.clock.read_time() > 60 for _ in range(100_000))


def test_frame_requests_have_a_limit(simulation):
    for _ in range(MAX_FRAME_REQUESTS):
        simulation.scheduler.request_frame(print)
    with pytest.raises(RuntimeError, match="already requested"):
        simulation.scheduler.request_frame(print)
