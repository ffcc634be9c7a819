"""Adds a lab's files to a site, and describes them as site/src/protocol/page-data.ts declares."""

from pathlib import Path
from urllib.parse import quote

from framelab.builder.files import ASSET_PREFIX, Files, add_asset
from framelab.labs import Asset, Lab
from framelab.labs.course_file import CourseSettings
from framelab.labs.page_data import JsonObject


def create_list_entry(files: Files, lab: Lab, error: str | None = None) -> JsonObject:
    return {
        "slug": lab.slug,
        "title": lab.title,
        "summary": lab.settings.summary,
        "minutes": lab.settings.minutes,
        "picture": add_asset(files, lab.picture) if lab.picture else None,
        "steps": [step.id for step in lab.steps],
        "checked": [step.id for step in lab.steps if step.check],
        "questions": {
            step.id: [question.id for question in step.questions]
            for step in lab.steps
            if step.questions
        },
        "error": error,
    }


def group_list_entries(entries: list[JsonObject], settings: CourseSettings) -> list[JsonObject]:
    """Number `entries`, and group them by unit. Those in no unit come last, with no title."""
    entries = sorted(entries, key=lambda entry: settings.get_lab_index(entry["slug"]))
    unit_indexes = {slug: index for index, unit in enumerate(settings.units) for slug in unit.slugs}
    titles = [unit.title for unit in settings.units] + [None]
    units: list[JsonObject] = [{"title": title, "labs": []} for title in titles]
    for number, entry in enumerate(entries, 1):
        units[unit_indexes.get(entry["slug"], -1)]["labs"].append(entry | {"number": number})
    return [unit for unit in units if unit["labs"]]


def add_resources(files: Files, lab: Lab, wheels: list[Path]) -> JsonObject:
    """Add the lab's files and `wheels` to `files`, and return the page's `resources` object."""
    return {
        "files": [add_download(files, asset) for asset in lab.files],
        "wheels": [add_wheel(files, wheel) for wheel in wheels],
        "network": lab.settings.network,
    }


def add_download(files: Files, asset: Asset) -> JsonObject:
    url = add_asset(files, asset)
    return {"name": asset.name, "url": url, "size": len(asset.content), "lfSize": asset.lf_size}


def add_wheel(files: Files, wheel: Path) -> JsonObject:
    # The cache stores each wheel in a directory named after its digest.
    location = f"{ASSET_PREFIX}wheels/{wheel.parent.name}/{wheel.name}"
    files[location] = wheel
    return {"name": wheel.name, "url": quote(location), "size": wheel.stat().st_size}
