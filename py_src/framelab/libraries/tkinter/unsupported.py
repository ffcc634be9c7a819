"""Declares what desktop tkinter has and this one lacks, so that using it is never silent."""

from collections.abc import Callable
from typing import Any, NoReturn

from . import browser
from .errors import METHOD_MESSAGE, NAME_MESSAGE, create_unsupported_error


def create_unsupported_function(
    feature: str, message: str = NAME_MESSAGE
) -> Callable[..., NoReturn]:
    def raise_unsupported(*_args: Any, **_kwargs: Any) -> NoReturn:
        raise create_unsupported_error(feature, message)

    return raise_unsupported


def create_unsupported_class(feature: str) -> type:
    """The class can be imported and subclassed. Creating an instance raises."""
    name = feature.rpartition(".")[2]
    return type(name, (), {"__init__": create_unsupported_function(feature)})


def add_unsupported_names(namespace: dict[str, Any], names: str) -> list[str]:
    """Define `names` in a module's `namespace`, and return them. A capitalised one is a class."""
    for name in names.split():
        feature = f"{namespace['__name__']}.{name}"
        if name[0].isupper():
            namespace[name] = create_unsupported_class(feature)
        else:
            namespace[name] = create_unsupported_function(feature)
    return names.split()


def add_unsupported_methods(owner: type, names: str) -> None:
    for name in names.split():
        setattr(owner, name, create_unsupported_function(name, METHOD_MESSAGE))


def report_no_effect(feature: str) -> None:
    """For a cosmetic feature that the browser controls. An error would stop a working program."""
    browser.hooks.report_warning("tk-no-effect", name=feature)
