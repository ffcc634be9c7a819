"""The measurements. Peers are interleaved in each round, so that noise affects all equally."""

import sys
import time
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from programs import COMPUTATION, NEXT_STEP_PROGRAM
from tabs import Tab, start_browser

SLOW_LINK_MEGABITS = 20
# Long enough for Chromium to cache compiled code, and for Framelab's service worker to install.
SECONDS_BEFORE_RELOAD = 4


class Samples:
    def __init__(self):
        self.values = defaultdict(list)
        """Lists of milliseconds or bytes, by (measure, peer)."""
        self.screenshots = {}
        """PNG data URLs, by (scene, peer)."""
        self.browser = None


def measure_frames(samples, server, peers, programs, round_count):
    server.reset()
    with _start_browser(samples) as driver:
        tabs = []
        for peer in peers:
            tabs.append(Tab(driver, peer))
            tabs[-1].open_page(server.url)
        for round_index in range(round_count):
            for program in programs:
                _print_progress(f"round {round_index + 1} of {round_count}: {program.scene}")
                for tab in _rotate(tabs, round_index):
                    if (program.scene, tab.peer) != (COMPUTATION, "javascript"):
                        _record_frames(samples, program.scene, tab.peer, tab.run_program(program))
                    if tab.peer == "pyodide" and program.scene != COMPUTATION:
                        idle = tab.run_program(replace(program, is_idle=True))
                        _record_frames(samples, program.scene, "idle", idle)


def _record_frames(samples, scene, peer, result):
    timed_frames = result["frames"]
    intervals = [
        (next_frame["start"] - frame["start"]) / (next_frame["count"] - frame["count"])
        for frame, next_frame in pairwise(timed_frames)
    ]
    samples.values[f"script {scene}", peer] += [frame["script"] for frame in timed_frames]
    samples.values[f"interval {scene}", peer] += intervals
    samples.screenshots[scene, peer] = result["screenshot"]


def measure_startup(samples, server, peers, round_count):
    for tab in _open_tabs_in_new_browsers(samples, "first visit and reload", peers, round_count):
        server.reset()
        visit = tab.open_page(server.url)
        samples.values["first visit", tab.peer].append(_get_first_frame_latency(visit))
        samples.values["gzip", tab.peer].append(server.count_bytes_before(visit["firstFrame"]))
        time.sleep(SECONDS_BEFORE_RELOAD)
        samples.values["reload", tab.peer].append(_get_first_frame_latency(tab.reload()))
        if tab.peer == "framelab":
            for measure in ["next step", *["run"] * 5]:
                time.sleep(0.3)
                samples.values[measure, tab.peer].append(
                    _get_first_frame_latency(tab.run_program(NEXT_STEP_PROGRAM))
                )
    for tab in _open_tabs_in_new_browsers(
        samples, "Brotli", [peer for peer in peers if peer == "framelab"], 1
    ):
        server.reset(encoding="br")
        first_frame = tab.open_page(server.url)["firstFrame"]
        samples.values["brotli", tab.peer].append(server.count_bytes_before(first_frame))


def measure_slow_link(samples, server, peers, round_count):
    for tab in _open_tabs_in_new_browsers(
        samples, f"first visit at {SLOW_LINK_MEGABITS} Mbit/s", peers, round_count
    ):
        server.reset(megabits=SLOW_LINK_MEGABITS)
        samples.values["slow link", tab.peer].append(
            _get_first_frame_latency(tab.open_page(server.url))
        )


def _open_tabs_in_new_browsers(samples, title, peers, round_count):
    for round_index in range(round_count):
        for peer in _rotate(peers, round_index):
            _print_progress(f"round {round_index + 1} of {round_count}: {title}, {peer}")
            with _start_browser(samples) as driver:
                tab = Tab(driver, peer)
                time.sleep(0.5)  # The browser is still starting its own processes.
                yield tab


def _start_browser(samples):
    driver = start_browser()
    samples.browser = f"Chromium {driver.capabilities['browserVersion']}"
    return driver


def _get_first_frame_latency(result):
    return result["firstFrame"] - result["requestTime"]


def _rotate(items, round_index):
    round_index %= len(items) or 1
    return items[round_index:] + items[:round_index]


def _print_progress(text):
    print(text, file=sys.stderr, flush=True)
