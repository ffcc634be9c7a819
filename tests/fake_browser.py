"""Stands in for the stage and the DOM, so that Framelab's `tkinter` runs on CPython."""

import importlib
from collections import defaultdict
from types import SimpleNamespace

from framelab.stage.scheduling.clock import Clock
from framelab.stage.scheduling.scheduler import Scheduler

MAX_WAIT_MS = 600_000


class FakeHooks:
    """`stage.execution.hooks` on a held clock. A wait runs the other jobs on its own stack."""

    def __init__(self):
        self.clock = Clock(lambda: 0)
        self.scheduler = Scheduler(self.clock)
        self.errors, self.warnings = [], []
        self.submit_job = self.scheduler.ready_jobs.append
        self.set_timer = lambda job, delay_ms: self.scheduler.set_timer(job, delay_ms)
        self.clear_timer = self.scheduler.clear_timer
        self.get_time_ms = self.clock.now
        self.report_exception = self.errors.append
        self._idle_listeners, self._paints = [], {}
        self.add_idle_listener = self._idle_listeners.append
        self._wait_count = 0

    def report_warning(self, kind, **detail):
        self.warnings.append((kind, detail))

    def request_paint(self, paint):
        self._paints[paint] = None

    def is_running_cells(self):
        return False

    def can_wait(self):
        return True

    def is_blocked(self):
        return self._wait_count > 0

    def is_tracing(self):
        return False

    def find_location_id(self):
        return 0

    def attribute_drawing(self, location_id):
        pass

    def add_tracing_listener(self, listener):
        pass

    def wait_until_resumed(self, schedule_resume, operation):
        resumed = []
        schedule_resume(lambda: resumed.append(True))
        self._wait_count += 1
        try:
            self._run_jobs(lambda: resumed, self.clock.now() + MAX_WAIT_MS)
        finally:
            self._wait_count -= 1
        assert resumed, f"{operation} would wait for ever"

    def sleep(self, duration_ms):
        """`time.sleep`."""
        self.wait_until_resumed(lambda resume: self.set_timer(resume, duration_ms), "sleep")

    def advance_clock(self, duration_ms=0):
        """Let the stage run as it does after the script's last line."""
        end_ms = self.clock.now() + duration_ms
        self._run_jobs(bool, end_ms)
        self.clock.advance_to(end_ms)

    def _run_jobs(self, is_done, end_ms):
        ready_jobs = self.scheduler.ready_jobs
        while not is_done():
            if ready_jobs:
                ready_jobs.popleft()()
                continue
            while self._paints:
                paint = next(iter(self._paints))
                del self._paints[paint]
                paint()
            for listener in self._idle_listeners:
                listener()
            if not ready_jobs:
                due_ms = self.scheduler.get_next_timer_due()
                if due_ms is None or due_ms > end_ms:
                    return
                self.clock.advance_to(due_ms)
                self.scheduler.release_timers()


class FakeElement:
    """Has no layout: every element is at the origin. Its `innerHTML` is not parsed."""

    scrollTop = scrollLeft = scrollWidth = scrollHeight = clientWidth = clientHeight = 0
    offsetLeft = offsetTop = offsetWidth = offsetHeight = selectionStart = selectionEnd = 0
    value = innerHTML = ""
    selectionDirection = "forward"

    def __init__(self, tag, document):
        self.tag, self.ownerDocument = tag, document
        self.attributes, self.children, self.parent = {}, [], None
        self.listeners = defaultdict(list)
        self.getAttribute, self.setAttribute = self.attributes.get, self.attributes.__setitem__
        self.removeAttribute = self.attributes.pop
        self.style = SimpleNamespace()

    def append(self, child):
        self.insertBefore(child, None)

    def insertBefore(self, child, successor):
        child.remove()
        child.parent = self
        self.children.insert(
            self.children.index(successor) if successor else len(self.children), child
        )

    def remove(self):
        if self.parent:
            self.parent.children.remove(self)
            self.parent = None

    def closest(self, selector):
        """Supports `[attribute]` and `.class`."""
        name = selector.strip(".[]")
        if name in self.attributes or name == self.attributes.get("class"):
            return self
        return self.parent and self.parent.closest(selector)

    def matches(self, selector):
        return False

    def querySelector(self, selector):
        return None

    def find_all(self, tag):
        matches = [match for child in self.children for match in child.find_all(tag)]
        return [self, *matches] if self.tag == tag else matches

    def getBoundingClientRect(self):
        return SimpleNamespace(left=0, top=0)

    def focus(self, options=None):
        self.ownerDocument.activeElement = self

    def blur(self):
        self.ownerDocument.activeElement = None

    def select(self):
        pass

    def setSelectionRange(self, start, end, direction):
        self.selectionStart, self.selectionEnd = start, end

    def addEventListener(self, event_type, listener, options=None):
        self.listeners[event_type].append(listener)

    def remove_listener(self, listener):
        """Removes it for every event type, here and in all descendants."""
        for listeners in self.listeners.values():
            listeners[:] = [other for other in listeners if other != listener]
        for child in self.children:
            child.remove_listener(listener)

    def send_event(self, event_type, **fields):
        """Dispatch a bubbling event, and return it."""
        flags = "shiftKey ctrlKey altKey metaKey isTrusted isComposing defaultPrevented"
        defaults = dict.fromkeys(flags.split(), False) | {"code": "", "keyCode": 0, "detail": 0}
        event = SimpleNamespace(**defaults | fields, type=event_type, target=self)
        event.preventDefault = lambda: setattr(event, "defaultPrevented", True)
        element = self
        while element:
            for listener in element.listeners[event_type]:
                listener(event)
            element = element.parent
        return event


class FakeDocument(FakeElement):
    def __init__(self):
        super().__init__("document", self)
        self.activeElement = None
        self.head, self.body = self.createElement("head"), self.createElement("body")
        self.append(self.body)

    def hasFocus(self):
        return False

    def createElement(self, tag):
        return FakeElement(tag, self)


def install_fake_browser(package="tkinter"):
    """Return the package's `browser` module, with new fakes as its `hooks` and `window`."""
    browser = importlib.import_module(f"{package}.browser")
    document = FakeDocument()
    browser.hooks = FakeHooks()
    browser.release_callback = document.remove_listener
    browser.window = SimpleNamespace(
        document=document, getSelection=lambda: SimpleNamespace(rangeCount=0)
    )
    return browser
