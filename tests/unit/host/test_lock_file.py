"""requirements-lock.txt is current and portable. docs/cli.md has the command that updates it."""

import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[3]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
LOCK_TEXT = (ROOT / "requirements-lock.txt").read_text(encoding="utf-8")
PINS = [Requirement(line) for line in LOCK_TEXT.splitlines()]
REQUIREMENTS = {
    *PYPROJECT["build-system"]["requires"],
    *PYPROJECT["project"]["dependencies"],
    *(*extra for extra in PYPROJECT["project"]["optional-dependencies"].values()),
}


@pytest.mark.parametrize("requirement", list(map(Requirement, sorted(REQUIREMENTS))), ids=str)
def test_the_lock_satisfies_each_requirement_on_every_platform(requirement):
    [pin] = [pin for pin in PINS if pin.name == canonicalize_name(requirement.name)]
    [specifier] = pin.specifier
    assert requirement.specifier.contains(specifier.version)
    assert pin.marker == requirement.marker


def test_every_line_is_an_exact_version_without_a_url():
    assert "://" not in LOCK_TEXT
    for pin in PINS:
        assert [specifier.operator for specifier in pin.specifier] == ["=="], pin
        assert not pin.extras, pin  # pip rejects an extra in a constraints file.


def test_the_lock_was_resolved_for_windows_too():
    windows = {"sys_platform": "win32", "os_name": "nt"}
    assert any(pin.marker.evaluate(windows) for pin in PINS if pin.name == "colorama")
