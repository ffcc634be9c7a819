"""A collection of labs, in which one lab's error leaves the others usable."""

import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import PurePath

from framelab.errors import FramelabError, LabError, format_suggestion
from framelab.labs.course_file import CourseSettings
from framelab.labs.model import Lab, Settings, get_slug
from framelab.labs.references import LAB_SUFFIXES

NON_LAB_STEMS = ("readme", "license", "licence", "changelog", "contributing")
NOTICES_SLUG = "third-party-notices"
PLAYGROUND_SLUG = "playground"
RESERVED_SLUGS = ("assets", PLAYGROUND_SLUG, NOTICES_SLUG, "index.html", "sw.js")


class _PlaygroundPackages(Lab):
    """The `packages` of course.yml, as a lab whose `path` locates their errors in that file."""

    @property
    def slug(self) -> str:
        return PLAYGROUND_SLUG


@dataclass
class Course:
    labs: list[Lab] = field(default_factory=list)
    errors: list[LabError] = field(default_factory=list)
    """Those of the labs, and those of the files that apply to all labs, such as course.yml."""
    settings: CourseSettings = field(default_factory=CourseSettings)

    def list_lab_errors(self) -> list[LabError]:
        return [error for error in self.errors if is_lab_name(error.path)]

    def list_course_errors(self) -> list[LabError]:
        return [error for error in self.errors if not is_lab_name(error.path)]

    def create_playground_packages(self) -> Lab:
        settings = Settings(packages=self.settings.packages)
        return _PlaygroundPackages(self.settings.path, "", [], settings=settings)

    def list_package_owners(self) -> list[Lab]:
        """The playground is first, so that its version of a package overrides those of the labs."""
        return [self.create_playground_packages(), *self.labs]

    def apply_settings(self, settings: CourseSettings) -> None:
        """Store `settings`, and sort the labs by unit, then by `order`, then by name."""
        self.settings = settings
        self.labs = sorted(
            self.labs, key=lambda lab: (settings.get_lab_index(lab.slug), *_get_sort_key(lab))
        )

    def reject_lab(self, lab: Lab, error: LabError) -> None:
        self.labs = [other for other in self.labs if other is not lab]
        self.errors.append(error)

    def raise_errors(self) -> None:
        if self.errors:
            raise FramelabError("\n".join(str(error) for error in self.errors))


def is_lab_name(path: PurePath) -> bool:
    return (
        path.suffix.lower() in LAB_SUFFIXES
        and not path.name.startswith((".", "_", "~"))
        and path.name.partition(".")[0].lower() not in NON_LAB_STEMS
    )


def create_course(
    paths: Iterable[PurePath],
    load_lab: Callable[[PurePath], Lab],
    settings: CourseSettings | None = None,
) -> Course:
    """A LabError that `load_lab` raises is recorded in the course."""
    course = Course()
    owners_by_slug = dict.fromkeys(RESERVED_SLUGS, "Framelab")
    for path in paths:
        # Directory names are case-insensitive on Windows and macOS.
        owner = owners_by_slug.setdefault(get_slug(path).casefold(), path.name)
        try:
            if owner != path.name:
                cause = f"The address /{get_slug(path)}/ is taken by {owner}. Rename this file."
                raise LabError(path, 1, cause)
            course.labs.append(load_lab(path))
        except LabError as error:
            course.errors.append(error)
    course.apply_settings(settings or CourseSettings())
    _check_links(course)
    return course


def _get_sort_key(lab: Lab) -> tuple[float, str]:
    order = math.inf if lab.settings.order is None else lab.settings.order
    # Padded, so that lab-2 comes before lab-10.
    return order, re.sub(r"\d+", lambda digits: digits[0].zfill(12), lab.slug.casefold())


def _check_links(course: Course) -> None:
    steps = {lab.slug: [step.id for step in lab.steps] for lab in course.labs}
    unchecked_slugs = {PLAYGROUND_SLUG, *(get_slug(error.path) for error in course.errors)}
    for lab in course.labs:
        for link in lab.links:
            if link.slug in unchecked_slugs:
                continue
            if link.slug not in steps:
                cause = f"there is no lab `{link.slug}`.{format_suggestion(link.slug, steps)}"
            elif link.step and link.step not in steps[link.slug]:
                suggestion = format_suggestion(link.step, steps[link.slug])
                cause = f"`{link.slug}` has no step `{link.step}`.{suggestion}"
            else:
                continue
            course.reject_lab(lab, LabError(lab.path, link.line, f"This link is broken: {cause}"))
            break
