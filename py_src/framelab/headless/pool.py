"""Distributes jobs to a pool of browsers, which load a private site on loopback."""

import logging
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from queue import SimpleQueue

from aiohttp import web

from framelab.builder.bundle import load_bundle
from framelab.builder.packages import WheelCache
from framelab.builder.page_data import add_resources
from framelab.builder.site_packages import add_site_packages
from framelab.builder.templating import render_template
from framelab.headless.runner import Runner
from framelab.labs import Course, Lab
from framelab.labs.page_data import JsonObject
from framelab.server.responses import create_response, get_location
from framelab.server.sockets import serve_in_background

MAX_DEFAULT_BROWSERS = 6

logger = logging.getLogger(__name__)


class RunnerPool:
    def __init__(self, course: Course) -> None:
        """A lab whose packages cannot be downloaded is rejected from `course`."""
        self.bundle = bundle = load_bundle()
        wheels = WheelCache(bundle).resolve_wheels(course)
        page = render_template("host/headless.html", script=bundle.get_entry_path("headless.js"))
        self._files = {**bundle.files, "index.html": page}
        self._runtime: JsonObject = bundle.manifest["runtime"]
        self._resources: dict[str, JsonObject] = {
            lab.slug: add_resources(self._files, lab, wheels[lab.slug]) for lab in course.labs
        }

    def add_playground(self, slug: str, labs: list[Lab]) -> None:
        """Let jobs for `slug` import the packages of `labs`, less any that fail to download."""
        wheels_by_lab = list(WheelCache(self.bundle).resolve_wheels(Course([*labs])).values())
        environment = self.bundle.manifest["markerEnvironment"]
        resources = add_resources(self._files, Lab(Path(slug), slug, []), [])
        resources["optionalPackages"] = add_site_packages(self._files, wheels_by_lab, environment)
        self._resources[slug] = resources

    def map[Job, Result](
        self,
        execute_job: Callable[[Runner, Job], Result],
        jobs: Sequence[Job],
        browser_count: int | None = None,
    ) -> Iterator[Result]:
        """Yields in the order of `jobs`."""
        browser_count = browser_count or min(os.cpu_count() or 1, MAX_DEFAULT_BROWSERS)
        runners: list[Runner] = []
        idle_runners: SimpleQueue[Runner] = SimpleQueue()

        def run_job(job: Job) -> Result:
            runner = idle_runners.get()
            try:
                return execute_job(runner, job)
            finally:
                idle_runners.put(runner)

        async def handle_get(request: web.Request) -> web.StreamResponse:
            location = get_location(request)
            job_assets = (runner.assets for runner in runners)
            files = next((assets for assets in job_assets if location in assets), self._files)
            return create_response(request, files)

        application = web.Application()
        application.router.add_get("/{location:.*}", handle_get)
        with ExitStack() as stack:
            url = stack.enter_context(serve_in_background(application))
            logger.debug("Serving %s: jobs=%d, browsers=%d", url, len(jobs), browser_count)
            for _ in range(browser_count):
                runner = Runner(url, self._runtime, self._resources)
                stack.callback(runner.close)
                runners.append(runner)
                idle_runners.put(runner)
            executor = ThreadPoolExecutor(browser_count)
            stack.callback(executor.shutdown, cancel_futures=True)
            yield from executor.map(run_job, jobs)
