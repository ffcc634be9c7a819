"""The results as Markdown."""

import json
import os
import platform
from statistics import fmean, geometric_mean, median

from measurements import SLOW_LINK_MEGABITS
from programs import COMPUTATION, TITLES
from sites import BENCH_DIRECTORY, PEER_NAMES

OTHER_PYTHONS = ("pyodide", "pyscript", "micropython")
FULL_PYTHONS = ("pyodide", "pyscript")
STARTUP_TITLES = {
    "first visit": "First visit",
    "slow link": f"First visit at {SLOW_LINK_MEGABITS} Mbit/s",
    "reload": "Reload",
    "run": "Run",
    "next step": "Another step",
}


class Results:
    """Medians of the samples. A measure with no samples is None, and its row is omitted."""

    def __init__(self, samples, peers, scenes):
        self.samples, self.peers = samples, peers
        self.scenes = [scene for scene in scenes if self.get_minimum(f"script {scene}", peers)]

    def get_average(self, measure, peer, average=median):
        values = self.samples.values.get((measure, peer))
        return average(values) if values else None

    def get_minimum(self, measure, peers):
        return min(filter(None, (self.get_average(measure, peer) for peer in peers)), default=None)

    def get_speedup(self, measure, peers=("pyodide",)):
        return _divide(self.get_minimum(measure, peers), self.get_average(measure, "framelab"))

    def get_scene_speedups(self, peers=("pyodide",)):
        return list(
            filter(None, (self.get_speedup(f"script {scene}", peers) for scene in self.scenes))
        )

    def get_max_speedup(self, scene):
        """The speedup if a call cost only an empty Python method plus the native call."""
        stock, *parts = (
            self.get_average(f"script {scene}", peer) for peer in ("pyodide", "idle", "javascript")
        )
        return stock / sum(parts) if all(parts) else None

    def has_same_pixels(self, scene):
        framelab, stock = (
            self.samples.screenshots.get((scene, peer)) for peer in ("framelab", "pyodide")
        )
        return framelab == stock if framelab and stock else None


def render_report(results):
    sections = {
        "Framelab against its targets": _render_targets(results),
        "Script time a frame (median, ms)": _render_script_times(results),
        "Whole frame interval (mean, ms)": _render_intervals(results),
        "To the first frame (median)": _render_startup_times(results),
    }
    tables = (f"### {title}\n\n{table}\n" for title, table in sections.items() if table)
    return "\n".join([_render_environment(results), *tables])


def _render_environment(results):
    versions = json.loads((BENCH_DIRECTORY / "package.json").read_text())["dependencies"]
    return (
        f"{results.samples.browser}, headless, on {platform.system()} {platform.machine()} with "
        f"{os.cpu_count()} cores. {', '.join(map(' '.join, versions.items()))}.\n"
    )


def _render_targets(results):
    stock, fastest = results.get_scene_speedups(), results.get_scene_speedups(OTHER_PYTHONS)
    stock_bytes = results.get_average("gzip", "pyodide")
    rerun = _divide(
        results.get_average("reload", "pyodide"), results.get_average("run", "framelab")
    )
    speed_targets = [
        ("Script time, geometric mean, against Pyodide", stock and geometric_mean(stock), 2.5, 4),
        ("The same, against each scene's fastest peer", fastest and geometric_mean(fastest), 2, 3),
        ("The worst scene, against Pyodide", min(stock, default=None), 1, 2),
        (
            "First visit, against Pyodide or PyScript",
            results.get_speedup("first visit", FULL_PYTHONS),
            2,
            3,
        ),
        ("Reload, against Pyodide or PyScript", results.get_speedup("reload", FULL_PYTHONS), 2, 3),
        (
            f"{STARTUP_TITLES['slow link']}, against Pyodide",
            results.get_speedup("slow link"),
            1,
            None,
        ),
        ("Run, against reloading Pyodide", rerun, 10, 30),
        (
            "Pure computation, against Pyodide",
            results.get_speedup(f"script {COMPUTATION}"),
            0.9,
            0.97,
        ),
    ]
    size_targets = [
        ("Bytes with gzip, against Pyodide's with gzip", "gzip", 0.95, None),
        ("Bytes with Brotli, against Pyodide's with gzip", "brotli", None, 0.75),
    ]
    rows = [
        [
            title,
            _format_factor(speedup),
            _format_factor(minimum, "g"),
            _format_factor(goal, "g"),
            _get_target_status(speedup, minimum, goal),
        ]
        for title, speedup, minimum, goal in speed_targets
        if speedup
    ]
    for title, measure, minimum, goal in size_targets:
        if size_ratio := _divide(results.get_average(measure, "framelab"), stock_bytes):
            status = _get_target_status(-size_ratio, minimum and -minimum, goal and -goal)
            rows.append([title, f"{size_ratio:.2f}", f"{minimum or ''}", f"{goal or ''}", status])
    return _render_table(["Measure", "Result", "Must reach", "Goal", "Reached"], rows)


def _get_target_status(value, minimum, goal):
    if goal and value >= goal:
        return "goal"
    return "must" if minimum and value >= minimum else "no"


def _render_script_times(results):
    rows = [
        [
            f"{scene}: {TITLES[scene]}",
            *(
                _format_number(results.get_average(f"script {scene}", peer))
                for peer in results.peers
            ),
            _format_factor(results.get_speedup(f"script {scene}")),
            _format_factor(results.get_max_speedup(scene)),
            {True: "same", False: "DIFFERENT", None: ""}[results.has_same_pixels(scene)],
        ]
        for scene in results.scenes
    ]
    max_speedups = [results.get_max_speedup(scene) for scene in results.scenes]
    if (speedups := results.get_scene_speedups()) and all(max_speedups):
        means = [_format_factor(geometric_mean(values)) for values in (speedups, max_speedups)]
        rows.append(["Geometric mean", *[""] * len(results.peers), *means, ""])
    computation = [results.get_average(f"script {COMPUTATION}", peer) for peer in results.peers]
    if any(computation):
        speedup = _format_factor(results.get_speedup(f"script {COMPUTATION}"))
        title = f"{COMPUTATION}: {TITLES[COMPUTATION]}"
        rows.append([title, *map(_format_number, computation), speedup, "", ""])
    headers = ["Scene", *map(PEER_NAMES.get, results.peers), "Against Pyodide", "Ceiling", "Pixels"]
    return _render_table(headers, rows)


def _render_intervals(results):
    rows = [
        [
            scene,
            *(
                _format_number(results.get_average(f"interval {scene}", peer, fmean))
                for peer in results.peers
            ),
        ]
        for scene in results.scenes
    ]
    return _render_table(["Scene", *map(PEER_NAMES.get, results.peers)], rows)


def _render_startup_times(results):
    peers = [peer for peer in results.peers if peer != "javascript"]
    measures = [(f"{title} (ms)", measure, 1) for measure, title in STARTUP_TITLES.items()]
    measures += [("Download, gzip (MB)", "gzip", 1e6), ("Download, Brotli (MB)", "brotli", 1e6)]
    rows = [
        [
            title,
            *(_format_number(_divide(results.get_average(measure, peer), unit)) for peer in peers),
        ]
        for title, measure, unit in measures
        if results.get_minimum(measure, peers)
    ]
    return _render_table(["", *map(PEER_NAMES.get, peers)], rows)


def _render_table(headers, rows):
    rule = ["---", *["---:"] * (len(headers) - 1)]
    return "\n".join(f"| {' | '.join(row)} |" for row in [headers, rule, *rows]) if rows else ""


def _divide(numerator, denominator):
    return numerator / denominator if numerator and denominator else None


def _format_factor(value, style=".2f"):
    return f"{value:{style}}×" if value else ""


def _format_number(value):
    if value is None:
        return ""
    return f"{value:,.0f}" if value >= 100 else f"{value:#.3g}".rstrip(".")
