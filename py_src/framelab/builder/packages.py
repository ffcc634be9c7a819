"""Resolves a lab's `packages` to wheels for Pyodide, and caches them for later builds."""

import json
import logging
import os
import shutil
import subprocess
import sys
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from zipfile import BadZipFile

import platformdirs
from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from framelab.builder.bundle import Bundle
from framelab.builder.package_errors import (
    DESKTOP_PACKAGES,
    create_download_error,
    find_missing_package,
)
from framelab.builder.pyodide_distribution import PyodideDistribution
from framelab.builder.wheels import select_wheels
from framelab.errors import LabError
from framelab.labs import Course, Lab
from framelab.labs.model import compute_digest

INSTALLER = "micropip"
LOCAL_WHEEL_DIRECTORY = "wheels"
PIP_LAUNCHER = Path(__file__).with_name("pip_launcher.py")
PIP_OPTIONS = ("--retries=1", "--timeout=20", "--no-input")

logger = logging.getLogger(__name__)


def get_cache_directory() -> Path:
    return Path(os.environ.get("FRAMELAB_CACHE") or platformdirs.user_cache_path("framelab"))


class WheelCache:
    def __init__(self, bundle: Bundle) -> None:
        self.bundle = bundle
        self.environment: dict[str, str] = bundle.manifest["markerEnvironment"]
        self.python: str = bundle.manifest["python"]
        self.platform: str = bundle.manifest["platform"]
        self.directory: Path = get_cache_directory() / "wheels" / self.platform
        self.compiler = os.environ.get("FRAMELAB_PRECOMPILE", "")
        self._failures: dict[PurePath, tuple[object, int, str]] = {}
        """By lab path: the inputs of the last failed download, and its error's line and cause."""

    def resolve_wheels(self, course: Course) -> dict[str, list[Path]]:
        """Return the wheels by slug. A lab whose download fails is rejected from `course`."""
        wheels = {}
        for lab in course.labs:
            try:
                cached_wheels = self.find_cached_wheels(lab)
                wheels[lab.slug] = (
                    self._fetch_unless_failed(lab) if cached_wheels is None else cached_wheels
                )
                if lab.settings.packages:
                    origin = "downloaded" if cached_wheels is None else "cached"
                    logger.debug(
                        "Wheels of %s, %s: %s", lab.slug, origin, list(map(str, wheels[lab.slug]))
                    )
            except LabError as error:
                course.reject_lab(lab, error)
        return wheels

    def find_cached_wheels(self, lab: Lab) -> list[Path] | None:
        if not lab.settings.packages:
            return []
        try:
            wheels = [
                self.directory / name for name in json.loads(self._get_index_path(lab).read_bytes())
            ]
            # An entry may have been resolved for other environment markers than Pyodide's.
            return select_wheels(wheels, _parse_requirements(lab), self.environment)
        except OSError, ValueError, BadZipFile, LabError:
            return None

    def _get_index_path(self, lab: Lab) -> Path:
        package_texts = sorted(package.text.lower() for package in lab.settings.packages)
        key = [package_texts, bool(self.compiler), *_list_local_wheels(lab)]
        return self.directory / f"{compute_digest(json.dumps(key).encode())}.json"

    def _fetch_unless_failed(self, lab: Lab) -> list[Path]:
        """After a failure, try again only when this lab or its local wheels change."""
        inputs = Path(lab.path).stat().st_mtime_ns, _list_local_wheels(lab)
        failed_inputs, line, cause = self._failures.get(lab.path, (None, 0, ""))
        if failed_inputs == inputs:
            logger.debug("Not retrying the download for %s, which is unchanged", lab.path)
            raise LabError(lab.path, line, cause)
        try:
            return self._fetch_wheels(lab)
        except LabError as error:
            # Not the exception, whose traceback would keep the course's files in memory.
            self._failures[lab.path] = inputs, error.line, error.cause
            raise

    def _fetch_wheels(self, lab: Lab) -> list[Path]:
        if self.compiler:
            self._require_compiler(lab)
        self.directory.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=self.directory) as temporary_directory:
            wheels = self._download_wheels(lab, Path(temporary_directory))
            if self.compiler:
                wheels = [_precompile_wheel(self.compiler, lab, wheel) for wheel in wheels]
            wheels = [self._store_wheel(wheel) for wheel in wheels]
        names = [wheel.relative_to(self.directory).as_posix() for wheel in wheels]
        self._get_index_path(lab).write_text(json.dumps(names))
        return wheels

    def _require_compiler(self, lab: Lab) -> None:
        # `pyodide py-compile` writes the bytecode of whatever Python runs it, without checking.
        if not shutil.which(self.compiler):
            problem = "there is no such program"
        elif not _run_command(self.compiler, "--version").stdout.startswith(
            f"Python {self.python}."
        ):
            problem = f"that is not Python {self.python}, the version that runs in the browser"
        elif _run_command(self.compiler, "-c", "import pyodide_build").returncode:
            problem = "pyodide-build is not installed for it"
        else:
            return
        cause = f"FRAMELAB_PRECOMPILE is {self.compiler}, and {problem}."
        raise LabError(lab.path, lab.settings.packages[0].line, cause)

    def _download_wheels(self, lab: Lab, directory: Path) -> list[Path]:
        requirements = _parse_requirements(lab)
        package_texts = [package.text for package in lab.settings.packages]
        print(f"Downloading {', '.join(package_texts)} for {lab.path.name}...", file=sys.stderr)
        distribution = PyodideDistribution(self.bundle)
        unpinned: set[str] = {
            canonicalize_name(each.name) for each in requirements if each.specifier
        }
        locked: set[str] = set()
        options: list[str] = []
        # The index comes first, so that a lab which it can serve needs no second host.
        while (pip := self._run_pip(lab, directory, options)).returncode:
            pip_log = pip.stdout + pip.stderr
            name = find_missing_package(pip_log) or ""
            is_installable = not (
                name in DESKTOP_PACKAGES or distribution.find_shared_library(name)
            )
            additions = set(distribution.list_dependencies(name)) - locked
            if not (is_installable and additions):
                raise create_download_error(lab, pip_log, distribution, _is_on_index)
            locked |= additions
            options = distribution.write_pip_options(locked, unpinned, directory)
        wheels = select_wheels(sorted(directory.glob("*.whl")), requirements, self.environment)
        if wheels is None:
            cause = (
                f"The wheels that pip chose do not satisfy {', '.join(package_texts)} on Pyodide."
            )
            raise LabError(lab.path, lab.settings.packages[0].line, cause)
        return wheels

    def _run_pip(
        self, lab: Lab, directory: Path, options: list[str]
    ) -> subprocess.CompletedProcess[str]:
        # Wheels made before the platform was renamed carry its older name.
        platforms = {self.platform, self.platform.replace("pyemscripten", "pyodide")}
        local_directory = Path(lab.path.parent, LOCAL_WHEEL_DIRECTORY).absolute()
        return _run_command(
            *(sys.executable, "-P", str(PIP_LAUNCHER), json.dumps(self.environment), "download"),
            "--only-binary=:all:",
            "--implementation=cp",
            f"--python-version={self.environment['python_full_version']}",
            *(f"--platform={platform}" for platform in sorted(platforms)),
            *([f"--find-links={local_directory}"] if local_directory.is_dir() else []),
            *PIP_OPTIONS,
            *options,
            f"--dest={directory}",
            INSTALLER,
            *(package.text for package in lab.settings.packages),
        )

    def _store_wheel(self, wheel: Path) -> Path:
        cached_path = self.directory / compute_digest(wheel.read_bytes()) / wheel.name
        cached_path.parent.mkdir(exist_ok=True)
        return cached_path if cached_path.is_file() else wheel.replace(cached_path)


def _parse_requirements(lab: Lab) -> list[Requirement]:
    requirements = [Requirement(INSTALLER)]
    for package in lab.settings.packages:
        try:
            requirements.append(Requirement(package.text))
        except InvalidRequirement:
            cause = f"`{package.text}` is not a requirement, such as `numpy` or `sympy==1.14`."
            raise LabError(lab.path, package.line, cause) from None
    return requirements


def _list_local_wheels(lab: Lab) -> list[tuple[str, int, int]]:
    """The name, size and modification time of each wheel that the author supplies."""
    wheels = sorted(
        filter(Path.is_file, Path(lab.path.parent, LOCAL_WHEEL_DIRECTORY).glob("*.whl"))
    )
    return [(wheel.name, wheel.stat().st_size, wheel.stat().st_mtime_ns) for wheel in wheels]


def _is_on_index(name: str) -> bool:
    options = ("--pre", "--ignore-requires-python", *PIP_OPTIONS)
    return not _run_command(
        sys.executable, "-m", "pip", "index", "versions", *options, name
    ).returncode


def _precompile_wheel(python: str, lab: Lab, wheel: Path) -> Path:
    # In its own directory, as the command replaces the wheel with one of another name.
    directory = wheel.with_suffix("")
    directory.mkdir()
    moved_wheel = wheel.replace(directory / wheel.name)
    result = _run_command(python, "-m", "pyodide_cli", "py-compile", "--silent", str(moved_wheel))
    if result.returncode:
        cause = f"`pyodide py-compile` failed on {wheel.name}: {_get_last_line(result.stderr)}"
        raise LabError(lab.path, lab.settings.packages[0].line, cause)
    return next(directory.glob("*.whl"))


def _run_command(*command: str) -> subprocess.CompletedProcess[str]:
    logger.debug("Running %s", command)
    result = subprocess.run(command, capture_output=True, errors="replace")
    logger.debug("Exit code %d, with output:\n%s", result.returncode, result.stdout + result.stderr)
    return result


def _get_last_line(log: str) -> str:
    return log.strip().rpartition("\n")[2]
