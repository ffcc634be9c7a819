"""Detects registrations that CPython cannot list or undo, so only a new interpreter drops them."""

import abc
import codecs
import sys
from collections.abc import Callable
from functools import wraps
from typing import Any

from framelab.stage.interpreter.module_snapshot import is_imported_library, is_importing_library
from framelab.stage.platform.proxies import PROXY_CLASS_MODULE

REGISTERING_FUNCTIONS = [(sys, "addaudithook"), (codecs, "register"), (codecs, "register_error")]


class IrreversibleChangeDetector:
    def __init__(self) -> None:
        self.is_detected = False
        for module, name in REGISTERING_FUNCTIONS:
            self._wrap_function(module, name, lambda *_: True)
        # A registration that names one of the program's classes ends with that class.
        self._wrap_function(abc.ABCMeta, "register", _are_library_classes)

    def _wrap_function(
        self, owner: object, name: str, is_irreversible: Callable[..., bool]
    ) -> None:
        function = getattr(owner, name)

        @wraps(function)
        def call_and_detect(*arguments: Any, **options: Any) -> Any:
            result = function(*arguments, **options)
            if is_irreversible(*arguments) and not is_importing_library(sys._getframe()):
                self.is_detected = True
            return result

        setattr(owner, name, call_and_detect)


def _are_library_classes(*classes: type) -> bool:
    # Pyodide registers each proxy class as it creates it, in almost every run.
    modules = {cls.__module__ for cls in classes}
    return PROXY_CLASS_MODULE not in modules and all(map(is_imported_library, modules))
