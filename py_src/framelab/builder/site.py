"""Assembles every file of a site, in memory."""

import json
from dataclasses import dataclass, field
from itertools import chain, zip_longest
from pathlib import Path
from urllib.parse import urlencode

from framelab.builder.bundle import Bundle
from framelab.builder.files import Files, add_asset, add_file, is_compressed_copy
from framelab.builder.notices import collect_notices
from framelab.builder.page_data import (
    add_download,
    add_resources,
    create_list_entry,
    group_list_entries,
)
from framelab.builder.search_index import create_search_index
from framelab.builder.site_packages import add_site_packages
from framelab.builder.templating import DEFAULT_TITLE, TEMPLATE_DIRECTORY, render_template
from framelab.core.i18n import gettext_noop
from framelab.errors import LabError
from framelab.i18n.language import ENGLISH, Language
from framelab.labs import Asset, Course, Lab, ProjectBlock, Step
from framelab.labs.course import NOTICES_SLUG, RESERVED_SLUGS
from framelab.labs.course_file import CourseSettings
from framelab.labs.model import compute_digest, get_slug
from framelab.labs.page_data import JsonObject, create_lab_data

LIST_PAGE = "index.html"
NOT_FOUND_VERSION = "gone"


@dataclass
class Site:
    files: Files
    versions: dict[str, str] = field(default_factory=dict)
    """For each page, a digest of its content."""
    not_found_page: bytes = b""
    """The body of a live site's 404 responses."""


def get_page_path(slug: str) -> str:
    return f"{slug}/index.html"


def assemble_site(
    course: Course,
    bundle: Bundle,
    wheels: dict[str, list[Path]],
    *,
    live: bool = False,
    language: Language = ENGLISH,
) -> Site:
    """`wheels` is by slug. The pages of a `live` site subscribe to its server's rebuilds."""
    builder = _SiteBuilder(bundle, live, language, course.settings)
    files = builder.site.files
    wheels_by_lab = [wheels.get(lab.slug, []) for lab in course.list_package_owners()]
    for lab, next_lab in zip_longest(course.labs, course.labs[1:]):
        builder.add_lab(lab, next_lab, add_resources(files, lab, wheels.get(lab.slug, [])))
    playground = _create_playground(language)
    packages = add_site_packages(files, wheels_by_lab, bundle.manifest["markerEnvironment"])
    resources = add_resources(files, playground, []) | {"optionalPackages": packages}
    builder.add_lab(playground, None, resources)
    builder.add_list_page(course)
    used_wheels = chain.from_iterable(wheels_by_lab)
    notices = [vars(notice) for notice in collect_notices(bundle, used_wheels)]
    builder.add_page(get_page_path(NOTICES_SLUG), "host/notices.html", notices=notices)
    if live:
        script = f"{builder.live_script}?{urlencode({'version': NOT_FOUND_VERSION})}"
        builder.site.not_found_page = render_template(
            "host/not-found.html",
            language=language,
            site=builder.brand,
            root="/",
            manifest=bundle.manifest,
            live_script=script,
        )
    add_file(files, "sw.js", _create_service_worker(files, bundle))
    return builder.site


class _SiteBuilder:
    def __init__(
        self, bundle: Bundle, live: bool, language: Language, settings: CourseSettings
    ) -> None:
        self.site = Site(bundle.list_public_files())
        self.brand = {
            "title": settings.title or DEFAULT_TITLE,
            "logo": add_asset(self.site.files, settings.logo) if settings.logo else None,
        }
        self.manifest = bundle.manifest
        self.offline_script = self._add_script("offline.js")
        self.live_script = self._add_script("live.js") if live else None
        self.language = language
        self.runtime = dict(self.manifest["runtime"])
        self.catalog_url = None
        if language.page_catalog:
            script = f"globalThis.framelabCatalog={language.page_catalog}"
            self.catalog_url = add_asset(
                self.site.files, Asset(f"{language.tag}.js", script.encode())
            )
        if language.stage_catalog:
            asset = Asset(f"{language.tag}.json", language.stage_catalog.encode())
            self.runtime["catalog"] = add_download(self.site.files, asset)

    def add_lab(self, lab: Lab, next_lab: Lab | None, resources: JsonObject) -> None:
        for attachment in lab.attachments:
            add_asset(self.site.files, attachment)
        content = create_lab_data(lab, resources, next_lab)
        data = {"root": "../", "runtime": self.runtime, "lab": content}
        self.add_page(get_page_path(lab.slug), "lab.html", data=data)

    def add_list_page(self, course: Course) -> None:
        entries = [create_list_entry(self.site.files, lab) for lab in course.labs]
        entries += [self.add_error_page(error) for error in course.list_lab_errors()]
        self.add_page(
            LIST_PAGE,
            "list.html",
            heading=course.settings.title,
            description=course.settings.description,
            units=group_list_entries(entries, course.settings),
            search_index_url=add_asset(self.site.files, create_search_index(course.labs)),
            course_errors=[
                {"location": _format_location(error), "cause": error.cause}
                for error in course.list_course_errors()
            ],
        )

    def add_error_page(self, error: LabError) -> JsonObject:
        """Add a page at the URL of the invalid lab. Return its entry for the list page."""
        slug, source_location = get_slug(error.path), _format_location(error)
        if slug.casefold() not in RESERVED_SLUGS and get_page_path(slug) not in self.site.files:
            self.add_page(
                get_page_path(slug),
                "host/lab-error.html",
                source_location=source_location,
                cause=error.cause,
            )
        return create_list_entry(
            self.site.files, Lab(error.path, slug, []), f"{source_location}: {error.cause}"
        )

    def add_page(self, page: str, template: str, **values: object) -> None:
        scripts = [self.offline_script]
        values |= {"catalog_url": self.catalog_url, "site": self.brand}
        if self.live_script:
            version = compute_digest(
                json.dumps([values, self.language.tag, self.manifest["entries"]]).encode()
            )
            self.site.versions[page] = version
            scripts.append(f"{self.live_script}?{urlencode({'page': page, 'version': version})}")
        root = "../" * page.count("/")
        html = render_template(
            template,
            language=self.language,
            root=root,
            manifest=self.manifest,
            scripts=scripts,
            **values,
        )
        add_file(self.site.files, page, html)

    def _add_script(self, name: str) -> str:
        return add_asset(
            self.site.files, Asset(name, (TEMPLATE_DIRECTORY / "host" / name).read_bytes())
        )


def _format_location(error: LabError) -> str:
    return f"{error.path.name}, line {error.line}"


def _create_playground(language: Language) -> Lab:
    translate = language.translator.translate
    title = translate(gettext_noop("Playground"))
    template = (TEMPLATE_DIRECTORY / "host" / "playground.txt").read_text(encoding="utf-8")
    code = template.format(comment=translate(gettext_noop("Draw anything you like here.")))
    step = Step("playground", title, 1, starter=ProjectBlock({"main.py": code}, 1))
    return Lab(Path("playground.md"), title, [step])


def _create_service_worker(files: Files, bundle: Bundle) -> bytes:
    """The worker, prefixed with the files to cache. Any change makes browsers reinstall it."""
    runtime = bundle.manifest["runtime"]
    module_urls = {file["url"] for part, file in runtime.items() if part.startswith("module:")}
    # On a slow network the worker starts before the first frame, so optional modules come last.
    locations = sorted(
        (name for name in files if not is_compressed_copy(files, name)),
        key=lambda name: (name in module_urls, name),
    )
    contents = (files[name] for name in locations if name.endswith(LIST_PAGE))
    pages = b"".join(content for content in contents if isinstance(content, bytes))
    build = {"id": compute_digest(pages + "".join(locations).encode()), "files": locations}
    return f"const BUILD = {json.dumps(build)};\n".encode() + bundle.read_entry("worker.js")
