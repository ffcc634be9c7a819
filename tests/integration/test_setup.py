import os
import shutil
import subprocess
import sys
import venv
import zipfile

import pytest

from framelab import toolchain


@pytest.fixture
def collect_npm_calls(write_labs, monkeypatch):
    """In a minimal checkout: a function that edits files, and returns the npm commands run."""
    checkout = write_labs({"LICENSE": "", "site/package.json": "", "site/package-lock.json": ""})
    package = checkout / "py_src/framelab"
    for directory in (
        *(package / name for name in ("stage", "core", "libraries", "web")),
        checkout / "site/node_modules",
    ):
        directory.mkdir(parents=True)
    directories = {
        "CHECKOUT_DIRECTORY": checkout,
        "SITE_DIRECTORY": checkout / "site",
        "PACKAGE_DIRECTORY": package,
    }
    for name, directory in {**directories, "BUNDLE_DIRECTORY": package / "web"}.items():
        monkeypatch.setattr(toolchain, name, directory)

    def save_and_refresh(*names):
        calls = []
        monkeypatch.setattr(toolchain, "_run_npm", lambda command, *_, **__: calls.append(command))
        for name in names:
            (checkout / name).parent.mkdir(exist_ok=True)
            (checkout / name).write_text("changed")
        toolchain.refresh_bundle()
        return calls

    return save_and_refresh


def test_the_bundle_is_rebuilt_only_when_one_of_its_sources_changes(collect_npm_calls):
    assert collect_npm_calls() == ["ci", "run"]
    assert collect_npm_calls("py_src/framelab/cli.py", "site/node_modules/x.js") == []
    assert collect_npm_calls("py_src/framelab/stage/clock.py") == ["run"]
    assert collect_npm_calls("py_src/framelab/core/problem.py") == ["run"]
    assert collect_npm_calls("py_src/framelab/libraries/plots.py") == ["run"]
    assert collect_npm_calls("site/tests/page.test.ts", "site/vitest.config.ts") == []
    assert collect_npm_calls("site/page.ts") == ["run"]
    assert collect_npm_calls("site/package-lock.json") == ["ci", "run"]


@pytest.mark.skipif(not toolchain.find_system_npm() and "CI" not in os.environ, reason="needs Node")
def test_a_node_that_is_too_old_or_runs_no_typescript_is_skipped(monkeypatch):
    assert toolchain.find_system_npm()
    with monkeypatch.context() as patch:
        patch.setattr(toolchain, "MIN_NODE_VERSION", 1000)
        assert toolchain.find_system_npm() is None
    monkeypatch.setenv("NODE_OPTIONS", "--no-strip-types")
    assert toolchain.find_system_npm() is None


def test_a_wheel_builds_a_site_with_no_checkout_and_no_node(examples, tmp_path):
    hatchling = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(hatchling, cwd=examples.parent, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")
    [dist_info] = tmp_path.glob("installed/*.dist-info")
    assert "License-Expression: MIT" in (dist_info / "METADATA").read_text(encoding="utf-8")
    assert "The Framelab authors" in (dist_info / "licenses/LICENSE").read_text(encoding="utf-8")
    notices = (dist_info / "licenses" / toolchain.NOTICES_FILE).read_text(encoding="utf-8")
    assert "Mozilla Public License Version 2.0" in notices
    course = tmp_path / "installed/framelab/course"
    assert sorted(os.listdir(course)) == sorted(set(os.listdir(examples)) - {"__pycache__"})
    for lab in course.glob("*.md"):
        lab.unlink()
    (course / "marker.md").write_text("# Marker\n```python starter\n```")
    (course / "course.yml").write_text("language: es")
    environment = {**os.environ, "PYTHONPATH": str(tmp_path / "installed"), "PATH": ""}
    build = [sys.executable, "-m", "framelab", "build", "-o", "site"]
    subprocess.run(build, cwd=tmp_path, env=environment, check=True)
    assert (tmp_path / "site/marker/index.html").is_file()
    assert "Mi trabajo" in (tmp_path / "site/index.html").read_text(encoding="utf-8")
    assert list(tmp_path.glob("site/assets/*.wasm"))
    assert (tmp_path / "site/third-party-notices/index.html").is_file()


@pytest.fixture
def start_offline(examples, tmp_path):
    """A function that runs a copy of serve.py with no package index."""
    for name in ("serve.py", "pyproject.toml", "requirements-lock.txt"):
        shutil.copy(examples.parent / name, tmp_path)
    environment = {**os.environ, "PIP_NO_INDEX": "1", "PIP_FIND_LINKS": tmp_path.as_uri()}
    command = [sys.executable, tmp_path / "serve.py"]
    return lambda *options: subprocess.run(
        [*command, *options], env=environment, capture_output=True, text=True
    )


def test_a_first_start_that_cannot_download_says_so(start_offline):
    result = start_offline()
    assert result.returncode == 1 and "The first start needs the internet" in result.stderr


def test_verbose_shows_that_pip_installs_from_the_lock_file(start_offline):
    stderr = start_offline("--verbose").stderr
    assert "--constraint=requirements-lock.txt" in stderr and "framelab.setup: pip: " in stderr


def test_an_environment_of_an_older_python_is_replaced(start_offline, tmp_path):
    venv.create(tmp_path / ".venv", symlinks=True)
    python = tmp_path / ".venv/bin/python"
    [site_packages] = tmp_path.glob(".venv/lib/*/site-packages")
    (site_packages / "older.pth").write_text("import sys; sys.version_info = (3, 14, 0)")
    version_command = [python, "-c", "import sys; print(tuple(sys.version_info)[:2], end='')"]
    assert subprocess.check_output(version_command, text=True) == "(3, 14)"
    start_offline()
    assert subprocess.check_output(version_command, text=True) == str(sys.version_info[:2])
