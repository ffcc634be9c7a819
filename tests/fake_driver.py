"""Fakes of the trace and the driver, for testing shapes and checks without a browser."""

import builtins
import io
import json
import math
import random
from functools import partial
from types import ModuleType, SimpleNamespace

from framelab.stage.execution.scripted_input import InputScript
from framelab.stage.platform.student_code import get_code_filename, get_module_name

COLORS = {"red": [255, 0, 0, 255], "#f00": [255, 0, 0, 255], "blue": [0, 0, 255, 255]}


def create_path(*calls, at=(0, 0), angle=0, scale=1):
    """Return segments for `calls`, such as `("rect", 0, 0, 5, 5)`, under the given transform."""
    cos, sin = scale * math.cos(angle), scale * math.sin(angle)
    return [[name, numbers, [cos, sin, -sin, cos, *at]] for name, *numbers in calls]


class FakeTrace:
    def __init__(self):
        self.records = []
        self.time = 0
        self.is_started = False
        self.read_count = 0

    def start(self):
        self.is_started = True

    def stop(self):
        self.is_started = False

    def paint(self, action, segments, color="red", **overrides):
        record = {"action": action, "path": segments, "colors": [COLORS[color]], "gradient": False}
        record |= {"alpha": 1, "lineWidth": 1, "text": "", "time": self.time}
        self.records.append(record | overrides)

    def getRecord(self, selector, age):
        self.read_count += 1
        return json.dumps(self.records[-1 - age] if age < len(self.records) else None)

    def parseColor(self, css):
        return json.dumps(COLORS.get(css))


class FakeDriver:
    """Runs a program that draws with `paint`. It may define `frame(seconds)`, `on_event(event)`."""

    is_idle = False

    def __init__(self, source, **modules):
        """`modules` are executed before `source`, and are importable by it."""
        self.files = self.sources = {"main.py": source}
        self.sources |= {f"{name}.py": text for name, text in modules.items()}
        self.trace = FakeTrace()
        canvas = SimpleNamespace(width=600, height=600)
        document = SimpleNamespace(
            querySelector={"canvas": canvas}.get, activeElement=None, body=object()
        )
        self.window = SimpleNamespace(
            document=document, KeyboardEvent=SimpleNamespace(new=_create_event)
        )

    @property
    def output(self):
        return self._stdout.getvalue()

    def get_namespace(self, path):
        return self._namespaces.get(path)

    def start(self, seed=0, stage=None, inputs=()):
        random.seed(seed)
        self.now = 0
        self.trace.records.clear()
        self._stdout = io.StringIO()
        self._namespaces, modules = {}, {}
        script = InputScript(inputs)
        self.prompts = script.prompts
        functions = {"paint": self.trace.paint, "create_path": create_path}
        functions |= {"print": partial(print, file=self._stdout), "input": script.read_line}
        functions["__import__"] = lambda name, *rest: modules.get(name) or __import__(name, *rest)
        for path, source in reversed(self.sources.items()):
            module = modules[get_module_name(path)] = ModuleType(get_module_name(path))
            self.namespace = self._namespaces[path] = vars(module)
            self.namespace["__builtins__"] = vars(builtins) | functions
            exec(compile(source, get_code_filename(path), "exec"), self.namespace)

    def run_frame(self, ms):
        self.now += ms
        self.namespace.get("frame", bool)(self.now / 1000)

    def dispatch_event(self, target, event):
        self.namespace.get("on_event", bool)(event)

    def call(self, function, *args):
        return function(*args)


def _create_event(event_type, options):
    return SimpleNamespace(type=event_type, defaultPrevented=False, **options)
