"""Converts a program's variables to expandable rows, and copies them for the history."""

import math
import sys
from collections import deque
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from itertools import islice
from typing import Any

from framelab.core.i18n import gettext, ngettext
from framelab.core.phrases import format_integer
from framelab.core.project import MAIN_FILE
from framelab.stage.platform.proxies import is_js_object
from framelab.stage.tools.value_summary import (
    DEFINITION_TYPES,
    ValueSummary,
    is_scalar,
    summarize_value,
)

# Precedes each member name in a row's path. No `repr` contains a tab.
PATH_SEPARATOR = "\t"
MAX_VARIABLES = 200
MAX_ROWS = 500
MAX_PREVIEW_MEMBERS = 6
BRACKETS = {"list": "[]", "tuple": "()", "set": "{}", "dict": "{}"}
# The limit on non-scalar values under collapsed rows in one copy, which is made in every frame.
MAX_COLLAPSED_COPIES = 150


def summarize_scope(names: Mapping[str, Any], *, include_all: bool = False) -> ValueSummary:
    """Omits functions, classes, modules and JavaScript objects, unless `include_all` is true."""
    # `from tkinter import *` defines about eighty constants, which would bury the program's own.
    constants = getattr(sys.modules.get("tkinter"), "__dict__", {}) if "RIDGE" in names else {}
    members = {
        name: value
        for name, value in names.items()
        if type(name) is str and name.isidentifier() and name[:2] != "__"
        if include_all or _is_data(value)
        if name not in constants or constants[name] is not value
    }
    return ValueSummary(members=dict(islice(members.items(), MAX_VARIABLES)), size=len(members))


def summarize_project(namespaces: Mapping[str, Mapping[str, Any]]) -> ValueSummary:
    """The script's variables, then one member, named by its path, for each module that has any."""
    root = summarize_scope(namespaces.get(MAIN_FILE, {}))
    for path in sorted(namespaces.keys() - {MAIN_FILE}):
        module = summarize_scope(namespaces[path])
        if module.members:
            root.members[path] = replace(module, type_name="module")
            root.size += 1
    return root


def _is_data(value: object) -> bool:
    return is_scalar(value) or not (
        issubclass(type(value), DEFINITION_TYPES) or is_js_object(value)
    )


def copy_scope(root: ValueSummary, expanded_paths: Collection[str]) -> ValueSummary:
    """Copies all visible rows, and up to `MAX_COLLAPSED_COPIES` others, breadth first."""
    copy = replace(root, members=dict(root.members))
    queue = deque([("", copy)])
    copy_budget = MAX_COLLAPSED_COPIES
    omitted_value: ValueSummary | None = None
    while queue:
        path, parent = queue.popleft()
        is_expanded = not path or path in expanded_paths
        for name, value in parent.members.items():
            if is_scalar(value):
                continue
            copy_budget -= not is_expanded
            if copy_budget < 0 and not is_expanded:
                omitted_value = omitted_value or ValueSummary(gettext("(too much to record)"))
                parent.members[name] = omitted_value
                continue
            parent.members[name] = child = summarize_value(value)
            if child.members:
                queue.append((f"{path}{PATH_SEPARATOR}{name}", child))
    return copy


def get_number_at_path(root: ValueSummary, path: str) -> float | None:
    """Returns None unless the value at `path` is a finite number."""
    summary = root
    for name in path.split(PATH_SEPARATOR)[1:]:
        summary = summarize_value(summary.members.get(name))
    return summary.number if summary.number is not None and math.isfinite(summary.number) else None


def build_rows(
    root: ValueSummary, expanded_paths: Collection[str], path: str = ""
) -> list[dict[str, Any]]:
    return list(islice(_generate_rows(root, expanded_paths, path, 0), MAX_ROWS))


def _generate_rows(
    parent: ValueSummary, expanded_paths: Collection[str], path: str, depth: int
) -> Iterator[dict[str, Any]]:
    def create_row(name: str, text: str, row_kind: str = "plain") -> dict[str, Any]:
        row_path = f"{path}{PATH_SEPARATOR}{name}"
        return {"path": row_path, "name": name, "depth": depth, "text": text, "kind": row_kind}

    for name, value in parent.members.items():
        child = summarize_value(value)
        row_kind = "group" if child.members else "plain" if child.number is None else "number"
        yield (row := create_row(name, _format_summary(child), row_kind))
        if row["path"] in expanded_paths:
            yield from _generate_rows(child, expanded_paths, row["path"], depth + 1)
    if omitted_count := parent.size - len(parent.members):
        yield create_row(
            "…",
            ngettext(
                "{count} more", "{count} more", omitted_count, count=format_integer(omitted_count)
            ),
        )


def _format_summary(value: ValueSummary) -> str:
    if not value.type_name:
        return value.text
    if not value.members:
        return gettext("empty {type}", type=value.type_name)
    preview = {
        name: summarize_value(each)
        for name, each in islice(value.members.items(), MAX_PREVIEW_MEMBERS)
    }
    texts = {name: each.text or "…" for name, each in preview.items()}
    ellipsis = ["…"] * (value.size > len(texts))
    if not next(iter(texts)).startswith("["):
        parts = [f"{name}={text}" for name, text in texts.items()]
        return f"{value.type_name}({', '.join(parts + ellipsis)})"
    label = ngettext(
        "{type} of {count}",
        "{type} of {count}",
        value.size,
        type=value.type_name,
        count=format_integer(value.size),
    )
    if any(each.type_name for each in preview.values()) or value.type_name not in BRACKETS:
        return label
    is_keyed = value.type_name == "dict"
    parts = [f"{name[1:-1]}: {text}" if is_keyed else text for name, text in texts.items()]
    literal = ", ".join(parts + ellipsis).join(BRACKETS[value.type_name])
    return f"{label}: {literal}" if ellipsis else literal
