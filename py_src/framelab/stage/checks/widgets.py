"""Finds, reads and operates tkinter widgets."""

from collections.abc import Iterator
from typing import Any

from framelab.core.i18n import gettext
from framelab.stage.checks.check_run import CheckRun
from framelab.stage.checks.input_devices import click_element
from framelab.stage.platform import tk_internals

_MAX_LISTED_TEXTS = 6
_TEXT_FIELD_KINDS = ("Entry", "Spinbox", "Text")


def find_widgets(kind: str | None, text: str | None) -> list[Any]:
    """The visible widgets, in order of creation within each parent. `text` ignores letter case."""
    expected_text = None if text is None else " ".join(text.split()).casefold()
    return [
        widget
        for root in tk_internals.list_roots()
        for widget in _walk_widgets(root)
        if widget.winfo_viewable()
        and (kind is None or _is_kind(widget, kind))
        and (expected_text is None or read_text(widget).casefold() == expected_text)
    ]


def require_widget(kind: str | None, text: str | None) -> Any:
    if widgets := find_widgets(kind, text):
        return widgets[0]
    raise AssertionError(_describe_missing_widget(kind, text))


def _describe_missing_widget(kind: str | None, text: str | None) -> str:
    if text is None:
        if kind:
            return gettext(
                "Expected the widget `{kind}` in the window, but there is none.", kind=kind
            )
        return gettext("Expected a widget in the window, but there is none.")
    texts = [f"`{shown}`" for widget in find_widgets(kind, None) if (shown := read_text(widget))]
    found = ", ".join(texts[:_MAX_LISTED_TEXTS])
    if kind and found:
        return gettext(
            "Expected the widget `{kind}` with the text `{text}`, but found {found}.",
            kind=kind,
            text=text,
            found=found,
        )
    if kind:
        return gettext(
            "Expected the widget `{kind}` with the text `{text}`, but there is none.",
            kind=kind,
            text=text,
        )
    if found:
        return gettext(
            "Expected a widget with the text `{text}`, but found {found}.", text=text, found=found
        )
    return gettext("Expected a widget with the text `{text}`, but there is none.", text=text)


def read_text(widget: Any) -> str:
    """What `widget` shows, with whitespace collapsed. For a container, what its children show."""
    return " ".join(" ".join(map(str, _iter_texts(widget))).split())


def get_element(widget: Any) -> Any:
    return tk_internals.get_element(_require_existing(widget))


def enter_value(check_run: CheckRun, widget: Any, value: object) -> None:
    """Act as a user would, so that traces, commands and bindings run."""
    text = str(value)
    menu = tk_internals.find_select_element(_require_existing(widget))
    labels = [option.textContent for option in menu.options] if menu else []
    if text in labels and not menu.disabled:
        menu.value = menu.options.item(labels.index(text)).value
        check_run.send_change_events(menu)
    elif _is_kind(widget, "Listbox"):
        _click_row(check_run, widget, text)
    elif _is_kind(widget, "Scale"):
        check_run.driver.call(widget.set, value)
    elif tk_internals.is_editable(widget):
        _type_text(check_run, widget, text)
    elif menu:
        raise _create_choice_error(text)
    elif any(_is_kind(widget, kind) for kind in _TEXT_FIELD_KINDS):
        raise AssertionError(
            gettext("Expected to type into a widget, but it is disabled or read-only.")
        )
    else:
        raise TypeError(f"enter() cannot set a {widget.winfo_class()}: use click()")


def _type_text(check_run: CheckRun, widget: Any, text: str) -> None:
    driver, keyboard = check_run.driver, check_run.keyboard
    driver.call(widget.focus_set)
    driver.call(tk_internals.clear_text, widget)
    for character in text:
        key = "Enter" if character == "\n" else character
        # A browser types nothing for a synthetic key. tkinter does so itself if keys are bound.
        if not keyboard.press_key(key):
            driver.call(tk_internals.type_character, widget, character)
        keyboard.release_key(key)


def _click_row(check_run: CheckRun, listbox: Any, text: str) -> None:
    rows = list(map(str, listbox.get(0, "end")))
    if text not in rows:
        raise _create_choice_error(text)
    index = rows.index(text)
    check_run.driver.call(listbox.see, index)
    check_run.step_frame()
    row = get_element(listbox).querySelector(f'[aria-posinset="{index + 1}"]')
    click_element(check_run.driver, row)


def _create_choice_error(text: str) -> AssertionError:
    return AssertionError(
        gettext("Expected to choose `{text}` from a list, but it is not offered.", text=text)
    )


def _iter_texts(widget: Any) -> Iterator[object]:
    if _is_kind(_require_existing(widget), "Text"):
        yield widget.get("1.0", "end")
    elif _is_kind(widget, "Listbox"):
        yield from widget.get(0, "end")
    elif any(_is_kind(widget, kind) for kind in (*_TEXT_FIELD_KINDS, "Scale")):
        yield widget.get()
    elif "text" in widget.keys():  # noqa: SIM118
        yield widget.cget("text")
    for child in tk_internals.list_children(widget):
        if child.winfo_ismapped():
            yield from _iter_texts(child)


def _walk_widgets(widget: Any) -> Iterator[Any]:
    for child in tk_internals.list_children(widget):
        yield child
        yield from _walk_widgets(child)


def _is_kind(widget: Any, kind: str) -> bool:
    """By class name, so that `ttk.Button` and a student's subclass are each a `Button`."""
    return any(base.__name__ == kind for base in type(widget).__mro__)


def _require_existing(widget: Any) -> Any:
    if not tk_internals.is_alive(widget):
        raise AssertionError(
            gettext("Expected a widget to stay in the window, but it was destroyed.")
        )
    return widget
