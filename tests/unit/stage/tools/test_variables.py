import enum
import json
import math
import sys
from collections import namedtuple
from dataclasses import dataclass
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from framelab.stage.platform.proxies import JsObjectWrapper
from framelab.stage.tools.variables import (
    build_rows,
    copy_scope,
    get_number_at_path,
    summarize_project,
    summarize_scope,
)


@dataclass
class Ball:
    x: float
    y: float


@dataclass(slots=True)
class Slotted:
    x: float


class Color(enum.Enum):
    RED = 1


def get_row_texts(root, *expanded_paths):
    return {row["path"]: row["text"] for row in build_rows(root, expanded_paths)}


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (1 / 3, "0.3333"),
        (0.00001234, "1.23e-05"),
        (math.nan, "nan"),
        (True, "True"),
        pytest.param(10**5000, "a very large int", id="huge"),
        ("a" * 500, f"'{'a' * 120}'…"),
        ([], "empty list"),
        ((1, 2), "(1, 2)"),
        (list(range(1000)), "list of 1,000: [0, 1, 2, 3, 4, 5, …]"),
        ({"left": False}, "{'left': False}"),
        ([Ball(1, 2)], "list of 1"),
        (Ball(1, 2.5), "Ball(x=1, y=2.5)"),
        (Slotted(4), "Slotted(x=4)"),
        (namedtuple("Point", "x y")(1, 2), "Point(x=1, y=2)"),
        (Color.RED, "Color.RED"),
        (object(), "<object>"),
    ],
)
def test_a_value_is_summarized_in_one_line(value, text):
    assert get_row_texts(summarize_scope({"value": value})) == {"\tvalue": text}


def test_functions_modules_and_classes_are_not_variables():
    names = {"math": math, "Ball": Ball, "function": get_row_texts, "__name__": "main", "x": 1}
    assert list(get_row_texts(summarize_scope(names))) == ["\tx"]


def test_a_wrapper_of_a_javascript_object_is_omitted_and_never_expanded():
    class ContextWrapper(JsObjectWrapper):
        def __init__(self):
            self.queue = []

    root = summarize_scope({"ctx": ContextWrapper(), "contexts": [ContextWrapper()]})
    assert get_row_texts(root) == {"\tcontexts": "[<ContextWrapper>]"}


def test_rows_expand_by_their_paths():
    root = summarize_scope({"balls": [Ball(1, 2), Ball(3, 4)]})
    texts = get_row_texts(root, "\tballs", "\tballs\t[1]")
    assert list(texts)[-3:] == ["\tballs\t[1]", "\tballs\t[1]\tx", "\tballs\t[1]\ty"]
    assert get_number_at_path(root, "\tballs\t[1]\ty") == 4
    assert get_number_at_path(root, "\tballs\t[7]\ty") is None


def test_a_long_list_reports_the_omitted_count():
    assert (
        get_row_texts(summarize_scope({"dots": [0] * 1100}), "\tdots")["\tdots\t…"] == "1,000 more"
    )


def test_inspection_runs_none_of_the_programs_code():
    calls = []

    class SpyList(list):
        def __getattribute__(self, name):
            calls.append(name)

        __repr__ = __iter__ = __len__ = lambda self: calls.append("special")

    class SpyObject:
        __getattribute__ = SpyList.__getattribute__
        __repr__ = SpyList.__repr__
        area = property(__repr__)

    root = summarize_scope({"a": SpyList([1]), "b": SpyObject(), "c": {SpyObject(): 1}})
    assert len(build_rows(copy_scope(root, []), ["\ta", "\tb", "\tc"])) == 5
    assert calls == []


def test_a_copy_is_unaffected_by_later_mutation():
    balls = [Ball(1, 2)]
    copy = copy_scope(summarize_scope({"balls": balls}), [])
    balls[0].x = 99
    balls.append(Ball(0, 0))
    assert get_number_at_path(copy, "\tballs\t[0]\tx") == 1
    assert get_row_texts(copy) == {"\tballs": "list of 1"}


def test_copying_a_cyclic_list_terminates():
    cyclic_list = []
    cyclic_list += [cyclic_list] * 50
    assert get_row_texts(copy_scope(summarize_scope({"ring": cyclic_list}), [])) == {
        "\tring": "list of 50"
    }


def test_expanded_rows_are_copied_beyond_the_copy_limit():
    root = summarize_scope({"grid": [[Ball(x, y) for x in range(100)] for y in range(100)]})
    copy = copy_scope(root, ["\tgrid", "\tgrid\t[99]", "\tgrid\t[99]\t[98]"])
    assert get_number_at_path(copy, "\tgrid\t[99]\t[98]\tx") == 98
    collapsed_texts = get_row_texts(copy, "\tgrid", "\tgrid\t[50]")
    assert collapsed_texts["\tgrid\t[50]\t[50]"] == "(too much to record)"


LEAVES = st.none() | st.integers() | st.floats() | st.text(max_size=5) | st.binary(max_size=5)
VALUES = st.recursive(LEAVES, lambda each: st.lists(each) | st.dictionaries(LEAVES, each))


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(VALUES)
def test_a_copy_has_the_same_rows_as_the_value_and_both_serialize_to_json(value):
    root = summarize_scope({"value": value})
    live_rows = build_rows(root, ["\tvalue"])
    assert build_rows(copy_scope(root, ["\tvalue"]), ["\tvalue"]) == live_rows
    json.dumps(
        [live_rows, [get_number_at_path(root, row["path"]) for row in live_rows]], allow_nan=False
    )


def test_each_module_with_variables_is_a_group_after_the_script():
    namespaces = {"main.py": {"ship": 1}, "ship.py": {"SPEED": 3}, "util.py": {"clamp": len}}
    root = copy_scope(summarize_project(namespaces), {"\tship.py"})
    rows = [(row["name"], row["text"]) for row in build_rows(root, {"\tship.py"})]
    assert rows == [("ship", "1"), ("ship.py", "module(SPEED=3)"), ("SPEED", "3")]
    assert get_number_at_path(root, "\tship.py\tSPEED") == 3


def test_the_constants_of_a_tkinter_star_import_are_hidden(monkeypatch):
    constants = {"RIDGE": "ridge", "W": "w", "ON": 1}
    monkeypatch.setitem(sys.modules, "tkinter", SimpleNamespace(**constants))
    assert summarize_scope(constants | {"W": 600, "score": 0}).members == {"W": 600, "score": 0}
    assert summarize_scope({"ON": 1}).members == {"ON": 1}
