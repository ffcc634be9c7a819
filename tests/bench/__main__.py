"""Runs the same programs in Framelab and its peers, and prints the results as Markdown.

python tests/bench                                        everything
python tests/bench -m frames -s grid -p framelab pyodide  one scene against stock Pyodide
"""

import argparse
import base64
from pathlib import Path
from tempfile import TemporaryDirectory

import measurements
from chart import render_chart
from programs import COMPUTATION, SCENES, create_timed_program
from server import BenchmarkServer
from sites import BENCH_DIRECTORY, PEER_NAMES, build_framelab_files, collect_peer_files
from tables import Results, render_report

MEASURES = ("frames", COMPUTATION, "start", "slow-link")


def parse_options():
    parser = argparse.ArgumentParser(
        "python tests/bench", description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    for name, choices in {
        "measures": MEASURES,
        "scenes": SCENES,
        "peers": list(PEER_NAMES),
    }.items():
        parser.add_argument(
            f"-{name[0]}",
            f"--{name}",
            nargs="+",
            choices=choices,
            default=choices,
            metavar="NAME",
            help=", ".join(choices),
        )
    parser.add_argument("-r", "--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=0.5, help="timed, of a scene in a round")
    parser.add_argument(
        "-o", "--output", type=Path, default=BENCH_DIRECTORY / "results", help="a folder"
    )
    return parser.parse_args()


def run_measurements(options, directory):
    scenes = [*options.scenes] if "frames" in options.measures else []
    scenes += [COMPUTATION] if COMPUTATION in options.measures else []
    programs = [create_timed_program(scene, options.seconds) for scene in scenes]
    files = collect_peer_files()
    if "framelab" in options.peers:
        files |= build_framelab_files(programs, directory)
    python_peers = [peer for peer in options.peers if peer != "javascript"]
    samples = measurements.Samples()
    with BenchmarkServer(files).serve() as server:
        # Even with no scenes this opens each page, so no timed visit waits for compression.
        measurements.measure_frames(samples, server, options.peers, programs, options.rounds)
        if "start" in options.measures:
            measurements.measure_startup(samples, server, python_peers, options.rounds)
        if "slow-link" in options.measures:
            measurements.measure_slow_link(samples, server, python_peers, options.rounds)
    return Results(samples, options.peers, options.scenes)


def main():
    options = parse_options()
    with TemporaryDirectory() as directory:
        results = run_measurements(options, Path(directory))
    options.output.mkdir(parents=True, exist_ok=True)
    print(tables := render_report(results))
    (options.output / "results.md").write_text(tables, encoding="utf-8")
    if results.scenes and "pyodide" in results.peers:
        (options.output / "chart.svg").write_text(render_chart(results), encoding="utf-8")
    mismatched_scenes = [
        scene for scene in results.scenes if results.has_same_pixels(scene) is False
    ]
    for (scene, peer), screenshot in results.samples.screenshots.items():
        if scene in mismatched_scenes:
            png = base64.b64decode(screenshot.partition(",")[2])
            (options.output / f"{scene}-{peer}.png").write_bytes(png)
    if mismatched_scenes:
        raise SystemExit(
            f"The pixels differ in {', '.join(mismatched_scenes)}: see {options.output}."
        )


if __name__ == "__main__":
    main()
