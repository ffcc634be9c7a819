"""Every file that the benchmark serves, by its path."""

import shutil
import subprocess
import sys
from pathlib import Path

from jinja2 import Template
from programs import INITIAL_PROGRAM, NEXT_STEP_PROGRAM, SCENES_DIRECTORY

BENCH_DIRECTORY = Path(__file__).parent
PEER_NAMES = {
    "framelab": "Framelab",
    "pyodide": "Pyodide",
    "pyscript": "PyScript",
    "micropython": "MicroPython",
    "javascript": "JavaScript",
}
PACKAGES = ("pyodide", "@pyscript/core/dist", "@micropython/micropython-webassembly-pyscript")
SPRITE = SCENES_DIRECTORY / "gem.png"


def get_page_path(peer):
    return "framelab/scenes/" if peer == "framelab" else f"peers/{peer}.html"


def collect_peer_files():
    files = {"peers/baseline.js": BENCH_DIRECTORY / "peers/baseline.js", "peers/gem.png": SPRITE}
    for package in PACKAGES:
        files |= _list_package_files(package)
    page_template = Template((BENCH_DIRECTORY / "peers/page.html").read_text())
    for peer in PEER_NAMES.keys() - {"framelab"}:
        files[get_page_path(peer)] = page_template.render(
            peer=peer, opening=INITIAL_PROGRAM.to_dict()
        ).encode()
    return files


def collect_skulpt_files():
    page = {get_page_path("skulpt"): BENCH_DIRECTORY / "peers/skulpt.html"}
    return page | _list_package_files("skulpt/dist")


def build_framelab_files(programs, directory, extra_markdown=""):
    """Returns the output of `framelab build`, for a lab with each program as a step."""
    labs_directory, site_directory = directory / "labs", directory / "site"
    labs_directory.mkdir()
    shutil.copy(SPRITE, labs_directory)
    steps = (
        f"## {program.step}\n\n```python starter\n{program.code}```\n"
        for program in (INITIAL_PROGRAM, NEXT_STEP_PROGRAM, *programs)
    )
    (labs_directory / "scenes.md").write_text(
        "\n".join(["---\nfiles: [gem.png]\n---\n# Scenes\n", *steps, extra_markdown])
    )
    build_command = [
        sys.executable,
        "-m",
        "framelab",
        "build",
        labs_directory,
        "-o",
        site_directory,
    ]
    subprocess.run(build_command, check=True, stdout=sys.stderr)
    return _list_files(site_directory, "framelab")


def _list_package_files(package):
    directory = BENCH_DIRECTORY / "node_modules" / package
    if not directory.is_dir():
        subprocess.run([shutil.which("npm") or "npm", "ci"], cwd=BENCH_DIRECTORY, check=True)
    return _list_files(directory, f"npm/{package}")


def _list_files(directory, prefix):
    paths = filter(Path.is_file, directory.rglob("*"))
    return {f"{prefix}/{path.relative_to(directory).as_posix()}": path for path in paths}
