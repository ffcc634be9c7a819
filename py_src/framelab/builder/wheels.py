"""Reads wheels' metadata, and evaluates their requirements for a target environment."""

from collections.abc import Iterable
from importlib.metadata import PathDistribution
from pathlib import Path
from zipfile import Path as ZipPath
from zipfile import ZipFile

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name


def open_distribution(archive: ZipFile) -> PathDistribution:
    return PathDistribution(ZipPath(archive, find_dist_info(archive)))


def find_dist_info(archive: ZipFile) -> str:
    """The name of the wheel's .dist-info directory, with a trailing slash."""
    directories = {name.partition("/")[0] for name in archive.namelist()}
    return next(f"{name}/" for name in directories if name.endswith(".dist-info"))


def select_wheels(
    wheels: list[Path], requirements: Iterable[Requirement], environment: dict[str, str]
) -> list[Path] | None:
    """The `wheels` that `requirements` need, directly or transitively, or None if one is lacking.

    `environment` has the values of the environment markers.
    """
    wheels_by_name = {canonicalize_name(wheel.name.partition("-")[0]): wheel for wheel in wheels}
    # Each requirement is paired with the extra of its dependent under which it is evaluated.
    pending = [(requirement, "") for requirement in requirements]
    visited: set[tuple[Path, str]] = set()
    while pending:
        requirement, extra = pending.pop()
        if requirement.marker and not requirement.marker.evaluate(environment | {"extra": extra}):
            continue
        wheel = wheels_by_name.get(canonicalize_name(requirement.name))
        if not wheel:
            return None
        with ZipFile(wheel) as archive:
            distribution = open_distribution(archive)
            version, dependencies = distribution.version, distribution.requires or []
        if not requirement.specifier.contains(version, prereleases=True):
            return None
        for extra in {"", *requirement.extras}:
            if (wheel, extra) not in visited:
                visited.add((wheel, extra))
                pending += [(Requirement(dependency), extra) for dependency in dependencies]
    return [wheel for wheel in wheels if (wheel, "") in visited]
