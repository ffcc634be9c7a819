import hashlib
import json
import os
import socket
import subprocess
import sys
import zipfile

import pytest
from packaging.tags import sys_tags

from framelab.builder.bundle import Bundle, load_bundle
from framelab.builder.course import load_course
from framelab.builder.packages import WheelCache
from framelab.builder.site import assemble_site
from framelab.builder.site_packages import resolve_site_wheels
from framelab.labs.model import compute_digest

LAB = "# T\n```python starter\n```\n"
COMPILER = os.environ.get("FRAMELAB_PRECOMPILE")
needs_compiler = pytest.mark.skipif(not COMPILER, reason="needs FRAMELAB_PRECOMPILE")
HOST_TAG = str(next(sys_tags()))


def write_wheel(directory, name, *requirements, version="1.0", tag="py3-none-any"):
    path = directory / f"{name}-{version}-{tag}.whl"
    metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\nProvides-Extra: more\n"
    metadata += "".join(f"Requires-Dist: {requirement}\n" for requirement in requirements)
    with zipfile.ZipFile(path, "w") as wheel:
        wheel.writestr(f"{name}.py", "answer = 42")
        wheel.writestr(f"{name}-{version}.dist-info/METADATA", metadata)
        wheel.writestr(f"{name}-{version}.dist-info/WHEEL", f"Wheel-Version: 1.0\nTag: {tag}\n")
        wheel.writestr(f"{name}-{version}.dist-info/RECORD", "")
    return path


def get_names(wheels):
    return [wheel.name.split("-")[0] for wheel in wheels]


@pytest.fixture(scope="module")
def bundle():
    return load_bundle()


@pytest.fixture(autouse=True)
def wheel_directory(tmp_path, monkeypatch, bundle):
    """A directory of wheels, which is pip's only source."""
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    monkeypatch.delenv("FRAMELAB_PRECOMPILE", raising=False)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", tmp_path.as_uri())
    monkeypatch.setenv("FRAMELAB_PYODIDE_MIRROR", str(tmp_path / "no mirror"))
    monkeypatch.setenv("FRAMELAB_CACHE", str(tmp_path / "cache"))
    python = f"cp{bundle.manifest['python'].replace('.', '')}"
    write_wheel(tmp_path, "micropip")
    write_wheel(tmp_path, "pure", "fast")
    write_wheel(tmp_path, "fast", tag=f"{python}-{python}-{bundle.manifest['platform']}")
    write_wheel(tmp_path, "fast", tag=f"{python}-{python}-manylinux2014_x86_64")
    write_wheel(tmp_path, "desktop", tag=HOST_TAG)
    write_wheel(tmp_path, "wrapper", "desktop")
    return tmp_path


@pytest.fixture
def resolve_package(write_labs, bundle):
    def resolve_package(package):
        course = load_course(
            write_labs({"a.md": f"---\n\npackages: [{package}]\n---\n{LAB}", "plain.md": LAB})
        )
        return WheelCache(bundle).resolve_wheels(course), course

    return resolve_package


def test_a_lab_gets_browser_wheels_for_all_it_needs_and_then_needs_no_index(
    resolve_package, wheel_directory, bundle
):
    wheels, _ = resolve_package("pure")
    assert [wheel.name.split("-")[0] for wheel in wheels["a"]] == ["fast", "micropip", "pure"]
    assert wheels["a"][0].stem.endswith(bundle.manifest["platform"])
    assert wheels["plain"] == []
    for wheel in wheel_directory.glob("*.whl"):
        wheel.unlink()
    assert resolve_package("pure")[0] == wheels


@needs_compiler
def test_precompiled_wheels_hold_the_browsers_bytecode(resolve_package, monkeypatch, bundle):
    assert resolve_package("pure")[0]["a"][-1].name == "pure-1.0-py3-none-any.whl"
    monkeypatch.setenv("FRAMELAB_PRECOMPILE", COMPILER)
    with zipfile.ZipFile(bundle.files[bundle.manifest["runtime"]["library"]["url"]]) as library:
        magic_number = library.read("sitecustomize.pyc")[:4]
    with zipfile.ZipFile(resolve_package("pure")[0]["a"][-1]) as wheel:
        assert wheel.read("pure.pyc").startswith(magic_number)


@pytest.mark.parametrize(
    ("python", "cause"),
    [("no-such-python", "no such program"), (sys.executable, "that is not Python 3.14")],
    ids=["missing", "another version"],
)
def test_a_python_that_cannot_precompile_is_named(resolve_package, monkeypatch, python, cause):
    monkeypatch.setenv("FRAMELAB_PRECOMPILE", python)
    [error] = resolve_package("pure")[1].errors
    assert error.line == 3 and python in error.cause and cause in error.cause


@needs_compiler
def test_precompiling_without_pyodide_build_says_so(resolve_package, monkeypatch, tmp_path):
    subprocess.run([COMPILER, "-m", "venv", "--without-pip", tmp_path / "bare"], check=True)
    monkeypatch.setenv("FRAMELAB_PRECOMPILE", str(tmp_path / "bare/bin/python"))
    [error] = resolve_package("pure")[1].errors
    assert "pyodide-build is not installed" in error.cause


@pytest.mark.parametrize(
    ("package", "cause"),
    [
        ("desktop", "`desktop` has no wheel"),
        ("wrapper", "`desktop`, needed by `wrapper`, has no"),
        ('"pure >= 2, < 3"', "`pure<3,>=2` has no wheel"),
    ],
)
def test_a_package_with_no_browser_wheel_is_named(resolve_package, package, cause):
    [error] = resolve_package(package)[1].errors
    assert error.line == 3 and cause in error.cause


def test_with_no_network_and_no_cache_the_other_labs_remain(resolve_package, monkeypatch):
    with socket.socket() as unlistened_socket:
        unlistened_socket.bind(("127.0.0.1", 0))
        monkeypatch.delenv("PIP_NO_INDEX")
        monkeypatch.setenv(
            "PIP_INDEX_URL", f"http://127.0.0.1:{unlistened_socket.getsockname()[1]}/"
        )
        _, course = resolve_package("numpy")
    assert "Could not download `numpy`" in course.errors[0].cause
    assert [lab.slug for lab in course.labs] == ["plain"]


def test_direct_and_transitive_markers_are_evaluated_for_pyodide(resolve_package, wheel_directory):
    for name in ("web", "older", "optional", "direct"):
        write_wheel(wheel_directory, name)
    write_wheel(
        wheel_directory,
        "portable",
        'web; sys_platform == "emscripten" and platform_machine == "wasm32"',
        'older; python_version == "3.14"',
        'optional; extra == "more" and platform_system == "Emscripten"',
        'desktop; sys_platform != "emscripten"',
    )
    wheels, course = resolve_package(
        "'portable[more]', "
        "'direct; sys_platform == \"emscripten\"', 'wrapper; python_version > \"3.14\"'"
    )
    assert course.errors == []
    assert get_names(wheels["a"]) == ["direct", "micropip", "older", "optional", "portable", "web"]


@pytest.mark.parametrize(
    ("cached_names", "expects_download"),
    [(["linux"], True), (["linux", "web"], False)],
    ids=["incomplete", "superset"],
)
def test_a_cache_entry_resolved_for_the_host_is_corrected(
    resolve_package, wheel_directory, bundle, capsys, cached_names, expects_download
):
    requirements = ['linux; sys_platform == "linux"', 'web; sys_platform == "emscripten"']
    cache_directory = WheelCache(bundle).directory
    (cache_directory / "old").mkdir(parents=True)
    for directory, names in (
        (wheel_directory, ["linux", "web"]),
        (cache_directory / "old", cached_names),
    ):
        write_wheel(directory, "portable", *requirements)
        for name in ("micropip", *names):
            write_wheel(directory, name)
    # The key and the format of version 0.3.0.
    entry = [f"old/{path.name}" for path in sorted(cache_directory.glob("old/*"))]
    (cache_directory / f"{compute_digest(b'[["portable"], false]')}.json").write_text(
        json.dumps(entry)
    )
    assert get_names(resolve_package("portable")[0]["a"]) == ["micropip", "portable", "web"]
    assert ("Downloading" in capsys.readouterr().err) == expects_download


@pytest.mark.parametrize(
    ("package", "expected_advice"),
    [
        ("pgzero", "desktop window. Remove `pgzero` from `packages`, and draw on the canvas"),
        ("desktop", "Remove `desktop` from `packages`"),
        ("wrapper", "Remove `wrapper` from `packages`"),
        ("nmupy", "check its spelling. Did you mean `numpy`?"),
        ("random", "standard library"),
        ("pure>=2", "These versions have one: 1.0."),
    ],
)
def test_the_advice_fits_the_cause_and_names_the_entry(
    write_labs, wheel_directory, bundle, package, expected_advice
):
    # With two versions, pip backtracks and reports a conflict.
    write_wheel(wheel_directory, "pgzero", "pygame~=2.0", version="1.2.1")
    write_wheel(wheel_directory, "pgzero", "pygame<2", version="1.2")
    course = load_course(write_labs({"a.md": f"---\npackages:\n- fast\n- {package}\n---\n{LAB}"}))
    WheelCache(bundle).resolve_wheels(course)
    [error] = course.errors
    assert error.line == 4 and expected_advice in error.cause
    assert ("spelling" in error.cause) == (package == "nmupy")


def test_a_wheel_beside_the_labs_is_used(write_labs, bundle):
    labs = write_labs({"a.md": f"---\npackages: [matplotlib]\n---\n{LAB}"})
    (labs / "wheels").mkdir()
    write_wheel(labs / "wheels", "matplotlib", "fast")
    wheels = WheelCache(bundle).resolve_wheels(load_course(labs))
    assert get_names(wheels["a"]) == ["fast", "matplotlib", "micropip"]


@pytest.fixture
def mirror(tmp_path, monkeypatch, bundle):
    """A directory that is Pyodide's distribution. `charts`, on the index, needs `plots` from it."""
    directory = tmp_path / "my mirror"
    directory.mkdir()
    tag = f"py3-none-{bundle.manifest['platform']}"
    packages = {"geo": {"file_name": "geo.whl", "depends": ["libgeo"]}}
    packages["libgeo"] = {"file_name": "libgeo.zip", "depends": []}
    for name, dependencies in {"plots": ["fast"], "fast": []}.items():
        wheel = write_wheel(directory, name, *dependencies, version="0.5", tag=tag)
        digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
        packages[name] = {"file_name": wheel.name, "sha256": digest}
        packages[name] |= {"version": "0.5", "depends": dependencies}
    monkeypatch.setattr(Bundle, "read_pyodide_packages", lambda _: packages)
    monkeypatch.setenv("FRAMELAB_PYODIDE_MIRROR", str(directory))
    write_wheel(tmp_path, "charts", "plots")
    return directory


def list_versions(wheels):
    return ["-".join(wheel.name.split("-")[:2]) for wheel in wheels["a"]]


def test_what_the_index_lacks_comes_from_the_distribution_at_its_locked_versions(
    mirror, resolve_package, run_static_server, monkeypatch
):
    with run_static_server(mirror) as url:
        monkeypatch.setenv("FRAMELAB_PYODIDE_MIRROR", url)
        wheels, _ = resolve_package("charts")
    assert list_versions(wheels) == ["charts-1.0", "fast-0.5", "micropip-1.0", "plots-0.5"]
    assert resolve_package("charts")[0] == wheels


def test_a_labs_own_version_overrides_the_locked_one(mirror, resolve_package):
    wheels, _ = resolve_package("plots, fast>=1")
    assert list_versions(wheels) == ["fast-1.0", "micropip-1.0", "plots-0.5"]


def test_a_wheel_with_another_hash_is_refused(mirror, resolve_package, bundle):
    tag = f"py3-none-{bundle.manifest['platform']}"
    wheel = write_wheel(mirror, "plots", version="0.5", tag=tag)
    [error] = resolve_package("plots")[1].errors
    assert error.cause.startswith(wheel.name) and "its hash differs" in error.cause


def test_a_mirror_that_is_down_is_named(mirror, resolve_package, run_static_server, monkeypatch):
    with run_static_server(mirror) as url:
        monkeypatch.setenv("FRAMELAB_PYODIDE_MIRROR", url)
    [error] = resolve_package("plots")[1].errors
    assert f"distribution at {url[:-1]}. " in error.cause
    assert "FRAMELAB_PYODIDE_MIRROR" in error.cause


def test_a_package_that_needs_a_shared_library_names_it(mirror, resolve_package):
    [error] = resolve_package("geo")[1].errors
    assert "needs `libgeo`, which is not a wheel" in error.cause


def test_the_packages_of_course_yml_go_to_the_playground_only(write_labs, bundle):
    course = load_course(write_labs({"course.md": LAB, "course.yml": "packages: [pure]"}))
    wheels = resolve_site_wheels(WheelCache(bundle), course)
    files = assemble_site(course, bundle, wheels).files
    assert b'"importNames": ["pure"]' in files["playground/index.html"]
    assert b".whl" not in files["course/index.html"]

    course = load_course(write_labs({"course.md": LAB, "course.yml": "\npackages: [desktop]"}))
    resolve_site_wheels(WheelCache(bundle), course)
    assert [(error.path.name, error.line) for error in course.errors] == [("course.yml", 2)]
    assert [lab.slug for lab in course.labs] == ["course"]
