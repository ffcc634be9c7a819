from types import SimpleNamespace

import pytest

from framelab.stage.web_api.console import MAX_TABLE_ROWS, Console, format_message


@pytest.fixture
def console():
    """The methods by name, with `lines` for what they wrote and `now` for the clock."""
    fake = SimpleNamespace(lines=[], now=0)

    def write(stream, text):
        fake.lines += [f"{stream}|{line}" for line in text.splitlines()]

    vars(fake).update(Console(write, lambda: fake.now, lambda value: value).get_methods())
    return fake


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (["100%d"], "100%d"),
        (["%s has %d", "Bo", 2.9, "lives"], "Bo has 2 lives"),
        (["%i %f %o %s", "x", "1.5", [1]], "NaN 1.5 [1] %s"),
        (["%cred, 5%%", "color: red"], "red, 5%"),
        (["%s %s", "%d", 1], "%d 1"),
        ([1, "%s", 2], "1 %s 2"),
    ],
)
def test_format_specifiers_are_filled_from_the_other_values(values, expected):
    assert format_message(values) == expected


def test_a_table_has_a_column_for_each_field(console):
    console.table({"a": {"x": 1}, "b": SimpleNamespace(x=22, y=3), "c": "text"})
    console.table([(1, 2)], [1])
    console.table(5)
    assert console.lines == [
        "out|(index)  x   y  Value",
        "out|a        1",
        "out|b        22  3",
        "out|c               text",
        "out|(index)  1",
        "out|0        2",
        "out|5",
    ]


def test_a_long_table_reports_the_omitted_row_count(console):
    console.table([0] * (MAX_TABLE_ROWS + 2))
    assert (len(console.lines), console.lines[-1]) == (MAX_TABLE_ROWS + 2, "out|... 2 more rows")


def test_groups_indent_every_line_until_they_end(console):
    console.groupEnd()
    console.group("outer")
    console.groupCollapsed()
    console.warn("a\nb")
    console.groupEnd()
    console.log("c")
    console.clear()
    console.log("d")
    assert console.lines == ["out|outer", "err|    a", "err|    b", "out|  c", "out|d"]


def test_counters_and_timers_are_kept_by_label(console):
    console.count()
    console.count()
    console.countReset()
    console.count("default")
    console.time("load")
    console.now = 12.5
    console.timeLog("load", "half")
    console.timeEnd("load")
    console.timeEnd("load")
    assert console.lines == [
        *("out|default: 1", "out|default: 2", "out|default: 1"),
        *("out|load: 12.5 ms half", "out|load: 12.5 ms", "err|Timer 'load' does not exist"),
    ]
