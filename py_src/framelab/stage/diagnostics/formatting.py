"""Formatting and spelling suggestions that advice rules and hints share."""

import ast
import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches

from framelab.core.i18n import gettext, ngettext
from framelab.core.phrases import join_with_and, join_with_or

MAX_LIST_ITEMS = 12
MAX_QUOTE_LENGTH = 80


def normalize_name(name: str) -> str:
    """Returns the same value for `fill_rect`, `fillrect` and `fillRect`."""
    return name.replace("_", "").lower()


def find_closest_name(
    name: str, known_names: Iterable[str], min_similarity: float = 0.8
) -> str | None:
    """The entry of `known_names` that `name` probably misspells."""
    spellings = {normalize_name(other): other for other in sorted(known_names) if other != name}
    matches = get_close_matches(normalize_name(name), spellings, n=1, cutoff=min_similarity)
    return spellings[matches[0]] if matches else None


def filter_public_names(names: Iterable[str]) -> list[str]:
    return [name for name in names if not name.startswith("_")]


def truncate(text: str, max_length: int = MAX_QUOTE_LENGTH) -> str:
    return text if len(text) <= max_length else text[: max_length - 1] + "…"


def format_node(node: ast.AST) -> str:
    """The source code of `node`, with the double quotes that lessons use."""
    code = ast.unparse(node)
    return truncate(code if '"' in code else code.replace("'", '"'))


def format_string_list(texts: Iterable[str]) -> str:
    return format_code_list(f'"{text}"' for text in texts)


def format_alternatives(texts: Iterable[str]) -> str:
    return join_with_or([f'`"{text}"`' for text in texts])


def format_code_list(names: Iterable[str]) -> str:
    items = [f"`{truncate(name)}`" for name in names]
    if (omitted_count := len(items) - MAX_LIST_ITEMS) > 0:
        items[MAX_LIST_ITEMS:] = [ngettext("{count} more", "{count} more", omitted_count)]
    return join_with_and(items)


def join_sentences(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def find_advice_by_pattern(advice_by_pattern: Mapping[str, str], text: str) -> str | None:
    """Translate the first match's advice. Its pattern's named groups fill its placeholders."""
    for pattern, advice in advice_by_pattern.items():
        if match := re.search(pattern, text):
            return gettext(advice, **match.groupdict())
    return None


def describe_element_ids(requested: str | None, ids: list[str]) -> str:
    if not ids:
        return gettext("No element on this page has an id.")
    formatted_ids = format_string_list(ids)
    summary = (
        gettext("The only id here is {formatted_ids}.", formatted_ids=formatted_ids)
        if len(ids) == 1
        else gettext("The ids are {formatted_ids}.", formatted_ids=formatted_ids)
    )
    suggestion = ids[0] if len(ids) == 1 else find_closest_name(requested or "", ids, 0.6)
    if not suggestion:
        return summary
    return join_sentences(
        summary, gettext('Try `document.getElementById("{suggestion}")`.', suggestion=suggestion)
    )


def describe_lab_files(requested: str, files: list[str]) -> str:
    name = requested.replace("\\", "/").rpartition("/")[2]
    if suggestion := find_closest_name(requested, files) or (
        name if name in files else find_closest_name(name, files)
    ):
        return gettext(
            'Your project has no file of that name, but it has `"{suggestion}"`.',
            suggestion=suggestion,
        )
    data_files = [file for file in files if not file.endswith(".py")]
    return join_sentences(
        gettext("A program sees only the files of its project and its lab."),
        gettext("Here they are {files}.", files=format_string_list(data_files))
        if data_files
        else "",
        gettext(
            "Upload the file to your project. Or the lab's author can add `files: [{name}]` "
            "between the `---` lines at the top of the lab's file.",
            name=name,
        ),
    )


def describe_invoked_callback(call: ast.Call) -> str:
    """Advice for a call in a callback's position, as in `requestAnimationFrame(frame())`."""
    name = format_node(call.func)
    reason = gettext(
        "The brackets in `{call}` run `{name}` at once, instead of handing it over.",
        call=format_node(call),
        name=name,
    )
    if call.args or call.keywords:
        fix = gettext(
            "Hand over the function alone, as `{name}`. If it needs those values, write `lambda: "
            "{call}`.",
            name=name,
            call=format_node(call),
        )
    else:
        fix = gettext(
            "Leave them out and write just `{name}`. It is called when it is time.", name=name
        )
    return join_sentences(reason, fix)
