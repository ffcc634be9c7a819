"""The licence notices of a site: those of the web bundle, and those of its labs' wheels."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZipFile

from framelab.builder.bundle import Bundle
from framelab.builder.wheels import find_dist_info, open_distribution

LICENSE_PATH = re.compile(r"(^|/)(licen[cs]e|copying|notice|authors)", re.IGNORECASE)
SOURCE_LABELS = ("source", "source code", "repository", "homepage")


@dataclass(frozen=True)
class Notice:
    name: str
    license: str
    source: str
    text: str


def collect_notices(bundle: Bundle, wheels: Iterable[Path]) -> list[Notice]:
    wheel_notices = dict.fromkeys(_read_wheel_notice(wheel) for wheel in sorted(set(wheels)))
    return [
        *(Notice(**fields) for fields in bundle.read_notices()),
        *sorted(wheel_notices, key=lambda notice: notice.name.casefold()),
    ]


def _read_wheel_notice(wheel: Path) -> Notice:
    with ZipFile(wheel) as archive:
        metadata, dist_info = open_distribution(archive).metadata, find_dist_info(archive)
        paths = [
            name.removeprefix(dist_info)
            for name in sorted(archive.namelist())
            if name.startswith(dist_info) and not name.endswith("/")
        ]
        texts = [
            f"{path}:\n\n{archive.read(dist_info + path).decode(errors='replace')}"
            for path in paths
            if LICENSE_PATH.search(path) or path in metadata.get_all("License-File", [])
        ]
    # Before PEP 639, the License field held either a name or the whole text.
    license_field = (metadata.get("License") or "").strip()
    classifiers = [
        classifier.rpartition(" :: ")[2]
        for classifier in metadata.get_all("Classifier", [])
        if classifier.startswith("License ::")
    ]
    license_name = metadata.get("License-Expression") or ", ".join(classifiers)
    urls = {
        label.strip().lower(): url.strip()
        for label, _, url in (entry.partition(",") for entry in metadata.get_all("Project-URL", []))
    }
    source = next((urls[label] for label in SOURCE_LABELS if label in urls), None)
    return Notice(
        f"{metadata['Name']} {metadata['Version']}",
        license_name or license_field.partition("\n")[0][:80] or "No licence declared",
        source or metadata.get("Home-page") or "",
        "\n\n".join(texts) or license_field or f"{wheel.name} contains no licence file.",
    )
