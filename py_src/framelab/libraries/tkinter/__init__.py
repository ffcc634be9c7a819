"""Framelab's `tkinter`: Tk's widgets as DOM elements. docs/tkinter.md lists what it supports."""

import importlib as _importlib
from typing import Any as _Any

from . import constants
from .application import Application as _Application
from .application import get_default_root as _get_default_root
from .constants import *  # noqa: F403
from .errors import TclError
from .events import Event, EventType
from .geometry.methods import Grid, Pack, Place
from .tcl_values import flatten as _flatten  # noqa: F401
from .unsupported import create_unsupported_class as _create_unsupported_class
from .widget import BaseWidget, Misc, Widget, XView, YView
from .widgets.frame import Frame, LabelFrame
from .widgets.scrollbar import Scrollbar
from .widgets.toplevel import Tk, Toplevel, Wm

TkVersion = TclVersion = 8.6
READABLE, WRITABLE, EXCEPTION = 2, 4, 8

CallWrapper = _create_unsupported_class("tkinter.CallWrapper")
PanedWindow = _create_unsupported_class("tkinter.PanedWindow")
getint, getdouble = int, float

_default_root: Tk | None = None
_support_default_root = True

# Each module is imported when one of its names is first used.
_LAZY_MODULES = {
    name: module
    for module, names in {
        "canvas": "Canvas",
        "images": "BitmapImage Image PhotoImage image_names image_types",
        "variables": "BooleanVar DoubleVar IntVar StringVar Variable",
        "widgets.button": "Button Checkbutton Radiobutton",
        "widgets.entry": "Entry",
        "widgets.label": "Label Message",
        "widgets.listbox": "Listbox",
        "widgets.menu": "Menu",
        "widgets.menubutton": "Menubutton OptionMenu",
        "widgets.scale": "Scale",
        "widgets.spinbox": "Spinbox",
        "widgets.text": "Text",
    }.items()
    for name in names.split()
}

__all__ = [
    "BaseWidget",
    "CallWrapper",
    "Event",
    "EventType",
    "Frame",
    "Grid",
    "LabelFrame",
    "Misc",
    "NoDefaultRoot",
    "Pack",
    "PanedWindow",
    "Place",
    "Scrollbar",
    "Tcl",
    "TclError",
    "TclVersion",
    "Tk",
    "TkVersion",
    "Toplevel",
    "Widget",
    "Wm",
    "XView",
    "YView",
    "getboolean",
    "getdouble",
    "getint",
    "mainloop",
]
__all__ += [
    *_LAZY_MODULES,
    *filter(str.isupper, dir(constants)),
    "READABLE",
    "WRITABLE",
    "EXCEPTION",
]


def __getattr__(name: str) -> _Any:
    if name == "_setit":
        return _importlib.import_module(".widgets.menubutton", __name__).OptionCommand
    if name not in _LAZY_MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    value = getattr(_importlib.import_module(f".{_LAZY_MODULES[name]}", __name__), name)
    globals()[name] = value
    return value


def __dir__() -> list[str]:
    return sorted(__all__)


def Tcl() -> _Application:
    """Libraries call `Tcl().eval("info patchlevel")`. Most other commands are unsupported."""
    return _Application()


def mainloop(n: int = 0) -> None:
    _get_default_root("run the main loop").tk.mainloop(n)


def getboolean(s: object) -> _Any:
    return _get_default_root("use getboolean()").getboolean(s)


def NoDefaultRoot() -> None:
    global _default_root, _support_default_root
    _default_root, _support_default_root = None, False
