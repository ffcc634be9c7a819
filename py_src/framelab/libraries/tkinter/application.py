"""The state of one `Tk` instance, which widgets expose as their `tk` attribute."""

import sys
from typing import Any

from . import browser
from .commands import Callback, commands_by_name
from .errors import COMMAND_MESSAGE, TclError, create_unsupported_error
from .event_loop import loop
from .events import BindingTable
from .tcl_values import parse_boolean, parse_float, parse_int, split_list, to_string
from .unsupported import report_no_effect
from .variable_store import get_cell

# `peer.Peer`, whose module imports this one.
type Peer = Any

# Programs read and assign `tkinter._default_root`, so it is stored on the package.
_package: Any = sys.modules[__name__.rpartition(".")[0]]

live_applications: list[Application] = []
# A list, so that a nested `mainloop` consumes only the `quit` that was meant for it.
_quit_requests: list[None] = []


class Application:
    def __init__(self) -> None:
        # An instance attribute, so that a checkpoint of the program's widgets includes its timers.
        self.loop = loop
        self.peers: dict[str, Peer] = {}
        self.bindings = BindingTable()
        self.callback_ids: set[int] = set()
        # The patterns and values of `option_add`, oldest first.
        self.option_defaults: list[tuple[str, object]] = []
        # Created by `ttk`.
        self.styles: Any = None
        self.is_destroyed = False

    def get_peer(self, widget: object) -> Peer:
        """`widget` is a widget or a path name."""
        path = to_string(widget)
        if path not in self.peers:
            raise TclError(f'bad window path name "{path}"')
        return self.peers[path]

    def _find_widget(self, path: str) -> Any:
        return self.peers[path].widget if path in self.peers else None

    def close(self) -> None:
        self.is_destroyed = True
        live_applications.remove(self)
        for callback_id in self.callback_ids:
            loop.cancel_callback(callback_id)
        loop.request_wakeup()

    def mainloop(self, threshold: int = 0) -> None:
        """Where a stack cannot be suspended, it returns, and events are handled afterwards."""
        _quit_requests.clear()
        # A cell must end, for the cells below it to run.
        if browser.hooks.can_wait() and not browser.hooks.is_running_cells():
            loop.wait_until(
                lambda: bool(_quit_requests) or len(live_applications) <= threshold, "mainloop()"
            )
        _quit_requests.clear()

    def quit(self) -> None:
        _quit_requests.append(None)
        loop.request_wakeup()

    def dooneevent(self, _flags: int = 0) -> int:
        loop.update()
        return 0

    def call(self, *words: object) -> Any:
        """There is no Tcl interpreter. This answers the few commands that programs often send."""
        arguments = [to_string(word) for word in (split_list(*words) if len(words) == 1 else words)]
        match arguments:
            case ["tk", "windowingsystem"]:
                return "x11"
            case ["info", "patchlevel"]:
                return "8.6.13"
            case ["tk", "scaling"]:
                return 96 / 72
            case ["tk", "scaling", _]:
                return report_no_effect("tk scaling")
            case ["tk::PlaceWindow", *_]:
                return ""
            case ["wm", name, path, *rest] if hasattr(self._find_widget(path), f"wm_{name}"):
                return getattr(self._find_widget(path), f"wm_{name}")(*rest)
            case [path, name, *rest] if hasattr(self._find_widget(path), "_call_subcommand"):
                return self._find_widget(path)._call_subcommand(name, *rest)
            case [name, *rest] if name in commands_by_name:
                return commands_by_name[name](*rest)
        raise create_unsupported_error(" ".join(arguments), COMMAND_MESSAGE)

    eval = call

    def createcommand(self, name: str, callback: Callback) -> None:
        commands_by_name[name] = callback

    def deletecommand(self, name: str) -> None:
        if commands_by_name.pop(name, None) is None:
            raise TclError("can't delete Tcl command")

    def getvar(self, name: str) -> Any:
        return get_cell(name).read_value()

    def setvar(self, name: str, value: object) -> None:
        get_cell(name).write_value(value)

    globalgetvar, globalsetvar = getvar, setvar
    getboolean = staticmethod(parse_boolean)
    getdouble = staticmethod(parse_float)
    getint = staticmethod(parse_int)
    splitlist = staticmethod(split_list)


def get_default_root(what: str | None = None) -> Any:
    """Return the default `Tk`. If there is none, create it, unless `what` names an operation."""
    if not _package._support_default_root:
        raise RuntimeError(
            "No master specified and tkinter is configured to not support default root"
        )
    if _package._default_root is None:
        if what:
            raise RuntimeError(f"Too early to {what}: no default root window")
        _package.Tk()
    return _package._default_root


def replace_default_root(old_root: object, new_root: object) -> None:
    if _package._support_default_root and _package._default_root is old_root:
        _package._default_root = new_root
