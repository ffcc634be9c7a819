import pytest

from framelab.stage.interpreter.state import StateSnapshot

LIBRARY = """
import collections, contextvars, functools

class Settings:
    _defaults = {"nested": [1]}
    def __init__(self):
        self.size = 1

class Point:
    __slots__ = ("x", "y")

class Options(dict):
    def __setitem__(self, key, value):
        super().__setitem__(key, value + 1)

def make_counter():
    count = 0
    def increment():
        nonlocal count
        count += 1
        return count
    return increment

def append_item(item, items=[]):
    items.append(item)
    return len(items)

@functools.cache
def get_config():
    return {}

@functools.singledispatch
def describe(value):
    return "object"

_settings, _point, _options, next_id = Settings(), Point(), Options(a=1), make_counter()
_point.x = 0
_plugins, _names, _registry = ["core"], {"core"}, {"core": 0}
_history, _counts = collections.deque([1]), collections.Counter(a=1)
_precision = contextvars.ContextVar("precision", default=8)
"""
CHANGES = {
    "instance": ("_settings.size = 2; _settings.extra = 1", "vars(_settings) == {'size': 1}"),
    "nested": ("Settings._defaults['nested'].clear()", "Settings._defaults == {'nested': [1]}"),
    "slots": ("_point.x = _point.y = 5", "_point.x == 0 and not hasattr(_point, 'y')"),
    "dict subclass": ("_options['a'] = 5", "_options == {'a': 1}"),
    "closure": ("next_id()", "next_id() == 1"),
    "default argument": ("append_item(0)", "append_item(0) == 1"),
    "cache": ("get_config()['debug'] = True", "get_config() == {}"),
    "dispatch": ("describe.register(int, str); describe(1)", "describe(1) == 'object'"),
    "deque": ("_history.append(2)", "list(_history) == [1]"),
    "counter": ("_counts['a'] += 1", "_counts == {'a': 1}"),
    "context variable": ("_precision.set(2)", "_precision.get() == 8"),
}


def load_library():
    namespace = {"__name__": "library"}
    exec(LIBRARY, namespace)
    snapshot = StateSnapshot({"library", "functools", "weakref"}.__contains__, [])
    snapshot.record_reachable([namespace])
    return namespace, snapshot


@pytest.mark.parametrize(("change", "is_original"), CHANGES.values(), ids=CHANGES)
def test_private_state_is_restored_after_each_change(change, is_original):
    namespace, snapshot = load_library()
    for _ in range(2):
        exec(change, namespace)
        assert not eval(is_original, namespace)
        snapshot.restore_changed()
        assert eval(is_original, namespace)
        snapshot.restore_changed()


@pytest.mark.parametrize("has_earlier_change", [False, True])
@pytest.mark.parametrize("should_adopt", [False, True])
def test_only_the_changes_of_an_adopted_import_survive(has_earlier_change, should_adopt):
    namespace, snapshot = load_library()
    register = "_plugins.append({0!r}); _names.add({0!r}); _registry[{0!r}] = 0".format
    if has_earlier_change:
        exec(register("program"), namespace)
    with snapshot.adopt_changes(lambda: should_adopt):
        exec(register("plugin"), namespace)
    snapshot.restore_changed()
    expected = ["core", "plugin"] if should_adopt else ["core"]
    actual = [sorted(namespace[name]) for name in ("_plugins", "_names", "_registry")]
    assert actual == [expected] * 3


def test_objects_of_other_modules_are_not_restored():
    class Stage:
        pass

    stage, ignored = Stage(), []
    snapshot = StateSnapshot(lambda name: False, [ignored])
    snapshot.record_reachable([{"stage": stage, "ignored": ignored}])
    stage.run_count = 1
    ignored.append(1)
    snapshot.restore_changed()
    assert (stage.run_count, ignored) == (1, [1])
