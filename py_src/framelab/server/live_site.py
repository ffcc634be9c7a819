"""The site that `framelab serve` serves, which is rebuilt whenever its directory changes."""

import asyncio
import gc
import logging
import re
import traceback
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from pathlib import Path

from aiohttp import web

from framelab.builder.bundle import load_bundle
from framelab.builder.course import load_course, load_course_language
from framelab.builder.files import ASSET_PREFIX, Files, is_compressed_copy
from framelab.builder.packages import WheelCache
from framelab.builder.resolver import MAX_FILE_BYTES
from framelab.builder.site import NOT_FOUND_VERSION, Site, assemble_site, get_page_path
from framelab.builder.site_packages import resolve_site_wheels
from framelab.builder.turtle_module import MISSING_TURTLE_MESSAGE
from framelab.errors import FramelabError
from framelab.i18n.language import ENGLISH
from framelab.labs import Course
from framelab.labs.course_file import CourseSettings
from framelab.labs.model import get_slug
from framelab.server.responses import create_response, get_location
from framelab.server.sockets import is_loopback
from framelab.server.watching import watch_directory

MAX_SUPERSEDED_BYTES = MAX_FILE_BYTES

logger = logging.getLogger(__name__)


def retain_superseded_assets(files: Files, previous_files: Files) -> None:
    """Append to `files` the newest assets of `previous_files` that fit in MAX_SUPERSEDED_BYTES.

    Appending keeps each build's files ordered from the newest to the oldest.
    """
    available_bytes = MAX_SUPERSEDED_BYTES
    for location, content in previous_files.items():
        if location in files or not location.startswith(ASSET_PREFIX):
            continue
        size = len(content) if isinstance(content, bytes) else 0
        if size <= available_bytes and not is_compressed_copy(previous_files, location):
            files[location] = content
            available_bytes -= size


class LiveSite:
    def __init__(self, directory: Path, report_error: Callable[[str], None]) -> None:
        """`report_error` is called once with the message of each new error."""
        # A relative path would follow the working directory's inode if that were replaced.
        self.directory, self.report_error = directory.absolute(), report_error
        course = load_course(self.directory)
        self.settings, self.language = CourseSettings(), ENGLISH
        self._update_settings(course)
        self.bundle = load_bundle()
        if not self.bundle.turtle_source:
            report_error(MISSING_TURTLE_MESSAGE)
        self.wheel_cache = WheelCache(self.bundle)
        # Only the labs whose packages must be downloaded wait for that, once the server is up.
        cached = {
            lab.slug: self.wheel_cache.find_cached_wheels(lab)
            for lab in course.list_package_owners()
        }
        self.pending_pages = {
            get_page_path(slug) for slug, wheels in cached.items() if wheels is None
        }
        self.downloaded = asyncio.Event()
        self.wheels = {slug: wheels for slug, wheels in cached.items() if wheels is not None}
        self.last_valid_labs = [lab for lab in course.labs if lab.slug in self.wheels]
        self.author_site = self.student_site = self._assemble_site(course, self.wheels)
        self.errors: set[str] = set()
        self.websockets: dict[web.WebSocketResponse, web.Request] = {}

    def create_application(self) -> web.Application:
        application = web.Application()
        application.router.add_get("/.live", self._handle_websocket)
        application.router.add_get("/{location:.*}", self._handle_get)
        application.cleanup_ctx.append(self._run_watcher)
        application.on_shutdown.append(self._close_websockets)
        return application

    def _select_site(self, request: web.Request) -> Site:
        name = re.sub(r":\d+$", "", request.host).strip("[]")
        return self.author_site if is_loopback(name) else self.student_site

    async def _handle_get(self, request: web.Request) -> web.StreamResponse:
        if get_location(request) in self.pending_pages:
            await self.downloaded.wait()
        site = self._select_site(request)
        return create_response(request, site.files, site.not_found_page)

    async def _handle_websocket(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(heartbeat=60, max_msg_size=1024, timeout=0.5)
        await socket.prepare(request)
        self.websockets[socket] = request
        try:
            await self._send_version(socket, request)
            await socket.receive()  # Pages send nothing, so this waits until one closes.
        finally:
            del self.websockets[socket]
        return socket

    async def _send_version(self, socket: web.WebSocketResponse, request: web.Request) -> None:
        with suppress(ConnectionError):
            versions = self._select_site(request).versions
            await socket.send_str(versions.get(request.query.get("page", ""), NOT_FOUND_VERSION))

    async def _close_websockets(self, _application: web.Application) -> None:
        await asyncio.gather(*(socket.close() for socket in self.websockets))

    async def _run_watcher(self, _application: web.Application) -> AsyncIterator[None]:
        stop = asyncio.Event()
        task = asyncio.create_task(self._watch_labs(stop))
        yield
        stop.set()
        await task

    async def _watch_labs(self, stop: asyncio.Event) -> None:
        async for _ in watch_directory(self.directory, stop, self.report_error):
            await self._refresh_site()

    async def _refresh_site(self) -> None:
        try:
            await asyncio.to_thread(self._rebuild_site)
        except (FramelabError, OSError) as error:
            self.report_error(str(error))
        except Exception:
            self.report_error(traceback.format_exc())  # A bug must not end the watch silently.
        # Lab errors' tracebacks form cycles that hold files, and the collector ignores their size.
        gc.collect()
        self.downloaded.set()
        await asyncio.gather(*(self._send_version(*pair) for pair in self.websockets.items()))

    def _update_settings(self, course: Course) -> None:
        """Store the settings of `course`, or if they are invalid, give it the last valid ones."""
        if course.list_course_errors():
            course.apply_settings(self.settings)
        else:
            self.settings, self.language = course.settings, load_course_language(course.settings)

    def _assemble_site(self, course: Course, wheels: dict[str, list[Path]]) -> Site:
        return assemble_site(course, self.bundle, wheels, live=True, language=self.language)

    def _rebuild_site(self) -> None:
        course = load_course(self.directory)
        self._update_settings(course)
        wheels = resolve_site_wheels(self.wheel_cache, course)
        # Students keep the last valid version of a lab that now has an error.
        invalid_slugs = {get_slug(error.path) for error in course.list_lab_errors()}
        retained_labs = {lab.slug: lab for lab in self.last_valid_labs if lab.slug in invalid_slugs}
        self.last_valid_labs = [*(retained_labs | {lab.slug: lab for lab in course.labs}).values()]
        self.wheels |= wheels
        site = student_site = self._assemble_site(course, wheels)
        if retained_labs or course.list_course_errors():
            remaining_errors = [
                error
                for error in course.list_lab_errors()
                if get_slug(error.path) not in retained_labs
            ]
            student_course = Course(self.last_valid_labs, remaining_errors)
            student_course.apply_settings(self.settings)
            student_site = self._assemble_site(student_course, self.wheels)
        # Open pages still request the assets of the build that they came from.
        retain_superseded_assets(student_site.files, self.student_site.files)
        self.author_site, self.student_site = site, student_site
        errors = {str(error) for error in course.errors}
        for message in sorted(errors - self.errors):
            self.report_error(message)
        self.errors = errors
        logger.debug(
            "Rebuilt %d files; labs at their last valid version: %s",
            len(site.files),
            list(retained_labs),
        )
