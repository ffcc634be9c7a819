"""Offers the packages of all a site's labs to the playground, each as an optional download."""

from pathlib import Path, PurePosixPath
from zipfile import ZipFile

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from framelab.builder.files import Files
from framelab.builder.packages import INSTALLER, WheelCache
from framelab.builder.page_data import add_wheel
from framelab.builder.wheels import select_wheels
from framelab.labs import Course
from framelab.labs.page_data import JsonObject

MODULE_SUFFIXES = (".py", ".pyc", ".so")


def resolve_site_wheels(cache: WheelCache, course: Course) -> dict[str, list[Path]]:
    """As `cache.resolve_wheels`, and also for the `packages` of course.yml."""
    playground = Course([course.create_playground_packages()])
    wheels = cache.resolve_wheels(course) | cache.resolve_wheels(playground)
    course.errors += playground.errors
    return wheels


def add_site_packages(
    files: Files, wheels_by_lab: list[list[Path]], environment: dict[str, str]
) -> list[JsonObject]:
    """Add the wheels to `files`, and return the page's `optionalPackages` array.

    An interpreter holds one version of a distribution, so the first lab that has it decides.
    `environment` has the values of the environment markers.
    """
    wheels_by_name: dict[str, Path] = {}
    for wheels in wheels_by_lab:
        for wheel in wheels:
            wheels_by_name.setdefault(canonicalize_name(wheel.name.partition("-")[0]), wheel)
    site_wheels = list(wheels_by_name.values())
    packages: list[JsonObject] = []
    for name, wheel in wheels_by_name.items():
        requirements = [Requirement(INSTALLER), Requirement(name)]
        # None if the package needs another version of a dependency than the first lab has.
        required_wheels = select_wheels(site_wheels, requirements, environment)
        if name != INSTALLER and required_wheels:
            downloads = [add_wheel(files, required) for required in required_wheels]
            packages.append({"importNames": list_import_names(wheel), "wheels": downloads})
    return packages


def list_import_names(wheel: Path) -> list[str]:
    """The top-level modules and packages that `wheel` installs."""
    with ZipFile(wheel) as archive:
        paths = [PurePosixPath(name) for name in archive.namelist()]
    names = {
        path.parts[0] if len(path.parts) > 1 else path.name.partition(".")[0]
        for path in paths
        if path.suffix in MODULE_SUFFIXES
    }
    return sorted(filter(str.isidentifier, names))
