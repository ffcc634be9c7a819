"""Converts the log of a failed `pip download` into a LabError with advice."""

import re
import sys
from collections.abc import Callable

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from framelab.builder.pyodide_distribution import LINKS_FILE, MIRROR_VARIABLE, PyodideDistribution
from framelab.errors import LabError, format_suggestion
from framelab.labs import Block, Lab

# The first has a build for Pyodide, but that needs an SDL canvas, which the stage does not provide.
DESKTOP_PACKAGES = {
    *("pygame-ce", "pygame", "pgzero", "pyglet", "arcade", "kivy", "panda3d", "ursina"),
    *("pyqt5", "pyqt6", "pyside2", "pyside6", "wxpython"),
}
CANVAS_ADVICE = "and draw on the canvas instead, as the lab from `framelab new` does."

# pip reports its failures only as text.
UNREACHABLE = re.compile(r"connection broken|Could not fetch URL|Max retries|timed out", re.I)
UNMATCHED = re.compile(r"No matching distribution found for ([\w.-]+)(\S*)")
UNMATCHED_IN_CONFLICT = re.compile(r"no matching distributions available.*:\s+([\w.-]+)()")
AVAILABLE_VERSIONS = re.compile(r"\(from versions: (\d[^)]*)\)")
CONFLICT = re.compile(r"The conflict is caused by:\n((?: +.*\n)+)")
HASH_MISMATCH = "DO NOT MATCH THE HASHES"
MISMATCHED_FILE = re.compile(r"([^/\s]+\.whl)#sha256=")


def find_missing_package(pip_log: str) -> str | None:
    """Return the package that pip found no wheel for, unless it could not reach the index."""
    unmatched = _find_unmatched(pip_log)
    return (
        canonicalize_name(unmatched[1]) if unmatched and not UNREACHABLE.search(pip_log) else None
    )


def _find_unmatched(pip_log: str) -> re.Match[str] | None:
    return UNMATCHED.search(pip_log) or UNMATCHED_IN_CONFLICT.search(pip_log)


def create_download_error(
    lab: Lab, pip_log: str, distribution: PyodideDistribution, is_on_index: Callable[[str], bool]
) -> LabError:
    """`is_on_index(name)` is whether the package index has `name` for the building machine."""
    packages = lab.settings.packages
    package_list = ", ".join(f"`{package.text}`" for package in packages)
    line = packages[0].line
    is_mirror_used = LINKS_FILE in pip_log
    if is_mirror_used and not (_find_unmatched(pip_log) or CONFLICT.search(pip_log)):
        cause = _explain_mirror_failure(lab, pip_log, distribution)
    elif UNREACHABLE.search(pip_log):
        cause = (
            f"Could not download {package_list}. This needs the internet once: "
            "connect, then save the lab or start again."
        )
    elif unmatched := _find_unmatched(pip_log):
        name = canonicalize_name(unmatched[1])
        listed_package = _find_listed_package(packages, name, pip_log)
        line = listed_package.line if listed_package else line
        is_direct = listed_package is not None and _get_name(listed_package) == name
        dependent = f"`{listed_package.text}`" if listed_package else package_list
        subject = (
            f"`{unmatched[1]}{unmatched[2]}`{'' if is_direct else f', needed by {dependent},'}"
        )
        removal = (
            f"Remove {dependent if listed_package else 'the one that needs it'} from `packages`"
        )
        problem = "has no wheel that runs in a browser"
        if name in DESKTOP_PACKAGES:
            advice = f"It opens a desktop window. {removal}, {CANVAS_ADVICE}"
        elif versions := AVAILABLE_VERSIONS.search(pip_log):
            latest = ", ".join(versions[1].split(", ")[-5:])
            advice = f"These versions have one: {latest}. Change the version of {dependent}."
        elif is_direct and unmatched[1] in sys.stdlib_module_names:
            advice = f"It is a module of Python's standard library, not a package. {removal}."
        elif library := distribution.find_shared_library(name):
            advice = f"Pyodide's build of it needs `{library}`, which is not a wheel. {removal}."
        elif is_direct and not is_on_index(name):
            suggestion = format_suggestion(name, distribution.packages)
            advice = f"pip finds no release of it at all, so check its spelling.{suggestion}"
        else:
            advice = f"Only pure-Python wheels and wheels for Pyodide do. {removal}."
        cause = f"{subject} {problem}. {advice}"
    elif conflict := CONFLICT.search(pip_log):
        reasons = "; ".join(reason.strip() for reason in conflict[1].splitlines()[:6])
        cause = f"The versions of {package_list} conflict: {reasons}. Change or remove one."
    else:
        cause = f"Could not download {package_list}. pip says: {_get_error_details(pip_log)}"
    return LabError(lab.path, line, cause)


def _get_name(package: Block) -> str:
    return canonicalize_name(Requirement(package.text).name)


def _find_listed_package(packages: list[Block], name: str, pip_log: str) -> Block | None:
    """The entry of `packages` that is `name`, or that pip's log shows to depend on `name`."""
    pattern = r"satisfies the requirement .*?\(from ([\w.-]+)|([\w.-]+)\S* \S+ depends on"
    dependents = [first or second for first, second in re.findall(pattern, pip_log)]
    packages_by_name = {_get_name(package): package for package in packages}
    candidates = (
        packages_by_name.get(canonicalize_name(candidate)) for candidate in [name, *dependents]
    )
    return next(filter(None, candidates), packages[0] if len(packages) == 1 else None)


def _explain_mirror_failure(lab: Lab, pip_log: str, distribution: PyodideDistribution) -> str:
    if HASH_MISMATCH in pip_log:
        files = ", ".join(dict.fromkeys(MISMATCHED_FILE.findall(pip_log)))
        return (
            f"{files} at {distribution.url} is not the file that Pyodide {distribution.version} "
            f"published: its hash differs. Set {MIRROR_VARIABLE} to a copy of that version."
        )
    package_list = ", ".join(f"`{package.text}`" for package in lab.settings.packages)
    return (
        f"Could not download {package_list} from Pyodide's distribution at {distribution.url}. "
        f"Connect to the internet, or set {MIRROR_VARIABLE} to a mirror or to the unpacked "
        f"`pyodide-{distribution.version}.tar.bz2`. Then start again. "
        f"pip says: {_get_error_details(pip_log)}"
    )


def _get_error_details(pip_log: str) -> str:
    errors = " ".join(re.findall(r"^ERROR: (.*)", pip_log, re.MULTILINE))
    return errors or pip_log.strip().rpartition("\n")[2]
